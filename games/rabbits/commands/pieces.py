"""What several of the rabbits' commands share: their types, and the reading of a part of the body."""

from campaigns.sheets import values
from engine.speech import say
from engine.text import PLAIN_SIGNS
from engine.world import NOBODY
from games.rabbits.rules import body
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import Creature, RabbitCombatant, RabbitFight, RabbitWorld
from referee.action import GameAction
from referee.language.command import Call
from referee.language.vocabulary import Vocabulary, keywords

RabbitCall = Call[Creature, RabbitCombatant, RabbitFight, House]
RabbitAction = GameAction[Creature, RabbitCombatant, RabbitFight, House]

_USUAL_PARTS = keywords("head", "neck", "body", "foreleg", "hind leg", "ear", "eye", "tail")
_PARTS_THAT_MATTER = Vocabulary([(part, part) for part in body.PENALTIES], body.SPELLINGS.items())


def whose_turn(world: RabbitWorld) -> int:
    return world.fight.turn if world.fight else NOBODY


def offer_parts(call: RabbitCall) -> None:
    """Lets Tab complete a part of the body here."""
    call.words.look(_PARTS_THAT_MATTER if call.world.house.locations == "effects" else _USUAL_PARTS)


def _is_next_option(word: str) -> bool:
    return word.lower() == "unaware" or word.translate(PLAIN_SIGNS).startswith(("+", "-"))


def read_part(call: RabbitCall) -> str:
    """Reads one of the parts that the rules know, or any words where parts are only tallied."""
    if call.world.house.locations == "effects":
        return call.words.need(_PARTS_THAT_MATTER, say("a place on the body"))
    offer_parts(call)
    written = call.words.text(say("the place that is hit"), until=_is_next_option)
    return values.name_of(say("A place"), written).lower()
