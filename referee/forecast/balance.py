"""How many of a kind the party can take: an encounter forecast with 1, 2, 3 and more of it."""

from collections import Counter
from typing import NamedTuple

from engine.refusal import Refusal
from engine.world import PARTY
from referee.forecast.estimate import Estimate, batch_size, interval
from referee.forecast.pool import Batch
from referee.forecast.worker import Job, opening_position
from referee.wording.lines import Line, bar, percent
from referee.wording.narrator import Record
from referee.wording.reading import Reading

FIGHTS_A_ROW = 400
HOPELESS = 0.05
COUNTS = (*range(1, 21), 25, 30, 40, 50, 75, 100)
_FIRST_LOOK = 20
HEADING = f"{'':5} {'the party wins':31} {'one dies':>8}  {'rounds':>6}"


class BalanceRow(NamedTuple):
    copies: int
    fights: int
    wins: int
    deaths: int
    rounds: float

    def line(self) -> Line:
        share, (low, high) = self.wins / self.fights, interval(self.wins, self.fights)
        tone = "good" if share >= 0.8 else "warn" if share >= 0.4 else "bad"
        spread = (f" ±{max(share - low, high - share) * 100:<3.0f}", "dim")
        rest = f"  {percent(self.deaths / self.fights):>8}  {self.rounds:6.1f}"
        return [
            (f"{self.copies:4}×", "strong"),
            (f" {bar(share, 20)}", tone),
            (f" {percent(share):>4}", ""),
            spread,
            (rest, ""),
        ]


class Balance(Estimate):
    def __init__(self, job: Job, encounter: str, kind: str, fights: int = FIGHTS_A_ROW) -> None:
        fighters = opening_position(job, 1).fighters()
        if not any(person.side == PARTY for person in fighters):
            raise Refusal(f"Nobody of the party is in {encounter}, so there is nothing to balance")
        self.encounter, self.kind, self.fights = encounter, kind, fights
        self.title = f"Balance: {encounter}, by the number of {kind}"
        self._others = len(fighters) - 1
        self._handed_out: Counter[int] = Counter()
        super().__init__(job)

    def _counts(self) -> list[int]:
        """Up to the first that looks hopeless so far, or one past the last that has been looked at."""
        counts = []
        for count in COUNTS:
            counts.append(count)
            tally = self.tallies.get(count)
            if tally is None or tally.wins[PARTY] < HOPELESS * tally.played:
                break
        return counts

    def _next_batch(self) -> Batch | None:
        counts = self._counts()
        if counts[-1] not in self.tallies:  # First a quick look at ever more, to find where the chart ends.
            ahead = [
                count for count in COUNTS[: len(counts) + 2] if self._handed_out[count] < min(_FIRST_LOOK, self.fights)
            ]
            count = ahead[0] if ahead else 0
        else:
            count = min(counts, key=self._handed_out.__getitem__)
        first = self._handed_out[count]
        if not count or first >= self.fights:
            return None
        self._handed_out[count] = min(self.fights, first + batch_size(self._others + count))
        return count, range(first, self._handed_out[count])

    def _share_done(self) -> float:
        """A larger fight is more work."""
        weights = {count: self._others + count for count in self._counts()}
        done = sum(weight * self.tallies[count].played for count, weight in weights.items() if count in self.tallies)
        return done / (self.fights * sum(weights.values()))

    def rows(self) -> list[BalanceRow]:
        tallies = [(count, tally) for count in self._counts() if (tally := self.tallies.get(count))]
        return [
            BalanceRow(count, t.played, t.wins[PARTY], t.deaths, sum(n * f for n, f in t.rounds.items()) / t.played)
            for count, t in tallies
        ]

    def footnote(self) -> str:
        fewest = min((row.fights for row in self.rows()), default=0)
        stopped = "Stopped. " if self.stopped else ""
        return f"{stopped}At least {fewest:,} fights a row, all on auto. ± is the 95% interval."

    def record(self) -> Record:
        rows = [
            {"count": r.copies, "win": r.wins / r.fights, "death": r.deaths / r.fights, "rounds": round(r.rounds, 2)}
            | {"fights": r.fights, "interval": interval(r.wins, r.fights)}
            for r in self.rows()
        ]
        return {"rows": rows}

    def reading(self) -> Reading:
        return Reading(
            self.title, [[(HEADING, "dim")], *(row.line() for row in self.rows()), [], [(self.footnote(), "dim")]]
        )
