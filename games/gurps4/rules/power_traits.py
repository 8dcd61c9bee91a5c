"""The traits that count with the full book (U34), and the reading of their names on a sheet."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.clock import HOUR, MINUTE
from engine.text import PLAIN_SIGNS, loose_words

TOTAL_DARKNESS = 10
_SAME_KIND = {
    **dict.fromkeys(("burn", "burning", "heat", "flame", "flames", "flaming"), "fire"),
    **dict.fromkeys(("tox", "toxic", "toxins", "poisons", "venom"), "poison"),
    **dict.fromkeys(("cor", "corrosive", "acid"), "corrosion"),
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi": "piercing",
    "fat": "fatigue",
    "silvered": "silver",
}
_FILLER = ("to", "from", "vs", "attack", "attacks", "damage", "weapon", "weapons", "injury", "wounding")
_POINTS = re.compile(r"\[[^\[\]]*\]|[+-]\d+ ?%")
_TIMES = re.compile(r"(?<![a-z])[x*] ?(\d{1,2})|(\d{1,2}) ?x(?![a-z])")
_NOT_AGAINST = r"not\W+(?:vs|against)"
_BETWEEN_KINDS = re.compile(r"[,;/()]|\b(?:or|and)\b")


class Regeneration(Struct, frozen=True):
    """So many hit points in so many seconds."""

    points: int
    seconds: int


_REGENERATION = {
    "extreme": Regeneration(10, 1),
    "very fast": Regeneration(1, 1),
    "fast": Regeneration(1, MINUTE),
    "regular": Regeneration(1, HOUR),
    "slow": Regeneration(1, 12 * HOUR),
}


class Vulnerability(Struct, frozen=True):
    kind: frozenset[str]
    """The words that an attack must all be described by."""
    times: int


class GapInDr(Struct, frozen=True):
    """The points of DR that do not count against one kind of attack."""

    kind: frozenset[str]
    points: int


class Powers(Struct, frozen=True):
    """What the traits of U34 on one sheet come to."""

    regeneration: Regeneration | None = None
    not_regenerated: tuple[frozenset[str], ...] = ()
    """The kinds of attack whose injury Regeneration does not heal."""
    achilles_heels: tuple[frozenset[str], ...] = ()
    """The kinds of attack that kill the Unkillable as they would anyone."""
    vulnerabilities: tuple[Vulnerability, ...] = ()
    gaps_in_dr: tuple[GapInDr, ...] = ()
    damage_reduction: int = 1
    immune_to_poison: bool = False
    against_poison: int = 0
    unnatural: bool = False
    unkillable: bool = False
    durable: bool = False
    handless: bool = False
    legless: bool = False
    cannot_parry: bool = False
    trained_by_a_master: bool = False
    weapon_master: bool = False
    heroic_archer: bool = False
    lucky: bool = False
    night_vision: int = 0
    sees_in_the_dark: bool = False

    @property
    def is_a_master(self) -> bool:
        return self.trained_by_a_master or self.weapon_master


NO_POWERS = Powers()
_BY_NAME_ALONE = {
    "supernatural durability": Powers(durable=True),
    "no manipulators": Powers(handless=True),
    "no fine manipulators": Powers(handless=True),
    "cannot parry": Powers(cannot_parry=True),
    "no legs": Powers(legless=True),
    "vermiform": Powers(legless=True),
    "trained by a master": Powers(trained_by_a_master=True),
    "weapon master": Powers(weapon_master=True),
    "heroic archer": Powers(heroic_archer=True),
    "luck": Powers(lucky=True),
    "extraordinary luck": Powers(lucky=True),
    "ridiculous luck": Powers(lucky=True),
    "dark vision": Powers(sees_in_the_dark=True),
    "darkvision": Powers(sees_in_the_dark=True),
    "infravision": Powers(sees_in_the_dark=True),
}


def kinds_in(*texts: str) -> frozenset[str]:
    """Returns the words by which names and types of damage are matched with a Vulnerability."""
    words = (word for text in texts for word in loose_words(text))
    return frozenset(_SAME_KIND.get(word, word) for word in words if word not in _FILLER)


def _kinds_after(label: str, text: str) -> tuple[frozenset[str], ...]:
    """Reads the kinds of attack that follow a label, as in `not vs. fire or acid`."""
    _, *after = re.split(label, text)
    named = re.split(r"[;)]", after[-1])[0] if after else ""
    return tuple(filter(None, map(kinds_in, _BETWEEN_KINDS.split(named))))


def _vulnerabilities(text: str) -> tuple[Vulnerability, ...]:
    """Reads `(silver x3, fire x2)`. A kind takes the next multiplier, or else the last one, or else 2."""
    found: list[Vulnerability] = []
    waiting: list[frozenset[str]] = []
    times = 2
    for piece in _BETWEEN_KINDS.split(text):
        if kind := kinds_in(_TIMES.sub(" ", piece)):
            waiting.append(kind)
        if stated := _TIMES.search(piece):
            times = int(stated[1] or stated[2])
            found += [Vulnerability(each, times) for each in waiting]
            waiting = []
    return (*found, *(Vulnerability(each, times) for each in waiting))


def _against_poison(text: str, words: str) -> Powers:
    """Reads an Immunity or a Resistant, of which only those to poison count."""
    if not re.search("poison|metabolic hazard", words):
        return NO_POWERS
    if "immun" in words:
        return Powers(immune_to_poison=True)
    bonus = re.search(r"\d{1,2}", text)
    return Powers(against_poison=int(bonus[0]) if bonus else 3)


@lru_cache(maxsize=1024)
def power_in(written: str) -> Powers:
    """Returns what one trait, like `Vulnerability (Silver x3)`, comes to."""
    text = _POINTS.sub(" ", written.lower().translate(PLAIN_SIGNS).replace("×", "x"))
    words = " ".join(loose_words(text))
    name = " ".join(loose_words(re.split(r"[(:,\d]", text)[0]))
    if name in _BY_NAME_ALONE:
        return _BY_NAME_ALONE[name]
    if name == "unkillable":
        return Powers(unkillable=True, achilles_heels=_kinds_after(r"achilles\W*heel", text))
    if "regeneration" in name.split():
        rates = [rate for speed, rate in _REGENERATION.items() if speed in words]
        rate = rates[0] if rates else _REGENERATION["regular"]
        return Powers(regeneration=rate, not_regenerated=_kinds_after(_NOT_AGAINST, text))
    if name.startswith("vulnerab"):
        return Powers(vulnerabilities=_vulnerabilities(re.sub(r"vulnerab\w*", "", text)))
    if name.startswith(("immun", "resistant")):
        return _against_poison(text, words)
    if name.startswith(("damage reduction", "injury tolerance")):
        divisor = re.search(r"damage reduction (\d{1,3})", words)
        return Powers(damage_reduction=max(1, int(divisor[1]))) if divisor else NO_POWERS
    if gap := re.fullmatch(r"(?:damage resistance|dr) (\d{1,4}) (?:.* )?not (?:vs|against) (.+)", words):
        kinds = _kinds_after(_NOT_AGAINST, text)
        return Powers(gaps_in_dr=tuple(GapInDr(kind, int(gap[1])) for kind in kinds))
    if name == "night vision":
        level = re.search(r"\d{1,2}", words)
        return Powers(night_vision=int(level[0]) if level else 1)
    return Powers(unnatural=name.startswith("fragile") and "unnatural" in words)


def needs_the_full_book(written: str) -> bool:
    """Whether a trait is one of U34's."""
    return power_in(written) != NO_POWERS


def powers_of(traits: Iterable[str]) -> Powers:
    powers = NO_POWERS
    for power in map(power_in, filter(needs_the_full_book, traits)):
        stated = {name: value for name, value in asdict(power).items() if value != getattr(NO_POWERS, name)}
        stated["vulnerabilities"] = powers.vulnerabilities + power.vulnerabilities
        stated["gaps_in_dr"] = powers.gaps_in_dr + power.gaps_in_dr
        powers = replace(powers, **stated)
    return powers
