"""A list to move through, with a key for each thing that can be done to an entry."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from engine.refusal import Refusal
from referee.wording.lines import Line
from screens.toolkit.cells import window, wrapped
from screens.toolkit.choice import Keys, hints_of
from screens.toolkit.editor import Editor
from screens.toolkit.frames import Box, Content, Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Hint, Page, hints, message_rows, whole_box
from screens.toolkit.pager import rows_shown

T = TypeVar("T")
_MOST_HINTS_IN_A_ROW = 5


class OpenQuestion(NamedTuple):
    """A question that is asked under the list, with what is done with its answer."""

    text: str
    editor: Editor
    answer: Callable[[str], object]


class ListPage(Page, Generic[T]):
    """A page of entries. A subclass says what they are, how each looks and what the keys do."""

    title: str
    empty = ""
    """What is shown when there are no entries."""
    columns = ""
    """A heading over the entries."""

    def __init__(self, shell: BaseShell) -> None:
        super().__init__(shell)
        self.index = self._top = 0
        self._height = 10
        self._question: OpenQuestion | None = None

    @abstractmethod
    def entries(self) -> list[T]: ...

    @abstractmethod
    def row(self, entry: T, width: int) -> Line: ...

    @abstractmethod
    def keys(self, entry: T | None) -> Keys: ...

    def about(self, entry: T) -> str:
        """Returns a line about the current entry, for under the list."""
        return ""

    @property
    def current(self) -> T | None:
        entries = self.entries()
        self.index = max(0, min(self.index, len(entries) - 1))
        return entries[self.index] if entries else None

    def ask(self, text: str, answer: Callable[[str], object], start: str = "") -> None:
        """Asks for a line of text, which begins as `start`."""
        self._question = OpenQuestion(text, Editor(start, selected=True), answer)

    def is_typing(self) -> bool:
        return self._question is not None

    def help_keys(self) -> list[Hint]:
        keys = [("↑↓ PgUp PgDn", "move in the list"), *hints_of(self.keys(self.current))]
        if self.needs_campaign:
            keys.append(("Ctrl+Z Ctrl+Y", "undo and redo"))
        return [*keys, ("q", "leave this screen")]

    def press(self, key: str) -> None:
        if self._question:
            self._answer(self._question, key)
            return
        keys = self.keys(self.current)
        count = len(self.entries())
        steps = {"up": -1, "down": 1, "pageup": -self._height, "pagedown": self._height, "home": -count, "end": count}
        if key in steps:
            self.index += steps[key]
        elif key.lower() in keys:
            _, do = keys[key.lower()]
            do()
        elif key in ("q", "f2", *LEAVE_KEYS):
            self.shell.leave(self)
        elif key in ("ctrl+z", "ctrl+y") and self.needs_campaign:
            self.shell.command("undo" if key == "ctrl+z" else "redo", stay=True)

    def _answer(self, question: OpenQuestion, key: str) -> None:
        if key in LEAVE_KEYS or (key == "enter" and not question.editor.text.strip()):
            self._question = None
        elif key == "enter":
            self._question = None
            try:
                question.answer(question.editor.text.strip())
            except Refusal:
                self._question = question
                raise
        else:
            question.editor.press(key)

    def paste(self, text: str) -> None:
        if self._question:
            self._question.editor.insert(text.strip())
        else:
            super().paste(text)

    def draw(self, width: int, height: int) -> list[Panel]:
        current = self.current
        told = self._message(current, width)
        box = whole_box(width, height, len(told))
        contents = {box: self._content(box)} if box else {}
        if self._question:
            upper = self._question.editor.with_prompt(width)
            lower = hints(("Enter", "confirm"), ("Ctrl+C", "cancel"))
        else:
            upper, lower = self._hint_rows(current)
        return self.compose((width, height), self.heading(), contents, told, upper, lower)

    def _message(self, current: T | None, width: int) -> list[Line]:
        if self._question:
            return message_rows(width, self.shell.message, [(self._question.text, "question")])
        if self.shell.message:
            return message_rows(width, self.shell.message)
        about = "" if current is None else self.about(current)
        return [[(" ", ""), (about, "dim")]]

    def _content(self, box: Box) -> Content:
        entries = self.entries()
        rows: list[Line] = []
        if self.columns and entries:
            rows.append([(f"  {self.columns}", "dim")])
        self._height = max(1, box.height - len(rows))
        self._top = window(len(entries), self._height, self._top, self.index)
        for index, entry in enumerate(entries[self._top : self._top + self._height], self._top):
            (text, tone), *rest = self.row(entry, box.width - 2)
            if index == self.index:
                rows.append([("> ", "accent"), (text, "selected"), *rest])
            else:
                rows.append([("  ", "accent"), (text, tone), *rest])
        title = [(self.title, "title"), *rows_shown(self._top, self._height, len(entries))]
        return Content(title, rows or wrapped([(f" {self.empty}", "dim")], box.width, hang=0))

    def _hint_rows(self, current: T | None) -> tuple[Line, Line]:
        """Returns the hints in two rows, of which the upper is used only if there are many."""
        keys = hints_of(self.keys(current))
        keys.append(("q", "back" if len(self.shell.pages) > 1 else "quit"))
        in_upper = len(keys) // 2 if len(keys) > _MOST_HINTS_IN_A_ROW else 0
        return [(" ", ""), *hints(*keys[:in_upper])], hints(*keys[in_upper:])
