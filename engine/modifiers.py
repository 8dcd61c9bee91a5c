"""Sums that can explain themselves."""

from collections.abc import Iterable

from engine.value import Value


class Modifier(Value, frozen=True, array_like=True):
    """A part of a sum, with where it comes from."""

    source: str
    """A key among the narrator's words for modifiers."""
    value: int
    detail: str = ""


def trait(name: str, value: int) -> Modifier:
    """Returns a figure that goes by its name on the sheet."""
    return Modifier("trait", value, name)


def total_of(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for modifier in modifiers:  # Quicker than `sum` over so few, and a forecast is full of them.
        total += modifier.value
    return total
