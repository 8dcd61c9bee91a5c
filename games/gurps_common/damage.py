"""Damage as people write it, and the table of thrust and swing (G8)."""

import re
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine import limits
from engine.refusal import Refusal
from engine.text import quoted, with_suggestion

_THRUST_AND_SWING = """
    0/0 0/0 0/0 0/0 0/0 1d-5/1d-5 1d-4/1d-4 1d-3/1d-3 1d-3/1d-2 1d-2/1d-1
    1d-2/1d 1d-1/1d+1 1d-1/1d+2 1d/2d-1 1d/2d 1d+1/2d+1 1d+1/2d+2 1d+2/3d-1 1d+2/3d 2d-1/3d+1
    2d-1/3d+2 2d/4d-1 2d/4d 2d+1/4d+1 2d+1/4d+2 2d+2/5d-1 2d+2/5d 3d-1/5d+1 3d-1/5d+1 3d/5d+2
    3d/5d+2 3d+1/6d-1 3d+1/6d-1 3d+2/6d 3d+2/6d 4d-1/6d+1 4d-1/6d+1 4d/6d+2 4d/6d+2 4d+1/7d-1
    4d+1/7d-1
"""
BY_STRENGTH = [pair.split("/") for pair in _THRUST_AND_SWING.split()]
"""Thrust and swing for each ST, from 0."""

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
"""The short name of a type of damage, by each way to write it."""
_TERM = r"(?:thr(?:ust)?|sw(?:ing)?|\d{0,5} ?d6?(?![a-wyz\d])|\d{1,5})"
"""One term of a sum: thrust, swing, dice or a number."""
_NOTATION = re.compile(
    rf"(?P<sum>{_TERM}(?: ?[+-] ?{_TERM})*) ?(?:[x*] ?(?P<times>\d{{1,4}})(?P<after> ?[+-] ?\d{{1,4}})?)? ?"
    r"(?:\( ?(?P<divisor>\d{0,4}[.,]?\d{1,3}) ?\))? ?(?P<type>[a-z]+[+-]*)?\.?",
    re.ASCII,
)
"""A sum of terms, then any multiplier with what is added after it, any armor divisor, and any type."""
_SIGNED_TERM = re.compile(r"([+-]?)([^+-]+)")
_BASES = {"thr": "thr", "thrust": "thr", "sw": "sw", "swing": "sw"}
_KNOCKBACK = {"dkb": 2, "nkb": 0}
_MARK = re.compile(r"\b(?:exp?|dkb|nkb)\b")
_FRAGMENTS = re.compile(r"\[([^\[\]]*)\]")
_SIGNS = str.maketrans("−–‐‑×", "----x")


class Damage(Struct, frozen=True):
    """What a blow does, as a sheet writes it: `(base + dice + adds) × times + after`, with a divisor and a type."""

    base: str = ""
    """`thr`, `sw` or nothing."""
    dice: int = 0
    adds: int = 0
    times: int = 1
    divisor: Fraction = Fraction(1)
    type: str = ""
    after: int = 0
    """Added after the multiplier, as in `3dx2+6`."""
    explosive: bool = False
    fragments: str = ""
    """The dice of an explosion's fragments."""
    knockback: int = 1
    """How many times knockback counts."""

    def rolled(self, total: int) -> int:
        """Returns the points for dice that show `total`, before any least figure."""
        return (total + self.adds) * self.times + self.after

    def __str__(self) -> str:
        text = self.base
        if self.dice:
            text += f"+{self.dice}d"
        if self.adds:
            text += f"{self.adds:+}"
        text = text.removeprefix("+") or "0"
        if self.times != 1:
            text += f"x{self.times}"
        if self.after:
            text += f"{self.after:+}"
        if self.divisor != 1:
            text += f"({float(self.divisor):g})"
        words = [text, self.type]
        if self.explosive:
            words.append("ex")
        if self.fragments:
            words.append(f"[{self.fragments}]")
        words += [mark for mark, times in _KNOCKBACK.items() if times == self.knockback]
        return " ".join(filter(None, words))


def _read_sum(written: str, whole: str) -> Damage:
    """Reads the terms before any multiplier. `whole` is all of the text, for a refusal."""
    base = ""
    dice = adds = 0
    for sign, term in _SIGNED_TERM.findall(written.replace(" ", "")):
        if term.isdigit():
            adds += int(sign + term)
        elif sign == "-" or (base and term in _BASES):
            raise Refusal(f"{quoted(whole)} is not damage; only a plain number can be taken off or added twice")
        elif term in _BASES:
            base = _BASES[term]
        else:
            dice += int(term.partition("d")[0] or 1)
    return Damage(base, dice, adds)


@lru_cache(maxsize=1024)
def parse_damage(text: str) -> Damage:
    match = _NOTATION.fullmatch(" ".join(text[:200].translate(_SIGNS).lower().split()))
    if not match:
        raise Refusal(f"{quoted(text)} is not damage; write it like 1d-2, thr-1 cut, sw+2, 3dx2, 1d+2(2) pi+ or 3")
    damage = _read_sum(match["sum"], text)
    if match["type"] and match["type"] not in TYPES:
        raise Refusal(with_suggestion(f"{quoted(match['type'])} is not a type of damage", match["type"], TYPES))
    times = int(match["times"] or 1)
    divisor = Fraction((match["divisor"] or "1").replace(",", "."))
    if not times or not divisor:
        raise Refusal(f"{quoted(text)}: a multiplier or an armor divisor must be above 0")
    after = int((match["after"] or "0").replace(" ", ""))
    if times == 1:
        damage = replace(damage, adds=damage.adds + after)
    else:
        damage = replace(damage, times=times, after=after)
    if damage.dice > limits.DICE or abs(damage.adds) > limits.POINTS:
        raise Refusal(f"{quoted(text)}: damage is at most {limits.DICE} dice and {limits.POINTS:,} points")
    return replace(damage, divisor=divisor, type=TYPES.get(match["type"], ""))


@lru_cache(maxsize=1024)
def parse_marked_damage(text: str) -> Damage:
    """Reads damage that may have the fourth edition's marks: `ex`, fragments like `[2d]`, and `dkb` or `nkb`."""
    written = text[:200].lower()
    marks = set(_MARK.findall(written))
    damage = parse_damage(_MARK.sub(" ", _FRAGMENTS.sub(" ", written, count=1)).strip() or text)
    if marks >= _KNOCKBACK.keys():
        raise Refusal(f"{quoted(text)} has both dkb and nkb; keep one")
    knockback = next((times for mark, times in _KNOCKBACK.items() if mark in marks), 1)
    damage = replace(damage, explosive=bool(marks & {"ex", "exp"}), knockback=knockback)
    in_brackets = _FRAGMENTS.search(written)
    if in_brackets is None:
        return damage
    fragments = parse_damage(in_brackets[1])
    if not damage.explosive or not fragments.dice or fragments.base or fragments.type not in ("", "cut"):
        raise Refusal(f"{quoted(text)}: fragments are plain dice after ex, like 4d cr ex [2d]")
    return replace(damage, fragments=str(replace(fragments, type="")))
