"""The Actions pane: what each fighter means to do, with as much of its circumstances and odds as there is room for."""

import time
from itertools import zip_longest

from engine.odds import Odds
from referee.views.fight_view import Doing, FightView, Row, ShownAct
from referee.wording.lines import Line, Span, joined, percent
from screens.toolkit.cells import line_width, shortened, sized, spread, width_of

_LONG_HEADING = "hit  fum  dmg"
_LONG_FROM = 54
_SLICE_SECONDS = 0.004


def _odds_text(odds: Odds | None, in_full: bool) -> str:
    if not in_full:
        return f"{percent(odds.success) if odds else '':>4}"
    if odds is None:
        return " " * 14
    damage = "" if odds.damage is None else f"{float(odds.mean_damage):.{int(odds.mean_damage < 99)}f}"
    return f"{percent(odds.success):>4} {percent(odds.fumble):>4} {damage:>4}"


def _acts_text(acts: tuple[ShownAct, ...], details: int) -> str:
    """A target that the next act has too is named once."""
    shown = [
        ShownAct(act.verb)
        if act.target and after and after.target == act.target
        else act._replace(details=act.details[:details])
        for act, after in zip_longest(acts, acts[1:])
    ]
    return " + ".join(map(str, shown))


def _squeezed(acts: tuple[ShownAct, ...], width: int) -> str:
    """The verbs give way before the target does."""
    text = _acts_text(acts, 0)
    target = next((act.target for act in acts if act.target), "")
    if width_of(text) <= width or not target or width < 14:
        return text
    verbs = " + ".join(act.verb for act in acts)
    room = max(5, width - 3 - width_of(target))
    return f"{sized(verbs, min(room, width_of(verbs)))} → {shortened(target, width - 3 - min(room, width_of(verbs)))}"


def _cell(doing: Doing, tags: list[Span], odds: str, width: int) -> Line:
    """In order of need: the act, an obstacle or the odds, conditions, costs, two details, the dice, the rest."""
    obstacle: Line = [(f" {doing.figure}", doing.tone)] if doing.figure and doing.tone else []
    right: Line = obstacle or ([(f" {odds}", "")] if odds else [])
    room = width - 2 - line_width(right)
    notes: list[Span] = []
    for span in (*tags, *((cost, "warn") for cost in doing.costs)):
        least = min(width_of(_acts_text(doing.acts, 0)), 16 if span in tags else 21)
        if least + sum(width_of(text) + 2 for text, _ in (*notes, span)) <= room:
            notes.append(span)
    room -= sum(width_of(text) + 2 for text, _ in notes)
    fitting = (text for details in (2, 1) if width_of(text := _acts_text(doing.acts, details)) <= room)
    text = next(fitting, None) or _squeezed(doing.acts, room)
    if doing.figure and not obstacle and width_of(text) + width_of(doing.figure) < room:
        right, room = [(f" {doing.figure}", "strong"), *right], room - width_of(doing.figure) - 1
    text = whole if width_of(whole := _acts_text(doing.acts, 9)) <= room else text
    left = joined([[(text, doing.tone)] if text else [], *([note] for note in notes)], ", ")
    return spread([(" ", ""), *left], [*right, (" ", "")], width)


class ActionCells:
    """Odds take longer than the rest, so they are worked out after the rows are shown, and remembered."""

    def __init__(self) -> None:
        self._odds: dict[int | str, tuple[FightView, Doing, Odds | None]] = {}
        self.lacking_odds: list[Row] = []
        self.has_begun = False
        """Whether some of the lacking odds are worked out, but not yet shown."""

    def lines(
        self, view: FightView, rows: list[Row], tags: list[list[Span]], width: int
    ) -> tuple[list[Line], tuple[int, str]]:
        """With the heading of the odds, and its column."""
        self.lacking_odds, self.has_begun = [], False
        if not view.round:
            at_rest = [
                joined([*([tag] for tag in own), view.at_rest(row)]) for row, own in zip(rows, tags, strict=True)
            ]
            return [[(" ", ""), *line] for line in at_rest], (0, "")
        in_full, lines = width >= _LONG_FROM, []
        for row, own in zip(rows, tags, strict=True):
            doing = view.doing(row)
            has_odds = not doing.tone and view.has_odds(row)
            lines.append(
                _cell(doing, own, _odds_text(self._known(view, row, doing), in_full) if has_odds else "", width)
            )
        heading = _LONG_HEADING if in_full else _LONG_HEADING[:3]
        return lines, (width - len(heading) - 1, heading * any(map(view.has_odds, rows)))

    def _known(self, view: FightView, row: Row, doing: Doing) -> Odds | None:
        """While new odds are worked out, those of an unchanged action stay up, so that they do not flicker."""
        known_in, known_for, odds = self._odds.get(row.key, (None, None, None))
        if known_in is not view:
            self.lacking_odds.append(row)
        return odds if known_for == doing else None

    def work_out_odds(self, view: FightView) -> None:
        """For as many rows as a few milliseconds allow."""
        deadline = time.monotonic() + _SLICE_SECONDS
        while self.lacking_odds and time.monotonic() < deadline:
            row = self.lacking_odds.pop(0)
            self._odds[row.key] = view, view.doing(row), view.odds(row)
        self.has_begun = bool(self.lacking_odds)
        if not self.lacking_odds:
            self._odds = {key: known for key, known in self._odds.items() if known[0] is view}
