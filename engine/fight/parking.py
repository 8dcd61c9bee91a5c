"""Setting a fight aside as it stands, and taking it up again (T10)."""

from msgspec.structs import replace

from engine.events import FightSwitched
from engine.fight import arrivals, lifecycle
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import fold
from engine.world import BaseFight, BaseWorld

MOST_PARKED = 20


def name_to_park_under(world: BaseWorld, wanted: str = "") -> str:
    taken = {fold(fight.name) for fight in world.parked}
    if wanted and fold(wanted) in taken:
        raise Refusal(f"A fight is parked as {wanted} already; pick another name")
    stem = wanted or (world.fight and world.fight.name) or "fight"
    names = (stem, *(f"{stem} {number}" for number in range(2, len(taken) + 3)))
    return next(name for name in names if fold(name) not in taken)


def park(scene: BaseScene, name: str) -> None:
    """Its copies go with it. Characters leave in it what belongs to the fight: a lent side, and conditions."""
    if len(scene.world.parked) >= MOST_PARKED:
        raise Refusal(f"At most {MOST_PARKED} fights can be parked; resume one and end it")
    fight, copies = scene.fight, {}
    for person in scene.world.fighters():
        if person.kind:
            copies[person.id] = person
            scene.dismiss(person.id)
            continue
        bound = {*lifecycle.fight_conditions(scene.world, person.id), *fight.ended_with_the_fight}
        scene.change_combatant(person.id, parked_conditions={n: r for n, r in person.conditions.items() if n in bound})
        scene.change(person.id, conditions={n: r for n, r in person.conditions.items() if n not in bound})
        _swap_sides(scene, person.id)
    scene.change_world(parked=(*scene.world.parked, replace(scene.fight, name=name, copies=copies)))
    scene.set_fight(None)
    scene.tell(FightSwitched(name, parked=True))


def resume(scene: BaseScene, fight: BaseFight) -> None:
    scene.change_world(parked=tuple(other for other in scene.world.parked if other is not fight))
    if scene.world.fight:
        park(scene, name_to_park_under(scene.world))
    scene.set_fight(replace(fight, copies={}))
    taken = {fold(person.name) for person in scene.people.values() if not person.template}
    for who, combatant in fight.combatants.items():
        if copy := fight.copies.get(who):
            if fold(copy.name) in taken:  # A character has got its name meanwhile.
                copy = replace(
                    copy, name=arrivals.free_name(copy, taken | {fold(c.name) for c in fight.copies.values()})
                )
            scene.people[who] = copy
            taken.add(fold(copy.name))
            continue
        if not scene.people[who].dead:
            scene.change(who, conditions={**combatant.parked_conditions, **scene.people[who].conditions})
        scene.change_combatant(who, parked_conditions={})
        _swap_sides(scene, who)
    scene.tell(FightSwitched(fight.name, parked=False))


def _swap_sides(scene: BaseScene, who: int) -> None:
    if other_side := scene.combatants[who].own_side:
        scene.change_combatant(who, own_side=scene.people[who].side)
        scene.change(who, side=other_side)


def parked_fight_of(world: BaseWorld, who: int) -> BaseFight | None:
    return next((fight for fight in world.parked if who in fight.combatants), None)
