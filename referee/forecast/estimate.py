"""What a forecast and a balance chart share: figures that sharpen as fights come in, and can be stopped at any time."""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from math import ceil, inf, sqrt
from typing import Self

from referee.forecast.pool import Batch, Tally, WorkerPool
from referee.forecast.worker import Job
from referee.wording.lines import bar
from referee.wording.narrator import JsonTable
from referee.wording.reading import Reading
from referee.wording.times import duration

_Z = 1.96
_SECONDS_TO_JUDGE_THE_PACE = 0.3
_ROUNDING = ((20, 1), (60, 5), (600, 30), (inf, 60))
"""Below so many seconds, a time is rounded to so many."""


def interval(count: int, total: int) -> tuple[float, float]:
    """Returns Wilson's 95% interval for a share."""
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(count * (total - count) / max(1, total) + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def batch_size(combatants: int) -> int:
    """Returns how many fights to play at a time: few enough that the first figures come at once."""
    return max(1, min(20, 160 // combatants))


class Estimate(ABC):
    """Fights that workers are playing, and their tallies so far."""

    def __init__(self, job: Job) -> None:
        self.tallies: defaultdict[int, Tally] = defaultdict(Tally)
        """By the number of copies of the varied kind; 0 if none is varied."""
        self.stopped = False
        self._pool = WorkerPool(job)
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

    def poll(self) -> None:
        """Counts the fights that have finished. Never waits."""
        for count, tally in self._pool.finished():
            self.tallies[count].add(tally)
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
