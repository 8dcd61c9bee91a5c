"""Finding the part that can be rolled in damage as other tools and authors write it."""

import re
from typing import NamedTuple

from engine.refusal import Refusal
from games.gurps_common.damage import TYPES, parse_damage

SIGNS = str.maketrans("−–—‐‑×", "-----x")
_ADDS = r"(?: ?[+-] ?\d{1,4}(?![\dd]))"
_POOL = r"(?:\d{1,3}d6?|d6)(?![a-wyz\d])"
DICE = rf"(?:{_POOL}{_ADDS}?|(?:thr(?:ust)?|sw(?:ing)?)(?:\+{_POOL}{_ADDS}?|{_ADDS}))"
TYPE = "(?:" + "|".join(re.escape(word) for word in sorted(TYPES, key=len, reverse=True)) + ")(?![a-z])"
MULTIPLIER = rf"(?: ?[x*] ?\d{{1,4}}(?![\d,]\d|\d){_ADDS}?)?"
SCALING = rf"{MULTIPLIER}(?: ?\((?:\d{{1,3}}(?:\.\d{{1,2}})?|\.\d{{1,2}})\))?"
_DAMAGE = re.compile(
    rf"(?P<amount>(?:{DICE}|(?:thr(?:ust)?|sw(?:ing)?)\b|\d{{1,4}}(?![\dd]|[./-]\d)){SCALING})"
    rf" ?(?P<fragments>\[[^\]]{{1,30}}\])? ?(?P<type>{TYPE})?",
    re.IGNORECASE | re.ASCII,
)
PER_POINT = re.compile(r"(?:/|\bper) ?(?:\d{1,3} )?(?:points?|pts?|energy|levels?|fp)\b", re.IGNORECASE)
_PART_OF_THE_AMOUNT = re.compile(r"[x*/] ?[\d$]|[+-] ?\d|\d")
_NOT_INJURY = re.compile(r"(?:ctrl|control|kb|knockback)\b", re.IGNORECASE)


class ReadAs(NamedTuple):
    """The damage that can be rolled, or else the problem."""

    damage: str = ""
    rider: str = ""
    """What stood beside the dice and has no rule here: an explosion, a poison, an unknown type."""
    problem: str = ""


def read_damage(written: str) -> ReadAs:
    text = " ".join(written[:200].translate(SIGNS).split())
    if not text:
        return ReadAs(problem="it has no damage")
    if PER_POINT.search(text):
        return ReadAs(problem="its damage depends on the points spent")
    match = _DAMAGE.match(text)
    damage = _standard_form(f"{match['amount']} {match['type'] or ''}") if match else ""
    if not match or not damage:
        return ReadAs(problem="its damage cannot be rolled")
    rest = text[match.end() :].strip(" .,")
    if not match["type"] and _NOT_INJURY.match(rest):
        return ReadAs(problem="its dice are not for injury")
    if not match["type"] and _PART_OF_THE_AMOUNT.match(rest):
        return ReadAs(problem="its damage cannot be rolled")
    if damage.isdigit() and rest.lower() not in ("", "hp", "point", "points"):
        return ReadAs(problem="its damage cannot be rolled")
    return ReadAs(damage, f"{match['fragments'] or ''} {rest}".strip())


def _standard_form(text: str) -> str:
    try:
        standard = str(parse_damage(text))
        parse_damage(standard)  # 0d-1 comes out as -1, which no sheet may hold.
    except Refusal:
        return ""
    return standard
