"""A page of text in a box, scrolled by the keys."""

from referee.wording.lines import Line
from referee.wording.reading import Reading
from screens.toolkit.cells import window, wrapped
from screens.toolkit.frames import Box, Content


class Pager:
    def __init__(self, page: Reading) -> None:
        self.page = page
        self._top, self._height = 0, 10
        self._rows: tuple[int, list[Line]] = (0, [])

    def replace(self, page: Reading) -> None:
        """It stays scrolled as far as it is."""
        self.page, self._rows = page, (0, [])

    def press(self, key: str) -> bool:
        page = max(1, self._height - 1)
        step = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key, 0)
        self._top = max(0, self._top + step)
        return bool(step)

    def content(self, box: Box) -> Content:
        if self._rows[0] != box.width:
            rows = [[(" ", ""), *row] for line in self.page.lines for row in wrapped(line, box.width - 2, hang=0)]
            self._rows = box.width, rows
        rows, self._height = self._rows[1], box.height
        self._top = window(len(rows), box.height, self._top, None)
        return Content(
            [(self.page.title, "title"), *position(self._top, box.height, len(rows))], rows[self._top :][: box.height]
        )


def position(top: int, height: int, count: int) -> Line:
    return [(f" {top + 1}–{min(count, top + height)} of {count}", "dim")] if count > height else []
