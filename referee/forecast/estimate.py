"""What a forecast and a balance chart share: figures that sharpen as fights come in, and can be stopped at any time."""

import time
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from math import ceil, inf
from typing import Self

from referee.forecast.pool import Batch, WorkerPool
from referee.forecast.precision import Precision, Share
from referee.forecast.tally import Tally
from referee.forecast.worker import Job
from referee.wording.lines import bar
from referee.wording.narrator import JsonTable
from referee.wording.reading import Reading
from referee.wording.times import duration

_SECONDS_TO_JUDGE_THE_PACE = 0.3
_ROUNDING = ((20, 1), (60, 5), (600, 30), (inf, 60))
"""Below so many seconds, a time is rounded to so many."""


def batch_size(combatants: int) -> int:
    """Returns how many fights to play at a time: few enough that the first figures come at once."""
    return max(1, min(20, 160 // combatants))


class Estimate(ABC):
    """Fights that workers are playing, and their tallies so far.

    Fights are played in stages. Whether more are needed is decided only when all of a stage are in, so the answer
    does not depend on which worker is the quickest.
    """

    def __init__(self, job: Job, precision: Precision) -> None:
        self.tallies: defaultdict[int, Tally] = defaultdict(Tally)
        """By the number of copies of the varied kind; 0 if none is varied."""
        self.stopped = False
        self._job = job
        self._precision = precision
        self._stage_ends: defaultdict[int, int] = defaultdict(lambda: precision.fewest)
        self._handed_out: Counter[int] = Counter()
        self._start_workers()

    def _start_workers(self) -> None:
        self._pool = WorkerPool(self._job)
        self._first_figures: tuple[float, float] | None = None
        """When they came, and the share that was done then."""
        self._pool.hand_out(self._next_batch)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @abstractmethod
    def _next_batch(self) -> Batch | None: ...

    @abstractmethod
    def _deciding_chances(self, tally: Tally) -> list[Share]:
        """Returns the chances that must be sharp."""

    @abstractmethod
    def _share_done(self) -> float: ...

    @abstractmethod
    def reading(self) -> Reading: ...

    @abstractmethod
    def as_json(self) -> JsonTable: ...

    @property
    def running(self) -> bool:
        return self._pool.busy

    @property
    def played(self) -> int:
        return sum(tally.played for tally in self.tallies.values())

    @property
    def can_sharpen(self) -> bool:
        """Whether it has run to its end. One that was stopped has gaps among its fights."""
        return not self.running and not self.stopped

    def sharpen(self) -> None:
        """Goes on to the most fights that it might have played, or to twice as many if it has played those."""
        fights = self._precision.most
        if self._fewest_played() >= fights:
            fights *= 2
        self._precision = Precision.exactly(fights)
        self._stage_ends = defaultdict(lambda: fights)
        self._start_workers()

    def _fewest_played(self) -> int:
        """Returns the fights behind the least played of the figures that are shown."""
        return self.played

    def _expected_fights(self, count: int) -> int:
        """Returns how many fights that count will have had in the end, to judge by those so far."""
        tally = self.tallies.get(count, Tally())
        needed = self._precision.fights_needed(self._deciding_chances(tally), tally.played)
        return max(self._stage_ends[count], needed)

    def _is_handed_out(self, count: int) -> bool:
        return self._handed_out[count] >= self._stage_ends[count]

    def _take_batch(self, count: int, size: int) -> Batch:
        first = self._handed_out[count]
        self._handed_out[count] = min(self._stage_ends[count], first + size)
        return count, range(first, self._handed_out[count])

    def poll(self) -> None:
        """Counts the fights that have finished. Never waits."""
        for count, batch in self._pool.finished():
            tally = self.tallies[count]
            tally.add(batch)
            if tally.played == self._stage_ends[count]:
                self._stage_ends[count] = self._precision.next_stage(self._deciding_chances(tally), tally.played)
        self._pool.hand_out(self._next_batch)
        if not self.running:
            self._pool.stop()

    def stop(self) -> None:
        """Ends the workers. What has been counted stays."""
        self.stopped |= self.running
        self._pool.stop()

    def progress(self) -> str:
        """Returns a bar, with the fights so far and the time that is left."""
        share = self._share_done()
        text = f"{bar(share, 20).replace(' ', '·')} {self.played:,} fights"
        seconds = self._seconds_left(share)
        if seconds is None:
            return text
        return f"{text}, about {duration(ceil_to_a_round_figure(seconds))} left"

    def _seconds_left(self, share: float) -> float | None:
        """Judges by the pace since the first figures, since the workers' start is no measure of it."""
        now = time.monotonic()
        if self._first_figures is None:
            if share:
                self._first_figures = now, share
            return None
        then, share_then = self._first_figures
        if share <= share_then or now - then <= _SECONDS_TO_JUDGE_THE_PACE:
            return None
        return (now - then) * (1 - share) / (share - share_then)


def ceil_to_a_round_figure(seconds: float) -> int:
    unit = next(unit for below, unit in _ROUNDING if seconds < below)
    return max(1, ceil(seconds / unit) * unit)
