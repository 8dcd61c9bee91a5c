"""The preview of an import: each text with what was not understood marked, beside what was read from it."""

import re
from collections.abc import Iterable
from itertools import groupby, zip_longest

from referee.preparing.imports import CharacterRead, Report, Unread
from referee.wording.lines import Line, joined
from screens.toolkit.cells import fitted, wrapped
from screens.toolkit.text_editor import toned

SUSPECT = "loud"
"""The tone of what looks like a figure and did not become one."""
_ONLY_WORDS = "step"
_SIDE_BY_SIDE_FROM = 60
_LONGEST_NUMBER = 5
_MOST_MARKS = 300
_WORD = re.compile(r"[^\W\d_]+|\d+")
_BETWEEN_WORDS = r"(?:</?\w{1,8}>|\[/?[a-z]{1,8}\]|[\W_]){0,40}?"
"""What the readers may have dropped or changed between two words: punctuation, line breaks and markup."""


def _find(words: str, text: str, start: int = 0) -> re.Match[str] | None:
    pattern = _BETWEEN_WORDS.join(_WORD.findall(words[:2_000]))
    return re.compile(rf"(?<![^\W_]){pattern}\)?", re.IGNORECASE).search(text, start) if pattern else None


def tones_of(text: str, unread: Iterable[Unread]) -> list[str]:
    """Returns the tone of each character of a source. A piece that a table has rearranged may go unmarked."""
    tones = ["" for _ in text]
    pieces = list(dict.fromkeys(unread))[:_MOST_MARKS]
    for piece in sorted(pieces, key=lambda piece: piece.looks_like_figure):
        context = _find(piece.context, text)
        if found := _find(piece.text, text, context.start() if context else 0):
            tone = SUSPECT if piece.looks_like_figure else _ONLY_WORDS
            tones[found.start() : found.end()] = [tone for _ in found[0]]
    return tones


def _marked_source(read: CharacterRead) -> list[Line]:
    tones = tones_of(read.source, read.unread)
    return [toned(line[0], tones[line.start() : line.end()]) for line in re.finditer(r"(?m)^.*$", read.source)]


def result_lines(read: CharacterRead) -> list[Line]:
    """Returns what was not understood, then the figures, and then the other notices."""
    alarms = sum(piece.looks_like_figure for piece in dict.fromkeys(read.unread))
    notices: list[Line] = [[(notice, "warn")] for notice in read.notices]
    figures: list[Line] = []
    for is_short, group in groupby(read.figures, key=lambda figure: len(figure[1]) <= _LONGEST_NUMBER):
        lines: list[Line] = [[(f"{label} ", "accent"), (value, "")] for label, value in group]
        figures += [joined(lines, ", ")] if is_short else lines
    return [*notices[:alarms], *figures, *notices[alarms:]]


def failure_lines(report: Report) -> list[Line]:
    return [[(line, "bad")] for failure in report.failures for line in failure.split("\n")]


def column_width(width: int) -> int:
    return (width - 3) // 2


def side_by_side(left: list[Line], right: list[Line], width: int) -> list[Line]:
    half = column_width(width)
    columns = [[row for line in lines for row in wrapped(line, half)] for lines in (left, right)]
    return [[*fitted(one or [], half), (" │ ", "frame"), *(other or [])] for one, other in zip_longest(*columns)]


def preview_lines(report: Report, width: int) -> list[Line]:
    """Returns the report. What was read stands beside the text that it came from, if a person can read that."""
    lines = failure_lines(report)
    lines += [[(advice, "warn")] for advice in report.advice]
    if not any(read.source for read in report.readings):
        return [*lines, *([(line, "dim" if line.startswith("    ") else "")] for line in report.lines)]
    if any(read.unread for read in report.readings):
        lines.append([("Marked: ", "dim"), ("not understood", SUSPECT), (", ", "dim"), ("only words", _ONLY_WORDS)])
    for read in report.readings:
        source = _marked_source(read)
        result = result_lines(read)
        both = side_by_side(source, result, width) if width >= _SIDE_BY_SIDE_FROM else [*source, *result]
        lines += [[(read.title, "strong")], *both, []]
    return lines
