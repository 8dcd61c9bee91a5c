"""Finding the part that can be rolled in damage as other tools and authors write it."""

import re
from contextlib import suppress
from typing import NamedTuple

from engine.refusal import Refusal
from games.gurps_common.damage import TYPES, parse_damage, parse_marked_damage

SIGNS = str.maketrans("−–—‐‑×", "-----x")
_ADDS = r"(?: ?[+-] ?\d{1,4}(?![\dd]))"
"""`+2` or ` - 1`, unless more dice follow."""
_POOL = r"(?:\d{1,3}d6?|d6)(?![a-wyz\d])"
"""`2d`, `2d6` or `d6`."""
DICE = rf"(?:{_POOL}{_ADDS}?|(?:thr(?:ust)?|sw(?:ing)?)(?:\+{_POOL}{_ADDS}?|{_ADDS}))"
"""`2d+1`, `thr-1` or `sw+1d`."""
TYPE = "(?:" + "|".join(re.escape(word) for word in sorted(TYPES, key=len, reverse=True)) + ")(?![a-z])"
"""A type of damage, short or spelled out."""
MULTIPLIER = rf"(?: ?[x*] ?\d{{1,4}}(?![\d,]\d|\d){_ADDS}?)?"
"""`x2` or `x2+6`, or nothing."""
SCALING = rf"{MULTIPLIER}(?: ?\((?:\d{{1,3}}(?:\.\d{{1,2}})?|\.\d{{1,2}})\))?"
"""A multiplier and an armor divisor like `(2)`, either of which may be missing."""
MARK = r"(?:\b(?:explosion|explosive|exp?|dkb|nkb)\b|\[\d{1,2}d[^\[\]]{0,20}\])"
"""What may follow a type: a word for an explosion or for knockback, or fragments like `[2d]`."""
_DAMAGE = re.compile(
    rf"(?P<amount>(?:{DICE}|(?:thr(?:ust)?|sw(?:ing)?)\b|\d{{1,4}}(?![\dd]|[./-]\d)){SCALING})"
    rf" ?(?P<fragments>\[[^\]]{{1,30}}\])? ?(?P<type>{TYPE})?",
    re.IGNORECASE | re.ASCII,
)
"""Dice or a flat number, then any fragments in square brackets, then any type."""
PER_POINT = re.compile(r"(?:/|\bper) ?(?:\d{1,3} )?(?:points?|pts?|energy|levels?|fp)\b", re.IGNORECASE)
"""`/point` or `per 2 energy`, after a spell's dice."""
_PART_OF_THE_AMOUNT = re.compile(r"[x*/] ?[\d$]|[+-] ?\d|\d")
"""More arithmetic after the dice, which shows that they were not read in full."""
NOT_INJURY = re.compile(r"[ (]{0,2}(?:ctrl|control|cp|grappl\w{1,3}|kb|knock(?:back)?)\b", re.IGNORECASE)
"""What dice may be rolled for in place of injury."""


class DamageReading(NamedTuple):
    """The damage that can be rolled, or else the problem."""

    damage: str = ""
    rider: str = ""
    """What stood beside the dice and has no rule here: an explosion, a poison, an unknown type."""
    problem: str = ""


def read_damage(written: str) -> DamageReading:
    """Returns the damage in the notation of a sheet, with whatever stood beside it."""
    text = " ".join(written[:200].translate(SIGNS).split())
    if not text:
        return DamageReading(problem="it has no damage")
    if PER_POINT.search(text):
        return DamageReading(problem="its damage depends on the points spent")
    match = _DAMAGE.match(text)
    damage = _standard_form(f"{match['amount']} {match['type'] or ''}") if match else ""
    if not match or not damage:
        return DamageReading(problem="its damage cannot be rolled")
    rest = text[match.end() :].strip(" .,")
    if not match["type"] and NOT_INJURY.match(rest):
        return DamageReading(problem="its dice are not for injury")
    if not match["type"] and _PART_OF_THE_AMOUNT.match(rest):
        return DamageReading(problem="its damage cannot be rolled")
    if damage.isdigit() and rest.lower() not in ("", "hp", "point", "points"):
        return DamageReading(problem="its damage cannot be rolled")
    return DamageReading(damage, f"{match['fragments'] or ''} {rest}".strip())


def with_marks(reading: DamageReading) -> DamageReading:
    """Moves an explosion, its fragments and knockback from the rider to the damage, as the fourth edition has them."""
    rider = re.sub(r"(?i)\bexplosi(?:on|ve)\b", "ex", reading.rider)
    rider = re.sub(r"(?i)\bex/(\d)", r"ex Explosion \1", rider)
    for mark in (re.compile(MARK, re.IGNORECASE), re.compile(r"\b(?:exp?|dkb|nkb)\b", re.IGNORECASE)):
        with suppress(Refusal):
            damage = parse_marked_damage(" ".join([reading.damage, *mark.findall(rider)]))
            return DamageReading(str(damage), mark.sub("", rider).strip())
    return reading


def _standard_form(text: str) -> str:
    """Returns damage as a sheet writes it, or nothing if no sheet may hold it."""
    try:
        standard = str(parse_damage(text))
        parse_damage(standard)  # 0d-1 comes out as -1, which no sheet may hold.
    except Refusal:
        return ""
    return standard
