"""What several of the fourth edition's commands share: their types, parts of the body, and distances."""

from msgspec.structs import replace

from campaigns.sheets import values
from engine.fight import places
from engine.refusal import Refusal
from engine.speech import say
from games.gurps4.rules.body import spoken
from games.gurps4.rules.sheet import House, Sheet, once_a_sheet
from games.gurps4.rules.state import BYSTANDER, RANDOM, Character, Fighter, FourthFight, FourthWorld
from games.gurps4.sheets.anatomy import SHORT_PARTS
from referee.action import GameAction
from referee.language.amounts import read_length
from referee.language.command import Call
from referee.language.vocabulary import Vocabulary

FourthCall = Call[Character, Fighter, FourthFight, House]
FourthAction = GameAction[Character, Fighter, FourthFight, House]


_OTHER_WORDS = {"eyes": "eye", "arms": "arm", "legs": "leg", "hands": "hand", "feet": "foot"}


@once_a_sheet
def _parts_of(sheet: Sheet) -> Vocabulary[str]:
    """Returns the words for the parts of one body."""
    names = [*sheet.parts_by_name, RANDOM]
    skull = next((part.name for part in sheet.parts.values() if part.kind == "skull"), "")
    other_words = {
        **SHORT_PARTS,
        **dict.fromkeys(("hd", "head"), skull),
        **dict.fromkeys(("to", "torso", "body"), sheet.torso.name),
        **_OTHER_WORDS,
    }
    aliases = [(word, name) for word, name in other_words.items() if name in names and word not in names]
    return Vocabulary([(spoken(name), name) for name in names], aliases)


def offer_parts(call: FourthCall, person: Character) -> None:
    call.words.look(_parts_of(person.sheet))


def is_part(call: FourthCall, person: Character) -> bool:
    """Whether a part comes next, spelled in full. It then needs no `at` before it."""
    match = _parts_of(person.sheet).look_up([token.text for token in call.words.tokens[call.words.at :]])
    return bool(match and match.exact)


def read_part(call: FourthCall, person: Character) -> str:
    return call.words.need(_parts_of(person.sheet), say("a place on {who}", who=person.name))


def read_distance(call: FourthCall, who: int, target: int) -> float:
    yards = read_length(call.words, say("the distance in yards"))
    if not (call.sender.seat.is_gm or call.supposing or places.distance(call.world, who, target) in (None, yards)):
        raise Refusal(say("Only the GM changes a distance; leave range out"))
    return yards


def as_if_fighting(world: FourthWorld, *people: int) -> FourthWorld:
    """Returns the world with those people in a fight, since odds can be asked of those who are in none."""
    if all(who in world.combatants for who in people):
        return world
    fight = world.fight or FourthFight()
    return replace(world, fight=replace(fight, combatants={**dict.fromkeys(people, BYSTANDER), **fight.combatants}))


def read_kind(call: FourthCall) -> str:
    """Reads what an attack counts as to a Vulnerability."""
    if call.words.done:
        raise call.words.missing(say("what it counts as, like silver"))
    return values.name_of("What an attack counts as", call.words.advance()).lower()


def read_also(call: FourthCall) -> tuple[int, ...]:
    """Reads those whom an area catches though they are not placed."""
    people, _ = call.names.people(call.words, say("someone whom it also catches"))
    for person in people:
        call.in_the_fight(person)
    return tuple(person.id for person in people)
