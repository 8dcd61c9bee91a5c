"""The exact chances of an attack, a struggle or a chase, from the same rules as play."""

from fractions import Fraction
from functools import lru_cache

from engine.fight import facing
from engine.modifiers import total_of
from engine.odds import NEVER, Distribution, Odds, dice_total
from games.gurps_common.chances import outcomes, roll_odds
from games.gurps_common.contests import contest_odds
from games.gurps_common.damage import Damage
from games.gurps_common.success import SUCCESSES
from games.rabbits.rules import body, escape, injury, modifiers
from games.rabbits.rules.attack import Blow, blow_of, checked_attack
from games.rabbits.rules.damage import most_on_the_dice, penetrate, with_bonus
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import Creature, Maneuver, Plan, RabbitWorld


@lru_cache(maxsize=4096)
def blows_past_defense(house: House, skill: int, defense: int | None) -> Distribution[Blow]:
    """Returns what an attack comes to. One that is defended counts as a miss."""

    def after_defense(blow: Blow) -> Distribution[Blow]:
        if blow != "defensible" or defense is None:
            return Distribution.certain(blow)
        return outcomes(house, defense).map(lambda outcome: "miss" if outcome in SUCCESSES else blow)

    return dice_total(3).map(lambda total: blow_of(house.judge(total, skill), total)).then(after_defense)


def injuries(blow: Blow, damage: Damage, dr: int) -> Distribution[int]:
    """Returns the points that such a blow gets through DR."""
    if blow == "miss":
        return Distribution.certain(0)
    totals = Distribution.certain(most_on_the_dice(damage)) if blow == "greatest" else dice_total(damage.dice)
    return totals.map(lambda total: penetrate(damage, total, dr).injury)


def attack_odds(world: RabbitWorld, person: Creature, plan: Plan, blind: bool = False) -> Odds:
    """Returns the odds of an attack; if `blind`, of the attack roll alone."""
    house = world.house
    ready = checked_attack(world, person, plan)
    skill = total_of(modifiers.attack_terms(world, person, ready, plan))
    attack_roll = roll_odds(house, skill)
    if blind:
        return attack_roll
    target = world.people[plan.target]
    arc = facing.arc_of(world, person.id, target.id)
    blows = blows_past_defense(house, skill, modifiers.defense_target(world, target, plan.unaware, arc))
    lands = blows.chance(lambda blow: blow != "miss")
    if plan.seizing:
        return Odds(lands, attack_roll.fumble, Distribution.certain(0))
    damage = with_bonus(ready.damage, modifiers.damage_bonus(person))
    part = body.part_that_matters(house, plan.part)
    through_dr = blows.then(lambda blow: injuries(blow, damage, modifiers.dr_of(target)))
    lost = through_dr.map(lambda points: body.most_of_a_blow(target.sheet, part, points))
    return Odds(lands, attack_roll.fumble, lost, out=lost.mean(lambda points: _chance_to_fall(house, target, points)))


def _chance_to_fall(house: House, target: Creature, points: int) -> Fraction:
    """Returns the chance to die of a blow, or to pass out at the start of the next round."""
    if not points:
        return NEVER
    rolls = len(injury.thresholds_crossed(target, points))
    if injury.may_pass_out(target, points):
        rolls += 1
    passes_one = roll_odds(house, total_of(modifiers.health_terms(target))).success
    return 1 - passes_one**rolls


def maneuver_odds(world: RabbitWorld, person: Creature, maneuver: Maneuver, blind: bool) -> Odds | None:
    """Returns the odds of getting away; if `blind`, of their own roll alone. None where nothing is rolled."""
    pursuit = escape.pursuit_for(world, person, maneuver)
    if not pursuit:
        return None
    own_roll = roll_odds(world.house, pursuit.quarry.target)
    if blind:
        return own_roll
    challenger, other = escape.sides_of(pursuit)
    wins = contest_odds(world.house, challenger.target, other.target).success
    return Odds(wins if challenger is pursuit.quarry else 1 - wins, own_roll.fumble)
