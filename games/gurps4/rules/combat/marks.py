"""Weighing one attack roll: the part to go for, how much to deceive, and the injury to expect."""

from functools import lru_cache
from typing import cast

from msgspec import Struct

from engine import effects
from engine.odds import Distribution
from games.gurps4.rules import modifiers
from games.gurps4.rules.checks import LEAST_TARGET
from games.gurps4.rules.combat import defense, landings, ranking
from games.gurps4.rules.combat.legality import LEAST_DECEPTIVE_TARGET
from games.gurps4.rules.combat.to_hit import LinedUp, Score
from games.gurps4.rules.injury.hits import Hit, parts_meant
from games.gurps4.rules.injury.wounding import Delivery
from games.gurps4.rules.powers import worth
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, FourthWorld
from games.gurps4.rules.weapons import Weapon

NAMING_MUST_GAIN = 1.25
"""A part is named only where that is clearly better, so that most blows fall as the house rule has them."""


class Spot(Struct, frozen=True):
    """A part that is worth going for, with the mean injury of a hit there."""

    name: str
    penalty: int
    worth: float


class Mark(Struct, frozen=True):
    """The best way to use one attack roll."""

    worth: float
    part: str = ""
    deceptive: int = 0


def changing_figures(person: Character, foe: Character) -> tuple[int, int]:
    """Returns what bears on the injury of a hit and is on neither sheet."""
    if not person.effects and not foe.effects:
        return 0, 0
    return effects.total(person.effects, "damage"), effects.total(foe.effects, "armor")


def _spot(house: House, person: Character, foe: Character, weapon: Weapon, halved: bool, name: str) -> Spot:
    among = parts_meant(house, foe, name)
    damage = modifiers.damage_of(person, weapon)
    hit = Hit(among, damage, halved, delivery=Delivery(weapon.kinds), linked=weapon.linked, follow_up=weapon.follow_up)
    mean = worth.of_hit(house, foe, hit)
    return Spot(name, among[0].penalty if among else 0, mean / NAMING_MUST_GAIN if name else mean)


def spots_worth_trying(
    house: House, person: Character, foe: Character, weapon: Weapon, halved: bool
) -> tuple[Spot, ...]:
    """Returns the easiest spot first, and then each harder one that is worth more than the last."""
    remembered = foe.sheet.worked_out
    powers = (weapon.kinds, weapon.linked, weapon.follow_up, weapon.attack.beam, house.book)
    key = (weapon.plain_damage, powers, halved, house.locations, changing_figures(person, foe))
    if key not in remembered:
        named = [
            _spot(house, person, foe, weapon, halved, name) for name in ranking.distinct_parts(house, foe.sheet, weapon)
        ]
        named.sort(key=lambda spot: (spot.penalty, spot.worth), reverse=True)
        spots = [_spot(house, person, foe, weapon, halved, name="")]
        for spot in named:
            if spot.worth > spots[-1].worth:
                spots.append(spot)
        remembered[key] = tuple(spots)
    return cast("tuple[Spot, ...]", remembered[key])


@lru_cache(maxsize=4096)
def mean_hits(house: House, target: int, defended_at: int | None, shots: int, recoil: float) -> float:
    def after_defense(score: Score) -> Distribution[int]:
        if defended_at is None or score.critical or not score.hits:
            return Distribution.certain(score.hits)
        return landings.hits_past(house, "dodge", score.hits, defended_at)

    return float(landings.scores(house, target, shots, recoil, can_stray=False).then(after_defense).mean(int))


@lru_cache(maxsize=16384)
def best_mark(
    house: House, spots: tuple[Spot, ...], skill: int, defended_at: int | None, shots: int, recoil: float, melee: bool
) -> Mark:
    """Weighs every spot at every level of deception. `skill` is the target number with no part named."""
    best = Mark(0.0)
    for spot in spots:
        target = skill + spot.penalty - spots[0].penalty
        if target < LEAST_TARGET:
            continue
        most_levels = 0
        if melee and defended_at is not None:
            most_levels = min(ranking.MOST_DECEPTIVE, max(0, target - LEAST_DECEPTIVE_TARGET) // 2)
        for level in range(most_levels + 1):
            against = None if defended_at is None else defended_at - level
            mean = spot.worth * mean_hits(house, target - 2 * level, against, shots, recoil)
            if mean > best.worth:
                best = Mark(mean, spot.name, level)
    return best


class Scales:
    """Weighs one attack against the defense that it would meet."""

    def __init__(self, world: FourthWorld, lined_up: LinedUp) -> None:
        defender = defense.defender_in(world, lined_up.strike.target)
        offered = defense.offered(defender, lined_up.threat)
        person = world.people[lined_up.who]
        self._house = world.house
        self._lined_up = lined_up
        self._defended_at = offered.target if offered else None
        self._spots = spots_worth_trying(world.house, person, defender.person, lined_up.weapon, lined_up.halved)

    def mark(self, shots: int = 1, bonus: int = 0) -> Mark:
        weapon = self._lined_up.weapon
        skill = self._lined_up.target_number + bonus
        hits = shots * weapon.attack.pellets
        melee = not weapon.ranged
        return best_mark(self._house, self._spots, skill, self._defended_at, hits, weapon.attack.rcl, melee)
