"""The forecast that a seat has asked for, and the page of text that follows it."""

from typing import TYPE_CHECKING

from referee.requests import StartForecast
from referee.session import Session
from referee.wording.reading import Reading
from screens.toolkit.pager import Pager

if TYPE_CHECKING:
    from referee.forecast.estimate import Estimate


class Forecasting:
    """At most one forecast at a time. It runs on when its page is closed."""

    def __init__(self) -> None:
        self.running: Estimate | None = None
        self._finished: Estimate | None = None
        self._pager: Pager | None = None

    def start(self, session: Session, request: StartForecast, seed: int | None) -> Pager:
        """Begins a forecast in place of any other, and returns its page."""
        from referee.forecast.starting import forecast_in  # Not needed to start.

        self.stop()
        self._finished = None
        self.running = forecast_in(session, request, seed)
        self._pager = Pager(self.running.reading())
        return self._pager

    def stop(self) -> Reading | None:
        """Stops any running forecast, and returns what it has found."""
        forecast = self.running
        if forecast is None:
            return None
        self.running = None
        forecast.stop()
        return forecast.reading()

    def can_sharpen(self, shown: Pager | None) -> bool:
        """Whether that page shows a forecast that has run to its end."""
        return self._finished is not None and self._finished.can_sharpen and shown is self._pager

    def sharpen(self) -> None:
        assert self._finished
        self._finished.sharpen()
        self.running = self._finished

    def poll(self, shown: Pager | None) -> Pager | None:
        """Brings the forecast up to date, and returns the page to show, which is its own once it is done."""
        forecast = self.running
        if forecast is None:
            return shown
        self.running = self._finished = None  # They stay so if the poll fails.
        forecast.poll()
        if forecast.running:
            self.running = forecast
        else:
            self._finished = forecast
        if shown and shown is self._pager:
            shown.replace(forecast.reading())
        elif not forecast.running:
            self._pager = Pager(forecast.reading())
            return self._pager
        return shown
