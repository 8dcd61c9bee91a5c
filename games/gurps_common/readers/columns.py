"""A roster's row whose columns are those of a stat block: `HT 12/7`, Damage, Per, a list of skills."""

import re
from collections.abc import Callable
from contextlib import suppress

from campaigns.sheets import values
from campaigns.sheets.imported import Cell, Imported
from engine import limits
from engine.refusal import Refusal
from games.gurps_common.readers.foreign_sheet import ForeignSheet, one_line
from games.gurps_common.readers.statblocks.blocks import read_parts
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, FIGURE_NAME, keys_of, section_kind
from games.gurps_common.readers.statblocks.sections import Figure, Parts, Passage
from games.gurps_common.readers.statblocks.text import plain_signs
from games.gurps_common.readers.written_damage import TYPE

_FIGURE_HEADING = re.compile(FIGURE_NAME)
_FIGURE = re.compile(r"[+-]?\d{1,6}(?:[.,]\d{1,3})?(?![\w.,])|(?:no|none|n/a)$", re.IGNORECASE)
_TAKES_WORDS = ("damage", "thrust", "swing", "dr", "parry", "encumbrance", "other")
_LONGEST_CELL = 5_000


def read_row(
    cells: list[Cell], to_sheet: Callable[[ForeignSheet], Imported], is_foreign: bool = False
) -> tuple[Imported, list[Cell]]:
    """What the row says as a stat block, and the other cells. A row that is all in the sheet's own keys is left."""
    parts, left = Parts([], []), []
    for cell in _with_one_attack(cells):
        heading, text = one_line(cell.heading), _plain(cell.text)
        kind = section_kind(heading)
        if _FIGURE_HEADING.fullmatch(heading) and _could_be_figure(keys := keys_of(heading), text):
            parts.figures.append(Figure(keys, heading, " ".join(text.split())))
            is_foreign |= not cell.is_native and keys != ["other"] and (bool(text) or keys[0] in ("per", "fp", "sm"))
        elif kind in ("skills", "traits", "gear", "attacks") and _is_written_out(cell, kind):
            parts.passages.extend(Passage(kind, heading, " ".join(line.split())) for line in text.split("\n"))
            is_foreign = True
        else:
            left.append(cell)
    if not is_foreign:
        return Imported({}, []), cells
    foreign = ForeignSheet()
    read_parts(foreign, parts)
    return to_sheet(foreign), left


def _with_one_attack(cells: list[Cell]) -> list[Cell]:
    """Columns for an attack's name, level and type of damage go with the one for its dice."""

    def first(headings: str, pattern: str) -> Cell | None:
        fitting = (cell for cell in cells if re.fullmatch(pattern, cell.text, re.IGNORECASE))
        return next((cell for cell in fitting if re.fullmatch(headings, cell.heading, re.IGNORECASE)), None)

    damage = first("damage|dmg|dam", rf"(?:{DICE_IN_TEXT.pattern})[^/]{{0,200}}")
    name, level = first("attack|weapon", r"\D{1,60}"), first("(?:attack )?(?:skill|level)|to hit", r"\d\d?")
    kind = first("(?:damage )?type", TYPE)
    if not damage or not (name or level or kind):
        return cells
    text = " ".join(
        filter(None, [name and name.text, level and f"skill {level.text},", damage.text, kind and kind.text])
    )
    return [*(cell for cell in cells if cell not in (damage, name, level, kind)), damage._replace(text=text)]


def _plain(text: str) -> str:
    """A spreadsheet may write 2 as `2.0` or `2E+00`."""
    with suppress(Refusal):
        if text[:1] not in "+-" and not re.search(r",\d{3}", text):
            return f"{values.number(text, 0, limits.POINTS):g}"
    return plain_signs(text[:_LONGEST_CELL])


def _could_be_figure(keys: list[str], text: str) -> bool:
    """Anything else is left to be refused as the sheet's own key."""
    return not text or keys[0] in _TAKES_WORDS or bool(_FIGURE.match(text))


def _is_written_out(cell: Cell, kind: str) -> bool:
    if not any(map(str.isalpha, cell.text)) or re.match(r'\[ *["{]', cell.text):
        return False
    return not cell.is_native or (kind == "attacks" and bool(DICE_IN_TEXT.search(cell.text)))
