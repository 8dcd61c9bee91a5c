"""Importing from the roster: name files or paste text, read what would happen, then confirm."""

import glob
import os
from itertools import zip_longest

from engine.text import clean
from referee.parsing.completion import Completion
from referee.preparing.imports import Choices, Document, Report, document_at, import_documents
from referee.wording.lines import Line
from referee.wording.reading import Reading, paragraphs
from screens.toolkit.cells import fitted, wrapped
from screens.toolkit.editor import Editor
from screens.toolkit.frames import Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Hint, Page, hints, message_rows, whole_box
from screens.toolkit.pager import Pager

_SWITCHES = {"r": "replace", "k": "keep Dodge", "f": "as foes", "t": "as templates"}
_SIDE_BY_SIDE_FROM = 60
_INTRODUCTION = (
    "Type the path of a file, or several with *, or paste a stat block or rows from a spreadsheet.",
    "",
    "GCS sheets, stat blocks, one-liners, CSV and TSV rosters and other campaign files are told apart by what is in"
    " them. You see what would be read before anything changes.",
)


def _paths(text: str) -> list[Completion]:
    """Returns the paths that begin with the text."""
    found = sorted(glob.glob(glob.escape(os.path.expanduser(text)) + "*"))
    printable = [path for path in found if path == clean(path)]
    return [Completion(0, f"{path}/" if os.path.isdir(path) else path) for path in printable]


class ImportPage(Page):
    purpose = "Name files or paste text. You see what would be read before anything changes."

    def __init__(self, shell: BaseShell, pasted: str = "") -> None:
        super().__init__(shell)
        self._editor = Editor()
        self._switched_on: set[str] = set()
        introduction = _INTRODUCTION if self._reads_files else ("Paste a stat block, or rows from a spreadsheet.",)
        self._pager = Pager(paragraphs("Import", *introduction))
        self._documents: list[Document] = []
        self._report: Report | None = None
        self._drawn_width = 0
        if pasted:
            self._try_paste(pasted)

    @property
    def _reads_files(self) -> bool:
        return not self.shell.seat.is_remote

    @property
    def _choices(self) -> Choices:
        on = self._switched_on
        return Choices(replace="r" in on, keep_dodge="k" in on, side="foes" if "f" in on else "", template="t" in on)

    def _try_paste(self, text: str) -> None:
        self._try([Document("the paste", text.encode(errors="replace"))])

    def _try(self, documents: list[Document]) -> None:
        """Finds out what importing them would give, and changes nothing."""
        self._report = import_documents(self.shell.session, documents, self._choices, dry_run=True)
        self._documents = documents
        self._drawn_width = 0

    def is_typing(self) -> bool:
        return bool(self._editor.text) and not self._documents

    def help_keys(self) -> list[Hint]:
        switches = [(key, f"switch on or off, once something is read: {word}") for key, word in _SWITCHES.items()]
        return [("Tab", "complete a path"), ("Enter", "read, and then import"), *switches, ("Ctrl+C", "cancel")]

    def press(self, key: str) -> None:
        if self._pager.press(key):
            return
        if key in LEAVE_KEYS or (key == "q" and (self._documents or not self._reads_files)):
            self.shell.leave(self)
        elif not self._documents:
            if self._reads_files:
                self._type_path(key)
        elif key == "enter":
            report = import_documents(self.shell.session, self._documents, self._choices, dry_run=False)
            self.shell.leave(self)
            self.shell.notify(f"{report.summary}; Ctrl+Z takes the import back" if report.taken else report.summary)
        elif key in _SWITCHES:
            self._switched_on ^= {key}
            self._try(self._documents)

    def _type_path(self, key: str) -> None:
        if key == "tab":
            self._editor.complete(_paths, gap="")
        elif key == "enter":
            self._try_path(os.path.expanduser(self._editor.text.strip().strip("'\"")))
        else:
            self._editor.press(key)

    def _try_path(self, pattern: str) -> None:
        paths = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern))
        if paths:
            self._try([document_at(path) for path in paths])
        elif pattern:
            self.shell.notify("There is no such file; Tab completes a path", "bad")

    def paste(self, text: str) -> None:
        if "\n" in text.strip() or ":" in text or not self._reads_files:
            self._try_paste(text)
        else:
            self._editor.insert(text.strip())

    def draw(self, width: int, height: int) -> list[Panel]:
        told = message_rows(width, self.shell.message)
        box = whole_box(width, height, len(told))
        if box and self._report and self._drawn_width != width:
            self._drawn_width = width
            self._pager.replace(
                Reading(f"Import would give: {self._report.summary}", _lines(self._report, box.width - 2))
            )
        entry: Line = []
        keys = hints(("q", "cancel"))
        if self._documents:
            entry = [(" ", ""), *hints(*map(self._switch, _SWITCHES))]
            keys = hints(("Enter", "import"), ("↑↓", "scroll"), ("q", "cancel"))
        elif self._reads_files:
            entry = self._editor.with_prompt(width)
            keys = self._editor.candidates(width) or hints(("Enter", "read"), ("Tab", "complete"), ("Ctrl+C", "cancel"))
        return self.compose((width, height), self.heading(), self._pager.filling(box), told, entry, keys)

    def _switch(self, key: str) -> Hint:
        mark = "x" if key in self._switched_on else " "
        return key, f"[{mark}] {_SWITCHES[key]}"


def _side_by_side(left: list[Line], right: list[Line], width: int) -> list[Line]:
    if width < _SIDE_BY_SIDE_FROM:
        return [*left, *right]
    half = (width - 3) // 2
    columns = [[row for line in lines for row in wrapped(line, half)] for lines in (left, right)]
    return [[*fitted(one or [], half), (" │ ", "frame"), *(other or [])] for one, other in zip_longest(*columns)]


def _lines(report: Report, width: int) -> list[Line]:
    """Returns the report. What was read stands beside the text that it came from, if a person can read that."""
    lines: list[Line] = [[(line, "bad")] for failure in report.failures for line in failure.split("\n")]
    if not any(read.source for read in report.readings):
        return [*lines, *([(line, "dim" if line.startswith("    ") else "")] for line in report.lines)]
    for read in report.readings:
        source: list[Line] = [[(line, "dim")] for line in read.source.split("\n")]
        figures: list[Line] = [[(f"{label} ", "accent"), (value, "")] for label, value in read.figures]
        notices: list[Line] = [[(notice, "warn")] for notice in read.notices]
        lines += [[(read.title, "strong")], *_side_by_side(source, [*notices, *figures], width), []]
    return lines
