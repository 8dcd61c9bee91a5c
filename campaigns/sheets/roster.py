"""Changing who and what a campaign holds, whether from a form, a typed command, an import or an edited file."""

from msgspec.structs import replace

from campaigns.sheets.encounters import by_name
from campaigns.sheets.sheet_format import BaseFormat
from engine import limits
from engine.fight import arrivals, lifecycle, parking
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import fold, listed
from engine.world import BaseWorld, Encounter, Person


def check_name_is_free(world: BaseWorld, person: Person, owner: Person | None) -> None:
    """A template may share its name with a lone copy in the fight."""
    key = fold(person.name)
    if not (owner and fold(owner.name) == key):
        for other in world.people.values():
            if fold(other.name) == key and not (other.kind and person.template):
                raise Refusal(f"{other.name} is in the campaign already; each needs a name of its own")


def add_character(scene: BaseScene, sheets: BaseFormat, person: Person) -> Person:
    if sum(not other.kind for other in scene.people.values()) >= limits.CHARACTERS:
        raise Refusal(f"A campaign holds at most {limits.CHARACTERS:,} characters")
    check_name_is_free(scene.world, person, None)
    return scene.admit(sheets.put_into_play(person, scene.world.clock))


def outside_the_fight(world: BaseWorld, person: Person) -> Person:
    """As a file or a form shows them: on their own side, and without the conditions that the fight will end."""
    combatant = world.combatants.get(person.id)
    if combatant is None or world.fight is None:
        return person
    passing = {*lifecycle.fight_conditions(world, person.id), *world.fight.ended_with_the_fight}
    lasting = {name: rounds for name, rounds in person.conditions.items() if name not in passing}
    return replace(person, side=combatant.own_side or person.side, conditions=lasting)


def _check_not_fighting(world: BaseWorld, person: Person) -> None:
    if person.id in world.combatants:
        raise Refusal(f"{person.name} is in the fight; take them out with remove first")
    if parked := parking.parked_fight_of(world, person.id):
        raise Refusal(f"{person.name} is in the parked fight {parked.name}; resume it and take them out first")


def replace_sheet(scene: BaseScene, sheets: BaseFormat, who: int, edited: Person, with_state: bool) -> None:
    """Its place in a running fight stays as it is. Copies that still have their kind's sheet follow the kind."""
    old = scene.people[who]
    check_name_is_free(scene.world, edited, old)
    if edited.template or edited.retired:
        _check_not_fighting(scene.world, old)
    person, outside = sheets.refit(old, edited, with_state), outside_the_fight(scene.world, old)
    if with_state and set(edited.conditions) != set(sheets.lasting_conditions(outside)):
        passing = {name: rounds for name, rounds in old.conditions.items() if outside.conditions.get(name) != 0}
        conditions = edited.conditions if edited.dead else passing | edited.conditions
        person = sheets.put_into_play(replace(person, conditions=conditions), scene.world.clock)
    if who in scene.combatants:
        if edited.side == outside.side:
            person = replace(person, side=old.side)  # An encounter may have lent them to another side.
        else:
            scene.change_combatant(who, own_side="")
        arrivals.note_side(scene, person.side)
    scene.people[who] = person
    for copy in [other for other in scene.people.values() if old.template and other.kind == old.name]:
        scene.change(copy.id, kind=person.name, sheet=person.sheet if copy.sheet == old.sheet else copy.sheet)
    if old.name != person.name and not old.kind:
        renamed = [
            replace(e, entrants=tuple(replace(x, name=person.name) if x.name == old.name else x for x in e.entrants))
            for e in scene.world.encounters
        ]
        scene.change_world(encounters=tuple(renamed))


def delete_character(scene: BaseScene, who: int) -> None:
    person = scene.people[who]
    _check_not_fighting(scene.world, person)
    if used := [e.name for e in scene.world.encounters if any(x.name == person.name for x in e.entrants)]:
        raise Refusal(f"{person.name} is in the encounter {listed(used)}; take them out of it, or retire them instead")
    scene.dismiss(who)


def character_named(world: BaseWorld, name: str) -> Person | None:
    return by_name(world.people.values()).get(fold(name))


def encounter_named(world: BaseWorld, name: str) -> Encounter | None:
    return next((encounter for encounter in world.encounters if fold(encounter.name) == fold(name)), None)


def put_encounter(scene: BaseScene, old: Encounter | None, new: Encounter | None) -> None:
    """Add, replace or, with no new one, delete."""
    if new and encounter_named(scene.world, new.name) not in (None, old):
        raise Refusal(f"There is an encounter called {new.name} already")
    encounters = [new if e == old else e for e in scene.world.encounters] if old else [*scene.world.encounters, new]
    scene.change_world(encounters=tuple(encounter for encounter in encounters if encounter))
