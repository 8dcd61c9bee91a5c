"""Boxes that share their borders, which saves the rows that 80×24 does not have."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from referee.wording.lines import Line
from screens.toolkit.cells import cropped, fitted, line_width

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"


class Panel(NamedTuple):
    """A rectangle of the screen, as it is to be painted."""

    x: int
    y: int
    width: int
    rows: list[Line]


class Box(NamedTuple):
    """By the places of its border lines."""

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


class Content(NamedTuple):
    title: Line
    rows: list[Line]
    heading: tuple[int, str] = (0, "")
    """Column headings for the top border, and the column at which they start."""


@lru_cache(maxsize=8)
def _borders(boxes: tuple[Box, ...]) -> dict[tuple[int, int], str]:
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
    return {place: _JOINTS[mask] for place, mask in arms.items()}


def framed(contents: dict[Box, Content]) -> tuple[list[Panel], Line]:
    """A panel for each box, with its top and left borders, and the line that closes them all below."""
    if not contents:
        return [], []
    borders = _borders(tuple(contents))
    edge, floor = max(box.right for box in contents), max(box.bottom for box in contents)
    panels = []
    for box, (title, rows, (column, heading)) in contents.items():
        end = box.right + (box.right == edge)
        rule = "".join([borders[x, box.top] for x in range(box.left, end)])
        top: Line = [(rule[:1], "frame"), *cropped([(" ", ""), *title, (" ", "")], box.width)]
        if heading and line_width(top) <= column and column + len(heading) <= box.width:
            top += [(rule[line_width(top) : column], "frame"), (f" {heading} "[: box.width - column + 1], "dim")]
        lines = [[*top, (rule[line_width(top) :], "frame")]]
        for y in range(box.top + 1, box.bottom):
            row = rows[y - box.top - 1] if y - box.top <= len(rows) else []
            closing: Line = [(borders[edge, y], "frame")] if box.right == edge else []
            lines.append([(borders[box.left, y], "frame"), *fitted(row, box.width), *closing])
        panels.append(Panel(box.left, box.top, end - box.left, lines))
    return panels, [("".join([borders[x, floor] for x in range(edge + 1)]), "frame")]
