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

    def __init__(self, shell: BaseShell, request: StartForecast) -> None:
        super().__init__(shell)
        chart = forecast_in(shell.session, request, shell.host.seed)
        assert isinstance(chart, Balance)
        self.chart, self.title = chart, chart.title

    def entries(self) -> list[BalanceRow]:
        return self.chart.rows()

    def row(self, entry: BalanceRow, width: int) -> Line:
        return entry.line()

    def about(self, entry: BalanceRow) -> str:
        return self.chart.progress() if self.chart.running else self.chart.footnote()

    def keys(self, entry: BalanceRow | None) -> Keys:
        keys: Keys = {"enter": (f"put {entry.copies} into the encounter", lambda: self._choose(entry))} if entry else {}
        if self.chart.running:
            keys |= {"s": ("stop and keep", self.chart.stop), "ctrl+c": ("", self.chart.stop)}
        return keys

    def _choose(self, row: BalanceRow) -> None:
        lists.set_count(self.shell.session, self.chart.encounter, self.chart.kind, row.copies)
        self.shell.leave(self)
        self.shell.say(f"{self.chart.encounter} now has {row.copies} of {self.chart.kind}; Ctrl+Z takes that back")

    def pause(self) -> float | None:
        return _LOOK_EVERY if self.chart.running else None

    def work(self) -> bool:
        self.chart.poll()
        return True

    def close(self) -> None:
        self.chart.stop()
