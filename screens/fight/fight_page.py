"""The fight screen: four panes over a command line."""

from typing import TYPE_CHECKING

from engine.refusal import Refusal
from engine.text import counted
from referee.commands.looking import PANES
from referee.game import Step
from referee.language.command import Control
from referee.parsing import help
from referee.reply import Reading
from referee.session import Session
from referee.views.fight_view import FightView, Row
from referee.wording.lines import Line, joined
from screens.fight import guidance
from screens.fight.fighter_rows import FighterRows
from screens.fight.layout import arrange
from screens.fight.log_pane import LogPane
from screens.fight.prompt import Prompt
from screens.toolkit.frames import Box, Content, Panel
from screens.toolkit.page import Page, hints, whole_box
from screens.toolkit.pager import Pager

if TYPE_CHECKING:
    from referee.forecast.forecast import Forecast
    from screens.shell import Shell

_ODDS_DELAY = 0.04
_FORECAST_DELAY = 0.25
_TYPED_FOR = {"ctrl+z": "undo", "ctrl+y": "redo", "f1": "help", "f2": "menu"}


class FightPage(Page):
    def __init__(self, shell: "Shell", referee: Session) -> None:
        super().__init__(shell)
        self.referee = referee
        self.prompt, self.panes, self.log = Prompt(referee), FighterRows(), LogPane()
        self.pager = (
            Pager(Reading("On opening", [[(text, "")] for text in referee.notices])) if referee.notices else None
        )
        self.zoom = ""
        self.forecast: Forecast | None = None
        self._chosen: int | str | None = None
        self._followed: int | None = None
        self._board: FightView
        self._step: Step
        self._drawn: tuple[object, dict[Box, Content], Line] | None = None
        self._follow_turn()

    @property
    def board(self) -> FightView:
        if self._board.world is not self.referee.world:
            self._follow_turn()
        return self._board

    def _follow_turn(self) -> None:
        referee = self.referee
        world = referee.world
        now = next((place.person.id for place in referee.game.panes.places(world) if place.status == "now"), None)
        now = referee.request.who if referee.request else now
        if now and now != self._followed:
            self._chosen = now
        self._followed = now
        self._board, self._step = FightView(world, self._chosen if self._chosen == now else None), referee.next_step()

    @property
    def selected(self) -> Row | None:
        rows, chosen = self.board.rows, self._chosen
        found = next((row for row in rows if row.key == chosen), None)
        holding = (row for row in rows if any(chosen in (person.id, person.kind) for person in row.people))
        return found or next(holding, rows[0] if rows else None)

    @property
    def _selected_name(self) -> str:
        return self.selected.name if self.selected else ""

    def press(self, key: str) -> None:
        editor = self.prompt.editor
        if self.pager and self.pager.press(key):
            return
        if key == "enter":
            self._enter()
        elif key in _TYPED_FOR or (key == "?" and (editor.selected or not editor.text)):
            self.submit(_TYPED_FOR.get(key, "help"))
        elif key in ("up", "down") and self.selected:
            rows = self.board.rows
            self._chosen = rows[(rows.index(self.selected) + (1 if key == "down" else -1)) % len(rows)].key
        elif key in ("pageup", "pagedown"):
            self.log.scroll(1 if key == "pageup" else -1)
        elif key == "f3":
            order = ["", *PANES[::-1]]
            self.zoom, self.pager = order[(order.index(self.zoom) + 1) % len(order)], None
        elif key in ("ctrl+c", "escape"):
            self._back_out(quitting=key == "ctrl+c")
        else:
            self.prompt.press(key, self._selected_name)

    def _back_out(self, quitting: bool) -> None:
        if self.prompt.editor.text:
            self.prompt.editor.set("")
        elif self.forecast:
            self.stop_forecast()
            self.shell.say("The forecast is cancelled")
        elif self.pager or self.zoom:
            self.pager, self.zoom = None, ""
        elif quitting:
            self.shell.quit()

    def _enter(self) -> None:
        if line := self.prompt.take():
            if not self.submit(line):
                self.prompt.editor.set(line, selected=True)
        elif self.pager:
            self.pager = None
        elif (step := self.referee.next_step()).offered:
            self.prompt.editor.set(step.command, selected=True)
        elif step.command:
            self.submit(step.command)

    def paste(self, text: str) -> None:
        from referee.preparing.imports import is_sheet  # Not needed to start.

        *lines, rest = text.split("\n")
        if not self.prompt.editor.text and is_sheet(self.referee, text):
            self.shell.open_page("import", text)
            return
        for number, pasted in enumerate(lines, 1):
            self.prompt.editor.insert(pasted)
            line = self.prompt.take()
            if line and not line.startswith("#"):
                accepted = self.submit(line)
                if not accepted or self.shell.view is not self or self.shell.done:
                    self.prompt.editor.set("" if accepted else line, selected=True)
                    if left := sum(bool(each.strip()) for each in (*lines[number:], rest)):
                        reason = self.shell.message[0][0] if self.shell.message else ""
                        self.shell.say(f"{counted(left, 'more line was', 'more lines were')} not run. {reason}", "bad")
                    return
        if rest:
            self.prompt.editor.insert(rest)

    def submit(self, line: str) -> bool:
        reply = self.referee.submit(line, self._selected_name)
        try:
            if reply.error:
                raise Refusal(reply.error)
            self.shell.say(reply.said)
            self.pager = Pager(reply.page) if reply.page else None
            if reply.control:
                self._carry_out(reply.control)
            elif not reply.page:
                self.log.scrolled, self.log.fresh = 0, reply.entries
        except Refusal as refusal:
            self.shell.say(str(refusal), "bad")
            return False
        return True

    def _carry_out(self, control: Control) -> None:
        world, argument = self.referee.world, control.argument
        match control.name:
            case "quit":
                self.shell.quit()
            case "select":
                self._chosen, self._board = argument, FightView(world, argument)
            case "help" if argument:
                self.pager = Pager(help.about(world, argument))
            case "help":
                self.pager = Pager(Reading("Help", [*guidance.help_lines(self.referee), *help.commands(world)]))
            case "state":
                self.pager = Pager(self.board.summary())
            case "zoom":
                self.zoom = "" if self.zoom and argument in (None, self.zoom) else argument or "log"
            case "theme":
                self.shell.set_theme(argument)
            case "forecast":
                from referee.forecast.forecast import Forecast  # Not needed to start.

                self.stop_forecast()
                self.forecast = Forecast(self.referee.store.save.world, argument[0], argument[1], self.shell.seed)
            case _:
                self.shell.open_page(control.name, argument)

    def stop_forecast(self) -> None:
        if self.forecast:
            self.forecast.cancel()
            self.forecast = None

    def pause(self) -> float | None:
        if self.prompt.lacks_odds or self.panes.lacking_odds:
            return _ODDS_DELAY
        return _FORECAST_DELAY if self.forecast else None

    def work(self) -> bool:
        if self.prompt.lacks_odds:
            self.prompt.work_out_odds()
        elif self.panes.lacking_odds:
            self.panes.work_out_odds(self.board)
            self._drawn = None
        if forecast := self.forecast:
            self.forecast = None
            forecast.poll()
            if forecast.running:
                self.forecast = forecast
            else:
                self.pager = Pager(forecast.page())
        return True

    def _contents(self, width: int, height: int) -> tuple[dict[Box, Content], Line]:
        """The panes and the heading, which typing does not change."""
        board, store = self.board, self.referee.store
        version = (board, store.save.revision, self._chosen, self.zoom, self.log.scrolled, width, height)
        if self._drawn is None or self._drawn[0] != version:
            self.panes.lacking_odds = []
            contents = {
                box: self.log.content(box, store.log(), store.save.revision)
                if name == "log"
                else getattr(self.panes, name)(board, box, self.selected)
                for name, box in arrange(width, height, board.height, self.zoom).items()
            }
            self._drawn = version, contents, heading(board)
        return self._drawn[1:]

    def draw(self, width: int, height: int) -> list[Panel]:
        contents, title = self._contents(width, height)
        editor, box = self.prompt.editor, whole_box(width, height)
        if self.pager and box:
            contents = {box: self.pager.content(box)}
        entry: Line = [(" > ", "accent"), *editor.drawn(width - 3)]
        return self.compose((width, height), title, contents, self._message(), entry, self._keys(width - 1))

    def _message(self) -> list[Line]:
        typed = self.prompt.editor.text.strip()
        said = self.shell.message or (self.prompt.preview(self._selected_name) if typed else [])
        if self.referee.request:
            return [*([said] if said else []), [(self.referee.question(), "question")]]
        if self.forecast and not said:
            return [[(f"Forecast {self.forecast.progress()}", "accent"), (" · Ctrl+C cancels", "dim")]]
        return [said or guidance.suggestion(self.referee, self.selected)]

    def _keys(self, width: int) -> Line:
        editor = self.prompt.editor
        if candidates := editor.candidates(width):
            return candidates
        if self.pager and not editor.text:
            return hints(("Enter", "close"), ("↑↓ PgUp PgDn", "scroll"), ("or type", "a command"))
        if editor.selected and not self.shell.message:
            return hints(("Enter", "again to confirm"), ("or type", "something else"))
        cramped = self._drawn is not None and len(self._drawn[1]) < len(PANES)
        keys = guidance.key_hints(self.referee, self._step, bool(editor.text), width - 11 * cramped)
        return [*keys, (" · ", "dim"), *hints(("F3", "panes"))] if cramped else keys


def heading(board: FightView) -> Line:
    name, *facts = board.heading()
    alarm: Line = [(f" {dying} ", "loud")] if (dying := board.alarm()) else []
    return joined(
        [[(name[:28], "title")], *([(fact, "")] for fact in facts[:1]), alarm, *([(fact, "dim")] for fact in facts[1:])]
    )
