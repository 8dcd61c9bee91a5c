"""Rosters as CSV, TSV or a Markdown table: read as people really save them, and written to be read again."""

import re
from itertools import chain, islice, repeat
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.files import cells
from campaigns.sheets import one_liners
from campaigns.sheets.encounters import by_name
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.roster import outside_the_fight
from campaigns.sheets.schema import KeyPath, Problem, Raw, put, shown, value_at
from campaigns.sheets.sheet_format import BaseFormat
from campaigns.sheets.values import entries, key_of
from engine import limits
from engine.refusal import Refusal
from engine.text import clean, nearest, quoted, with_advice
from engine.value import Value
from engine.world import BaseWorld

_ROWS_ABOVE_HEADER = 30
_MOST_COLUMNS = 500
_MOST_ROWS = 50 * limits.CHARACTERS
"""With the empty ones that a spreadsheet leaves."""
_MARKDOWN = "|"
_NAME: KeyPath = ("name",)
_OTHER_WORDS_FOR_NAME = {"creature", "monster", "npc", "animal", "charactername"}
_SUMS = {"total", "totals", "sum", "average", "ialt", "gennemsnit"}
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "null"}
_MARKDOWN_RULE = re.compile(r" *:?-+:? *|")
_LABELLED_FIGURE = re.compile(r"\b([^\W\d_]{2,12})\W{1,6}\d")


class _Header(NamedTuple):
    """The row that names the columns."""

    separator: str
    position: int
    labels: list[str]
    paths: list[KeyPath | None]
    """Where on a sheet each column goes, if that is known."""


def _rows(text: str, separator: str, most: int) -> list[list[str]]:
    rows = list(islice(cells.rows_of(text, separator), most))
    if separator == _MARKDOWN:
        return [[cell.strip(" *") for cell in row] for row in rows]
    return rows


def _paths_of(sheets: BaseFormat, labels: list[str]) -> list[KeyPath | None]:
    paths = [sheets.path_for(label) for label in labels]
    if _NAME not in paths:
        for column, label in enumerate(labels):
            if key_of(label) in _OTHER_WORDS_FOR_NAME:
                paths[column] = _NAME
    return paths


def _header(sheets: BaseFormat, text: str) -> _Header | None:
    """Returns the row with the most known headings, if one has the name and at least one more."""
    best = None
    most_known = 1
    for separator in cells.SEPARATORS:
        for position, row in enumerate(_rows(text[: 20 * limits.TEXT], separator, _ROWS_ABOVE_HEADER)):
            labels = [clean(cells.unguarded(cell[: limits.NAME * 2])).strip() for cell in row[: _MOST_COLUMNS + 1]]
            paths = _paths_of(sheets, labels)
            known = sum(path is not None for path in paths)
            if _NAME in paths and known > most_known:
                best = _Header(separator, position, labels, paths)
                most_known = known
    return best


def looks_like_roster(sheets: BaseFormat, text: str) -> bool:
    """Whether the text is a table with a name column, and that table is not just a part of one stat block."""
    header = _header(sheets, text)
    if header is None:
        return False
    if header.separator in ",;":
        return True
    rows = _rows(text[: limits.TEXT], header.separator, 2 * _ROWS_ABOVE_HEADER)
    above = rows[: header.position + 1]
    below = [row for row in rows[header.position + 1 :] if not _is_blank(row)]
    if len(_attributes_named_in(sheets, above) - set(header.paths)) >= 2:
        return False
    is_one_row_and_text = len(below) > 1 and sum(len(row) > 1 for row in below[:2]) == 1
    return not (header.separator == _MARKDOWN and is_one_row_and_text)


def _attributes_named_in(sheets: BaseFormat, rows: list[list[str]]) -> set[KeyPath]:
    text = "\n".join(" ".join(row) for row in rows)
    labels = {*_LABELLED_FIGURE.findall(text), *re.findall(r"\b[A-Z]{2}\b", text)}
    return {path for path in map(sheets.path_for, labels) if path and path[0] == "attributes"}


def _is_blank(row: list[str]) -> bool:
    """Whether the row is empty, or is the rule under a Markdown table's header."""
    return all(_MARKDOWN_RULE.fullmatch(cell) for cell in row) and (len(row) > 1 or not row[0].strip())


def _body(header: _Header, rows: list[list[str]]) -> dict[int, list[str]]:
    """Returns the rows under the header that hold anything, by their numbers in the file."""
    body = {}
    for number, row in enumerate(rows[header.position + 1 :], header.position + 2):
        is_rule = header.separator == _MARKDOWN and _is_blank(row)
        if "".join(row).strip() and not is_rule:
            body[number] = row
    if not 0 < len(body) <= limits.CHARACTERS or len(rows) > _MOST_ROWS or len(header.labels) > _MOST_COLUMNS:
        raise Refusal(
            f"a roster needs 1 to {limits.CHARACTERS:,} rows under its header, and at most {_MOST_COLUMNS} columns"
        )
    return body


