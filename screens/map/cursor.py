"""Choosing a hex with the arrow keys."""

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import Ground

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def moved(ground: Ground, at: Hex, arrow: str) -> Hex:
    """Returns the next hex that way, or the same one at the map's edge."""
    column, row = grid.column_and_row(at)
    across, down = ARROWS[arrow]
    return grid.hex_at(max(0, min(ground.width - 1, column + across)), max(0, min(ground.height - 1, row + down)))
