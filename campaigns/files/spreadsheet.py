"""Rosters as CSV, TSV or a Markdown table: read as people really save them, and written to be read again."""

import re
from itertools import islice
from typing import NamedTuple

from campaigns.files import cells
from campaigns.sheets import one_liners
from campaigns.sheets.encounters import by_name
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.roster import outside_the_fight
from campaigns.sheets.schema import Path, Problem, Raw, put, shown, value_at
from campaigns.sheets.sheet_format import BaseFormat
from campaigns.sheets.values import entries, key_of
from engine import limits
from engine.refusal import Refusal
from engine.text import clean, nearest, quoted
from engine.value import Value
from engine.world import BaseWorld

_ROWS_ABOVE_HEADER = 30
_MOST_COLUMNS = 500
_NAME: Path = ("name",)
_OTHER_WORDS_FOR_NAME = {"creature", "monster", "npc", "animal", "charactername"}
_SUMS = {"total", "totals", "sum", "average", "ialt", "gennemsnit"}
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "null"}
_MARKDOWN_RULE = re.compile(r" *:?-+:? *|")
_LABELLED_FIGURE = re.compile(r"\b([^\W\d_]{2,12})\W{1,6}\d")


class _Header(NamedTuple):
    separator: str
    place: int
    labels: list[str]
    paths: list[Path | None]


def _rows(text: str, separator: str, most: int) -> list[list[str]]:
    rows = list(islice(cells.rows_of(text, separator), most))
    return [[cell.strip(" *") for cell in row] for row in rows] if separator == "|" else rows


def _header(sheets: BaseFormat, text: str) -> _Header | None:
    """The row that names the columns."""
    best, best_count = None, 1
    for separator in cells.SEPARATORS:
        for place, row in enumerate(_rows(text[: 20 * limits.TEXT], separator, _ROWS_ABOVE_HEADER)):
            labels = [clean(cells.unguarded(cell[: limits.NAME * 2])).strip() for cell in row[: _MOST_COLUMNS + 1]]
            paths = [sheets.path_for(label) for label in labels]
            if _NAME not in paths:
                paths = [_NAME if key_of(x) in _OTHER_WORDS_FOR_NAME else y for x, y in zip(labels, paths, strict=True)]
            known = sum(path is not None for path in paths)
            if _NAME in paths and known > best_count:
                best, best_count = _Header(separator, place, labels, paths), known
    return best


def looks_like_roster(sheets: BaseFormat, text: str) -> bool:
    """A table with a name column is none if it is only a part of one character's stat block."""
    header = _header(sheets, text)
    if header is None or header.separator in ",;":
        return header is not None
    rows = _rows(text[: limits.TEXT], header.separator, 2 * _ROWS_ABOVE_HEADER)
    above = "\n".join(" ".join(row) for row in rows[: header.place + 1])
    paths = {
        sheets.path_for(label) for label in {*_LABELLED_FIGURE.findall(above), *re.findall(r"\b[A-Z]{2}\b", above)}
    }
    attributes = {path for path in paths if path and path[0] == "attributes"} - set(header.paths)
    below = [row for row in rows[header.place + 1 :] if not _is_blank(row)]
    is_one_with_text = header.separator == "|" and sum(len(row) > 1 for row in below[:2]) == 1 < len(below)
    return len(attributes) < 2 and not is_one_with_text


def _is_blank(row: list[str]) -> bool:
    return all(_MARKDOWN_RULE.fullmatch(cell) for cell in row) and (len(row) > 1 or not row[0].strip())


def read_roster(sheets: BaseFormat, house: Value, text: str, keep_dodge: bool) -> list[Imported]:
    header = _header(sheets, text)
    assert header is not None
    separator, place, labels, paths = header
    rows = _rows(text, separator, 50 * limits.CHARACTERS + 1)
    if twice := next((x for x, path in zip(labels, paths, strict=True) if path and paths.count(path) > 1), None):
        raise Refusal(f"row {place + 1}: two columns both mean {twice}")
    body = [(number, row) for number, row in enumerate(rows[place + 1 :], place + 2) if "".join(row).strip()]
    body = [(number, row) for number, row in body if separator != "|" or not _is_blank(row)]
    if not 0 < len(body) <= limits.CHARACTERS or len(rows) > 50 * limits.CHARACTERS or len(labels) > _MOST_COLUMNS:
        raise Refusal(f"a roster needs 1 to {limits.CHARACTERS:,} rows under its header, and at most 500 columns")
    people: list[Imported] = []
    for number, row in body:
        if any(cell.strip() for cell in row[len(labels) :]):
            raise Refusal(
                f"row {number} has more cells than the header; put quotes around a cell that holds {separator!r}"
            )
        if people and separator == "|" and len(row) == 1:
            people[-1].notices.append(f"line {number} is not a row of the table; skipped {quoted(row[0])}")
            continue
        found = _read_row(sheets, house, header, row, keep_dodge)._replace(place=f"row {number}")
        if people and number == body[-1][0] and key_of(found.raw.get("name", "")) in _SUMS:
            people[-1].notices.append(f"row {number} sums up the others; skipped")
        elif row != rows[place]:
            people.append(found)
    return people


