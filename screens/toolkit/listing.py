"""A list to move through, with a key for each thing that can be done to an entry."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from engine.refusal import Refusal
from referee.wording.lines import Line
from screens.toolkit.cells import window, wrapped
from screens.toolkit.choice import Keys, key_name
from screens.toolkit.editor import Editor
from screens.toolkit.frames import Content, Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Page, hints, message_rows, whole_box
from screens.toolkit.pager import position

T = TypeVar("T")


class OpenQuestion(NamedTuple):
    text: str
    editor: Editor
    answer: Callable[[str], object]


class ListPage(Page, Generic[T]):
    title: str
    empty = ""
    columns = ""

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
        return ""

    @property
    def current(self) -> T | None:
        entries = self.entries()
        self.index = max(0, min(self.index, len(entries) - 1))
        return entries[self.index] if entries else None

    def ask(self, text: str, answer: Callable[[str], object], start: str = "") -> None:
        self._question = OpenQuestion(text, Editor(start, selected=True), answer)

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
        entries, current, contents = self.entries(), self.current, {}
        question = self._question
        about: Line = [] if current is None or question else [(self.about(current), "dim")]
        told = message_rows(width, self.shell.message, [(question.text, "question")] if question else [])
        told = told if self.shell.message or question else [[(" ", ""), *about]]
        if box := whole_box(width, height, len(told)):
            rows: list[Line] = [[(f"  {self.columns}", "dim")]] if self.columns and entries else []
            self._height = max(1, box.height - len(rows))
            self._top = window(len(entries), self._height, self._top, self.index)
            for index, entry in enumerate(entries[self._top : self._top + self._height], self._top):
                (text, tone), *rest = self.row(entry, box.width - 2)
                chosen = index == self.index
                rows.append([("> " if chosen else "  ", "accent"), (text, "selected" if chosen else tone), *rest])
            title = [(self.title, "title"), *position(self._top, self._height, len(entries))]
            contents[box] = Content(title, rows or wrapped([(f" {self.empty}", "dim")], box.width, hang=0))
        if question:
            typed: Line = [(" > ", "accent"), *question.editor.drawn(width - 3)]
            keys = hints(("Enter", "confirm"), ("Ctrl+C", "cancel"))
        else:
            pairs = [(key_name(key), word) for key, (word, _) in self.keys(current).items() if word]
            pairs.append(("q", "back" if len(self.shell.pages) > 1 else "quit"))
            first = len(pairs) // 2 if len(pairs) > 5 else 0
            typed, keys = [(" ", ""), *hints(*pairs[:first])], hints(*pairs[first:])
        return self.compose((width, height), self.heading(), contents, told, typed, keys)
