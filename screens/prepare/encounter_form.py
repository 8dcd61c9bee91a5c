"""The form for an encounter, which shows its map beside the fields."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from referee.preparing import subjects
from referee.preparing.forms import Field
from referee.wording.lines import Line
from screens.toolkit.form import FormPage
from screens.toolkit.frames import Box, Content, Panel
from screens.toolkit.page import BaseShell, hints

if TYPE_CHECKING:
    from referee.preparing.map_draft import MapDraft

_MAP = ("map",)
_LEAST_FOR_FIELDS = 40
_LEAST_FOR_THE_MAP = 24


class EncounterFormPage(FormPage):
    """The map is not typed into its field, but painted on a page of its own, or pasted."""

    def __init__(self, shell: BaseShell, name: str | None, then: Callable[[], object]) -> None:
        super().__init__(shell, subjects.encounter_form(shell.session, name), then)

    @cached_property
    def _draft(self) -> "MapDraft":
        from referee.preparing.map_draft import MapDraft  # An encounter with no map loads none of it.

        return MapDraft(self.form, subjects.names_of_the_party(self.shell.session))

    def press(self, key: str) -> None:
        if self.field.path != _MAP or self._leaving:
            super().press(key)
        elif key in ("delete", "backspace"):
            self.form.set(_MAP, "")
        elif len(key) == 1:
            from screens.map.painter_page import PainterPage

            painter = PainterPage(self.shell, self._draft)
            self.shell.push(painter)
            if key in "#.+o~":
                painter.press(key)
        elif key not in ("ctrl+w", "ctrl+u", "ctrl+k", "ctrl+d", "ctrl+h"):
            super().press(key)

    def paste(self, text: str) -> None:
        if self.field.path == _MAP:
            self.form.set(_MAP, text)
        else:
            super().paste(text)

    def _value(self, field: Field, current: bool, width: int) -> Line:
        if field.path != _MAP:
            return super()._value(field, current, width)
        ground = self._draft.ground if field.text else None
        if ground:
            return [(f"{ground.width}×{ground.height}", "selected" if current else "")]
        return [("none", "selected" if current else "dim")]

    def _own_keys(self, width: int) -> Line:
        if self.field.path != _MAP:
            return super()._own_keys(width)
        return hints(("Space", "paint it and place people"), ("Paste", "a map as text"), ("Delete", "no map"))

    def compose(
        self,
        size: tuple[int, int],
        heading: Line,
        contents: dict[Box, Content],
        told: list[Line],
        entry: Line,
        keys: Line,
    ) -> list[Panel]:
        if contents and self.form.raw.get("map"):
            contents = self._with_the_map(next(iter(contents))) or contents
        return super().compose(size, heading, contents, told, entry, keys)

    def _with_the_map(self, box: Box) -> dict[Box, Content]:
        """Returns the fields and the map side by side, or nothing if there is no room or no readable map."""
        from screens.map.drawing import Viewport, columns_for

        view = self._draft.view()
        if view is None or box.width < _LEAST_FOR_FIELDS + _LEAST_FOR_THE_MAP:
            return {}
        border = box.right - 1 - max(_LEAST_FOR_THE_MAP, min(columns_for(view.ground), box.width - _LEAST_FOR_FIELDS))
        left = box._replace(right=border)
        right = box._replace(left=border)
        focus = [pawn.at for pawn in view.pawns]
        return {left: self._content(left, left.width // 3), right: Viewport().content(view, right, focus, {})}
