"""Any form: a field to a row, with derived figures and errors beside it as one types."""

from collections.abc import Callable

from engine import limits
from referee.language.vocabulary import keywords
from referee.parsing.completion import Completion
from referee.preparing.forms import Field, FieldPath, Form, Subject
from referee.wording.lines import Line
from screens.toolkit.cells import fitted, line_width, sized, width_of, window
from screens.toolkit.editor import Editor
from screens.toolkit.frames import Content, Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Page, hints, message_rows, whole_box
from screens.toolkit.pager import position

_SAVE = Field((), "item", "Save", "Enter saves; so does Ctrl+S from any field")
_MOVES = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "enter": 1}


class FormPage(Page):
    is_saved = False

    def __init__(self, shell: BaseShell, subject: Subject, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(shell)
        self.form, self._then = Form(subject), then
        self._top, self._leaving, self._tried = 0, False, False
        self._go_to(0)

    @property
    def _fields(self) -> list[Field]:
        return [*self.form.fields, _SAVE]

    @property
    def field(self) -> Field:
        return self._fields[self._index]

    def _go_to(self, index: int, step: int = 1) -> None:
        fields = self._fields
        while fields[index % len(fields)].role == "heading":
            index += step
        self._index = index % len(fields)
        self._editor = Editor(self.field.text, selected=True, most=limits.TEXT + 1)

    def _go_to_path(self, path: FieldPath) -> None:
        self._go_to(
            next((n for n, field in enumerate(self._fields) if field.path == path and field.role != "heading"), 0)
        )

    def _add_typed(self) -> bool:
        """What stands in an adder is taken in before anything else happens, so that it is never lost."""
        if self.field.role != "adder" or not self._editor.text.strip():
            return False
        self._go_to_path(self.form.add(self.field.path, " ".join(self._editor.text.split())))
        return True

    def press(self, key: str) -> None:
        field = self.field
        if self._leaving:
            self._leaving = False
            if key in ("s", "ctrl+s"):
                self._save()
            elif key == "d":
                self.shell.leave(self)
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
            if not (self._add_typed() and (key == "enter" or self.field.role != "adder")):
                self._go_to(self._index + _MOVES[key], _MOVES[key])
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

    def _next_section(self, step: int) -> None:
        fields = self._fields
        starts = [0, *(n + 1 for n, field in enumerate(fields) if field.role == "heading"), len(fields) - 1]
        ahead = [n for n in starts[::step] if (n - self._index) * step > 0]
        self._go_to(ahead[0] if ahead else self._index)

    def _completions(self, text: str) -> list[Completion]:
        start = len(text) - len(text.lstrip("0123456789 "))
        return [Completion(start, name) for name in keywords(*self.field.choices).completions(text[start:].split())]

    def _choose(self, field: Field, key: str) -> None:
        """Space and the arrows go through the choices; letters spell one."""
        choices, now = list(field.choices), field.text or field.placeholder
        if key in (" ", "left", "right"):
            place = choices.index(now) if now in choices else -1
            self._editor.set(choices[(place + (-1 if key == "left" else 1)) % len(choices)], selected=True)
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
        self._tried = True
        if fault := self.form.first_fault():
            self._go_to_path(fault.path)
        self.form.save()
        self.shell.leave(self)
        self._then()

    def may_quit(self) -> bool:
        self._leaving = self.form.changed or (self.field.role == "adder" and bool(self._editor.text.strip()))
        return not self._leaving

    def _remark(self, field: Field) -> Line:
        problem = field.problem
        if problem and (self._tried or problem.message != "is required"):
            return [(f"! {problem.message}", "bad" if problem.fatal else "warn")]
        return [(field.aside, "accent")]

    def _row(self, field: Field, current: bool, label_width: int, width: int) -> Line:
        if field.role == "heading":
            return fitted([(f" {field.label} ", "title")], width, "─", "frame")
        indent = "  " * max(0, len(field.path) - 1 + (field.role == "adder"))
        label = "[ Save ]" if field is _SAVE else f"{indent}{'▸ ' * (field.role == 'item')}{field.label}"
        line: Line = [
            ("> " if current else "  ", "accent"),
            (sized(label, label_width), "strong" if current else ""),
            (" ", ""),
        ]
        value: Line = [(field.text, "")] if field.text else [(field.placeholder, "dim")]
        if current and field.role == "value" and field.choices:
            value = [(field.text or field.placeholder, "selected")]
        elif current and field.role != "item":
            empty: Line = [(field.placeholder[:1] or " ", "selected"), (field.placeholder[1:], "dim")]
            value = self._editor.drawn(width - label_width - 4) if self._editor.text else empty
        gap = " " * max(2, 10 - line_width(value)) if field.role != "item" else ""
        return [*line, *value, (gap, ""), *self._remark(field)]

    def draw(self, width: int, height: int) -> list[Panel]:
        fields, field, contents = self._fields, self.field, {}
        remark = self._remark(field)
        message = self.shell.message or (remark if remark[0][0].startswith("!") else [(field.help, "")])
        told = message_rows(
            width, [("There are changes that are not saved.", "question")] if self._leaving else message
        )
        told += [[]] * (len(told) < 2)  # Most fields' help fits two rows, so moving among them does not resize the box.
        if box := whole_box(width, height, len(told)):
            top = window(len(fields), box.height, self._top, min(len(fields) - 1, self._index + 2))
            self._top = window(
                len(fields), box.height, window(len(fields), box.height, top, max(0, self._index - 1)), self._index
            )
            label_width = min(width // 3, max(18, *(width_of(each.label) + 2 for each in fields)))
            shown = list(enumerate(fields))[self._top : self._top + box.height]
            rows = [self._row(each, n == self._index, label_width, box.width) for n, each in shown]
            contents[box] = Content(
                [(self.form.subject.title, "title"), *position(self._top, box.height, len(fields))], rows
            )
        if self._leaving:
            keys = hints(("s", "save"), ("d", "discard"), ("any other key", "go on editing"))
            return self.compose((width, height), self.heading(), contents, told, [], keys)
        keys = hints(("Ctrl+S", "save"), ("Ctrl+C", "leave"), ("↑↓ Enter", "move"), ("PgUp PgDn", "section"))
        return self.compose((width, height), self.heading(), contents, told, [(" ", ""), *self._own_keys(width)], keys)

    def _own_keys(self, width: int) -> Line:
        field = self.field
        if field.role == "adder":
            return self._editor.candidates(width) or hints(
                ("Enter", "add"), *([("Tab", "the names on offer")] if field.choices else [])
            )
        if field.role == "item":
            return [] if field is _SAVE else hints(("Enter", "open or close"), ("Delete", "remove"))
        return hints(("Space", " / ".join(field.choices))) if field.choices else []
