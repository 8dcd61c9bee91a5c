"""The Textual screen on which every page is painted. It holds no state but the rows that it last showed.

Nothing here inherits Textual's own style sheets. None of their rules is used, and reading them slows the start.
"""

from itertools import zip_longest

from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from screens.toolkit.frames import Panel
from tui.styling import Look, stretch_that_differs, styled

_USUAL_PANELS = 8
_NO_PANEL = Panel(0, 0, 0, [])


def _bounds(panel: Panel) -> Region:
    return Region(panel.x, panel.y, panel.width, len(panel.rows))


class PanelWidget(Widget, inherit_css=False):
    """Shows the rows of one panel."""

    DEFAULT_CSS = "PanelWidget { position: absolute; width: 0; height: 0; }"
    # It never scrolls. Left as it is, this would lay it out and send it a second time after each change of size.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self._panel = _NO_PANEL
        self._look = Look("", ascii_only=False)
        self._strips: dict[int, Strip] = {}

    def show(self, panel: Panel, look: Look) -> None:
        """Sends only the rows that differ, and of each only the stretch that does."""
        old = self._panel
        self._panel = panel
        if _bounds(old) != _bounds(panel) or look != self._look:
            self._look = look
            self._strips = {}
            self.styles.offset = (panel.x, panel.y)
            self.styles.width = panel.width
            self.styles.height = len(panel.rows)
            self.refresh()
            return
        regions = []
        for y, row in enumerate(panel.rows):
            if row != old.rows[y]:
                self._strips.pop(y, None)
                start, end = stretch_that_differs(old.rows[y], row, panel.width)
                if end > start:
                    regions.append(Region(start, y, end - start, 1))
        if regions:
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight from our rows: Textual's own pass over them would add its colors to every span.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            row = self._panel.rows[y] if y < len(self._panel.rows) else []
            width = self._panel.width
            self._strips[y] = Strip(styled(row, width, self._look)).adjust_cell_length(width)
        return self._strips[y]


class Canvas(Screen[None], inherit_css=False):
    """The one screen, with a widget for each panel."""

    DEFAULT_CSS = "Canvas { overflow: hidden hidden; background: ansi_default; color: ansi_default; }"

    def __init__(self) -> None:
        super().__init__()
        self._widgets = [PanelWidget() for _ in range(_USUAL_PANELS)]

    def compose(self) -> ComposeResult:
        yield from self._widgets

    def show(self, panels: list[Panel], look: Look) -> None:
        if more := [PanelWidget() for _ in panels[len(self._widgets) :]]:
            self._widgets += more
            self.mount_all(more)
        # The foot keeps its widget, so that the line being typed stays put when the boxes change.
        for widget, panel in zip_longest(self._widgets, [panels[-1], *panels[:-1]]):
            widget.show(panel or _NO_PANEL, look)
