"""How many of a kind the party can take: an encounter forecast with 1, 2, 3 and more of it."""

from collections import Counter
from typing import NamedTuple

from engine.refusal import Refusal
from engine.world import PARTY
from referee.forecast.estimate import Estimate, batch_size, interval
from referee.forecast.pool import Batch
from referee.forecast.worker import Job, opening_position
from referee.wording.lines import Line, bar, percent
from referee.wording.narrator import JsonTable
from referee.wording.reading import Reading

FIGHTS_A_ROW = 400
HOPELESS = 0.05
COUNTS = (*range(1, 21), 25, 30, 40, 50, 75, 100)
_FIRST_LOOK = 20
HEADING = f"{'':5} {'the party wins':31} {'one dies':>8}  {'rounds':>6}"


class BalanceRow(NamedTuple):
    """How the fights against one number of copies have gone."""

    copies: int
    fights: int
    wins: int
    deaths: int
    rounds: float

    def line(self) -> Line:
        share = self.wins / self.fights
        low, high = interval(self.wins, self.fights)
        margin = max(share - low, high - share)
        return [
            (f"{self.copies:4}×", "strong"),
            (f" {bar(share, 20)}", _tone_of(share)),
            (f" {percent(share):>4}", ""),
            (f" ±{margin * 100:<3.0f}", "dim"),
            (f"  {percent(self.deaths / self.fights):>8}  {self.rounds:6.1f}", ""),
        ]

    def as_json(self) -> JsonTable:
        return {
            "count": self.copies,
            "win": self.wins / self.fights,
            "death": self.deaths / self.fights,
            "rounds": round(self.rounds, 2),
            "fights": self.fights,
            "interval": interval(self.wins, self.fights),
        }


def _tone_of(share_won: float) -> str:
    if share_won >= 0.8:
        return "good"
    return "warn" if share_won >= 0.4 else "bad"


class Balance(Estimate):
    """A chart with a row for each number of copies."""

    def __init__(self, job: Job, encounter: str, kind: str, fights: int = FIGHTS_A_ROW) -> None:
        fighters = opening_position(job, 1).fighters()
        if not any(person.side == PARTY for person in fighters):
            raise Refusal(f"Nobody of the party is in {encounter}, so there is nothing to balance")
        self.encounter = encounter
        self.kind = kind
        self.fights = fights
        self.title = f"Balance: {encounter}, by the number of {kind}"
        self._others = len(fighters) - 1
        self._handed_out: Counter[int] = Counter()
        super().__init__(job)

    def _counts(self) -> list[int]:
        """Returns the counts up to the first that looks hopeless so far, or that has not been looked at."""
        counts = []
        for count in COUNTS:
            counts.append(count)
            tally = self.tallies.get(count)
            if tally is None or tally.wins[PARTY] < HOPELESS * tally.played:
                break
        return counts

    def _count_to_play(self) -> int | None:
        counts = self._counts()
        if counts[-1] in self.tallies:
            return min(counts, key=lambda count: self._handed_out[count])
        # First a quick look at ever more, to find where the chart ends.
        first_look = min(_FIRST_LOOK, self.fights)
        return next((count for count in COUNTS[: len(counts) + 2] if self._handed_out[count] < first_look), None)

    def _next_batch(self) -> Batch | None:
        count = self._count_to_play()
        if count is None or self._handed_out[count] >= self.fights:
            return None
        first = self._handed_out[count]
        self._handed_out[count] = min(self.fights, first + batch_size(self._others + count))
        return count, range(first, self._handed_out[count])

    def _share_done(self) -> float:
        weights = {count: self._others + count for count in self._counts()}  # A larger fight is more work.
        done = sum(weight * self.tallies[count].played for count, weight in weights.items() if count in self.tallies)
        return done / (self.fights * sum(weights.values()))

    def rows(self) -> list[BalanceRow]:
        rows = []
        for count in self._counts():
            if tally := self.tallies.get(count):
                rows.append(BalanceRow(count, tally.played, tally.wins[PARTY], tally.deaths, tally.mean_rounds))
        return rows

    def footnote(self) -> str:
        fewest = min((row.fights for row in self.rows()), default=0)
        stopped = "Stopped. " if self.stopped else ""
        return f"{stopped}At least {fewest:,} fights a row, all on auto. ± is the 95% interval."

    def as_json(self) -> JsonTable:
        return {"rows": [row.as_json() for row in self.rows()]}

    def reading(self) -> Reading:
        rows = [row.line() for row in self.rows()]
        return Reading(self.title, [[(HEADING, "dim")], *rows, [], [(self.footnote(), "dim")]])
