"""A seat's pages as ANSI. Only the rows that have changed are sent."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.style import Style

from referee.wording.lines import Line, plain
from screens.toolkit.frames import Panel
from tui.styling import Look, characters, shows_on_blanks, stretch_that_differs, styled

# The other screen, no cursor, no wrapping, and pastes marked as such.
ENTER_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
LEAVE_SCREEN = "\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
_CLEAR = "\x1b[0m\x1b[2J"
_DEAR_BYTES = 12


@lru_cache(maxsize=128)
def _codes(style: Style | None) -> list[str]:
    """Returns what goes before a text in that style, and what after."""
    return (style or Style()).render("|", color_system=ColorSystem.STANDARD).split("|")


class _Spot(NamedTuple):
    """Where on the screen a row is drawn."""

    x: int
    y: int
    width: int

    def move_there(self) -> str:
        return f"\x1b[{self.y + 1};{self.x + 1}H"


class Painter:
    """What one terminal shows just now."""

    def __init__(self) -> None:
        self._setting: tuple[tuple[int, int], Look] | None = None
        self._rows: dict[_Spot, Line] = {}

    def paint(self, panels: list[Panel], size: tuple[int, int], look: Look) -> str:
        """Returns what to send to make the terminal show the panels."""
        output = []
        if (size, look) != self._setting:
            self._setting = (size, look)
            self._rows = {}
            output.append(_CLEAR)
        shown = self._rows
        self._rows = _visible_rows(panels, *size)
        # Where a row has moved or gone, its old spot is wiped before the new rows are drawn.
        for spot in shown.keys() - self._rows.keys():
            output.append(spot.move_there() + _wipe(spot.width))
        for spot, row in self._rows.items():
            old = shown.get(spot)
            if old != row:
                output.append(_repainted(spot, old, row, look))
        return "".join(output)


def _repainted(spot: _Spot, old: Line | None, new: Line, look: Look) -> str:
    """Returns what changes one row. Of a row of a map, only the stretch that differs is sent."""
    if old is not None and _is_mostly_signs(new):
        start, end = stretch_that_differs(old, new, spot.width)
        if end - start < spot.width:
            new = characters(new, spot.width)[start:end]
            spot = _Spot(spot.x + start, spot.y, end - start)
    return spot.move_there() + _ansi(new, spot.width, look)


def _is_mostly_signs(row: Line) -> bool:
    """Whether a row is so dear to send that it pays to find what has changed in it."""
    text = plain(row)
    return len(text.encode()) - len(text) >= _DEAR_BYTES


def _visible_rows(panels: list[Panel], width: int, height: int) -> dict[_Spot, Line]:
    rows = {}
    for panel in panels:
        for y, row in enumerate(panel.rows, panel.y):
            if y < height and panel.x < width:
                rows[_Spot(panel.x, y, min(panel.width, width - panel.x))] = row
    return rows


def _wipe(cells: int) -> str:
    return f"\x1b[{cells}X" if cells else ""


def _ansi(row: Line, width: int, look: Look) -> str:
    """Returns the row with its styles. Blanks at its end are wiped, which is less to send."""
    segments = styled(row, width, look)
    blanks = 0
    if segments and not shows_on_blanks(segments[-1].style):
        last = segments.pop()
        trimmed = last.text.rstrip(" ")
        blanks = len(last.text) - len(trimmed)
        segments.append(last._replace(text=trimmed))
    drawn = [segment.text.join(_codes(segment.style)) for segment in segments if segment.text]
    return "".join(drawn) + _wipe(blanks)
