"""The dice log: the story, with the last step standing out. Only as much of the journal is read as is in view."""

from collections.abc import Iterable, Iterator
from itertools import islice

from referee.views.log_view import ToldStep
from referee.wording.lines import Line
from referee.wording.story import StoryLine
from screens.toolkit.cells import fitted, line_width, spread, width_of, wrapped
from screens.toolkit.frames import Box, Content

_GUTTER = ("▎", "accent")
_DICE_COLUMN = 10
_RULED = ("round", "fight")


def _rule(text: str, heading: str, width: int) -> Line:
    if heading == "step":
        return [("── ", "frame"), (text, "dim"), (" ──", "frame")]
    return fitted([("── ", "frame"), (f"{text} ", "title")], width, "─", "frame")


def _rows(line: StoryLine, width: int) -> list[Line]:
    """The dice stand beside it where there is room, and never cost a row."""
    if line.heading:
        return [_rule(line.text, line.heading, width)]
    *rows, last = wrapped(line.spans, width)
    room = width - line_width(last) - 2
    if not line.dice or width_of(line.dice) > room:
        return [*rows, last]
    column = min(room, max(_DICE_COLUMN, width - 62))
    return [*rows, spread(last, [(f"{line.dice:{column}}", "dim")], width)]


def _grouped(story: list[StoryLine], least: int) -> list[StoryLine]:
    """With each group of at least that many lines told as one, in the place of its first."""
    groups: dict[str, list[StoryLine]] = {}
    for line in story:
        groups.setdefault(line.group, []).append(line)
    merged = []
    for line in story:
        members = groups[line.group]
        if not line.group or len(members) < least:
            merged.append(line)
        elif line is members[0]:
            briefs = [member.brief for member in members]
            told = ", ".join(briefs if len(briefs) <= 8 else [*briefs[:6], f"and {len(briefs) - 6} more"])
            merged.append(StoryLine([(f"{line.group}: ", "dim"), (told, "")]))
    return merged


def _last_first(lines: list[StoryLine], width: int) -> Iterator[Line]:
    return (row for line in reversed(lines) for row in reversed(_rows(line, width)))


def _to_fit(story: list[StoryLine], width: int, height: int) -> list[StoryLine]:
    """In full if that fits the height. Otherwise without the steps' headings, and then with like lines together."""

    def fits(lines: list[StoryLine]) -> bool:
        return len(lines) <= height and sum(len(_rows(line, width)) for line in lines) <= height

    if fits(story):
        return story
    if fits(bare := [line for line in story if line.heading != "step"]):
        return bare
    return threes if fits(threes := _grouped(bare, 3)) else _grouped(bare, 2)


def working_rows(step: ToldStep, width: int) -> list[Line]:
    """The step with all its arithmetic."""
    rows = []
    for phrase in step.phrases:
        if phrase.tone in _RULED:
            rows.append(_rule(phrase.text, phrase.tone, width))
        else:
            rows += [row for line in phrase.lines() for row in wrapped(line, width)]
    return rows


def _faded(row: Line) -> Line:
    return [(text, "frame" if tone == "frame" else "dim") for text, tone in row]


class LogPane:
    def __init__(self) -> None:
        self.scrolled = 0
        self.full = False
        self.overflows = False
        """Whether some of the last step was out of sight when the pane was last drawn."""
        self._height = 10

    def scroll(self, pages: int) -> None:
        self.scrolled = max(0, self.scrolled + pages * max(1, self._height - 1))

    def _last_rows_first(self, step: ToldStep, box: Box) -> Iterator[Line]:
        """A crowd's round has hundreds of lines, so they are laid out only as they are asked for."""
        if self.full:
            return reversed(working_rows(step, box.width - 1))
        return _last_first(_to_fit(step.story, box.width - 1, box.height), box.width - 1)

    def content(self, box: Box, newest_first: Iterable[ToldStep]) -> Content:
        self._height, self.overflows = box.height, False
        rows: list[Line] = []
        for step in newest_first:
            told = list(islice(self._last_rows_first(step, box), self.scrolled + box.height + 1))
            if rows:
                rows += [[(" ", ""), *(row if self.scrolled or self.full else _faded(row))] for row in told]
            else:
                rows, self.overflows = [[_GUTTER, *row] for row in told], len(told) > box.height
            if len(rows) >= self.scrolled + box.height:
                break
        self.scrolled = max(0, min(self.scrolled, len(rows) - box.height))
        note = " ↓ PgDn for the latest" if self.scrolled else " ↑ PgUp for the rest" * self.overflows
        return Content([("Dice log", "title"), (note, "accent")], rows[self.scrolled :][: box.height][::-1])
