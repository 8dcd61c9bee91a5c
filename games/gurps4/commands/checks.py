"""Checks, which are rolled at once and cost no turn: a skill, a contest and the fright check."""

from engine.modifiers import Modifier
from engine.odds import CERTAIN, NEVER, Odds
from engine.refusal import Refusal
from engine.speech import say
from engine.text import fold
from games.gurps4.commands.pieces import FourthCall
from games.gurps4.rules import checks, modifiers
from games.gurps4.rules.checks import SENSES
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, Fighter, FourthFight, FourthScene, FourthWorld
from games.gurps_common.checks import Skills, read_check, read_own_check
from games.gurps_common.contests import Roller
from games.gurps_common.fear import FearCheck
from referee.action import Outlook
from referee.language.command import Command, Order, own, section
from referee.wording.people import names_of


def _take_out_base(call: FourthCall) -> str:
    """Takes `IQ-based` or `based on IQ` out of the line, and returns that attribute, if there is one."""
    tokens = call.words.tokens
    scores = {fold(name): name for name in call.actors[0].sheet.scores}
    for position in range(call.words.at, len(tokens)):
        first, *others = (token.text.lower() for token in tokens[position : position + 3])
        if first == "vs":
            break
        if first.endswith("-based") and first.removesuffix("-based") in scores and call.words.known.has(3):
            del tokens[position]
            return scores[first.removesuffix("-based")]
        if [first, *others[:1]] == ["based", "on"] and others[-1] in scores and call.words.known.has(3):
            del tokens[position : position + 3]
            return scores[others[-1]]
    return ""


def _check(call: FourthCall) -> Order:
    base = _take_out_base(call)
    typed = {fold(token.text) for token in call.words.tokens}
    senses = [sense for sense in SENSES if fold(sense) in typed and call.words.known.has(3)]

    def terms(person: Character, skill: str, modifier: int) -> list[Modifier]:
        return checks.attempted_terms(call.world, person, skill, modifier, base if person in call.actors else "")

    return read_check(call, Skills(lambda person: [*senses, *person.sheet.levels], terms))


class CheckFright(FearCheck[Character, Fighter, FourthFight, House], frozen=True):
    def keeps_nerve(self, scene: FourthScene, roller: Roller) -> bool:
        return checks.face_fright(scene, roller)

    def chances(self, world: FourthWorld, blind: bool) -> Outlook:
        if world.people[self.check.rollers[0].who].sheet.has.unfazeable:
            return Outlook(Odds(CERTAIN, NEVER))
        return self.check.chances(world, blind)


def _fear(call: FourthCall) -> Order:
    def terms(person: Character, modifier: int, flags: set[str]) -> list[Modifier]:
        if person.down:
            raise Refusal(say("{who} is unconscious", who=person.name))
        return modifiers.fright_terms(person, modifier)

    check, preview = read_own_check(call, "fear", terms)
    if all(person.sheet.has.unfazeable for person in call.actors):
        preview = say("{who}: Unfazeable, so no roll", who=names_of(call.actors))
    return Order(CheckFright(check, secret=check.secret), preview)


COMMANDS = section(
    "Wounds and checks",
    Command(
        "WHO check SKILL [+N|-N] [vs WHO SKILL] [secret]",
        "Roll a skill, an attribute, Will or Per now; vs makes it a contest, also with a kind or a bare level",
        "{hero} check DX -2",
        own(_check),
        players=True,
        outsiders="kinds",
    ),
    Command(
        "WHO fear [+N|-N] [secret]", "A fright check", "{hero} fear -2", own(_fear), players=True, outsiders="kinds"
    ),
)
