"""Exact chances of success rolls, from the same judging as play."""

from functools import lru_cache

from engine.odds import Distribution, Odds, dice_total
from games.gurps_common.success import SUCCESSES, GurpsHouse, Outcome


@lru_cache(maxsize=256)
def outcomes(house: GurpsHouse, target: int) -> Distribution[Outcome]:
    """Returns how a success roll against that target may come out."""
    return dice_total(3).map(lambda total: house.judge(total, target))


@lru_cache(maxsize=256)
def roll_odds(house: GurpsHouse, target: int) -> Odds:
    """Returns the chances of any success, and of a critical failure."""
    chances = outcomes(house, target)
    return Odds(chances.chance(lambda outcome: outcome in SUCCESSES), chances["critical failure"])
