"""Who is logged in just now."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from engine.refusal import Refusal
from engine.speech import say, sayable
from referee.seat import AUDIENCE, Seat
from tui.ssh import limits


class Visit(Struct, frozen=True):
    """One login that has taken its seat."""

    code: str
    seat: Seat
    send_away: Callable[[str], None]
    """Takes the last words that the visitor is to see, as a sentence that is yet to be translated."""
    outlasts_campaign: bool = False
    """The GM's screen goes on to whichever campaign is opened next."""


class Visits:
    """All the logins that have a seat."""

    def __init__(self, seat_for: Callable[[str], Seat | None], on_change: Callable[[], None]) -> None:
        """`seat_for` gives None for a wrong code, and refuses a right one that has nobody to play."""
        self.seat_for = seat_for
        self._on_change = on_change
        self._visits: list[Visit] = []
        self.gm_is_painting: Callable[[], bool] = lambda: False

    def __iter__(self) -> Iterator[Visit]:
        return iter(self._visits)

    def begin(self, visit: Visit) -> None:
        if visit.seat != AUDIENCE:
            self.end(lambda other: other.code == visit.code, sayable("This seat has been taken by a new login."))
        elif sum(other.seat == AUDIENCE for other in self._visits) >= limits.WATCHERS:
            raise Refusal(say("At most {most} can watch at once", most=limits.WATCHERS))
        self._visits = [*self._visits, visit]
        self._on_change()

    def forget(self, visit: Visit) -> None:
        """Drops a visit that has ended by itself."""
        if visit in self._visits:
            self._visits = [other for other in self._visits if other != visit]
            self._on_change()

    def end(self, is_over: Callable[[Visit], bool], last_words: str) -> bool:
        """Sends away the visits that are over, and returns whether there were any."""
        over = [visit for visit in self._visits if is_over(visit)]
        self._visits = [visit for visit in self._visits if visit not in over]
        for visit in over:
            visit.send_away(last_words)
        return bool(over)
