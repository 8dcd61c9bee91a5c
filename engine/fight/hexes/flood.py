"""The cheapest way and its cost (M5), found by flooding the ground from where the way may end.

A set of hexes is here one whole number with a bit for each, so a few shifts take the whole flood one step further.
That is much quicker than a search, above all where there is no way.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import COSTS, SHUT_DOOR, Ground

_Bits = int
_ANY_COST = 1_000_000
_COSTS_WITH_DOORS = {**COSTS, SHUT_DOOR: 5}
_MARKS = 2 * max(_COSTS_WITH_DOORS.values()) + 1
"""Neighbors differ so little in the cost that is left that its remainder by this tells them apart."""


class Basin:
    """A map, ready to be flooded."""

    def __init__(self, ground: Ground, costs: Mapping[str, int]) -> None:
        self._cells = ground.cells
        self._costs = costs
        self._row_length = ground.width + 2  # The spare bits keep a flood from running over into the next row.
        self._saved_on_each_row = grid.ROW - self._row_length
        costing = {cost: self._hexes_costing(ground, cost) for cost in set(costs.values())}
        self._costing = [(cost, hexes) for cost, hexes in costing.items() if hexes]
        self._enterable = sum(costing.values())
        self._open_despite = lru_cache(maxsize=16)(self._hexes_open_despite)

    def _hexes_open_despite(self, barred: frozenset[Hex]) -> _Bits:
        return self._enterable & ~self._bits(barred)

    def _hexes_costing(self, ground: Ground, cost: int) -> _Bits:
        bits = 0
        for number, row in enumerate(ground.rows):
            in_the_row = sum(1 << column for column, terrain in enumerate(row) if self._costs.get(terrain) == cost)
            bits |= in_the_row * self._bits([grid.hex_at(0, number)])
        return bits

    def _bits(self, hexes: Iterable[Hex]) -> _Bits:
        bits = 0
        for at in hexes:
            bits |= 1 << (at - at // grid.ROW * self._saved_on_each_row)
        return bits

    def _with_neighbors(self, hexes: _Bits) -> _Bits:
        and_west = hexes | hexes >> 1
        and_east = hexes | hexes << 1
        return and_west | and_east | and_west << self._row_length | and_east >> self._row_length

    def _flood(
        self, start: Hex, ends: Iterable[Hex], barred: frozenset[Hex], most: int
    ) -> tuple[int, list[_Bits]] | None:
        """Returns the cost from the start, and the hexes on the way to finding it, by their marks."""
        wanted = self._bits([start])
        dry = self._open_despite(barred) | wanted
        marked = [0] * _MARKS
        due = {0: self._bits(ends)}  # The hexes that the flood has come up to, by the cost from them to an end.
        while due and (left := min(due)) <= most:
            front = due.pop(left) & dry
            if front & wanted:
                return left, marked
            dry ^= front
            marked[left % _MARKS] |= front
            for cost, hexes in self._costing:
                if entered := front & hexes:
                    due[left + cost] = due.get(left + cost, 0) | self._with_neighbors(entered)
        return None

    def least_cost(self, start: Hex, ends: Iterable[Hex], barred: frozenset[Hex], most: int) -> int | None:
        """Returns the cost of the cheapest way to any of the ends, or None if none costs `most` or less."""
        found = self._flood(start, ends, barred, most)
        return None if found is None else found[0]

    def way(self, start: Hex, ends: Iterable[Hex], barred: frozenset[Hex], goal: Hex) -> tuple[Hex, ...] | None:
        """Returns the cheapest way to any of the ends. Of several, it takes one that keeps heading for the goal."""
        found = self._flood(start, ends, barred, _ANY_COST)
        if found is None:
            return None
        left, marked = found
        way = []
        at = start
        while left:
            for onto in _neighbors_toward(at, goal):
                cost = self._costs.get(self._cells[onto])
                if cost and cost <= left and marked[(left - cost) % _MARKS] & self._bits([onto]):
                    left -= cost
                    break
            at = onto
            way.append(at)
        return tuple(way)


@lru_cache(maxsize=4096)
def _neighbors_toward(at: Hex, goal: Hex) -> list[Hex]:
    """Returns the six neighbors, the nearest to the goal first."""
    return sorted(grid.neighbors(at), key=lambda onto: (grid.squared_distance(onto, goal), onto))


@lru_cache(maxsize=4)
def basin_of(ground: Ground) -> Basin:
    return Basin(ground, COSTS)


@lru_cache(maxsize=4)
def basin_with_doors(ground: Ground) -> Basin:
    """Returns the map as it is for someone who opens doors."""
    return Basin(ground, _COSTS_WITH_DOORS)
