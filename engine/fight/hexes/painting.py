"""Drawing on a map (M10)."""

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import FLOOR, LOW, ROUGH, SHUT_DOOR, WALL, Ground

BRUSHES = {"wall": WALL, "floor": FLOOR, "door": SHUT_DOOR, "low": LOW, "rough": ROUGH, "room": WALL}


def _stroke(ground: Ground, start: Hex, end: Hex) -> list[Hex]:
    """Returns a line of hexes with both its ends. One within a column keeps to that column."""
    column, first_row = grid.column_and_row(start)
    end_column, last_row = grid.column_and_row(end)
    if column == end_column:
        return [grid.hex_at(column, row) for row in range(min(first_row, last_row), max(first_row, last_row) + 1)]
    line = max(grid.lines(start, end), key=lambda line: sum(map(ground.has, line)))
    return [start, *line]


def _four_walls(ground: Ground, corner: Hex, opposite: Hex) -> list[Hex]:
    left, top = grid.column_and_row(corner)
    right, bottom = grid.column_and_row(opposite)
    others = (grid.hex_at(right, top), grid.hex_at(left, bottom))
    return [at for start in (corner, opposite) for end in others for at in _stroke(ground, start, end)]


def covered_by(ground: Ground, brush: str, start: str, end: str) -> list[Hex]:
    """Returns the hexes that a brush covers between two named hexes."""
    shape = _four_walls if brush == "room" else _stroke
    return shape(ground, grid.hex_named(start), grid.hex_named(end))


def painted(ground: Ground, brush: str, start: str, end: str) -> str:
    """Returns the map's text after one stroke of a brush."""
    return ground.text_with(dict.fromkeys(covered_by(ground, brush, start, end), BRUSHES[brush]))
