"""Getting away: breaking a hold (T16) and outrunning a chaser (T17)."""

from typing import NamedTuple

from engine.events import Happened
from engine.fight import holds
from games.gurps_common.contests import Roller, compare, roll_together
from games.rabbits.rules.events import ESCAPE, Noted
from games.rabbits.rules.modifiers import chase_terms, struggle_terms
from games.rabbits.rules.state import Creature, Maneuver, RabbitScene, RabbitWorld, hindrance


class Pursuit(NamedTuple):
    """A contest between one who wants to get away and one who would stop them."""

    quarry: Roller
    captor: Roller


def struggle_of(world: RabbitWorld, person: Creature, modifier: int) -> Pursuit | None:
    """Returns the contest to break free, or None for someone whom nobody holds."""
    holder = world.people.get(holds.holder_of(world, person.id))
    if not holder:
        return None
    return Pursuit(
        quarry=Roller(person.id, tuple(struggle_terms(person, modifier)), "break", other=holder.id),
        captor=Roller(holder.id, tuple(struggle_terms(holder)), "resist", label="hold", other=person.id),
    )


def _may_chase(world: RabbitWorld, person: Creature, quarry: int) -> bool:
    """Says whether someone plans to attack the quarry, and is free to go after them."""
    combatant = world.combatants[person.id]
    if combatant.plan is None or combatant.plan.target != quarry:
        return False
    maneuver = combatant.maneuver
    if maneuver and maneuver.kind != "hold" and maneuver.target != quarry:
        return False
    return not (world.is_out(person) or hindrance(person) or holds.holder_of(world, person.id))


def chase_of(world: RabbitWorld, person: Creature, modifier: int) -> Pursuit | None:
    """Returns the contest with the fastest chaser, the first in the order on a tie; or None if nobody gives chase."""
    if world.fight is None or world.house.escape != "chase":
        return None
    chasers = [world.people[who] for who in world.fight.order if _may_chase(world, world.people[who], person.id)]
    if not chasers:
        return None
    chaser = max(chasers, key=lambda each: each.move)
    own_terms = tuple(chase_terms(person, chaser, modifier))
    return Pursuit(
        quarry=Roller(person.id, own_terms, "resist", label="chase", other=chaser.id),
        captor=Roller(chaser.id, tuple(chase_terms(chaser, person)), "chase", other=person.id),
    )


def pursuit_for(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> Pursuit | None:
    """Returns the contest that a maneuver would take, if any."""
    if maneuver.kind == "break":
        return struggle_of(world, person, maneuver.modifier)
    if maneuver.kind == "flee":
        return chase_of(world, person, maneuver.modifier)
    return None


def sides_of(pursuit: Pursuit) -> tuple[Roller, Roller]:
    """Returns the one who must win outright, and the other: a tie keeps the held, and frees those who flee."""
    if pursuit.quarry.purpose == "break":
        return pursuit.quarry, pursuit.captor
    return pursuit.captor, pursuit.quarry


def _gets_away(scene: RabbitScene, pursuit: Pursuit) -> bool:
    result = compare(*roll_together(scene, pursuit))
    scene.tell(result)
    challenger, _ = sides_of(pursuit)
    challenger_wins = result.who == challenger.who and not result.tie
    return challenger_wins if challenger is pursuit.quarry else not challenger_wins


def try_to_break_free(scene: RabbitScene, struggle: Pursuit) -> None:
    held = struggle.quarry.who
    holder = struggle.captor.who
    with scene.deed(ESCAPE, held, holder):
        holds.struggle(scene, held, holder, _gets_away(scene, struggle))


def flee(scene: RabbitScene, person: Creature, modifier: int) -> bool:
    """Lets go and runs, and returns whether they got away."""
    holds.let_go(scene, person.id)
    chase = chase_of(scene.world, person, modifier)
    if chase is None:
        scene.tell(Happened(person.id, "flees"))
        return True
    chaser = chase.captor.who
    with scene.deed(ESCAPE, person.id, chaser):
        if not _gets_away(scene, chase):
            scene.tell(Noted(person.id, "caught", other=chaser))
            return False
        scene.tell(Noted(person.id, "outruns", other=chaser))
        scene.tell(Happened(person.id, "flees"))
        return True
