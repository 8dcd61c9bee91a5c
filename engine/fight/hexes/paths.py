"""The cheapest ways over the ground (M5). A way lists the hexes that are entered, so it leaves out its start."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from engine.fight.hexes import grid
from engine.fight.hexes.flood import basin_of, basin_with_doors
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import COSTS, Ground

Way = tuple[Hex, ...]
Hexes = frozenset[Hex]
NONE: Hexes = frozenset()

_SHORT_DETOUR = 6


def cost_of(ground: Ground, way: Way) -> int:
    return sum([COSTS[ground.cells[at]] for at in way])


@lru_cache(maxsize=1024)
def cheapest_way(
    ground: Ground, start: Hex, goal: Hex, short_by: int = 0, barred: Hexes = NONE, taken: Hexes = NONE
) -> Way | None:
    """Returns the cheapest way that ends at most `short_by` from the goal, or None if there is none.

    It enters no hex that is `barred`. It may pass those that are `taken`, and does not end on one.
    """
    ends = _ends(ground, start, goal, short_by, barred, taken)
    way = _way_over_empty_ground(ground, start, goal, short_by) if ends else None
    if way is None or (barred.isdisjoint(way) and taken.isdisjoint(way)):
        return way
    # Friends matter only where the way may end. Without the rest, the same question comes up more often.
    return _way_round(ground, start, goal, short_by, barred, taken.intersection(_footing(ground, goal, short_by)))


@lru_cache(maxsize=2048)
def _way_round(ground: Ground, start: Hex, goal: Hex, short_by: int, barred: Hexes, taken: Hexes) -> Way | None:
    ends = _ends(ground, start, goal, short_by, barred, taken)
    return basin_of(ground).way(start, ends, barred, goal)


def has_a_short_way(ground: Ground, start: Hex, goal: Hex, barred: Hexes, taken: Hexes) -> bool:
    """Whether a hex next to the goal can be got to without a long way round the others."""
    ends = _ends(ground, start, goal, 1, barred, taken)
    way = _way_over_empty_ground(ground, start, goal, 1) if ends else None
    if way is None:
        return False
    if not way or (way[-1] in ends and barred.isdisjoint(way)):
        return True
    return _can_get_to(ground, start, ends, barred, cost_of(ground, way) + _SHORT_DETOUR)


@lru_cache(maxsize=2048)
def _can_get_to(ground: Ground, start: Hex, ends: tuple[Hex, ...], barred: Hexes, most: int) -> bool:
    return basin_of(ground).least_cost(start, ends, barred, most) is not None


def _ends(ground: Ground, start: Hex, goal: Hex, short_by: int, barred: Hexes, taken: Hexes) -> tuple[Hex, ...]:
    """Returns the hexes on which a way to the goal may end."""
    if start == goal or (short_by and start - goal in grid.STEPS):
        return (start,)
    return tuple([at for at in _footing(ground, goal, short_by) if at not in barred and at not in taken])


@lru_cache(maxsize=1024)
def _footing(ground: Ground, goal: Hex, short_by: int) -> tuple[Hex, ...]:
    """Returns the hexes at most `short_by` from the goal that can be entered."""
    around = (goal, *grid.neighbors(goal)) if short_by else (goal,)
    return tuple(filter(ground.can_enter, around))


@lru_cache(maxsize=4096)
def _way_over_empty_ground(ground: Ground, start: Hex, goal: Hex, short_by: int) -> Way | None:
    return basin_of(ground).way(start, _ends(ground, start, goal, short_by, NONE, NONE), NONE, goal)


@lru_cache(maxsize=2048)
def way_through_doors(ground: Ground, start: Hex, goal: Hex) -> Way | None:
    """Returns the way that there would be with nobody about, for someone who opens doors."""
    return basin_with_doors(ground).way(start, [goal], NONE, goal)


def spreading_from(ground: Ground, start: Hex, barred: Hexes = NONE) -> Iterator[tuple[Hex, int]]:
    """Yields each hex that can be walked to with what that costs, the cheapest first."""
    cells = ground.cells
    found = {start}
    frontier = [(0, 0, start)]
    while frontier:
        cost, _, at = heappop(frontier)
        yield at, cost
        for onto in grid.neighbors(at):
            if onto not in found and cells[onto] in COSTS and onto not in barred:
                found.add(onto)
                heappush(frontier, (cost + COSTS[cells[onto]], len(found), onto))


@lru_cache(maxsize=1024)
def nearest_to(ground: Ground, start: Hex, goal: Hex) -> Hex:
    """Returns the hex nearest the goal of those that can be walked to."""
    return min((at for at, _ in spreading_from(ground, start)), key=lambda at: grid.distance(at, goal))


def as_far_as(ground: Ground, way: Way, most: float, taken: Hexes) -> Way:
    """Returns as much of a way as can be paid for, without ending on a taken hex. One hex is always allowed."""
    spent = 0
    length = 0
    for position, at in enumerate(way):
        spent += COSTS[ground.cells[at]]
        if spent > most and (position or most <= 0):
            break
        if at not in taken:
            length = position + 1
    return way[:length]
