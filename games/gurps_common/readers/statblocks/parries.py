"""Which of a stat block's weapons parry, and how well."""

import re

from campaigns.sheets.imported import Unread
from engine.text import loose_words
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSheet
from games.gurps_common.readers.weapon_words import weapon_word

OWN_PARRY = re.compile(r"\bparry:? ?(?:([+-]?\d\d?)(?!\d)([UF]?)|no\b|n/a)", re.IGNORECASE | re.ASCII)
"""A weapon's Parry or its bonus to one, with its letter; or word that it has none."""
_SCORE_AND_LETTER = re.compile(r"(\d\d?)([UF]?)")
_UNARMED_SKILLS = {"unarmed", "brawling", "karate", "judo", "boxing", "wrestling"}
_JOINING = {"or", "and"}
_LEAST_WHOLE_PARRY = 5


def add_own_parry(attack: ForeignAttack, text: str) -> bool:
    """Reads the Parry on a weapon's own line. Returns whether that settles it, which a mere bonus does not."""
    match = OWN_PARRY.search(text)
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


def share_out_parries(foreign: ForeignSheet, attacks: list[ForeignAttack], stated: list[str]) -> None:
    """Gives each Parry of a block to the weapon that it names, or to the best. With none, known hand weapons parry."""
    if not stated:
        for attack in _known_to_parry(attacks):
            attack.parry = attack.parry or "0"
    named_first = sorted(stated, key=lambda text: not _named_in(text, attacks))
    for text in named_first:
        _give_parry(foreign, [attack for attack in attacks if not attack.whole_parry], text, is_alone=len(stated) == 1)


def _named_in(text: str, attacks: list[ForeignAttack]) -> list[ForeignAttack]:
    """Returns the attacks whose weapon has the most words of the text."""
    words = set(loose_words(text))
    shared = [len(words & {*loose_words(attack.weapon), weapon_word(attack.title)}) for attack in attacks]
    most = max(shared, default=0)
    return [attack for attack, count in zip(attacks, shared, strict=True) if count and count == most]


def _give_parry(foreign: ForeignSheet, attacks: list[ForeignAttack], text: str, is_alone: bool) -> None:
    score = _SCORE_AND_LETTER.search(text)
    if not score or int(score[1]) < _LEAST_WHOLE_PARRY - 2:
        return
    words = {word for word in loose_words(_SCORE_AND_LETTER.sub("", text)) if word not in _JOINING}
    is_unarmed = bool(words & _UNARMED_SKILLS)
    named = _named_in(text, attacks)
    choices = named
    if not named and (is_alone or is_unarmed or not words):
        choices = _likely_to_parry(attacks, is_unarmed)
    is_read_whole = choices and (named or words <= _UNARMED_SKILLS)
    if not is_read_whole and (words or not is_alone):
        foreign.unread.append(Unread(text.strip(" ,;/"), looks_like_figure=not choices, context=f"Parry {text}"))
        foreign.note(f"Parry {text.strip(' ,;/')}")
    if not choices:
        return
    best = max(choices, key=_stated_level)
    is_shared = named and not _JOINING.isdisjoint(loose_words(text))
    weapons = {attack.weapon for attack in named} if is_shared else {best.weapon}
    for attack in attacks:
        if attack.weapon in weapons:
            attack.parry = attack.parry or f"0{score[2]}"
            attack.whole_parry = int(score[1])
    if not named and len({attack.weapon for attack in choices}) > 1:
        foreign.tell(f"Parry {score[1]} is taken to be that of {best.weapon}")
