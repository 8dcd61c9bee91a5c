"""A roster's row whose columns are those of a stat block: `HT 12/7`, Damage, Per, a list of skills."""

import re
from collections.abc import Callable
from contextlib import suppress

from campaigns.sheets import values
from campaigns.sheets.imported import Cell, Imported
from engine import limits
from engine.refusal import Refusal
from games.gurps_common.readers.foreign_sheet import ForeignSheet, one_line
from games.gurps_common.readers.statblocks.blocks import read_contents
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, FIGURE_NAME, keys_of, section_kind
from games.gurps_common.readers.statblocks.sections import Contents, Passage, StatedFigure
from games.gurps_common.readers.statblocks.text import plain_signs
from games.gurps_common.readers.written_damage import TYPE

_FIGURE_HEADING = re.compile(FIGURE_NAME)
_FIGURE = re.compile(r"[+-]?\d{1,6}(?:[.,]\d{1,3})?(?![\w.,])|(?:no|none|n/a)$", re.IGNORECASE)
"""A cell that opens with a number, or says that there is none."""
_TAKES_WORDS = ("damage", "thrust", "swing", "dr", "parry", "encumbrance", "other")
_ONLY_IN_THE_FOURTH_EDITION = ("per", "fp", "sm")
_LISTS = ("skills", "spells", "traits", "gear", "attacks")
_THOUSANDS = re.compile(r",\d{3}")
_JSON_LIST = re.compile(r'\[ *["{]')
"""The start of a list as our own export writes it."""
_LONGEST_CELL = 5_000


def read_row(
    cells: list[Cell], to_sheet: Callable[[ForeignSheet], Imported], is_foreign: bool = False
) -> tuple[Imported, list[Cell]]:
    """Returns what the row says as a stat block, and the other cells. A row all in the sheet's own keys is left."""
    contents = Contents(figures=[], passages=[])
    left = []
    for cell in _with_one_attack(cells):
        heading = one_line(cell.heading)
        text = _plain(cell.text)
        kind = section_kind(heading)
        keys = keys_of(heading) if _FIGURE_HEADING.fullmatch(heading) else []
        if keys and _could_be_figure(keys, text):
            contents.figures.append(StatedFigure(keys, heading, " ".join(text.split())))
            is_foreign |= _is_foreign_figure(cell, keys, text)
        elif kind in _LISTS and _is_written_out(cell, kind):
            contents.passages.extend(Passage(kind, heading, " ".join(line.split())) for line in text.split("\n"))
            is_foreign = True
        else:
            left.append(cell)
    if not is_foreign:
        return Imported({}, []), cells
    foreign = ForeignSheet()
    read_contents(foreign, contents)
    return to_sheet(foreign), left


def _is_foreign_figure(cell: Cell, keys: list[str], text: str) -> bool:
    if cell.is_native or keys == ["other"]:
        return False
    return bool(text) or keys[0] in _ONLY_IN_THE_FOURTH_EDITION


def _first_cell(cells: list[Cell], heading: str, text: str) -> Cell | None:
    """Returns the first cell whose heading and text match those two patterns."""
    for cell in cells:
        if re.fullmatch(text, cell.text, re.IGNORECASE) and re.fullmatch(heading, cell.heading, re.IGNORECASE):
            return cell
    return None


def _with_one_attack(cells: list[Cell]) -> list[Cell]:
    """Merges the columns for an attack's name, level and type of damage into the one for its dice."""
    damage = _first_cell(cells, heading="damage|dmg|dam", text=rf"(?:{DICE_IN_TEXT.pattern})[^/]{{0,200}}")
    name = _first_cell(cells, heading="attack|weapon", text=r"\D{1,60}")
    level = _first_cell(cells, heading="(?:attack )?(?:skill|level)|to hit", text=r"\d\d?")
    kind = _first_cell(cells, heading="(?:damage )?type", text=TYPE)
    if not damage or not (name or level or kind):
        return cells
    words = []
    if name:
        words.append(name.text)
    if level:
        words.append(f"skill {level.text},")
    words.append(damage.text)
    if kind:
        words.append(kind.text)
    others = [cell for cell in cells if cell not in (damage, name, level, kind)]
    return [*others, damage._replace(text=" ".join(words))]


def _plain(text: str) -> str:
    """Returns a cell's text with plain signs and numbers. A spreadsheet may write 2 as `2.0` or `2E+00`."""
    with suppress(Refusal):
        if text[:1] not in "+-" and not _THOUSANDS.search(text):
            return f"{values.number(text, 0, limits.POINTS):g}"
    return plain_signs(text[:_LONGEST_CELL])


def _could_be_figure(keys: list[str], text: str) -> bool:
    """Says whether a stat block could have that value. Any other is left to be refused as the sheet's own key."""
    return not text or keys[0] in _TAKES_WORDS or bool(_FIGURE.match(text))


def _is_written_out(cell: Cell, kind: str) -> bool:
    """Says whether a cell holds a list as a stat block would write it."""
    if not any(map(str.isalpha, cell.text)) or _JSON_LIST.match(cell.text):
        return False
    return not cell.is_native or (kind == "attacks" and bool(DICE_IN_TEXT.search(cell.text)))
