"""Looking into a GCS file without trusting the type of anything in it."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.gurps_common.readers.foreign_sheet import one_line
from games.gurps_common.readers.traits import ForeignTrait, TraitModifier

GcsTable = dict[str, Any]
_PLACEHOLDER = re.compile(r"@([^@]+)@")
"""A blank in a name from the library, like `@Weapon@`, which the row's replacements fill."""
_LEVELS_AS_TEXT = re.compile(r"\d{1,6}(\.\d)?", re.ASCII)
_LARGEST = 1e15


def at(node: object, *path: str) -> object:
    """Returns whatever is under that path of keys, or None."""
    for key in path:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def text_at(node: object, *path: str) -> str:
    value = at(node, *path)
    return value if isinstance(value, str) else ""


def tables_at(node: object, *path: str) -> list[GcsTable]:
    value = at(node, *path)
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []


def number_at(node: object, *path: str) -> float | None:
    value = at(node, *path)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if isinstance(value, float) and math.isnan(value):
        return None
    return min(max(value, -_LARGEST), _LARGEST)


def is_old(sheet: GcsTable) -> bool:
    """Says whether the sheet is in a form that stores no results."""
    return (number_at(sheet, "version") or 0) < 2


class GcsRow(NamedTuple):
    """A trait, skill, spell, note or piece of gear."""

    fields: GcsTable
    why_unused: str

    @property
    def name(self) -> str:
        name = self.filled(text_at(self.fields, "name") or text_at(self.fields, "description"))
        specialties = [self.filled(text_at(self.fields, key)) for key in ("specialization", "optional_specialization")]
        return f"{name} ({', '.join(filter(None, specialties))})" if any(specialties) else name

    @property
    def levels(self) -> float:
        if stored := number_at(self.fields, "calc", "current_level") or number_at(self.fields, "levels"):
            return stored
        written = text_at(self.fields, "levels")  # Versions 1 and 2 have it as text.
        return float(written) if _LEVELS_AS_TEXT.fullmatch(written) else 0

    @property
    def notes(self) -> str:
        return self.filled(text_at(self.fields, "local_notes") or text_at(self.fields, "notes"))

    @property
    def modifiers(self) -> list["GcsRow"]:
        """The modifiers in use. Their placeholders are filled from this row's replacements."""
        in_use = [row.fields for row in rows(self.fields, "modifiers") if not row.why_unused]
        replacements = {"replacements": self.fields.get("replacements")}
        return [GcsRow(replacements | fields, "") for fields in in_use if "children" not in fields]

    @property
    def trait(self) -> ForeignTrait:
        modifiers = [TraitModifier(row.name, row.notes, row.levels) for row in self.modifiers if row.name]
        return ForeignTrait(self.name, self.levels, modifiers, self.notes, bool(tables_at(self.fields, "weapons")))

    def filled(self, text: str) -> str:
        """Returns the text as one line, with its placeholders filled in."""

        def replacement(match: re.Match[str]) -> str:
            return text_at(self.fields, "replacements", match[1])[:200] or match[1]

        return one_line(_PLACEHOLDER.sub(replacement, text[:400])) if text else ""


def rows(sheet: GcsTable, section: str) -> Iterator[GcsRow]:
    """A section's rows at every depth, in the sheet's order."""
    elsewhere = "it is not carried" if section == "other_equipment" else ""
    return _descend(tables_at(sheet, section), is_gear=section == "equipment", why_unused=elsewhere)


def traits(sheet: GcsTable) -> list[GcsRow]:
    return [*rows(sheet, "traits"), *rows(sheet, "advantages")]


def _descend(level: list[GcsTable], is_gear: bool, why_unused: str) -> Iterator[GcsRow]:
    """Yields rows and their children. `why_unused` is the reason that they inherit from a container, if any."""
    for fields in level:
        row = GcsRow(fields, why_unused)
        why_children_unused = why_unused
        state = _idle_state(fields, is_gear)
        if state and not why_unused:
            row = GcsRow(fields, f"it is {state}")
            why_children_unused = f"{row.name or 'its container'} is {state}"
        yield row
        if children := tables_at(fields, "children"):
            yield from _descend(children, is_gear, why_children_unused)


def _idle_state(fields: GcsTable, is_gear: bool) -> str:
    """Returns the words for why a row does not count, or nothing if it does."""
    if not is_gear:
        return "disabled" if fields.get("disabled") is True else ""
    if fields.get("equipped") is not True:
        return "not equipped"
    quantity = number_at(fields, "quantity")
    if quantity is None and "calc" in fields and "children" not in fields:
        quantity = 0  # GCS itself reads a missing quantity as 0; only old containers have none by design.
    return "at quantity 0" if quantity is not None and quantity <= 0 else ""
