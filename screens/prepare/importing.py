"""Importing from the roster: name files or paste text, read what would happen, then confirm."""

import glob
import os
from typing import TYPE_CHECKING, Any

from campaigns.files.importing import Choices, Document, Report
from engine.text import clean
from engine.world import FOES
from referee.parsing.completion import Completion
from referee.preparing.imports import document_at, import_documents
from referee.reply import Reading
from referee.wording.lines import Line
from screens.toolkit.editor import Editor
from screens.toolkit.frames import Panel
from screens.toolkit.page import LEAVE_KEYS, Page, hints, whole_box
from screens.toolkit.pager import Pager

if TYPE_CHECKING:
    from screens.shell import Shell

_SWITCHES: dict[str, tuple[str, str, Any]] = {
    "r": ("replace", "replace", True),
    "k": ("keep_dodge", "keep Dodge", True),
    "f": ("side", "as foes", FOES),
    "t": ("template", "as templates", True),
}
"""By key: the choice, its word, and its value when on."""
_INTRODUCTION = (
    "Type the path of a file, or several with *, or paste a stat block or rows from a spreadsheet.",
    "",
    "GCS sheets, stat blocks, one-liners, CSV and TSV rosters and other campaign files are told apart by what is in"
    " them. You see what would be read before anything changes.",
)


def _paths(text: str) -> list[Completion]:
    found = sorted(glob.glob(glob.escape(os.path.expanduser(text)) + "*"))
    return [Completion(0, path + "/" * os.path.isdir(path)) for path in found if path == clean(path)]


class ImportPage(Page):
    def __init__(self, shell: "Shell", pasted: str = "") -> None:
        super().__init__(shell)
        self._editor, self._choices = Editor(), Choices()
        self._pager = Pager(Reading("Import", [[(line, "")] for line in _INTRODUCTION]))
        self._documents: list[Document] = []
        if pasted:
            self._try_paste(pasted)

    def _try_paste(self, text: str) -> None:
        self._try([Document("the paste", text.encode(errors="replace"))])

    def _try(self, documents: list[Document]) -> None:
        self._documents = documents
        report = import_documents(self.shell.referee, documents, self._choices, dry_run=True)
        self._pager = Pager(Reading(f"Import would give: {report.summary}", _lines(report)))

    def press(self, key: str) -> None:
        typed, choices = self._editor.text.strip().strip("'\""), self._choices
        if self._pager.press(key):
            return
        if key in LEAVE_KEYS or (key == "q" and self._documents):
            self.shell.leave(self)
        elif not self._documents:
            if key == "tab":
                self._editor.complete(_paths, gap="")
            elif key != "enter":
                self._editor.press(key)
            elif typed:
                self._name_files(os.path.expanduser(typed))
        elif key == "enter":
            report = import_documents(self.shell.referee, self._documents, choices, dry_run=False)
            self.shell.leave(self)
            self.shell.say(report.summary + ("; Ctrl+Z takes the import back" if report.taken else ""))
        elif key in _SWITCHES:
            field, _, on = _SWITCHES[key]
            self._choices = choices._replace(
                **{field: Choices._field_defaults[field] if getattr(choices, field) else on}
            )
            self._try(self._documents)

    def _name_files(self, pattern: str) -> None:
        paths = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern))
        if paths:
            self._try([document_at(path) for path in paths])
        else:
            self.shell.say("There is no such file; Tab completes a path", "bad")

    def paste(self, text: str) -> None:
        if "\n" in text.strip() or ":" in text:
            self._try_paste(text)
        else:
            self._editor.insert(text.strip())

    def draw(self, width: int, height: int) -> list[Panel]:
        box = whole_box(width, height)
        contents = {box: self._pager.content(box)} if box else {}
        if self._documents:
            marks = {key: "x" if getattr(self._choices, field) else " " for key, (field, _, _) in _SWITCHES.items()}
            entry: Line = [(" ", ""), *hints(*((key, f"[{marks[key]}] {_SWITCHES[key][1]}") for key in marks))]
            keys = hints(("Enter", "import"), ("↑↓", "scroll"), ("q", "cancel"))
        else:
            entry = [(" > ", "accent"), *self._editor.drawn(width - 3)]
            keys = self._editor.candidates(width) or hints(("Enter", "read"), ("Tab", "complete"), ("Ctrl+C", "cancel"))
        return self.compose((width, height), self.heading(), contents, [self.shell.message], entry, keys)


def _lines(report: Report) -> list[Line]:
    failures: list[Line] = [[(line, "bad")] for failure in report.failures for line in failure.split("\n")]
    return [*failures, *([(line, "dim" if line.startswith("    ") else "")] for line in report.lines)]
