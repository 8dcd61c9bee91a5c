"""The fight screen of one seat: the panes over a command line."""

from collections.abc import Callable
from typing import Protocol, get_args

from engine.refusal import Refusal
from engine.text import counted
from referee import requests
from referee.history.timeline import Change
from referee.language.command import Sender
from referee.parsing import help
from referee.session import Session
from referee.views.log_view import LogView
from referee.wording.lines import Line
from referee.wording.reading import Reading, paragraphs
from screens.fight import guidance
from screens.fight.panes import Panes, heading
from screens.fight.prompt import Prompt
from screens.fight.selection import Selection
from screens.toolkit.cells import line_width
from screens.toolkit.frames import Box, Content, Panel
from screens.toolkit.page import BaseShell, Page, hints, message_rows, whole_box
from screens.toolkit.pager import Pager

_ODDS_DELAY = 0.04
_FORECAST_DELAY = 0.2
_TYPED_FOR = {"ctrl+z": "undo", "ctrl+y": "redo", "f1": "help", "f2": "menu", "f4": "/why"}
_ZOOMS = ("", *get_args(requests.Pane)[::-1])


class RunningForecast(Protocol):
    """The forecast's own module is not loaded until one is asked for."""

    @property
    def running(self) -> bool: ...

    def poll(self) -> None: ...

    def stop(self) -> None: ...

    def progress(self) -> str: ...

    def reading(self) -> Reading: ...


