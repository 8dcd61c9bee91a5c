"""Several lines of typing, in a column of a given width."""

from itertools import groupby

from engine import limits
from engine.text import clean
from referee.wording.lines import Line
from screens.toolkit.cells import window
from screens.toolkit.editor import Editor


def toned(text: str, tones: list[str]) -> Line:
    """Returns the text as spans, given the tone of each of its characters."""
    runs = groupby(zip(text, tones, strict=True), key=lambda pair: pair[1])
    return [("".join(char for char, _ in run), tone) for tone, run in runs]


class TextEditor:
    """A text with a cursor. Within a line it has the keys of an `Editor`."""

    def __init__(self, text: str, cursor: int = 0) -> None:
        self.text = text
        self.cursor = cursor
        self._width = 40
        self._height = 10
        self._top = 0

    @property
    def line(self) -> str:
        """The line that the cursor is in."""
        start, end = self._bounds_of_line()
        return self.text[start:end]

    def _bounds_of_line(self) -> tuple[int, int]:
        end = self.text.find("\n", self.cursor)
        return self.text.rfind("\n", 0, self.cursor) + 1, len(self.text) if end < 0 else end

    def insert(self, text: str) -> None:
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def press(self, key: str) -> None:
        start, end = self._bounds_of_line()
        steps = {"up": -1, "down": 1, "pageup": -self._height, "pagedown": self._height}
        if key in steps:
            self._move_by_rows(steps[key])
        elif key == "enter":
            self.insert("\n")
        elif key in ("left", "backspace") and 0 < self.cursor == start:
            self.cursor -= 1
            self.press("delete" if key == "backspace" else "end")
        elif key == "delete" and self.cursor == end:
            self.text = self.text[:end] + self.text[end + 1 :]
        elif key == "right" and self.cursor == end:
            self.cursor = min(end + 1, len(self.text))
        else:
            editor = Editor(self.text[start:end], most=limits.FILE_BYTES)
            editor.cursor = self.cursor - start
            editor.press(key)
            self.text = self.text[:start] + editor.text + self.text[end:]
            self.cursor = start + editor.cursor

    def _rows(self) -> list[range]:
        """Returns the positions in each row. A line's last row has one more, for the cursor at its end."""
        rows = []
        start = 0
        for line in self.text.split("\n"):
            end = start + len(line) + 1
            while end - start > self._width:
                last_space = self.text.rfind(" ", start, start + self._width)
                cut = last_space + 1 if last_space > start else start + self._width
                rows.append(range(start, cut))
                start = cut
            rows.append(range(start, end))
            start = end
        return rows

    def _cursor_row(self, rows: list[range]) -> int:
        return next(number for number, row in enumerate(rows) if self.cursor in row)

    def _move_by_rows(self, step: int) -> None:
        rows = self._rows()
        here = self._cursor_row(rows)
        there = rows[max(0, min(len(rows) - 1, here + step))]
        self.cursor = min(there.start + self.cursor - rows[here].start, there[-1])

    def drawn(self, width: int, height: int, tones: list[str]) -> list[Line]:
        """Returns the rows around the cursor. `tones` has one for each character of the text."""
        self._width = max(1, width)
        self._height = height
        rows = self._rows()
        self._top = window(len(rows), height, self._top, focus=self._cursor_row(rows))
        text = self.text + " "
        tones = [*tones, ""]
        tones[self.cursor] = "selected"
        shown = []
        for row in rows[self._top : self._top + height]:
            visible = "".join(clean(text[position])[:1] or " " for position in row)
            shown.append(toned(visible, tones[row.start : row.stop]))
        return shown
