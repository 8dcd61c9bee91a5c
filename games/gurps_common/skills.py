"""Skills that are written as an offset from an attribute or another skill, like `IQ-5` or `Bun Fu-2` (G2)."""

import re
from collections.abc import Mapping
from functools import lru_cache

from engine.refusal import Refusal
from engine.text import fold, quoted, suggestion

Levels = Mapping[str, int | str]
"""A sheet's skills and attributes by name, each with its level or its default."""


@lru_cache(maxsize=1024)
def _split_offset(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.+?) ?([+-]) ?(\d{1,4})", text.replace("−", "-").replace("–", "-").strip(), re.ASCII)
    return (match[1], int(match[2] + match[3])) if match else (text, 0)


def trait_named(levels: Levels, name: str) -> str | None:
    """As the sheet spells it."""
    return name if name in levels else next((trait for trait in levels if fold(trait) == fold(name)), None)


def basis(levels: Levels, skill: str) -> tuple[str, int]:
    """The attribute or skill that `Bun Fu-2` is based on, and the offset."""
    name, offset = (skill, 0) if trait_named(levels, skill) else _split_offset(skill)
    trait = trait_named(levels, name)
    if trait is None:
        raise Refusal(f"{quoted(name)} is not an attribute or a skill{suggestion(name, levels)}")
    return trait, offset


def level_of(levels: Levels, skill: int | str) -> int:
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
