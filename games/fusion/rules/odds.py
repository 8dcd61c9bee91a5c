"""Exact chances, from the same judging functions as play."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from engine.dice import Purchase, Ruling
from engine.events import total_of
from engine.odds import CERTAIN, NEVER, Chances, Odds, gathered
from games.fusion.rules.body import Hits, Part, capacity, part_hit
from games.fusion.rules.checks import Check, prepare
from games.fusion.rules.combat import melee
from games.fusion.rules.combat.actions import action_modifiers, first_rolled, live_actions, pool_of, weapon_for
from games.fusion.rules.combat.shooting import shot_modifiers
from games.fusion.rules.pools import Pool, endurance_pool, soak_pool
from games.fusion.rules.rolls import dice_in, fumble_limit, house_ruling, judge, keep
from games.fusion.rules.sheet import Weapon
from games.fusion.rules.state import NO_PURCHASE, Character, Declared, FusionWorld, Throw
from games.fusion.rules.wounds import STAYING_AWAKE, damage_terms, level_reached, soak_modifiers


class Outcome(NamedTuple):
    sixes: int
    net: int
    fumble: bool


class Defense(NamedTuple):
    guard: int | None
    dodged: int


def _outcome(sixes: int, ones: int, grades: int, limit: int | None, ruling: Ruling) -> Outcome:
    net, _, fumble = judge(sixes, ones, grades, limit)
    return Outcome(sixes, *keep(net, fumble, ruling))


@lru_cache(maxsize=512)
def _all_outcomes(dice: int, grades: int, limit: int | None, ruling: Ruling) -> Chances[Outcome]:
    ways: Counter[Outcome] = Counter()
    for sixes in range(dice + 1):
        for ones in range(dice - sixes + 1):
            count = comb(dice, sixes) * comb(dice - sixes, ones) * 4 ** (dice - sixes - ones)
            ways[_outcome(sixes, ones, grades, limit, ruling)] += count
    return {outcome: Fraction(count, 6**dice) for outcome, count in ways.items()}


def outcomes(
    world: FusionWorld, pool: Pool, grades: int, fate: Purchase = NO_PURCHASE, thrown: Throw | None = None
) -> Chances[Outcome]:
    """Dice that are on the table already are taken as they lie."""
    limit, ruling = fumble_limit(pool), house_ruling(world.house)
    if thrown:
        return {_outcome(thrown.dice.sixes, thrown.dice.ones, grades + thrown.bought.grades, limit, ruling): CERTAIN}
    return _all_outcomes(dice_in(pool, fate), grades + fate.grades, limit, ruling)


def _plain_odds(chances: Chances[Outcome], scale: Fraction = CERTAIN) -> Odds:
    success = sum((chance for outcome, chance in chances.items() if outcome.net), NEVER)
    fumble = sum((chance for outcome, chance in chances.items() if outcome.fumble), NEVER)
    return Odds(success * scale, fumble * scale)


def _stays_awake(world: FusionWorld, person: Character, grades: int) -> Fraction:
    return _plain_odds(outcomes(world, endurance_pool(person.sheet), grades)).success


def _goes_on(world: FusionWorld, person: Character) -> Fraction:
    return _stays_awake(world, person, 0) if person.in_danger else CERTAIN


def _check_outcomes(world: FusionWorld, check: Check) -> Chances[Outcome]:
    pool, modifiers, _ = prepare(world, check)
    acts = _goes_on(world, world.people[check.who])
    rolled = outcomes(world, pool, total_of(modifiers), check.options.fate)
    return gathered([(Outcome(0, 0, False), 1 - acts), *((each, chance * acts) for each, chance in rolled.items())])


def check_odds(world: FusionWorld, check: Check, against: Check | None = None) -> Odds:
    """With `against`, success is winning the opposed roll."""
    own = _check_outcomes(world, check)
    if against is None:
        return _plain_odds(own)
    pairs = product(own.items(), _check_outcomes(world, against).items())
    return Odds(
        sum((p * q for (mine, p), (theirs, q) in pairs if mine.net > theirs.net), NEVER), _plain_odds(own).fumble
    )


def action_odds(world: FusionWorld, person: Character, index: int) -> Odds | None:
    """For a declared action, or its first shot. None if it takes no roll."""
    action = person.actions[index]
    pool = pool_of(world, person, action)
    if pool is None:
        return None
    grades = total_of(action_modifiers(world, person, action))
    weapon = weapon_for(world.house, person, action)
    earlier = sum(other.shots for place, other in live_actions(world, person) if place < index)
    acts = _goes_on(world, person) ** (earlier + 1)
    if action.kind != "attack" or weapon is None:
        chances = outcomes(world, pool, grades, action.options.fate, action.throw)
        return _plain_odds(chances, CERTAIN if action.defends else acts)
    target = world.people[action.target]
    results: list[tuple[tuple[int, bool], Fraction]] = []
    for own_sixes, defense, chance in _meetings(world, person, index, target):
        if weapon.kind == "melee":
            extra, guard = melee.weakness(target, defense.guard is not None), defense.guard or 0
        else:
            extra, guard = shot_modifiers(world, person, action, weapon, 0, defense.dodged), 0
        for outcome, share in outcomes(
            world, pool, grades + total_of(extra), action.options.fate, action.throw
        ).items():
            if own_sixes in (None, outcome.sixes):
                results.append(((max(0, outcome.net - guard), outcome.fumble), acts * chance * share))
    landing = gathered((sixes, chance) for (sixes, _), chance in results if sixes)
    fumble = sum((chance for (_, fumbled), chance in results if fumbled), NEVER)
    return hit_odds(world, person, weapon, target, landing)._replace(fumble=fumble)


def _meetings(
    world: FusionWorld, person: Character, index: int, target: Character
) -> list[tuple[int | None, Defense, Fraction]]:
    """Each defense that the attack may meet. A late one depends on who is faster, so on the attack's own sixes."""
    guards = melee.guard_actions(world, target, with_late=True)
    paired = target.id in melee.melee_targets(world, person) and person.id in melee.melee_targets(world, target)
    first = first_rolled(world, person)
    steps: list[tuple[int | None, float | None, Fraction]]
    if paired or first is None or not any(action.late and action.net is None for _, action in guards):
        steps = [(None, None, CERTAIN)]
    elif person.initiative is not None:
        steps = [(None, person.step, CERTAIN)]
    else:
        speeds = gathered((each.sixes, p) for each, p in outcomes(world, first[2], 0, first[1].options.fate).items())
        steps = [(sixes, sixes, CERTAIN) if first[0] == index else (None, sixes, p) for sixes, p in speeds.items()]
    return [
        (own_sixes, defense, weight * chance)
        for own_sixes, step, weight in steps
        for defense, chance in _defenses(world, target, person, guards, step).items()
    ]


