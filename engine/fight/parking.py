"""Setting a fight aside as it stands, and taking it up again (T10)."""

from itertools import count

from msgspec.structs import replace

from engine import conditions
from engine.events import FightSwitched
from engine.fight import arrivals, lifecycle
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say, term
from engine.text import fold
from engine.world import BaseFight, BaseWorld, Person

MOST_PARKED = 20


def name_to_park_under(world: BaseWorld, wanted: str = "") -> str:
    """Returns the wanted name, or else the running fight's own, with a number if that is taken."""
    taken = {fold(fight.name) for fight in world.parked}
    if wanted and fold(wanted) in taken:
        raise Refusal(say("A fight is parked as {name} already; pick another name", name=wanted))
    name = wanted or (world.fight and world.fight.name) or term("fight")
    if fold(name) not in taken:
        return name
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in numbered if fold(each) not in taken)


def park(scene: BaseScene, name: str) -> None:
    """Sets the running fight aside. Its copies go with it."""
    if len(scene.world.parked) >= MOST_PARKED:
        raise Refusal(say("At most {most} fights can be parked; resume one and end it", most=MOST_PARKED))
    until = scene.fight.until
    copies = {}
    for person in scene.world.fighters():
        if person.kind:
            copies[person.id] = person
            scene.dismiss(person.id)
        else:
            _leave_behind(scene, person)
    parked = replace(scene.fight, name=name, copies=copies, until=until)
    scene.change_world(parked=(*scene.world.parked, parked))
    scene.set_fight(None)
    scene.tell(FightSwitched(name, parked=True))


def _leave_behind(scene: BaseScene, person: Person) -> None:
    """Leaves in the fight what a character has only for its sake: a lent side, and some conditions."""
    of_the_fight = {*lifecycle.fight_conditions(scene.world, person.id), *scene.fight.ended_with_the_fight}
    scene.change_combatant(
        person.id,
        parked_conditions={name: rounds for name, rounds in person.conditions.items() if name in of_the_fight},
        parked_effects={name: effect for name, effect in person.effects.items() if name in of_the_fight},
    )
    conditions.lift(scene, person.id, *of_the_fight)
    _swap_sides(scene, person.id)


def resume(scene: BaseScene, fight: BaseFight) -> None:
    """Takes up a parked fight, and parks any that is running."""
    scene.change_world(parked=tuple(other for other in scene.world.parked if other is not fight))
    if scene.world.fight:
        park(scene, name_to_park_under(scene.world))
    scene.set_fight(replace(fight, copies={}))
    _bring_back_copies(scene, fight)
    for who in fight.combatants:
        if who not in fight.copies:
            _take_up_again(scene, scene.people[who])
    scene.tell(FightSwitched(fight.name, parked=False))


def _bring_back_copies(scene: BaseScene, fight: BaseFight) -> None:
    taken = {fold(person.name) for person in scene.people.values() if not person.template}
    of_the_copies = {fold(copy.name) for copy in fight.copies.values()}
    for who, copy in fight.copies.items():
        if fold(copy.name) in taken:  # A character has got its name meanwhile.
            copy = replace(copy, name=arrivals.free_name(copy, taken | of_the_copies))
        scene.people[who] = copy
        taken.add(fold(copy.name))


def _take_up_again(scene: BaseScene, person: Person) -> None:
    """Gives a character back what they left behind in the fight."""
    combatant = scene.combatants[person.id]
    if not person.dead:
        scene.change(
            person.id,
            conditions={**combatant.parked_conditions, **person.conditions},
            effects={**combatant.parked_effects, **person.effects},
        )
    scene.change_combatant(person.id, parked_conditions={}, parked_effects={})
    _swap_sides(scene, person.id)


def _swap_sides(scene: BaseScene, who: int) -> None:
    """Moves a character between their own side and the one that the encounter lent them to."""
    if other_side := scene.combatants[who].own_side:
        scene.change_combatant(who, own_side=scene.people[who].side)
        scene.change(who, side=other_side)


def parked_fight_of(world: BaseWorld, who: int) -> BaseFight | None:
    return next((fight for fight in world.parked if who in fight.combatants), None)
