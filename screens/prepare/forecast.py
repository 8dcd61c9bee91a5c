"""An encounter's forecast, which sharpens while one looks."""

from referee.forecast.starting import forecast_in
from referee.preparing.lists import forecast_request
from screens.toolkit.frames import Panel
from screens.toolkit.page import LEAVE_KEYS, BaseShell, Hint, Page, hints, message_rows, whole_box
from screens.toolkit.pager import Pager

_LOOK_EVERY = 0.2


class ForecastPage(Page):
    purpose = "The encounter is played many times, and the figures sharpen while you look."

    def __init__(self, shell: BaseShell, encounter: str) -> None:
        super().__init__(shell)
        self.forecast = forecast_in(shell.session, forecast_request(shell.session, encounter), shell.host.seed)
        self._pager = Pager(self.forecast.reading())

    def help_keys(self) -> list[Hint]:
        return [
            ("s", "stop, and keep the figures so far"),
            ("Tab", "sharpen the figures with more fights"),
            ("↑↓ PgUp PgDn", "scroll"),
            ("q", "back"),
        ]

    def press(self, key: str) -> None:
        if self.forecast.running and key in ("s", "ctrl+c"):
            self.forecast.stop()
            self._pager.replace(self.forecast.reading())
        elif self.forecast.can_sharpen and key == "tab":
            self.forecast.sharpen()
        elif key in ("q", "enter", *LEAVE_KEYS):
            self.shell.leave(self)
        else:
            self._pager.press(key)

    def pause(self) -> float | None:
        return _LOOK_EVERY if self.forecast.running else None

    def work(self) -> bool:
        self.forecast.poll()
        self._pager.replace(self.forecast.reading())
        return True

    def close(self) -> None:
        self.forecast.stop()

    def draw(self, width: int, height: int) -> list[Panel]:
        progress = ""
        keys = [("↑↓ PgUp PgDn", "scroll"), ("q", "back")]
        if self.forecast.running:
            progress = self.forecast.progress()
            keys.insert(0, ("s", "stop and keep"))
        elif self.forecast.can_sharpen:
            keys.insert(0, ("Tab", "sharpen"))
        told = message_rows(width, self.shell.message or [(progress, "accent")])
        contents = self._pager.filling(whole_box(width, height, len(told)))
        return self.compose((width, height), self.heading(), contents, told, [], hints(*keys))
