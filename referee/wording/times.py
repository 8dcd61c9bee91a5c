"""Spans and moments of time in words."""

from datetime import datetime

from engine.clock import DAY, HOUR, MINUTE
from engine.speech import say, sayable, translated

_UNITS = {
    DAY: sayable("{count} d"),
    HOUR: sayable("{count} h"),
    MINUTE: sayable("{count} min"),
    1: sayable("{count} s"),
}
_WEEKDAYS = sayable("Mon Tue Wed Thu Fri Sat Sun")
_MONTHS = sayable("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")


def duration(seconds: int) -> str:
    """Returns a span of time in its largest unit and the next."""
    sizes = [size for size in _UNITS if size <= seconds][:2]
    parts = []
    for size in sizes:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(say(_UNITS[size], count=count))
    return " ".join(parts) or say(_UNITS[1], count=0)


def minutes_left(seconds: int) -> str:
    """Returns a span of time in whole minutes, unless it is less than one."""
    return duration(seconds if seconds < MINUTE else seconds - seconds % MINUTE)


def moment(clock: datetime) -> str:
    return say(
        "{weekday} {day} {month} {year} {time}",
        weekday=translated(_WEEKDAYS).split()[clock.weekday()],
        day=clock.day,
        month=translated(_MONTHS).split()[clock.month - 1],
        year=clock.year,
        time=clock.strftime("%H:%M"),
    )
