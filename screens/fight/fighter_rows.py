"""One row to a fighter, across the Initiative, Actions and Damage panes."""

from math import ceil
from typing import NamedTuple

from msgspec import Struct

from engine.speech import say
from referee.display import SEVERITY_TONES, Gauge
from referee.views.fight_view import FightView
from referee.views.rows import Row, Tag
from referee.wording.lines import Line, joined, sentence
from screens.fight.action_cells import ActionCells
from screens.toolkit.cells import line_width, shortened, spread, width_of, wrapped
from screens.toolkit.frames import Box, Content

_MARKS = {"now": ("▸", "accent"), "done": ("✓", "dim"), "holding": ("…", "warn")}
_HERE = (" ●", "good")
_AWAY = (" ○", "warn")
_TITLE_ROOM = 9
_BAR = 5
_LEAST_BESIDE_NAMES = 14
_LEAST_ACTIONS = 18


class _Need(NamedTuple):
    """How much a row is needed in a crowd. The first field weighs most, and more is needed more."""

    is_selected: bool
    was_just_hit: bool
    acts_or_is_hurt: bool
    is_party: bool
    is_standing: bool
    nearness: float
    """To the row that is selected or acts."""


def most_needed(view: FightView, room: int, selected: Row | None, hit: tuple[int, ...]) -> list[Row]:
    """Returns the rows that there is room for, in their own order."""
    rows = view.rows
    if len(rows) <= room:
        return rows
    if selected:
        focus = next((index for index, row in enumerate(rows) if row is selected), 0)
    else:
        focus = next((index for index, row in enumerate(rows) if row.status == "now"), 0)

    def need(index: int) -> _Need:
        row = rows[index]
        return _Need(
            is_selected=row is selected,
            was_just_hit=row.ids[0] in hit,
            acts_or_is_hurt=row.status == "now" or view.is_hurt(row),
            is_party=row.party,
            is_standing=not row.out,
            nearness=-abs(index - focus - 0.25),  # Of two as near, the one below.
        )

    kept = sorted(range(len(rows)), key=need, reverse=True)[:room]
    return [rows[index] for index in sorted(kept)]


def _figure(gauge: Gauge) -> str:
    if gauge.full is None:
        return str(gauge.value or "·")
    return f"{gauge.value}/{gauge.full}".replace("-", "−")


def _bar(gauge: Gauge) -> Line:
    share = min(1, max(0, gauge.value) / (gauge.full or 1))
    tone = SEVERITY_TONES[min(3, gauge.severity)] if gauge.severity > 1 else "good"
    filled = ceil(share * _BAR)
    return [("■" * filled, tone), ("□" * (_BAR - filled) + " ", "dim")]


class Gauges:
    """The columns of the Damage pane."""

    def __init__(self, view: FightView, rows: list[Row]) -> None:
        self._by_row = {row.key: view.gauges(row) for row in rows}
        columns = list(zip(*filter(None, self._by_row.values()), strict=False))
        self._widths = []
        labels = []
        for column in columns:
            label = column[0].label
            width = max(len(text) for text in (label, *map(_figure, column)))
            self._widths.append(width)
            labels.append(label.rjust(width))
        self.heading = " ".join(labels)
        self.has_bar = bool(columns) and columns[0][0].full is not None
        self.width = len(self.heading) + (_BAR + 1 if self.has_bar else 0)

    def cells(self, row: Row) -> Line:
        gauges = self._by_row[row.key]
        plain_tone = "dim" if row.out else ""
        cells: list[Line] = [
            [(_figure(gauge).rjust(width), SEVERITY_TONES[gauge.severity] or plain_tone)]
            for gauge, width in zip(gauges, self._widths, strict=False)
        ]
        figures = joined(cells, " ")
        return [*_bar(gauges[0]), *figures] if gauges and self.has_bar else figures


class _Columns(Struct, frozen=True):
    """The boxes of the three panes. One that there is no room for, or that is not wanted, is None."""

    initiative: Box
    actions: Box | None = None
    damage: Box | None = None


def _columns(box: Box, names: int, damage: int, only: str) -> _Columns:
    """Divides the box, given the widths that the names and the damage would like."""
    if only == "initiative" or box.width < names + _LEAST_BESIDE_NAMES:
        return _Columns(box)
    first = box._replace(right=box.left + names + 1)
    rest = box._replace(left=first.right)
    if only == "actions":
        return _Columns(first, actions=rest)
    if only == "damage" or box.width < names + damage + _LEAST_ACTIONS:
        return _Columns(first, damage=rest)
    border = box.right - damage - 1
    return _Columns(first, rest._replace(right=border), rest._replace(left=border))


