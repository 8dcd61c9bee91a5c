"""The traits that count (U6), read from the names on a sheet."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from engine.text import loose_words

COUNTED = (
    "Combat Reflexes",
    "High Pain Threshold",
    "Low Pain Threshold",
    "Fit",
    "Very Fit",
    "Hard to Subdue",
    "Hard to Kill",
    "Extra Attack",
    "Fearlessness",
    "Unfazeable",
    "Injury Tolerance",
)
TOLERANCES = ("unliving", "homogenous", "diffuse", "no brain", "no vitals")
MOST_EXTRA_ATTACKS = 7
_BY_WORDS = {" ".join(loose_words(name)): name for name in COUNTED} | {"extra attacks": "Extra Attack"}


class Traits(NamedTuple):
    combat_reflexes: bool
    high_pain_threshold: bool
    low_pain_threshold: bool
    fitness: int
    hard_to_subdue: int
    hard_to_kill: int
    extra_attacks: int
    fearlessness: int
    unfazeable: bool
    tolerances: frozenset[str]


def counted_trait(written: str) -> tuple[str, int]:
    """`Hard to Kill 2 [4]` as its name and level. The name is empty for a trait that changes nothing."""
    name = " ".join(loose_words(re.split(r"[(\[:\d]", written)[0]))
    if name.startswith("injury tolerance") or name.replace("geneous", "genous") in TOLERANCES:
        return "Injury Tolerance", 1
    level = re.match(r"[^(\[\d]*\(?\+?(\d{1,3})(?![\d%])", written, re.ASCII)
    return _BY_WORDS.get(name, ""), int(level[1]) if level else 1


def traits_of(written: Iterable[str]) -> Traits:
    levels = dict.fromkeys(("", *COUNTED), 0)
    tolerances: set[str] = set()
    for text in written:
        name, level = counted_trait(text)
        levels[name] += level
        if name == "Injury Tolerance":
            words = " ".join(loose_words(text)).replace("geneous", "genous")
            tolerances.update(tolerance for tolerance in TOLERANCES if tolerance in words)
    return Traits(
        combat_reflexes=bool(levels["Combat Reflexes"]),
        high_pain_threshold=bool(levels["High Pain Threshold"]),
        low_pain_threshold=bool(levels["Low Pain Threshold"]) and not levels["High Pain Threshold"],
        fitness=2 if levels["Very Fit"] else min(1, levels["Fit"]),
        hard_to_subdue=levels["Hard to Subdue"],
        hard_to_kill=levels["Hard to Kill"],
        extra_attacks=min(MOST_EXTRA_ATTACKS, levels["Extra Attack"]),
        fearlessness=levels["Fearlessness"],
        unfazeable=bool(levels["Unfazeable"]),
        tolerances=frozenset(tolerances),
    )
