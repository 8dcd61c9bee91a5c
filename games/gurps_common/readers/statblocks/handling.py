"""How a stat block's weapons are handled: which are ranged, with what figures, and which can parry."""

import re

from engine.text import loose_words
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSheet, Missile
from games.gurps_common.readers.statblocks.weapon_text import Mode
from games.gurps_common.readers.weapon_words import ARROW_SHOOTERS, is_thrown, shoots, weapon_word

_YARDS = r"x?\.?\d(?:[\d.]|,\d{3}){0,9}(?<!\.)"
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
_REACH = re.compile(r"\breach:? ?[C\d]", re.IGNORECASE)
_PARRY = re.compile(r"\bparry:? ?(?:([+-]?\d\d?)(?!\d)([UF]?)|no\b|n/a)", re.IGNORECASE | re.ASCII)
_LEAST_WHOLE_PARRY = 5
_GREATEST_BY_HALF = 10


def missile_of(foreign: ForeignSheet, name: str, mode: Mode, text: str, is_listed_as_ranged: bool) -> Missile | None:
    """`text` is all that is said of the weapon."""
    own = _figures_in(mode.text)
    thrown = is_thrown(f"{name} {mode.way}") or own.get("shots", "").upper() == "T"
    is_ranged = own or is_listed_as_ranged or shoots(name) or "ranged" in loose_words(mode.text)
    if not thrown and (_REACH.search(mode.text) or not is_ranged):
        return None
    figures = _figures_in(text) | own
    half, greatest = figures.pop("half", ""), figures.pop("max", "")
    if half and not greatest and "range" not in figures and half.replace(",", "").isdigit():
        greatest = str(int(half.replace(",", "")) * _GREATEST_BY_HALF)
        foreign.tell(f"{name} states no greatest range, so it is taken as {greatest} yards")
    if greatest:
        figures.setdefault("range", f"{half or '-'}/{greatest}")
    kind = weapon_word(name)
    if thrown or (kind in ("knife", "dagger", "spear", "javelin", "axe", "hatchet") and "rof" not in figures):
        return Missile("thrown", figures)
    return Missile("arrow" if kind in ARROW_SHOOTERS else "other", figures)


def _figures_in(text: str) -> dict[str, str]:
    return {key: match[1] for key, pattern in _FIGURES.items() if (match := pattern.search(text))}


def add_own_parry(attack: ForeignAttack, text: str) -> bool:
    """True if the weapon's own line gives its whole Parry, or says that it has none."""
    match = _PARRY.search(text)
    if match and match[1]:
        is_whole = int(match[1]) >= _LEAST_WHOLE_PARRY
        attack.parry = f"{0 if is_whole else int(match[1])}{match[2].upper()}"
        attack.whole_parry = int(match[1]) if is_whole else None
    return match is not None and not (attack.parry and attack.whole_parry is None)


def share_out_parry(foreign: ForeignSheet, attacks: list[ForeignAttack], stated: str | None) -> None:
    """A block's one Parry goes to the weapon that it names, or to the best. With none, known hand weapons parry."""
    held = [attack for attack in attacks if attack.grip in ("one hand", "two hands")]
    known = [attack for attack in held if weapon_word(attack.title) not in ("", "lance", "whip")]
    if stated is None:
        for attack in known:
            attack.parry = attack.parry or "0"
        return
    whole = foreign.figures.get("parry", 0)
    words = set(loose_words(re.split(r"[,;]|\(\d", stated)[0]))
    named = [attack for attack in attacks if words & {*loose_words(attack.weapon), weapon_word(attack.title)}]
    bare = [attack for attack in attacks if attack.grip == "bare hands"]
    is_unarmed = words & {"unarmed", "brawling", "karate", "judo"}
    natural = bare or [attack for attack in attacks if attack.grip == "no hands"]
    choices = named or (natural if is_unarmed else known or held or natural)
    if whole >= _LEAST_WHOLE_PARRY - 2 and choices:
        best = max(choices, key=lambda attack: attack.level if isinstance(attack.level, int | float) else 0)
        letter = re.match(r"\d\d?([UF]?)\b", stated)
        for attack in (attack for attack in attacks if attack.weapon == best.weapon):
            attack.parry = attack.parry or f"0{letter[1] if letter else ''}"
            attack.whole_parry = min(999, int(whole))
        if not named and len({attack.weapon for attack in choices}) > 1:
            foreign.tell(f"Parry {whole:g} is taken to be that of {best.weapon}")
