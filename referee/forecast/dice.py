"""The dice of a forecast's fight, which are quick and keep count of their own luck."""

import io
import random
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from engine.dice import Dice, DicePort, Question, showing
from engine.odds import dice_total

_THROWS = 216
"""Of three dice. Luck is counted in so many parts, which keeps it whole and its sums the same in any order."""
_MEAN_SIXES = _THROWS // 6
_MEAN_TOTAL = _THROWS * 7 // 2
_FULL_WEIGHT = 16
_FACES = bytes(ord("1") + byte % 6 for byte in range(256))
_UNEVEN = bytes(range(252, 256))
"""The bytes that are thrown away, since they would favor the low faces."""


@lru_cache(maxsize=64)
def _throws_at_most(target: int) -> int:
    return sum(ways for total, ways in dice_total(3).ways.items() if total <= target)


class OwnDice(DicePort):
    """Dice whose faces are drawn a batch at a time, which is several times faster than one by one."""

    def __init__(self, generator: random.Random, one_side: Collection[int] = ()) -> None:
        self.luck: defaultdict[str, int] = defaultdict(int)
        """By purpose, how far the rolls of `one_side` were above their means, less the same for all the others."""
        self._weight = _FULL_WEIGHT
        self._one_side = one_side
        self._generator = generator
        self._drawn = io.StringIO()

    def weigh_by(self, ours: float, theirs: float) -> None:
        """Takes the shares of the two sides that stand. Luck tells most while they are even, and few."""
        weaker, stronger = sorted((ours, theirs))
        if stronger:
            self._weight = round(_FULL_WEIGHT * (weaker / stronger) ** 2 * 2 / (ours + theirs))

    def _draw_more(self, count: int) -> str:
        self._drawn = io.StringIO(self._generator.randbytes(1024).translate(_FACES, _UNEVEN).decode())
        return self._drawn.read(count)

    def throw(self, who: int, purpose: str, count: int) -> Dice:
        faces = self._drawn.read(count)
        if len(faces) < count:
            faces = self._draw_more(count)
        sixes = faces.count("6")
        luck = _THROWS * sixes - _MEAN_SIXES * count
        self.luck[purpose] += luck * (self._weight if who in self._one_side else -self._weight)
        return Dice(faces, sixes, faces.count("1"))

    def roll(self, question: Question) -> Dice:
        count = question.count
        faces = self._drawn.read(count)
        dice = showing(faces if len(faces) == count else self._draw_more(count))
        if question.target is not None and count == 3:
            luck = _THROWS * (dice.total <= question.target) - _throws_at_most(question.target)
        elif question.read_as == "sixes":
            luck = _THROWS * dice.sixes - _MEAN_SIXES * count
        else:
            luck = _THROWS * dice.total - _MEAN_TOTAL * count
        self.luck[question.purpose] += luck * (self._weight if question.who in self._one_side else -self._weight)
        return dice
