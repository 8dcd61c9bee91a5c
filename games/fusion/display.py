"""Fusion's part of the four panes."""

from collections.abc import Callable

from campaigns.sheets.schema import Path
from engine.events import total_of
from engine.odds import Odds
from engine.text import fold
from games.fusion import body_view, intents
from games.fusion.rules import pools
from games.fusion.rules.body import PARTS, Level, level_of, part_name
from games.fusion.rules.combat.actions import live_actions
from games.fusion.rules.combat.round import next_to_act
from games.fusion.rules.healing import seconds_to_live
from games.fusion.rules.odds import action_odds
from games.fusion.rules.sheet import House, weapons_of
from games.fusion.rules.state import Character, FusionFight, FusionWorld
from games.fusion.rules.wounds import damage_terms
from games.fusion.sheets.gear import damage_text
from referee.game import Display, Intent, Place, Step
from referee.language.names import names_of
from referee.wording.lines import Line, joined

_HEALTH = {
    Level.UNHURT: ("unhurt", "dim"),
    Level.BUFFER: ("scratched", ""),
    Level.WOUNDED: ("wounded", "warn"),
    Level.MAIMED: ("badly hurt", "bad"),
    Level.DYING: ("near death", "bad"),
}


class FusionDisplay(Display[Character, FusionFight, House]):
    def phase(self, world: FusionWorld) -> str:
        if not (world.fight and world.fight.locked):
            return "rolling" if any(p.initiative is not None for p in world.people.values()) else "declare"
        actors = next_to_act(world)
        return f"initiative {actors[0].step:g}" if actors else "round's end"

    def places(self, world: FusionWorld) -> list[Place]:
        fighters = sorted(world.fighters(), key=lambda person: (person.down, -person.step))
        if not (world.fight and world.fight.locked):
            return [Place(p, "" if p.down else "·" if p.initiative is None else str(p.initiative)) for p in fighters]
        now = {person.id for person in next_to_act(world)}
        return [
            Place(person, "")
            if person.down
            else Place(
                person, f"{person.step:g}", "now" if person.id in now else "done" if person.acted else "", person.step
            )
            for person in fighters
        ]

    def next_step(self, world: FusionWorld, rolls_own: Callable[[Character], bool]) -> Step:
        if not (world.fight and world.fight.locked):
            idle = [person for person in world.fighters() if not person.down and self.is_idle(world, person)]
            return Step("next", f"roll; {names_of(idle)} will wait" if idle else "roll for initiative")
        actors = next_to_act(world)
        if not any(action.kind != "wait" for person in actors for _, action in live_actions(world, person)):
            return Step("next", f"{names_of(actors)} wait{'s' * (len(actors) == 1)}" if actors else "end the round")
        return Step("next", f"{names_of(actors)} act{'s' * (len(actors) == 1)}")

    def is_idle(self, world: FusionWorld, person: Character) -> bool:
        return not (person.actions or (world.fight and world.fight.locked))

    def suggestions(self, world: FusionWorld, person: Character, foe: Character) -> list[str]:
        if world.fight and world.fight.locked:
            return ["hurt 2 hd", "is prone", "reroll", "round"]
        attack = f"{weapons_of(person.sheet, world.house)[0].name} {foe.name}"
        return [attack, "dodge", f"odds {attack}", f"aim {foe.name}"]

    def intent(self, world: FusionWorld, person: Character) -> Intent:
        return intents.intent(world, person)

    def odds(self, world: FusionWorld, person: Character) -> Odds | None:
        main = None if person.acted else intents.main_action(world, person)
        return action_odds(world, person, main[0]) if main and main[1].net is None else None

    def at_rest(self, world: FusionWorld, person: Character) -> Line:
        return joined(body_view.fate_and_tasks(person))

    def damage_heading(self, width: int) -> str:
        return "RL LL RA LA Hd To"

    def damage_cells(self, person: Character, width: int) -> Line:
        cells = [
            [(f"{min(person.points(part), 99) or '·':>2}", body_view.tone_of(person.points(part)))] for part in PARTS
        ]
        return joined(cells, " ")

    def detail(self, world: FusionWorld, person: Character, width: int, height: int) -> list[Line]:
        return body_view.sheet(world, person, width, height)

    def wounds_in_words(self, person: Character) -> str:
        hurt = [(part, points) for part in PARTS if (points := person.points(part))]
        return ", ".join(f"{part_name(p)} {n} ({level_of(n).name.lower()})" for p, n in hurt) or "unhurt"

    def health(self, person: Character) -> tuple[str, str]:
        if person.down:
            return "dead" if person.dead else "down", "bad"
        return _HEALTH[level_of(person.worst_points)]

    def seconds_to_live(self, world: FusionWorld, person: Character) -> int | None:
        return seconds_to_live(person, world.clock) if person.wounds else None

    def derived(self, person: Character, house: House) -> dict[Path, str]:
        sheet = person.sheet
        figures: dict[Path, str] = {
            ("skills", "athletics"): f"dodge {pools.trait_pool(sheet, pools.DODGE).size}d",
            ("skills", "melee"): f"parry {pools.trait_pool(sheet, pools.PARRY).size}d",
            ("specialties", "first aid"): f"treatment {pools.trait_pool(sheet, pools.treatment_traits(sheet)).size}d",
        }
        for part in PARTS:
            figures["armor", part] = f"soak {pools.soak_pool(sheet, part).size}d"
        for weapon in sheet.weapons:
            reach = f", {weapon.range:g} m" if weapon.range else ""
            damage = total_of(damage_terms(sheet, weapon, 0))
            figures["weapons", fold(weapon.name)] = (
                f"{pools.attack_pool(sheet, weapon).size}d, damage {damage:+}{reach}"
            )
            stock = {"kind": weapon.kind, "damage": damage_text(weapon), "uses": ", ".join(weapon.uses)}
            for key in (
                "kind",
                "specialty",
                "bonus",
                "damage",
                "hits",
                "range",
                "point_blank",
                "shots",
                "strength",
                "uses",
            ):
                figures["weapons", fold(weapon.name), key] = str(
                    stock.get(key, getattr(weapon, key)) or ""
                ).removesuffix(".0")
        return figures
