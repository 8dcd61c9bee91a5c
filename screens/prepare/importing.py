"""Importing from the roster: name files or paste text, read what would happen, then confirm."""

import glob
import os
import shlex
from collections.abc import Callable

from engine.speech import say
from engine.text import clean, with_advice
from referee.preparing.imports import Choices, Document, Report, document_at, editable_text, import_documents
from referee.reply import Completion
from referee.wording.lines import Line
from referee.wording.reading import Reading, paragraphs
from screens.prepare import import_preview
from screens.toolkit.editor import Editor
from screens.toolkit.frames import Box, Content, Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Hint, Page, hints, message_rows, whole_box
from screens.toolkit.pager import Pager
from screens.toolkit.text_editor import TextEditor

_SWITCHES = {"r": "replace", "k": "keep Dodge", "f": "as foes", "t": "as templates"}
_PAUSE_IN_TYPING = 0.05
_INTRODUCTION = (
    "Type the path of a file, or several (* fits any name), or paste a stat block or rows from a spreadsheet.",
    "",
    "GCS and GCA5 sheets, stat blocks, one-liners, CSV and TSV rosters and other campaign files are told apart"
    " by what is in them. You see what would be read before anything changes.",
)


def _files_at(typed: str) -> list[str]:
    """Returns the file at a path, or those that fit a pattern with `*`."""
    pattern = os.path.expanduser(typed.strip("'\""))
    return [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern))


def _files_at_each_word(typed: str) -> list[str]:
    """Returns the files at several paths, as a shell would take them, or none if any of them has none."""
    try:
        found = [_files_at(word) for word in shlex.split(typed)]
    except ValueError:  # A quote is left open.
        return []
    return [path for paths in found for path in paths] if all(found) else []


def _paths(text: str) -> list[Completion]:
    """Returns the paths that begin with the text."""
    found = sorted(glob.glob(glob.escape(os.path.expanduser(text)) + "*"))
    printable = [path for path in found if path == clean(path)]
    return [Completion(0, f"{path}/" if os.path.isdir(path) else path) for path in printable]


