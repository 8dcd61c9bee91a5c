"""The Textual app: every key goes to the desk in the order of its arrival, and the stage shows the result."""

import asyncio
from collections.abc import Callable

from textual import events
from textual.app import App
from textual.driver import Driver

from screens.shell import Shell
from tui.terminal.canvas import Canvas


def key_of(event: events.Key) -> str:
    """A character, or a key's name. Esc just before a letter reads as Alt, and must not swallow the letter."""
    name = event.key.removeprefix("alt+")
    if event.character and event.character.isprintable():
        return event.character
    return "enter" if name == "ctrl+j" else name


class Holmgang(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, shell: Shell, ascii_only: bool = False, driver: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        self.shell, self.ascii_only = shell, ascii_only
        self.canvas = Canvas()
        self.on_failure: Callable[[BaseException], object] | None = None
        self._paint_due = False
        self._alarm: asyncio.TimerHandle | None = None

    def get_default_screen(self) -> Canvas:
        return self.canvas

    async def on_event(self, event: events.Event) -> None:
        # Here, and not in a focused widget, since messages to widgets can overtake one another.
        if isinstance(event, events.Key):
            self.shell.press(key_of(event))
        elif isinstance(event, events.Paste):
            self.shell.paste(event.text)
        elif isinstance(event, events.AppFocus | events.AppBlur):
            return  # Textual would repaint everything.
        else:
            await super().on_event(event)
            if not isinstance(event, events.Resize | events.Mount):
                return
        if not self._paint_due:  # Keys that came in one packet are drawn once.
            self._paint_due = True
            self.call_later(self._paint)

    def _paint(self) -> None:
        self._paint_due = False
        if self.shell.done:
            self.exit()
            return
        self.canvas.show(self.shell.draw(*self.size), ("mono" if self.no_color else self.shell.theme, self.ascii_only))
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
            if self.shell.work():
                self._paint_due = True
                self.call_later(self._paint)
            else:
                self._set_alarm()
        except Exception as error:
            self._handle_exception(error)

    def _handle_exception(self, error: Exception) -> None:
        if self.on_failure:
            self.on_failure(error)
        super()._handle_exception(error)
