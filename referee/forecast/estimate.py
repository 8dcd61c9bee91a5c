"""What a forecast and a balance chart share: figures that sharpen as fights come in, and can be stopped at any time."""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from math import sqrt
from typing import Self

from referee.forecast.pool import Batch, Pool, Tally
from referee.forecast.worker import Job
from referee.wording.lines import bar
from referee.wording.narrator import Record
from referee.wording.reading import Reading
from referee.wording.times import duration

_Z = 1.96


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(count * (total - count) / max(1, total) + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def batch_size(combatants: int) -> int:
    """Small enough that the first figures come at once, however large the fight."""
    return max(1, min(20, 160 // combatants))


class Estimate(ABC):
    def __init__(self, job: Job) -> None:
        self.tallies: defaultdict[int, Tally] = defaultdict(Tally)
        self.stopped = False
        self._pool = Pool(job)
        self._first: tuple[float, float] | None = None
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
    def record(self) -> Record: ...

    @property
    def running(self) -> bool:
        return self._pool.busy

    @property
    def played(self) -> int:
        return sum(tally.played for tally in self.tallies.values())

    def poll(self) -> None:
        """Count the fights that have finished. Never waits."""
        for count, tally in self._pool.finished():
            self.tallies[count].add(tally)
        self._pool.hand_out(self._next_batch)
        if not self.running:
            self._pool.stop()

    def stop(self) -> None:
        """What has been counted stays."""
        self.stopped |= self.running
        self._pool.stop()

    def progress(self) -> str:
        share, now, left = self._share_done(), time.monotonic(), ""
        if share and self._first is None:  # The workers' start is no measure of their pace.
            self._first = now, share
        if self._first and share > self._first[1] and now > self._first[0] + 0.3:
            seconds = (now - self._first[0]) * (1 - share) / (share - self._first[1])
            left = f", about {duration(ceil_to_a_round_figure(seconds))} left"
        return f"{bar(share, 20).replace(' ', '·')} {self.played:,} fights{left}"


def ceil_to_a_round_figure(seconds: float) -> int:
    step = 1 if seconds < 20 else 5 if seconds < 60 else 30 if seconds < 600 else 60
    return -int(-seconds // step) * step or 1
