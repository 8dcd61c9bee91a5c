"""Which attack a verb and a weapon's name choose: `shoots`, `stikker`, `the rifle`, `swings the sword`."""

from collections.abc import Sequence
from functools import lru_cache

from campaigns.lexicon.lexicon import meanings, senses
from engine.text import fold, loose_words
from referee.language.repertoire import Arm

_ANY_MANNER = ("", "attack", "hit")
_SHORTEST_END = 3
_SHORTEST_START = 2


@lru_cache(maxsize=1024)
def _keys(text: str) -> frozenset[str]:
    """Returns what the words for one weapon share, in any language and form."""
    return frozenset(map(fold, (text, *meanings("weapon", text))))


def _is_its_name(arm: Arm, typed: str) -> bool:
    return bool(_keys(typed) & _keys(arm.name))


def _is_its_weapon(arm: Arm, typed: str) -> bool:
    return bool(arm.item and _keys(typed) & _keys(arm.item))


def _words_of(arm: Arm) -> set[str]:
    return {key for word in loose_words(f"{arm.name} {arm.item}") for key in _keys(word)}


def _has_its_words(arm: Arm, typed: str) -> bool:
    own = _words_of(arm)
    return all(_keys(word) & own for word in typed.split())


def _ends_its_words(arm: Arm, typed: str) -> bool:
    """Whether it is as `bow` to Longbow. An elbow is no bow, and any firearm is a gun."""
    if arm.unarmed:
        return False
    own = _words_of(arm)
    if "gun" in _keys(typed):
        return "shoot" in arm.manners and not any(word.endswith(("bow", "sling")) for word in own)
    endings = [tuple(key for key in _keys(word) if len(key) >= _SHORTEST_END) for word in typed.split()]
    return all(any(word.endswith(ending) for word in own) for ending in endings)


def _starts_its_words(arm: Arm, typed: str) -> bool:
    starts = typed.split()
    if any(len(start) < _SHORTEST_START for start in starts) or senses(starts[-1]):
        return False
    return all(any(word.startswith(fold(start)) for word in loose_words(arm.name)) for start in starts)


@lru_cache(maxsize=256)
def named(arms: tuple[Arm, ...], typed: str) -> list[Arm]:
    """Returns the attacks that those words fit best, with the other modes of a weapon that is named whole."""
    if own_name := [arm for arm in arms if fold(typed) in (fold(arm.name), fold(arm.item))]:
        return own_name
    if whole := [arm for arm in arms if _is_its_name(arm, typed) or _is_its_weapon(arm, typed)]:
        return whole
    for fits in (_has_its_words, _ends_its_words, _starts_its_words):
        if found := [arm for arm in arms if fits(arm, typed)]:
            return found
    return []


def chosen(arms: tuple[Arm, ...], manner: str, weapon: str) -> list[Arm]:
    """Returns the only attack that fits, or else the one that was used last, or else all that do."""
    fitting = _fitting_weapon(named(arms, weapon), manner) if weapon else _fitting_manner(arms, manner)
    if used_last := [arm for arm in fitting if arm.used_last]:
        return used_last[:1]
    usual_modes: dict[str, Arm] = {}
    for arm in fitting:
        usual_modes.setdefault(arm.item or arm.name, arm)
    return list(usual_modes.values())


def _fitting_weapon(modes: list[Arm], manner: str) -> list[Arm]:
    if manner in _ANY_MANNER:
        return [arm for arm in modes if "throw" not in arm.manners] or modes
    return [arm for arm in modes if manner in arm.manners] or [arm for arm in modes if manner in arm.also]


def _fitting_manner(arms: Sequence[Arm], manner: str) -> list[Arm]:
    if manner != "hit":
        return [arm for arm in arms if manner in arm.manners]
    held = [arm for arm in arms if not arm.unarmed and "throw" not in arm.manners]
    return held or _fitting_manner(arms, "strike")
