"""The ground of a map (M1): what each hex is. A map is stored as text, with one character to a hex."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex

WALL = "#"
FLOOR = "."
SHUT_DOOR = "+"
OPEN_DOOR = "'"
LOW = "o"
ROUGH = "~"
UNKNOWN = "?"
"""What a seat has not seen. Nobody plans a way over it, and it is not taken to block sight."""

COSTS = {FLOOR: 1, OPEN_DOOR: 1, ROUGH: 2, LOW: 3}
"""What it costs to enter each kind of hex that can be entered (M5)."""
OPAQUE = WALL + SHUT_DOOR


class Ground:
    """A map, ready for questions. There is one for each text, so it can key a cache."""

    def __init__(self, text: str) -> None:
        self.rows = text.split("\n")
        self.width = len(self.rows[0])
        self.height = len(self.rows)
        cells = [WALL] * (grid.ROW * (self.height + 2))
        for number, row in enumerate(self.rows):
            first = grid.hex_at(0, number)
            cells[first : first + len(row)] = row
        self.cells = "".join(cells)
        """The character of each hex, with wall all round the map."""

    def find(self, name: str) -> Hex | None:
        """Returns the hex of that name, if it is on the map."""
        position = grid.read_name(name)
        if position and position[0] < self.width and position[1] < self.height:
            return grid.hex_at(*position)
        return None

    def has(self, at: Hex) -> bool:
        column, row = grid.column_and_row(at)
        return 0 <= column < self.width and 0 <= row < self.height

    def hexes(self) -> Iterator[Hex]:
        for row in range(self.height):
            first = grid.hex_at(0, row)
            yield from range(first, first + self.width)

    def can_enter(self, at: Hex) -> bool:
        return self.cells[at] in COSTS

    @property
    def last_hex(self) -> str:
        """The name of the bottom right corner."""
        return grid.name_of(grid.hex_at(self.width - 1, self.height - 1))

    def text_with(self, changes: Mapping[Hex, str]) -> str:
        """Returns the map's text with those hexes changed. Any beyond its edge are passed over."""
        cells = list(self.cells)
        for at, terrain in changes.items():
            cells[at] = terrain
        starts = (grid.hex_at(0, row) for row in range(self.height))
        return "\n".join("".join(cells[first : first + self.width]) for first in starts)


@lru_cache(maxsize=16)
def ground_of(text: str) -> Ground:
    """Returns the ground of a map whose rows are equally long."""
    return Ground(text)


def filled(width: int, height: int, terrain: str) -> str:
    """Returns the text of a map that is all one terrain."""
    return "\n".join(terrain * width for _ in range(height))
