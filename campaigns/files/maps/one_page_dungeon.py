"""Watabou's One Page Dungeon, whose floor is rectangles of squares."""

from typing import Annotated

import msgspec

from campaigns.files.maps.drawn_map import HEXES_A_SQUARE, DrawnMap, check_size
from engine import limits
from engine.fight.hexes import grid
from engine.fight.hexes.ground import FLOOR, ROUGH, SHUT_DOOR, WALL
from engine.refusal import Refusal
from engine.text import clean_lines, listed

_Coordinate = Annotated[float, msgspec.Meta(ge=-1_000_000, le=1_000_000)]
_Length = Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]
_MOST_RECTS = 2_000

_WAY_OUT = 3
_ACROSS_THE_DOORWAY = {
    1: SHUT_DOOR + WALL,
    2: FLOOR + WALL,
    4: SHUT_DOOR + WALL,
    5: SHUT_DOOR + SHUT_DOOR,
    6: SHUT_DOOR + WALL,
    7: SHUT_DOOR + WALL,
}
"""By the type of door. Any other is an opening, or stairs."""
_REMARKS = {
    4: "Portcullises, which come in as doors: {}",
    6: "Secret doors, which players see as doors unless you paint wall over them: {}",
}


class _Point(msgspec.Struct):
    x: _Coordinate
    y: _Coordinate


class _Rect(_Point):
    w: _Length
    h: _Length


class _Door(_Point):
    dir: _Point
    type: int = 0


class _Note(msgspec.Struct):
    pos: _Point
    text: str = ""
    ref: str | int = ""


class _Dungeon(msgspec.Struct):
    rects: list[_Rect]
    title: str = ""
    story: str = ""
    doors: list[_Door] = []
    notes: list[_Note] = []
    columns: list[_Point] = []
    water: list[_Point] = []


class _Rock:
    """Solid rock, a hex wider on each side than the dungeon that is dug into it."""

    def __init__(self, rects: list[_Rect]) -> None:
        self._left = min(rect.x for rect in rects)
        self._top = min(rect.y for rect in rects)
        far_corner = _Point(max(rect.x + rect.w for rect in rects), max(rect.y + rect.h for rect in rects))
        width, height = (extent + 1 for extent in self.position(far_corner))
        check_size(width, height)
        self.rows = [[WALL] * width for _ in range(height)]

    def position(self, point: _Point) -> tuple[int, int]:
        """Returns the column and row of the hex at a square's top left corner."""
        return 1 + int((point.x - self._left) * HEXES_A_SQUARE), 1 + int((point.y - self._top) * HEXES_A_SQUARE)

    def is_dug(self, column: int, row: int) -> bool:
        return 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]) and self.rows[row][column] != WALL

    def name_of(self, point: _Point) -> str:
        column, row = self.position(point)
        return grid.name_of(grid.hex_at(column, row)) if self.is_dug(column, row) else ""

    def dig(self, rect: _Rect) -> None:
        column, top = self.position(rect)
        width = rect.w * HEXES_A_SQUARE
        for row in self.rows[top : top + rect.h * HEXES_A_SQUARE]:
            row[column : column + width] = FLOOR * width

    def furnish(self, square: _Point, pattern: tuple[str, str]) -> None:
        """Puts a pattern on those of a square's hexes that are dug. A space leaves a hex as it is."""
        left, top = self.position(square)
        for row, terrains in enumerate(pattern, top):
            for column, terrain in enumerate(terrains, left):
                if terrain != " " and self.is_dug(column, row):
                    self.rows[row][column] = terrain


def read_dungeon(document: object) -> DrawnMap:
    dungeon = msgspec.convert(document, _Dungeon)
    if not 0 < len(dungeon.rects) <= _MOST_RECTS:
        raise Refusal(f"it has {len(dungeon.rects):,} rects, and a dungeon needs from 1 to {_MOST_RECTS:,}")
    rock = _Rock(dungeon.rects)
    for rect in dungeon.rects:
        rock.dig(rect)
    for square in dungeon.water:
        rock.furnish(square, (ROUGH + ROUGH, ROUGH + ROUGH))
    for square in dungeon.columns:
        rock.furnish(square, (WALL, ""))
    for door in dungeon.doors:
        if across := _ACROSS_THE_DOORWAY.get(door.type):
            rock.furnish(door, (across[0], across[1]) if door.dir.x else (across, ""))
    remarks = _remarks_on_doors(dungeon, rock)
    entrance = next((rock.name_of(door) for door in dungeon.doors if door.type == _WAY_OUT), "")
    text = "\n".join("".join(row) for row in rock.rows)
    return DrawnMap(text, remarks, _notes(dungeon, rock, remarks), entrance)


def _remarks_on_doors(dungeon: _Dungeon, rock: _Rock) -> list[str]:
    remarks = []
    for kind, remark in _REMARKS.items():
        if hexes := [rock.name_of(door) for door in dungeon.doors if door.type == kind]:
            remarks.append(remark.format(listed(hexes, most=20)))
    return remarks


def _notes(dungeon: _Dungeon, rock: _Rock, remarks: list[str]) -> str:
    """Returns the dungeon's texts for the GM, each note after its hex."""
    notes = [f"{rock.name_of(note.pos) or note.ref}: {note.text}" for note in dungeon.notes]
    lines = filter(None, (dungeon.title, dungeon.story, *notes, *remarks))
    return clean_lines("\n".join(lines))[: limits.TEXT].strip()
