"""Exact chances of dice totals and of success rolls, from the same judging as play."""

from fractions import Fraction
from functools import lru_cache

from engine.odds import NEVER, Chances, Odds, gathered
from games.gurps_common.success import GurpsHouse


@lru_cache(maxsize=64)
def totals(dice: int) -> Chances[int]:
    ways = [1]
    for _ in range(dice):
        ways = [sum(ways[max(0, index - 5) : index + 1]) for index in range(len(ways) + 5)]
    return {dice + index: Fraction(count, 6**dice) for index, count in enumerate(ways)}


@lru_cache(maxsize=256)
def roll_odds(house: GurpsHouse, target: int) -> Odds:
    chances = gathered((house.judge(total, target), chance) for total, chance in totals(3).items())
    return Odds(chances.get("success", NEVER) + chances.get("critical success", NEVER), chances["critical failure"])
