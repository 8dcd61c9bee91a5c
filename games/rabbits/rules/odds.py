"""Exact chances, from the same judging functions as play."""

from fractions import Fraction
from functools import lru_cache

from engine.events import total_of
from engine.odds import CERTAIN, NEVER, Chances, Odds, gathered
from games.gurps_common.damage import penetrate
from games.rabbits.rules.attack import attack_terms, checked_attack, defense_terms, does_the_most
from games.rabbits.rules.injury import thresholds_crossed
from games.rabbits.rules.rolls import judge
from games.rabbits.rules.sheet import House, damage_of
from games.rabbits.rules.state import Creature, Plan, RabbitWorld


@lru_cache(maxsize=64)
def totals(dice: int) -> Chances[int]:
    ways = [1]
    for _ in range(dice):
        ways = [sum(ways[max(0, index - 5) : index + 1]) for index in range(len(ways) + 5)]
    return {dice + index: Fraction(count, 6**dice) for index, count in enumerate(ways)}


@lru_cache(maxsize=256)
def roll_odds(house: House, target: int) -> Odds:
    chances = gathered((judge(house, total, target), chance) for total, chance in totals(3).items())
    return Odds(chances.get("success", NEVER) + chances.get("critical success", NEVER), chances["critical failure"])


def attack_odds(world: RabbitWorld, person: Creature, plan: Plan) -> Odds:
    attack, target = checked_attack(world, person, plan), world.people[plan.target]
    skill, defense = total_of(attack_terms(person, attack, plan.modifier)), defense_terms(target, plan.unaware)
    undefended = 1 - roll_odds(world.house, total_of(defense)).success if defense else CERTAIN
    rolled = most = NEVER
    for total, chance in totals(3).items():
        outcome = judge(world.house, total, skill)
        if does_the_most(outcome, total):
            most += chance
        elif outcome.endswith("success"):
            rolled += chance if outcome == "critical success" else chance * undefended
    damage = damage_of(person.sheet, attack.damage)
    throws = [(6 * damage.dice, most), *((total, chance * rolled) for total, chance in totals(damage.dice).items())]
    hits = gathered((penetrate(damage, total, target.sheet.dr).injury, chance) for total, chance in throws)
    out = sum((chance * _falls(world.house, target, points) for points, chance in hits.items() if points), NEVER)
    injuries = gathered([(0, 1 - rolled - most), *hits.items()])
    return Odds(rolled + most, roll_odds(world.house, skill).fumble, injuries, out)


def _falls(house: House, target: Creature, points: int) -> Fraction:
    """That it dies of the blow, or passes out at the start of the next round."""
    rolls = len(thresholds_crossed(target, points)) + (target.hp <= points and not target.down)
    return 1 - roll_odds(house, target.sheet.attribute("HT")).success ** rolls
