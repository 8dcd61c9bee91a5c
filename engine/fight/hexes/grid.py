"""Hexes: their names (M1), their neighbors, the distance between them (M2) and the lines that join them (M3).

A hex is a whole number, chosen so that a step in one direction always adds the same to it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from string import ascii_uppercase

from engine import limits

Hex = int

ROW = 2 * limits.MAP_SIDE
"""What a step to the southeast adds. It leaves room for the slant of the rows, and for a rim of wall."""
_ORIGIN = ROW + limits.MAP_SIDE // 2 + 1
STEPS = (1, ROW, ROW - 1, -1, -ROW, 1 - ROW)
"""The six directions, clockwise from the east. Elsewhere a direction is a position in this."""
DIRECTIONS = ("e", "se", "sw", "w", "nw", "ne")
_NAME = re.compile(r"([A-Z]{1,2})([1-9]\d{0,2})", re.ASCII)
_ROW_HEIGHT = sqrt(3) / 2


def hex_at(column: int, row: int) -> Hex:
    """Returns the hex in that column and row, both counted from 0."""
    return _ORIGIN + row * ROW + column - row // 2


def column_and_row(at: Hex) -> tuple[int, int]:
    row = at // ROW - 1
    return at - hex_at(0, row), row


def column_letters(column: int) -> str:
    first, last = divmod(column, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


@lru_cache(maxsize=8192)
def name_of(at: Hex) -> str:
    column, row = column_and_row(at)
    return f"{column_letters(column)}{row + 1}"


def read_name(name: str) -> tuple[int, int] | None:
    """Returns the column and the row in a name like `D3`, or None if it is no such name."""
    match = _NAME.fullmatch(name.upper())
    if match is None:
        return None
    column = 0
    for letter in match[1]:
        column = column * 26 + ascii_uppercase.index(letter) + 1
    return column - 1, int(match[2]) - 1


@lru_cache(maxsize=8192)
def hex_named(name: str) -> Hex:
    position = read_name(name)
    assert position, name
    return hex_at(*position)


def _offset(start: Hex, end: Hex) -> tuple[int, int]:
    """Returns how many steps east and southeast lead from one hex to the other."""
    return end % ROW - start % ROW, end // ROW - start // ROW


def distance(start: Hex, end: Hex) -> int:
    east = end % ROW - start % ROW
    south = end // ROW - start // ROW
    return (abs(east) + abs(south) + abs(east + south)) // 2


def squared_distance(start: Hex, end: Hex) -> int:
    """Returns the square of the distance as the crow flies."""
    east, south = _offset(start, end)
    return east * east + east * south + south * south


def center(at: Hex) -> complex:
    """Returns the middle of a hex as a point, with the east as real and the south as imaginary."""
    row, slanted = divmod(at, ROW)
    return complex(slanted + row / 2, row * _ROW_HEIGHT)


def neighbors(at: Hex) -> list[Hex]:
    return [at + step for step in STEPS]


def _sextant(start: Hex, end: Hex) -> tuple[int, int, int]:
    """Returns a direction, and how many steps in it and in the next one clockwise lead from `start` to `end`."""
    east, south = _offset(start, end)
    for direction in range(6):
        if east > 0 and south >= 0:
            return direction, east, south
        east, south = east + south, -east
    return 0, 0, 0


def ray(start: Hex, through: Hex, clockwise: bool) -> Iterator[Hex]:
    """Yields the hexes on the line from `start` through another hex, and on without end.

    Where the line runs along an edge, it keeps to the clockwise side or to the other.
    """
    direction, straight, turned = _sextant(start, through)
    length = max(1, straight + turned)
    half = length if clockwise else length - 1
    step = 0
    while True:
        step += 1
        turns = (2 * turned * step + half) // (2 * length)
        yield start + (step - turns) * STEPS[direction] + turns * STEPS[(direction + 1) % 6]


def lines(start: Hex, end: Hex) -> list[tuple[Hex, ...]]:
    """Returns the one or two lines from `start` to `end`. Each has `end`, and not `start`."""
    steps = range(distance(start, end))
    rays = (ray(start, end, clockwise=False), ray(start, end, clockwise=True))
    return list(dict.fromkeys(tuple(next(each) for _ in steps) for each in rays))


def direction_to(start: Hex, end: Hex) -> int:
    """Returns the direction that points most nearly at `end`."""
    direction, straight, turned = _sextant(start, end)
    return direction if straight >= turned else (direction + 1) % 6


def is_in_cone(at: Hex, apex: Hex, toward: Hex, length: float, width: float) -> bool:
    """Whether a hex lies in a cone that is one hex wide at its start and `width` at its end (M8)."""
    steps = distance(apex, at)
    if toward == apex or not 0 < steps <= length:
        return False
    axis = center(toward) - center(apex)
    seen_along_the_axis = (center(at) - center(apex)) * abs(axis) / axis
    width_there = max(1, width * steps / length)
    return seen_along_the_axis.real > 0 and round(abs(seen_along_the_axis.imag), 9) <= width_there / 2
