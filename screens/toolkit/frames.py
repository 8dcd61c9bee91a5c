"""Boxes that share their borders, which saves the rows that 80×24 does not have."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from referee.wording.lines import Line
from screens.toolkit.cells import cropped, fitted, line_width

_UP = 1
_DOWN = 2
_LEFT = 4
_RIGHT = 8
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"
"""By the sum of the directions in which a cell has arms."""

_Borders = dict[tuple[int, int], str]
"""The sign in each cell of a border, by its column and row."""


class Panel(NamedTuple):
    """A rectangle of the screen, as it is to be painted."""

    x: int
    y: int
    width: int
    rows: list[Line]


class Box(NamedTuple):
    """A rectangle, given by the columns and rows of its borders."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return max(0, self.right - self.left - 1)

    @property
    def height(self) -> int:
        return max(0, self.bottom - self.top - 1)


class Content(Struct, frozen=True):
    """What a box shows."""

    title: Line
    rows: list[Line]
    heading: tuple[int, str] = (0, "")
    """Column headings for the top border, and the column at which they start."""


@lru_cache(maxsize=8)
def _borders(boxes: tuple[Box, ...]) -> _Borders:
    arms: defaultdict[tuple[int, int], int] = defaultdict(int)
    for left, top, right, bottom in boxes:
        for y in (top, bottom):
            for x in range(left, right):
                arms[x, y] |= _RIGHT
                arms[x + 1, y] |= _LEFT
        for x in (left, right):
            for y in range(top, bottom):
                arms[x, y] |= _DOWN
                arms[x, y + 1] |= _UP
    return {cell: _JOINTS[mask] for cell, mask in arms.items()}


def framed(contents: dict[Box, Content]) -> tuple[list[Panel], Line]:
    """Returns a panel for each box, with its top and left borders, and the line that closes them all below."""
    if not contents:
        return [], []
    borders = _borders(tuple(contents))
    edge = max(box.right for box in contents)
    floor = max(box.bottom for box in contents)
    panels = [_panel(box, content, borders, is_at_edge=box.right == edge) for box, content in contents.items()]
    return panels, [("".join([borders[x, floor] for x in range(edge + 1)]), "frame")]


def _panel(box: Box, content: Content, borders: _Borders, is_at_edge: bool) -> Panel:
    """Returns one box. It has a right border of its own only at the screen's edge."""
    end = box.right + 1 if is_at_edge else box.right
    rule = "".join([borders[x, box.top] for x in range(box.left, end)])
    lines = [_top_border(rule, content, box.width)]
    for index, y in enumerate(range(box.top + 1, box.bottom)):
        row = content.rows[index] if index < len(content.rows) else []
        line = [(borders[box.left, y], "frame"), *fitted(row, box.width)]
        if is_at_edge:
            line.append((borders[box.right, y], "frame"))
        lines.append(line)
    return Panel(box.left, box.top, end - box.left, lines)


def _top_border(rule: str, content: Content, width: int) -> Line:
    """Writes the title into the rule, and the column headings if they fit beside it."""
    top: Line = [(rule[:1], "frame"), *cropped([(" ", ""), *content.title, (" ", "")], width)]
    column, heading = content.heading
    if heading and line_width(top) <= column and column + len(heading) <= width:
        top += [(rule[line_width(top) : column], "frame"), (f" {heading} "[: width - column + 1], "dim")]
    return [*top, (rule[line_width(top) :], "frame")]
