"""Rosters as CSV or TSV: read as people really save them, and written so that a spreadsheet takes names as text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from campaigns.sheets import one_liners
from campaigns.sheets.encounters import by_name
from campaigns.sheets.imported import Imported
from campaigns.sheets.schema import Path, Problem, put, shown, value_at
from campaigns.sheets.sheet_format import AnyFormat, format_of
from campaigns.sheets.values import key_of
from engine import limits
from engine.refusal import Refusal
from engine.text import clean, nearest, quoted
from engine.value import Value
from engine.world import AnyWorld

_ROWS_ABOVE_HEADER = 30
_FORMULA = re.compile(r"'*[=+\-@]")
_SUMS = {"total", "totals", "sum", "average", "ialt", "gennemsnit"}
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "null"}


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _header(sheets: AnyFormat, text: str) -> tuple[str, int] | None:
    """The delimiter and the place of the row that names the columns."""
    best, best_count = None, 1
    for delimiter in ",;\t|":
        try:
            for place, row in enumerate(islice(_rows(text, delimiter), _ROWS_ABOVE_HEADER)):
                paths = [sheets.path_for(cell[: limits.NAME * 2]) for cell in row[:500]]
                known = sum(path is not None for path in paths)
                if ("name",) in paths and known > best_count:
                    best, best_count = (delimiter, place), known
        except csv.Error:
            continue
    return best


def looks_like_roster(sheets: AnyFormat, text: str) -> bool:
    return _header(sheets, text) is not None


def read_roster(sheets: AnyFormat, house: Value, text: str) -> list[Imported]:
    delimiter, place = _header(sheets, text) or (",", 0)
    try:
        rows = list(_rows(text, delimiter))
    except csv.Error as error:
        raise Refusal(f"it is not a readable spreadsheet: {error}") from None
    header = [clean(_unguarded(cell)).strip() for cell in rows[place]]
    paths = [sheets.path_for(label) for label in header]
    if twice := next(
        (label for label, path in zip(header, paths, strict=True) if path and paths.count(path) > 1), None
    ):
        raise Refusal(f"row {place + 1}: two columns both mean {twice}")
    body = [(number, row) for number, row in enumerate(rows[place + 1 :], place + 2) if any(map(str.strip, row))]
    if not body or len(body) > limits.CHARACTERS or len(header) > 500:
        raise Refusal(f"a roster needs 1 to {limits.CHARACTERS:,} rows under its header, and at most 500 columns")
    people: list[Imported] = []
    for number, row in body:
        if any(cell.strip() for cell in row[len(header) :]):
            raise Refusal(
                f"row {number} has more cells than the header; put quotes around a cell that holds {delimiter!r}"
            )
        found = _read_row(sheets, house, header, paths, row, number)
        if people and number == body[-1][0] and key_of(found.raw.get("name", "")) in _SUMS:
            people[-1].notices.append(f"row {number} sums up the others; skipped")
        elif row != rows[place]:
            people.append(found)
    return people


def _read_row(
    sheets: AnyFormat, house: Value, header: list[str], paths: list[Path | None], row: list[str], number: int
) -> Imported:
    found = Imported({}, [], f"row {number}")
    notes = []
    for label, path, cell in zip(header, paths, row, strict=False):
        guarded, cell = cell.strip(), _unguarded(cell.strip())
        if guarded.lower() in _BLANKS and (not cell or path not in (("name",), ("side",), ("notes",))):
            continue
        if path is None and label and one_liners.NUMBER.fullmatch(cell):
            path = sheets.guess_label(label, house)
            near = nearest(label, sheets.labels, cutoff=0.8)
            found.notices.append(
                f"column {quoted(label)} is kept under {path[0]}" + (f"; did you mean {near}?" if near else "")
            )
            if not _fits(sheets, path, cell):
                path = None
                found.notices.pop()
        if path is None:
            notes.append(f"{label}: {cell}" if label else cell)
            found.notices.append(f"column {quoted(label)} is not a key of a sheet; kept in the notes")
        else:
            put(
                found.raw,
                path,
                cell if path in (("name",), ("notes",)) else one_liners.middle(label, cell, found.notices),
            )
    if notes:
        found.raw["notes"] = "\n".join([found.raw.get("notes", ""), *notes]).strip()
    return found


def _fits(sheets: AnyFormat, path: Path, cell: str) -> bool:
    """Whether a figure under an unknown heading could be a trait, as an age of 43 could not be in Fusion."""
    problems: list[Problem] = []
    sheets.character.fields[str(path[0])].read({path[1]: cell}, (), problems)
    return not any(problem.fatal for problem in problems)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(value: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running `=1+1`."""
    text = "" if value is None else shown(value)
    return f"'{text}" if not isinstance(value, int | float) and _FORMULA.match(text) else text


def write_roster(world: AnyWorld) -> str:
    sheets = format_of(world.rules)
    plain = sheets.build_house({}, [])  # A roster has no place for the campaign's own gear, so that is written out.
    people = [sheets.character_raw(person, plain) for person in by_name(world.people.values()).values()]
    used: dict[Path, None] = {}
    for raw in people:
        for key, value in raw.items():
            used |= dict.fromkeys([(key, inner) for inner in value] if isinstance(value, dict) else [(key,)])
    paths = [
        path
        for key in sheets.character.fields
        for path in dict.fromkeys((*sheets.labels.values(), *used))
        if path[0] == key and (path in used or key in ("name", "side"))
    ]
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(_heading(sheets, path) for path in paths)
    writer.writerows([_guarded(value_at(raw, path)) for path in paths] for raw in people)
    return output.getvalue()


def _heading(sheets: AnyFormat, path: Path) -> str:
    plain = len(path) == 1 or (path[0] != "wounds" and sheets.path_for(str(path[1])) == path)
    return str(path[-1]) if plain else f"{path[0]}: {path[1]}"
