"""Where each stat block of a text begins, and what it is called."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from engine import limits
from engine.refusal import Refusal
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, SECTION_NAME, SECTIONS, figure_labels, keys_of
from games.gurps_common.readers.statblocks.text import masked
from games.gurps_common.readers.draft import ATTRIBUTES

_FURTHEST_ATTRIBUTE = 250
_FURTHEST_NAME = 60
_HEADING = re.compile(rf"({SECTION_NAME})(?: \[[^\]]*\])?(?: ?:|$)")
_INLINE_HEADING = re.compile(rf"\b{SECTION_NAME}(?: ?:|$)")
_NAME_LABEL = re.compile(r"(?:name|character|creature|monster) ?: ?", re.IGNORECASE)
_POINTS = re.compile(r"[-,(\[ ]{0,3}(?<![\w])\d{1,5}[ -]?(?:points?|pts|cp)\b\.?[)\]]?| \[-?\d{1,5}\]", re.IGNORECASE)
_NAME_END = re.compile(r":| - |;|(?<=\w{4})\. ")


class Block(NamedTuple):
    name: str
    lines: list[str]


class _Anchor(NamedTuple):
    """Where a run of different attributes begins."""

    row: int
    column: int
    attributes: set[str]


def split_blocks(lines: list[str]) -> list[Block]:
    anchors = _anchors(lines)
    if len(anchors) > limits.CHARACTERS:
        raise Refusal(f"it holds more than the limit of {limits.CHARACTERS:,} stat blocks")
    lines, rows = _one_anchor_a_line(lines, anchors)
    starts, names = [], []
    for index, row in enumerate(rows):
        name, lines[row] = _name_in_front(lines[row])
        floor = _end_of_block(lines, rows[index - 1], row) if index else 0
        title = None if name else _title_row(lines, range(floor, row), is_only_block=len(rows) == 1)
        if title is not None:
            name, lines[title] = _name_and_rest(lines[title])
        names.append(name)
        starts.append((row if title is None else title) if index else 0)
    ends = [*starts[1:], len(lines)]
    return [Block(name, lines[start:end]) for name, start, end in zip(names, starts, ends, strict=False)]


def _anchors(lines: list[str]) -> list[_Anchor]:
    mask = masked("\n".join(lines))
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    labels = figure_labels(mask)
    runs: list[_Anchor] = []
    last_end = 0
    for label in labels:
        if (key := keys_of(label)[0]) not in ATTRIBUTES or mask[label.end() : label.end() + 1] == "+":
            continue
        if not runs or key in runs[-1].attributes or label.start() - last_end > _FURTHEST_ATTRIBUTE:
            row = bisect_right(line_starts, label.start()) - 1
            runs.append(_Anchor(row, label.start() - line_starts[row], set()))
        runs[-1].attributes.add(key)
        last_end = label.end()
    anchors = [run for run in runs if _opens_block(run, lines[run.row])]
    return anchors or (runs[:1] if len(labels) > 1 else [])


def _opens_block(run: _Anchor, line: str) -> bool:
    """A lone ST is a weapon's minimum, and two attributes within a sentence describe a variant."""
    stands_apart = run.column == 0 or line[max(0, run.column - 2) : run.column] == ": "
    return len(run.attributes) >= (2 if stands_apart else 3)


def _one_anchor_a_line(lines: list[str], anchors: list[_Anchor]) -> tuple[list[str], list[int]]:
    columns: dict[int, list[int]] = {}
    for anchor in anchors:
        columns.setdefault(anchor.row, []).append(anchor.column)
    broken: list[str] = []
    rows = []
    for row, line in enumerate(lines):
        here = columns.get(row, [])
        cut = 0
        for previous, column in pairwise(here):
            sentence_end = line.rfind(". ", previous, column - 2)
            next_cut = column if sentence_end < 0 else sentence_end + 2
            rows.append(len(broken))
            broken.append(line[cut:next_cut].strip())
            cut = next_cut
        if here:
            rows.append(len(broken))
        broken.append(line[cut:])
    return broken, rows


def _name_in_front(line: str) -> tuple[str, str]:
    """The name of a block that starts on the line of its attributes, and the line without it."""
    labels = figure_labels(masked(line[: limits.LINE]))
    front = line[: labels[0].start()].rstrip() if labels else ""
    if heading := _INLINE_HEADING.search(front):
        front = front[: heading.start()]
    name, rest = _name_and_rest(front)
    return name, f"{rest} {line[len(front) :].strip()}".strip()


def _name_and_rest(text: str) -> tuple[str, str]:
    text = _NAME_LABEL.sub("", text, count=1) if _NAME_LABEL.match(text) else text
    name, *rest = _NAME_END.split(_POINTS.sub("", text), maxsplit=1)
    words = name.split()
    capitalized = list(takewhile(lambda word: not word.islower(), words))
    if len(words) > 6 and name.rstrip().endswith(".") and 1 < len(capitalized) < len(words):
        # A sentence follows the name with nothing between them; its first word is the last capitalized one.
        name, rest = " ".join(capitalized[:-1]), [*words[len(capitalized) - 1 :], *rest]
    return name.strip(" ,.-"), " ".join(rest).strip()


def _end_of_block(lines: list[str], anchor_row: int, next_anchor_row: int) -> int:
    """The row after the last one that clearly belongs to the earlier block."""
    floor = max(anchor_row + 1, next_anchor_row - _FURTHEST_NAME)
    for row in range(next_anchor_row - 1, floor - 1, -1):
        line = lines[row][: limits.LINE]
        heading = _HEADING.match(line)
        if heading and SECTIONS[heading[1].lower()] not in ("figures", "notes"):
            return min(row + (2 if heading.end() == len(line) else 1), next_anchor_row)
        labels = figure_labels(masked(line))
        if (labels and labels[0].start() == 0) or DICE_IN_TEXT.search(line[:40]):
            return row + 1
    return floor


def _title_row(lines: list[str], rows: range, is_only_block: bool) -> int | None:
    if labelled := [row for row in rows if _NAME_LABEL.match(lines[row])]:
        return labelled[-1]
    titles = [row for row in rows if _could_be_title(lines[row])]
    if is_only_block:
        return next(iter(titles), None)
    headlines = [row for row in titles if not any(word.islower() and len(word) > 3 for word in lines[row].split())]
    opening = [row for row in headlines or titles if row == 0 or not lines[row - 1]]
    return opening[-1] if opening else next(iter(headlines or titles), None)


def _could_be_title(line: str) -> bool:
    if not 0 < len(line) <= 120 or _HEADING.match(line):
        return False
    title = _POINTS.sub("", line).removesuffix(":")
    if not any(map(str.isalpha, title)) or re.search(r"[:;]|[a-z)]-\d", title) or figure_labels(masked(title)):
        return False
    return len(_name_and_rest(title)[0].split()) <= (3 if title.endswith((".", "!", "?", ",")) else 9)
