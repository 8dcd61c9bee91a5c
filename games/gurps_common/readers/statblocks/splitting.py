"""Where each stat block of a text begins and ends."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine import limits
from engine.refusal import Refusal
from engine.text import fold
from games.gurps_common.readers.foreign_sheet import ATTRIBUTES
from games.gurps_common.readers.statblocks.labels import NO_VALUE, figure_labels, keys_of
from games.gurps_common.readers.statblocks.lists import is_title_case
from games.gurps_common.readers.statblocks.names import find_title, name_and_rest, name_in_front, name_in_page_title
from games.gurps_common.readers.statblocks.text import TextLine, masked

_FURTHEST_ATTRIBUTE = 250
_SCORE = re.compile(r"\d{1,12}(?![\dd%]| (?:more|less|extra|higher|lower|for|per|or|if)\b)", re.ASCII)
"""A number that is a score, and not dice or a change like `2 more`."""
_BLANK = re.compile(NO_VALUE)
_SENTENCE_BEFORE = re.compile(
    r"\b(?:has|have|with|use|uses|to|give|gets?|is|are|at|of|needs?|requires?|it|them|and|but|try|becomes?) $"
)
"""A word before an attribute that puts it in a sentence, as in `males have ST 12`."""


class StatBlock(NamedTuple):
    """The lines of one creature, and its name."""

    name: str
    other_name: str
    """Another line that could be the name, if the choice was close."""
    lines: list[TextLine]
    first_line: int
    """In the source, from 0."""


class _Anchor(NamedTuple):
    """Where a run of different attributes begins."""

    row: int
    column: int
    attributes: set[str]
    scores: set[str]
    """Those of them that have a figure, and not a dash."""


class _Opening(NamedTuple):
    """The row at which a block begins, and what it is called."""

    row: int
    name: str
    other_name: str = ""


def split_blocks(lines: list[TextLine], page_title: str) -> tuple[list[StatBlock], list[TextLine]]:
    """Returns the blocks, and the lines before the first one's name."""
    anchors = _anchors([line.text for line in lines])
    if len(anchors) > limits.CHARACTERS:
        raise Refusal(f"it holds more than the limit of {limits.CHARACTERS:,} stat blocks")
    if not anchors:
        return [], []
    lines, rows = _one_anchor_a_line(lines, anchors)
    own_title = page_title if len(rows) == 1 else ""
    openings = [_take_name(lines, last_anchor, anchor, own_title) for last_anchor, anchor in pairwise([-1, *rows])]
    ends = [*(opening.row for opening in openings[1:]), len(lines)]
    blocks = [
        StatBlock(name, other_name, lines[start:end], lines[start].number)
        for (start, name, other_name), end in zip(openings, ends, strict=True)
    ]
    return blocks, lines[: openings[0].row]


def _take_name(lines: list[TextLine], last_anchor: int, anchor: int, page_title: str) -> _Opening:
    """Finds the name of the block whose attributes are in the row `anchor`, and takes it out of `lines`."""
    name, rest = name_in_front(lines[anchor].text)
    lines[anchor] = lines[anchor]._replace(text=rest, heading_level=0)
    if name:
        return _Opening(anchor, name)
    title, other_name = find_title(lines, last_anchor, anchor)
    if title is None:
        return _Opening(0 if last_anchor < 0 else anchor, name_in_page_title(page_title))
    name, rest = name_and_rest(lines[title].text, is_whole_line=True)
    stands_apart = any(line.text for line in lines[title + 1 : anchor]) or name.startswith("The ")
    is_doubtful = stands_apart or not (lines[title].heading_level or is_title_case(name))
    if page_title and is_doubtful and fold(name) not in fold(page_title):
        return _Opening(0, name_in_page_title(page_title), name)  # The heading is that of a section of the page.
    lines[title] = TextLine(rest, lines[title].number)
    return _Opening(title, name, other_name)


def _anchors(lines: list[str]) -> list[_Anchor]:
    """Returns where each block has its attributes. Those in sentences count only if there are no others."""
    mask = masked("\n".join(lines))
    labels = figure_labels(mask)
    runs = _runs_of_attributes(lines, mask, labels)
    laid_out = [run for run in runs if not _SENTENCE_BEFORE.search(_before(run, lines))]
    if anchors := _blocks_among(laid_out, lines) or _blocks_among(runs, lines):
        return anchors
    return runs[:1] if len(labels) > 1 else []


def _runs_of_attributes(lines: list[str], mask: str, labels: list[re.Match[str]]) -> list[_Anchor]:
    """Groups the attributes into runs. A new one begins where an attribute comes again, or is far from the last."""
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    runs: list[_Anchor] = []
    last_end = 0
    for label in labels:
        keys = {key for key in keys_of(label["label"]) if key in ATTRIBUTES}
        has_score = _SCORE.match(mask, label.end())
        if not keys or not (has_score or _BLANK.match(mask, label.end())):
            continue
        if not runs or keys & runs[-1].attributes or label.start() - last_end > _FURTHEST_ATTRIBUTE:
            row = bisect_right(line_starts, label.start()) - 1
            runs.append(_Anchor(row, label.start() - line_starts[row], attributes=set(), scores=set()))
        runs[-1].attributes.update(keys)
        if has_score:
            runs[-1].scores.update(keys)
        last_end = label.end()
    return [run for run in runs if run.scores]


def _before(run: _Anchor, lines: list[str]) -> str:
    return lines[run.row][max(0, run.column - 12) : run.column]


def _blocks_among(runs: list[_Anchor], lines: list[str]) -> list[_Anchor]:
    """Returns the runs that are full enough. A lone ST is a weapon's, and a few beside a full set a variant's."""
    fullest = max((len(run.attributes) for run in runs), default=0)

    def least(run: _Anchor) -> int:
        if not run.column:
            return max(2, min(3, fullest))
        return max(2 if _before(run, lines).endswith(": ") else 3, fullest)

    return [run for run in runs if len(run.attributes) >= least(run)]


def _one_anchor_a_line(lines: list[TextLine], anchors: list[_Anchor]) -> tuple[list[TextLine], list[int]]:
    """Breaks the lines that hold several blocks. Returns all the lines, and the row of each anchor."""
    columns: dict[int, list[int]] = {}
    for anchor in anchors:
        columns.setdefault(anchor.row, []).append(anchor.column)
    broken: list[TextLine] = []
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