def _defenses(
    world: FusionWorld, target: Character, attacker: Character, guards: list[tuple[int, Declared]], step: float | None
) -> Chances[Defense]:
    """`step` is the attacker's, or None where late defenses are sure to be in force."""
    first = first_rolled(world, target)
    racing = step is not None and target.initiative is None and first is not None
    in_time = step is None or target.step >= step
    states = {(in_time, Defense(None, 0)): CERTAIN}
    if racing and first and step is not None:
        speeds = outcomes(world, first[2], 0, first[1].options.fate)
        if not any(index == first[0] for index, _ in guards):
            states = gathered(((each.sixes >= step, Defense(None, 0)), p) for each, p in speeds.items())
    for index, action in guards:
        sets_speed = racing and first is not None and index == first[0]
        states = gathered(
            (_with_guard(each.sixes >= (step or 0) if sets_speed else in_time, defense, action, each.net), p * q)
            for (in_time, defense), p in states.items()
            for each, q in _guard_outcomes(world, target, action, attacker).items()
        )
    return gathered((defense, chance) for (_, defense), chance in states.items())


def _with_guard(in_time: bool, defense: Defense, action: Declared, net: int) -> tuple[bool, Defense]:
    if action.late and action.net is None and not in_time:
        return in_time, defense
    return in_time, Defense(max(defense.guard or 0, net), net if action.kind == "dodge" else defense.dodged)


def _guard_outcomes(world: FusionWorld, target: Character, action: Declared, attacker: Character) -> Chances[Outcome]:
    pool = pool_of(world, target, action)
    if action.net is not None or pool is None:
        return {Outcome(0, melee.fixed_guard(action, action.net or 0, attacker.id), False): CERTAIN}
    grades = melee.guard_grades(world, target, action, attacker)
    return outcomes(world, pool, grades, action.options.fate, action.throw)


@lru_cache
def _locations(hits: Hits) -> Chances[Part]:
    return gathered((part_hit(hits, *faces), Fraction(1, 36)) for faces in product(range(1, 7), repeat=2))


def hit_odds(world: FusionWorld, attacker: Character, weapon: Weapon, target: Character, landing: Chances[int]) -> Odds:
    """What follows when an attack lands with each number of sixes."""
    success = sum(landing.values(), NEVER)
    amounts = {total_of(damage_terms(attacker.sheet, weapon, sixes)): chance for sixes, chance in landing.items()}
    through: dict[tuple[int, int], Chances[int]] = {}
    damage, out = [(0, 1 - success)], NEVER
    for part, share in _locations(weapon.hits).items():
        pool, grades = soak_pool(target.sheet, part), total_of(soak_modifiers(target.sheet, part))
        if (pool.size, grades) not in through:
            pairs = product(amounts.items(), outcomes(world, pool, grades).items())
            through[pool.size, grades] = gathered(
                (max(0, amount - soak.net), p * q) for (amount, p), (soak, q) in pairs
            )
        for points, chance in through[pool.size, grades].items():
            damage.append((points, chance * share))
            if falls := _falls(world, target, part, points):
                out += chance * share * falls
    return Odds(success, NEVER, gathered(damage), out)


def _falls(world: FusionWorld, target: Character, part: Part, points: int) -> Fraction:
    before = target.points(part)
    if before + points > capacity(part):
        return CERTAIN
    level = level_reached(before, before + points)
    if target.down or level not in STAYING_AWAKE:
        return NEVER
    return 1 - _stays_awake(world, target, total_of(STAYING_AWAKE[level]))
