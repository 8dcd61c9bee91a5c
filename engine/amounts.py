"""Numbers that may need dice, like `3` or `2d+1`."""

import re

from engine import limits
from engine.refusal import Refusal
from engine.speech import say
from engine.text import PLAIN_SIGNS
from engine.value import Value

_ADDS = r"(?:[+-]\d{1,5})*"
_DICE = rf"(?P<dice>\d{{0,9}})d6?(?P<adds>{_ADDS})(?:[x*](?P<times>\d{{1,4}})(?P<after>{_ADDS}))?"


class Amount(Value, frozen=True):
    """A number that may need dice: (dice + adds) × times + after. With no dice, it is just `adds`."""

    adds: int = 0
    dice: int = 0
    times: int = 1
    after: int = 0

    def total(self, rolled: int) -> int:
        """Returns the number when the dice show that much."""
        return (rolled + self.adds) * self.times + self.after

    def arithmetic(self) -> list[str]:
        """Returns what is done to the dice's total, a step at a time."""
        steps = []
        if self.adds:
            steps.append(f"{self.adds:+}")
        if self.times != 1:
            steps.append(f"×{self.times}")
        if self.after:
            steps.append(f"{self.after:+}")
        return [step.replace("-", "−") for step in steps]

    def __str__(self) -> str:
        return "".join([f"{self.dice}d6", *self.arithmetic()]) if self.dice else str(self.adds)

    @property
    def count(self) -> int:
        """A number that gives a noun after the amount its form. Dice take the plural."""
        return 6 * self.dice if self.dice else self.adds

    @property
    def written(self) -> str:
        return str(self) if self.dice else f"{self.adds:,}"


def _sum_of(adds: str | None) -> int:
    return sum(map(int, re.findall(r"[+-]\d+", adds or "")))


def dice_in(text: str) -> Amount | None:
    """Returns the dice that the whole text stands for, or None if it is something else."""
    match = re.fullmatch(_DICE, "".join(text.lower().translate(PLAIN_SIGNS).split()), re.ASCII)
    if match is None:
        return None
    count = int(match["dice"] or 1)
    if not 1 <= count <= limits.DICE:
        raise Refusal(say("A roll is 1 to {most} dice, not {count:,}", most=limits.DICE, count=count))
    return Amount(_sum_of(match["adds"]), count, int(match["times"] or 1), _sum_of(match["after"]))
