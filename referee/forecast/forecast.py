"""A forecast: many fights played by other processes, so that typing stays quick, and what they add up to."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from math import sqrt
from typing import Any, get_args

from campaigns.saves import disk
from engine.fight.playout import ROUND_LIMIT, TARGETING
from engine.refusal import Refusal
from engine.rules import Harm
from engine.world import AnyWorld, Encounter
from referee.forecast.worker import Order, opening_position
from referee.game import game_of
from referee.reply import Reading
from referee.wording.lines import Line, bar, percent

FIGHTS = 2_400
MOST_FIGHTS = 1_000_000
_WORKERS = 2
_CHART_ROWS = 8
_Z = 1.96


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


class Forecast:
    def __init__(
        self, world: AnyWorld, encounter: Encounter | None, targeting: str, seed: int | None, fights: int = FIGHTS
    ) -> None:
        position = opening_position(world, encounter)
        self.title = f"Forecast: {encounter.name if encounter else 'this fight, from here'}"
        self.fights, self.played, self.targeting = fights, 0, targeting
        self.sides = {person.name: person.side for person in position.fighters()}
        self._maimed = game_of(world.rules).topics["maimed"]
        self.wins: Counter[str | None] = Counter()
        self.rounds: Counter[int] = Counter()
        self.harm: Counter[tuple[str, str]] = Counter()
        seed = int.from_bytes(os.urandom(6)) if seed is None else seed
        count = min(_WORKERS, os.cpu_count() or 1)
        self._workers: dict[subprocess.Popen[bytes], bytes] = {}
        try:
            for first in range(count):
                order = Order(position, encounter is not None, targeting, seed, range(first, fights, count))
                self._workers[_start_worker(order)] = b""
        except OSError as error:
            self.cancel()
            raise Refusal(f"The forecast could not start: {disk.reason(error)}") from None

    @property
    def running(self) -> bool:
        return bool(self._workers)

    def poll(self) -> None:
        """Count the fights that have finished. Never waits."""
        for worker in list(self._workers):
            assert worker.stdout
            try:
                while data := os.read(worker.stdout.fileno(), 1 << 16):
                    *lines, self._workers[worker] = (self._workers[worker] + data).split(b"\n")
                    for winner, rounds, harm in map(json.loads, lines):
                        self.played += 1
                        self.wins[winner] += 1
                        self.rounds[rounds] += 1
                        self.harm.update(map(tuple, harm))
            except BlockingIOError:
                continue
            del self._workers[worker]
            worker.stdout.close()
            if worker.wait():
                self.cancel()
                raise Refusal("The forecast stopped unexpectedly; the campaign is not affected")

    def cancel(self) -> None:
        while self._workers:
            with self._workers.popitem()[0] as worker:
                worker.kill()

    def progress(self) -> str:
        return f"{bar(self.played / self.fights, 20).replace(' ', '·')} {self.played:,} of {self.fights:,}"

    def record(self) -> dict[str, Any]:
        sides, total = dict.fromkeys(self.sides.values()), self.played
        return {
            "fights": total,
            "wins": {side: self.wins[side] / total for side in sides},
            "draws": self.wins[None] / total,
            "intervals": {side: interval(self.wins[side], total) for side in sides},
            "rounds": {str(number): count / total for number, count in sorted(self.rounds.items())},
            "people": {name: {harm: self.harm[name, harm] / total for harm in get_args(Harm)} for name in self.sides},
        }

    def page(self) -> Reading:
        total, width = self.played, min(20, max(map(len, [*self.sides, *self.sides.values(), "draw"])))
        lines: list[Line] = []
        for side in (*dict.fromkeys(self.sides.values()), None):
            low, high = interval(self.wins[side], total)
            figures = f" {percent(self.wins[side] / total):>4}  ({low:.1%} to {high:.1%})"
            lines.append(
                [(f"{side or 'draw':{width}} ", "strong"), (bar(self.wins[side] / total, 30), "accent"), (figures, "")]
            )
        tactics = f"{total:,} fights. Tactics: the attack with the best expected damage; {TARGETING[self.targeting]};"
        lines.append([(f"{tactics} no fate spent. After {ROUND_LIMIT} rounds it is a draw.", "dim")])
        lines += [[], [(f"{'':{width}} " + "".join(f"{harm:>13}" for harm in get_args(Harm)), "strong")]]
        for name in self.sides:
            shares = "".join(f"{percent(self.harm[name, harm] / total):>13}" for harm in get_args(Harm))
            lines.append([(f"{name[:width]:{width}} ", ""), (shares, "")])
        lines.append([(f"Knocked out is at any time; the others are at the end. {self._maimed}", "dim")])
        return Reading(self.title, [*lines, [], [("Rounds that it takes", "strong")], *self._rounds_chart()])

    def _rounds_chart(self) -> list[Line]:
        usual = sorted(self.rounds.elements())[self.played * 99 // 100]
        first = min(self.rounds)
        size = (usual - first) // _CHART_ROWS + 1
        bins = Counter((min(number, usual) - first) // size for number in self.rounds.elements())
        lines: list[Line] = []
        for index in range(max(bins) + 1):
            low = first + index * size
            label = f"{low}+" if index == max(bins) else f"{low}–{low + size - 1}" if size > 1 else str(low)
            share = (f" {percent(bins[index] / self.played):>4}", "")
            lines.append([(f"{label:>7} ", ""), (bar(bins[index] / max(bins.values()), 30), "accent"), share])
        return lines


def _start_worker(order: Order) -> "subprocess.Popen[bytes]":
    with tempfile.TemporaryFile() as file:
        pickle.dump(tuple(order), file)
        file.seek(0)
        # -P: a folder called `campaigns` where the GM happens to stand must not be taken for ours.
        command = [sys.executable, "-P", "-m", "referee.forecast.worker"]
        worker = subprocess.Popen(command, stdin=file, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert worker.stdout
    os.set_blocking(worker.stdout.fileno(), False)
    return worker
