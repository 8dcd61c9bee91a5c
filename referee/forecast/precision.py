"""How sure a figure is, and how many fights it takes to be sure enough."""

from collections import Counter
from collections.abc import Collection
from math import ceil, sqrt
from typing import NamedTuple

_Z = 1.96


class Precision(NamedTuple):
    """How sharp the chances to win must be, and the bounds on the fights that are spent on that."""

    fewest: int
    most: int
    half_width: float = 0.0

    @classmethod
    def exactly(cls, fights: int) -> "Precision":
        return cls(fewest=fights, most=fights)

    def fights_needed(self, chances: Collection["Share"], played: int) -> int:
        """Returns how many fights in all would be enough, if they went on as those that have been played."""
        if not played:
            return self.fewest
        for fights in range(self.fewest, self.most, self._step):
            then = [Share(chance.value, chance.fights * fights / played) for chance in chances]
            if all(chance.half_width <= self.half_width for chance in then):
                return fights
        return self.most

    def next_stage(self, chances: Collection["Share"], played: int) -> int:
        """Returns the number of fights at which to look again: halfway to enough, since that is only a guess."""
        needed = self.fights_needed(chances, played)
        if needed <= played:
            return played
        return min(needed, played + ceil((needed - played) / 2 / self._step) * self._step)

    @property
    def _step(self) -> int:
        return max(1, self.fewest // 8)


def interval(count: float, total: float) -> tuple[float, float]:
    """Returns Wilson's 95% interval for a share."""
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(count * (total - count) / max(1, total) + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


class Share(NamedTuple):
    """A chance, as estimated from a number of fights."""

    value: float
    fights: float
    """How many plain fights the evidence is worth."""

    @classmethod
    def of(cls, count: int, fights: int) -> "Share":
        return cls(count / max(1, fights), fights)

    @classmethod
    def among_copies(cls, counts: Collection[int], fights: Collection[int]) -> "Share":
        """Returns the chance for any one of several copies, given each one's count and the fights that it was in.

        Copies in one fight share their luck, so together they are only as much evidence as one fight.
        """
        return cls(sum(counts) / max(1, sum(fights)), max(fights))

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.value * self.fights, self.fights)

    @property
    def half_width(self) -> float:
        low, high = self.interval
        return (high - low) / 2

    @property
    def margin(self) -> str:
        """The points from the figure to the far end of its interval, as text."""
        low, high = self.interval
        points = 100 * max(self.value - low, high - self.value)
        return f"±{points:.1f}" if points < 0.95 else f"±{points:.0f}"


def mean_and_margin(counts: Counter[int]) -> tuple[float, float]:
    """Returns the mean of some counted numbers, and half the width of its 95% interval."""
    total = counts.total()
    mean = sum(number * count for number, count in counts.items()) / total
    variance = sum((number - mean) ** 2 * count for number, count in counts.items()) / max(1, total - 1)
    return mean, _Z * sqrt(variance / total)
