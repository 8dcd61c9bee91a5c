"""Changing who and what a campaign holds, whether from a form, a typed command, an import or an edited file."""

from msgspec.structs import replace

from campaigns.sheets.encounters import by_name
from campaigns.sheets.sheet_format import format_of
from engine import limits
from engine.fight import lifecycle
from engine.refusal import Refusal
from engine.scene import AnyScene
from engine.text import fold, listed
from engine.world import AnyWorld, Encounter, Person


def check_name_is_free(world: AnyWorld, person: Person, owner: Person | None) -> None:
    """A template may share its name with a lone copy in the fight."""
    key = fold(person.name)
    if not (owner and fold(owner.name) == key):
        for other in world.people.values():
            if fold(other.name) == key and not (other.kind and person.template):
                raise Refusal(f"There is a {other.name} already; each needs a name of its own")


def add_character(scene: AnyScene, person: Person) -> Person:
    if sum(not other.kind for other in scene.people.values()) >= limits.CHARACTERS:
        raise Refusal(f"A campaign holds at most {limits.CHARACTERS:,} characters")
    check_name_is_free(scene.world, person, None)
    admitted: Person = scene.admit(person)
    return admitted


def replace_sheet(scene: AnyScene, who: int, edited: Person, with_state: bool) -> None:
    """Its place in a running fight stays as it is. Copies that still have their kind's sheet follow the kind."""
    old = scene.people[who]
    check_name_is_free(scene.world, edited, old)
    if old.joined and (edited.template or edited.retired):
        raise Refusal(f"{old.name} is in the fight; take them out with remove first")
    person = scene.people[who] = format_of(scene.world.rules).refit(old, edited, with_state)
    if person.joined:
        lifecycle.note_side(scene, person.side)
    for copy in [other for other in scene.people.values() if old.template and other.kind == old.name]:
        scene.change(copy.id, kind=person.name, sheet=person.sheet if copy.sheet == old.sheet else copy.sheet)
    if old.name != person.name and not old.kind:
        renamed = [
            replace(e, entrants=tuple(replace(x, name=person.name) if x.name == old.name else x for x in e.entrants))
            for e in scene.world.encounters
        ]
        scene.change_world(encounters=tuple(renamed))


def delete_character(scene: AnyScene, who: int) -> None:
    person = scene.people[who]
    if person.joined:
        raise Refusal(f"{person.name} is in the fight; take them out with remove first")
    if used := [e.name for e in scene.world.encounters if any(x.name == person.name for x in e.entrants)]:
        raise Refusal(f"{person.name} is in the encounter {listed(used)}; take them out of it, or retire them instead")
    scene.dismiss(who)


def character_named(world: AnyWorld, name: str) -> Person | None:
    return by_name(world.people.values()).get(fold(name))


def encounter_named(world: AnyWorld, name: str) -> Encounter | None:
    return next((encounter for encounter in world.encounters if fold(encounter.name) == fold(name)), None)


def put_encounter(scene: AnyScene, old: Encounter | None, new: Encounter | None) -> None:
    """Add, replace or, with no new one, delete."""
    if new and encounter_named(scene.world, new.name) not in (None, old):
        raise Refusal(f"There is an encounter called {new.name} already")
    encounters = [new if e == old else e for e in scene.world.encounters] if old else [*scene.world.encounters, new]
    scene.change_world(encounters=tuple(encounter for encounter in encounters if encounter))
