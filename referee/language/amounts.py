"""Numbers as sheets write them: points that may be dice, and places on the line."""

import re
from itertools import pairwise

from engine import limits
from engine.dice import Question
from engine.events import Audience, LooseDice
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import counted, quoted
from engine.value import Value
from engine.world import NOBODY
from referee.language.reader import PLAIN_SIGNS, Reader
from referee.wording.lines import signed

_DICE = re.compile(r"(\d{0,9})d6?((?:[+-]\d{1,5})*)(?:[x*](\d{1,4})((?:[+-]\d{1,5})*))?", re.ASCII)


class Amount(Value, frozen=True):
    """(dice + adds) × times + after. With no dice, just `adds`."""

    adds: int = 0
    dice: int = 0
    times: int = 1
    after: int = 0

    def _arithmetic(self) -> list[str]:
        times = f"×{self.times}" if self.times != 1 else ""
        return list(
            filter(None, [signed(self.adds) if self.adds else "", times, signed(self.after) if self.after else ""])
        )

    def __str__(self) -> str:
        return "".join([f"{self.dice}d6", *self._arithmetic()]) if self.dice else str(self.adds)

    def counting(self, noun: str) -> str:
        return f"{self} {noun}s" if self.dice else counted(self.adds, noun)

    def roll(self, scene: BaseScene, who: int = NOBODY, audience: Audience = "table") -> int:
        """Dice are rolled by the app, into the log."""
        if not self.dice:
            return self.adds
        dice = scene.dice.roll(Question(NOBODY, "loose", self.dice, "total"))
        total = (dice.total + self.adds) * self.times + self.after
        arithmetic = "".join(f" {each}" for each in self._arithmetic())
        scene.tell(LooseDice(str(self), dice.faces, arithmetic, total, who=who, audience=audience))
        return total

    def points(self, scene: BaseScene) -> int:
        return min(limits.POINTS, max(0, self.roll(scene)))


def _dice_in(text: str) -> Amount | None:
    match = _DICE.fullmatch("".join(text.lower().translate(PLAIN_SIGNS).split()))
    if match is None:
        return None
    count = int(match[1] or 1)
    if not 1 <= count <= limits.DICE:
        raise Refusal(f"A roll is 1 to {limits.DICE} dice, not {count:,}")
    adds, after = (sum(map(int, re.findall(r"[+-]\d+", part or ""))) for part in (match[2], match[4]))
    return Amount(adds, count, int(match[3] or 1), after)


def read_dice(text: str) -> Amount:
    if amount := _dice_in(text):
        return amount
    raise Refusal(f"{quoted(text)} is not six-sided dice; write them like 3d, 2d6+1 or 4dx2")


def is_amount(words: Reader) -> bool:
    return words.word[:1].isdigit() or bool(re.match(r"d6\b", words.word.lower()))


def read_amount(words: Reader, what: str) -> Amount:
    """`3`, `1d-3` or `2d + 1`."""
    for length in range(min(7, len(words.tokens) - words.at), 0, -1) if is_amount(words) else ():
        pieces = [token.text for token in words.tokens[words.at : words.at + length]]
        runs_together = any(a[-1:].isalnum() and b[:1].isdigit() and a != "x" for a, b in pairwise(pieces))
        if not runs_together and (amount := _dice_in("".join(pieces))):
            words.at += length
            return amount
    return Amount(words.number(what, 1, limits.POINTS))


def read_length(words: Reader, what: str, below_zero: bool = False) -> float:
    """`12`, `2.5m` or `15 yd`."""
    text = words.word.lower().translate(PLAIN_SIGNS)
    match = re.fullmatch(rf"({'-?' * below_zero}\d{{1,6}}(?:[.,]\d{{1,3}})?)(?:m|yds?)?", text, re.ASCII)
    if not match:
        raise words.missing(what)
    words.advance()
    words.at += words.word.lower() in ("m", "yd", "yds", "yards", "meters")
    return float(match[1].replace(",", "."))


def read_place(words: Reader) -> float:
    place = read_length(words, "a place on the line, like 0 or 15", below_zero=True)
    if abs(place) > limits.PLACE:
        raise Refusal(f"A place is at most {limits.PLACE:,} either way")
    return place