def _read_row(sheets: BaseFormat, house: Value, header: _Header, row: list[str], keep_dodge: bool) -> Imported:
    paths = dict(zip(header.labels, header.paths, strict=True))
    written = []
    for label, path, cell in zip(header.labels, header.paths, [*row, *[""] * len(header.labels)], strict=False):
        is_blank = cell.strip().lower() in _BLANKS and path not in (_NAME, ("side",), ("notes",))
        text = "" if is_blank else cells.unguarded(cell.strip())
        is_native = path is not None and (not text or _fits(sheets, path, one_liners.middle(label, text, [])))
        written.append(Cell(label, text, is_native))
    found, left = sheets.read_columns(written, keep_dodge)
    notes = [found.raw.pop("notes", "")]
    for label, text, _ in (cell for cell in left if cell.text):
        if path := paths[label] or _guessed_path(sheets, house, label, text, found.notices):
            _put_cell(found, path, label, text)
        else:
            notes.append(f"{label}: {text}" if label else text)
            found.notices.append(f"column {quoted(label)} is not a key of a sheet; kept in the notes")
        if sum(line.count(header.separator) >= len(header.labels) - 1 for line in text.split("\n")[1:]):
            found.notices.append(f"column {quoted(label)} runs over lines that look like rows; check its quotes")
    if any(notes):
        found.raw["notes"] = "\n".join(filter(None, [found.raw.get("notes", ""), *notes]))
    return found._replace(source="\n".join(f"{cell.heading}: {cell.text}" for cell in written if cell.text))


def _put_cell(found: Imported, path: Path, label: str, text: str) -> None:
    if isinstance(listed := found.raw.get(str(path[0])), list):
        listed += entries(text)  # Other columns gave attacks or traits too.
    else:
        put(found.raw, path, text if path in (_NAME, ("notes",)) else one_liners.middle(label, text, found.notices))


def _guessed_path(sheets: BaseFormat, house: Value, label: str, text: str, notices: list[str]) -> Path | None:
    """A figure under an unknown heading is a trait if it could be one, as an age of 43 could not be in Fusion."""
    if not label or not one_liners.NUMBER.fullmatch(text):
        return None
    path = sheets.guess_label(label, house)
    if not _fits(sheets, path, text):
        return None
    near = nearest(label, sheets.labels, cutoff=0.8)
    notices.append(f"column {quoted(label)} is kept under {path[0]}" + (f"; did you mean {near}?" if near else ""))
    return path


def _fits(sheets: BaseFormat, path: Path, text: str) -> bool:
    raw: Raw = {}
    put(raw, path, text)
    problems: list[Problem] = []
    sheets.character.fields[str(path[0])].read(raw[str(path[0])], (), problems)
    return not any(problem.fatal for problem in problems)


def write_roster(sheets: BaseFormat, world: BaseWorld, excel: bool = False) -> str:
    """Excel takes a file as UTF-8 only if it starts with a byte-order mark."""
    plain = sheets.build_house({}, [])  # A roster has no place for the campaign's own gear, so that is written out.
    people = [sheets.character_raw(outside_the_fight(world, p), plain) for p in by_name(world.people.values()).values()]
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
    rows = [[_heading(sheets, path) for path in paths], *([value_at(raw, path) for path in paths] for raw in people)]
    return "\ufeff" * excel + "".join(cells.row_text(map(_cell, row)) + ("\r\n" if excel else "\n") for row in rows)


def _cell(value: object) -> str:
    text = "" if value is None else shown(value)
    return text if isinstance(value, int | float) else cells.guarded(text)


def _heading(sheets: BaseFormat, path: Path) -> str:
    plain = len(path) == 1 or (path[0] != "wounds" and sheets.path_for(str(path[1])) == path)
    return str(path[-1]) if plain else f"{path[0]}: {path[1]}"
