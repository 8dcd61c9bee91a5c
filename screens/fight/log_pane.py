"""The dice log: only as much of the journal's tail is read as is in view."""

from collections.abc import Iterable
from functools import lru_cache

from campaigns.saves.journal import Entry
from referee.views.readings import entry_lines
from referee.wording.lines import Line
from screens.toolkit.cells import fitted, wrapped
from screens.toolkit.frames import Box, Content

_RULED = ("round", "fight")


@lru_cache(maxsize=256)
def _rows(text: str, tone: str, width: int) -> list[Line]:
    if tone in _RULED:
        return [fitted([("── ", "frame"), (f"{text} ", "title")], width, "─", "frame")]
    rows = []
    for line in entry_lines(Entry(text, tone)):
        indented = line[0][0].startswith(" ")
        rows += wrapped([(line[0][0][indented:], line[0][1])], width, hang=1 if indented else 2)
    return rows


def rows_needed(entries: Iterable[Entry], width: int, most: int) -> int:
    count = 0
    for entry in entries:
        count += len(_rows(entry.text, entry.tone, width))
        if count > most:
            break
    return count


class LogPane:
    def __init__(self) -> None:
        self.scrolled = 0
        self.fresh: Iterable[Entry] = ()
        """What the last command added."""
        self._height = 10
        self._drawn: tuple[object, Content] | None = None

    def scroll(self, pages: int) -> None:
        self.scrolled = max(0, self.scrolled + pages * max(1, self._height - 1))

    def content(self, box: Box, newest_first: Iterable[Entry], version: object) -> Content:
        """`version` changes whenever the log does."""
        self._height = box.height
        if self._drawn is None or self._drawn[0] != (version, box, self.scrolled):
            content = self._content(box, newest_first)
            self._drawn = (version, box, self.scrolled), content
        return self._drawn[1]

    def _content(self, box: Box, newest_first: Iterable[Entry]) -> Content:
        rows: list[Line] = []
        for entry in newest_first:
            rows += reversed(_rows(entry.text, entry.tone, box.width))
            if len(rows) >= self.scrolled + box.height:
                break
        self.scrolled = max(0, min(self.scrolled, len(rows) - box.height))
        note = " ↓ PgDn for the latest" if self.scrolled else ""
        if not note and rows_needed(self.fresh, box.width, box.height) > box.height:
            note = " ↑ PgUp for the rest"
        return Content([("Dice log", "title"), (note, "accent")], rows[self.scrolled :][: box.height][::-1])
