"""The sums of a number of fights, and the chances to win that follow from them."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import astuple

from engine.fight.playout import Ending
from engine.world import BaseWorld
from referee.forecast.precision import Share

DRAW = ""
"""Stands for the winning side where there is none."""
TOOK_PART = ""
"""Stands for a harm, to count the fights that someone was in."""

_WINS_TO_JUDGE_LUCK = 40
_MOST_FIGHTS_WORTH = 3
"""How many fights one may count for, when luck explains much of who wins."""


class Tally(Struct):
    """The sums of a number of fights."""

    wins: Counter[str] = field(default_factory=Counter)
    """By side, or under `DRAW`."""
    rounds: Counter[int] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    """By side, the fights in which one of it died."""
    harm: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """By name, kind and harm, or `TOOK_PART`."""
    luck: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By the winner and the rolls' purpose."""
    luck_squared: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def played(self) -> int:
        return self.wins.total()

    def count(self, ending: Ending, world: BaseWorld, luck: Mapping[str, int]) -> None:
        """Adds one fight."""
        winner = ending.winner or DRAW
        self.wins[winner] += 1
        self.rounds[ending.rounds] += 1
        people = [world.people[who] for who in ending.harm]
        self.deaths.update({person.side for person in people if person.dead})
        for person in people:
            for harm in (*ending.harm[person.id], TOOK_PART):
                self.harm[person.name, person.kind, harm] += 1
        for purpose, amount in luck.items():
            self.luck[winner, purpose] += amount
            self.luck_squared[winner, purpose] += amount * amount

    def add(self, other: "Tally") -> None:
        for ours, theirs in zip(astuple(self), astuple(other), strict=True):
            ours.update(theirs)

    def as_line(self) -> str:
        return json.dumps([list(counter.items()) for counter in astuple(self)])

    @classmethod
    def from_line(cls, line: bytes) -> "Tally":
        def counter(pairs: list[tuple[object, int]]) -> Counter[Any]:
            return Counter({tuple(key) if isinstance(key, list) else key: count for key, count in pairs})

        return cls(*map(counter, json.loads(line)))

    def chances_to_win(self, *sides: str) -> dict[str, Share]:
        """Returns each side's share of the wins, less what it owes to luck. A rare winner keeps its plain share."""
        played = self.played
        chances = {side: Share.of(self.wins[side], played) for side in sides}
        usual = sorted(side for side, wins in self.wins.items() if wins >= _WINS_TO_JUDGE_LUCK)
        if len(usual) < 2:
            return chances
        corrected = {side: self._without_luck(side) for side in usual}
        theirs_in_all = sum(self.wins[side] for side in usual) / played
        scale = theirs_in_all / sum(share.value for share in corrected.values())
        for side in chances.keys() & corrected.keys():
            chances[side] = Share(corrected[side].value * scale, corrected[side].fights)
        return chances

    def _without_luck(self, side: str) -> Share:
        """Takes each purpose's luck as a control variate: its true mean is 0, and the purposes are uncorrelated."""
        played = self.played
        share = self.wins[side] / played
        purposes = sorted({purpose for _, purpose in +self.luck_squared})
        owed_to_luck = 0.0
        explained = 0.0
        for purpose in purposes:
            luck = sum(self.luck[winner, purpose] for winner in self.wins)
            squared = sum(self.luck_squared[winner, purpose] for winner in self.wins)
            with_wins = self.luck[side, purpose] - share * luck
            # A fight must not help to judge its own luck, or rolls that only losers make would tilt the share.
            with_itself = self.luck_squared[side, purpose] - share * squared
            owed_to_luck += (with_wins * luck - with_itself) / (squared * played)
            # The slope is only an estimate. It explains that much by chance, and its error costs twice as much.
            by_chance = (1 - 2 * share) * self.luck_squared[side, purpose] + share**2 * squared
            explained += (with_wins**2 - 3 * by_chance) / (squared * played)
        unexplained = 1 - explained / (share * (1 - share))
        return Share(max(0.0, share - owed_to_luck), played / max(unexplained, 1 / _MOST_FIGHTS_WORTH))
