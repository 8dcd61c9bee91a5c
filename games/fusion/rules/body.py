"""The six parts of the body, where a blow lands (F26) and the levels of a wound (F28)."""

from datetime import datetime
from enum import IntEnum
from functools import lru_cache
from typing import Literal, get_args

from engine.speech import term
from engine.value import Value

Part = Literal["right_leg", "left_leg", "right_arm", "left_arm", "head", "torso"]
PARTS: tuple[Part, ...] = get_args(Part)
"""In the order of a location die's faces."""
LEGS: tuple[Part, ...] = ("right_leg", "left_leg")
VITAL_PARTS: tuple[Part, ...] = ("head", "torso")
Hits = Literal["high", "low", "head", "legs", "upper"]
"""How a weapon reads the two location dice."""


class Level(IntEnum):
    """How badly one part is hurt. Each level but the last holds three points."""

    UNHURT = 0
    BUFFER = 1
    WOUNDED = 2
    MAIMED = 3
    DYING = 4


class Wound(Value, frozen=True):
    """The damage that one part has taken."""

    points: int = 0
    treated: bool = False
    mending: int = 0
    """Seconds that count toward healing the top point."""
    fatal_at: datetime | None = None
    """Set while the part puts life in danger."""


UNHURT = Wound()
WOUNDED_FROM = 4
DYING_FROM = 10
_LEVELS = tuple(Level((points + 2) // 3) for points in range(DYING_FROM))


def level_of(points: int) -> Level:
    return _LEVELS[points] if points < DYING_FROM else Level.DYING


def level_reached(before: int, after: int) -> Level:
    """Returns the level that a part has newly come to, or UNHURT if it stays where it was."""
    level = level_of(after)
    return level if level > level_of(before) else Level.UNHURT


def capacity(part: str) -> int:
    """Returns the most points that the part can hold."""
    return 11 if part in VITAL_PARTS else 12


def kills(part: str, points: int) -> bool:
    """Whether that many points in the part kill at once."""
    return points > capacity(part)


def hindrance(points: int) -> int:
    """Returns how many grades harder a part with that many points is to use."""
    return max(0, level_of(points) - Level.BUFFER)


def part_name(part: str) -> str:
    """Returns the part's name in the rules, as it is stored and typed."""
    return part.replace("_", " ")


def part_word(part: str) -> str:
    """Returns the reader's word for the part."""
    return term(part_name(part))


@lru_cache(maxsize=256)
def part_hit(hits: Hits, first: int, second: int) -> Part:
    """Returns where a blow lands when the location dice show those two faces."""
    higher = max(first, second)
    lower = min(first, second)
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
            part = PARTS[higher - 1]
            return _ARM_ABOVE.get(part, part)


_ARM_ABOVE: dict[Part, Part] = {"right_leg": "right_arm", "left_leg": "left_arm"}
