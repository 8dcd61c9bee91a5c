"""The cheapest ways over the ground (M5). A way lists the hexes that are entered, so it leaves out its start."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import COSTS, SHUT_DOOR, Ground

Way = tuple[Hex, ...]
Hexes = frozenset[Hex]
NONE: Hexes = frozenset()

_COSTS_WITH_DOORS = {**COSTS, SHUT_DOOR: 5}


def cost_of(ground: Ground, way: Way) -> int:
    return sum(COSTS[ground.cells[at]] for at in way)


def cheapest_way(
    ground: Ground, start: Hex, goal: Hex, short_by: int = 0, barred: Hexes = NONE, taken: Hexes = NONE
) -> Way | None:
    """Returns the cheapest way that ends at most `short_by` from the goal, or None if there is none.

    It enters no hex that is `barred`. It may pass those that are `taken`, and does not end on one.
    """
    way = _way_over_empty_ground(ground, start, goal, short_by)
    if way is None or (barred.isdisjoint(way) and taken.isdisjoint(way)):
        return way
    return _way_through_a_crowd(ground, start, goal, short_by, barred, taken)


@lru_cache(maxsize=4096)
def _way_over_empty_ground(ground: Ground, start: Hex, goal: Hex, short_by: int) -> Way | None:
    return _search(ground, COSTS, start, goal, short_by, NONE, NONE)


@lru_cache(maxsize=1024)
def _way_through_a_crowd(
    ground: Ground, start: Hex, goal: Hex, short_by: int, barred: Hexes, taken: Hexes
) -> Way | None:
    return _search(ground, COSTS, start, goal, short_by, barred, taken)


@lru_cache(maxsize=1024)
def way_through_doors(ground: Ground, start: Hex, goal: Hex) -> Way | None:
    """Returns the way that there would be with nobody about, for someone who opens doors."""
    return _search(ground, _COSTS_WITH_DOORS, start, goal, 0, NONE, NONE)


def _search(
    ground: Ground, costs: Mapping[str, int], start: Hex, goal: Hex, short_by: int, barred: Hexes, taken: Hexes
) -> Way | None:
    """A* search. Of ways that cost the same, it takes one that keeps near the straight line."""
    cells = ground.cells
    target = grid.center(goal)
    spent = {start: 0}
    came_from: dict[Hex, Hex] = {}
    frontier = [(0, 0.0, grid.distance(start, goal), start)]
    while frontier:
        _, _, steps_left, at = heappop(frontier)
        if steps_left <= short_by and at not in taken:
            return _traced_back(came_from, at)
        for step in grid.STEPS:
            onto = at + step
            if cells[onto] not in costs or onto in barred:
                continue
            cost = spent[at] + costs[cells[onto]]
            if onto not in spent or cost < spent[onto]:
                spent[onto] = cost
                came_from[onto] = at
                steps = grid.distance(onto, goal)
                heappush(frontier, (cost + max(steps, short_by), abs(grid.center(onto) - target), steps, onto))
    return None


def _traced_back(came_from: Mapping[Hex, Hex], end: Hex) -> Way:
    way = []
    while end in came_from:
        way.append(end)
        end = came_from[end]
    return tuple(reversed(way))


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
