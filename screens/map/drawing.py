"""Drawing a part of a map, with two columns to a hex."""

from cmath import phase, tau
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from engine.fight.hexes import grid
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import FLOOR, LOW, OPEN_DOOR, ROUGH, SHUT_DOOR, UNKNOWN, WALL, Ground
from engine.speech import say
from referee.views.map_view import MapView, Mark, Pawn
from referee.wording.lines import Line, Span
from screens.toolkit.cells import fitted
from screens.toolkit.frames import Box, Content

_BLANK: Span = ("  ", "")
_TERRAIN: dict[str, Span] = {
    WALL: ("██", "wall"),
    FLOOR: ("· ", "frame"),
    SHUT_DOOR: ("+ ", "door"),
    OPEN_DOOR: ("' ", "door"),
    LOW: ("o ", "low"),
    ROUGH: ("~ ", "rough"),
    UNKNOWN: _BLANK,
}
_LIT_FLOOR: Span = ("· ", "")
_MARKS: dict[Mark, Span] = {
    "way": ("• ", "way"),
    "end": ("()", "call"),
    "line": ("• ", "bad"),
    "area": ("░░", "bad"),
    "aim": ("><", "loud"),
    "cursor": ("[]", "selected"),
}
_TONES_OF_THE_MARKED: dict[Mark, str] = {"area": "loud", "aim": "loud", "line": "call", "cursor": "call"}
_FACINGS = {"e": "→", "se": "↘", "sw": "↙", "w": "←", "nw": "↖", "ne": "↗", "": " "}
_COMPASS = "→↘↓↙←↖↑↗"
_GUTTER = 4
"""The columns for a row's number."""
_BEYOND = 3
"""The columns for those beyond the edge."""
_MARGIN = 1


def columns_for(ground: Ground) -> int:
    """Returns the width of a box that shows every column."""
    return _GUTTER + 2 * ground.width + 1 + _BEYOND


