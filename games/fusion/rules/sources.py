"""Where dice, grades and points of damage can come from, besides the traits of a sheet."""

from functools import lru_cache
from typing import Literal

from engine.modifiers import Modifier

ModifierSource = Literal[
    "gm",
    "bonus",
    "armor",
    "fate",
    "fate points",
    "fate dice",
    "bare",
    "hurt",
    "wounded",
    "maimed",
    "dying",
    "actions",
    "shots",
    "cover",
    "in the way",
    "moving",
    "dodge",
    "point blank",
    "range",
    "strength",
    "aim",
    "weakened",
    "undefended",
    "net",
    "surplus",
    "share of strength",
]


@lru_cache(maxsize=1024)
def due_to(source: ModifierSource, value: int, detail: str = "") -> Modifier:
    """Returns a modifier from that source."""
    return Modifier(source, value, detail)
