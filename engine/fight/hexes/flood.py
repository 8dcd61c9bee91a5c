"""What the cheapest way costs (M5), found by flooding the ground from its start.

A set of hexes is here one whole number with a bit for each, so a few shifts take the whole flood one step further.
That is much quicker than a search, above all where there is no way.
"""

from collections.abc import Iterable
from functools import lru_cache

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import COSTS, Ground

_Bits = int


class Basin:
    """A map, ready to be flooded."""

    def __init__(self, ground: Ground) -> None:
        self._row_length = ground.width + 2  # The spare bits keep a flood from running over into the next row.
        costing = {cost: self._hexes_costing(ground, cost) for cost in set(COSTS.values())}
        self._costing = {cost: hexes for cost, hexes in costing.items() if hexes}
        self._enterable = sum(self._costing.values())

    def _hexes_costing(self, ground: Ground, cost: int) -> _Bits:
        bits = 0
        for number, row in enumerate(ground.rows):
            in_the_row = sum(1 << column for column, terrain in enumerate(row) if COSTS.get(terrain) == cost)
            bits |= in_the_row * self._bits([grid.hex_at(0, number)])
        return bits

    def _bits(self, hexes: Iterable[Hex]) -> _Bits:
        saved_on_each_row = grid.ROW - self._row_length
        bits = 0
        for at in hexes:
            bits |= 1 << (at - at // grid.ROW * saved_on_each_row)
        return bits

    def _with_neighbors(self, hexes: _Bits) -> _Bits:
        and_west = hexes | hexes >> 1
        and_east = hexes | hexes << 1
        return and_west | and_east | and_west << self._row_length | and_east >> self._row_length

    def least_cost(self, start: Hex, ends: Iterable[Hex], barred: Iterable[Hex], most: int) -> int | None:
        """Returns the cost of the cheapest way to any of the ends, or None if none costs `most` or less."""
        wanted = self._bits(ends)
        front = self._bits([start])
        dry = self._enterable & ~(self._bits(barred) | front)
        due = {0: front}  # The hexes that the flood has come up to, by what it costs to be in them.
        while due and (spent := min(due)) <= most:
            front = due.pop(spent)
            if front & wanted:
                return spent
            reached = self._with_neighbors(front) & dry
            dry ^= reached
            for cost, hexes in self._costing.items():
                if entered := reached & hexes:
                    due[spent + cost] = due.get(spent + cost, 0) | entered
        return None


@lru_cache(maxsize=4)
def basin_of(ground: Ground) -> Basin:
    return Basin(ground)
