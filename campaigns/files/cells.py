"""The cells of CSV and TSV text: split as spreadsheets and the clipboard give them, and written so they stay text."""

import re
from collections.abc import Iterable, Iterator

SEPARATORS = ",;\t|"
_QUOTED = r'"((?:[^"]|"")*+)" *+'
# A spreadsheet may split at any separator, whichever we chose, and then run a piece that starts like a formula.
_BEFORE_A_FORMULA = r"""((?:^|[,;\t|\n])[ "]*+)"""
_UNGUARDED = re.compile(rf"{_BEFORE_A_FORMULA}(?='*+[=+\-@])")
_GUARDED = re.compile(rf"{_BEFORE_A_FORMULA}'(?='*+[=+\-@])")


def rows_of(text: str, separator: str) -> Iterator[list[str]]:
    """Unlike in the csv module, a quotation mark that does not enclose a whole cell is part of its text."""
    bar = re.escape(separator)
    quoted, plain = re.compile(rf" *+{_QUOTED}(?={bar}|\n|\Z)"), re.compile(rf"[^{bar}\n]*")
    quotes_all = text.lstrip().startswith('"')
    row: list[str] = []
    position = 0
    while position < len(text) or row:
        cell = quoted.match(text, position)
        if cell and (separator != "\t" or _is_escaped(cell[1], quotes_all)):
            row.append(cell[1].replace('""', '"'))
        else:
            cell = plain.match(text, position)
            assert cell is not None
            row.append(cell[0].lstrip(" "))
        position = cell.end() + 1
        if text[cell.end() : position] != separator:
            yield row
            row = []


def _is_escaped(inside: str, quotes_all: bool) -> bool:
    """The clipboard leaves marks as they are, so between tabs they are an escape only where one was needed."""
    if "\t" in inside and "\n" in inside:
        return False
    return quotes_all or not inside or any(mark in inside for mark in '\n\t",;')


def unguarded(cell: str) -> str:
    return _GUARDED.sub(r"\1", cell)


def guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running `=1+1`."""
    return _UNGUARDED.sub(r"\1'", text)


def row_text(cells: Iterable[str]) -> str:
    needs_quotes = {*SEPARATORS, '"', "\n"}
    return ",".join(cell if needs_quotes.isdisjoint(cell) else '"' + cell.replace('"', '""') + '"' for cell in cells)
