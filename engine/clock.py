"""The campaign clock, and spans of time."""

import re
from datetime import timedelta
from fractions import Fraction

from engine import limits
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), WEEK),
    **dict.fromkeys(("month", "months"), 30 * DAY),
}
AMOUNT_OF_TIME = re.compile(r"\d{1,15}(?:[.,]\d{1,3})?", re.ASCII)
_AMOUNT_AND_UNIT = re.compile(f"({AMOUNT_OF_TIME.pattern})([a-z]+)", re.ASCII)


def seconds_in(text: str) -> Fraction | None:
    """Returns the length of a time that is written without spaces, like `1h30min`, or None if it is not one."""
    pieces = _AMOUNT_AND_UNIT.findall(text.lower())
    is_all_pieces = bool(pieces) and not _AMOUNT_AND_UNIT.sub("", text.lower())
    if not is_all_pieces or any(unit not in _UNITS for _, unit in pieces):
        return None
    return sum((Fraction(amount.replace(",", ".")) * _UNITS[unit] for amount, unit in pieces), Fraction(0))


def move_clock(scene: BaseScene, seconds: int) -> None:
    """Moves the campaign clock forward, and nothing else."""
    later = scene.world.clock + timedelta(seconds=seconds)
    if later.year > limits.LAST_YEAR:
        raise Refusal(say("The clock stops at the year {last}; set it back under options", last=limits.LAST_YEAR))
    scene.change_world(clock=later)
