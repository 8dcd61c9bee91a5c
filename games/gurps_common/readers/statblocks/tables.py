"""Tables of figures, weapons, skills and armor, written out as the lines that a stat block would have."""

import re
from collections.abc import Callable

from games.gurps_common.readers.statblocks.labels import FIGURE_NAME, keys_of, section_kind

_LONGEST_ROW = 2_000
_FIGURE_LABEL = re.compile(FIGURE_NAME)
_RULE = re.compile(r"[-=:|+ ]*")
"""A line under a header or between rows, or a blank one."""
_FIGURE_IN_A_HEADER = re.compile(r"\d(?!/2|D)")
"""A digit that no header has. `1/2D` is a heading."""
_DIGIT = re.compile(r"\d")
_WIDE_GAP = re.compile(r"  +")
_OF_A_CREATURE = {"DX", "IQ", "HT", "hp", "dodge", "speed"}
"""Figures that no table of weapons, armor or skills has."""
_SKILL_COLUMNS = ("skill", "spell", "technique", "maneuver", "name")
_NAME_COLUMNS = {"name", "creature", "monster", "npc", "character", "animal"}
_LEVEL_COLUMNS = ("level", "lvl", "skill level", "sl", "to hit", "roll", "score", "value", "skill")
_DAMAGE_COLUMNS = ("damage", "dmg", "dam")
_BOOKKEEPING = {"", "value", "score", "level", "cost", "points", "pts", "notes", "base", "modifier", "current", "max"}
_PLAIN_HEADINGS = _BOOKKEEPING | {"attribute", "attributes", "attr", "stat", "stats", "characteristic", "secondary"}

TableRow = dict[str, str]
"""The cells by their headings, in lower case. The first cell is also under an empty heading."""


def without_tables(lines: list[str]) -> list[list[str]]:
    """Returns, for each line, the lines that are to stand for it."""
    result = [[line] for line in lines]
    at = 0
    while at < len(lines):
        header = _cells(lines[at])
        could_be_header = len(header) > 1 and not (_FIGURE_IN_A_HEADER.search(lines[at]) or _RULE.fullmatch(lines[at]))
        body = _body(lines, at, header) if could_be_header else {}
        rewritten = _rewritten(header, list(body.values())) if body else None
        if rewritten is None:
            if len(header) > 1 and "|" in lines[at]:
                result[at] = _without_plain_headings(lines[at], header)
            at += 1
            continue
        for position in range(at, max(body) + 1):
            result[position] = []
        for position, written in zip(body, rewritten, strict=True):
            result[position] = written
        at = max(body) + 1
    return result


def _without_plain_headings(line: str, cells: list[str]) -> list[str]:
    """Returns what is left of a header like `Stat | Value | Enraged`, in a form that is not taken for a name."""
    others = [cell for cell in cells if cell.lower() not in _PLAIN_HEADINGS]
    if not others:
        return []
    is_a_header = all(cell and cell.lower() in _PLAIN_HEADINGS for cell in cells[:2])
    return [f"Further columns: {', '.join(others)}"] if is_a_header else [line]


def _cells(line: str, count: int = 0) -> list[str]:
    """Cuts a line at bars, or else at wide gaps; or at single spaces, if that gives `count` cells or only labels."""
    if len(line) > _LONGEST_ROW:
        return [line]
    if "|" in line:
        inner = line.removeprefix("|").removesuffix("|")
        return [cell.strip().rstrip(":") for cell in inner.split("|")]
    cells = _WIDE_GAP.split(line.strip())
    words = line.replace("Basic ", "").split()
    only_words_fit = len(words) == count and len(cells) != count
    if only_words_fit or (not count and all(_is_label(word.rstrip(":")) for word in words)):
        cells = words
    return [cell.rstrip(":") for cell in cells]


def _is_label(cell: str) -> bool:
    return bool(_FIGURE_LABEL.fullmatch(cell))


def _body(lines: list[str], at: int, header: list[str]) -> dict[int, list[str]]:
    """Returns the rows under a header, by their positions among the lines. Each has a figure, so none is a header."""
    rows: dict[int, list[str]] = {}
    width = len(header)
    last_row = at
    for position in range(at + 1, len(lines)):
        line = lines[position]
        if _RULE.fullmatch(line) and position - last_row < 4:
            if rows and not line:
                break
            continue
        cells = _cells(line, width)
        is_barred = "|" in lines[at] and "|" in line
        fits = (is_barred or len(cells) == width) and not any(cells[width:])
        if not fits or not _DIGIT.search(line):
            break
        padding = ["" for _ in range(len(cells), width)]
        rows[position] = cells[:width] + padding
        last_row = position
    return rows


