"""The Textual app: every key goes to the shell in the order of its arrival, and the canvas shows the result."""

import asyncio
from collections.abc import Callable

from textual import events
from textual.app import App
from textual.driver import Driver

from screens.shell import Shell
from tui.keys import Key, Paste, paste_refusal
from tui.styling import Look
from tui.terminal.canvas import Canvas
from tui.terminal.typeahead import Typeahead


class Holmgang(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, shell: Shell, ascii_only: bool = False, driver: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        self.shell, self.ascii_only = shell, ascii_only
        self.canvas, self.typeahead = Canvas(), Typeahead()
        self.on_failure: Callable[[BaseException], object] | None = None
        self._paint_due = self._is_unsent = False
        self._alarm: asyncio.TimerHandle | None = None
        shell.on_change = self.wake

    def get_default_screen(self) -> Canvas:
        return self.canvas

    async def on_event(self, event: events.Event) -> None:
        await super().on_event(event)
        if isinstance(event, events.Resize | events.Mount):
            self.wake()

    def wake(self) -> None:
        """Keys that came in one packet are drawn once."""
        if not self._paint_due:
            self._paint_due = self.call_later(self._paint)

    def is_painting(self) -> bool:
        """It stays true after a paint that changed nothing, so whoever waits for it needs a deadline."""
        return self._paint_due or self._is_unsent

    def post_display_hook(self) -> None:
        self._is_unsent = False

    def repaint(self) -> None:
        self.canvas.refresh()
        self.wake()

    def _take_keys(self) -> None:
        # Here, and not in a focused widget, since messages to widgets can overtake one another.
        while self.typeahead.waiting:
            with self.typeahead.busy():
                match self.typeahead.waiting.popleft():
                    case Key(name):
                        self.shell.press(name)
                    case Paste() as paste if refusal := paste_refusal(paste):
                        self.shell.say(refusal, "bad")
                    case Paste(text):
                        self.shell.paste(text)

    def _paint(self) -> None:
        shell = self.shell
        self._take_keys()
        self._paint_due, self._is_unsent = False, True
        if shell.done:
            self.exit()
            return
        look = Look(
            "mono" if self.no_color else shell.theme, self.ascii_only if shell.ascii_only is None else shell.ascii_only
        )
        self.canvas.show(shell.draw(*self.size), look)
        if self.typeahead.notice_shown:
            self.typeahead.notice_shown = False
            self.canvas.refresh()
        if shell.take_bell():
            self.bell()
        self._set_alarm()

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if (pause := self.shell.pause()) is not None:
            self._alarm = asyncio.get_running_loop().call_later(pause, self._work)

    def _work(self) -> None:
        try:
            if self._paint_due:
                return
            with self.typeahead.busy():
                changed = self.shell.work()
            if changed or self.typeahead.notice_shown:
                self.wake()
            else:
                self._set_alarm()
        except Exception as error:
            self._handle_exception(error)

    def _handle_exception(self, error: Exception) -> None:
        if self.on_failure:
            self.on_failure(error)
        super()._handle_exception(error)
