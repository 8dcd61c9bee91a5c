"""The processes that play a forecast's fights, so that typing stays quick and every core works."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from campaigns.saves import disk
from engine.refusal import Refusal
from referee.forecast.tally import Tally
from referee.forecast.worker import Job

Batch = tuple[int, range]
"""The count of the varied kind, and the numbers of the fights."""

_WORKER_BYTES = 25_000_000
_BATCHES_AHEAD = 8


def _numbers_in(path: str) -> list[int]:
    try:
        return [int(word) for word in Path(path).read_text().split() if word.isdigit()]
    except OSError:
        return []


def _usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    match _numbers_in("/sys/fs/cgroup/cpu.max"):
        case [quota, period]:
            return min(cores, ceil(quota / period))
    return cores


def _free_memory() -> list[int]:
    """Returns the free bytes of the machine and of our container, as far as the system tells."""
    free = []
    match _numbers_in("/proc/meminfo"):
        case [_total, _unused, available_kilobytes, *_]:
            free.append(available_kilobytes * 1024)
    limit = _numbers_in("/sys/fs/cgroup/memory.max")
    used = _numbers_in("/sys/fs/cgroup/memory.current")
    if limit and used:
        free.append(limit[0] - used[0])
    return free


def worker_count() -> int:
    """Returns one for each core that this process may use, as far as half the free memory goes."""
    room_for = [free // 2 // _WORKER_BYTES for free in _free_memory()]
    return max(1, min([_usable_cores(), *room_for]))


@dataclass
class _Worker:
    process: "subprocess.Popen[bytes]"
    unread: bytes = b""
    batches: int = 0


class WorkerPool:
    """The workers of one job."""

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
        """Gives out batches until each worker has enough ahead of it, or there are no more."""
        while self._workers:
            worker = min(self._workers, key=lambda each: each.batches)
            if worker.batches >= _BATCHES_AHEAD:
                return
            batch = next_batch()
            if batch is None:
                return
            count, numbers = batch
            worker.batches += 1
            assert worker.process.stdin
            with suppress(BrokenPipeError):  # Reading from it tells that it has stopped.
                worker.process.stdin.write(f"{count} {numbers.start} {numbers.stop}\n".encode())

    def finished(self) -> Iterator[tuple[int, Tally]]:
        """Yields the count and the tally of each batch that has come in. Never waits."""
        for worker in self._workers:
            assert worker.process.stdout
            with suppress(BlockingIOError):
                while data := os.read(worker.process.stdout.fileno(), 1 << 16):
                    *lines, worker.unread = (worker.unread + data).split(b"\n")
                    worker.batches -= len(lines)
                    yield from map(_read_batch, lines)
                self.stop()
                raise Refusal("The forecast stopped unexpectedly; the campaign is not affected")

    def stop(self) -> None:
        while self._workers:
            with self._workers.pop().process as process:
                process.kill()


def _read_batch(line: bytes) -> tuple[int, Tally]:
    count, _, sums = line.partition(b" ")
    return int(count), Tally.from_line(sums)


def _start(job_file: int) -> "subprocess.Popen[bytes]":
    # -P: a folder called `campaigns` where the GM happens to stand must not be taken for ours.
    command = [sys.executable, "-P", "-m", "referee.forecast.worker", str(job_file)]
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, bufsize=0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, pass_fds=[job_file], process_group=0
    )
    assert process.stdout
    os.set_blocking(process.stdout.fileno(), False)
    return process
