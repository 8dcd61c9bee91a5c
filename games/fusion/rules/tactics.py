"""Picking the attack with the best expected damage, or what it takes to get to one.

It weighs armor, wounds, cover, distance and ammunition, but not what the target declares, which nobody knows yet.
"""

from functools import lru_cache

from engine.events import total_of
from engine.fight import holds, places
from engine.value import Value
from games.fusion.rules import pools
from games.fusion.rules.arms import Arms, arms_of
from games.fusion.rules.body import DYING_FROM, Part, hindrance
from games.fusion.rules.combat import movement, shooting
from games.fusion.rules.combat.actions import is_possible
from games.fusion.rules.modifiers import useless_part
from games.fusion.rules.odds import mean_damage
from games.fusion.rules.rolls import fumble_limit, house_ruling
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character, Declared, FusionWorld

ARMS_REACH = 3
"""With a range but no places, melee is the last resort beyond this."""
Hindered = frozenset[tuple[Part, int]]
"""The parts whose wounds hinder, each with its grades."""
_UNHINDERED: Hindered = frozenset()
_USELESS = 3
_WAIT = (Declared("wait"),)


class Option(Value, frozen=True):
    weapon: str
    shots: int
    melee: bool
    damage: float


def can_attack(house: House, person: Character) -> bool:
    for wound in person.wounds.values():
        if wound.points >= DYING_FROM:
            weapons = arms_of(person.sheet, house).weapons.values()
            return any(useless_part(person, each.parts) is None for each in weapons)
    return True


@lru_cache(maxsize=8192)
def _also_hindered(hindered: Hindered, part: Part, points: int) -> Hindered:
    return hindered | {(part, hindrance(points))}


@lru_cache(maxsize=8192)
def _ranked(
    arms: Arms,
    hindered: Hindered,
    protection: tuple[tuple[int, int], ...],
    cover: int,
    distance: float | None,
) -> list[Option]:
    """Every attack that can be made, the best first. It sees nothing but its arguments, so they are its cache's key."""
    options, house = [], arms.house
    for name, armed in arms.weapons.items():
        hindrances = [grades for part, grades in hindered if part in armed.parts]
        for shots in range(1, armed.weapon.shots + 1) if _USELESS not in hindrances else ():
            grades = 0 if armed.melee else total_of(shooting.circumstances(house, armed, shots, cover, distance))
            roll = armed.pool.size, grades - sum(hindrances), fumble_limit(armed.pool), house_ruling(house)
            damage = mean_damage(roll, armed.added_damage, armed.weapon.hits, protection, shots)
            options.append(Option(name, shots, armed.melee, damage))
    too_far = (distance or 0) > ARMS_REACH
    return sorted(options, key=lambda option: (too_far and option.melee, -option.damage))


def best_declaration(world: FusionWorld, person: Character, target: Character) -> tuple[Declared, ...]:
    assert world.fight
    own, theirs = world.fight.combatants[person.id], world.fight.combatants[target.id]
    hindered = _UNHINDERED
    for part, wound in person.wounds.items():
        if wound.points > 3:
            hindered = _also_hindered(hindered, part, wound.points)
    has_distance = own.place is not None or own.distances or theirs.distances
    distance = places.distance(world, person.id, target.id) if has_distance else None
    protection = arms_of(target.sheet, world.house).protection
    if not (options := _ranked(arms_of(person.sheet, world.house), hindered, protection, theirs.cover, distance)):
        return _WAIT
    if distance is None and not own.fired:
        return (Declared("attack", target.id, options[0].weapon, options[0].shots),)
    return _with_reach_and_shots(world, person, target.id, options)


def _with_reach_and_shots(
    world: FusionWorld, person: Character, target: int, options: list[Option]
) -> tuple[Declared, ...]:
    out_of_reach, fired = places.is_out_of_reach(world, person.id, target), world.combatants[person.id].fired
    best = _at_a_distance(options) if out_of_reach else options[0]
    if fired and best.shots > (left := shooting.shots_left(world, person)).get(best.weapon, best.shots):
        loaded = [option for option in options if option.shots <= left.get(option.weapon, option.shots)]
        second = next((option for option in loaded if not (option.melee and out_of_reach)), None)
        if second is None or (not left[best.weapon] and second.damage < best.damage / 2):
            return (Declared("reload", weapon=best.weapon),)
        best = second
    attack = Declared("attack", target, best.weapon, best.shots)
    return _closing_in(world, person, attack) if best.melee and out_of_reach else (attack,)


def _at_a_distance(options: list[Option]) -> Option:
    """A shot, unless it is next to hopeless beside what closing in would bring."""
    shot, blow = (
        max((o for o in options if o.melee == melee), key=lambda o: o.damage, default=None) for melee in (False, True)
    )
    return shot if shot and (blow is None or shot.damage * 10 >= blow.damage) else blow or options[0]


def _closing_in(world: FusionWorld, person: Character, attack: Declared) -> tuple[Declared, ...]:
    move = Declared("move", attack.target)
    if holds.holder_of(world, person.id):
        struggle = Declared("break", pool=pools.STRUGGLE)
        return (struggle,) if is_possible(world, person, struggle) else _WAIT
    if not is_possible(world, person, move):
        return _WAIT
    within = (places.distance(world, person.id, attack.target) or 0) - movement.stride(person) <= places.REACH
    return (move, attack) if within else (move,)
