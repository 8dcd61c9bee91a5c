"""How a stat block's weapons are handled: which are ranged, with what figures, and how far the others reach."""

import re

from engine.text import loose_words
from games.gurps_common.readers.foreign_sheet import ForeignSheet, Missile
from games.gurps_common.readers.statblocks.parries import OWN_PARRY
from games.gurps_common.readers.statblocks.weapon_text import WeaponMode
from games.gurps_common.readers.weapon_words import ARROW_SHOOTERS, is_thrown, shoots, weapon_word

_YARDS = r"x?\.?\d(?:[\d.]|,\d{3}){0,9}(?<!\.)"
"""A distance like `1,500` or `2.5`, or a multiple of ST like `x1.5`."""
_FIGURES = {
    key: re.compile(pattern, re.IGNORECASE | re.ASCII)
    for key, pattern in {
        "acc": r"\bacc(?:uracy)?:? ?(\+?\d\d?(?:\+\d)?)",
        "range": rf"(?:\brange:? ?|(?=x[\d.]{{1,5}}/x))((?:(?:{_YARDS}|-) ?/ ?)?{_YARDS})(?: (?:yards|yds)\b)?",
        "half": rf"\b1/2d(?:am)?:? ?({_YARDS})",
        "max": rf"\bmax(?: range)?:? ?({_YARDS})",
        "rof": r"\brof:? ?(\d{1,3}(?:[x/]\d{1,3})?)",
        "shots": r"\bshots:? ?(T|\d{1,4}(?:\+\d)?(?: ?\(\d{1,3}i?\))?)",
        "bulk": r"\bbulk:? ?(-?\d\d?)",
        "rcl": r"\b(?:rcl|recoil):? ?(-?\d\d?)",
    }.items()
}
"""Each figure of a ranged weapon, with its label."""
_REACH = re.compile(r"\breach:? ?((?:C\b|\d\d?)\*?(?:(?:, ?| ?- ?)\d\d?\*?(?![\w/]))*)", re.IGNORECASE | re.ASCII)
"""A reach like `C,1` or `1-2*`, which only a melee weapon has."""
_THROWN_IF_RANGED = ("knife", "dagger", "spear", "javelin", "axe", "hatchet")
_GREATEST_BY_HALF = 10


def missile_of(
    foreign: ForeignSheet, name: str, mode: WeaponMode, text: str, is_known_as_ranged: bool
) -> Missile | None:
    """Returns a mode's ranged figures, or None for melee. `text` is all that is said of the weapon."""
    own = _figures_in(mode.text)
    thrown = is_thrown(f"{name} {mode.way}") or own.get("shots", "").upper() == "T"
    is_ranged = own or is_known_as_ranged or shoots(name) or "ranged" in loose_words(mode.text)
    if not thrown and (_REACH.search(mode.text) or not is_ranged):
        return None
    figures = _figures_in(text) | own
    _join_ranges(foreign, name, figures)
    kind = weapon_word(name)
    if thrown or (kind in _THROWN_IF_RANGED and "rof" not in figures):
        return Missile("thrown", figures)
    return Missile("arrow" if kind in ARROW_SHOOTERS else "other", figures)


def _join_ranges(foreign: ForeignSheet, name: str, figures: dict[str, str]) -> None:
    """Makes one range of the third edition's `1/2D` and `Max`."""
    half = figures.pop("half", "")
    greatest = figures.pop("max", "")
    if "range" in figures:
        return
    half_in_digits = half.replace(",", "")
    if not greatest and half_in_digits.isdigit():
        greatest = str(int(half_in_digits) * _GREATEST_BY_HALF)
        foreign.tell(f"{name} states no greatest range, so it is taken as {greatest} yards")
    if greatest:
        figures["range"] = f"{half or '-'}/{greatest}"


def _figures_in(text: str) -> dict[str, str]:
    matches = {key: pattern.search(text) for key, pattern in _FIGURES.items()}
    return {key: match[1] for key, match in matches.items() if match}


def reach_in(text: str) -> str:
    reach = _REACH.search(text)
    return reach[1].upper().replace(" ", "") if reach else ""


def without_figures(text: str, is_ranged: bool) -> str:
    """Returns the text without the figures that are read for such a weapon."""
    for pattern in (_REACH, OWN_PARRY, *(_FIGURES.values() if is_ranged else ())):
        text = pattern.sub("", text)
    return text
