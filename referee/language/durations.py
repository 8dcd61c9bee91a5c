"""Reading spans of time, like `10min` or `1 h 30 min`."""

import re
from fractions import Fraction

from engine import limits
from engine.clock import DAY, HOUR, MINUTE, WEEK
from engine.refusal import Refusal
from engine.speech import say
from referee.language.reader import Reader

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), WEEK),
    **dict.fromkeys(("month", "months"), 30 * DAY),
}
_AMOUNT = re.compile(r"\d{1,15}(?:[.,]\d{1,3})?", re.ASCII)
_AMOUNT_AND_UNIT = re.compile(f"({_AMOUNT.pattern})([a-z]+)", re.ASCII)


def seconds_in(text: str) -> Fraction | None:
    """Returns the length of a time that is written without spaces, like `1h30min`, or None if it is not one."""
    pieces = _AMOUNT_AND_UNIT.findall(text.lower())
    is_all_pieces = bool(pieces) and not _AMOUNT_AND_UNIT.sub("", text.lower())
    if not is_all_pieces or any(unit not in _UNITS for _, unit in pieces):
        return None
    return sum((Fraction(amount.replace(",", ".")) * _UNITS[unit] for amount, unit in pieces), Fraction(0))


def read_duration(words: Reader) -> int:
    """Reads a span of time, which must come next, and returns its seconds."""
    start = words.at
    seconds = Fraction(0)
    while words.word[:1].isdigit():
        length = 2 if _AMOUNT.fullmatch(words.word) else 1
        more = seconds_in("".join(words.ahead(length)))
        if more is None:
            break
        seconds += more
        words.at += length
    if words.at == start:
        raise words.missing(say("a time like 30s, 10min, 8h, 3d or 2w"))
    if not 1 <= seconds <= limits.SECONDS:
        raise Refusal(say("A time must be from 1 second to {days:,} days", days=limits.SECONDS // DAY))
    return int(seconds)