def read_roster(sheets: BaseFormat, house: Value, text: str, keep_dodge: bool) -> list[Imported]:
    """Returns a character for each row of a text that `looks_like_roster`."""
    header = _header(sheets, text)
    assert header is not None
    for label, path in zip(header.labels, header.paths, strict=True):
        if path and header.paths.count(path) > 1:
            raise Refusal(f"row {header.position + 1}: two columns both mean {label}")
    rows = _rows(text, header.separator, _MOST_ROWS + 1)
    body = _body(header, rows)
    last_number = max(body)
    people: list[Imported] = []
    for number, row in body.items():
        if any(cell.strip() for cell in row[len(header.labels) :]):
            raise Refusal(
                f"row {number} has more cells than the header; put quotes around a cell that holds {header.separator!r}"
            )
        if people and header.separator == _MARKDOWN and len(row) == 1:
            people[-1].notices.append(f"line {number} is not a row of the table; skipped {quoted(row[0])}")
            continue
        found = replace(_read_row(sheets, house, header, row, keep_dodge), location=f"row {number}")
        if people and number == last_number and key_of(found.raw.get("name", "")) in _SUMS:
            people[-1].notices.append(f"row {number} sums up the others; skipped")
        elif row != rows[header.position]:
            people.append(found)
    return people


def _cells_of(sheets: BaseFormat, header: _Header, row: list[str]) -> list[Cell]:
    """Returns a cell for each column, also where the row stops short."""
    written = []
    for label, path, cell in zip(header.labels, header.paths, chain(row, repeat("")), strict=False):
        is_blank = cell.strip().lower() in _BLANKS and path not in (_NAME, ("side",), ("notes",))
        text = "" if is_blank else cells.unguarded(cell.strip())
        is_native = path is not None and (not text or _fits(sheets, path, one_liners.middle(label, text, [])))
        written.append(Cell(label, text, is_native))
    return written


def _read_row(sheets: BaseFormat, house: Value, header: _Header, row: list[str], keep_dodge: bool) -> Imported:
    paths = dict(zip(header.labels, header.paths, strict=True))
    written = _cells_of(sheets, header, row)
    found, left = sheets.read_columns(written, keep_dodge)
    notes = [found.raw.pop("notes", "")]
    for label, text, _ in left:
        if not text:
            continue
        path = paths[label] or _guessed_path(sheets, house, label, text, found.notices)
        if path:
            _put_cell(found, path, label, text)
        else:
            notes.append(f"{label}: {text}" if label else text)
            found.notices.append(f"column {quoted(label)} is not a key of a sheet; kept in the notes")
        if any(line.count(header.separator) >= len(header.labels) - 1 for line in text.split("\n")[1:]):
            found.notices.append(f"column {quoted(label)} runs over lines that look like rows; check its quotes")
    if any(notes):
        found.raw["notes"] = "\n".join(filter(None, [found.raw.get("notes", ""), *notes]))
    return replace(found, source="\n".join(f"{cell.heading}: {cell.text}" for cell in written if cell.text))


def _put_cell(found: Imported, path: KeyPath, label: str, text: str) -> None:
    already_there = found.raw.get(str(path[0]))
    if isinstance(already_there, list):
        already_there += entries(text)  # Other columns gave attacks or traits too.
    elif path in (_NAME, ("notes",)):
        put(found.raw, path, text)
    else:
        put(found.raw, path, one_liners.middle(label, text, found.notices))


def _guessed_path(sheets: BaseFormat, house: Value, label: str, text: str, notices: list[str]) -> KeyPath | None:
    """Returns where a figure under an unknown heading goes, if it could be a trait. In Fusion, 43 could not."""
    if not label or not one_liners.NUMBER.fullmatch(text):
        return None
    path = sheets.guess_label(label, house)
    if not _fits(sheets, path, text):
        return None
    near = nearest(label, sheets.labels, cutoff=0.8)
    hint = f"did you mean {near}?" if near else ""
    notices.append(with_advice(f"column {quoted(label)} is kept under {path[0]}", hint))
    return path


def _fits(sheets: BaseFormat, path: KeyPath, text: str) -> bool:
    """Whether the text is a valid value for that key of a sheet."""
    raw: Raw = {}
    put(raw, path, text)
    problems: list[Problem] = []
    sheets.character.fields[str(path[0])].read(raw[str(path[0])], (), problems)
    return not any(problem.fatal for problem in problems)


def write_roster(sheets: BaseFormat, world: BaseWorld, excel: bool = False) -> str:
    """Returns the characters as CSV."""
    plain = sheets.build_house({}, [])  # A roster has no room for the campaign's own gear, so that is written out.
    characters = by_name(world.people.values()).values()
    people = [sheets.character_raw(outside_the_fight(world, person), plain) for person in characters]
    paths = _columns_for(sheets, people)
    rows: list[list[object]] = [[_heading(sheets, path) for path in paths]]
    for raw in people:
        rows.append([value_at(raw, path) for path in paths])
    line_end = "\r\n" if excel else "\n"
    text = "".join(cells.row_text(map(_cell, row)) + line_end for row in rows)
    # Excel takes a file as UTF-8 only if it starts with a byte-order mark.
    return "\ufeff" + text if excel else text


def _columns_for(sheets: BaseFormat, people: list[Raw]) -> list[KeyPath]:
    """Returns the name, the side and every value that someone has, in the order of a sheet."""
    used: dict[KeyPath, None] = {("name",): None, ("side",): None}
    for raw in people:
        for key, value in raw.items():
            paths = [(key, inner) for inner in value] if isinstance(value, dict) else [(key,)]
            used |= dict.fromkeys(paths)
    known_first = [path for path in dict.fromkeys((*sheets.labels.values(), *used)) if path in used]
    return [path for key in sheets.character.fields for path in known_first if path[0] == key]


def _cell(value: object) -> str:
    text = "" if value is None else shown(value)
    return text if isinstance(value, int | float) else cells.guarded(text)


def _heading(sheets: BaseFormat, path: KeyPath) -> str:
    plain = len(path) == 1 or (path[0] != "wounds" and sheets.path_for(str(path[1])) == path)
    return str(path[-1]) if plain else f"{path[0]}: {path[1]}"
