"""How a stat block's weapons are handled: which are ranged, with what figures, and which can parry."""

import re

from engine.text import loose_words
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSheet, Missile
from games.gurps_common.readers.statblocks.weapon_text import WeaponMode
from games.gurps_common.readers.weapon_words import ARROW_SHOOTERS, is_thrown, shoots, weapon_word

_YARDS = r"x?\.?\d(?:[\d.]|,\d{3}){0,9}(?<!\.)"
"""A distance like `1,500` or `2.5`, or a multiple of ST like `x1.5`."""
_FIGURES = {
    key: re.compile(pattern, re.IGNORECASE | re.ASCII)
    for key, pattern in {
        "acc": r"\bacc(?:uracy)?:? ?(\+?\d\d?(?:\+\d)?)",
        "range": rf"(?:\brange:? ?|(?=x[\d.]{{1,5}}/x))((?:(?:{_YARDS}|-) ?/ ?)?{_YARDS})",
        "half": rf"\b1/2d(?:am)?:? ?({_YARDS})",
        "max": rf"\bmax(?: range)?:? ?({_YARDS})",
        "rof": r"\brof:? ?(\d{1,3}(?:[x/]\d{1,3})?)",
        "shots": r"\bshots:? ?(T|\d{1,4}(?:\+\d)?(?: ?\(\d{1,3}i?\))?)",
        "bulk": r"\bbulk:? ?(-?\d\d?)",
        "rcl": r"\b(?:rcl|recoil):? ?(-?\d\d?)",
    }.items()
}
"""Each figure of a ranged weapon, with its label."""
_REACH = re.compile(r"\breach:? ?[C\d]", re.IGNORECASE)
"""A reach, which only a melee weapon has."""
_PARRY = re.compile(r"\bparry:? ?(?:([+-]?\d\d?)(?!\d)([UF]?)|no\b|n/a)", re.IGNORECASE | re.ASCII)
"""A weapon's Parry or its bonus to one, with its letter; or word that it has none."""
_SCORE_AND_LETTER = re.compile(r"\d\d?([UF]?)\b")
_NEXT_PARRY = re.compile(r"[,;]|\(\d")
"""Where the first of a block's parries ends."""
_THROWN_IF_RANGED = ("knife", "dagger", "spear", "javelin", "axe", "hatchet")
_UNARMED_SKILLS = {"unarmed", "brawling", "karate", "judo"}
_LEAST_WHOLE_PARRY = 5
_GREATEST_BY_HALF = 10


def missile_of(
    foreign: ForeignSheet, name: str, mode: WeaponMode, text: str, is_listed_as_ranged: bool
) -> Missile | None:
    """Returns a mode's ranged figures, or None for melee. `text` is all that is said of the weapon."""
    own = _figures_in(mode.text)
    thrown = is_thrown(f"{name} {mode.way}") or own.get("shots", "").upper() == "T"
    is_ranged = own or is_listed_as_ranged or shoots(name) or "ranged" in loose_words(mode.text)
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


def add_own_parry(attack: ForeignAttack, text: str) -> bool:
    """Reads the Parry on a weapon's own line. Returns whether that settles it, which a mere bonus does not."""
    match = _PARRY.search(text)
    if not match:
        return False
    if not match[1]:
        return True
    figure = int(match[1])
    letter = match[2].upper()
    if figure < _LEAST_WHOLE_PARRY:
        attack.parry = f"{figure}{letter}"
        return False
    attack.parry = f"0{letter}"
    attack.whole_parry = figure
    return True


def _held(attacks: list[ForeignAttack]) -> list[ForeignAttack]:
    return [attack for attack in attacks if attack.grip in ("one hand", "two hands")]


def _known_to_parry(attacks: list[ForeignAttack]) -> list[ForeignAttack]:
    return [attack for attack in _held(attacks) if weapon_word(attack.title) not in ("", "lance", "whip")]


def _likely_to_parry(attacks: list[ForeignAttack], is_unarmed: bool) -> list[ForeignAttack]:
    bare = [attack for attack in attacks if attack.grip == "bare hands"]
    natural = bare or [attack for attack in attacks if attack.grip == "no hands"]
    if is_unarmed:
        return natural
    return _known_to_parry(attacks) or _held(attacks) or natural


def _stated_level(attack: ForeignAttack) -> float:
    return attack.level if isinstance(attack.level, int | float) else 0


def share_out_parry(foreign: ForeignSheet, attacks: list[ForeignAttack], stated: str | None) -> None:
    """Gives a block's one Parry to the weapon that it names, or to the best. With none, known hand weapons parry."""
    if stated is None:
        for attack in _known_to_parry(attacks):
            attack.parry = attack.parry or "0"
        return
    whole = foreign.figures.get("parry", 0)
    words = set(loose_words(_NEXT_PARRY.split(stated)[0]))
    named = [attack for attack in attacks if words & {*loose_words(attack.weapon), weapon_word(attack.title)}]
    choices = named or _likely_to_parry(attacks, is_unarmed=bool(words & _UNARMED_SKILLS))
    if whole < _LEAST_WHOLE_PARRY - 2 or not choices:
        return
    best = max(choices, key=_stated_level)
    score = _SCORE_AND_LETTER.match(stated)
    letter = score[1] if score else ""
    for attack in attacks:
        if attack.weapon == best.weapon:
            attack.parry = attack.parry or f"0{letter}"
            attack.whole_parry = min(999, int(whole))
    if not named and len({attack.weapon for attack in choices}) > 1:
        foreign.tell(f"Parry {whole:g} is taken to be that of {best.weapon}")
