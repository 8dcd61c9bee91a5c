"""The Initiative, Actions and Damage panes."""

import time

from engine.odds import Odds
from referee.game import Intent
from referee.views.fight_view import FightView, Row
from referee.wording.lines import Line, percent
from screens.toolkit.cells import cropped, fitted, line_width, sized, spread, width_of, window, wrapped
from screens.toolkit.frames import Box, Content
from screens.toolkit.pager import position

_ODDS_HEADING = " hit fum  dmg"
_LEAST_DETAIL = 5
_SLICE_SECONDS = 0.004
_MARKS = {"now": ("▸", "accent"), "done": ("✓", "dim"), "holding": ("…", "warn")}


def _odds_cells(odds: Odds | None) -> str:
    if odds is None:
        return " " * len(_ODDS_HEADING)
    damage = "" if odds.damage is None else f"{float(odds.mean_damage):.{int(odds.mean_damage < 99)}f}"
    return f"{percent(odds.success):>4}{percent(odds.fumble):>4}{damage:>5}"


class FighterRows:
    """Remembers how far each pane has scrolled, and the odds that have been worked out."""

    def __init__(self) -> None:
        self._tops: dict[str, int] = {}
        self._odds: dict[int | str, tuple[object, Intent, str]] = {}
        self.lacking_odds: list[Row] = []

    def _in_view(self, pane: str, count: int, height: int, focus: int | None) -> range:
        top = self._tops[pane] = window(count, height, self._tops.get(pane, 0), focus)
        return range(top, min(count, top + height))

    def scroll(self, rows: int) -> None:
        self._tops = {pane: top + rows for pane, top in self._tops.items()}

    def initiative(self, board: FightView, box: Box, selected: Row | None) -> Content:
        if board.world.fight is None:
            return Content(
                [("Initiative", "title"), (" no fight", "dim")], [] if board.for_players else _encounters(board, box)
            )
        places = board.places
        chosen = selected.people[0].id if selected else None
        focus = next(
            (n for n, (row, _) in enumerate(places) if any(person.id == chosen for person in row.people)), None
        )
        if focus is None:
            focus = next((n for n, (_, place) in enumerate(places) if place.status == "now"), None)
        view, rows = self._in_view("initiative", len(places), box.height, focus), []
        label_width = max((len(places[n][1].label) for n in view), default=0)
        for n in view:
            row, place = places[n]
            above, below = (
                0 <= m < len(places) and place.tier is not None and places[m][1].tier == place.tier
                for m in (n - 1, n + 1)
            )
            bracket = "│" if above and below else "└" if above else "┌" if below else " "
            label = "" if above and n != view.start else place.label
            tone = "dim" if place.status == "done" else row.tone
            tags = [("holds", "warn")] if place.status == "holding" else board.tags(row)
            line = [
                _MARKS.get(place.status, (" ", "")),
                (f"{label:>{label_width}}", "strong" if place.status == "now" else "dim"),
            ]
            rows.append(cropped([*line, (bracket, "dim"), (f"{row.title} ", tone), *tags], box.width))
        return Content([("Initiative", "title"), *position(view.start, box.height, len(places))], rows)

    def actions(self, board: FightView, box: Box, selected: Row | None) -> Content:
        view = self._in_view("actions", len(board.rows), box.height, _index(board, selected))
        name_width, fight = _name_width(board, view, box.width // 3 - 3), board.world.fight
        with_odds = bool(fight) and not board.for_players and box.width >= 44
        self.lacking_odds, rows = [], []
        for row in board.rows[view.start : view.stop]:
            name = _name(row, row is selected, name_width)
            if not fight:
                rows.append([*name, *([] if board.for_players else board.panes.at_rest(board.world, row.people[0]))])
                continue
            intent = board.intent(row)
            figures: Line = [(f" {intent.figure}", intent.tone or "strong")] if intent.figure else []
            if with_odds and not intent.tone:
                figures.append((f" {self._odds_for(board, row, intent)}", ""))
            rows.append(spread([*name, (intent.text, intent.tone)], figures, box.width))
        heading = (box.width - len(_ODDS_HEADING) + 1, _ODDS_HEADING.strip() * with_odds)
        title = [("Actions", "title"), *position(view.start, box.height, len(board.rows))]
        return Content(title, rows or ([] if board.for_players else _welcome(box)), heading)

    def _odds_for(self, board: FightView, row: Row, intent: Intent) -> str:
        """While new odds are worked out, those of an unchanged action stay up, so that they do not flicker."""
        world, known_for, text = self._odds.get(row.key, (None, None, ""))
        if world is not board.world:
            self.lacking_odds.append(row)
        return text if known_for == intent else _odds_cells(None)

    def work_out_odds(self, board: FightView) -> None:
        """For as many rows as a few milliseconds allow."""
        deadline = time.monotonic() + _SLICE_SECONDS
        while self.lacking_odds and time.monotonic() < deadline:
            row = self.lacking_odds.pop(0)
            self._odds[row.key] = board.world, board.intent(row), _odds_cells(board.odds(row))
        if not self.lacking_odds:
            self._odds = {key: known for key, known in self._odds.items() if known[0] is board.world}

    def damage(self, board: FightView, box: Box, selected: Row | None) -> Content:
        detailed = selected is not None and box.height >= _LEAST_DETAIL + 3
        room = max(box.height - _LEAST_DETAIL - 3 * (box.height > 15), 1) if detailed else box.height
        view = self._in_view("damage", len(board.rows), room, _index(board, selected))
        name_width = max(8, _name_width(board, view, box.width // 3))
        width = box.width - name_width - 2
        rows = []
        for row in board.rows[view.start : view.stop]:
            line = [*_name(row, row is selected, name_width), *board.damage(row, width)]
            rows.append([*line, (" ", ""), *board.tags(row)] if box.width - line_width(line) > 5 else line)
        count = position(view.start, room, len(board.rows))
        if detailed and selected:
            label: Line = [("─ ", "frame"), (f"{selected.title} ", "strong"), *board.tags(selected), (" ", "")]
            rows.append(
                spread(
                    label[:-1] if len(label) == 3 else label,
                    [*count, (" ", "")] if count else [],
                    box.width,
                    "─",
                    "frame",
                )
            )
            rows += board.detail(selected, box.width, box.height - len(rows))
        heading = board.panes.damage_heading(width)
        indent = len(heading) - len(heading.lstrip())
        return Content(
            [("Damage", "title"), *([] if detailed else count)], rows, (name_width + 2 + indent, heading.strip())
        )


def _index(board: FightView, selected: Row | None) -> int | None:
    return next((index for index, row in enumerate(board.rows) if row is selected), None)


def _name_width(board: FightView, view: range, most: int) -> int:
    return min(most, max((width_of(board.rows[index].title) for index in view), default=0))


def _name(row: Row, selected: bool, width: int) -> Line:
    """A long name gives up its middle, since its number is what tells copies apart."""
    stem, _, number = row.title.rpartition(" ")
    numbered = stem and number.lstrip("×").isdigit() and width_of(row.title) > width > len(number) + 2
    name = sized(stem, width - len(number)) + number if numbered else sized(row.title, width)
    return [(">" if selected else " ", "accent"), (name, "selected" if selected else row.tone), (" ", "")]


def _encounters(board: FightView, box: Box) -> list[Line]:
    encounters = board.world.encounters
    if not encounters:
        return wrapped([(" Type encounters to prepare a fight.", "dim")], box.width, hang=0)
    rows: list[Line] = [
        fitted(
            [(" start ", "dim"), (each.name, "accent")],
            box.width,
        )
        for each in encounters[: box.height]
    ]
    more = len(encounters) - box.height + 1
    return [*rows[:-1], [(f" {more} more: encounters", "dim")]] if more > 1 else rows


def _welcome(box: Box) -> list[Line]:
    return wrapped([(" Nobody here yet. Type roster to make or import characters.", "dim")], box.width, hang=0)
