"""A list to move through, with a key for each thing that can be done to an entry."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from engine.refusal import Refusal
from referee.wording.lines import Line
from screens.toolkit.cells import window, wrapped
from screens.toolkit.editor import Editor
from screens.toolkit.frames import Content, Panel
from screens.toolkit.page import LEAVE_KEYS, Page, hints, whole_box
from screens.toolkit.pager import position

if TYPE_CHECKING:
    from screens.shell import Shell

T = TypeVar("T")
Keys = dict[str, tuple[str, Callable[[], object]]]
"""By key: its word for the hint line, and what it does."""


class Question(NamedTuple):
    text: str
    editor: Editor
    answer: Callable[[str], object]


class ListPage(Page, Generic[T]):
    title: str
    empty: str = ""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.index = self._top = 0
        self._height = 10
        self._question: Question | None = None

    @abstractmethod
    def entries(self) -> list[T]: ...

    @abstractmethod
    def row(self, entry: T, width: int) -> Line: ...

    @abstractmethod
    def keys(self, entry: T | None) -> Keys: ...

    def about(self, entry: T) -> str:
        return ""

    @property
    def current(self) -> T | None:
        entries = self.entries()
        self.index = max(0, min(self.index, len(entries) - 1))
        return entries[self.index] if entries else None

    def ask(self, text: str, answer: Callable[[str], object], start: str = "") -> None:
        self._question = Question(text, Editor(start, selected=True), answer)

    def press(self, key: str) -> None:
        if self._question:
            self._answer(self._question, key)
            return
        keys, count = self.keys(self.current), len(self.entries())
        steps = {"up": -1, "down": 1, "pageup": -self._height, "pagedown": self._height, "home": -count, "end": count}
        if key in steps:
            self.index += steps[key]
        elif key.lower() in keys:
            keys[key.lower()][1]()
        elif key in ("q", "f2", *LEAVE_KEYS):
            self.shell.leave(self)
        elif key in ("ctrl+z", "ctrl+y") and self.shell.fight:
            self.shell.fight.submit("undo" if key == "ctrl+z" else "redo")

    def _answer(self, question: Question, key: str) -> None:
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
        entries, current, contents = self.entries(), self.current, {}
        if box := whole_box(width, height):
            self._height, self._top = box.height, window(len(entries), box.height, self._top, self.index)
            rows: list[Line] = []
            for index, entry in enumerate(entries[self._top : self._top + box.height], self._top):
                (text, tone), *rest = self.row(entry, box.width - 2)
                chosen = index == self.index
                rows.append([("> " if chosen else "  ", "accent"), (text, "selected" if chosen else tone), *rest])
            title = [(self.title, "title"), *position(self._top, box.height, len(entries))]
            contents[box] = Content(title, rows or wrapped([(f" {self.empty}", "dim")], box.width, hang=0))
        message = [self.shell.message or ([] if current is None else [(self.about(current), "dim")])]
        if question := self._question:
            message = [*([self.shell.message] if self.shell.message else []), [(question.text, "question")]]
            typed: Line = [(" > ", "accent"), *question.editor.drawn(width - 3)]
            keys = hints(("Enter", "confirm"), ("Ctrl+C", "cancel"))
        else:
            pairs = [
                (key.capitalize() if len(key) > 1 else key, word)
                for key, (word, _) in self.keys(current).items()
                if word
            ]
            pairs.append(("q", "back" if len(self.shell.views) > 1 else "quit"))
            first = len(pairs) // 2 if len(pairs) > 5 else 0
            typed, keys = [(" ", ""), *hints(*pairs[:first])], hints(*pairs[first:])
        return self.compose((width, height), self.heading(), contents, message, typed, keys)
