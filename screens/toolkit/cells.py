"""Lines measured in terminal cells, so that wide characters keep the columns straight."""

import re
from functools import lru_cache

from rich.cells import cell_len, set_cell_size

from referee.wording.lines import Line

_UNBROKEN = re.compile(
    r"""
    [ ]* (?: \[ [\d ]{1,31} \] \S*                          # dice in brackets
           | [+−] \d* [ ] [^\s+−]{1,12} (?: [ ] \d+ \b )? \S*  # a term of a sum
           | [A-Z] \w{1,12} [ ] ×? \d+ \b \S*               # a name with its number
           | [^ ]+ )
    | [ ]+
    """,
    re.VERBOSE,
)
"""The pieces that wrapping keeps together if it can, each with the spaces before it."""
_LEAST_TO_WRAP = 12


@lru_cache(maxsize=1024)
def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def line_width(line: Line) -> int:
    return sum([width_of(text) for text, _ in line])


def sized(text: str, width: int) -> str:
    """Pads or cuts the text to exactly that width."""
    if width <= 0:
        return ""
    size = width_of(text)
    return text + " " * (width - size) if size <= width else set_cell_size(text, width - 1) + "…"


def shortened(name: str, width: int) -> str:
    """Cuts a name that is too wide. It keeps its number, which is what tells copies apart."""
    if width_of(name) <= width:
        return name
    stem, _, number = name.rpartition(" ")
    numbered = stem and number.lstrip("×").isdigit() and width > len(number) + 1
    return sized(stem + " ", width - len(number)) + number if numbered else sized(name, width)


def cropped(line: Line, width: int) -> Line:
    """Cuts a line that is too wide."""
    if line_width(line) <= width:
        return line
    result: Line = []
    for text, tone in line:
        if width_of(text) >= width:
            return [*result, (sized(f"{text} ", width), tone)]
        result.append((text, tone))
        width -= width_of(text)
    return result


def fitted(line: Line, width: int, fill: str = " ", tone: str = "") -> Line:
    """Pads or cuts the line to exactly that width."""
    gap = width - line_width(line)
    if gap < 0:
        line = cropped(line, width)
        gap = width - line_width(line)
    return [*line, (fill * gap, tone)] if gap > 0 else line


def spread(left: Line, right: Line, width: int, fill: str = " ", tone: str = "") -> Line:
    """Puts `left` and `right` at the two edges. If there is no room for both, `left` gives way."""
    right = cropped(right, width)
    return [*fitted(left, width - line_width(right), fill, tone), *right]


def wrapped(line: Line, width: int, hang: int = 2) -> list[Line]:
    """Breaks the line into rows. The later ones are indented by `hang` more than the first."""
    if line_width(line) <= width or width < _LEAST_TO_WRAP:
        return [cropped(line, width)]
    opening, _ = line[0]
    lead = len(opening) - len(opening.lstrip())
    indent = min(width // 2, lead + hang)
    rows: list[Line] = [[]]
    used = 0
    for text, tone in line:
        for word in _UNBROKEN.findall(text):
            if used + width_of(word) > width and word in (",", ";"):
                continue  # The break parts them well enough.
            if used + width_of(word) > width and used > indent:
                rows.append([(" " * indent, "")])
                used = indent
                word = word.lstrip()
            while used + width_of(word) > width:
                head = set_cell_size(word, width - used).rstrip() or word[0]
                rows[-1].append((head, tone))
                rows.append([(" " * indent, "")])
                used = indent
                word = word[len(head) :]
            rows[-1].append((word, tone))
            used += width_of(word)
    return rows


def window(count: int, height: int, top: int, focus: int | None) -> int:
    """Returns the first row to show, moved from `top` no more than it takes to keep `focus` in view."""
    if focus is not None:
        top = max(min(top, focus), focus - height + 1)
    return max(0, min(top, count - height))
