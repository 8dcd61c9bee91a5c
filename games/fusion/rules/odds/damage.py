"""The odds of what follows a hit: where it lands, what gets through, and whether the target falls."""

from fractions import Fraction
from functools import lru_cache
from itertools import product

from engine.modifiers import total_of
from engine.odds import Distribution
from games.fusion.rules.arms import Toughness
from games.fusion.rules.body import PARTS, Hits, Part, kills, level_reached, part_hit
from games.fusion.rules.modifiers import TO_STAY_AWAKE, toughness
from games.fusion.rules.odds.throws import Terms, nets, stays_awake
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character
from games.fusion.rules.wounds import gets_through

_FALLS = Distribution.certain(result=True)
_STANDS = Distribution.certain(result=False)


@lru_cache
def _locations(hits: Hits) -> Distribution[Part]:
    return Distribution.uniform(part_hit(hits, first, second) for first, second in product(range(1, 7), repeat=2))


def _soaked(target: Toughness, part: Part) -> Distribution[int]:
    dice, grades = target[PARTS.index(part)]
    return nets(Terms(dice, grades))


def harm(house: House, damage: Distribution[int], hits: Hits, target: Character) -> tuple[Distribution[int], Fraction]:
    """Returns what gets through of that damage, and the chance that it puts the target out."""
    locations = _locations(hits)
    soaks = toughness(house, target)
    through = {part: damage.combine(_soaked(soaks, part), gets_through) for part in locations}

    def falls_from(part: Part) -> Distribution[bool]:
        return through[part].then(lambda points: _falls(house, target, part, points))

    return locations.then(through.__getitem__), locations.then(falls_from).chance(bool)


def _falls(house: House, target: Character, part: Part, points: int) -> Distribution[bool]:
    before = target.points(part)
    if points and kills(part, before + points):
        return _FALLS
    level = level_reached(before, before + points)
    if target.down or level not in TO_STAY_AWAKE:
        return _STANDS
    return stays_awake(house, target, total_of(TO_STAY_AWAKE[level])).map(lambda is_awake: not is_awake)


@lru_cache(maxsize=256)
def _soaked_anywhere(hits: Hits, target: Toughness) -> Distribution[int]:
    return _locations(hits).then(lambda part: _soaked(target, part))


@lru_cache(maxsize=4096)
def _points_through(damage: int, hits: Hits, target: Toughness) -> int:
    """Returns the sum of what gets through of that damage, over all the ways of `_soaked_anywhere`."""
    soaks = _soaked_anywhere(hits, target)
    return sum(gets_through(damage, soaked) * ways for soaked, ways in soaks.ways.items())


@lru_cache(maxsize=8192)
def mean_damage(attack: Terms, added: int, hits: Hits, target: Toughness, shots: int) -> float:
    """Returns what an attack that nothing opposes does on average. It is exact, so equal attacks come out equal."""
    points = nets(attack).mean(lambda net: _points_through(net + added, hits, target) if net else 0)
    return shots * points.numerator / (points.denominator * _soaked_anywhere(hits, target).total)
