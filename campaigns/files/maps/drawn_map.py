"""What every reader of a map gives, and the checks that they share."""

from typing import NamedTuple

from engine import limits
from engine.refusal import Refusal

HEXES_A_SQUARE = 2


class DrawnMap(NamedTuple):
    """A map that has been read from a file."""

    text: str
    notices: list[str]
    """What the GM should know of how it was read."""
    notes: str = ""
    entrance: str = ""
    """The hex at which the party starts, if the file has one."""


def check_size(width: float, height: float) -> None:
    """Refuses a map of that many hexes if it is too large."""
    if max(width, height) > limits.MAP_SIDE:
        most = limits.MAP_SIDE
        raise Refusal(f"it would be {width:,.0f} by {height:,.0f} hexes, and the limit is {most} by {most}")
