"""The Actions pane: what each fighter means to do, with as much of its circumstances and odds as there is room for."""

import time
from itertools import takewhile, zip_longest
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from engine.odds import Odds
from engine.speech import say
from referee.views.doing import UNKNOWN, Doing, ShownAct
from referee.views.fight_view import FightView
from referee.views.rows import Row, Tag
from referee.wording.lines import Line, Span, joined, percent
from screens.toolkit.cells import line_width, shortened, sized, spread, width_of

_ALL_ODDS_FROM = 54
"""The width from which the pane has columns for fumbles and damage too."""
_ODDS_COLUMN = 4
_SLICE_SECONDS = 0.004
_ARROW = " → "
_TARGET_KEEPS = 9
_ACT_KEEPS_FROM_TAGS = 16
_ACT_KEEPS_FROM_COSTS = 21


def _odds_text(odds: Odds | None, in_full: bool) -> str:
    figures = ["", "", ""]
    if odds:
        figures = [percent(odds.success), percent(odds.fumble), _mean_damage(odds) if in_full else ""]
    shown = figures if in_full else figures[:1]
    return " ".join(figure.rjust(_ODDS_COLUMN) for figure in shown)


def _mean_damage(odds: Odds) -> str:
    if odds.damage is None:
        return ""
    mean = float(odds.mean_damage)
    return f"{mean:.1f}" if mean < 99 else f"{mean:.0f}"


def _acts_text(acts: tuple[ShownAct, ...], most_details: int | None) -> str:
    """Returns the acts with + between them. A target that the next act has too is named once."""
    shown = []
    for act, following in zip_longest(acts, acts[1:]):
        if act.target and following and following.target == act.target:
            shown.append(ShownAct(act.verb))
        else:
            shown.append(replace(act, details=act.details[:most_details]))
    return " + ".join(map(str, shown))


def _acts_to_fit(acts: tuple[ShownAct, ...], width: int) -> str:
    """Returns the acts with up to two details. After the details, a long name gives way, and then the verbs."""
    for most_details in (2, 1, 0):
        text = _acts_text(acts, most_details)
        if width_of(text) <= width:
            return text
    target = next((act.target for act in acts if act.target), "")
    if not target or width < 14:
        return text
    verbs = " + ".join(act.verb for act in acts)
    room = width - len(_ARROW)
    for_verbs = min(width_of(verbs), max(5, room - min(width_of(target), _TARGET_KEEPS)))
    return sized(verbs, for_verbs) + _ARROW + shortened(target, room - for_verbs)


def _notes_width(notes: list[Span]) -> int:
    return sum(width_of(text) + len(", ") for text, _ in notes)


def _tags_that_fit(tags: list[Tag], room: int) -> list[Span]:
    """Returns the conditions: in full, or else without their time, or else the first of them and a count."""
    spans = [tag.span() for tag in tags]
    if _notes_width(spans) <= room:
        return spans
    spans = [tag.span(brief=True) for tag in tags]
    for kept in range(len(spans), -1, -1):
        count = [(f"+{len(spans) - kept}", "warn")] if kept < len(spans) else []
        if _notes_width([*spans[:kept], *count]) <= room:
            return [*spans[:kept], *count]
    return []


def _notes_that_fit(doing: Doing, tags: list[Tag], room: int) -> list[Span]:
    """Returns those of the conditions and costs that leave the act enough room."""
    bare_act = width_of(_acts_text(doing.acts, 0))
    notes = _tags_that_fit(tags, room - min(bare_act, _ACT_KEEPS_FROM_TAGS))
    for cost in doing.costs:
        if min(bare_act, _ACT_KEEPS_FROM_COSTS) + _notes_width([*notes, (cost, "warn")]) <= room:
            notes.append((cost, "warn"))
    return notes


