"""What the rabbits' game shows of a fighter."""

from collections.abc import Callable

from campaigns.sheets.schema import KeyPath
from engine.odds import Odds
from engine.speech import say, term
from games.gurps_common.turns import TurnDisplay, TurnState
from games.gurps_common.wording import signs_of_rolls
from games.rabbits import advice, intents, sheet_view
from games.rabbits.body_view import body_of, severity
from games.rabbits.rules import body, plans
from games.rabbits.rules.injury import stun_limit
from games.rabbits.rules.odds import attack_odds, maneuver_odds
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import Creature, Plan, RabbitCombatant, RabbitFight, RabbitWorld, combatant_of
from referee.display import Body, Gauge, Intent, OnEnter, Sign
from referee.wording.lines import Line
from referee.wording.narrator import JsonTable


def _severity_of_round(person: Creature, damage: int) -> int:
    if damage > stun_limit(person.sheet):
        return 3
    return 2 if damage else 0


class RabbitDisplay(TurnDisplay[Creature, RabbitCombatant, RabbitFight, House]):
    def turn_order(self, world: RabbitWorld) -> RabbitFight | None:
        return world.fight

    def turn_state(self, person: Creature, combatant: RabbitCombatant) -> TurnState:
        die = combatant.initiative_die
        initiative = f"{person.sheet.basic_speed + die:g}" if die else "?"
        return TurnState(initiative, combatant.last_turn_in, combatant.holding)

    def on_enter(self, world: RabbitWorld, rolls_own: Callable[[Creature], bool]) -> OnEnter:
        if person := self.whose_turn(world):
            return advice.on_enter(world, person, decides_alone=rolls_own(person))
        if world.fight and world.fight.expected:
            return OnEnter("next", say("the next round: more are on their way"))
        return OnEnter("end", say("end the fight: nobody left standing"), offered=True)

    def is_idle(self, world: RabbitWorld, person: Creature) -> bool:
        combatant = combatant_of(world, person.id)
        has_had_turn = world.fight and combatant.last_turn_in >= world.fight.round
        return not (combatant.plan or combatant.maneuver or has_had_turn)

    def suggestions(self, world: RabbitWorld, person: Creature, foe: Creature) -> list[str]:
        return advice.suggestions(world, person, foe)

    def attack_names(self, house: House, person: Creature) -> list[str]:
        return list(person.sheet.all_attacks)

    def intent(self, world: RabbitWorld, person: Creature) -> Intent:
        return intents.intent_of(world, person)

    def odds(self, world: RabbitWorld, person: Creature, blind: bool) -> Odds | None:
        deed = intents.deed_of(world, person)
        if isinstance(deed, Plan):
            return attack_odds(world, person, deed, blind)
        if deed is None or plans.obstacle(world, person, deed):
            return None
        return maneuver_odds(world, person, deed, blind)

    def at_rest(self, world: RabbitWorld, person: Creature) -> Line:
        dodge = say("Dodge {dodge}", dodge=person.dodge)
        return [(sheet_view.attributes_of(person.sheet), ""), (f" · {dodge}", "dim")]

    def signs(self) -> list[Sign]:
        return signs_of_rolls()

    def gauges(self, world: RabbitWorld, person: Creature) -> tuple[Gauge, ...]:
        damage = combatant_of(world, person.id).round_damage
        return (
            Gauge(term("hp"), person.hp, severity(person), person.sheet.full_hp, say("hit points left")),
            Gauge(term("rnd"), damage, _severity_of_round(person, damage), meaning=say("damage taken this round")),
        )

    def body(self, world: RabbitWorld, person: Creature) -> Body:
        return body_of(world, person)

    def sheet(self, world: RabbitWorld, person: Creature) -> list[Line]:
        return sheet_view.sheet_lines(person)

    def wounds_in_words(self, world: RabbitWorld, person: Creature) -> str:
        clauses = [say("{hp} of {full} hit points", hp=person.hp, full=person.sheet.full_hp)]
        clauses += [say("{part} crippled", part=term(body.called(person.sheet.shape, leg))) for leg in person.crippled]
        if shock := combatant_of(world, person.id).shock:
            clauses.append(say("shock {points}", points=shock))
        return ", ".join(clauses)

    def as_json(self, world: RabbitWorld, person: Creature) -> JsonTable:
        return {"hp": person.hp, "move": person.move, "dodge": person.dodge, "crippled": list(person.crippled)}

    def derived(self, person: Creature, house: House) -> dict[KeyPath, str]:
        return sheet_view.derived_figures(person.sheet)
