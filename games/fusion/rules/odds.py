"""Exact chances, from the same judging functions as play."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from engine.dice import Purchase, Ruling
from engine.events import total_of
from engine.fight import holds, places
from engine.odds import CERTAIN, NEVER, Chances, Odds, gathered
from games.fusion.rules.arms import Armed, arms_of
from games.fusion.rules.body import PARTS, Hits, Part, capacity, part_hit
from games.fusion.rules.checks import Check, prepare
from games.fusion.rules.combat import melee
from games.fusion.rules.combat.actions import action_modifiers, armed_for, first_rolled, live_actions, pool_of
from games.fusion.rules.combat.movement import after_moves
from games.fusion.rules.combat.shooting import shot_modifiers
from games.fusion.rules.pools import Pool, endurance_pool
from games.fusion.rules.rolls import dice_in, fumble_limit, house_ruling, judge, keep
from games.fusion.rules.state import NO_PURCHASE, Character, Declared, FusionWorld, Throw
from games.fusion.rules.wounds import STAYING_AWAKE, level_reached

Roll = tuple[int, int, int | None, Ruling]
"""The dice, the grades, the ones that it can stand, and the ruling on a roll that is both."""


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


@lru_cache(maxsize=1024)
def _ways(roll: Roll) -> Counter[Outcome]:
    """Out of 6 to the power of its dice."""
    dice, grades, limit, ruling = roll
    ways: Counter[Outcome] = Counter()
    for sixes in range(dice + 1):
        for ones in range(dice - sixes + 1):
            count = comb(dice, sixes) * comb(dice - sixes, ones) * 4 ** (dice - sixes - ones)
            ways[_outcome(sixes, ones, grades, limit, ruling)] += count
    return ways


@lru_cache(maxsize=512)
def _all_outcomes(roll: Roll) -> Chances[Outcome]:
    return {outcome: Fraction(count, 6 ** roll[0]) for outcome, count in _ways(roll).items()}


@lru_cache(maxsize=256)
def _nets(roll: Roll) -> Chances[int]:
    return gathered((outcome.net, chance) for outcome, chance in _all_outcomes(roll).items())


@lru_cache(maxsize=4096)
def _mean_through(amount: int, hits: Hits, protection: tuple[tuple[int, int], ...]) -> int:
    """What gets through of that much damage on average, times 36 and times 6 to the power of the largest soak."""
    most, total = max(dice for dice, _ in protection), 0
    for part, chance in _locations(hits).items():
        dice, grades = protection[PARTS.index(part)]
        through = sum(max(0, amount - soak.net) * count for soak, count in _ways((dice, grades, None, "both")).items())
        total += int(chance * 36) * through * 6 ** (most - dice)
    return total


@lru_cache(maxsize=8192)
def mean_damage(roll: Roll, bonus: int, hits: Hits, protection: tuple[tuple[int, int], ...], shots: int) -> float:
    """Of an attack that nothing opposes. It is summed in whole numbers, so that equal attacks come out equal."""
    total = sum(n * _mean_through(each.net + bonus, hits, protection) for each, n in _ways(roll).items() if each.net)
    return float(shots * total / 6 ** (roll[0] + 2 + max(dice for dice, _ in protection)))


def _roll(world: FusionWorld, pool: Pool, grades: int, fate: Purchase = NO_PURCHASE) -> Roll:
    return dice_in(pool, fate), grades + fate.grades, fumble_limit(pool), house_ruling(world.house)


def outcomes(
    world: FusionWorld, pool: Pool, grades: int, fate: Purchase = NO_PURCHASE, thrown: Throw | None = None
) -> Chances[Outcome]:
    """Dice that are on the table already are taken as they lie."""
    if thrown:
        limit, ruling = fumble_limit(pool), house_ruling(world.house)
        return {_outcome(thrown.dice.sixes, thrown.dice.ones, grades + thrown.grades, limit, ruling): CERTAIN}
    return _all_outcomes(_roll(world, pool, grades, fate))


def _plain_odds(chances: Chances[Outcome], scale: Fraction = CERTAIN) -> Odds:
    success = sum((chance for outcome, chance in chances.items() if outcome.net), NEVER)
    fumble = sum((chance for outcome, chance in chances.items() if outcome.fumble), NEVER)
    return Odds(success * scale, fumble * scale)


def _stays_awake(world: FusionWorld, person: Character, grades: int) -> Fraction:
    return 1 - _nets(_roll(world, endurance_pool(person.sheet), grades)).get(0, NEVER)


def _goes_on(world: FusionWorld, person: Character) -> Fraction:
    return _stays_awake(world, person, 0) if person.in_danger else CERTAIN


def _check_outcomes(world: FusionWorld, check: Check) -> Chances[Outcome]:
    pool, modifiers, _ = prepare(world, check)
    acts = _goes_on(world, world.people[check.who]) if check.who else CERTAIN
    rolled = outcomes(world, pool, total_of(modifiers), check.options.fate)
    return gathered([(Outcome(0, 0, False), 1 - acts), *((each, chance * acts) for each, chance in rolled.items())])


def check_odds(world: FusionWorld, check: Check, against: Check | None = None) -> Odds:
    """With `against`, success is winning the opposed roll."""
    own = _check_outcomes(world, check)
    return _beating(own, _check_outcomes(world, against)) if against else _plain_odds(own)


def _beating(own: Chances[Outcome], others: Chances[Outcome], scale: Fraction = CERTAIN) -> Odds:
    wins = sum(
        (p * q for (mine, p), (theirs, q) in product(own.items(), others.items()) if mine.net > theirs.net), NEVER
    )
    return Odds(wins * scale, _plain_odds(own, scale).fumble)


def action_odds(world: FusionWorld, person: Character, index: int, blind: bool = False) -> Odds | None:
    """For a declared action, or its first shot. None if it takes no roll. If `blind`, before whatever opposes it."""
    action = world.combatants[person.id].actions[index]
    pool = pool_of(world, person, action)
    if pool is None or (action.target and action.target not in world.combatants):
        return None
    world = after_moves(world, person.id, action.target)
    grades, armed = total_of(action_modifiers(world, person, action)), armed_for(world.house, person, action)
    earlier = sum(other.shots for place, other in live_actions(world, person) if place < index)
    acts = _goes_on(world, person) ** (earlier + 1)
    if armed and armed.melee and places.is_out_of_reach(world, person.id, action.target):
        return Odds(NEVER, NEVER)
    if armed and blind:
        target = world.people[action.target]
        grades += total_of(
            melee.weakness(world, target, True) if armed.melee else shot_modifiers(world, person, action, armed, 0, 0)
        )
    if armed is None or blind:
        chances = outcomes(world, pool, grades, action.options.fate, action.throw)
        if action.kind == "break" and not blind and (holder := holds.holder_of(world, person.id)):
            return _beating(chances, _resisting(world, holder), acts)
        return _plain_odds(chances, CERTAIN if action.defends else acts)
    target = world.people[action.target]
    guards: dict[tuple[int, int | None], list[tuple[int, Fraction]]] = {}  # By the roll that meets them.
    for own_sixes, defense, chance in _meetings(world, person, index, target):
        if armed.melee:
            extra, guard = melee.weakness(world, target, defense.guard is not None), defense.guard or 0
        else:
            extra, guard = shot_modifiers(world, person, action, armed, 0, defense.dodged), 0
        guards.setdefault((grades + total_of(extra), own_sixes), []).append((guard, acts * chance))
    landings, fumble = [], NEVER
    for (all_grades, own_sixes), ways in guards.items():
        rolled = outcomes(world, pool, all_grades, action.options.fate, action.throw)
        own = [(each, chance) for each, chance in rolled.items() if own_sixes in (None, each.sixes)]
        fumble += sum(chance for _, chance in ways) * sum(chance for each, chance in own if each.fumble)
        pairs = product(gathered((each.net, chance) for each, chance in own).items(), ways)
        landings += [(net - guard, p * q) for (net, p), (guard, q) in pairs if net > guard]
    landing = gathered(landings)
    if not action.weapon:
        return Odds(sum(landing.values(), NEVER), fumble)
    return hit_odds(world, armed, target, landing)._replace(fumble=fumble)


def _resisting(world: FusionWorld, holder: int) -> Chances[Outcome]:
    pool, modifiers = melee.resistance(world, holder)
    return outcomes(world, pool, total_of(modifiers))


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
    elif world.combatants[person.id].initiative is not None:
        steps = [(None, world.combatants[person.id].step, CERTAIN)]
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
    racing = step is not None and world.combatants[target.id].initiative is None and first is not None
    in_time = step is None or world.combatants[target.id].step >= step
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


@lru_cache(maxsize=256)
def _after_soak(amounts: tuple[tuple[int, Fraction], ...], dice: int, grades: int) -> Chances[int]:
    pairs = product(amounts, _nets((dice, grades, None, "both")).items())
    return gathered((max(0, amount - soaked), p * q) for (amount, p), (soaked, q) in pairs)


def hit_odds(world: FusionWorld, armed: Armed, target: Character, landing: Chances[int]) -> Odds:
    """What follows when an attack lands with each number of sixes."""
    success, locations = sum(landing.values(), NEVER), _locations(armed.weapon.hits)
    amounts = tuple((sixes + armed.added_damage, chance) for sixes, chance in landing.items())
    soaks = dict(zip(PARTS, arms_of(target.sheet, world.house).protection, strict=True))
    through = {soak: _after_soak(amounts, *soak) for soak in {soaks[part] for part in locations}}
    damage = [(0, 1 - success)]
    for soak, share in gathered((soaks[part], share) for part, share in locations.items()).items():
        damage += [(points, chance * share) for points, chance in through[soak].items()]
    out = sum((share * _falls(world, target, part, through[soaks[part]]) for part, share in locations.items()), NEVER)
    return Odds(success, NEVER, gathered(damage), out)


def _falls(world: FusionWorld, target: Character, part: Part, damage: Chances[int]) -> Fraction:
    before, falls = target.points(part), NEVER
    for points, chance in damage.items():
        if before + points > capacity(part):
            falls += chance
        elif not target.down and (level := level_reached(before, before + points)) in STAYING_AWAKE:
            falls += chance * (1 - _stays_awake(world, target, total_of(STAYING_AWAKE[level])))
    return falls
