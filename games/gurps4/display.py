"""What the fourth edition shows of a fighter."""

from collections.abc import Callable

from campaigns.sheets.schema import KeyPath
from engine.odds import Odds
from engine.speech import say
from games.gurps4 import advice, body_view, intents, power_words, sheet_view
from games.gurps4.narration import part_in_words
from games.gurps4.rules import figures, hands, modifiers
from games.gurps4.rules.combat import plans
from games.gurps4.rules.combat.odds.maneuver_odds import maneuver_odds
from games.gurps4.rules.sheet import ATTRIBUTES, House
from games.gurps4.rules.state import BYSTANDER, Character, Fighter, FourthFight, FourthWorld
from games.gurps4.rules.weapons import magazines_of, weapons_of
from games.gurps_common.turns import TurnDisplay, TurnState
from games.gurps_common.wording import minus, signs_of_rolls
from referee.display import Act, Body, Gauge, Intent, OnEnter, Sign
from referee.wording.lines import Line
from referee.wording.narrator import JsonTable


class FourthDisplay(TurnDisplay[Character, Fighter, FourthFight, House]):
    def turn_order(self, world: FourthWorld) -> FourthFight | None:
        return world.fight

    def turn_state(self, person: Character, combatant: Fighter) -> TurnState:
        return TurnState(f"{person.sheet.basic_speed:g}", combatant.ended_in, combatant.holding)

    def on_enter(self, world: FourthWorld, rolls_own: Callable[[Character], bool]) -> OnEnter:
        if person := self.whose_turn(world):
            return advice.next_step_of(world, person, rolls_own(person))
        return OnEnter("end", "end the fight: nobody left standing", offered=True)

    def is_idle(self, world: FourthWorld, person: Character) -> bool:
        fighter = world.combatants.get(person.id, BYSTANDER)
        has_plan = fighter.last_attack or fighter.next_only or fighter.follows or fighter.casting
        has_had_turn = world.fight and fighter.ended_in >= world.fight.round
        return not (has_plan or has_had_turn or figures.stun_of(person))

    def suggestions(self, world: FourthWorld, person: Character, foe: Character) -> list[str]:
        return advice.suggestions_for(world, person, foe)

    def suggestions_at_rest(self, world: FourthWorld, person: Character) -> list[str]:
        if not person.sheet.spells or person.down:
            return []
        from games.gurps4.magic_words import rows  # Magic is loaded when it is first used.

        return rows.suggestions_for(world, person, foe=None)

    def attack_names(self, house: House, person: Character) -> list[str]:
        weapons = [weapon for weapon in weapons_of(person.sheet).values() if not weapon.grapples]
        long_names = [weapon.attack.name for weapon in weapons if weapon.attack.short]
        spells = [spell.name for spell in person.sheet.spells if spell.is_held]
        return [*(weapon.name for weapon in weapons), *long_names, *spells]

    def intent(self, world: FourthWorld, person: Character) -> Intent:
        if person.id not in world.combatants:
            return Intent((Act(say("no plan")),))
        return intents.intent_of(world, person)

    def odds(self, world: FourthWorld, person: Character, blind: bool) -> Odds | None:
        if person.id not in world.combatants:
            return None
        plan = plans.doable_plan(world, person.id)
        return maneuver_odds(world, person.id, plan, blind, quick=True) if plan else None

    def at_rest(self, world: FourthWorld, person: Character) -> Line:
        attributes = sheet_view.scores_in_words(person.sheet, ATTRIBUTES)
        return [(attributes, ""), (f" · {sheet_view.defenses_in_words(world, person)}", "dim")]

    def signs(self) -> list[Sign]:
        return signs_of_rolls()

    def gauges(self, world: FourthWorld, person: Character) -> tuple[Gauge, ...]:
        return (
            Gauge("HP", person.hp, body_view.severity_of_wounds(person), person.sheet.full_hp, say("hit points left")),
            Gauge(
                "FP", person.fp, body_view.severity_of_fatigue(person), person.sheet.full_fp, say("fatigue points left")
            ),
        )

    def body(self, world: FourthWorld, person: Character) -> Body:
        return body_view.body_of(world, person)

    def status(self, world: FourthWorld, person: Character) -> list[Line]:
        lines = power_words.status_lines(world, person)
        if person.dead or not (person.sheet.reserve or person.magic.held or person.magic.running):
            return lines
        from games.gurps4.magic_words import rows  # Magic is loaded when it is first used.

        return [*rows.status_lines(world, person), *lines]

    def sheet(self, world: FourthWorld, person: Character) -> list[Line]:
        return sheet_view.sheet_lines(world, person, world.combatants.get(person.id, BYSTANDER))

    def wounds_in_words(self, world: FourthWorld, person: Character) -> str:
        words = [say("{hp} of {full} HP", hp=minus(person.hp), full=person.sheet.full_hp)]
        if person.fatigue:
            words.append(say("{fp} of {full} FP", fp=minus(person.fp), full=person.sheet.full_fp))
        words += [say("{part} crippled", part=part_in_words(name)) for name in person.crippled]
        return ", ".join(words)

    def as_json(self, world: FourthWorld, person: Character) -> JsonTable:
        fighter = world.combatants.get(person.id, BYSTANDER)
        held = hands.kit_of(world, person).held
        in_hand: JsonTable = {} if held is None else {"in_hand": sorted(held)}
        return {
            **in_hand,
            "hp": person.hp,
            "fp": person.fp,
            "reserve": figures.reserve_left(person),
            "move": modifiers.move_of(world, person),
            "dodge": modifiers.dodge_now(world, person),
            "wounds": dict(person.wounds_by_part),
            "crippled": list(person.crippled),
            "ammo": {item: figures.shots_left(person.sheet, fighter, item) for item in magazines_of(person.sheet)},
        }

    def derived(self, person: Character, house: House) -> dict[KeyPath, str]:
        return sheet_view.derived_figures(person.sheet)
