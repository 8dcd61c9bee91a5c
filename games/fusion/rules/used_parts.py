"""Which parts of the body a deed uses, and what follows when one of them is hurt (F28, F29)."""

from collections.abc import Collection, Iterable

from games.fusion.rules.body import DYING_FROM, PARTS, Level, Part, level_of
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character

_PHYSICAL_ATTRIBUTES = frozenset({"STY", "SMI", "KOO"})


def is_physical(traits: Iterable[str]) -> bool:
    return not _PHYSICAL_ATTRIBUTES.isdisjoint(traits)


def parts_used(house: House, named: Iterable[Part], *, physical: bool) -> frozenset[Part]:
    """Returns the named parts, with the head, which everything uses, and the torso, which all that is physical does."""
    if not house.head_and_torso_hinder:
        return frozenset(named)
    if physical:
        return frozenset((*named, "head", "torso"))
    return frozenset((*named, "head"))


def useless_part(person: Character, parts: Collection[Part]) -> Part | None:
    """Returns one of the parts that is too badly hurt to be used at all."""
    for part, wound in person.wounds.items():
        if wound.points >= DYING_FROM and part in parts:
            return part
    return None


def part_reopened(person: Character, parts: Collection[Part]) -> Part | None:
    """Returns the part that a fumble adds a point to: the worst of those in use that are wounded or maimed."""
    open_wounds = [part for part in PARTS if part in parts and _can_reopen(person.points(part))]
    return max(reversed(open_wounds), key=person.points, default=None)  # A tie goes to the more vital part.


def _can_reopen(points: int) -> bool:
    return level_of(points) in (Level.WOUNDED, Level.MAIMED)
