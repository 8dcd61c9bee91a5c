"""How many of a kind the party can take: an encounter forecast with 1, 2, 3 and more of it."""

from typing import NamedTuple

from engine.refusal import Refusal
from engine.world import PARTY
from referee.forecast.estimate import Estimate, batch_size
from referee.forecast.pool import Batch
from referee.forecast.precision import Precision, Share, mean_and_margin
from referee.forecast.tally import Tally
from referee.forecast.worker import Job, note_on_doors, opening_position
from referee.wording.lines import Line, bar, percent
from referee.wording.narrator import JsonTable
from referee.wording.reading import Reading

ROW_PRECISION = Precision(fewest=100, most=400, half_width=0.05)
HOPELESS = 0.05
COUNTS = (*range(1, 21), 25, 30, 40, 50, 75, 100)
_FIRST_LOOK = 20
HEADING = f"{'':5} {'the party wins':31} {'one dies':>9}  {'rounds':>9}"


class BalanceRow(NamedTuple):
    """How the fights against one number of copies have gone."""

    copies: int
    fights: int
    win: Share
    death: Share
    rounds: float
    rounds_margin: float

    @classmethod
    def of(cls, copies: int, tally: Tally) -> "BalanceRow":
        win = tally.chances_to_win(PARTY)[PARTY]
        death = Share.of(tally.deaths[PARTY], tally.played)
        return cls(copies, tally.played, win, death, *mean_and_margin(tally.rounds))

    def line(self) -> Line:
        return [
            (f"{self.copies:4}×", "strong"),
            (f" {bar(self.win.value, 20)}", _tone_of(self.win.value)),
            (f" {percent(self.win.value):>4}", ""),
            (f" {self.win.margin:4}", "dim"),
            (f"  {percent(self.death.value):>4}", ""),
            (f" {self.death.margin:4}", "dim"),
            (f"  {self.rounds:4.1f}", ""),
            (f" ±{self.rounds_margin:.1f}", "dim"),
        ]

    def as_json(self) -> JsonTable:
        return {
            "count": self.copies,
            "win": self.win.value,
            "death": self.death.value,
            "rounds": round(self.rounds, 2),
            "fights": self.fights,
            "interval": self.win.interval,
            "death_interval": self.death.interval,
            "rounds_interval": (self.rounds - self.rounds_margin, self.rounds + self.rounds_margin),
        }


def _tone_of(share_won: float) -> str:
    if share_won >= 0.8:
        return "good"
    return "warn" if share_won >= 0.4 else "bad"


class Balance(Estimate):
    """A chart with a row for each number of copies."""

    def __init__(self, job: Job, encounter: str, kind: str, precision: Precision) -> None:
        opening = opening_position(job, 1)
        fighters = opening.fighters()
        self._doors = note_on_doors(job, opening)
        if not any(person.side == PARTY for person in fighters):
            raise Refusal(f"Nobody of the party is in {encounter}, so there is nothing to balance")
        self.encounter = encounter
        self.kind = kind
        self.title = f"Balance: {encounter}, by the number of {kind}"
        self._others = len(fighters) - 1
        super().__init__(job, precision)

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
            unfinished = [count for count in counts if not self._is_handed_out(count)]
            return min(unfinished, key=lambda count: self._handed_out[count], default=None)
        # First a quick look at ever more, to find where the chart ends.
        first_look = min(_FIRST_LOOK, self._precision.fewest)
        return next((count for count in COUNTS[: len(counts) + 2] if self._handed_out[count] < first_look), None)

    def _next_batch(self) -> Batch | None:
        count = self._count_to_play()
        if count is None:
            return None
        return self._take_batch(count, batch_size(self._others + count))

    def _deciding_chances(self, tally: Tally) -> list[Share]:
        return [tally.chances_to_win(PARTY)[PARTY]]

    def _fewest_played(self) -> int:
        return min((row.fights for row in self.rows()), default=0)

    def _share_done(self) -> float:
        weights = {count: self._others + count for count in self._counts()}  # A larger fight is more work.
        done = sum(weight * self.tallies[count].played for count, weight in weights.items() if count in self.tallies)
        return done / sum(weight * self._expected_fights(count) for count, weight in weights.items())

    def rows(self) -> list[BalanceRow]:
        return [BalanceRow.of(count, self.tallies[count]) for count in self._counts() if count in self.tallies]

    def footnote(self) -> str:
        stopped = "Stopped. " if self.stopped else ""
        fights = f"At least {self._fewest_played():,} fights a row, all on auto."
        return f"{stopped}{fights} ± is the 95% interval.{self._doors}"

    def as_json(self) -> JsonTable:
        return {"rows": [row.as_json() for row in self.rows()]}

    def reading(self) -> Reading:
        rows = [row.line() for row in self.rows()]
        return Reading(self.title, [[(HEADING, "dim")], *rows, [], [(self.footnote(), "dim")]])
