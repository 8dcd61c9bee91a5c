"""A forecast: one fight played many times, and what that adds up to."""

from collections import Counter
from typing import get_args

from engine.fight.playout import ROUND_LIMIT, TARGETING
from engine.rules import Harm
from referee.forecast.estimate import Estimate, batch_size, interval
from referee.forecast.pool import Batch
from referee.forecast.worker import Job, opening_position
from referee.wording.lines import Line, bar, percent
from referee.wording.narrator import Record
from referee.wording.reading import Reading

FIGHTS = 2_400
_CHART_ROWS = 8
_FIRST_BATCH = 4


class Forecast(Estimate):
    def __init__(self, job: Job, title: str, maimed: str, fights: int = FIGHTS) -> None:
        """`maimed` says what that word means in this game."""
        position = opening_position(job)
        late = [each.entrant.side or each.person.side for each in position.fight.expected] if position.fight else []
        self.sides = dict.fromkeys([*(person.side for person in position.fighters()), *late])
        self.title, self.fights, self._maimed, self._targeting = f"Forecast: {title}", fights, maimed, job.targeting
        self._people = dict.fromkeys((person.name, person.kind) for person in position.fighters())
        self._handed_out = 0
        super().__init__(job)

    def _next_batch(self) -> Batch | None:
        first = self._handed_out
        size = min(batch_size(len(self._people)), _FIRST_BATCH + first // 4)
        self._handed_out = min(self.fights, first + size)
        return (0, range(first, self._handed_out)) if first < self.fights else None

    def _share_done(self) -> float:
        return self.played / self.fights

    def _harm(self, by_kind: bool) -> dict[str, dict[str, float]]:
        """For each name, or kind, the share of its fights that ended with each harm."""
        harm = self.tallies[0].harm
        people = self._people | dict.fromkeys(sorted((name, kind) for name, kind, _ in harm))
        groups: dict[str, list[tuple[str, str]]] = {}
        for name, kind in people:
            groups.setdefault(kind if by_kind and kind else name, []).append((name, kind))
        return {
            f"{title} ×{len(members)}" if len(members) > 1 else title: {
                each: sum(harm[(*member, each)] for member in members) / max(1, sum(harm[(*m, "")] for m in members))
                for each in get_args(Harm)
            }
            for title, members in groups.items()
        }

    def record(self) -> Record:
        tally, total = self.tallies[0], max(1, self.played)
        return {
            "fights": self.played,
            "wins": {side: tally.wins[side] / total for side in self.sides},
            "draws": tally.wins[""] / total,
            "intervals": {side: interval(tally.wins[side], self.played) for side in self.sides},
            "rounds": {str(number): count / total for number, count in sorted(tally.rounds.items())},
            "people": self._harm(by_kind=False),
        }

    def reading(self) -> Reading:
        if not (total := self.played):
            return Reading(self.title, [[("Stopped before a fight was over." if self.stopped else "Starting…", "dim")]])
        wins, harm = self.tallies[0].wins, self._harm(by_kind=True)
        width = min(20, max(map(len, [*harm, *self.sides, "draw"])))
        lines: list[Line] = []
        for side in (*self.sides, ""):
            low, high = interval(wins[side], total)
            figures = f" {percent(wins[side] / total):>4}  ({low:.1%} to {high:.1%})"
            lines.append(
                [(f"{side or 'draw':{width}} ", "strong"), (bar(wins[side] / total, 30), "accent"), (figures, "")]
            )
        count = f"{total:,} fights" + (f", stopped short of {self.fights:,}" if self.stopped else "")
        tactics = f"{count}. Tactics: the attack with the best expected damage; {TARGETING[self._targeting]}."
        lines.append([(f"{tactics} After {ROUND_LIMIT} rounds it is a draw.", "dim")])
        lines += [[], [(f"{'':{width}} " + "".join(f"{each:>13}" for each in get_args(Harm)), "strong")]]
        for name, shares in harm.items():
            lines.append(
                [(f"{name[:width]:{width}} ", ""), ("".join(f"{percent(s):>13}" for s in shares.values()), "")]
            )
        lines.append([(f"Knocked out is at any time; the others are at the end. {self._maimed}", "dim")])
        return Reading(self.title, [*lines, [], [("Rounds that it takes", "strong")], *self._rounds_chart()])

    def _rounds_chart(self) -> list[Line]:
        rounds = self.tallies[0].rounds
        first, below = min(rounds), 0
        usual = next(n for n in sorted(rounds) if (below := below + rounds[n]) > self.played * 99 // 100)
        size = (usual - first) // _CHART_ROWS + 1
        bins: Counter[int] = Counter()
        for number, count in rounds.items():
            bins[(min(number, usual) - first) // size] += count
        lines: list[Line] = []
        for index in range(max(bins) + 1):
            low = first + index * size
            label = f"{low}+" if index == max(bins) else f"{low}–{low + size - 1}" if size > 1 else str(low)
            share = (f" {percent(bins[index] / self.played):>4}", "")
            lines.append([(f"{label:>7} ", ""), (bar(bins[index] / max(bins.values()), 30), "accent"), share])
        return lines
