"""The fight screen of one seat: the panes over a command line."""

from collections.abc import Callable
from typing import assert_never, get_args

from engine.refusal import Refusal
from engine.speech import say, say_count
from referee import requests
from referee.history.timeline import Change
from referee.seat import Sender
from referee.session import Session
from referee.views.log_view import LogView
from referee.wording.lines import Line, plain, sentence
from referee.wording.reading import paragraphs
from screens.fight import bindings, guidance
from screens.fight.forecasting import Forecasting
from screens.fight.panes import Panes, heading
from screens.fight.prompt import Prompt
from screens.fight.selection import Selection
from screens.toolkit.cells import line_width
from screens.toolkit.frames import Box, Content, Panel
from screens.toolkit.page import BaseShell, Page, message_rows, whole_box
from screens.toolkit.pager import Pager

_ODDS_DELAY = 0.04
_FORECAST_DELAY = 0.2
_SCROLL_DELAY = 0.5
_ZOOMS = ("", *reversed(get_args(requests.Pane)))
"""What has the whole screen, in the order that the key goes through."""


class FightPage(Page):
    """The page on which a campaign is played."""

    def __init__(
        self,
        shell: BaseShell,
        session: Session,
        pass_on: Callable[[requests.ScreenRequest | str], None],
        changed: Callable[[], None],
    ) -> None:
        """`pass_on` takes what is the shell's to do, and `changed` is called whenever the campaign has changed."""
        super().__init__(shell)
        self.session = session
        self.seat = shell.seat
        self._pass_on = pass_on
        self._changed = changed
        self.prompt = Prompt(session)
        self.panes = Panes()
        self.selection = Selection(session, shell.seat)
        notices = [] if shell.seat.is_remote else session.notices
        self.pager = Pager(paragraphs("On opening", *notices)) if notices else None
        self.forecasting = Forecasting()
        self._log: LogView | None = None
        self._earlier_log: LogView | None = None
        self._drawn: tuple[object, dict[Box, Content]] | None = None
        """The panes as they were last drawn, after all that they depend on."""
        self._told_rows = 1
        """A long message's rows stay until the next Enter, so that typing never moves the panes."""
        self._rung_for: object = None
        self._roll_shown = False
        self._was_asked_to_quit = False
        self._is_offering = False
        """Whether the last Enter put a command on the line for a second one to confirm."""
        session.listeners.append(self._hear)

    def close(self) -> None:
        self.session.listeners.remove(self._hear)
        self.forecasting.stop()

    def hurry(self, seconds: float) -> None:
        """Lets the first picture leave out the plans that take longer than that. They follow at once."""
        self.panes.fighters.actions.time_for_plans = seconds

    def forget_wording(self) -> None:
        """Drops all that has been put into words, now that the language is another."""
        self._forget_the_present()
        self._earlier_log = None

    def _forget_the_present(self) -> None:
        self.selection.campaign_changed()
        self.prompt.forget_preview()
        self.panes.fighters.actions.lacking_odds = []
        self._log = self._drawn = None

    def _hear(self, change: Change | None) -> None:
        self._forget_the_present()
        if not self.seat.is_gm:  # What they were last told must not stand in the way of YOUR TURN.
            self.shell.message = []
        self._changed()

    @property
    def _sender(self) -> Sender:
        actor = self.selection.actor
        return Sender(self.seat, actor.name if actor else "", on_screen=True)

    @property
    def _deciding(self) -> list[int]:
        """Those of this seat's characters whose plan the table waits for."""
        return [who for who in self.seat.characters if self.selection.view.must_decide(who)]

    def _waited_for(self) -> object:
        """Returns a value that stands for what the table wants of this seat's player, or None if it wants nothing."""
        view = self.selection.view
        if view.for_players and (ask := guidance.own_ask(view)):
            return ask.who, ask.purpose, ask.subject
        if deciding := self._deciding:
            return view.round, *deciding
        return None

    def take_bell(self) -> bool:
        wanted = self._waited_for()
        is_new = wanted is not None and wanted != self._rung_for
        self._rung_for = wanted
        return is_new

    def press(self, key: str) -> None:
        editor = self.prompt.editor
        action = bindings.action_of(key, line_is_empty=editor.selected or not editor.text)
        if action != "back out or quit":
            self._was_asked_to_quit = False
        if self.pager and self.pager.press(key):
            return
        if action == "complete" and self._can_sharpen:
            self.forecasting.sharpen()
            return
        if self._points_at_the_map(key):
            return
        if action:
            self._do(action)
        else:
            editor.press(key)

    def _points_at_the_map(self, key: str) -> bool:
        """Lets the map take a key that moves its cursor."""
        map_view = self.selection.view.map
        if map_view is None:
            return False
        actor = self.selection.actor
        parser = self.session.parser(self.seat)
        return self.panes.map.press(
            key, self.prompt.editor, map_view, parser, self._sender, actor.ids[0] if actor else 0
        )

    def _do(self, action: bindings.KeyAction) -> None:
        match action:
            case "enter":
                self._enter()
            case "complete" | "complete backward":
                self.prompt.complete(self._sender, 1 if action == "complete" else -1)
            case "recall earlier" | "recall later":
                self.prompt.recall(1 if action == "recall earlier" else -1)
            case "select next" | "select previous":
                self.selection.move(1 if action == "select next" else -1)
            case "scroll back" | "scroll on":
                self.panes.log.scroll(1 if action == "scroll back" else -1)
            case "undo" | "redo" | "help" | "menu":
                self.submit(action)  # Each is a command too.
            case "why":
                self._toggle_arithmetic()
            case "zoom":
                zooms = [pane for pane in _ZOOMS if pane != "map" or self.selection.view.map]
                position = zooms.index(self.panes.zoom) if self.panes.zoom in zooms else 0
                self.panes.zoom = zooms[(position + 1) % len(zooms)]
                self.pager = None
            case "back out":
                self._back_out()
            case "back out or quit":
                self._back_out_or_quit()
            case _:
                assert_never(action)

    def _toggle_arithmetic(self) -> None:
        if self.pager and self.pager.page.is_arithmetic:
            self.pager = None
        else:
            self.submit("/why")

    def _back_out(self) -> bool:
        """Clears the line, or else stops a forecast, or else goes back to the panes. False if there was no need."""
        if self.prompt.editor.text:
            self.prompt.editor.set("")
        elif reading := self.forecasting.stop():
            self.pager = Pager(reading)
        elif self.pager or self.panes.zoom:
            self.pager = None
            self.panes.zoom = ""
        else:
            return False
        return True

    def _back_out_or_quit(self) -> None:
        was_asked = self._was_asked_to_quit
        self._was_asked_to_quit = False
        if self._back_out():
            return
        self._was_asked_to_quit = True
        if was_asked:
            self.shell.quit()
        else:
            self.shell.notify(say("Press {key} again to quit", key=bindings.label_of("back out or quit")), "warn")

    def _enter(self) -> None:
        """Runs the line. An empty one closes a page of text, or does what the hint line says."""
        self._told_rows = 1
        self._is_offering = False
        if line := self.prompt.take():
            if not self.submit(line):
                self.prompt.editor.set(line, selected=True)
        elif self.pager:
            reading = self.forecasting.stop()
            self.pager = Pager(reading) if reading else None
        elif not self.seat.is_gm:
            # Only a roll that has been shown, so that a second Enter in the same breath rolls nothing.
            if self._roll_shown and guidance.own_ask(self.selection.view):
                self.submit("r")
        else:
            step = self.selection.view.on_enter
            if step.offered:
                self._is_offering = True
                self.prompt.editor.set(step.command, selected=True)
            elif step.command:
                self.submit(step.command)

    def paste(self, text: str) -> None:
        """Runs each whole line in turn, until one is refused. The GM's paste of a sheet is imported."""
        from referee.preparing.imports import is_sheet  # Not needed to start.

        *lines, rest = text.split("\n")
        if self.seat.is_gm and not self.prompt.editor.text and is_sheet(self.session, text):
            self._pass_on(text)
            return
        for number, pasted in enumerate(lines, 1):
            self.prompt.editor.insert(pasted)
            line = self.prompt.take()
            if not line or line.startswith("#"):
                continue
            accepted = self.submit(line)
            has_left_the_page = self.shell.done or self.shell.pages[-1:] != [self]
            if has_left_the_page or not accepted:
                self.prompt.editor.set("" if accepted else line, selected=True)
                self._tell_of_lines_not_run([*lines[number:], rest])
                return
        if rest:
            self.prompt.editor.insert(rest)

    def _tell_of_lines_not_run(self, lines: list[str]) -> None:
        if count := sum(1 for line in lines if line.strip()):
            text = say_count("{count:,} more line was not run.", "{count:,} more lines were not run.", count)
            self.shell.notify(f"{text} {plain(self.shell.message)}", "bad")

    def submit(self, line: str) -> bool:
        """Runs a line and shows what comes of it. False if it is refused."""
        reply = self.session.submit(self._sender, line)
        self._roll_shown = False
        try:
            if reply.error:
                raise Refusal(reply.error)
            self.shell.notify(self.session.briefly(reply.said, self.seat))
            self.pager = Pager(guidance.with_signs(reply.reading, self.selection.view)) if reply.reading else None
            if reply.request:
                self._carry_out(reply.request)
            elif not reply.reading:
                self.panes.log.scrolled = 0
        except Refusal as refusal:
            self.shell.notify(self.session.briefly(str(refusal), self.seat), "bad")
            return False
        return True

    def _carry_out(self, request: requests.ScreenRequest) -> None:
        match request:
            case requests.Select(who):
                self.selection.choose(who)
            case requests.Help(""):
                self.pager = Pager(guidance.help_page(self.session, self.seat, self.selection.view))
            case requests.Help(topic):
                self.pager = Pager(guidance.help_about(self.session, self.seat, topic))
            case requests.ShowState():
                self.pager = Pager(self.selection.view.summary())
            case requests.Zoom(pane) if self.panes.zoom and pane in (None, self.panes.zoom):
                self.panes.zoom = ""
            case requests.Zoom(pane):
                self.panes.zoom = pane or "log"
            case requests.SetLog(full):
                self.panes.log.full = full
                self.panes.log.scrolled = 0
            case requests.StartForecast(kind=""):
                self.pager = self.forecasting.start(self.session, request, self.shell.host.seed)
            case _:
                self._pass_on(request)

    @property
    def _can_sharpen(self) -> bool:
        return self.forecasting.can_sharpen(self.pager) and not self.prompt.editor.text

    def pause(self) -> float | None:
        actions = self.panes.fighters.actions
        if self.prompt.lacks_odds or actions.lacking_odds or actions.time_for_plans is not None:
            return 0 if actions.has_begun else _ODDS_DELAY
        if self.forecasting.running:
            return _FORECAST_DELAY
        return _SCROLL_DELAY if self._map_waits_to_scroll else None

    @property
    def _map_waits_to_scroll(self) -> bool:
        return self.selection.view.map is not None and self.panes.map.waits_to_scroll

    def work(self) -> bool:
        actions = self.panes.fighters.actions
        if actions.time_for_plans is not None:
            actions.time_for_plans = self._drawn = None
        elif self.prompt.lacks_odds:
            self.prompt.work_out_odds()
        elif actions.lacking_odds:
            actions.work_out_odds(self.selection.view)
            if actions.lacking_odds:
                return False  # They are drawn together, once.
            self._drawn = None
        elif self._map_waits_to_scroll:
            self.panes.map.scroll()
        self.pager = self.forecasting.poll(self.pager)
        return True

    def _contents(self, box: Box) -> dict[Box, Content]:
        """Returns the panes, or a page of text. Typing does not change the panes, so they are kept."""
        if self.pager:
            self.panes.fighters.actions.lacking_odds = []
            self._drawn = None
            return {box: self.pager.content(box)}
        if self._log is None:
            self._log = self._earlier_log = self.session.log(self.seat, self._earlier_log)
        view = self.selection.view
        row = self.selection.row
        shown = self.selection.shown(self._log.last_hit())
        if view.map:
            self.panes.map.follow_line(self.session.parser(self.seat), self.prompt.editor.text, self._sender)
        version = (view, row, shown, self.panes.zoom, self.panes.log.scrolled, self.panes.log.full, box)
        if self._drawn is None or self._drawn[0] != version:
            self._drawn = version, self.panes.contents(view, self._log, box, row, shown, self._told_rows - 1)
        return self._drawn[1] | self.panes.map_pane(view, row)

    def draw(self, width: int, height: int) -> list[Panel]:
        view = self.selection.view
        told = self._message(width)
        self._told_rows = max(self._told_rows, len(told))
        told += [[]] * (self._told_rows - len(told))
        box = whole_box(width, height, len(told))
        title = heading(view, width - line_width(self.shell.status()) - 3)
        contents = self._contents(box) if box else {}
        self._roll_shown = bool(guidance.own_ask(view)) and not self.pager
        entry = self.prompt.editor.with_prompt(width)
        return self.compose((width, height), title, contents, told, entry, self._hint_line(width - 1))

    def _message(self, width: int) -> list[Line]:
        """Returns the rows over the command line: what the last key led to, or else a preview or guidance."""
        if said := self.shell.message:
            _, tone = said[0]
            if tone == "bad":
                return message_rows(width, said)
            if tone or self._waited_for() is None:  # A plain remark gives way to the call on a player.
                return [[(" ", ""), *said]]
        return [[(" ", ""), *self._preview_or_guidance(width - 1)]]

    def _preview_or_guidance(self, width: int) -> Line:
        if self.prompt.editor.text.strip():
            return self.prompt.preview(self._sender, width)
        if forecast := self.forecasting.running:
            return sentence("Forecast {progress}", "accent", progress=forecast.progress())
        actor = self.selection.actor
        suggestion = self.session.suggestion(self.seat, actor.ids[0] if actor else None)
        return guidance.idle_message(self.selection.view, suggestion, bool(self._deciding), width)

    def _hint_line(self, width: int) -> Line:
        editor = self.prompt.editor
        if candidates := editor.candidates(width):
            return candidates
        if self.pager and not editor.text:
            is_running = self.forecasting.running is not None
            return guidance.reading_hints(is_running=is_running, can_sharpen=self._can_sharpen)
        if self._is_offering and editor.selected and not self.shell.message:
            return guidance.confirming_hints()
        return guidance.key_hints(self.selection.view, typing=bool(editor.text), width=width)
