"""Exact chances, in the shape that every game gives them."""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)
Chances = dict[T, Fraction]

NEVER = Fraction(0)
CERTAIN = Fraction(1)


class Odds(NamedTuple):
    success: Fraction
    fumble: Fraction
    damage: Chances[int] | None = None
    """After soak or DR, misses counted as 0. None for a roll that is not an attack."""
    out: Fraction = NEVER
    """That the target ends up dead or unconscious."""

    @property
    def mean_damage(self) -> Fraction:
        return sum((points * chance for points, chance in (self.damage or {}).items()), NEVER)


def gathered(outcomes: Iterable[tuple[T, Fraction]]) -> Chances[T]:
    chances: Chances[T] = {}
    for outcome, chance in outcomes:
        if chance:
            chances[outcome] = chances[outcome] + chance if outcome in chances else chance
    return chances
