"""Tables of figures, weapons, skills and armor, written out as the lines that a stat block would have."""

import re
from collections.abc import Callable

from games.gurps_common.readers.foreign_sheet import ATTRIBUTES
from games.gurps_common.readers.statblocks.labels import FIGURE_NAME, keys_of, section_kind

_LONGEST_ROW = 2_000
_FIGURE_LABEL = re.compile(FIGURE_NAME)
_RULE = re.compile(r"[-=:|+ ]*")
_NAME_COLUMNS = {"name", "creature", "monster", "npc", "character", "animal"}
_LEVEL_COLUMNS = ("level", "lvl", "skill level", "sl", "to hit", "roll", "score", "value", "skill")
_DAMAGE_COLUMNS = ("damage", "dmg", "dam")
_BOOKKEEPING = {"", "value", "score", "level", "cost", "points", "pts", "notes", "base", "modifier", "current", "max"}
_PLAIN_HEADINGS = _BOOKKEEPING | {"attribute", "attributes", "attr", "stat", "stats", "characteristic", "secondary"}

Row = dict[str, str]
"""The cells by their headings, in lower case."""


def without_tables(lines: list[str]) -> list[list[str]]:
    """For each line, the lines that take its place."""
    result = [[line] for line in lines]
    at = 0
    while at < len(lines):
        header = _cells(lines[at])
        body = _body(lines, at, header) if len(header) > 1 and not re.search(r"\d(?!/2|D)", lines[at]) else {}
        rewritten = _rewritten(header, list(body.values())) if body else None
        if rewritten is None:
            is_header = len(header) > 1 and "|" in lines[at] and {cell.lower() for cell in header} <= _PLAIN_HEADINGS
            result[at] = [] if is_header else result[at]
            at += 1
            continue
        for index in range(at, max(body) + 1):
            result[index] = []
        for index, written in zip(body, rewritten, strict=True):
            result[index] = written
        at = max(body) + 1
    return result


def _cells(line: str, count: int = 0) -> list[str]:
    """Without bars, wide gaps part the cells; and single spaces do if that gives only labels, or `count` cells."""
    if len(line) > _LONGEST_ROW:
        return [line]
    if "|" in line:
        inner = line.removeprefix("|").removesuffix("|") if line.startswith("|") else line.removesuffix("|")
        return [cell.strip().rstrip(":") for cell in inner.split("|")]
    wide, words = re.split(r"  +", line.strip()), line.replace("Basic ", "").split()
    if len(words) == count != len(wide) or (not count and all(_is_label(word.rstrip(":")) for word in words)):
        wide = words
    return [cell.rstrip(":") for cell in wide]


def _is_label(cell: str) -> bool:
    return bool(_FIGURE_LABEL.fullmatch(cell))


def _body(lines: list[str], at: int, header: list[str]) -> dict[int, list[str]]:
    """The rows under a header, by their place among the lines. Each has a figure, so none is a header itself."""
    rows: dict[int, list[str]] = {}
    for index in range(at + 1, len(lines)):
        if _RULE.fullmatch(lines[index]) and index - max(at, next(reversed(rows), at)) < 4:
            if rows and not lines[index]:
                break
            continue
        cells = _cells(lines[index], len(header))
        is_barred = "|" in lines[at] and "|" in lines[index]
        if not re.search(r"\d", lines[index]) or not (is_barred or len(cells) == len(header)):
            break
        if any(cells[len(header) :]):
            break
        rows[index] = [*cells, *[""] * len(header)][: len(header)]
    return rows


def _rewritten(header: list[str], body: list[list[str]]) -> list[list[str]] | None:
    """The lines for each row, or None if this is no table that is known."""
    words = [cell.lower() for cell in header]
    keys = {key for cell in header if _is_label(cell) for key in keys_of(cell)}
    write: Callable[[Row], str] | None = None
    if all(_is_label(row[0]) for row in body) and not _is_label(header[0]):
        creatures = [index for index, word in enumerate(words) if index and word not in _PLAIN_HEADINGS]
        if len(creatures) < 2 or any(_is_label(cell) for row in body for cell in row[1:]):
            return None
        labels = ["Name", *(row[0] for row in body)]
        columns = [_figure_lines(labels, [row[index] for row in (header, *body)]) for index in creatures]
        return [[line for lines in columns for line in lines], *[[]] * (len(body) - 1)]
    if not keys & {*ATTRIBUTES[1:], "hp", "dodge", "speed"} and not _is_label(header[0]):
        if any(word in _DAMAGE_COLUMNS for word in words):
            write = _weapon_line
        elif "dr" in keys:
            write = _armor_line
        elif section_kind(words[0]) == "skills" or words[0] in ("skill", "spell", "technique", "maneuver", "name"):
            write = _skill_line if any(word in _LEVEL_COLUMNS for word in words[1:]) else None
    if write:
        return [[write(dict(zip(words, row, strict=True)) | {"": row[0]})] for row in body]
    if sum(map(_is_label, header)) < 2:
        return None
    return [[] if row[0].lower() in ("cost", "points", "pts") else _figure_lines(header, row) for row in body]


def _figure_lines(labels: list[str], values: list[str]) -> list[str]:
    names, figures, others = [], [], []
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


def _first(row: Row, headings: tuple[str, ...], pattern: str = ".") -> str:
    return next((row[heading] for heading in headings if re.match(pattern, row.get(heading, ""))), "")


def _weapon_line(row: Row) -> str:
    level = _first(row, _LEVEL_COLUMNS, r"\d{1,2}$")
    used = ("", *_LEVEL_COLUMNS, *_DAMAGE_COLUMNS, "type", "usage", "mode")
    name = f"{row['']} {_first(row, ('usage', 'mode'))}".strip()
    damage = f"{_first(row, _DAMAGE_COLUMNS)} {row.get('type', '')}".strip()
    rest = [f"{key} {cell}" for key, cell in list(row.items())[1:] if key not in used and cell.strip("-")]
    return (f"{name} ({level}): " if level else f"Weapons: {name}: ") + ", ".join([damage, *rest])


def _armor_line(row: Row) -> str:
    places = _first(row, ("location", "locations", "covers", "coverage"))
    return f"Armor: {row['']} ({places + ', ' if places else ''}DR {row.get('dr', '')})"


def _skill_line(row: Row) -> str:
    level = _first(row, _LEVEL_COLUMNS, r"\d{1,2}\b")
    return f"Skills: {row['']}-{level}."
