"""A map as a GM writes it (M1), and the places on it."""

from campaigns.sheets.values import described
from engine import limits
from engine.fight.hexes import grid
from engine.fight.hexes.geometry import geometry_of
from engine.fight.hexes.ground import COSTS, OPAQUE, OPEN_DOOR, WALL
from engine.refusal import Refusal

_TERRAIN = {*COSTS, *OPAQUE}
_AS_TYPED = str.maketrans({" ": WALL, "\N{NO-BREAK SPACE}": WALL, "’": OPEN_DOOR, "‘": OPEN_DOOR})
_LEGEND = "# or a space is wall, . floor, + a shut door, ' an open one, o something low and ~ bad ground"


def read_map(value: object) -> str:
    """Returns a map in rows of equal length. A short row is filled out with wall."""
    if isinstance(value, list) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        raise Refusal(f"needs rows of text in triple quotes, not {described(value)}")
    rows = [row.rstrip() for row in value.lstrip("\r\n").rstrip().splitlines()]
    if len(rows) > limits.MAP_SIDE:
        raise Refusal(f"row {limits.MAP_SIDE + 1} is past the limit of {limits.MAP_SIDE} rows")
    for number, row in enumerate(rows):
        _check_row(row.translate(_AS_TYPED), number)
    width = max(map(len, rows), default=0)
    return "\n".join(row.translate(_AS_TYPED).ljust(width, WALL) for row in rows)


def _check_row(row: str, number: int) -> None:
    if len(row) > limits.MAP_SIDE:
        where = f"row {number + 1}, column {limits.MAP_SIDE + 1}"
        raise Refusal(f"{where} is past the limit of {limits.MAP_SIDE} columns")
    for column, character in enumerate(row):
        if character not in _TERRAIN:
            where = f"row {number + 1}, column {column + 1} ({grid.name_of(grid.hex_at(column, number))})"
            raise Refusal(f"{where} has {character!r}; {_LEGEND}")


def hex_name(text: str) -> str | None:
    """Returns a name like `d3` or `@D3` as we write it, or None if it is no such name."""
    name = text.strip().removeprefix("@").upper()
    return name if grid.read_name(name) else None


def check_place(ground: str, name: str) -> None:
    """Refuses a hex of that map on which nobody can stand."""
    geometry_of(ground).check_spot(name)
