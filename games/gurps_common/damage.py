"""Damage as people write it, the table of thrust and swing (G8), and what a roll does through DR (G14)."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from engine import limits
from engine.refusal import Refusal
from engine.text import quoted, suggestion

_THRUST_AND_SWING = """
    0/0 0/0 0/0 0/0 0/0 1d-5/1d-5 1d-4/1d-4 1d-3/1d-3 1d-3/1d-2 1d-2/1d-1
    1d-2/1d 1d-1/1d+1 1d-1/1d+2 1d/2d-1 1d/2d 1d+1/2d+1 1d+1/2d+2 1d+2/3d-1 1d+2/3d 2d-1/3d+1
    2d-1/3d+2 2d/4d-1 2d/4d 2d+1/4d+1 2d+1/4d+2 2d+2/5d-1 2d+2/5d 3d-1/5d+1 3d-1/5d+1 3d/5d+2
    3d/5d+2 3d+1/6d-1 3d+1/6d-1 3d+2/6d 3d+2/6d 4d-1/6d+1 4d-1/6d+1 4d/6d+2 4d/6d+2 4d+1/7d-1
    4d+1/7d-1
"""
BY_STRENGTH = [pair.split("/") for pair in _THRUST_AND_SWING.split()]

TYPES = {
    **{short: short for short in ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat")},
    "crush": "cr",
    "crushing": "cr",
    "cutting": "cut",
    "impale": "imp",
    "impaling": "imp",
    "piercing": "pi",
    "burning": "burn",
    "corrosion": "cor",
    "toxic": "tox",
    "fatigue": "fat",
}
_TERM = r"(?:thr(?:ust)?|sw(?:ing)?|\d{0,5} ?d6?(?![a-wyz\d])|\d{1,5})"
_NOTATION = re.compile(
    rf"(?P<sum>{_TERM}(?: ?[+-] ?{_TERM})*) ?(?:[x*] ?(?P<times>\d{{1,4}})(?P<after> ?[+-] ?\d{{1,4}})?)? ?"
    r"(?:\( ?(?P<divisor>\d{0,4}[.,]?\d{1,3}) ?\))? ?(?P<type>[a-z]+[+-]*)?\.?",
    re.ASCII,
)
_SIGNS = str.maketrans("−–‐‑×", "----x")


class Damage(NamedTuple):
    base: str = ""
    """`thr`, `sw` or nothing."""
    dice: int = 0
    adds: int = 0
    times: int = 1
    divisor: Fraction = Fraction(1)
    type: str = ""
    after: int = 0
    """Added after the multiplier, as in `3dx2+6`."""

    def rolled(self, total: int) -> int:
        """For dice that show `total`, before any least figure."""
        return (total + self.adds) * self.times + self.after

    def __str__(self) -> str:
        terms = [self.base, f"+{self.dice}d" if self.dice else "", f"{self.adds:+}" if self.adds else ""]
        text = "".join(terms).removeprefix("+") or "0"
        text += f"x{self.times}" if self.times != 1 else ""
        text += f"{self.after:+}" if self.after else ""
        text += f"({float(self.divisor):g})" if self.divisor != 1 else ""
        return f"{text} {self.type}".strip()


@lru_cache(maxsize=1024)
def parse_damage(text: str) -> Damage:
    match = _NOTATION.fullmatch(" ".join(text[:200].translate(_SIGNS).lower().split()))
    if not match:
        raise Refusal(f"{quoted(text)} is not damage; write it like 1d-2, thr-1 cut, sw+2, 3dx2, 1d+2(2) pi+ or 3")
    base, dice, adds = "", 0, 0
    for sign, term in re.findall(r"([+-]?)([^+-]+)", match["sum"].replace(" ", "")):
        if term.isdigit():
            adds += int(sign + term)
        elif sign == "-" or (base and term[0] in "ts"):
            raise Refusal(f"{quoted(text)} is not damage; only a plain number can be taken off or added twice")
        elif term[0] in "ts":
            base = "thr" if term[0] == "t" else "sw"
        else:
            dice += int(term.partition("d")[0] or 1)
    if match["type"] and match["type"] not in TYPES:
        raise Refusal(f"{quoted(match['type'])} is not a type of damage{suggestion(match['type'], TYPES)}")
    times, divisor = int(match["times"] or 1), Fraction((match["divisor"] or "1").replace(",", "."))
    if not times or not divisor:
        raise Refusal(f"{quoted(text)}: a multiplier or an armor divisor must be above 0")
    after = int((match["after"] or "0").replace(" ", ""))
    if times == 1:
        adds, after = adds + after, 0
    if dice > limits.DICE or abs(adds) > limits.POINTS:
        raise Refusal(f"{quoted(text)}: damage is at most {limits.DICE} dice and {limits.POINTS:,} points")
    return Damage(base, dice, adds, times, divisor, TYPES.get(match["type"], ""), after)


class Penetration(NamedTuple):
    rolled: int
    stopped: int
    injury: int


def penetrate(damage: Damage, total: int, dr: int) -> Penetration:
    """G14, for dice that show `total`."""
    rolled = max(damage.rolled(total), 1 if damage.type in ("cut", "imp") else 0)
    stopped = dr * damage.divisor.denominator // damage.divisor.numerator
    through = max(0, rolled - stopped)
    injury = through * 3 // 2 if damage.type == "cut" else through * 2 if damage.type == "imp" else through
    return Penetration(rolled, stopped, injury)
