"""The traits that count (U6): a table of what each does, and the reading of their names on a sheet."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.modifiers import Modifier, trait
from engine.text import loose_words

Aided = Literal["HT", "pain", "consciousness", "death", "fright"]
"""The rolls that traits add to. `HT` is every roll of HT, and `pain` is knockdown and recovery from stun."""

MOST_EXTRA_ATTACKS = 7
INJURY_TOLERANCE = "Injury Tolerance"
TOLERANCES = ("unliving", "homogenous", "diffuse", "no brain", "no vitals")


class Trait(Struct, frozen=True):
    """A row of the table of traits."""

    adds: Mapping[Aided, int] = {}
    """For each level."""
    most_levels: int | None = 1
    yields_to: str = ""
    """The trait beside which it does not count."""


ALL_ROUND_VISION = "360° Vision"
COUNTED = {
    "Combat Reflexes": Trait({"fright": 2}),
    "High Pain Threshold": Trait({"pain": 3}),
    "Low Pain Threshold": Trait({"pain": -4}, yields_to="High Pain Threshold"),
    "Fit": Trait({"HT": 1}, yields_to="Very Fit"),
    "Very Fit": Trait({"HT": 2}),
    "Hard to Subdue": Trait({"consciousness": 1}, most_levels=None),
    "Hard to Kill": Trait({"death": 1}, most_levels=None),
    "Extra Attack": Trait(most_levels=MOST_EXTRA_ATTACKS),
    "Fearlessness": Trait({"fright": 1}, most_levels=None),
    "Unfazeable": Trait(),
    "Magery": Trait(most_levels=None),
    "Magic Resistance": Trait(most_levels=None),
    "Peripheral Vision": Trait(),
    ALL_ROUND_VISION: Trait(),
    INJURY_TOLERANCE: Trait(),
}
_BY_WORDS = {" ".join(loose_words(name)): name for name in COUNTED} | {"extra attacks": "Extra Attack"}
_ALL_ROUND = re.compile(r"\s*360\W*(º|deg\w*)?\W*vision", re.IGNORECASE)
_END_OF_NAME = re.compile(r"[(\[:\d]")
_LEVEL = re.compile(r"[^(\[\d]*\(?\+?(\d{1,3})(?![\d%])", re.ASCII)


class Traits(Struct, frozen=True):
    """What the traits on one sheet come to. Those that do more than add to a roll have a field."""

    bonuses: Mapping[Aided, tuple[Modifier, ...]]
    combat_reflexes: bool
    high_pain_threshold: bool
    low_pain_threshold: bool
    hard_to_kill: int
    extra_attacks: int
    unfazeable: bool
    peripheral_vision: bool
    all_round_vision: bool
    tolerances: frozenset[str]

    def bonuses_to(self, roll: Aided) -> tuple[Modifier, ...]:
        return self.bonuses.get(roll, ())


class WrittenTrait(NamedTuple):
    name: str
    """Its key in COUNTED, or empty for a trait that changes nothing."""
    level: int


def _plain_words(text: str) -> str:
    return " ".join(loose_words(text)).replace("geneous", "genous")


def counted_trait(written: str) -> WrittenTrait:
    """Reads a trait like `Hard to Kill 2 [4]`."""
    if _ALL_ROUND.match(written):
        return WrittenTrait(ALL_ROUND_VISION, 1)
    words = _plain_words(_END_OF_NAME.split(written)[0])
    if words.startswith("injury tolerance") or words in TOLERANCES:
        return WrittenTrait(INJURY_TOLERANCE, 1)
    level = _LEVEL.match(written)
    return WrittenTrait(_BY_WORDS.get(words, ""), int(level[1]) if level else 1)


def counts(written: str) -> bool:
    """Whether the rules know the trait."""
    return bool(counted_trait(written).name)


def _levels_of(written: Iterable[str]) -> dict[str, int]:
    """Returns the level at which each trait of the table counts, which for most is 0."""
    stated = dict.fromkeys(("", *COUNTED), 0)
    for name, level in map(counted_trait, written):
        stated[name] += level
    levels = {}
    for name, row in COUNTED.items():
        outdone = row.yields_to and stated[row.yields_to]
        levels[name] = 0 if outdone else min(stated[name], row.most_levels or stated[name])
    return levels


def _bonuses_of(levels: dict[str, int]) -> dict[Aided, tuple[Modifier, ...]]:
    bonuses: dict[Aided, tuple[Modifier, ...]] = {}
    for name, level in levels.items():
        for roll, bonus in COUNTED[name].adds.items():
            if level:
                bonuses[roll] = (*bonuses.get(roll, ()), trait(name, level * bonus))
    return bonuses


def _tolerances_of(written: Iterable[str]) -> frozenset[str]:
    texts = [_plain_words(text) for text in written if counted_trait(text).name == INJURY_TOLERANCE]
    return frozenset(tolerance for tolerance in TOLERANCES if any(tolerance in text for text in texts))


def traits_of(written: tuple[str, ...]) -> Traits:
    levels = _levels_of(written)
    return Traits(
        bonuses=_bonuses_of(levels),
        combat_reflexes=bool(levels["Combat Reflexes"]),
        high_pain_threshold=bool(levels["High Pain Threshold"]),
        low_pain_threshold=bool(levels["Low Pain Threshold"]),
        hard_to_kill=levels["Hard to Kill"],
        extra_attacks=levels["Extra Attack"],
        unfazeable=bool(levels["Unfazeable"]),
        peripheral_vision=bool(levels["Peripheral Vision"]),
        all_round_vision=bool(levels[ALL_ROUND_VISION]),
        tolerances=_tolerances_of(written),
    )
