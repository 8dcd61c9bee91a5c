"""The exact chances of an attack, a struggle or a chase, from the same judging functions as play."""

from fractions import Fraction
from functools import lru_cache

from engine.events import total_of
from engine.odds import CERTAIN, NEVER, Chances, Odds, gathered
from games.gurps_common.chances import roll_odds, totals
from games.gurps_common.contests import contest_odds
from games.gurps_common.damage import Damage
from games.gurps_common.success import SUCCESSES
from games.rabbits.rules import body, escape
from games.rabbits.rules.attack import attack_terms, checked_attack, defense_terms, does_the_most
from games.rabbits.rules.damage import penetrate
from games.rabbits.rules.injury import thresholds_crossed
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import Creature, Maneuver, Plan, RabbitWorld


def defense_target(world: RabbitWorld, person: Creature, unaware: bool = False) -> int | None:
    """None when there is nothing to roll."""
    terms = defense_terms(world, person, unaware)
    return total_of(terms) if terms else None


@lru_cache(maxsize=4096)
def landing(house: House, skill: int, defense: int | None) -> tuple[Fraction, Fraction]:
    """The chances that an attack lands and rolls its damage, and that it lands and does the most."""
    undefended = CERTAIN if defense is None else 1 - roll_odds(house, defense).success
    rolled = most = NEVER
    for total, chance in totals(3).items():
        outcome = house.judge(total, skill)
        if does_the_most(outcome, total):
            most += chance
        elif outcome in SUCCESSES:
            rolled += chance if outcome == "critical success" else chance * undefended
    return rolled, most


def injuries(damage: Damage, dr: int, rolled: Fraction, most: Fraction) -> Chances[int]:
    """Of the attacks that land."""
    throws = [(6 * damage.dice, most), *((total, chance * rolled) for total, chance in totals(damage.dice).items())]
    return gathered((penetrate(damage, total, dr).injury, chance) for total, chance in throws)


def attack_odds(world: RabbitWorld, person: Creature, plan: Plan, blind: bool = False) -> Odds:
    """If `blind`, of the attack roll alone."""
    ready, target, house = checked_attack(world, person, plan), world.people[plan.target], world.house
    skill = total_of(attack_terms(world, person, ready, plan))
    if blind:
        return roll_odds(house, skill)
    rolled, most = landing(house, skill, defense_target(world, target, plan.unaware))
    if plan.seizing:
        return Odds(rolled + most, roll_odds(house, skill).fumble, {0: CERTAIN})
    place = body.place_that_matters(house, plan.place)
    blows = injuries(ready.damage, target.sheet.dr, rolled, most)
    hits = gathered((body.most_of_a_blow(target.sheet, place, blow), chance) for blow, chance in blows.items())
    out = sum((chance * _falls(house, target, points) for points, chance in hits.items() if points), NEVER)
    return Odds(rolled + most, roll_odds(house, skill).fumble, gathered([(0, 1 - rolled - most), *hits.items()]), out)


def _falls(house: House, target: Creature, points: int) -> Fraction:
    """That it dies of the blow, or passes out at the start of the next round."""
    rolls = len(thresholds_crossed(target, points)) + (target.hp <= points and not target.down)
    return 1 - roll_odds(house, target.sheet.attribute("HT")).success ** rolls


def maneuver_odds(world: RabbitWorld, person: Creature, maneuver: Maneuver, blind: bool) -> Odds | None:
    """That they get free or get away. None where nothing is rolled, and if `blind` of their own roll alone."""
    if not (contest := escape.contest_for(world, person, maneuver)):
        return None
    ours, theirs = (roller.target for roller in contest)
    own = roll_odds(world.house, ours)
    if blind:
        return own
    if maneuver.kind == "break":
        return contest_odds(world.house, ours, theirs)
    return Odds(1 - contest_odds(world.house, theirs, ours).success, own.fumble)