def _rewritten(header: list[str], body: list[list[str]]) -> list[list[str]] | None:
    """Returns the lines for each row, or None if this is no table that is known."""
    if all(_is_label(row[0]) for row in body) and not _is_label(header[0]):
        return _creatures_in_columns(header, body)
    if write := _writer_for(header):
        headings = [cell.lower() for cell in header]
        rows = [dict(zip(headings, row, strict=True)) | {"": row[0]} for row in body]
        return [[write(row)] for row in rows]
    if sum(map(_is_label, header)) < 2:
        return None
    return [[] if row[0].lower() in ("cost", "points", "pts") else _figure_lines(header, row) for row in body]


def _creatures_in_columns(header: list[str], body: list[list[str]]) -> list[list[str]] | None:
    """Rewrites a table that has a figure to a row and a creature to a column. All its lines go to the first row."""
    columns = [column for column in range(1, len(header)) if header[column].lower() not in _PLAIN_HEADINGS]
    if len(columns) < 2 or any(_is_label(cell) for row in body for cell in row[1:]):
        return None
    labels = ["Name", *(row[0] for row in body)]
    rewritten: list[list[str]] = [[] for _ in body]
    for column in columns:
        rewritten[0] += _figure_lines(labels, [row[column] for row in (header, *body)])
    return rewritten


def _writer_for(header: list[str]) -> Callable[[TableRow], str] | None:
    """Returns what writes a row as a line, if the table is one of weapons, armor or skills."""
    headings = [cell.lower() for cell in header]
    keys = {key for cell in header if _is_label(cell) for key in keys_of(cell)}
    if keys & _OF_A_CREATURE or _is_label(header[0]):
        return None
    if any(heading in _DAMAGE_COLUMNS for heading in headings):
        return _weapon_line
    if "dr" in keys:
        return _armor_line
    lists_skills = section_kind(headings[0]) in ("skills", "spells") or headings[0] in _SKILL_COLUMNS
    if lists_skills and any(heading in _LEVEL_COLUMNS for heading in headings[1:]):
        return _skill_line
    return None


def _figure_lines(labels: list[str], values: list[str]) -> list[str]:
    """Writes one creature's cells as lines: its name first, then its figures, then the rest."""
    names = []
    figures = []
    others = []
    for index, (label, value) in enumerate(zip(labels, values, strict=True)):
        if not value:
            continue
        if _is_label(label):
            figures.append(f"{label}: {value}")
        elif label.lower() in _NAME_COLUMNS or (not index and not label and value.lower() not in _BOOKKEEPING):
            names += ["", f"Name: {value}"]
        else:
            others.append(f"{label or 'Note'}: {value}")
    return [*names, *figures, *others]


def _first(row: TableRow, headings: tuple[str, ...], pattern: str = ".") -> str:
    """Returns the first cell under one of the headings that begins with a match of `pattern`, or nothing."""
    return next((row[heading] for heading in headings if re.match(pattern, row.get(heading, ""))), "")


def _weapon_line(row: TableRow) -> str:
    level = _first(row, _LEVEL_COLUMNS, r"\d{1,2}$")
    used = ("", *_LEVEL_COLUMNS, *_DAMAGE_COLUMNS, "type", "usage", "mode")
    name = f"{row['']} {_first(row, ('usage', 'mode'))}".strip()
    damage = f"{_first(row, _DAMAGE_COLUMNS)} {row.get('type', '')}".strip()
    rest = [f"{key} {cell}" for key, cell in list(row.items())[1:] if key not in used and cell.strip("-")]
    figures = ", ".join([damage, *rest])
    return f"{name} ({level}): {figures}" if level else f"Weapons: {name}: {figures}"


def _armor_line(row: TableRow) -> str:
    dr = f"DR {row.get('dr', '')}"
    if parts := _first(row, ("location", "locations", "covers", "coverage")):
        return f"Armor: {row['']} ({parts}, {dr})"
    return f"Armor: {row['']} ({dr})"


def _skill_line(row: TableRow) -> str:
    level = _first(row, _LEVEL_COLUMNS, r"\d{1,2}\b")
    heading = "Spells" if "spell" in row or "spells" in row else "Skills"
    return f"{heading}: {row['']}-{level}."
