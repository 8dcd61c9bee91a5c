"""The Textual screen on which every page is painted. It holds no state but the rows that it last showed."""

from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from engine.text import clean
from referee.wording.lines import Line, plain
from screens.toolkit.cells import fitted, width_of
from screens.toolkit.frames import Panel
from screens.toolkit.glyphs import in_ascii
from screens.toolkit.themes import STYLES

_MOST_PANELS = 6
Look = tuple[str, bool]
"""The theme, and whether to draw in ASCII."""


@lru_cache(maxsize=128)
def _style(theme: str, tone: str) -> Style:
    return Style.parse(STYLES[theme].get(tone) or "none")


def _strip(line: Line, width: int, look: Look) -> Strip:
    """Text never passes through markup, and neighbors in one style share one escape sequence."""
    theme, ascii_only = look
    segments: list[Segment] = []
    for text, tone in fitted([(text if text.isprintable() else clean(text), tone) for text, tone in line], width):
        text, style = in_ascii(text) if ascii_only else text, _style(theme, tone)
        blank = not text.strip() and not (style.reverse or style.bgcolor)
        if (
            segments
            and (last := segments[-1].style)
            and (last is style or (blank and not (last.reverse or last.bgcolor or last.underline)))
        ):
            segments[-1] = Segment(segments[-1].text + text, last)
        elif text:
            segments.append(Segment(text, style))
    return Strip(segments).adjust_cell_length(width)


class Pane(Widget):
    DEFAULT_CSS = "Pane { position: absolute; width: 0; height: 0; }"

    def __init__(self) -> None:
        super().__init__()
        self._panel, self._look = Panel(0, 0, 0, []), ("", False)
        self._strips: dict[int, Strip] = {}

    def show(self, panel: Panel, look: Look) -> None:
        """Sends only the rows that differ, and of each only as far as it has text."""
        old, self._panel = self._panel, panel
        if (old[:3], len(old.rows), self._look) != (panel[:3], len(panel.rows), look):
            self._look, self._strips = look, {}
            self.styles.offset = (panel.x, panel.y)
            self.styles.width, self.styles.height = panel.width, len(panel.rows)
            self.refresh()
        elif changed := [y for y, row in enumerate(panel.rows) if row != old.rows[y]]:
            for y in changed:
                self._strips.pop(y, None)
            reach = {y: 1 + max(width_of(plain(each.rows[y]).rstrip()) for each in (old, panel)) for y in changed}
            self.refresh(*(Region(0, y, min(panel.width, reach[y] + 2), 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight from our rows: Textual's own pass over them would add its colors to every span.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            self._strips[y] = _strip(
                self._panel.rows[y] if y < len(self._panel.rows) else [], self._panel.width, self._look
            )
        return self._strips[y]


class Canvas(Screen[None]):
    DEFAULT_CSS = "Stage { overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self._panes = [Pane() for _ in range(_MOST_PANELS)]

    def compose(self) -> ComposeResult:
        yield from self._panes

    def show(self, panels: list[Panel], look: Look) -> None:
        # The foot keeps its pane, so that the line being typed stays put when the boxes change.
        for pane, panel in zip_longest(self._panes, [panels[-1], *panels[:-1]]):
            pane.show(panel or Panel(0, 0, 0, []), look)