class _Window(NamedTuple):
    """The columns and rows of the map that are shown."""

    columns: range
    rows: range

    def shows(self, at: Hex) -> bool:
        column, row = grid.column_and_row(at)
        return column in self.columns and row in self.rows

    @property
    def middle(self) -> Hex:
        return grid.hex_at(self.columns[len(self.columns) // 2], self.rows[len(self.rows) // 2])


def _stretch(room: int, whole: int, wanted: Sequence[int]) -> range:
    """Returns the columns or rows to show: around the first that is `wanted`, and as many more as fit."""
    room = max(1, min(room, whole))
    low = high = wanted[0] if wanted else 0
    for each in wanted:
        if max(high, each) - min(low, each) < room - 2 * _MARGIN:
            low = min(low, each)
            high = max(high, each)
    start = max(0, min((low + high + 1 - room) // 2, whole - room))
    return range(start, start + room)


class Viewport:
    """A window on a map, which moves only when it must, since every hex is then sent again."""

    def __init__(self) -> None:
        self._window: _Window | None = None
        self._sizes: tuple[int, ...] = ()
        """Those of the box and of the map for which the window was chosen."""

    @property
    def middle(self) -> Hex:
        return self._window.middle if self._window else grid.hex_at(0, 0)

    def content(
        self, view: MapView, box: Box, focus: Sequence[Hex], marks: Mapping[Hex, Mark], selected: int = 0
    ) -> Content:
        """Returns the pane. It shows the first of `focus`, and as many of the others as it can."""
        window = self._moved_to(view.ground, box, focus)
        fallen_first = sorted(view.pawns, key=lambda pawn: not pawn.is_out)
        figures = {pawn.at: _figure(pawn, marks.get(pawn.at), selected) for pawn in fallen_first}
        overlay = {at: _MARKS[mark] for at, mark in marks.items()} | figures
        rows = [_row(view, window, row, overlay) for row in window.rows]
        for index, pointer in enumerate(_pointers(view.pawns, window, box.height)):
            line = rows[index] if index < len(rows) else []
            rows[index : index + 1] = [[*fitted(line, box.width - _BEYOND), *pointer]]
        title = say("Map")
        return Content([(title, "title")], rows, _column_names(window, after=len(title) + 2))

    def _moved_to(self, ground: Ground, box: Box, focus: Sequence[Hex]) -> _Window:
        """Returns the window, which stays where it is while it shows the first of `focus`."""
        sizes = (box.width, box.height, ground.width, ground.height)
        if self._window and sizes == self._sizes and all(map(self._window.shows, focus[:1])):
            return self._window
        positions = [grid.column_and_row(at) for at in focus]
        room = (box.width - _GUTTER - 1 - _BEYOND) // 2
        self._sizes = sizes
        self._window = _Window(
            _stretch(room, ground.width, [column for column, _ in positions]),
            _stretch(box.height, ground.height, [row for _, row in positions]),
        )
        return self._window

    def center_anew(self) -> None:
        self._window = None

    def shows(self, at: Hex) -> bool:
        return self._window is not None and self._window.shows(at)


def _tone_of(pawn: Pawn) -> str:
    if pawn.is_out:
        return "dim"
    if pawn.is_party:
        return "party figure"
    return "unseen figure" if pawn.is_unseen else "foe figure"


def _figure(pawn: Pawn, mark: Mark | None, selected: int) -> Span:
    text = pawn.letter + ("×" if pawn.is_out else _FACINGS[pawn.facing])
    if mark in _TONES_OF_THE_MARKED and not (pawn.is_out and mark == "line"):
        return text, _TONES_OF_THE_MARKED[mark]
    if mark == "end":
        return _MARKS[mark]
    return text, "selected" if pawn.who == selected else _tone_of(pawn)


@lru_cache(maxsize=512)
def _terrain(ground: Ground, row: int) -> list[Span]:
    """Returns a row's hexes. Rock that borders on nothing else is left blank, so that the walls stand out."""
    cells = ground.cells
    first = grid.hex_at(0, row)
    spans = []
    for at in range(first, first + ground.width):
        is_deep = cells[at] == WALL and all(cells[near] == WALL for near in grid.neighbors(at))
        spans.append(_BLANK if is_deep else _TERRAIN[cells[at]])
    return spans


def _row(view: MapView, window: _Window, row: int, overlay: Mapping[Hex, Span]) -> Line:
    terrain = _terrain(view.ground, row)
    first = grid.hex_at(0, row)
    spans = []
    for column in window.columns:
        is_lit = terrain[column] is _TERRAIN[FLOOR] and first + column in view.lit
        spans.append(overlay.get(first + column) or (_LIT_FLOOR if is_lit else terrain[column]))
    runs = [("".join(text for text, _ in run), tone) for tone, run in groupby(spans, key=lambda span: span[1])]
    number = f"{row + 1:>{_GUTTER - 1}} ".ljust(_GUTTER + row % 2)
    return [(number, "dim"), *runs]


def _column_names(window: _Window, after: int) -> tuple[int, str]:
    """Returns the letters for the top border, and where they start. Of those with two, every other is left out."""
    skipped = (after + 1 - _GUTTER + 1) // 2
    names = []
    for column in window.columns[skipped:]:
        letters = grid.column_letters(column)
        names.append(letters.ljust(2) if len(letters) == 1 or column % 2 == 0 else "  ")
    return _GUTTER + 2 * skipped, "".join(names).rstrip()


def _pointers(pawns: Sequence[Pawn], window: _Window, room: int) -> list[Line]:
    """Returns an arrow and a letter for each who stands beyond the window, the nearest first."""
    middle = window.middle
    beyond = [pawn for pawn in pawns if not (pawn.is_out or window.shows(pawn.at))]
    beyond.sort(key=lambda pawn: grid.distance(middle, pawn.at))
    lines: list[Line] = []
    for pawn in beyond[:room]:
        eighths = round(phase(grid.center(pawn.at) - grid.center(middle)) / tau * 8)
        lines.append([(f" {_COMPASS[eighths % 8]}", "dim"), (pawn.letter, _tone_of(pawn))])
    if len(beyond) > room > 0:
        lines[-1] = [(f"+{min(99, len(beyond) - room + 1)}".rjust(_BEYOND), "dim")]
    return lines
