"""Reading spans of time, like `10min` or `1 h 30 min`."""

from datetime import datetime, time, timedelta
from fractions import Fraction

from engine import limits
from engine.clock import AMOUNT_OF_TIME, DAY, seconds_in
from engine.refusal import Refusal
from engine.speech import say, sayable
from referee.language.reader import Reader
from referee.language.vocabulary import keywords

_TIMES_OF_DAY = {"morning": time(6), "noon": time(12), "evening": time(18), "midnight": time(0)}


def read_time_of_day(words: Reader, now: datetime) -> int:
    """Reads a word like `morning`, which must come next, and returns the seconds until it next is that."""
    then = datetime.combine(now.date(), _TIMES_OF_DAY[words.need(keywords(*_TIMES_OF_DAY), sayable("a time of day"))])
    if then <= now:
        then += timedelta(days=1)
    return int((then - now).total_seconds())


def read_duration(words: Reader) -> int:
    """Reads a span of time, which must come next, and returns its seconds."""
    start = words.at
    seconds = Fraction(0)
    while words.word[:1].isdigit():
        length = 2 if AMOUNT_OF_TIME.fullmatch(words.word) else 1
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
