"""Spans and moments of time in words."""

from datetime import datetime

from engine.clock import DAY, HOUR, MINUTE


def duration(seconds: int) -> str:
    """To the two largest units."""
    parts: list[str] = []
    for unit, size in (("d", DAY), ("h", HOUR), ("min", MINUTE), ("s", 1)):
        amount, seconds = divmod(seconds, size)
        if amount or parts:
            parts.append(f"{amount} {unit}" if amount else "")
    return " ".join(filter(None, parts[:2])) or "0 s"


def minutes_left(seconds: int) -> str:
    return duration(seconds if seconds < MINUTE else seconds - seconds % MINUTE)


def moment(clock: datetime) -> str:
    return f"{clock:%a} {clock.day} {clock:%b} {clock.year} {clock:%H:%M}"
