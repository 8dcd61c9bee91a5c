"""What the line (T1) and the map (M1) each must answer. The games do not ask here, but in `places`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import Literal

from msgspec import Struct

from engine.world import BaseWorld, Spot

Arc = Literal["front", "side", "behind"]
"""From where an attack comes, as its target is facing (M7)."""
NO_WAY = 10_000
"""The cost of getting to someone who cannot be got to."""


class Walk(Struct, frozen=True):
    """Where a move ends, and how far it goes."""

    end: Spot
    length: float
    way: tuple[str, ...] = ()
    """On a map, the hexes that it enters."""


class Obstruction(Struct, frozen=True):
    """What stands between a shot and its target (M4)."""

    cover: bool = False
    """Whether something low is next to the target."""
    fighters: int = 0


UNOBSTRUCTED = Obstruction()


class Geometry(ABC):
    """The space in which a fight takes place. Everyone whom it is asked about is placed.

    The answers given here are those of a space in which nothing is ever in the way.
    """

    @abstractmethod
    def between(self, one: Spot, other: Spot) -> float:
        """Returns the distance between two spots."""

    @abstractmethod
    def melee_reach(self, of_the_weapon: int) -> int: ...

    @abstractmethod
    def room_at(self, world: BaseWorld, who: int, spot: Spot) -> Spot | None:
        """Returns where someone who is put at the spot comes to stand, or None if it is no spot of this space."""

    @abstractmethod
    def walk(self, world: BaseWorld, who: int, target: int, goal: Spot, most: float) -> Walk:
        """Returns a walk up to a target, or with NOBODY toward `goal`."""

    @abstractmethod
    def pushed(self, world: BaseWorld, who: int, away_from: Spot, length: float) -> Spot: ...

    @abstractmethod
    def is_in_cone(self, spot: Spot, apex: Spot, toward: Spot, length: float, width: float) -> bool: ...

    @abstractmethod
    def scattered(self, origin: Spot, spot: Spot, die: int, length: float) -> Spot: ...

    def has_sight(self, one: Spot, other: Spot) -> bool:
        return True

    def obstruction(self, world: BaseWorld, origin: Spot, target: Spot) -> Obstruction:
        return UNOBSTRUCTED

    def detour(self, world: BaseWorld, who: int, target: int, reach: int) -> float | None:
        """Returns the cost of getting within reach, where that is not simply the distance."""
        return None

    def way_finder(self, world: BaseWorld, who: int) -> Callable[[Spot], bool]:
        """Returns a test of whether that one can get next to a spot without a long way round."""
        return lambda spot: True

    def can_stand_on(self, spot: Spot) -> bool:
        return True

    def check_spot(self, spot: Spot) -> None:
        """Refuses a spot on which nobody can stand."""
        return

    def is_door_open(self, spot: Spot) -> bool | None:
        """Whether the door there is open. None if there is no door."""
        return None

    def map_with_door(self, spot: Spot, is_open: bool) -> str:
        """Returns the map's text with a door opened or shut."""
        return ""

    def shut_doors_between(self, one: Spot, other: Spot) -> list[Spot]:
        """Returns the doors that must be opened before there is any way from one spot to another."""
        return []

    def leaves_of(self, door: Spot) -> list[Spot]:
        """Returns the spots that open and shut together, as one door."""
        return [door]

    def threshold(self, start: Spot, door: Spot) -> Spot | None:
        """Returns the nearest spot next to a door, if there is a way to one."""
        return None

    def check_way(self, world: BaseWorld, who: int, goal: Spot, unseen: Collection[Spot] = ()) -> None:
        """Refuses a goal to which there is no way. Whoever stands on the `unseen` spots is not counted."""
        return

    def direction(self, origin: Spot, toward: Spot) -> str:
        """Returns the facing of someone who looks from one spot at another, or nothing if there is none."""
        return ""

    def arc(self, origin: Spot, target: Spot, facing: str) -> Arc:
        return "front"

    def is_wholly_behind(self, origin: Spot, target: Spot, facing: str) -> bool:
        """Whether no line from there comes through the target's front or side."""
        return False

    def retreat(self, world: BaseWorld, who: int, away_from: Spot) -> Spot | None:
        """Returns where a retreat ends, or None if there is no room for one."""
        return self.pushed(world, who, away_from, 1)

    def step_into_reach(self, world: BaseWorld, who: int, target: Spot, reach: int) -> Spot | None:
        """Returns where one step would bring a target within reach, if the space has such steps."""
        return None
