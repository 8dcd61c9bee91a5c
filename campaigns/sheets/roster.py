"""Changing who and what a campaign holds, whether from a form, a typed command, an import or an edited file."""

from msgspec.structs import replace

from campaigns.sheets.encounters import by_name
from campaigns.sheets.sheet_format import BaseFormat
from engine import limits
from engine.fight import arrivals, lifecycle, parking
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say
from engine.text import fold, listed, loose_words
from engine.world import BaseWorld, Encounter, Person


def check_name_is_free(world: BaseWorld, person: Person, owner: Person | None) -> None:
    """Refuses a name that anyone but `owner` has. A template may share its name with a lone copy in the fight."""
    key = fold(person.name)
    if not (owner and fold(owner.name) == key):
        for other in world.people.values():
            if fold(other.name) == key and not (other.kind and person.template):
                raise Refusal(say("{who} is in the campaign already; each needs a name of its own", who=other.name))


def add_character(scene: BaseScene, sheets: BaseFormat, person: Person) -> Person:
    if sum(not other.kind for other in scene.people.values()) >= limits.CHARACTERS:
        raise Refusal(f"A campaign holds at most {limits.CHARACTERS:,} characters")
    check_name_is_free(scene.world, person, None)
    return scene.admit(sheets.put_into_play(person, scene.world.clock))


def outside_the_fight(world: BaseWorld, person: Person) -> Person:
    """Returns them as a file or a form shows them: on their own side, without conditions that the fight ends."""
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
    """Gives someone an edited sheet, and leaves their part in a running fight as it is."""
    old = scene.people[who]
    check_name_is_free(scene.world, edited, old)
    if edited.template or edited.retired:
        _check_not_fighting(scene.world, old)
    person = sheets.refit(old, edited, with_state)
    outside = outside_the_fight(scene.world, old)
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
    if old.template:
        _update_copies(scene, old, person)
    if old.name != person.name and not old.kind:
        _rename_in_encounters(scene, old.name, person.name)


def _update_copies(scene: BaseScene, old: Person, new: Person) -> None:
    """Has a template's copies follow its name, and its sheet too unless theirs has been changed."""
    for copy in [person for person in scene.people.values() if person.kind == old.name]:
        sheet = new.sheet if copy.sheet == old.sheet else copy.sheet
        scene.change(copy.id, kind=new.name, sheet=sheet)


def _rename_in_encounters(scene: BaseScene, old: str, new: str) -> None:
    encounters = []
    for encounter in scene.world.encounters:
        entrants = [replace(entrant, name=new) if entrant.name == old else entrant for entrant in encounter.entrants]
        encounters.append(replace(encounter, entrants=tuple(entrants)))
    scene.change_world(encounters=tuple(encounters))


def _calls_for(encounter: Encounter, name: str) -> bool:
    return any(entrant.name == name for entrant in encounter.entrants)


def delete_character(scene: BaseScene, who: int) -> None:
    person = scene.people[who]
    _check_not_fighting(scene.world, person)
    used = [encounter.name for encounter in scene.world.encounters if _calls_for(encounter, person.name)]
    if used:
        raise Refusal(f"{person.name} is in the encounter {listed(used)}; take them out of it, or retire them instead")
    scene.dismiss(who)


def character_named(world: BaseWorld, name: str) -> Person | None:
    return by_name(world.people.values()).get(fold(name))


def encounter_named(world: BaseWorld, name: str) -> Encounter | None:
    return next((encounter for encounter in world.encounters if fold(encounter.name) == fold(name)), None)


def put_encounter(scene: BaseScene, old: Encounter | None, new: Encounter | None) -> None:
    """Adds an encounter, replaces the old one or, with no new one, deletes it."""
    if new and encounter_named(scene.world, new.name) not in (None, old):
        raise Refusal(f"There is an encounter called {new.name} already")
    if old:
        encounters = [new if encounter == old else encounter for encounter in scene.world.encounters]
    else:
        encounters = [*scene.world.encounters, new]
    scene.change_world(encounters=tuple(encounter for encounter in encounters if encounter))


def sounds_like(name: str, kind: str) -> bool:
    """Whether a name is a kind's with something joined on, as ogre_v2 is when it comes from a file's name."""
    return " " not in name and set(loose_words(kind)) <= set(loose_words(name))


def mistaken_for(world: BaseWorld, stock_kind: str) -> list[str]:
    """Returns the characters that the GM may mean by a stock kind's name."""
    if character_named(world, stock_kind):
        return []
    names = (person.name for person in world.people.values() if not (person.kind or person.retired))
    return [name for name in names if sounds_like(name, stock_kind)]
