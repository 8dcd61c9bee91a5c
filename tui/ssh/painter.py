"""A seat's pages as ANSI. Only the rows that have changed are sent."""

from functools import lru_cache

from rich.color import ColorSystem
from rich.style import Style

from referee.wording.lines import Line
from screens.toolkit.frames import Panel
from tui.styling import Look, shows_on_blanks, styled

# The other screen, no cursor, no wrapping, and pastes marked as such.
ENTER_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
LEAVE_SCREEN = "\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
_CLEAR = "\x1b[0m\x1b[2J"


@lru_cache(maxsize=128)
def _codes(style: Style | None) -> list[str]:
    """What goes before a text in that style, and what after."""
    return (style or Style()).render("|", color_system=ColorSystem.STANDARD).split("|")


class Painter:
    def __init__(self) -> None:
        self._setting: tuple[tuple[int, int], Look] | None = None
        self._rows: dict[tuple[int, int, int], Line] = {}

    def paint(self, panels: list[Panel], size: tuple[int, int], look: Look) -> str:
        width, height = size
        rows = {
            (panel.x, y, min(panel.width, width - panel.x)): row
            for panel in panels
            for y, row in enumerate(panel.rows, panel.y)
            if y < height and panel.x < width
        }
        shown, self._rows = self._rows, rows
        output = []
        if (size, look) != self._setting:
            self._setting, shown, output = (size, look), {}, [_CLEAR]
        # Where a row has moved or gone, its old place is wiped before the new rows are drawn.
        output += [f"\x1b[{y + 1};{x + 1}H\x1b[{cells}X" for x, y, cells in shown.keys() - rows.keys()]
        for (x, y, cells), row in rows.items():
            if shown.get((x, y, cells)) != row:
                output.append(f"\x1b[{y + 1};{x + 1}H{_ansi(row, cells, look)}")
        return "".join(output)


def _ansi(row: Line, cells: int, look: Look) -> str:
    segments = styled(row, cells, look)
    texts, blanks = [segment.text for segment in segments], 0
    if segments and not shows_on_blanks(segments[-1].style):
        blanks = len(texts[-1]) - len(texts[-1].rstrip(" "))
        texts[-1] = texts[-1].rstrip(" ")
    drawn = "".join([text.join(_codes(segment.style)) for text, segment in zip(texts, segments, strict=True) if text])
    return drawn + (f"\x1b[{blanks}X" if blanks else "")