class FightPage(Page):
    def __init__(
        self,
        shell: BaseShell,
        session: Session,
        pass_on: Callable[[requests.ScreenRequest | str], None],
        changed: Callable[[], None],
    ) -> None:
        """`pass_on` takes what is the shell's to do, and `changed` is called whenever the campaign has changed."""
        super().__init__(shell)
        self.session, self.seat, self._pass_on, self._changed = session, shell.seat, pass_on, changed
        self.prompt, self.panes, self.selection = Prompt(session), Panes(), Selection(session, shell.seat)
        notices = [] if shell.seat.is_remote else session.notices
        self.pager = Pager(paragraphs("On opening", *notices)) if notices else None
        self.forecast: RunningForecast | None = None
        self._log: LogView | None = None
        self._earlier_log: LogView | None = None
        self._drawn: tuple[object, dict[Box, Content]] | None = None
        self._told_rows = 1
        """A long message's rows stay until the next Enter, so that typing never moves the panes."""
        self._rung_for: object = None
        self._roll_shown = self._leaving = False
        session.listeners.append(self._hear)

    def close(self) -> None:
        self.session.listeners.remove(self._hear)
        self._stop_forecast()

    def _hear(self, change: Change | None) -> None:
        self.selection.campaign_changed()
        self.prompt.forget_preview()
        self.panes.fighters.actions.lacking_odds = []
        self._log = self._drawn = None
        if not self.seat.is_gm:  # What they were last told must not stand in the way of YOUR TURN.
            self.shell.message = []
        self._changed()

    @property
    def _sender(self) -> Sender:
        actor = self.selection.actor
        return Sender(self.seat, actor.name if actor else "", on_screen=True)

    @property
    def _deciding(self) -> list[int]:
        return [who for who in self.seat.characters if self.selection.view.must_decide(who)]

    def take_bell(self) -> bool:
        view = self.selection.view
        ask = guidance.own_ask(view) if view.for_players else None
        call = (ask.who, ask.purpose, ask.subject) if ask else (view.round, *self._deciding) if self._deciding else None
        rings, self._rung_for = call not in (None, self._rung_for), call
        return rings

    def press(self, key: str) -> None:
        editor, leaving, self._leaving = self.prompt.editor, self._leaving, False
        if self.pager and self.pager.press(key):
            return
        if key == "enter":
            self._enter()
        elif key == "f4" and self.pager and self.pager.page.title == "Why":
            self.pager = None
        elif key in _TYPED_FOR or (key == "?" and (editor.selected or not editor.text)):
            self.submit(_TYPED_FOR.get(key, "help"))
        elif key in ("up", "down"):
            self.selection.move(1 if key == "down" else -1)
        elif key in ("pageup", "pagedown"):
            self.panes.log.scroll(1 if key == "pageup" else -1)
        elif key == "f3":
            self.panes.zoom, self.pager = _ZOOMS[(_ZOOMS.index(self.panes.zoom) + 1) % len(_ZOOMS)], None
        elif key in ("ctrl+c", "escape"):
            if not self._back_out() and key == "ctrl+c":
                self._ask_twice_to_quit(leaving)
        else:
            self.prompt.press(key, self._sender)

    def _back_out(self) -> bool:
        if self.prompt.editor.text:
            self.prompt.editor.set("")
        elif reading := self._stop_forecast():
            self.pager = Pager(reading)
        elif self.pager or self.panes.zoom:
            self.pager, self.panes.zoom = None, ""
        else:
            return False
        return True

    def _ask_twice_to_quit(self, asked: bool) -> None:
        if asked:
            self.shell.quit()
        else:
            self.shell.say("Press Ctrl+C again to quit", "warn")
        self._leaving = True

    def _enter(self) -> None:
        self._told_rows = 1
        if line := self.prompt.take():
            if not self.submit(line):
                self.prompt.editor.set(line, selected=True)
        elif self.pager:
            self.pager = Pager(reading) if (reading := self._stop_forecast()) else None
        elif not self.seat.is_gm:
            # Only a roll that has been shown, so that a second Enter in the same breath rolls nothing.
            if self._roll_shown and guidance.own_ask(self.selection.view):
                self.submit("r")
        elif (step := self.selection.view.next_step).offered:
            self.prompt.editor.set(step.command, selected=True)
        elif step.command:
            self.submit(step.command)

    def paste(self, text: str) -> None:
        from referee.preparing.imports import is_sheet  # Not needed to start.

        *lines, rest = text.split("\n")
        if self.seat.is_gm and not self.prompt.editor.text and is_sheet(self.session, text):
            self._pass_on(text)
            return
        for number, pasted in enumerate(lines, 1):
            self.prompt.editor.insert(pasted)
            line = self.prompt.take()
            if line and not line.startswith("#"):
                accepted = self.submit(line)
                if not accepted or self.shell.pages[-1:] != [self] or self.shell.done:
                    self.prompt.editor.set("" if accepted else line, selected=True)
                    if left := sum(bool(each.strip()) for each in (*lines[number:], rest)):
                        reason = self.shell.message[0][0] if self.shell.message else ""
                        self.shell.say(f"{counted(left, 'more line was', 'more lines were')} not run. {reason}", "bad")
                    return
        if rest:
            self.prompt.editor.insert(rest)

    def submit(self, line: str) -> bool:
        reply, self._roll_shown = self.session.submit(self._sender, line), False
        try:
            if reply.error:
                raise Refusal(reply.error)
            self.shell.say(reply.said)
            self.pager = Pager(reply.reading) if reply.reading else None
            if reply.request:
                self._carry_out(reply.request)
            elif not reply.reading:
                self.panes.log.scrolled = 0
        except Refusal as refusal:
            self.shell.say(str(refusal), "bad")
            return False
        return True

    def _carry_out(self, request: requests.ScreenRequest) -> None:
        match request:
            case requests.Select(who):
                self.selection.choose(who)
            case requests.Help(""):
                self.pager = Pager(guidance.help_page(self.session, self.seat, self.selection.view))
            case requests.Help(topic):
                self.pager = Pager(help.about(self.session.parser(self.seat), self.seat, topic))
            case requests.ShowState():
                self.pager = Pager(self.selection.view.summary())
            case requests.Zoom(pane):
                self.panes.zoom = "" if self.panes.zoom and pane in (None, self.panes.zoom) else pane or "log"
            case requests.SetLog(full):
                self.panes.log.full, self.panes.log.scrolled = full, 0
            case requests.StartForecast(kind=""):
                from referee.forecast.starting import forecast_in  # Not needed to start.

                self._stop_forecast()
                self.forecast = forecast_in(self.session, request, self.shell.host.seed)
                self.pager = Pager(self.forecast.reading())
            case _:
                self._pass_on(request)

    def _stop_forecast(self) -> Reading | None:
        forecast, self.forecast = self.forecast, None
        if forecast:
            forecast.stop()
        return forecast.reading() if forecast else None

    def pause(self) -> float | None:
        if self.prompt.lacks_odds or self.panes.fighters.actions.lacking_odds:
            return 0 if self.panes.fighters.actions.has_begun else _ODDS_DELAY
        return _FORECAST_DELAY if self.forecast else None

    def work(self) -> bool:
        if self.prompt.lacks_odds:
            self.prompt.work_out_odds()
        elif self.panes.fighters.actions.lacking_odds:
            self.panes.fighters.actions.work_out_odds(self.selection.view)
            if self.panes.fighters.actions.lacking_odds:
                return False  # They are drawn together, once.
            self._drawn = None
        if forecast := self.forecast:
            self.forecast = None  # It stays so if the poll fails.
            forecast.poll()
            self.forecast, reading = forecast if forecast.running else None, forecast.reading()
            if self.pager and self.pager.page.title == reading.title:
                self.pager.replace(reading)
            elif not forecast.running:
                self.pager = Pager(reading)
        return True

    def _contents(self, box: Box) -> dict[Box, Content]:
        """Typing does not change them."""
        if self.pager:
            self.panes.fighters.actions.lacking_odds, self._drawn = [], None
            return {box: self.pager.content(box)}
        view, row, pane = self.selection.view, self.selection.row, self.panes.log
        log = self._earlier_log = self._log = self._log or self.session.log(self.seat, self._earlier_log)
        shown = self.selection.shown(log.last_hit())
        version = (view, row, shown, self.panes.zoom, pane.scrolled, pane.full, box)
        if self._drawn is None or self._drawn[0] != version:
            self._drawn = version, self.panes.contents(view, log, box, row, shown, self._told_rows - 1)
        return self._drawn[1]

    def draw(self, width: int, height: int) -> list[Panel]:
        view, told = self.selection.view, self._message(width)
        self._told_rows = max(self._told_rows, len(told))
        told += [[]] * (self._told_rows - len(told))
        box = whole_box(width, height, len(told))
        title = heading(view, width - line_width(self.shell.status()) - 3)
        entry: Line = [(" > ", "accent"), *self.prompt.editor.drawn(width - 3)]
        self._roll_shown = bool(guidance.own_ask(view)) and not self.pager
        return self.compose(
            (width, height), title, self._contents(box) if box else {}, told, entry, self._keys(width - 1)
        )

    def _message(self, width: int) -> list[Line]:
        view, said = self.selection.view, self.shell.message
        if said and not (said[0][1] == "" and view.for_players and (guidance.own_ask(view) or self._deciding)):
            return message_rows(width, said) if said[0][1] == "bad" else [[(" ", ""), *said]]
        if self.prompt.editor.text.strip():
            line = self.prompt.preview(self._sender, width - 1)
        elif self.forecast:
            line = [(f"Forecast {self.forecast.progress()}", "accent")]
        else:
            actor = self.selection.actor
            suggestion = self.session.suggestion(self.seat, actor.ids[0] if actor else None)
            line = guidance.idle_message(view, suggestion, bool(self._deciding), width - 1)
        return [[(" ", ""), *line]]

    def _keys(self, width: int) -> Line:
        editor = self.prompt.editor
        if candidates := editor.candidates(width):
            return candidates
        if self.pager and not editor.text:
            return hints(
                ("Enter", "stop and keep" if self.forecast else "close"),
                ("↑↓ PgUp PgDn", "scroll"),
                ("or type", "a command"),
            )
        if editor.selected and not self.shell.message:
            return hints(("Enter", "again to confirm"), ("or type", "something else"))
        return guidance.key_hints(self.selection.view, bool(editor.text), width)
