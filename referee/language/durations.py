"""Spans of time, read and written."""

import re
from fractions import Fraction

from engine import limits
from engine.clock import DAY, HOUR, MINUTE, WEEK
from engine.refusal import Refusal
from referee.language.reader import Reader

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), WEEK),
    **dict.fromkeys(("month", "months"), 30 * DAY),
}
_AMOUNT = r"\d{1,15}(?:[.,]\d{1,3})?"


def read_duration(words: Reader) -> int:
    seconds, start = Fraction(0), words.at
    while words.word[:1].isdigit():
        ahead = [token.text.lower() for token in words.tokens[words.at : words.at + 2]]
        length = 2 if re.fullmatch(_AMOUNT, ahead[0], re.ASCII) else 1
        text = "".join(ahead[:length])
        pieces = re.findall(f"({_AMOUNT})([a-z]+)", text, re.ASCII)
        if "".join(map("".join, pieces)) != text or any(unit not in _UNITS for _, unit in pieces):
            break
        seconds += sum(Fraction(amount.replace(",", ".")) * _UNITS[unit] for amount, unit in pieces)
        words.at += length
    if words.at == start:
        raise words.missing("a time like 30s, 10min, 8h, 3d or 2w")
    if not 1 <= seconds <= limits.SECONDS:
        raise Refusal(f"A time must be from 1 second to {limits.SECONDS // DAY:,} days")
    return int(seconds)
