"""Reading numbers as sheets write them: points that may be dice, lengths, and places on the line."""

import re
from itertools import pairwise

from engine import limits
from engine.dice import Question
from engine.events import Audience, LooseDice
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say
from engine.text import counted, quoted
from engine.value import Value
from engine.world import NOBODY
from referee.language.reader import PLAIN_SIGNS, Reader
from referee.wording.lines import signed

_ADDS = r"(?:[+-]\d{1,5})*"
_DICE = re.compile(rf"(?P<dice>\d{{0,9}})d6?(?P<adds>{_ADDS})(?:[x*](?P<times>\d{{1,4}})(?P<after>{_ADDS}))?", re.ASCII)
_LENGTH = re.compile(r"(?P<figure>-?\d{1,6}(?:[.,]\d{1,3})?)(?:m|yds?)?", re.ASCII)
_UNITS_OF_LENGTH = ("m", "yd", "yds", "yards", "meters")
_MOST_WORDS_OF_DICE = 7


class Amount(Value, frozen=True):
    """A number that may need dice: (dice + adds) × times + after. With no dice, it is just `adds`."""

    adds: int = 0
    dice: int = 0
    times: int = 1
    after: int = 0

    def _arithmetic(self) -> list[str]:
        """Returns what is done to the dice's total, a step at a time."""
        steps = []
        if self.adds:
            steps.append(signed(self.adds))
        if self.times != 1:
            steps.append(f"×{self.times}")
        if self.after:
            steps.append(signed(self.after))
        return steps

    def __str__(self) -> str:
        return "".join([f"{self.dice}d6", *self._arithmetic()]) if self.dice else str(self.adds)

    def counting(self, noun: str) -> str:
        """Returns `3 points` or `1d6 points`, for the GM's preview."""
        return f"{self} {noun}s" if self.dice else counted(self.adds, noun)

    def roll(self, scene: BaseScene, who: int = NOBODY, audience: Audience = "table") -> int:
        """Returns the number. Any dice are rolled by the app, into the log."""
        if not self.dice:
            return self.adds
        dice = scene.dice.roll(Question(NOBODY, "loose", self.dice, "total"))
        total = (dice.total + self.adds) * self.times + self.after
        arithmetic = "".join(f" {each}" for each in self._arithmetic())
        scene.tell(LooseDice(str(self), dice.faces, arithmetic, total, who=who, audience=audience))
        return total

    def points(self, scene: BaseScene) -> int:
        """Rolls it as damage or healing, which is never below 0."""
        return min(limits.POINTS, max(0, self.roll(scene)))


def _sum_of(adds: str | None) -> int:
    return sum(map(int, re.findall(r"[+-]\d+", adds or "")))


def _dice_in(text: str) -> Amount | None:
    match = _DICE.fullmatch("".join(text.lower().translate(PLAIN_SIGNS).split()))
    if match is None:
        return None
    count = int(match["dice"] or 1)
    if not 1 <= count <= limits.DICE:
        raise Refusal(say("A roll is 1 to {most} dice, not {count:,}", most=limits.DICE, count=count))
    return Amount(_sum_of(match["adds"]), count, int(match["times"] or 1), _sum_of(match["after"]))


def read_dice(text: str) -> Amount:
    if amount := _dice_in(text):
        return amount
    raise Refusal(say("{typed} is not six-sided dice; write them like 3d, 2d6+1 or 4dx2", typed=quoted(text)))


def is_amount(words: Reader) -> bool:
    """Whether a number or dice come next."""
    return words.word[:1].isdigit() or bool(re.match(r"d6\b", words.word.lower()))


def _would_run_together(pieces: list[str]) -> bool:
    """Whether joining them would make one number of two, as of `2d` and `6`."""
    return any(left[-1:].isalnum() and right[:1].isdigit() and left != "x" for left, right in pairwise(pieces))


def read_amount(words: Reader, what: str) -> Amount:
    """Reads `3`, `1d-3` or `2d + 1`, which must come next."""
    pieces = words.ahead(_MOST_WORDS_OF_DICE) if is_amount(words) else []
    while pieces:
        if not _would_run_together(pieces) and (amount := _dice_in("".join(pieces))):
            words.at += len(pieces)
            return amount
        pieces.pop()
    return Amount(words.number(what, 1, limits.POINTS))


def read_length(words: Reader, what: str, below_zero: bool = False) -> float:
    """Reads `12`, `2.5m` or `15 yd`, which must come next."""
    match = _LENGTH.fullmatch(words.word.lower().translate(PLAIN_SIGNS))
    if match is None or (match["figure"].startswith("-") and not below_zero):
        raise words.missing(what)
    words.advance()
    if words.word.lower() in _UNITS_OF_LENGTH:
        words.advance()
    return float(match["figure"].replace(",", "."))


def read_place(words: Reader) -> float:
    place = read_length(words, say("a place on the line, like 0 or 15"), below_zero=True)
    if abs(place) > limits.PLACE:
        raise Refusal(say("A place is at most {most:,} either way", most=limits.PLACE))
    return place
