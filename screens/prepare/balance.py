"""The chart of how many of a kind the party can take, which sharpens while one looks."""

from referee.forecast.balance import HEADING, Balance, BalanceRow
from referee.forecast.starting import forecast_in
from referee.preparing import lists
from referee.requests import StartForecast
from referee.wording.lines import Line
from screens.toolkit.choice import Keys
from screens.toolkit.listing import ListPage
from screens.toolkit.page import BaseShell

_LOOK_EVERY = 0.2


class BalancePage(ListPage[BalanceRow]):
    empty = "Starting…"
    columns = HEADING

    purpose = "How the party fares against each number of a kind."

    def __init__(self, shell: BaseShell, request: StartForecast) -> None:
        super().__init__(shell)
        chart = forecast_in(shell.session, request, shell.host.seed)
        assert isinstance(chart, Balance)
        self.chart = chart
        self.title = chart.title
        self._present = lists.count_in(shell.session, chart.encounter, chart.kind)
        self._moved = False

    def press(self, key: str) -> None:
        self._moved |= key in ("up", "down", "home", "end", "pageup", "pagedown")
        super().press(key)

    def entries(self) -> list[BalanceRow]:
        return self.chart.rows()

    def row(self, entry: BalanceRow, width: int) -> Line:
        if entry.copies == self._present:
            return [*entry.line(), ("  ← now", "accent")]
        return entry.line()

    def about(self, entry: BalanceRow) -> str:
        return self.chart.progress() if self.chart.running else self.chart.footnote()

    def keys(self, entry: BalanceRow | None) -> Keys:
        keys: Keys = {}
        if entry:
            keys["enter"] = (f"put {entry.copies} into the encounter", lambda: self._choose(entry))
        if self.chart.running:
            keys |= {"s": ("stop and keep", self.chart.stop), "ctrl+c": ("", self.chart.stop)}
        elif self.chart.can_sharpen:
            keys["tab"] = ("sharpen", self.chart.sharpen)
        return keys

    def _choose(self, row: BalanceRow) -> None:
        lists.set_count(self.shell.session, self.chart.encounter, self.chart.kind, row.copies)
        self.shell.leave(self)
        self.shell.notify(f"{self.chart.encounter} now has {self.chart.kind} ×{row.copies}; Ctrl+Z takes that back")

    def pause(self) -> float | None:
        return _LOOK_EVERY if self.chart.running else None

    def work(self) -> bool:
        self.chart.poll()
        if not self._moved:  # So that a stray Enter changes as little as it can.
            self.index = sum(row.copies < self._present for row in self.entries())
        return True

    def close(self) -> None:
        self.chart.stop()
