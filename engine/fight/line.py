"""The one line on which fighters stand when there is no map (T1, T2)."""

from engine.fight.geometry import Geometry, Walk
from engine.world import BaseWorld, Spot

_REACH = 2
_LANDS_BEYOND = (1, 2, 3)


def _place(world: BaseWorld, who: int) -> float:
    return float(world.combatants[who].place or 0)


def _rounded(length: float) -> float:
    """Rounds to thousandths. That is slow, and most lengths are whole already."""
    return round(length, 3) if length % 1 else length


def _onward(origin: Spot, spot: Spot) -> int:
    """Returns the sign of the way from one spot on past another."""
    return 1 if float(spot) >= float(origin) else -1


class LineGeometry(Geometry):
    """A spot is a number."""

    def between(self, one: Spot, other: Spot) -> float:
        return _rounded(abs(float(one) - float(other)))

    def melee_reach(self, of_the_weapon: int) -> int:
        return _REACH

    def room_at(self, world: BaseWorld, who: int, spot: Spot) -> Spot | None:
        return None if isinstance(spot, str) else spot

    def walk(self, world: BaseWorld, who: int, target: int, goal: Spot, most: float) -> Walk:
        start = _place(world, who)
        gap = (_place(world, target) if target else float(goal)) - start
        length = min(most, max(0, abs(gap) - 1) if target else abs(gap))
        end = _rounded(start + (length if gap > 0 else -length))
        return Walk(end, self.between(start, end))

    def pushed(self, world: BaseWorld, who: int, away_from: Spot, length: float) -> Spot:
        here = _place(world, who)
        return _rounded(here + _onward(away_from, here) * length)

    def is_in_cone(self, spot: Spot, apex: Spot, toward: Spot, length: float, width: float) -> bool:
        is_on_that_side = _onward(apex, spot) == _onward(apex, toward)
        return is_on_that_side and self.between(apex, spot) <= length

    def scattered(self, origin: Spot, spot: Spot, die: int, length: float) -> Spot:
        onward = length if die in _LANDS_BEYOND else -length
        return _rounded(float(spot) + _onward(origin, spot) * onward)


LINE = LineGeometry()
