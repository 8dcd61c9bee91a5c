"""Getting away: breaking a hold (T16) and outrunning a chaser (T17)."""

from engine.events import Modifier
from engine.fight import holds
from games.gurps_common.contests import Roller, compare, roll_together
from games.gurps_common.success import by_the_gm, stated
from games.rabbits.rules.events import Noted
from games.rabbits.rules.rolls import attribute
from games.rabbits.rules.state import Creature, Maneuver, RabbitScene, RabbitWorld, hindrance

Contest = tuple[Roller, Roller]
"""The one who wants to get away, and the one who would stop them."""


def struggle_of(world: RabbitWorld, person: Creature, modifier: int) -> Contest | None:
    """None for someone whom nobody holds."""
    if not (holder := world.people.get(holds.holder_of(world, person.id))):
        return None
    own = Roller(person.id, tuple(stated(attribute(person, "ST"), by_the_gm(modifier))), "break", other=holder.id)
    return own, Roller(holder.id, (attribute(holder, "ST"),), "resist", "hold", person.id)


def _may_chase(world: RabbitWorld, person: Creature, quarry: int) -> bool:
    combatant = world.combatants[person.id]
    if combatant.plan is None or combatant.plan.target != quarry:
        return False
    otherwise_busy = combatant.maneuver and combatant.maneuver.kind != "hold" and combatant.maneuver.target != quarry
    return not (otherwise_busy or world.is_out(person) or hindrance(person) or holds.holder_of(world, person.id))


def chase_of(world: RabbitWorld, person: Creature, modifier: int) -> Contest | None:
    """None if nobody would give chase. Of equally fast chasers it is the first in the order."""
    order = world.fight.order if world.fight and world.house.escape == "chase" else ()
    chasers = [world.people[who] for who in order if _may_chase(world, world.people[who], person.id)]
    if not chasers:
        return None
    chaser = max(chasers, key=lambda each: each.move)

    def terms(one: Creature, other: Creature, given: int = 0) -> tuple[Modifier, ...]:
        return tuple(stated(attribute(one, "DX"), Modifier("faster", max(0, one.move - other.move)), by_the_gm(given)))

    own = Roller(person.id, terms(person, chaser, modifier), "resist", "chase", chaser.id)
    return own, Roller(chaser.id, terms(chaser, person), "chase", other=person.id)


def contest_for(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> Contest | None:
    """The one that the maneuver would take, if any."""
    if maneuver.kind == "break":
        return struggle_of(world, person, maneuver.modifier)
    return chase_of(world, person, maneuver.modifier) if maneuver.kind == "flee" else None


def _wins(scene: RabbitScene, contest: Contest, who: int) -> bool:
    scene.tell(result := compare(*roll_together(scene, contest)))
    return result.who == who and not result.tie


def try_to_break_free(scene: RabbitScene, contest: Contest) -> None:
    held, holder = (roller.who for roller in contest)
    holds.struggle(scene, held, holder, _wins(scene, contest, held))


def is_caught(scene: RabbitScene, contest: Contest) -> bool:
    quarry, chaser = (roller.who for roller in contest)
    caught = _wins(scene, contest, chaser)
    scene.tell(Noted(quarry, "caught" if caught else "outruns", other=chaser))
    return caught
