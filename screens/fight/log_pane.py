"""The dice log: the story, with the last step standing out. Only as much of the journal is read as is in view."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from engine.speech import say
from referee.views.log_view import ToldStep
from referee.wording.lines import Line, sentence
from referee.wording.story import StoryLine
from screens.fight.bindings import label_of
from screens.toolkit.cells import fitted, line_width, spread, width_of, wrapped
from screens.toolkit.frames import Box, Content

_GUTTER = ("▎", "accent")
_DICE_COLUMN = 16
_RULED = ("round", "fight")
_MOST_IN_A_GROUP = 8
_NAMED_OF_MORE = 6


def _rule(text: str, heading: str, width: int) -> Line:
    """Returns a heading as a rule across the pane, or as a short one within a round."""
    if heading == "step":
        return [("── ", "frame"), (text, "dim"), (" ──", "frame")]
    return fitted([("── ", "frame"), (f"{text} ", "title")], width, "─", "frame")


def _rows(line: StoryLine, width: int) -> list[Line]:
    """Returns the line, wrapped. Its dice stand beside it where there is room, and never cost a row."""
    if line.heading:
        return [_rule(line.text, line.heading, width)]
    *rows, last = wrapped(line.spans, width)
    room = width - line_width(last) - 2
    dice = line.dice if width_of(line.dice) <= room else line.dice_in_brief
    if not dice or width_of(dice) > room:
        return [*rows, last]
    column = min(room, max(_DICE_COLUMN, width - 62))
    return [*rows, spread(last, [(f"{dice:{column}}", "dim")], width)]


def _briefs(members: list[StoryLine]) -> str:
    briefs = [member.brief for member in members]
    if not any(member.dice for member in members):  # A walk of several rounds names everyone once.
        briefs = list(dict.fromkeys(briefs))
    if len(briefs) <= _MOST_IN_A_GROUP:
        return ", ".join(briefs)
    named = ", ".join(briefs[:_NAMED_OF_MORE])
    return say("{named}, and {others} more", named=named, others=len(briefs) - _NAMED_OF_MORE)


def _grouped(story: list[StoryLine], least: int) -> list[StoryLine]:
    """Tells each group of at least that many lines as one, where its first stood."""
    groups: dict[str, list[StoryLine]] = {}
    for line in story:
        groups.setdefault(line.group, []).append(line)
    merged = []
    for line in story:
        members = groups[line.group]
        if not line.group or len(members) < least:
            merged.append(line)
        elif line is members[0]:
            merged.append(StoryLine([(f"{line.group}: ", "dim"), (_briefs(members), "")]))
    return _without_empty_rounds(merged)


def _without_empty_rounds(story: list[StoryLine]) -> list[StoryLine]:
    """Keeps only the last of several rounds' headings in a row."""
    kept = [line for line, following in pairwise(story) if not (line.heading == following.heading == "round")]
    return kept + story[-1:]


def _last_first(lines: list[StoryLine], width: int) -> Iterator[Line]:
    return (row for line in reversed(lines) for row in reversed(_rows(line, width)))


def _to_fit(story: list[StoryLine], width: int, height: int) -> list[StoryLine]:
    """Returns the story in full if it fits, or else without the lesser headings, or else with like lines together."""

    def fits(lines: list[StoryLine]) -> bool:
        return len(lines) <= height and sum(len(_rows(line, width)) for line in lines) <= height

    if fits(story):
        return story
    bare = [line for line in story if line.heading != "step"]
    if fits(bare):
        return bare
    in_threes = _grouped(bare, least=3)
    return in_threes if fits(in_threes) else _grouped(bare, least=2)


def working_rows(step: ToldStep, width: int) -> list[Line]:
    """Returns the step with all its arithmetic."""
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
    """Draws the log, and remembers how it is scrolled."""

    def __init__(self) -> None:
        self.scrolled = 0
        """The rows by which it is scrolled back."""
        self.full = False
        """Whether it shows the arithmetic in place of the story."""
        self.overflows = False
        """Whether some of the last step was out of sight when the pane was last drawn."""
        self._height = 10

    def scroll(self, pages: int) -> None:
        self.scrolled = max(0, self.scrolled + pages * max(1, self._height - 1))

    def _last_rows_first(self, step: ToldStep, box: Box, is_past: bool) -> Iterator[Line]:
        """Yields a step's rows only as they are asked for, since a crowd's round has hundreds."""
        if self.full:
            return reversed(working_rows(step, box.width - 1))
        story = [line for line in step.story if not (is_past and line.is_bookkeeping)]
        return _last_first(_to_fit(story, box.width - 1, box.height), box.width - 1)

    def content(self, box: Box, newest_first: Iterable[ToldStep]) -> Content:
        self._height = box.height
        self.overflows = False
        rows: list[Line] = []  # From the bottom up.
        has_moved_on = False
        for step in newest_first:
            told = list(islice(self._last_rows_first(step, box, has_moved_on), self.scrolled + box.height + 1))
            has_moved_on = has_moved_on or not (self.full or all(line.is_bookkeeping for line in step.story))
            if not rows:
                rows = [[_GUTTER, *row] for row in told]
                self.overflows = len(told) > box.height
            elif self.scrolled or self.full:
                rows += [[(" ", ""), *row] for row in told]
            else:
                rows += [[(" ", ""), *_faded(row)] for row in told]
            if len(rows) >= self.scrolled + box.height:
                break
        self.scrolled = max(0, min(self.scrolled, len(rows) - box.height))
        in_view = rows[self.scrolled : self.scrolled + box.height]
        return Content(self._title(), list(reversed(in_view)))

    def _title(self) -> Line:
        title = sentence("Dice log", "title")
        if self.scrolled:
            title.append((" ↓ " + say("{key} for the latest", key=label_of("scroll on")), "accent"))
        elif self.overflows:
            title.append((" ↑ " + say("{key} for the rest", key=label_of("scroll back")), "accent"))
        return title
