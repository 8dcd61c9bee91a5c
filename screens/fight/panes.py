"""Everything between the fight screen's header and its foot, for whichever seat is looking."""

from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.speech import say
from referee.views.fight_view import FightView
from referee.views.log_view import LogView, ToldStep
from referee.views.rows import Row
from referee.wording.lines import Line, joined, sentence
from screens.fight import open_rolls
from screens.fight.bindings import label_of
from screens.fight.body_figure import body_lines
from screens.fight.fighter_rows import FighterRows
from screens.fight.layout import Area, Needs, arrange
from screens.fight.log_pane import LogPane, working_rows
from screens.fight.places_strip import places_strip
from screens.toolkit.cells import line_width, shortened, sized, wrapped
from screens.toolkit.frames import Box, Content

if TYPE_CHECKING:
    from screens.map.fight_map import FightMap

_STEPS_BACK = 12
_NOTES_WIDTH = 32
_SHEET_HAS_A_PANE_FROM = 31
"""A body's box that is this wide has a pane for the sheet beside it or under it."""


class Panes:
    """Lays out the panes and draws them."""

    def __init__(self) -> None:
        self.fighters = FighterRows()
        self.log = LogPane()
        self.zoom = ""
        """The pane that has the whole screen, if one has."""
        self._map_box: Box | None = None

    @cached_property
    def map(self) -> "FightMap":
        from screens.map.fight_map import FightMap  # A fight with no map loads none of it.

        return FightMap()

    def map_pane(self, view: FightView, selected: Row | None) -> dict[Box, Content]:
        """Returns the map, in the box that `contents` has left for it. It alone changes as a line is typed."""
        if not (view.map and self._map_box):
            return {}
        return {self._map_box: self.map.content(view.map, self._map_box, _followed(view, selected))}

    def contents(
        self, view: FightView, log: LogView, whole: Box, selected: Row | None, shown: int | None, spare_rows: int = 0
    ) -> dict[Box, Content]:
        """Returns every pane by its box. `shown` is the one whose body and sheet are drawn."""
        hit = log.last_hit()
        self._map_box = None
        if self.zoom == "map" and view.map:
            self._map_box = whole
            return self.map_pane(view, selected)
        if self.zoom == "map":
            self.zoom = ""
        if self.zoom == "log":
            return {whole: self.log.content(whole, log)}
        if self.zoom:
            return self.fighters.contents(view, whole, selected, hit, only=self.zoom)
        if not (shown and view.name_of(shown)):
            shown = None
        rolls = open_rolls.roll_lines(view.asks, whole.width) if view.asks else []
        boxes, story = self._arranged(whole, _needs(view, shown, len(rolls)), spare_rows, log)
        contents = self.fighters.contents(view, boxes["fighters"], selected, hit) if "fighters" in boxes else {}
        contents[boxes["log"]] = story
        if "rolls" in boxes:
            contents[boxes["rolls"]] = open_rolls.open_rolls(rolls, len(view.asks), boxes["rolls"].height)
        for area, box in boxes.items():
            if content := _aside(area, box, view, log, shown or 0):
                contents[box] = content
        self._map_box = boxes.get("map")
        return contents | self.map_pane(view, selected)

    def _arranged(self, whole: Box, needs: Needs, spare_rows: int, log: LogView) -> tuple[dict[Area, Box], Content]:
        """Returns the boxes and the log. On a small screen, the places and then the body give way to the last step."""
        boxes = arrange(whole, needs, spare_rows)
        story = self.log.content(boxes["log"], log)
        if "sheet" in boxes or needs.rolls or needs.map_size:
            return boxes, story
        for fewer in (replace(needs, places=0), replace(needs, places=0, body=False)):
            if self.log.overflows and not (self.log.full or self.log.scrolled):
                boxes = arrange(whole, fewer, spare_rows)
                story = self.log.content(boxes["log"], log)
        return boxes, story


