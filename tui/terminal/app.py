"""The Textual app: every key goes to the shell in the order of its arrival, and the canvas shows the result."""

import asyncio
from collections.abc import Callable

from textual import events
from textual.app import App
from textual.driver import Driver

from screens.shell import Shell
from tui.keys import Key, Paste, paste_refusal
from tui.styling import look_of
from tui.terminal.canvas import Canvas
from tui.terminal.typeahead import Typeahead


class Holmgang(App[None], inherit_bindings=False, inherit_css=False):
    """The local screen of one shell."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, shell: Shell, ascii_only: bool = False, driver: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        self.shell = shell
        self.ascii_only = ascii_only
        self.canvas = Canvas()
        self.typeahead = Typeahead()
        self.on_failure: Callable[[BaseException], object] | None = None
        self.on_paint: Callable[[], None] | None = None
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
        """Asks for a paint. Keys that came in one packet are drawn once."""
        if not self._paint_due:
            self._paint_due = self.call_later(self._paint)

    def is_painting(self) -> bool:
        """Whether a paint is on its way. It stays true after one that changed nothing, so wait with a deadline."""
        return self._paint_due or self._is_unsent

    def post_display_hook(self) -> None:
        self._is_unsent = False

    def repaint(self) -> None:
        self.canvas.refresh()
        self.wake()

    def _take_keys(self) -> None:
        # Here, and not in a focused widget, since messages to widgets can overtake one another.
        while self.typeahead.waiting:
            self._cancel_alarm()  # Background work waits for a pause in the typing.
            with self.typeahead.busy():
                match self.typeahead.waiting.popleft():
                    case Key(name):
                        self.shell.press(name)
                    case Paste() as paste if refusal := paste_refusal(paste):
                        self.shell.notify(refusal, "bad")
                    case Paste(text):
                        self.shell.paste(text)

    def _paint(self) -> None:
        shell = self.shell
        self._take_keys()
        self._paint_due = False
        self._is_unsent = True
        if shell.done:
            self.exit()
            return
        self.canvas.show(shell.draw(*self.size), look_of(shell, no_color=self.no_color, ascii_only=self.ascii_only))
        if self.typeahead.notice_shown:
            self.typeahead.notice_shown = False
            self.canvas.refresh()
        if shell.take_bell():
            self.bell()
        if self.on_paint:
            self.on_paint()
        self._set_alarm()

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def _set_alarm(self) -> None:
        """Sets the time for the shell's own work. What the players do never puts it off."""
        pause = self.shell.pause()
        loop = asyncio.get_running_loop()
        if pause is None:
            self._cancel_alarm()
        elif self._alarm is None or loop.time() + pause < self._alarm.when():
            self._cancel_alarm()
            self._alarm = loop.call_later(pause, self._work)

    def _work(self) -> None:
        self._alarm = None
        try:
            if self.typeahead.waiting:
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
