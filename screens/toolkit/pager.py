"""A page of text in a box, scrolled by the keys."""

from engine.speech import say
from referee.wording.lines import Line
from referee.wording.reading import Reading
from screens.toolkit.cells import window, wrapped
from screens.toolkit.frames import Box, Content


class Pager:
    """Shows a reading, and remembers how far it is scrolled."""

    def __init__(self, page: Reading) -> None:
        self.page = page
        self._top = 0
        self._height = 10
        self._rows: list[Line] = []
        self._wrapped_to: int | None = None

    def replace(self, page: Reading) -> None:
        """Shows another page, scrolled as far as this one is."""
        self.page = page
        self._wrapped_to = None

    def press(self, key: str) -> bool:
        """Scrolls, if that is what the key does. False otherwise."""
        page = max(1, self._height - 1)
        step = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key, 0)
        self._top = max(0, self._top + step)
        return bool(step)

    def content(self, box: Box) -> Content:
        if self._wrapped_to != box.width:
            rows = [row for line in self.page.lines for row in wrapped(line, box.width - 2, hang=0)]
            self._rows = [[(" ", ""), *row] for row in rows]
            self._wrapped_to = box.width
        self._height = box.height
        self._top = window(len(self._rows), box.height, self._top, focus=None)
        title = [(self.page.title, "title"), *rows_shown(self._top, box.height, len(self._rows))]
        return Content(title, self._rows[self._top : self._top + box.height])

    def filling(self, box: Box | None) -> dict[Box, Content]:
        """Returns the contents of a screen that has this page alone, if there is room for a box at all."""
        return {box: self.content(box)} if box else {}


def rows_shown(top: int, height: int, count: int) -> Line:
    """Returns the end of a title that says which rows are in view, unless all are."""
    if count <= height:
        return []
    return [(" " + say("{first}–{last} of {all}", first=top + 1, last=min(count, top + height), all=count), "dim")]
