"""The quick contest (U2, T15): both roll, a success beats a failure, and otherwise the better margin wins."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.events import Contested
from engine.modifiers import Modifier, total_of
from engine.odds import Distribution, Odds, dice_total
from engine.value import Value
from engine.world import NOBODY
from games.gurps_common.chances import roll_odds
from games.gurps_common.success import SUCCESSES, GurpsHouse, GurpsScene, SuccessRolled, success_roll

CONTEST = "contest"
"""The kind of cause of a contest's rolls and its result."""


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


class _Showing(NamedTuple):
    """How well one side of a contest did. The greater one wins."""

    succeeded: bool
    margin: int


def _showing(house: GurpsHouse, target: int) -> Distribution[_Showing]:
    return dice_total(3).map(lambda total: _Showing(house.judge(total, target) in SUCCESSES, target - total))


def roll_together(scene: GurpsScene, rollers: Sequence[Roller]) -> list[SuccessRolled]:
    return scene.together(rollers, lambda roller: roller.roll(scene))


def compare(one: SuccessRolled, other: SuccessRolled) -> Contested:
    """Returns the result of a contest between two rolls. On a tie, `one` is named first."""
    ours = _Showing(one.succeeded, one.margin)
    theirs = _Showing(other.succeeded, other.margin)
    winner, loser = (one, other) if ours >= theirs else (other, one)
    return Contested(winner.who, loser.who, max(0, winner.margin - loser.margin), tie=ours == theirs)


def contest(scene: GurpsScene, one: Roller, other: Roller) -> int | None:
    """Asks for both rolls in that order, and returns the winner, or None on a tie. The result is left untold."""
    result = compare(*roll_together(scene, (one, other)))
    return None if result.tie else result.who


@lru_cache(maxsize=256)
def contest_odds(house: GurpsHouse, target: int, against: int) -> Odds:
    """Returns the chances that the first wins outright, and that their roll is a critical failure."""
    wins = _showing(house, target).combine(_showing(house, against), lambda ours, theirs: ours > theirs)
    return Odds(wins.chance(bool), roll_odds(house, target).fumble)