def _cell(doing: Doing, tags: list[Tag], odds: str, width: int) -> Line:
    """Fills a row in order of need: the act, an obstacle or the odds, conditions, costs, details, dice, the rest."""
    has_obstacle = doing.figure and doing.tone
    right: Line = []
    if has_obstacle:
        right = [(f" {doing.figure}", doing.tone)]
    elif odds:
        right = [(f" {odds}", "")]
    room = width - 2 - line_width(right)
    notes = _notes_that_fit(doing, tags, room)
    room -= _notes_width(notes)
    text = _acts_to_fit(doing.acts, room)
    if doing.figure and not has_obstacle and width_of(text) + width_of(doing.figure) < room:
        right.insert(0, (f" {doing.figure}", "strong"))
        room -= width_of(doing.figure) + 1
    with_all_details = _acts_text(doing.acts, None)
    if width_of(with_all_details) <= room:
        text = with_all_details
    spans = [(text, doing.tone), *notes] if text else notes
    left = joined(([span] for span in spans), ", ")
    return spread([(" ", ""), *left], [*right, (" ", "")], width)


class _KnownOdds(Struct, frozen=True):
    """A row's odds, with the view and the action that they were worked out for."""

    view: FightView
    doing: Doing
    odds: Odds | None


class ActionCells:
    """Draws the pane. Odds take longer than the rest, so they are worked out after the rows are shown, and kept."""

    def __init__(self) -> None:
        self._odds: dict[int | str, _KnownOdds] = {}
        self.lacking_odds: list[Row] = []
        self.has_begun = False
        """Whether some of the lacking odds are worked out, but not yet shown."""
        self.time_for_plans: float | None = None
        """The seconds that the first picture may spend on plans. It is None once they have all been drawn."""

    def lines(
        self, view: FightView, rows: list[Row], tags: list[list[Tag]], width: int
    ) -> tuple[list[Line], tuple[int, str]]:
        """Returns the pane's rows, and the heading of the odds after its column."""
        self.lacking_odds = []
        self.has_begun = False
        lines = []
        if not view.round:
            for row, own_tags in zip(rows, tags, strict=True):
                lines.append([(" ", ""), *joined([*([tag.span()] for tag in own_tags), view.at_rest(row)])])
            return lines, (0, "")
        in_full = width >= _ALL_ODDS_FROM
        for row, own_tags, doing in zip(rows, tags, self._doings(view, rows), strict=True):
            odds = ""
            if not doing.tone and view.has_odds(row):
                odds = _odds_text(self._known(view, row, doing), in_full)
            lines.append(_cell(doing, own_tags, odds, width))
        if not any(map(view.has_odds, rows)):
            return lines, (0, "")
        heading = say("hit  fum  dmg") if in_full else say("hit")
        return lines, (width - len(heading) - 1, heading)

    def _doings(self, view: FightView, rows: list[Row]) -> list[Doing]:
        """Returns each row's plan, as far as there is time. The tactics of a large sheet are slow the first time."""
        deadline = inf if self.time_for_plans is None else time.monotonic() + self.time_for_plans
        doings = [view.doing(row) for row in takewhile(lambda _: time.monotonic() < deadline, rows)]
        if len(doings) == len(rows):
            self.time_for_plans = None
        return doings + [UNKNOWN] * (len(rows) - len(doings))

    def _known(self, view: FightView, row: Row, doing: Doing) -> Odds | None:
        """Returns the odds to show now. Those of an unchanged action stay up until the new are in, not to flicker."""
        known = self._odds.get(row.key)
        if known is None or known.view is not view:
            self.lacking_odds.append(row)
        return known.odds if known and known.doing == doing else None

    def work_out_odds(self, view: FightView) -> None:
        """Works out as many rows as a few milliseconds allow."""
        deadline = time.monotonic() + _SLICE_SECONDS
        while self.lacking_odds and time.monotonic() < deadline:
            row = self.lacking_odds.pop(0)
            self._odds[row.key] = _KnownOdds(view, view.doing(row), view.odds(row))
        self.has_begun = bool(self.lacking_odds)
        if not self.lacking_odds:
            self._odds = {key: known for key, known in self._odds.items() if known.view is view}
