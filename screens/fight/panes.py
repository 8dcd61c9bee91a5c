"""Everything between the fight screen's header and its foot, for whichever seat is looking."""

from itertools import islice

from referee.views.fight_view import FightView, Row
from referee.views.log_view import LogView
from referee.wording.lines import Line, joined
from screens.fight import open_rolls
from screens.fight.body_figure import body_lines
from screens.fight.fighter_rows import FighterRows
from screens.fight.layout import Area, Needs, arrange
from screens.fight.log_pane import LogPane, working_rows
from screens.fight.places_strip import places_strip
from screens.toolkit.cells import line_width, shortened, sized, wrapped
from screens.toolkit.frames import Box, Content

_STEPS_BACK = 12


def _text(title: Line, lines: list[Line], box: Box, rest: str = "") -> Content:
    """`rest` says how to see what there is no room for."""
    rows = [row for line in lines for row in wrapped([(" ", ""), *line], box.width - 1)]
    return Content([*title, (f" {rest}" * bool(rest and len(rows) > box.height), "dim")], rows)


class Panes:
    def __init__(self) -> None:
        self.fighters, self.log = FighterRows(), LogPane()
        self.zoom = ""

    def contents(
        self, view: FightView, log: LogView, whole: Box, selected: Row | None, shown: int | None, spare_rows: int = 0
    ) -> dict[Box, Content]:
        """`shown` is the one whose body and sheet are drawn."""
        hit = log.last_hit()
        if self.zoom == "log":
            return {whole: self.log.content(whole, log)}
        if self.zoom:
            return self.fighters.contents(view, whole, selected, hit, only=self.zoom)
        shown = shown if shown and view.name_of(shown) else None
        rolls = open_rolls.roll_lines(view.asks, whole.width) if view.asks else []
        notes = view.notes(shown)
        needs = Needs(
            len(view.rows),
            len(rolls),
            int(len(set(view.places.values())) > 1),
            sum(line_width(line) // 32 + 1 for line in notes),
            body=shown is not None,
            working=not view.for_players,
        )
        boxes = arrange(whole, needs, spare_rows)
        story = self.log.content(boxes["log"], log)
        for giving_way in (
            (needs._replace(places=0), needs._replace(places=0, body=False)) if "sheet" not in boxes else ()
        ):
            if self.log.overflows and not (self.log.full or self.log.scrolled or rolls):
                boxes = arrange(whole, giving_way, spare_rows)
                story = self.log.content(boxes["log"], log)
        contents = self.fighters.contents(view, boxes["fighters"], selected, hit) if "fighters" in boxes else {}
        contents[boxes["log"]] = story
        if "rolls" in boxes:
            contents[boxes["rolls"]] = open_rolls.open_rolls(rolls, len(view.asks), boxes["rolls"].height)
        for area, box in boxes.items():
            if content := self._aside(area, box, view, log, shown or 0):
                contents[box] = content
        return contents

    def _aside(self, area: Area, box: Box, view: FightView, log: LogView, who: int) -> Content | None:
        match area:
            case "places":
                return places_strip(view, box.width)
            case "body":
                name, tone = view.name_with_tone(who)
                title = [(shortened(name, box.width - 4), tone)]
                rows = body_lines(view.body(who), box.width)
                spare = box.height - len(rows)
                sheet = _text([], view.sheet(who), box).rows if spare > 2 and box.width < 31 else []
                return Content(title, [*rows, [], *([(text, "dim") for text, _ in row] for row in sheet)])
            case "sheet":
                return _text([("Sheet", "title")], view.sheet(who), box, "type sheet for all")
            case "notes":
                return _text([("Notes", "title")], view.notes(who), box, "type notes for all")
            case "working":
                rolled = (step for step in islice(log, _STEPS_BACK) if any("\n" in p.text for p in step.phrases))
                rows = working_rows(step, box.width - 1) if (step := next(rolled, None)) else []
                title = [("Arithmetic", "title"), (" F4 for all" * (len(rows) > box.height), "dim")]
                return Content(title, [[(" ", ""), *row] for row in rows])
        return None


def heading(view: FightView, room: int) -> Line:
    """The alarm for the dying is never cut: the clock, the phase and then the names give way."""
    alarm: Line = []
    if dying := view.alarm:
        alarm = [(f" {shortened(dying[0], max(6, min(20, room - 42)))} {dying[1]} ", "loud")]
    parked = f"{len(view.parked)} parked" if view.parked else ""
    first: list[Line] = [[(f"round {view.round}", "")] if view.round else [], alarm]
    facts: list[Line] = [[(fact, "dim")] for fact in (view.phase, view.clock, parked) if fact]
    left = max(6, min(28, room - line_width(joined(first)) - 3))
    name: Line = [(sized(view.campaign, left).rstrip(), "title")]
    while facts and line_width(joined([name, *first, *facts])) > room:
        facts.pop()
    return joined([name, *first, *facts])
