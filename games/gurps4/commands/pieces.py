"""What several of the fourth edition's commands share: their types, places on the body, and distances."""

from msgspec.structs import replace

from engine.fight import places
from engine.refusal import Refusal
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


@once_a_sheet
def _parts_of(sheet: Sheet) -> Vocabulary[str]:
    names = [*sheet.parts_by_name, RANDOM]
    skull = next((place.name for place in sheet.parts.values() if place.kind == "skull"), "")
    others = {**SHORT_PARTS, "hd": skull, "head": skull, "to": sheet.torso.name, "torso": sheet.torso.name}
    others |= {"body": sheet.torso.name, "eyes": "eye", "arms": "arm", "legs": "leg", "hands": "hand", "feet": "foot"}
    aliases = [(word, name) for word, name in others.items() if name in names and word not in names]
    return Vocabulary([(spoken(name), name) for name in names], aliases)


def offer_parts(call: FourthCall, person: Character) -> None:
    call.words.look(_parts_of(person.sheet))


def is_part(call: FourthCall, person: Character) -> bool:
    """Spelled in full, a place needs no `at` before it."""
    match = _parts_of(person.sheet).look_up([token.text for token in call.words.tokens[call.words.at :]])
    return bool(match and match.exact)


def read_part(call: FourthCall, person: Character) -> str:
    return call.words.need(_parts_of(person.sheet), f"a place on {person.name}")


def read_distance(call: FourthCall, who: int, target: int) -> float:
    yards = read_length(call.words, "the distance in yards")
    if not (call.sender.seat.is_gm or call.supposing or places.distance(call.world, who, target) in (None, yards)):
        raise Refusal("Only the GM changes a distance; leave range out")
    return yards


def as_if_fighting(world: FourthWorld, *people: int) -> FourthWorld:
    """For odds, which can be asked of those who are in no fight."""
    if all(who in world.combatants for who in people):
        return world
    fight = world.fight or FourthFight()
    return replace(world, fight=replace(fight, combatants={**dict.fromkeys(people, BYSTANDER), **fight.combatants}))
