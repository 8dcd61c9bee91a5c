"""What a game tells the second reading about its people: how they can attack, and what they can roll."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct


class Arm(Struct, frozen=True):
    """One of someone's attacks, as a verb can choose it."""

    name: str
    manners: tuple[str, ...] = ()
    """The manners of the lexicons that choose it with no weapon named, such as shoot or stab."""
    also: tuple[str, ...] = ()
    """Further manners that fit it once it is named."""
    item: str = ""
    """The weapon of which it is one mode, if it has several."""
    unarmed: bool = False
    used_last: bool = False


class Repertoire(Struct, frozen=True):
    """A game's answers. They take that game's own world and people."""

    arms: Callable[[Any, Any], list[Arm]]
    traits: Callable[[Any], Iterable[str]]
    """Returns all that anyone in the world could be asked to roll."""
    spells: Callable[[Any], Iterable[str]] = lambda person: ()
