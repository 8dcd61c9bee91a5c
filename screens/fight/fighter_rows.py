"""One row to a fighter, across the Initiative, Actions and Damage panes."""

from math import ceil

from referee.display import SEVERITY_TONES, Gauge
from referee.views.fight_view import FightView, Row
from referee.wording.lines import Line, Span, joined
from screens.fight.action_cells import ActionCells
from screens.toolkit.cells import line_width, shortened, spread, width_of, wrapped
from screens.toolkit.frames import Box, Content

_MARKS = {"now": ("▸", "accent"), "done": ("✓", "dim"), "holding": ("…", "warn")}
_PRESENCE = {True: (" ●", "good"), False: (" ○", "warn")}
_TITLE_ROOM = 9
_BAR = 6


def most_needed(view: FightView, room: int, selected: Row | None, hit: tuple[int, ...]) -> list[Row]:
    """In a crowd, whoever is selected, was just hit, acts or is hurt comes before the rest. The order stays."""
    rows = view.rows
    if len(rows) <= room:
        return rows
    anchor = next((n for n, row in enumerate(rows) if row is selected or (not selected and row.status == "now")), 0)

    def rank(index: int) -> tuple[object, ...]:
        row = rows[index]
        struck, matters = row.ids[0] in hit, row.status == "now" or view.is_hurt(row)
        return row is not selected, not struck, not matters, not row.party, row.out, abs(index - anchor - 0.25)

    return [rows[index] for index in sorted(sorted(range(len(rows)), key=rank)[:room])]


def _figure(gauge: Gauge) -> str:
    return str(gauge.value or "·") if gauge.full is None else f"{gauge.value}/{gauge.full}".replace("-", "−")


class Gauges:
    """The columns of the Damage pane."""

    def __init__(self, view: FightView, rows: list[Row]) -> None:
        self._by_row = {row.key: view.gauges(row) for row in rows}
        columns = list(zip(*filter(None, self._by_row.values()), strict=False))
        self._widths = [max(len(column[0].label), *(len(_figure(gauge)) for gauge in column)) for column in columns]
        self.heading = " ".join(
            f"{column[0].label:>{width}}" for column, width in zip(columns, self._widths, strict=True)
        )
        self.has_bar = bool(columns) and columns[0][0].full is not None
        self.width = len(self.heading) + _BAR * self.has_bar

    def cells(self, row: Row) -> Line:
        gauges = self._by_row[row.key]
        tones = [SEVERITY_TONES[g.severity] or ("dim" if row.out else "") for g in gauges]
        figures = joined(
            ([(f"{_figure(g):>{w}}", t)] for g, w, t in zip(gauges, self._widths, tones, strict=False)), " "
        )
        if not (gauges and self.has_bar):
            return figures
        share = min(1, max(0, gauges[0].value) / (gauges[0].full or 1))
        tone = SEVERITY_TONES[min(3, gauges[0].severity)] if gauges[0].severity > 1 else "good"
        filled = ceil(share * (_BAR - 1))
        return [("■" * filled, tone), ("□" * (_BAR - 1 - filled) + " ", "dim"), *figures]


class FighterRows:
    def __init__(self) -> None:
        self.actions = ActionCells()

    def contents(
        self, view: FightView, box: Box, selected: Row | None, hit: tuple[int, ...] = (), only: str = ""
    ) -> dict[Box, Content]:
        """With `only`, the names and that one pane."""
        rows = most_needed(view, box.height, selected, hit)
        gauges, label_width = Gauges(view, rows), max((len(row.label) for row in rows), default=0)
        lead = 2 + label_width
        wanted = max((width_of(row.title) + 2 * (row.key in view.present) for row in rows), default=0)
        names = max(12, lead + min(wanted, max(8, box.width // 6 + 1)) + 1)
        damage = max(20, gauges.width + _TITLE_ROOM + 1 + min(10, max(0, box.width - 84) // 3))
        if only == "initiative" or box.width < names + 14:
            names, only = box.width, "initiative"
        elif not only and box.width < names + damage + 18:
            only = "damage"
        first = box._replace(right=box.left + names + 1)
        middle = box._replace(left=first.right, right=box.right if only else box.right - damage - 1)
        last = middle if only else box._replace(left=middle.right)
        count = [(f" {len(rows)} of {len(view.rows)}", "dim")] * (len(rows) < len(view.rows))
        cells = [self._name(view, rows, index, selected, label_width, first.width) for index in range(len(rows))]
        if only == "initiative":
            tagged = [[*cell, (" ", ""), *_spaced(view.tags(row))] for cell, row in zip(cells, rows, strict=True)]
            return {first: Content([("Initiative", "title"), *count], tagged)}
        wounds = [_damage(view, row, gauges, last.width) for row in rows]
        contents = {first: Content([("Initiative", "title")], cells)}
        if only != "damage":
            left_over = [view.tags(row) if only else tags for row, (_, tags) in zip(rows, wounds, strict=True)]
            lines, heading = self.actions.lines(view, rows, left_over, middle.width)
            if not (rows or view.for_players):
                lines = wrapped(
                    [(" Nobody here yet. Type roster to make or import characters.", "dim")], middle.width, 0
                )
            contents[middle] = Content([("Actions", "title"), *count], lines, heading)
        if only != "actions":
            heading = (last.width - len(gauges.heading) - 1, gauges.heading)
            contents[last] = Content(
                [("Damage", "title"), *(count if only else [])], [line for line, _ in wounds], heading
            )
        return contents

    def _name(
        self, view: FightView, rows: list[Row], index: int, selected: Row | None, labels: int, width: int
    ) -> Line:
        row = rows[index]
        above, below = (
            0 <= n < len(rows) and row.tier is not None and rows[n].tier == row.tier for n in (index - 1, index + 1)
        )
        bracket = "│" if above and below else "└" if above else "┌" if below else " "
        presence = [_PRESENCE[view.present[row.key]]] if isinstance(row.key, int) and row.key in view.present else []
        name = shortened(row.title, width - labels - 2 - line_width(presence))
        return [
            _MARKS.get(row.status, (" ", "")),
            (f"{'' if above else row.label:>{labels}}", "strong" if row.status == "now" else "dim"),
            (bracket, "dim"),
            (name, "selected" if row is selected else row.tone),
            *presence,
        ]


def _spaced(tags: list[Span]) -> Line:
    return joined(([tag] for tag in tags), " ")


def _damage(view: FightView, row: Row, gauges: Gauges, width: int) -> tuple[Line, list[Span]]:
    """With the conditions that there was no room for."""
    figures, tags = gauges.cells(row), view.tags(row)
    if not figures and row.folded:
        return [(" ", ""), *view.in_words(row)], []
    figures = figures or view.in_words(row)
    fitting = len(tags)
    while fitting and line_width(_spaced(tags[:fitting])) > width - line_width(figures) - 3:
        fitting -= 1
    return spread([(" ", ""), *_spaced(tags[:fitting])], [*figures, (" ", "")], width), tags[fitting:]
