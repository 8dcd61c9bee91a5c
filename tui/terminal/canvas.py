"""The Textual screen on which every page is painted. It holds no state but the rows that it last showed."""

from itertools import zip_longest

from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from referee.wording.lines import Line
from screens.toolkit.cells import fitted, width_of
from screens.toolkit.frames import Panel
from tui.styling import Look, styled

_USUAL_PANELS = 8


def _stretch_that_differs(old: Line, new: Line, width: int) -> tuple[int, int]:
    """In cells. With characters that are not one cell wide, it is the whole row."""
    rows = [[(char, tone) for text, tone in fitted(row, width) for char in text] for row in (old, new)]
    if any(len(row) != width for row in rows) or any(width_of(char) != 1 for row in rows for char, _ in row):
        return 0, width
    differing = [x for x, (before, after) in enumerate(zip(*rows, strict=True)) if before != after]
    return (differing[0], differing[-1] + 1) if differing else (0, 0)


class Pane(Widget):
    DEFAULT_CSS = "Pane { position: absolute; width: 0; height: 0; }"
    # A pane never scrolls. Left as it is, this would lay out and send a pane a second time after each change of size.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self._panel, self._look = Panel(0, 0, 0, []), Look("", False)
        self._strips: dict[int, Strip] = {}

    def show(self, panel: Panel, look: Look) -> None:
        """Sends only the rows that differ, and of each only the stretch that does."""
        old, self._panel = self._panel, panel
        if (old[:3], len(old.rows), self._look) != (panel[:3], len(panel.rows), look):
            self._look, self._strips = look, {}
            self.styles.offset = (panel.x, panel.y)
            self.styles.width, self.styles.height = panel.width, len(panel.rows)
            self.refresh()
        elif changed := [y for y, row in enumerate(panel.rows) if row != old.rows[y]]:
            regions = []
            for y in changed:
                self._strips.pop(y, None)
                start, end = _stretch_that_differs(old.rows[y], panel.rows[y], panel.width)
                regions += [Region(start, y, end - start, 1)] * (end > start)
            if regions:
                self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight from our rows: Textual's own pass over them would add its colors to every span.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            row, width = self._panel.rows[y] if y < len(self._panel.rows) else [], self._panel.width
            self._strips[y] = Strip(styled(row, width, self._look)).adjust_cell_length(width)
        return self._strips[y]


class Canvas(Screen[None]):
    DEFAULT_CSS = "Canvas { overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self._panes = [Pane() for _ in range(_USUAL_PANELS)]

    def compose(self) -> ComposeResult:
        yield from self._panes

    def show(self, panels: list[Panel], look: Look) -> None:
        if more := [Pane() for _ in panels[len(self._panes) :]]:
            self._panes += more
            self.mount_all(more)
        # The foot keeps its pane, so that the line being typed stays put when the boxes change.
        for pane, panel in zip_longest(self._panes, [panels[-1], *panels[:-1]]):
            pane.show(panel or Panel(0, 0, 0, []), look)
