"""Any form: a field to a row, with derived figures and errors beside it as one types."""

from collections.abc import Callable

from engine import limits
from referee.language.vocabulary import keywords
from referee.preparing.forms import Field, FieldPath, Form, Subject
from referee.reply import Completion
from referee.wording.lines import Line
from screens.toolkit.cells import fitted, line_width, sized, width_of, window
from screens.toolkit.editor import Editor
from screens.toolkit.frames import Box, Content, Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Hint, Page, hints, message_rows, whole_box
from screens.toolkit.pager import rows_shown

_SAVE = Field((), "item", "Save", "Enter saves; so does Ctrl+S from any field")
_MOVES = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "enter": 1}
_KEYS = (
    ("↑↓ Enter", "move between fields"),
    ("PgUp PgDn", "move between sections"),
    ("Space", "go through a field's choices"),
    ("Tab", "go through the names on offer, where something can be added"),
    ("Enter Delete", "open or remove an entry of a list"),
    ("Ctrl+S", "save"),
    ("Ctrl+C", "leave"),
)


class FormPage(Page):
    """A form, which calls `then` once it is saved."""

    is_saved = False
    purpose = "Type over a field to change it. Nothing is kept until you save."

    def __init__(self, shell: BaseShell, subject: Subject, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(shell)
        self.form = Form(subject)
        self._then = then
        self._top = 0
        self._leaving = False
        """Whether the GM is being asked what to do with the changes."""
        self._has_tried_to_save = False
        self._go_to(0)
        if subject.first:
            self._go_to_path(subject.first)

    @property
    def _fields(self) -> list[Field]:
        return [*self.form.fields, _SAVE]

    @property
    def field(self) -> Field:
        return self._fields[self._index]

    def _go_to(self, index: int, step: int = 1) -> None:
        """Goes to that field, or if it is a heading to the next in the direction of `step`."""
        fields = self._fields
        while fields[index % len(fields)].role == "heading":
            index += step
        self._index = index % len(fields)
        self._editor = Editor(self.field.text, selected=True, most=limits.TEXT + 1)

    def _go_to_path(self, path: FieldPath) -> None:
        at_path = (index for index, field in enumerate(self._fields) if field.path == path and field.role != "heading")
        self._go_to(next(at_path, 0))

    def _add_typed(self) -> bool:
        """Takes in what stands in an adder, so that it is never lost. False if nothing does."""
        if self.field.role != "adder" or not self._editor.text.strip():
            return False
        self._go_to_path(self.form.add(self.field.path, " ".join(self._editor.text.split())))
        return True

    def is_typing(self) -> bool:
        return self._leaving or (bool(self._editor.text) and not self._editor.selected)

    def help_keys(self) -> list[Hint]:
        return [(self.field.label.strip()[:14], self.field.help), *_KEYS]

    def press(self, key: str) -> None:
        field = self.field
        if self._leaving:
            self._save_or_discard(key)
        elif key in ("ctrl+s", "f2") or (key == "enter" and field is _SAVE):
            self._save()
        elif key in LEAVE_KEYS:
            if self.may_quit():
                self.shell.leave(self)
        elif key == "tab" and field.role == "adder" and field.choices:
            self._editor.complete(self._completions, gap="")
        elif key in ("enter", " ") and field.role == "item" and field is not _SAVE:
            self.form.toggle(field.path)
            self._go_to_path(field.path)
        elif key in _MOVES:
            self._move(key)
        elif key in ("pageup", "pagedown"):
            self._add_typed()
            self._next_section(1 if key == "pagedown" else -1)
        elif field.role == "item":
            if key in ("delete", "backspace") and field is not _SAVE:
                self.form.remove(field.path)
                self._go_to(self._index)
        elif field.role == "value" and field.choices:
            self._choose(field, key)
        elif self._editor.press(key):
            self._typed()

    def _save_or_discard(self, key: str) -> None:
        self._leaving = False
        if key in ("s", "ctrl+s"):
            self._save()
        elif key == "d":
            self.shell.leave(self)

    def _move(self, key: str) -> None:
        """Goes to the next field or the last, unless something was added that is now to be filled in."""
        if self._add_typed() and (key == "enter" or self.field.role != "adder"):
            return
        self._go_to(self._index + _MOVES[key], _MOVES[key])

    def _next_section(self, step: int) -> None:
        fields = self._fields
        after_headings = [index + 1 for index, field in enumerate(fields) if field.role == "heading"]
        starts = [0, *after_headings, len(fields) - 1]
        if step > 0:
            self._go_to(min((start for start in starts if start > self._index), default=self._index))
        else:
            self._go_to(max((start for start in starts if start < self._index), default=self._index))

    def _completions(self, text: str) -> list[Completion]:
        start = len(text) - len(text.lstrip("0123456789 "))
        return [Completion(start, name) for name in keywords(*self.field.choices).completions(text[start:].split())]

    def _choose(self, field: Field, key: str) -> None:
        """Takes a key in a field of choices. Space and the arrows go through them, and letters spell one."""
        choices = list(field.choices)
        if key in (" ", "left", "right"):
            now = field.text or field.placeholder
            position = choices.index(now) if now in choices else -1
            position += -1 if key == "left" else 1
            self._editor.set(choices[position % len(choices)], selected=True)
        elif not self._editor.press(key):
            return
        typed = self._editor.text
        matches = [choice for choice in choices if typed and choice.startswith(typed.lower())]
        self.form.set(field.path, matches[0] if matches else typed)

    def _typed(self) -> None:
        if self.field.role == "value" and self._editor.text != self.field.text:
            self.form.set(self.field.path, self._editor.text)

    def paste(self, text: str) -> None:
        if self.field.role == "item":
            super().paste(text)
        else:
            self._editor.insert(text.strip().replace("\n", "¶"))
            self._typed()

    def _save(self) -> None:
        self._add_typed()
        self._has_tried_to_save = True
        if fault := self.form.first_fault():
            self._go_to_path(fault.path)
        self.form.save()
        self.shell.leave(self)
        self._then()

    def may_quit(self) -> bool:
        self._leaving = self.form.changed or (self.field.role == "adder" and bool(self._editor.text.strip()))
        return not self._leaving

    def _complaint(self, field: Field) -> Line:
        """Returns what is wrong with the field. That it is empty is not held against it until the GM saves."""
        problem = field.problem
        if problem is None or (problem.is_missing and not self._has_tried_to_save):
            return []
        return [(f"! {problem.message}", "bad" if problem.fatal else "warn")]

    def _row(self, field: Field, current: bool, label_width: int, width: int) -> Line:
        if field.role == "heading":
            return fitted([(f" {field.label} ", "title")], width, "─", "frame")
        label = sized(_label(field), label_width)
        lead: Line = [("> ", "accent"), (label, "strong")] if current else [("  ", "accent"), (label, "")]
        value = self._value(field, current, width - label_width - 4)
        gap = "" if field.role == "item" else " " * max(2, 10 - line_width(value))
        remark = self._complaint(field) or [(field.aside, "accent")]
        return [*lead, (" ", ""), *value, (gap, ""), *remark]

    def _value(self, field: Field, current: bool, width: int) -> Line:
        if not current or field.role == "item":
            return [(field.text, "")] if field.text else [(field.placeholder, "dim")]
        if field.role == "value" and field.choices:
            return [(field.text or field.placeholder, "selected")]
        if self._editor.text:
            return self._editor.drawn(width)
        return [(field.placeholder[:1] or " ", "selected"), (field.placeholder[1:], "dim")]

    def _content(self, box: Box, label_room: int) -> Content:
        fields = self._fields
        # Two fields below the current one and one above it stay in view, as far as there is room.
        for focus in (min(len(fields) - 1, self._index + 2), max(0, self._index - 1), self._index):
            self._top = window(len(fields), box.height, self._top, focus)
        label_width = min(label_room, max(18, *(width_of(field.label) + 2 for field in fields)))
        shown = enumerate(fields[self._top : self._top + box.height], self._top)
        rows = [self._row(field, index == self._index, label_width, box.width) for index, field in shown]
        return Content([(self.form.subject.title, "title"), *rows_shown(self._top, box.height, len(fields))], rows)

    def draw(self, width: int, height: int) -> list[Panel]:
        if self._leaving:
            message: Line = [("There are changes that are not saved.", "question")]
            own_keys: Line = []
            keys = hints(("s", "save"), ("d", "discard"), ("any other key", "go on editing"))
        else:
            message = self.shell.message or self._complaint(self.field) or [(self.field.help, "")]
            own_keys = [(" ", ""), *self._own_keys(width)]
            keys = hints(("Ctrl+S", "save"), ("Ctrl+C", "leave"), ("↑↓ Enter", "move"), ("PgUp PgDn", "section"))
        told = message_rows(width, message)
        if len(told) < 2:  # Most fields' help fits two rows, so moving among them does not resize the box.
            told.append([])
        box = whole_box(width, height, len(told))
        contents = {box: self._content(box, label_room=width // 3)} if box else {}
        return self.compose((width, height), self.heading(), contents, told, own_keys, keys)

    def _own_keys(self, width: int) -> Line:
        """Returns the hints for the current field."""
        field = self.field
        if field.role == "adder":
            keys = [("Enter", "add")]
            if field.choices:
                keys.append(("Tab", "the names on offer"))
            return self._editor.candidates(width) or hints(*keys)
        if field.role == "item":
            return [] if field is _SAVE else hints(("Enter", "open or close"), ("Delete", "remove"))
        return hints(("Space", " / ".join(field.choices))) if field.choices else []


def _label(field: Field) -> str:
    """Returns the field's label, indented by how deep it lies."""
    if field is _SAVE:
        return "[ Save ]"
    depth = len(field.path) if field.role == "adder" else max(0, len(field.path) - 1)
    label = f"▸ {field.label}" if field.role == "item" else field.label
    return "  " * depth + label
