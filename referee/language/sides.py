"""Which side a typed word means."""

from campaigns.sheets.sheet_format import side_name
from engine.speech import term
from engine.text import fold
from engine.world import FOES, PARTY, BaseWorld


def side_meant(typed: str, world: BaseWorld) -> str:
    """Returns the side's stored name. The reader's word for party or foes means them, unless it is a side too."""
    side = side_name(typed)
    if any(person.side == side for person in world.people.values()):
        return side
    return next((usual for usual in (PARTY, FOES) if fold(term(usual)) == fold(side)), side)
