"""Where each stat block of a text begins and ends."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine import limits
from engine.refusal import Refusal
from games.gurps_common.readers.foreign_sheet import ATTRIBUTES
from games.gurps_common.readers.statblocks.labels import NO_VALUE, figure_labels, keys_of
from games.gurps_common.readers.statblocks.names import find_title, name_and_rest, name_in_front
from games.gurps_common.readers.statblocks.text import Line, masked

_FURTHEST_ATTRIBUTE = 250
_SCORE = re.compile(r"\d{1,12}(?![\dd%]| (?:more|less|extra|higher|lower|for|per|or|if)\b)", re.ASCII)
_BLANK = re.compile(NO_VALUE)
_SENTENCE_BEFORE = re.compile(
    r"\b(?:has|have|with|use|uses|to|give|gets?|is|are|at|of|needs?|requires?|it|them|and|but|try|becomes?) $"
)


class Block(NamedTuple):
    name: str
    other_name: str
    """Another line that could be the name, if the choice was close."""
    lines: list[Line]
    first_line: int
    """In the source, from 0."""


class _Anchor(NamedTuple):
    """Where a run of different attributes begins."""

    row: int
    column: int
    attributes: set[str]
    scores: set[str]
    """Those of them that have a figure, and not a dash."""


def split_blocks(lines: list[Line]) -> tuple[list[Block], list[Line]]:
    """The blocks, and the lines before the first one's name."""
    anchors = _anchors([line.text for line in lines])
    if len(anchors) > limits.CHARACTERS:
        raise Refusal(f"it holds more than the limit of {limits.CHARACTERS:,} stat blocks")
    lines, rows = _one_anchor_a_line(lines, anchors)
    starts, names = [], []
    for index, row in enumerate(rows):
        name, rest = name_in_front(lines[row].text)
        lines[row] = lines[row]._replace(text=rest, rank=0)
        title, other = (None, "") if name else find_title(lines, rows[index - 1] if index else -1, row)
        if title is not None:
            name, rest = name_and_rest(lines[title].text, is_whole_line=True)
            lines[title] = Line(rest, lines[title].number)
        names.append((name, other))
        starts.append(title if title is not None else row if index or name else 0)
    ends = [*starts[1:], len(lines)]
    blocks = [Block(*name, lines[a:b], lines[a].number) for name, a, b in zip(names, starts, ends, strict=False)]
    return blocks, lines[: starts[0]] if starts else []


def _anchors(lines: list[str]) -> list[_Anchor]:
    mask = masked("\n".join(lines))
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    labels = figure_labels(mask)
    runs: list[_Anchor] = []
    last_end = 0
    for label in labels:
        keys = {key for key in keys_of(label["label"]) if key in ATTRIBUTES}
        has_score = bool(keys and _SCORE.match(mask, label.end()))
        if not has_score and not (keys and _BLANK.match(mask, label.end())):
            continue
        if not runs or keys & runs[-1].attributes or label.start() - last_end > _FURTHEST_ATTRIBUTE:
            row = bisect_right(line_starts, label.start()) - 1
            runs.append(_Anchor(row, label.start() - line_starts[row], set(), set()))
        runs[-1].attributes.update(keys)
        runs[-1].scores.update(keys if has_score else ())
        last_end = label.end()
    runs = [run for run in runs if run.scores]
    laid_out = [run for run in runs if not _SENTENCE_BEFORE.search(_before(run, lines))]
    return _blocks_among(laid_out, lines) or _blocks_among(runs, lines) or (runs[:1] if len(labels) > 1 else [])


def _before(run: _Anchor, lines: list[str]) -> str:
    return lines[run.row][max(0, run.column - 12) : run.column]


def _blocks_among(runs: list[_Anchor], lines: list[str]) -> list[_Anchor]:
    """A lone ST is a weapon's minimum, and a few attributes beside a full set describe a variant of it."""
    fullest = max((len(run.attributes) for run in runs), default=0)

    def least(run: _Anchor) -> int:
        if not run.column:
            return max(2, min(3, fullest))
        return max(2 if _before(run, lines).endswith(": ") else 3, fullest)

    return [run for run in runs if len(run.attributes) >= least(run)]


def _one_anchor_a_line(lines: list[Line], anchors: list[_Anchor]) -> tuple[list[Line], list[int]]:
    columns: dict[int, list[int]] = {}
    for anchor in anchors:
        columns.setdefault(anchor.row, []).append(anchor.column)
    broken: list[Line] = []
    rows = []
    for row, line in enumerate(lines):
        here = columns.get(row, [])
        cut = 0
        for previous, column in pairwise(here):
            sentence_end = line.text.rfind(". ", previous, max(previous, column - 2))
            next_cut = column if sentence_end < 0 else sentence_end + 2
            rows.append(len(broken))
            broken.append(line._replace(text=line.text[cut:next_cut].strip()))
            cut = next_cut
        if here:
            rows.append(len(broken))
        broken.append(line._replace(text=line.text[cut:]) if cut else line)
    return broken, rows