def _followed(view: FightView, selected: Row | None) -> int:
    """Returns whom the map follows: whoever is selected, or else whoever acts."""
    row = selected or next((row for row in view.rows if row.status == "now"), None)
    return row.ids[0] if row else 0


def _map_size(view: FightView) -> tuple[int, int] | None:
    if view.map is None:
        return None
    from screens.map.drawing import columns_for

    return columns_for(view.map.ground), view.map.ground.height


def _needs(view: FightView, shown: int | None, rolls: int) -> Needs:
    stand_apart = len(set(view.places.values())) > 1
    return Needs(
        fighters=len(view.rows),
        rolls=rolls,
        places=1 if stand_apart else 0,
        notes=sum(line_width(line) // _NOTES_WIDTH + 1 for line in view.notes(shown)),
        body=shown is not None,
        working=not view.for_players,
        map_size=_map_size(view),
        may_have_fog=view.for_players and view.map is not None,
    )


def _aside(area: Area, box: Box, view: FightView, log: LogView, who: int) -> Content | None:
    """Returns one of the lesser panes, or None if the area is not one of them."""
    match area:
        case "places":
            return places_strip(view, box.width)
        case "body":
            return _body(view, who, box)
        case "sheet":
            return _titled(say("Sheet"), _text_rows(view.sheet(who), box), box, say("type sheet for all"))
        case "notes":
            return _titled(say("Notes"), _text_rows(view.notes(who), box), box, say("type notes for all"))
        case "working":
            step = next(filter(_has_arithmetic, islice(log, _STEPS_BACK)), None)
            rows = working_rows(step, box.width - 1) if step else []
            indented = [[(" ", ""), *row] for row in rows]
            return _titled(say("Arithmetic"), indented, box, say("{key} for all", key=label_of("why")))
    return None


def _has_arithmetic(step: ToldStep) -> bool:
    return any(phrase.text != phrase.headline for phrase in step.phrases)


def _text_rows(lines: list[Line], box: Box) -> list[Line]:
    return [row for line in lines for row in wrapped([(" ", ""), *line], box.width - 1)]


def _titled(title: str, rows: list[Line], box: Box, way_to_the_rest: str) -> Content:
    """Returns a pane whose title says how to see the rest, if there is no room for it all."""
    note = f" {way_to_the_rest}" if len(rows) > box.height else ""
    return Content([(title, "title"), (note, "dim")], rows)


def _body(view: FightView, who: int, box: Box) -> Content:
    """Returns the body, with the start of the sheet in any rows to spare."""
    name, tone = view.name_with_tone(who)
    rows = body_lines(view.body(who), view.status(who), box.width, box.height)
    if box.height - len(rows) > 2 and box.width < _SHEET_HAS_A_PANE_FROM:
        if rows:
            rows.append([])
        rows += [[(text, "dim") for text, _ in row] for row in _text_rows(view.sheet(who), box)]
    return Content([(shortened(name, box.width - 4), tone)], rows)


def heading(view: FightView, room: int) -> Line:
    """Returns the header. The alarm for the dying is never cut: the clock, the phase and then the names give way."""
    urgent: list[Line] = []
    if view.round:
        urgent.append([(say("round {number}", number=view.round), "")])
    if alarm := view.alarm:
        name, time_left = alarm
        urgent.append([(f" {shortened(name, max(6, min(20, room - 42)))} {time_left} ", "loud")])
    facts: list[Line] = [[(fact, "dim")] for fact in (view.briefly(view.phase), view.clock) if fact]
    if view.parked:
        facts.append(sentence("{fights} parked", "dim", fights=len(view.parked)))
    for_campaign = max(6, min(28, room - line_width(joined(urgent)) - 3))
    campaign: Line = [(sized(view.campaign, for_campaign).rstrip(), "title")]
    while facts and line_width(joined([campaign, *urgent, *facts])) > room:
        facts.pop()
    return joined([campaign, *urgent, *facts])
