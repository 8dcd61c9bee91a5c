"""The six parts of the body, where a blow lands (F26) and the levels of a wound (F28)."""

from datetime import datetime
from enum import IntEnum
from functools import lru_cache
from typing import Literal, get_args

from engine.value import Value

Part = Literal["right_leg", "left_leg", "right_arm", "left_arm", "head", "torso"]
PARTS: tuple[Part, ...] = get_args(Part)
Hits = Literal["high", "low", "head", "legs", "upper"]


class Level(IntEnum):
    UNHURT = 0
    BUFFER = 1
    WOUNDED = 2
    MAIMED = 3
    DYING = 4


class Wound(Value, frozen=True):
    points: int = 0
    treated: bool = False
    mending: int = 0
    """Seconds that count toward healing the top point."""
    fatal_at: datetime | None = None
    """Set while the part puts life in danger."""


UNHURT = Wound()
DYING_FROM = 10
_LEVELS = tuple(Level((points + 2) // 3) for points in range(DYING_FROM))


def level_of(points: int) -> Level:
    return _LEVELS[points] if points < DYING_FROM else Level.DYING


def capacity(part: str) -> int:
    """One point more kills at once."""
    return 11 if part in ("head", "torso") else 12


def hindrance(points: int) -> int:
    """Grades harder for what uses the part, or 3 for a dying one, which makes it impossible."""
    return (points - 1) // 3 if 3 < points < DYING_FROM else 3 if points > 3 else 0


def part_name(part: str) -> str:
    return part.replace("_", " ")


@lru_cache(maxsize=256)
def part_hit(hits: Hits, first: int, second: int) -> Part:
    higher, lower = max(first, second), min(first, second)
    match hits:
        case "high":
            return PARTS[higher - 1]
        case "low":
            return PARTS[lower - 1]
        case "head":
            return "head"
        case "legs":
            return "right_leg" if lower % 2 else "left_leg"
        case "upper":
            return PARTS[higher + 1 if higher <= 2 else higher - 1]