class _Correction:
    """One document's text while the GM corrects it, and what it gave when it was last read."""

    def __init__(self, dry_run: Callable[[list[Document]], Report], position: int, name: str, text: str) -> None:
        self.position = position
        self.editor = TextEditor(text)
        self._try = dry_run
        self._name = name
        self.read()
        if import_preview.SUSPECT in self._tones:
            self.editor.cursor = self._tones.index(import_preview.SUSPECT)

    @property
    def document(self) -> Document:
        return Document(self._name, self.editor.text.encode(errors="replace"))

    @property
    def is_stale(self) -> bool:
        return self.editor.text != self._text_read

    def read(self) -> None:
        self._text_read = self.editor.text
        self._report = self._try([self.document])
        unread = [piece for read in self._report.readings for piece in read.unread]
        self._tones = import_preview.tones_of(self._text_read, unread)

    def content(self, box: Box) -> Content:
        """Returns the text beside the character that the cursor is in."""
        width = box.width - 2
        tones = ["" for _ in self.editor.text] if self.is_stale else self._tones
        text = self.editor.drawn(import_preview.column_width(width), box.height, tones)
        readings = self._report.readings
        at_the_cursor = [read for read in readings if self.editor.line.strip() in read.source]
        result = import_preview.failure_lines(self._report)
        for read in (at_the_cursor or readings)[:1]:
            result += [[(read.title, "strong")], *import_preview.result_lines(read)]
        rows = import_preview.side_by_side(text, result, width)[: box.height]
        return Content([(f"Correcting the text: {self._report.summary}", "title")], [[(" ", ""), *row] for row in rows])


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
        self._texts: dict[int, str] = {}
        """The text of each document that can be corrected, by its position."""
        self._correction: _Correction | None = None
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
        self._try([Document(say("the paste"), text.encode(errors="replace"))])

    def _dry_run(self, documents: list[Document]) -> Report:
        return import_documents(self.shell.session, documents, self._choices, dry_run=True)

    def _try(self, documents: list[Document]) -> None:
        """Finds out what importing them would give, and changes nothing."""
        self._report = self._dry_run(documents)
        self._documents = documents
        texts = enumerate(map(editable_text, documents))
        self._texts = {position: text for position, text in texts if text}
        self._drawn_width = 0

    def is_typing(self) -> bool:
        return bool(self._correction or (self._editor.text and not self._documents))

    def help_keys(self) -> list[Hint]:
        switches = [(key, f"switch on or off, once something is read: {word}") for key, word in _SWITCHES.items()]
        correct = ("e", "correct the text, once it is read; the file is not changed")
        return [
            ("Tab", "complete a path"),
            ("Enter", "read, and then import"),
            correct,
            *switches,
            ("Ctrl+C", "cancel"),
        ]

    def press(self, key: str) -> None:
        if self._correction:
            self._correct(self._correction, key)
            return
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
            advice = say("Ctrl+Z takes the import back") if report.taken else ""
            self.shell.notify(with_advice(report.summary, advice))
        elif key == "e" and self._texts:
            self._begin_correction(min(self._texts))
        elif key in _SWITCHES:
            self._switched_on ^= {key}
            self._try(self._documents)

    def _begin_correction(self, position: int) -> None:
        self._correction = _Correction(self._dry_run, position, self._documents[position].name, self._texts[position])

    def _correct(self, correction: _Correction, key: str) -> None:
        if key not in (*LEAVE_KEYS, "tab"):
            correction.editor.press(key)
            return
        self._documents[correction.position] = correction.document
        self._correction = None
        self._try(self._documents)
        later = [position for position in self._texts if position > correction.position]
        if key == "tab" and later:
            self._begin_correction(later[0])

    def pause(self) -> float | None:
        return _PAUSE_IN_TYPING if self._correction and self._correction.is_stale else None

    def work(self) -> bool:
        if not self._correction or not self._correction.is_stale:
            return False
        self._correction.read()
        return True

    def _type_path(self, key: str) -> None:
        if key == "tab":
            self._editor.complete(_paths, gap="")
        elif key == "enter":
            self._try_path(self._editor.text.strip())
        else:
            self._editor.press(key)

    def _try_path(self, typed: str) -> None:
        if paths := _files_at(typed) or _files_at_each_word(typed):
            self._try([document_at(path) for path in paths])
        elif typed:
            self.shell.notify("There is no such file; Tab completes a path", "bad")

    def paste(self, text: str) -> None:
        if self._correction:
            self._correction.editor.insert(text)
        elif "\n" in text.strip() or ":" in text or not self._reads_files:
            self._try_paste(text)
        else:
            self._editor.insert(text.strip())

    def draw(self, width: int, height: int) -> list[Panel]:
        told = message_rows(width, self.shell.message)
        box = whole_box(width, height, len(told))
        if self._correction:
            is_last = self._correction.position == max(self._texts)
            keys = hints(("Tab", "done" if is_last else "next file"), ("Enter", "new line"), ("←→↑↓", "move"))
            contents = {box: self._correction.content(box)} if box else {}
            return self.compose((width, height), self.heading(), contents, told, [], keys)
        if box and self._report and self._drawn_width != width:
            self._drawn_width = width
            self._pager.replace(
                Reading(
                    f"Import would give: {self._report.summary}",
                    import_preview.preview_lines(self._report, box.width - 2),
                )
            )
        entry: Line = []
        keys = hints(("q", "cancel"))
        if self._documents:
            entry = [(" ", ""), *hints(*map(self._switch, _SWITCHES))]
            correct = [("e", "correct the text")] if self._texts else []
            keys = hints(("Enter", "import"), *correct, ("↑↓", "scroll"), ("q", "cancel"))
        elif self._reads_files:
            entry = self._editor.with_prompt(width)
            keys = self._editor.candidates(width) or hints(("Enter", "read"), ("Tab", "complete"), ("Ctrl+C", "cancel"))
        return self.compose((width, height), self.heading(), self._pager.filling(box), told, entry, keys)

    def _switch(self, key: str) -> Hint:
        mark = "x" if key in self._switched_on else " "
        return key, f"[{mark}] {_SWITCHES[key]}"
