"""Looking into a GCS file without trusting the type of anything in it."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.gurps_common.readers.foreign_sheet import one_line

Table = dict[str, Any]
_PLACEHOLDER = re.compile(r"@([^@]+)@")
_LARGEST = 1e15


def at(node: object, *path: str) -> object:
    for key in path:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def text_at(node: object, *path: str) -> str:
    value = at(node, *path)
    return value if isinstance(value, str) else ""


def tables_at(node: object, *path: str) -> list[Table]:
    value = at(node, *path)
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []


def number_at(node: object, *path: str) -> float | None:
    value = at(node, *path)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return None if isinstance(value, float) and math.isnan(value) else min(max(value, -_LARGEST), _LARGEST)


def is_old(sheet: Table) -> bool:
    """In a form that stores no results."""
    return (number_at(sheet, "version") or 0) < 2


class Row(NamedTuple):
    """A trait, skill, spell, note or piece of gear."""

    fields: Table
    why_unused: str

    @property
    def name(self) -> str:
        name = self.filled(text_at(self.fields, "name") or text_at(self.fields, "description"))
        specialties = [self.filled(text_at(self.fields, key)) for key in ("specialization", "optional_specialization")]
        return f"{name} ({', '.join(filter(None, specialties))})" if any(specialties) else name

    @property
    def levels(self) -> float:
        written = text_at(self.fields, "levels")  # Versions 1 and 2 have it as text.
        stored = number_at(self.fields, "calc", "current_level") or number_at(self.fields, "levels")
        return stored or (float(written) if re.fullmatch(r"\d{1,6}(\.\d)?", written, re.ASCII) else 0)

    def filled(self, text: str) -> str:
        def replacement(match: re.Match[str]) -> str:
            return text_at(self.fields, "replacements", match[1])[:200] or match[1]

        return one_line(_PLACEHOLDER.sub(replacement, text[:400])) if text else ""


def rows(sheet: Table, section: str) -> Iterator[Row]:
    """A section's rows at every depth, in the sheet's order."""
    elsewhere = "it is not carried" if section == "other_equipment" else ""
    return _descend(tables_at(sheet, section), section == "equipment", elsewhere)


def traits(sheet: Table) -> list[Row]:
    return [*rows(sheet, "traits"), *rows(sheet, "advantages")]


def _descend(level: list[Table], is_gear: bool, inherited: str) -> Iterator[Row]:
    for fields in level:
        state = _idle_state(fields, is_gear)
        row = Row(fields, inherited or (state and f"it is {state}"))
        yield row
        if children := tables_at(fields, "children"):
            yield from _descend(children, is_gear, inherited or (state and f"{row.name or 'its container'} is {state}"))


def _idle_state(fields: Table, is_gear: bool) -> str:
    if not is_gear:
        return "disabled" if fields.get("disabled") is True else ""
    if fields.get("equipped") is not True:
        return "not equipped"
    quantity = number_at(fields, "quantity")
    if quantity is None and "calc" in fields and "children" not in fields:
        quantity = 0  # GCS itself reads a missing quantity as 0; only old containers have none by design.
    return "at quantity 0" if quantity is not None and quantity <= 0 else ""
