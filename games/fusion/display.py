"""Fusion's part of the four panes."""

from collections.abc import Callable

from campaigns.sheets.schema import Path
from engine.events import total_of
from engine.fight import holds, places
from engine.odds import Odds
from engine.text import fold
from games.fusion import intents, sheet_view
from games.fusion.rules import pools
from games.fusion.rules.arms import arms_of
from games.fusion.rules.body import PARTS, level_of, part_name
from games.fusion.rules.combat.round import has_anything_to_do, next_to_act
from games.fusion.rules.combat.shooting import shots_left
from games.fusion.rules.odds import action_odds
from games.fusion.rules.sheet import House, weapons_of
from games.fusion.rules.state import Character, FusionCombatant, FusionFight, FusionWorld
from games.fusion.sheets.gear import WEAPON, damage_text
from referee.display import Body, Display, Gauge, Intent, NextStep, Status, Turn
from referee.language.names import names_of
from referee.wording.lines import Line, joined
from referee.wording.narrator import Record


def _is_locked(world: FusionWorld) -> bool:
    return bool(world.fight and world.fight.locked)


class FusionDisplay(Display[Character, FusionCombatant, FusionFight, House]):
    def phase(self, world: FusionWorld) -> str:
        if not _is_locked(world):
            return "rolling" if any(c.initiative is not None for c in world.combatants.values()) else "declare"
        actors = next_to_act(world)
        return f"initiative {world.combatants[actors[0]].step:g}" if actors else "round's end"

    def order(self, world: FusionWorld) -> list[Turn]:
        locked, turns, out = _is_locked(world), [], []
        now = set(next_to_act(world)) if locked else set()
        for who, combatant in sorted(world.combatants.items(), key=lambda entry: -entry[1].step * locked):
            if world.is_out(world.people[who]):
                out.append(Turn(who))
            elif locked:
                status: Status = "now" if who in now else "done" if combatant.acted else ""
                turns.append(Turn(who, f"{combatant.step:g}", status, combatant.step))
            else:
                turns.append(Turn(who, "" if combatant.initiative is None else str(combatant.initiative)))
        return turns + out

    def next_step(self, world: FusionWorld, rolls_own: Callable[[Character], bool]) -> NextStep:
        if not _is_locked(world):
            idle = [person for person in world.fighters() if not world.is_out(person) and self.is_idle(world, person)]
            return NextStep("next", f"roll; {names_of(idle)} will wait" if idle else "roll for initiative")
        actors = [world.people[who] for who in next_to_act(world)]
        verb = "act" if any(has_anything_to_do(world.combatants[person.id]) for person in actors) else "wait"
        return NextStep("next", f"{names_of(actors)} {verb}{'s' * (len(actors) == 1)}" if actors else "end the round")

    def is_idle(self, world: FusionWorld, person: Character) -> bool:
        return not (world.combatants[person.id].actions or _is_locked(world))

    def must_decide(self, world: FusionWorld, person: Character) -> bool:
        intent = intents.intent(world, person)  # Where a foe means to go is no player's to know.
        return not _is_locked(world) and bool(intent.tone) and intent.figure != intents.GETS_AWAY

    def suggestions(self, world: FusionWorld, person: Character, foe: Character) -> list[str]:
        if _is_locked(world):
            return ["why", "hurt 2 hd", "reroll", "round"]
        name, armed = next(iter(arms_of(person.sheet, world.house).weapons.items()))
        attack = f"{name} {foe.name}"
        if armed.melee and places.is_out_of_reach(world, person.id, foe.id):
            attack = f"close {foe.name}"
        urgent = ["break"] * bool(holds.holder_of(world, person.id)) + ["reload"] * (
            0 in shots_left(world, person).values()
        )
        return [*urgent, attack, "dodge", f"aim {foe.name}", "sheet"]

    def attack_names(self, house: House, person: Character) -> list[str]:
        return [weapon.name for weapon in weapons_of(person.sheet, house)]

    def intent(self, world: FusionWorld, person: Character) -> Intent:
        return intents.intent(world, person)

    def odds(self, world: FusionWorld, person: Character, blind: bool) -> Odds | None:
        main = None if world.combatants[person.id].acted else intents.main_action(world, person)
        if main is None or main[1].net is not None or (blind and main[1].throw):  # Rolled, it all turns on the foe.
            return None
        return action_odds(world, person, main[0], blind)

    def at_rest(self, world: FusionWorld, person: Character) -> Line:
        return joined(sheet_view.fate_and_tasks(person))

    def gauges(self, world: FusionWorld, person: Character) -> tuple[Gauge, ...]:
        return tuple(
            Gauge(sheet_view.SHORT[part], person.points(part), level_of(person.points(part))) for part in PARTS
        )

    def body(self, world: FusionWorld, person: Character) -> Body:
        return sheet_view.body(world, person)

    def sheet(self, world: FusionWorld, person: Character) -> list[Line]:
        return sheet_view.sheet(world, person)

    def wounds_in_words(self, world: FusionWorld, person: Character) -> str:
        hurt = [(part, points) for part in PARTS if (points := person.points(part))]
        return ", ".join(f"{part_name(p)} {n} ({level_of(n).name.lower()})" for p, n in hurt) or "unhurt"

    def record(self, world: FusionWorld, person: Character) -> Record:
        record: Record = {
            "wounds": {part: person.points(part) for part in PARTS},
            "fate": {"good": person.fate.good, "bad": person.fate.bad},
        }
        return record | {"ammo": left} if (left := shots_left(world, person)) else record

    def derived(self, person: Character, house: House) -> dict[Path, str]:
        sheet, arms = person.sheet, arms_of(person.sheet, house)
        figures: dict[Path, str] = {
            ("skills", "athletics"): f"dodge {pools.trait_pool(sheet, pools.DODGE).size}d",
            ("skills", "melee"): f"parry {pools.trait_pool(sheet, pools.PARRY).size}d",
            ("specialties", "first aid"): f"treatment {pools.trait_pool(sheet, pools.treatment_traits(sheet)).size}d",
        }
        figures |= {("armor", part): f"soak {soak.pool.size}d" for part, soak in arms.soaks.items()}
        for weapon in sheet.weapons:
            armed, reach = arms.weapons[weapon.name], f", {weapon.range:g} m" if weapon.range else ""
            figures["weapons", fold(weapon.name)] = f"{armed.pool.size}d, damage {total_of(armed.damage):+}{reach}"
            written = {"damage": damage_text(weapon), "uses": ", ".join(weapon.uses)}
            for key in WEAPON.fields.keys() - {"name", "unarmed"}:
                figure = written.get(key, getattr(weapon, key))
                figures["weapons", fold(weapon.name), key] = str(figure or "").removesuffix(".0")
        return figures
