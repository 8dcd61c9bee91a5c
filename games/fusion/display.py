"""Fusion's part of the four panes."""

from collections.abc import Callable

from campaigns.sheets.schema import KeyPath
from engine.fight import holds, places
from engine.odds import Odds
from engine.speech import as_typed, say, say_count, term
from engine.text import fold
from games.fusion import intents, sheet_view
from games.fusion.roll_words import level_word
from games.fusion.rules import pools
from games.fusion.rules.arms import Armed, arms_of
from games.fusion.rules.body import PARTS, Part, level_of, part_word
from games.fusion.rules.combat.ammunition import shots_left
from games.fusion.rules.combat.initiative import is_locked, next_to_act
from games.fusion.rules.combat.rounds import has_anything_to_do
from games.fusion.rules.odds.actions import action_odds
from games.fusion.rules.sheet import House, weapons_of
from games.fusion.rules.state import Character, FusionCombatant, FusionFight, FusionWorld
from games.fusion.sheets.gear import WEAPON, damage_text
from referee.display import Body, Display, Gauge, Intent, OnEnter, Sign, Status, Turn
from referee.wording.lines import Line, joined, sentence_count
from referee.wording.narrator import JsonTable
from referee.wording.people import names_of


class FusionDisplay(Display[Character, FusionCombatant, FusionFight, House]):
    """What the screens show of Fusion. `Display` says what each method is for."""

    def phase(self, world: FusionWorld) -> str:
        if not is_locked(world):
            has_begun = any(combatant.initiative is not None for combatant in world.combatants.values())
            return say("rolling") if has_begun else say("declare")
        if actors := next_to_act(world):
            return say("initiative {tier:g}", tier=world.combatants[actors[0]].tier)
        return say("round's end")

    def order(self, world: FusionWorld) -> list[Turn]:
        turns = _turns_by_tier(world) if is_locked(world) else _turns_before_the_dice(world)
        out = [Turn(turn.who) for turn in turns if world.is_out(world.people[turn.who])]
        return [turn for turn in turns if not world.is_out(world.people[turn.who])] + out

    def on_enter(self, world: FusionWorld, rolls_own: Callable[[Character], bool]) -> OnEnter:
        return OnEnter("next", self._what_comes_next(world))

    def _what_comes_next(self, world: FusionWorld) -> str:
        if not is_locked(world):
            idle = [person for person in world.fighters() if not world.is_out(person) and self.is_idle(world, person)]
            return say("roll; {who} will wait", who=names_of(idle)) if idle else say("roll for initiative")
        actors = next_to_act(world)
        if not actors:
            return say("end the round")
        names = names_of([world.people[who] for who in actors])
        if any(has_anything_to_do(world.combatants[who]) for who in actors):
            return say_count("{who} acts", "{who} act", len(actors), who=names)
        return say_count("{who} waits", "{who} wait", len(actors), who=names)

    def is_idle(self, world: FusionWorld, person: Character) -> bool:
        return not (world.combatants[person.id].actions or is_locked(world))

    def must_decide(self, world: FusionWorld, person: Character) -> bool:
        return not is_locked(world) and intents.needs_a_plan(world, person)

    def suggestions(self, world: FusionWorld, person: Character, foe: Character) -> list[str]:
        if is_locked(world):
            is_news = world.fight is not None and world.fight.round == 1
            return [as_typed("why"), as_typed("hurt 2 hd"), as_typed("reroll"), as_typed("round")] if is_news else []
        commands = []
        if holds.holder_of(world, person.id):
            commands.append(as_typed("break"))
        empty = [name for name, shots in shots_left(world, person).items() if not shots]
        if empty:
            commands.append(as_typed("reload"))
        weapons = arms_of(person.sheet, world.house).weapons
        name = next((name for name in weapons if name not in empty), next(iter(weapons)))
        must_close = weapons[name].melee and places.is_out_of_reach(world, person.id, foe.id)
        commands.append(as_typed("close {foe}", foe=foe.name) if must_close else f"{term(name)} {foe.name}")
        return [*commands, as_typed("dodge"), as_typed("aim {foe}", foe=foe.name), as_typed("sheet")]

    def suggestions_at_rest(self, world: FusionWorld, person: Character) -> list[str]:
        return [as_typed("trait {kind} TEXT", kind=term(kind)) for kind in person.fate.unsettled]

    def signs(self) -> list[Sign]:
        return [
            Sign("8d−1", say("In a row: eight dice, and one grade harder, which takes away a six")),
            Sign(say("cover {percent}", percent=50), say("Half of the target is behind cover")),
            Sign(say("net {sixes}", sixes=2), say("In the log: the sixes that are left after easier and harder")),
        ]

    def attack_names(self, house: House, person: Character) -> list[str]:
        return [weapon.name for weapon in weapons_of(person.sheet, house)]

    def intent(self, world: FusionWorld, person: Character) -> Intent:
        return intents.intent(world, person)

    def odds(self, world: FusionWorld, person: Character, blind: bool) -> Odds | None:
        main = None if world.combatants[person.id].acted else intents.main_action(world, person)
        if main is None:
            return None
        index, action = main
        if action.net is not None or (blind and action.throw):  # Once it is rolled, it all turns on the foe.
            return None
        return action_odds(world, person, index, blind)

    def at_rest(self, world: FusionWorld, person: Character) -> Line:
        return joined(sheet_view.fate_and_tasks(person))

    def gauges(self, world: FusionWorld, person: Character) -> tuple[Gauge, ...]:
        return tuple(_gauge(part, person.points(part)) for part in PARTS)

    def body(self, world: FusionWorld, person: Character) -> Body:
        return sheet_view.body(world, person)

    def sheet(self, world: FusionWorld, person: Character) -> list[Line]:
        return sheet_view.sheet(world, person, shots_left(world, person))

    def sheet_beside_status(self, world: FusionWorld, person: Character) -> list[Line]:
        return sheet_view.sheet(world, person, left={})

    def wounds_in_words(self, world: FusionWorld, person: Character) -> str:
        wounds = []
        for part in PARTS:
            if points := person.points(part):
                wounds.append(f"{part_word(part)} {points} ({level_word(points)})")
        return ", ".join(wounds) or level_word(0)

    def unplayed(self, world: FusionWorld, person: Character) -> list[str]:
        combatant = world.combatants[person.id]
        if combatant.acted:
            return []
        errands = [action for action in combatant.actions if action.kind in ("treat", "work")]
        return [intents.explained_action(world, person, action) for action in errands]

    def status(self, world: FusionWorld, person: Character) -> list[Line]:
        return [
            sentence_count("{weapon}: {count} shot left", "{weapon}: {count} shots left", shots, weapon=term(weapon))
            for weapon, shots in shots_left(world, person).items()
        ]

    def as_json(self, world: FusionWorld, person: Character) -> JsonTable:
        table: JsonTable = {
            "wounds": {part: person.points(part) for part in PARTS},
            "fate": {"good": person.fate.good, "bad": person.fate.bad},
        }
        if left := shots_left(world, person):
            table["ammo"] = left
        return table

    def derived(self, person: Character, house: House) -> dict[KeyPath, str]:
        sheet = person.sheet
        arms = arms_of(sheet, house)
        figures: dict[KeyPath, str] = {
            ("skills", "athletics"): f"dodge {pools.trait_pool(sheet, pools.DODGE).size}d",
            ("skills", "melee"): f"parry {pools.trait_pool(sheet, pools.PARRY).size}d",
            ("specialties", "first aid"): f"treatment {pools.trait_pool(sheet, pools.treatment_traits(sheet)).size}d",
        }
        for part, soak in arms.soaks.items():
            figures["armor", part] = f"soak {soak.pool.size}d"
        for weapon in sheet.weapons:
            figures |= _weapon_figures(arms.weapons[weapon.name])
        return figures


