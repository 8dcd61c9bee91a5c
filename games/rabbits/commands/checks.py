"""Checks, which are rolled at once and cost no turn: a skill, a contest, Fear and Will."""

from engine.modifiers import Modifier
from engine.speech import sayable
from games.gurps_common.checks import Skills, read_check, read_own_check
from games.gurps_common.contests import Roller
from games.gurps_common.fear import FearCheck
from games.rabbits.commands.pieces import RabbitCall
from games.rabbits.rules import fear, modifiers
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import Creature, RabbitCombatant, RabbitFight, RabbitScene
from referee.language.command import Command, Order, own, section


def _check(call: RabbitCall) -> Order:
    return read_check(call, Skills(lambda person: person.sheet.levels, modifiers.skill_terms))


class CheckFear(FearCheck[Creature, RabbitCombatant, RabbitFight, House], frozen=True):
    def keeps_nerve(self, scene: RabbitScene, roller: Roller) -> bool:
        return fear.check_fear(scene, roller)


def _fear(call: RabbitCall) -> Order:
    def terms(person: Creature, modifier: int, flags: set[str]) -> list[Modifier]:
        return modifiers.fear_terms(call.world, person, modifier, attacking="attacking" in flags)

    check, preview = read_own_check(call, "fear", terms, "attacking")
    return Order(CheckFear(check, secret=check.secret), preview)


def _will(call: RabbitCall) -> Order:
    check, preview = read_own_check(call, "will", lambda person, modifier, _: modifiers.will_terms(person, modifier))
    return Order(check, preview)


COMMANDS = section(
    sayable("Wounds and checks"),
    Command(
        "WHO check SKILL [+N|-N] [vs WHO SKILL] [secret]",
        sayable("Roll against a skill or an attribute now; vs makes it a contest, also with a kind or a bare level"),
        "{hero} check DX -2",
        own(_check),
        players=True,
        outsiders="kinds",
    ),
    Command(
        "WHO fear [+N|-N] [attacking] [secret]",
        sayable("A Fear check; start takes attacking too"),
        "{hero} fear",
        own(_fear),
        players=True,
        outsiders="kinds",
    ),
    Command(
        "WHO will [+N|-N] [secret]", sayable("A Will check"), "{hero} will", own(_will), players=True, outsiders="kinds"
    ),
)
