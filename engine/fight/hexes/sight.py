"""What can be seen from where (M3)."""

from functools import lru_cache

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import OPAQUE, Ground

_Window = tuple[float, float]
"""A range of lines that nothing has blocked so far. 0 is one direction, and 1 the next clockwise."""


@lru_cache(maxsize=4096)
def clear_lines(ground: Ground, start: Hex, end: Hex) -> tuple[tuple[Hex, ...], ...]:
    """Returns the hexes between the two, for each of their lines that nothing blocks."""
    cells = ground.cells
    between = (line[:-1] for line in grid.lines(start, end))
    return tuple(line for line in between if not any(cells[at] in OPAQUE for at in line))


def has_sight(ground: Ground, start: Hex, end: Hex) -> bool:
    return bool(clear_lines(ground, start, end))


@lru_cache(maxsize=32)
def field_of_view(ground: Ground, eye: Hex) -> tuple[Hex, ...]:
    """Returns all the hexes to which `has_sight` holds, at a cost that grows only with how many they are."""
    seen = {eye}
    for direction in range(6):
        outward = grid.STEPS[direction]
        sideways = grid.STEPS[(direction + 1) % 6] - outward
        windows = [(0.0, 1.0)]
        radius = 0
        while windows:
            radius += 1
            corner = eye + radius * outward
            windows = [
                rest for window in windows for rest in _look_through(ground, window, corner, sideways, radius, seen)
            ]
    return tuple(seen)


def _look_through(
    ground: Ground, window: _Window, corner: Hex, sideways: int, radius: int, seen: set[Hex]
) -> list[_Window]:
    """Adds to `seen` what the window shows of one side of a ring, and returns what is left of it beyond that ring."""
    low, high = window
    cells = ground.cells
    left_open = []
    opens_at = low
    for position in range(int(low * radius), min(radius, int(high * radius) + 1) + 1):
        near_edge = (2 * position - 1) / (2 * radius)
        far_edge = (2 * position + 1) / (2 * radius)
        if far_edge <= low or near_edge >= high:
            continue
        at = corner + position * sideways
        if low <= position / radius <= high:
            seen.add(at)
        if cells[at] in OPAQUE:
            if near_edge > opens_at:
                left_open.append((opens_at, near_edge))
            opens_at = far_edge
    if opens_at < high:
        left_open.append((opens_at, high))
    return left_open
