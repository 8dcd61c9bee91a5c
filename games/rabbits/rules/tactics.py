"""Picking the attack with the best expected damage. No part takes more damage than the body, so none is aimed at."""

from fractions import Fraction
from functools import lru_cache

from engine.modifiers import total_of
from games.rabbits.rules import modifiers
from games.rabbits.rules.attack import Blow
from games.rabbits.rules.damage import with_bonus
from games.rabbits.rules.odds import blows_past_defense, injuries
from games.rabbits.rules.sheet import AttackFigures, House, OwnDamage
from games.rabbits.rules.state import Creature, Plan, RabbitWorld


@lru_cache(maxsize=16384)
def _mean_injury(blow: Blow, damage: OwnDamage, bonus: int, dr: int) -> Fraction:
    return injuries(blow, with_bonus(damage.in_full(), bonus), dr).mean(int)


@lru_cache(maxsize=16384)
def _worth(house: House, skill: int, damage: OwnDamage, bonus: int, defense: int | None, dr: int) -> float:
    """Returns the damage to be expected of one attack, misses included."""
    blows = blows_past_defense(house, skill, defense)
    return float(blows.mean(lambda blow: _mean_injury(blow, damage, bonus, dr)))


@lru_cache(maxsize=16384)
def _best(
    house: House, attacks: tuple[AttackFigures, ...], to_hit: int, to_damage: int, defense: int | None, dr: int
) -> str:
    """Returns the name of the best attack. It takes only figures, so that a crowd shares the answer."""

    def worth(attack: AttackFigures) -> float:
        return _worth(house, attack.level + to_hit, attack.damage, to_damage, defense, dr)

    return max(attacks, key=worth).name


def best_plan(world: RabbitWorld, person: Creature, target: Creature) -> Plan:
    to_hit = total_of(modifiers.attackers_modifiers(world, person))
    to_damage = modifiers.damage_bonus(person)
    defense = modifiers.defense_target(world, target)
    attack = _best(world.house, person.sheet.attack_figures, to_hit, to_damage, defense, modifiers.dr_of(target))
    return Plan(attack, target.id, closes_in=True)
