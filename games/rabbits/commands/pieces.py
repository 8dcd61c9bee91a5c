"""What several of the rabbits' commands share: their types, and the reading of a place on the body."""

from campaigns.sheets import values
from games.rabbits.rules import body
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import Creature, RabbitCombatant, RabbitFight
from referee.action import GameAction
from referee.language.command import Call
from referee.language.reader import PLAIN_SIGNS
from referee.language.vocabulary import Vocabulary, keywords

RabbitCall = Call[Creature, RabbitCombatant, RabbitFight, House]
RabbitAction = GameAction[Creature, RabbitCombatant, RabbitFight, House]

_USUAL_PLACES = keywords("head", "neck", "body", "foreleg", "hind leg", "ear", "eye", "tail")
_PLACES_THAT_MATTER = Vocabulary([(place, place) for place in body.PENALTIES], body.SPELLINGS.items())


def offer_places(call: RabbitCall) -> None:
    call.words.look(_PLACES_THAT_MATTER if call.world.house.locations == "effects" else _USUAL_PLACES)


def read_body_place(call: RabbitCall) -> str:
    """One of those that the rules know, or where places are only tallied any words."""
    words = call.words
    if call.world.house.locations == "effects":
        return words.need(_PLACES_THAT_MATTER, "a place on the body")
    offer_places(call)

    def ends_it(word: str) -> bool:
        return word.lower() == "unaware" or word.translate(PLAIN_SIGNS).startswith(("+", "-"))

    return values.name_of("A place", words.text("the place that is hit", until=ends_it)).lower()
