"""The processes that play a forecast's fights, so that typing stays quick and every core works."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path

from campaigns.saves import disk
from engine.refusal import Refusal
from referee.forecast.worker import Job

Batch = tuple[int, range]
"""The count of the varied kind, and the numbers of the fights."""

_WORKER_BYTES = 25_000_000
_BATCHES_AHEAD = 8


@dataclass
class Tally:
    played: int = 0
    deaths: int = 0
    """The fights in which someone of the party died."""
    wins: Counter[str] = field(default_factory=Counter)
    """By side; a draw has no name."""
    rounds: Counter[int] = field(default_factory=Counter)
    harm: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """By name, kind and harm. With no harm, the fights that they took part in."""

    def add(self, other: "Tally") -> None:
        self.played, self.deaths = self.played + other.played, self.deaths + other.deaths
        self.wins.update(other.wins)
        self.rounds.update(other.rounds)
        self.harm.update(other.harm)


def _numbers_in(path: str) -> list[int]:
    try:
        return [int(word) for word in Path(path).read_text().split() if word.isdigit()]
    except OSError:
        return []


def worker_count() -> int:
    """One for each core that this process may use, as far as half the free memory goes."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if len(quota := _numbers_in("/sys/fs/cgroup/cpu.max")) == 2:
        cores = min(cores, ceil(quota[0] / quota[1]))
    free = [kilobytes * 1024 for kilobytes in _numbers_in("/proc/meminfo")[2:3]]
    if (limit := _numbers_in("/sys/fs/cgroup/memory.max")) and (used := _numbers_in("/sys/fs/cgroup/memory.current")):
        free.append(limit[0] - used[0])
    return max(1, min([cores, *(each // 2 // _WORKER_BYTES for each in free)]))


@dataclass
class _Worker:
    process: "subprocess.Popen[bytes]"
    unread: bytes = b""
    batches: int = 0


class Pool:
    def __init__(self, job: Job) -> None:
        self._workers: list[_Worker] = []
        try:
            with tempfile.TemporaryFile() as file:
                pickle.dump(tuple(job), file)
                file.flush()
                for _ in range(worker_count()):
                    self._workers.append(_Worker(_start(file.fileno())))
        except OSError as error:
            if not self._workers:
                raise Refusal(f"The forecast could not start: {disk.reason(error)}") from None

    @property
    def busy(self) -> bool:
        return any(worker.batches for worker in self._workers)

    def hand_out(self, next_batch: Callable[[], Batch | None]) -> None:
        while self._workers and (worker := min(self._workers, key=lambda each: each.batches)).batches < _BATCHES_AHEAD:
            if (batch := next_batch()) is None:
                return
            assert worker.process.stdin
            worker.batches += 1
            with suppress(BrokenPipeError):  # Reading from it tells that it has stopped.
                worker.process.stdin.write(f"{batch[0]} {batch[1].start} {batch[1].stop}\n".encode())

    def finished(self) -> Iterator[tuple[int, Tally]]:
        """Never waits."""
        for worker in self._workers:
            assert worker.process.stdout
            with suppress(BlockingIOError):
                while data := os.read(worker.process.stdout.fileno(), 1 << 16):
                    *lines, worker.unread = (worker.unread + data).split(b"\n")
                    for count, wins, rounds, harm, deaths in map(json.loads, lines):
                        worker.batches -= 1
                        harmed = Counter({(name, kind, what): fights for (name, kind, what), fights in harm})
                        yield count, Tally(sum(wins.values()), deaths, Counter(wins), Counter(dict(rounds)), harmed)
                self.stop()
                raise Refusal("The forecast stopped unexpectedly; the campaign is not affected")

    def stop(self) -> None:
        while self._workers:
            with self._workers.pop().process as process:
                process.kill()


def _start(job_file: int) -> "subprocess.Popen[bytes]":
    # -P: a folder called `campaigns` where the GM happens to stand must not be taken for ours.
    command = [sys.executable, "-P", "-m", "referee.forecast.worker", str(job_file)]
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, 0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, pass_fds=[job_file], process_group=0
    )
    assert process.stdout
    os.set_blocking(process.stdout.fileno(), False)
    return process
