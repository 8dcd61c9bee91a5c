"""All that the choice of a weapon and its use depends on, so that a forecast weighs each matchup only once."""

from collections.abc import Hashable

from engine.fight import places
from games.gurps4.rules import figures, footing
from games.gurps4.rules.combat import defense
from games.gurps4.rules.sheet import Sheet, once_a_sheet
from games.gurps4.rules.state import FourthWorld
from games.gurps4.rules.weapons import can_shoot, weapons_of


@once_a_sheet
def _has_a_power(sheet: Sheet) -> bool:
    return any(weapon.spreads or weapon.attack.affliction for weapon in weapons_of(sheet).values())


def matchup_of(world: FourthWorld, who: int, target: int, grappled: bool) -> Hashable | None:
    """Returns what tells one matchup of two sheets from another, or None if it is too rare to be worth remembering.

    Whatever a new rule makes an attack or a defense depend on belongs here too.
    """
    fight = world.fight
    person = world.people[who]
    foe = world.people[target]
    if fight is None or person.effects or foe.effects or person.magic.held or _has_a_power(person.sheet):
        return None
    ground = _on_the_map(world, who, target) if places.has_map(world) else _on_the_line(world, who, target)
    if ground is None:
        return None
    house = world.house
    fighter = fight.combatants[who]
    defender = defense.defender_in(world, target)
    return (
        house.locations,
        house.hands,
        fight.darkness,
        ground,
        grappled,
        figures.body_of(house, person),
        fighter.fresh_injury and figures.shock(house, person, fighter),
        fighter.focus and (fighter.focus.kind, fighter.focus.level, fighter.focus.target == target),
        fighter.in_hand,
        tuple(fighter.fired.items()),
        tuple(fighter.reloading.items()),
        defense.readiness_of(defender, who),
    )


def _on_the_line(world: FourthWorld, who: int, target: int) -> Hashable:
    return places.distance(world, who, target), places.are_placed(world, who, target)


def _on_the_map(world: FourthWorld, who: int, target: int) -> Hashable | None:
    """Returns None unless they are within a step of each other, since the way there depends on everyone else."""
    placed = places.spots_of(world, who, target)
    distance = places.distance(world, who, target) or 0
    if placed is None or distance > 2 or (distance > 1 and footing.is_beyond_a_step(world, who, target, reach=1)):
        return None
    space, here, there = placed
    return (
        distance,
        space.has_sight(here, there),
        can_shoot(world.people[who].sheet) and places.obstruction(world, who, target),
        footing.arc_as_seen(world, who, target),
        places.retreat_from(world, target, who) is None,
    )
