"""The quick contest (U2, T15): both roll, a success beats a failure, and otherwise the better margin wins."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.events import Contested, Modifier, total_of
from engine.odds import NEVER, Odds
from engine.value import Value
from engine.world import NOBODY
from games.gurps_common.chances import roll_odds, totals
from games.gurps_common.success import SUCCESSES, GurpsHouse, GurpsScene, SuccessRolled, success_roll


class Roller(Value, frozen=True):
    """One side of a contest, or one who makes a check."""

    who: int
    """NOBODY for a bare level (T4)."""
    terms: tuple[Modifier, ...]
    purpose: str = "check"
    label: str = ""
    other: int = NOBODY

    @property
    def target(self) -> int:
        return total_of(self.terms)

    def roll(self, scene: GurpsScene) -> SuccessRolled:
        return success_roll(scene, self.who, self.purpose, self.terms, self.label, self.other)


class Rank(NamedTuple):
    """The greater one wins."""

    succeeded: bool
    margin: int


def rank(roll: SuccessRolled) -> Rank:
    return Rank(roll.succeeded, roll.margin)


def roll_together(scene: GurpsScene, rollers: Sequence[Roller]) -> list[SuccessRolled]:
    return scene.together(rollers, lambda roller: roller.roll(scene))


def compare(one: SuccessRolled, other: SuccessRolled) -> Contested:
    winner, loser = (one, other) if rank(one) >= rank(other) else (other, one)
    return Contested(winner.who, loser.who, max(0, winner.margin - loser.margin), rank(one) == rank(other))


def contest(scene: GurpsScene, one: Roller, other: Roller) -> int | None:
    """Asks for both rolls in that order, and returns the winner, or None on a tie. The result is left untold."""
    result = compare(*roll_together(scene, (one, other)))
    return None if result.tie else result.who


def contest_odds(house: GurpsHouse, target: int, against: int) -> Odds:
    """That the first wins outright, and that their roll is a critical failure."""
    ours, theirs = (
        [(Rank(house.judge(total, each) in SUCCESSES, each - total), chance) for total, chance in totals(3).items()]
        for each in (target, against)
    )
    wins = sum((chance * its_chance for own, chance in ours for its, its_chance in theirs if own > its), NEVER)
    return Odds(wins, roll_odds(house, target).fumble)