def _gauge(part: Part, points: int) -> Gauge:
    return Gauge(sheet_view.abbreviation(part), points, level_of(points), meaning=part_word(part))


def _turns_before_the_dice(world: FusionWorld) -> list[Turn]:
    """Returns everyone in the order of joining, with the initiative of any who have rolled already."""
    return [
        Turn(who, "" if combatant.initiative is None else str(combatant.initiative))
        for who, combatant in world.combatants.items()
    ]


def _turns_by_tier(world: FusionWorld) -> list[Turn]:
    now = set(next_to_act(world))
    turns = []
    for who, combatant in world.combatants.items():
        status: Status = ""
        if who in now:
            status = "now"
        elif combatant.acted:
            status = "done"
        turns.append(Turn(who, f"{combatant.tier:g}", status, combatant.tier))
    return sorted(turns, key=lambda turn: turn.tier or 0, reverse=True)


def _weapon_figures(armed: Armed) -> dict[KeyPath, str]:
    """Returns what a form shows beside a weapon, and beside each of its fields."""
    weapon = armed.weapon
    path = ("weapons", fold(weapon.name))
    summary = f"{armed.pool.size}d, damage {armed.added_damage:+}"
    if weapon.range:
        summary += f", {weapon.range:g} m"
    figures: dict[KeyPath, str] = {path: summary}
    written = {"damage": damage_text(weapon), "uses": ", ".join(weapon.uses)}
    for key in WEAPON.fields.keys() - {"name", "unarmed"}:
        figure = written.get(key, getattr(weapon, key))
        figures[*path, key] = str(figure or "").removesuffix(".0")
    return figures
