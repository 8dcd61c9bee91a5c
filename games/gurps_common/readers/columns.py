"""A roster's row whose columns are those of a stat block: `HT 12/7`, Damage, Per, a list of skills."""

import re
from collections.abc import Callable

from campaigns.sheets.imported import Cell, Imported
from games.gurps_common.readers.record import Record, one_line
from games.gurps_common.readers.statblocks.blocks import read_parts
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, FIGURE_NAME, keys_of, section_kind
from games.gurps_common.readers.statblocks.sections import Figure, Parts, Passage
from games.gurps_common.readers.statblocks.text import plain_signs

_FIGURE_HEADING = re.compile(FIGURE_NAME)
_FIGURE = re.compile(r"[+-]?\d{1,6}(?:[.,]\d{1,3})?(?![\w.,])|(?:no|none|n/a)$", re.IGNORECASE)
_TAKES_WORDS = ("damage", "thrust", "swing", "dr", "parry", "encumbrance", "other")
_LONGEST_CELL = 5_000


def read_row(
    cells: list[Cell], to_sheet: Callable[[Record], Imported], is_foreign: bool = False
) -> tuple[Imported, list[Cell]]:
    """What the row says as a stat block, and the other cells. A row that is all in the sheet's own keys is left."""
    parts, left = Parts([], []), []
    for cell in cells:
        heading, text = one_line(cell.heading), plain_signs(cell.text[:_LONGEST_CELL])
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
    record = Record()
    read_parts(record, parts)
    return to_sheet(record), left


def _could_be_figure(keys: list[str], text: str) -> bool:
    """Anything else is left to be refused as the sheet's own key."""
    return not text or keys[0] in _TAKES_WORDS or bool(_FIGURE.match(text))


def _is_written_out(cell: Cell, kind: str) -> bool:
    if not any(map(str.isalpha, cell.text)) or re.match(r'\[ *["{]', cell.text):
        return False
    return not cell.is_native or (kind == "attacks" and bool(DICE_IN_TEXT.search(cell.text)))
