"""A forecast: one fight played many times, and what that adds up to."""

from collections import Counter
from typing import NamedTuple, get_args

from engine.fight.playout import ROUND_LIMIT, TARGETING
from engine.rules import Harm
from engine.text import listed
from referee.forecast.estimate import Estimate, batch_size
from referee.forecast.pool import Batch
from referee.forecast.precision import Precision, Share
from referee.forecast.tally import DRAW, TOOK_PART, Tally
from referee.forecast.worker import Job, note_on_doors, opening_position
from referee.wording.lines import Line, bar, percent
from referee.wording.narrator import JsonTable
from referee.wording.reading import Reading

FORECAST_PRECISION = Precision(fewest=400, most=2_400, half_width=0.02)
_CHART_ROWS = 8
_FIRST_BATCH = 4
_MOST_POWERS_NAMED = 5


class _Fighter(NamedTuple):
    name: str
    kind: str


class Forecast(Estimate):
    """The chances of each side in one fight, and of harm to each fighter."""

    def __init__(self, job: Job, title: str, maimed: str, precision: Precision) -> None:
        """`maimed` says what that word means in this game."""
        opening = opening_position(job)
        sides = [person.side for person in opening.fighters()]
        if opening.fight:
            sides += [late.entrant.side or late.person.side for late in opening.fight.expected]
        self.sides = dict.fromkeys(sides)
        self.title = f"Forecast: {title}"
        self._maimed = maimed
        self._targeting = job.targeting
        self._doors = note_on_doors(job, opening)
        self._fighters = dict.fromkeys(_Fighter(person.name, person.kind) for person in opening.fighters())
        by_kind = {person.kind or person.name: job.rules.left_out(opening, person) for person in opening.fighters()}
        self._left_out = {name: powers for name, powers in by_kind.items() if powers}
        super().__init__(job, precision)

    @property
    def _tally(self) -> Tally:
        return self.tallies[0]

    def _next_batch(self) -> Batch | None:
        if self._is_handed_out(0):
            return None
        size = min(batch_size(len(self._fighters)), _FIRST_BATCH + self._handed_out[0] // 4)
        return self._take_batch(0, size)

    def _deciding_chances(self, tally: Tally) -> list[Share]:
        return list(tally.chances_to_win(*self.sides, DRAW).values())

    def _share_done(self) -> float:
        return self.played / self._expected_fights(0)

    def _harm(self, by_kind: bool) -> dict[str, dict[str, Share]]:
        """Returns, for each name or kind, the share of its fights that ended with each harm."""
        with_latecomers = sorted(_Fighter(name, kind) for name, kind, _ in self._tally.harm)
        groups: dict[str, list[_Fighter]] = {}
        for fighter in dict.fromkeys([*self._fighters, *with_latecomers]):
            title = fighter.kind if by_kind and fighter.kind else fighter.name
            groups.setdefault(title, []).append(fighter)
        shares = {}
        for title, members in groups.items():
            label = f"{title} ×{len(members)}" if len(members) > 1 else title
            shares[label] = self._shares_of_harm(members)
        return shares

    def _shares_of_harm(self, members: list[_Fighter]) -> dict[str, Share]:
        def fights_with(harm: str) -> list[int]:
            return [self._tally.harm[member.name, member.kind, harm] for member in members]

        return {harm: Share.among_copies(fights_with(harm), fights_with(TOOK_PART)) for harm in get_args(Harm)}

    def as_json(self) -> JsonTable:
        tally = self._tally
        wins = tally.chances_to_win(*self.sides, DRAW)
        draws = wins.pop(DRAW)
        rounds = {str(number): Share.of(count, self.played) for number, count in sorted(tally.rounds.items())}
        people = self._harm(by_kind=False)
        return {
            "fights": self.played,
            "wins": _values(wins),
            "draws": draws.value,
            "intervals": _intervals(wins),
            "rounds": _values(rounds),
            "people": {name: _values(harm) for name, harm in people.items()},
            "draws_interval": draws.interval,
            "rounds_intervals": _intervals(rounds),
            "people_intervals": {name: _intervals(harm) for name, harm in people.items()},
            **({"left_out": self._left_out} if self._left_out else {}),
        }

    def reading(self) -> Reading:
        if not self.played:
            return Reading(self.title, [[("Stopped before a fight was over." if self.stopped else "Starting…", "dim")]])
        harm = self._harm(by_kind=True)
        width = min(20, max(map(len, [*harm, *self.sides, "draw"])))
        lines = [*self._wins_chart(width), [], *self._harm_table(harm, width), [], *self._rounds_chart()]
        if self._left_out:
            lines += [[], [("Left out of these fights", "strong")]]
            lines += [[(f"{name}: ", ""), (_in_brief(powers), "dim")] for name, powers in self._left_out.items()]
        return Reading(self.title, lines)

    def _wins_chart(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for side, share in self._tally.chances_to_win(*self.sides, DRAW).items():
            low, high = share.interval
            figures = f" {percent(share.value):>4}  ({low:.1%} to {high:.1%})"
            lines.append([(f"{side or 'draw':{width}} ", "strong"), (bar(share.value, 30), "accent"), (figures, "")])
        count = f"{self.played:,} fights"
        if self.stopped:
            count += f", stopped short of {self._expected_fights(0):,}"
        tactics = f"Tactics: the attack with the best expected damage; {TARGETING[self._targeting]}."
        lines.append([(f"{count}. {tactics} After {ROUND_LIMIT} rounds it is a draw.{self._doors}", "dim")])
        return lines

    def _harm_table(self, harm: dict[str, dict[str, Share]], width: int) -> list[Line]:
        headings = "".join(f"{each:>15}" for each in get_args(Harm))
        lines: list[Line] = [[(f"{'':{width}} {headings}", "strong")]]
        for name, shares in harm.items():
            figures = [span for share in shares.values() for span in _with_margin(share, 10)]
            lines.append([(f"{name[:width]:{width}} ", ""), *figures])
        note = f"± is the 95% interval. Knocked out is at any time; the others are at the end. {self._maimed}"
        lines.append([(note, "dim")])
        return lines

    def _rounds_chart(self) -> list[Line]:
        """Returns a bar for each length of fight. The longest hundredth goes into the last bar."""
        rounds = self._tally.rounds
        shortest = min(rounds)
        longest = _longest_but_for_a_hundredth(rounds)
        rounds_a_bar = (longest - shortest) // _CHART_ROWS + 1
        bars: Counter[int] = Counter()
        for length, count in rounds.items():
            bars[(min(length, longest) - shortest) // rounds_a_bar] += count
        lines: list[Line] = [[("Rounds that it takes", "strong")]]
        for position in range(max(bars) + 1):
            low = shortest + position * rounds_a_bar
            label = str(low)
            if position == max(bars):
                label += "+"
            elif rounds_a_bar > 1:
                label += f"–{low + rounds_a_bar - 1}"
            drawn = bar(bars[position] / max(bars.values()), 30)
            share = Share.of(bars[position], self.played)
            lines.append([(f"{label:>7} ", ""), (drawn, "accent"), *_with_margin(share, 5)])
        return lines


def _values(shares: dict[str, Share]) -> dict[str, float]:
    return {name: share.value for name, share in shares.items()}


def _intervals(shares: dict[str, Share]) -> dict[str, tuple[float, float]]:
    return {name: share.interval for name, share in shares.items()}


def _with_margin(share: Share, width: int) -> Line:
    return [(f"{percent(share.value):>{width}}", ""), (f" {share.margin:4}", "dim")]


def _longest_but_for_a_hundredth(rounds: Counter[int]) -> int:
    so_far = 0
    for length in sorted(rounds):
        so_far += rounds[length]
        if so_far > rounds.total() * 99 // 100:
            break
    return length


def _in_brief(powers: list[str]) -> str:
    """Lists the first few powers, without the details that they have in brackets."""
    return listed([power.partition(" (")[0] for power in powers], most=_MOST_POWERS_NAMED)
