"""The cells of CSV and TSV text: split as spreadsheets and the clipboard give them, and written so they stay text."""

import re
from collections.abc import Iterable, Iterator

SEPARATORS = ",;\t|"
_NEED_QUOTES = {*SEPARATORS, '"', "\n"}
_QUOTED = r'"((?:[^"]|"")*+)" *+'
# A spreadsheet may split at any separator, whichever we chose, and then run a piece that starts like a formula.
_BEFORE_A_FORMULA = r"""((?:^|[,;\t|\n])[ "]*+)"""
_UNGUARDED = re.compile(rf"{_BEFORE_A_FORMULA}(?='*+[=+\-@])")
_GUARDED = re.compile(rf"{_BEFORE_A_FORMULA}'(?='*+[=+\-@])")


def rows_of(text: str, separator: str) -> Iterator[list[str]]:
    """Yields the rows. Unlike in the csv module, a quotation mark that does not enclose a whole cell is text."""
    bar = re.escape(separator)
    quoted = re.compile(rf" *+{_QUOTED}(?={bar}|\n|\Z)")
    plain = re.compile(rf"[^{bar}\n]*")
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
    """Whether the marks around a cell between tabs are an escape. The clipboard adds them only where needed."""
    if "\t" in inside and "\n" in inside:
        return False
    return quotes_all or not inside or any(mark in inside for mark in '\n\t",;')


def unguarded(cell: str) -> str:
    """Returns the cell without the apostrophes that `guarded` adds."""
    return _GUARDED.sub(r"\1", cell)


def guarded(text: str) -> str:
    """Returns the text with the apostrophes that keep a spreadsheet from running `=1+1`."""
    return _UNGUARDED.sub(r"\1'", text)


def _escaped(cell: str) -> str:
    if _NEED_QUOTES.isdisjoint(cell):
        return cell
    return '"' + cell.replace('"', '""') + '"'


def row_text(cells: Iterable[str]) -> str:
    return ",".join(map(_escaped, cells))
