"""Exact chances, in the shape that every game gives them."""

import struct
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, compress, repeat
from math import gcd, lcm
from operator import sub
from typing import NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)

NEVER = Fraction(0)
CERTAIN = Fraction(1)
_MOST_EXACT_TOTAL = 2**100
_ROUNDED_TOTAL = 2**52
_FEWEST_PAIRS_A_RESULT = 2
"""Below this, a packed distribution would be mostly zeros, and a plain loop is quicker."""


class Distribution(Mapping[T, Fraction]):
    """The results that something can have, each with its exact chance. It is never changed once made.

    Chances are kept as whole numbers of ways out of one total, which add up far quicker than fractions. They
    sum to 1, except in a share of a distribution, which `split` makes and `mixed` puts together again.
    """

    __slots__ = ("total", "ways")

    def __init__(self, ways: dict[T, int], total: int) -> None:
        self.ways = ways
        self.total = total

    @staticmethod
    def certain(result: U) -> "Distribution[U]":
        return Distribution({result: 1}, 1)

    @staticmethod
    def uniform(results: Iterable[U]) -> "Distribution[U]":
        """Makes each of the results as likely as the next. One that is listed twice counts twice."""
        return Distribution.weighted((result, 1) for result in results)

    @staticmethod
    def weighted(results: Iterable[tuple[U, int]]) -> "Distribution[U]":
        """Takes each result with the number of ways in which it comes about."""
        merged: dict[U, int] = {}
        for result, ways in results:
            if ways:
                merged[result] = merged.get(result, 0) + ways
        return Distribution(merged, sum(merged.values()))

    @staticmethod
    def mixed(shares: "Sequence[tuple[Distribution[U], Fraction]]") -> "Distribution[U]":
        """Adds up shares of a distribution, each multiplied by a chance."""
        ratios = [chance.as_integer_ratio() for _, chance in shares]
        if ratios == [(1, 1)]:
            return shares[0][0]
        common = 1
        for (share, _), (_, below) in zip(shares, ratios, strict=True):
            common = lcm(common, share.total * below)
        merged: dict[U, int] = {}
        for (share, _), (above, below) in zip(shares, ratios, strict=True):
            scale = above * (common // (share.total * below))
            if not merged:
                merged = {result: scale * ways for result, ways in share.ways.items()}
                continue
            for result, ways in share.ways.items():
                merged[result] = merged.get(result, 0) + scale * ways
        return Distribution(merged, common)

    def map(self, change: Callable[[T], U]) -> "Distribution[U]":
        """Changes each result into another, and merges those that become equal."""
        merged: dict[U, int] = {}
        for result, ways in self.ways.items():
            changed = change(result)
            merged[changed] = merged.get(changed, 0) + ways
        return Distribution(merged, self.total)

    def all_as(self, result: U) -> "Distribution[U]":
        """Changes every result into that one."""
        return Distribution({result: sum(self.ways.values())}, self.total)

    def then(self, follow: "Callable[[T], Distribution[U]]") -> "Distribution[U]":
        """Follows each result with a further roll that depends on it."""
        branches = [(follow(result), ways) for result, ways in self.ways.items()]
        common = lcm(*{branch.total for branch, _ in branches})
        merged: dict[U, int] = {}
        for branch, ways in branches:
            scale = ways * (common // branch.total)
            for result, its_ways in branch.ways.items():
                merged[result] = merged.get(result, 0) + scale * its_ways
        return Distribution(merged, self.total * common)

    def combine(self, other: "Distribution[U]", join: Callable[[T, U], V]) -> "Distribution[V]":
        """Joins each result with each of an independent roll."""
        merged: dict[V, int] = {}
        for result, ways in self.ways.items():
            for its_result, its_ways in other.ways.items():
                joined = join(result, its_result)
                merged[joined] = merged.get(joined, 0) + ways * its_ways
        return Distribution(merged, self.total * other.total)

    def minus(self: "Distribution[int]", other: "Distribution[int]") -> "Distribution[int]":
        """Takes an independent roll from each result. It is `combine` for that one case, many times quicker.

        The ways of all the results lie side by side in one long integer. Multiplying and shifting that then does to
        all of them at once what a loop would do to each.
        """
        least = min(self.ways)
        most_taken = max(other.ways)
        gaps = [result - least for result in self.ways] + [most_taken - points for points in other.ways]
        step = gcd(*gaps) or 1  # Multiplied damage skips most numbers.
        results = range(least - most_taken, max(self.ways) - min(other.ways) + 1, step)
        if len(results) * _FEWEST_PAIRS_A_RESULT > len(self) * len(other):
            return self.combine(other, sub)
        size = (sum(self.ways.values()) * sum(other.ways.values())).bit_length() // 8 + 1
        packed = _packed([self.ways.get(result, 0) for result in range(least, max(self.ways) + 1, step)], size)
        bits = 8 * size
        summed = 0
        for points, ways in other.ways.items():
            steps_up = (most_taken - points) // step
            summed += (packed * ways) << (steps_up * bits)
        unpacked = _unpacked(summed, size, len(results))
        merged = dict(compress(zip(results, unpacked, strict=True), unpacked))
        return Distribution(merged, self.total * other.total)

    def split(self, kind_of: Callable[[T], U]) -> "dict[U, Distribution[T]]":
        """Returns a share for each kind of result. The results keep their chances."""
        by_kind: defaultdict[U, dict[T, int]] = defaultdict(dict)
        for result, ways in self.ways.items():
            by_kind[kind_of(result)][result] = ways
        return {kind: Distribution(ways, self.total) for kind, ways in by_kind.items()}

    def rounded(self) -> "Distribution[T]":
        """Keeps a long chain of rolls quick: once chances need over 30 digits, it rounds them to about 16."""
        total = self.total
        if total <= _MOST_EXACT_TOTAL:
            return self
        nearest = {result: (ways * _ROUNDED_TOTAL + total // 2) // total for result, ways in self.ways.items()}
        return Distribution({result: ways for result, ways in nearest.items() if ways}, _ROUNDED_TOTAL)

    def chance(self, holds: Callable[[T], object]) -> Fraction:
        """Returns the chance of a result for which `holds` is true."""
        return Fraction(sum(ways for result, ways in self.ways.items() if holds(result)), self.total)

    def mean(self, worth: Callable[[T], int | Fraction]) -> Fraction:
        """Returns the average of what each result is worth."""
        return Fraction(sum(worth(result) * ways for result, ways in self.ways.items()), self.total)

    def __getitem__(self, result: T) -> Fraction:
        return Fraction(self.ways[result], self.total)

    def __iter__(self) -> Iterator[T]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def __repr__(self) -> str:
        return f"Distribution({self.ways}, {self.total})"


def _packed(numbers: list[int], size: int) -> int:
    """Returns one integer that has each number in `size` bytes, the first lowest."""
    return int.from_bytes(b"".join(map(int.to_bytes, reversed(numbers), repeat(size))))


def _unpacked(packed: int, size: int, count: int) -> list[int]:
    """Undoes `_packed`, for that many numbers."""
    data = packed.to_bytes(size * count)
    pieces = chain.from_iterable(struct.iter_unpack(f"{size}s", data))
    highest_first = list(map(int.from_bytes, pieces))
    return highest_first[::-1]


@lru_cache(maxsize=64)
def dice_total(dice: int) -> Distribution[int]:
    """Returns the sum of that many six-sided dice."""
    ways = [1]
    for _ in range(dice):
        ways = [sum(ways[max(0, index - 5) : index + 1]) for index in range(len(ways) + 5)]
    return Distribution.weighted(enumerate(ways, start=dice))


class Odds(NamedTuple):
    """What is shown of the chances of a roll or an attack."""

    success: Fraction
    fumble: Fraction
    damage: Distribution[int] | None = None
    """After soak or DR, misses counted as 0. None for a roll that is not an attack."""
    out: Fraction = NEVER
    """The chance that the target ends up dead or unconscious."""

    @property
    def mean_damage(self) -> Fraction:
        return self.damage.mean(int) if self.damage else NEVER
