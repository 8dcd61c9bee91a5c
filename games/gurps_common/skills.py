"""Skills that are written as an offset from an attribute or another skill, like `IQ-5` or `Bun Fu-2` (G2)."""

import re
from collections.abc import Mapping
from functools import lru_cache

from engine.refusal import Refusal
from engine.speech import say
from engine.text import fold, quoted, with_suggestion

Levels = Mapping[str, int | str]
"""A sheet's skills and attributes by name, each with its level or its default."""
FIRST_AID_NAMES = ("First Aid", "Førstehjelp", "Førstehjælp")
"""What a sheet may call the skill that first aid is rolled against."""

_WITH_OFFSET = re.compile(r"(?P<name>.+?) ?(?P<sign>[+-]) ?(?P<offset>\d{1,4})", re.ASCII)


@lru_cache(maxsize=1024)
def _split_offset(text: str) -> tuple[str, int]:
    match = _WITH_OFFSET.fullmatch(text.replace("−", "-").replace("–", "-").strip())
    if not match:
        return text, 0
    return match["name"], int(match["sign"] + match["offset"])


def trait_named(levels: Levels, name: str) -> str | None:
    """Returns the sheet's own spelling of a skill or an attribute, if it has it."""
    if name in levels:
        return name
    return next((trait for trait in levels if fold(trait) == fold(name)), None)


def basis(levels: Levels, skill: str) -> tuple[str, int]:
    """Returns the attribute or skill that `Bun Fu-2` is based on, and the offset."""
    if trait := trait_named(levels, skill):
        return trait, 0
    name, offset = _split_offset(skill)
    trait = trait_named(levels, name)
    if trait is None:
        problem = say("{typed} is not an attribute or a skill", typed=quoted(name))
        raise Refusal(with_suggestion(problem, name, levels))
    return trait, offset


def level_of(levels: Levels, skill: int | str) -> int:
    """Returns the level of a skill, following its defaults until one is a number."""
    total = 0
    path: list[str] = []
    while isinstance(skill, str):
        trait, offset = basis(levels, skill)
        if trait in path:
            raise Refusal(f"the defaults go in a circle: {' → '.join([*path[path.index(trait) :], trait])}")
        path.append(trait)
        total += offset
        skill = levels[trait]
    return total + skill
