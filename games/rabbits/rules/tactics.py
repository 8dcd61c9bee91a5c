"""Picking the attack with the best expected damage. No place does more damage than the body, so none is aimed at."""

from fractions import Fraction
from functools import lru_cache

from engine.odds import CERTAIN, NEVER
from games.rabbits.rules.odds import defense_target, injuries, landing
from games.rabbits.rules.sheet import House, OwnDamage
from games.rabbits.rules.state import Creature, Plan, RabbitWorld


@lru_cache(maxsize=4096)
def _mean_injuries(damage: OwnDamage, dr: int) -> tuple[Fraction, ...]:
    """Of a hit that rolls its damage, and of one that does the most."""
    ways = (injuries(damage.in_full(), dr, *way) for way in ((CERTAIN, NEVER), (NEVER, CERTAIN)))
    return tuple(sum((points * chance for points, chance in way.items()), NEVER) for way in ways)


@lru_cache(maxsize=16384)
def _worth(house: House, skill: int, damage: OwnDamage, defense: int | None, dr: int) -> float:
    (rolled, most), (mean, maximum) = landing(house, skill, defense), _mean_injuries(damage, dr)
    return float(rolled * mean + most * maximum)


@lru_cache(maxsize=16384)
def _best(
    house: House, attacks: tuple[tuple[str, int, OwnDamage], ...], shock: int, defense: int | None, dr: int
) -> str:
    return max(attacks, key=lambda attack: _worth(house, attack[1] - shock, attack[2], defense, dr))[0]


def best_plan(world: RabbitWorld, person: Creature, target: Creature) -> Plan:
    shock, defense = world.combatants[person.id].shock, defense_target(world, target)
    attack = _best(world.house, person.sheet.attack_figures, shock, defense, target.sheet.dr)
    return Plan(attack, target.id, closes_in=True)