def _names_width(view: FightView, rows: list[Row], labels: int, whole: int) -> int:
    most = max(8, whole // 6 + 1)
    widths = (width_of(_name_to_fit(view, row, most)) + line_width(_presence(view, row)) for row in rows)
    wanted = max(widths, default=0)
    for_letters = 2 if view.letters else 0
    return max(12, 2 + labels + for_letters + min(wanted, most) + 1)


def _damage_width(gauges: Gauges, whole: int) -> int:
    for_tags = min(10, max(0, whole - 84) // 3)
    return max(20, gauges.width + _TITLE_ROOM + 1 + for_tags)


class FighterRows:
    """Draws the three panes that share their rows."""

    def __init__(self) -> None:
        self.actions = ActionCells()

    def contents(
        self, view: FightView, box: Box, selected: Row | None, hit: tuple[int, ...] = (), only: str = ""
    ) -> dict[Box, Content]:
        """Returns the three panes, or with `only` the names and that one."""
        rows = most_needed(view, box.height, selected, hit)
        gauges = Gauges(view, rows)
        labels = max((len(row.label) for row in rows), default=0)
        columns = _columns(box, _names_width(view, rows, labels, box.width), _damage_width(gauges, box.width), only)
        count: Line = []
        if len(rows) < len(view.rows):
            count = [(" " + say("{shown} of {all}", shown=len(rows), all=len(view.rows)), "dim")]
        names = [_name(view, rows, index, selected, labels, columns.initiative.width) for index in range(len(rows))]
        tags = [view.tags(row) for row in rows]
        title = sentence("Initiative", "title")
        if not (columns.actions or columns.damage):
            tagged = [[*name, (" ", ""), *_spaced(own)] for name, own in zip(names, tags, strict=True)]
            return {columns.initiative: Content([*title, *count], tagged)}
        contents = {columns.initiative: Content(title, names)}
        wounds = []
        if columns.damage:
            for index, row in enumerate(rows):
                line, tags[index] = _damage(view, row, tags[index], gauges, columns.damage.width)
                wounds.append(line)
        if columns.actions:
            lines, heading = self.actions.lines(view, rows, tags, columns.actions.width)
            if not (rows or view.for_players):
                advice = say("Nobody here yet. Type roster to make or import characters.")
                lines = wrapped([(f" {advice}", "dim")], columns.actions.width, hang=0)
            contents[columns.actions] = Content([*sentence("Actions", "title"), *count], lines, heading)
            count = []
        if columns.damage:
            heading = (columns.damage.width - len(gauges.heading) - 1, gauges.heading)
            contents[columns.damage] = Content([*sentence("Damage", "title"), *count], wounds, heading)
        return contents


def _presence(view: FightView, row: Row) -> Line:
    """Returns the mark of whether their player is here, if they have a seat."""
    if not isinstance(row.key, int) or row.key not in view.present:
        return []
    return [_HERE if view.present[row.key] else _AWAY]


def _letter(view: FightView, row: Row) -> Line:
    """Returns what stands for them on the map, if there is one."""
    if not view.letters:
        return []
    if row.key not in view.letters:
        return [("  ", "")]
    return [(view.letters[row.key], "party figure" if row.party else "foe figure"), (" ", "")]


def _name_to_fit(view: FightView, row: Row, room: int) -> str:
    """Returns the whole name, or else the first name, or else as much as fits."""
    if row.folded or width_of(row.title) <= room:
        return shortened(row.title, room)
    return shortened(view.first_names.get(row.ids[0], row.title), room)


def _shares_tier(rows: list[Row], index: int, neighbor: int) -> bool:
    tier = rows[index].tier
    return tier is not None and 0 <= neighbor < len(rows) and rows[neighbor].tier == tier


def _name(view: FightView, rows: list[Row], index: int, selected: Row | None, labels: int, width: int) -> Line:
    """Returns a row of the Initiative pane. Those who act together share a label and a bracket."""
    row = rows[index]
    tier_goes_on = _shares_tier(rows, index, index + 1)
    if _shares_tier(rows, index, index - 1):
        label = ""
        bracket = "│" if tier_goes_on else "└"
    else:
        label = row.label
        bracket = "┌" if tier_goes_on else " "
    presence = _presence(view, row)
    letter = _letter(view, row)
    name = _name_to_fit(view, row, width - labels - 2 - line_width(presence) - line_width(letter))
    return [
        _MARKS.get(row.status, (" ", "")),
        (label.rjust(labels), "strong" if row.status == "now" else "dim"),
        (bracket, "dim"),
        *letter,
        (name, "selected" if row is selected else row.tone),
        *presence,
    ]


def _spaced(tags: list[Tag], brief: bool = False) -> Line:
    return joined(([tag.span(brief)] for tag in tags), " ")


def _damage(view: FightView, row: Row, tags: list[Tag], gauges: Gauges, width: int) -> tuple[Line, list[Tag]]:
    """Returns a row of the Damage pane, and the tags that there was no room for."""
    figures = gauges.cells(row)
    if not figures and row.folded:
        return [(" ", ""), *view.in_words(row)], []
    figures = figures or view.in_words(row)
    room = width - line_width(figures) - 3
    fitting: list[Tag] = []
    for tag in tags:
        if line_width(_spaced([*fitting, tag])) <= room:
            fitting.append(tag)
    others = [tag for tag in tags if tag not in fitting]
    shown = _spaced(fitting)
    if len(others) > 1:  # The Actions pane may well have no room for them all.
        for tag in list(others):
            with_it = joined([shown, [tag.span(brief=True)]], " ")
            if line_width(with_it) <= room:
                shown = with_it
                others.remove(tag)
    return spread([(" ", ""), *shown], [*figures, (" ", "")], width), others
