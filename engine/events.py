"""What happened, as data. The referee makes the words."""

from typing import Any

from engine.value import Value


class Modifier(Value, frozen=True):
    """A named part of a sum, so that the sum can explain itself."""

    name: str
    value: int


def total_of(modifiers: list[Modifier] | tuple[Modifier, ...]) -> int:
    return sum([modifier.value for modifier in modifiers])


class Event(Value, frozen=True):
    who: int
    other: int


class Fact(Event, frozen=True):
    """An event that one phrase can tell. `what` picks the phrase and `values` fill it in."""

    what: str
    values: dict[str, Any]
