"""How a save is laid out as TOML tables: cut into sections that mostly stay the same, and joined again."""

from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate, pairwise
from typing import cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaigns.saves.save import Save
from campaigns.sheets.schema import Raw
from campaigns.sheets.sheet_format import BaseFormat
from engine.value import Value
from engine.world import BaseFight, BaseWorld, Person

Heading = tuple[str, ...]
"""The keys in a table's heading: `[people.4]` is people and 4."""

REVISION_LISTS = ("undo", "redo", "lineage")
_NOTHING = Value()


class Section(Struct, frozen=True):
    """A value, and the heading under which a save holds it."""

    heading: Heading
    value: object
    sheet_owner: int = 0
    """For a person: the id under which their sheet is stored."""

    def as_document(self) -> Raw:
        """Returns a TOML document that holds this section alone."""
        if isinstance(self.value, Person):
            fields = _table(replace(self.value, id=0, sheet=_NOTHING)) | {"sheet": self.sheet_owner}
            document = {key: entry for key, entry in fields.items() if entry != {}}
        else:
            document = _table(self.value)
        for key in reversed(self.heading):
            document = {key: document}
        return document


def _table(value: object) -> Raw:
    table: Raw = msgspec.to_builtins(value, builtin_types=(datetime,), str_keys=True)
    return table


def sections_of(save: Save) -> Iterator[Section]:
    """Yields all of a save, in the order of the file."""
    world = save.world
    sheet_owners: dict[int, int] = {}
    yield Section((), _top_keys(save))
    yield Section(("world",), _world_keys(world))
    yield Section(("world", "house"), world.house)
    for number, encounter in enumerate(world.encounters, 1):
        yield Section(("encounters", str(number)), encounter)
    yield from _people_sections(("people",), world.people, sheet_owners)
    yield from _people_sections(("survivors",), world.survivors, sheet_owners)
    if world.fight:
        yield from _fight_sections(("fight",), world.fight, sheet_owners)
    for number, parked in enumerate(world.parked, 1):
        yield from _fight_sections(("parked", str(number)), parked, sheet_owners)
    for number, sent in enumerate(save.later, 1):
        yield Section(("later", str(number)), sent)
    if save.run:
        yield Section(("run",), save.run)
    if save.source:
        yield Section(("source",), save.source)


def _world_keys(world: BaseWorld) -> Raw:
    """Returns the keys of the world that have no section of their own."""
    keys = _table(replace(world, house=_NOTHING, encounters=(), people={}, survivors={}, fight=None, parked=()))
    del keys["house"]
    return keys


def _top_keys(save: Save) -> Raw:
    """Returns the keys of the save that have no section of their own."""
    keys = _table(replace(save, world=cast(BaseWorld, _NOTHING), run=None, later=(), source=None))
    del keys["world"]
    for key in REVISION_LISTS:
        if key in keys:
            keys[key] = _as_distances(keys[key])
    return keys


def _people_sections(heading: Heading, people: dict[int, Person], sheet_owners: dict[int, int]) -> Iterator[Section]:
    """Copies share their kind's sheet, so each sheet is stored once, under the first person who has it."""
    for who, person in people.items():
        owner = sheet_owners.setdefault(id(person.sheet), who)
        yield Section((*heading, str(who)), person, owner)
        if owner == who:
            yield Section(("sheets", str(who)), person.sheet)


def _fight_sections(heading: Heading, fight: BaseFight, sheet_owners: dict[int, int]) -> Iterator[Section]:
    yield Section(heading, replace(fight, combatants={}, copies={}))
    for who, combatant in fight.combatants.items():
        yield Section((*heading, "combatants", str(who)), combatant)
    yield from _people_sections((*heading, "copies"), fight.copies, sheet_owners)


def _as_distances(revisions: tuple[int, ...]) -> str:
    """Returns the first revision and then how far it is to each next, which is far shorter than the numbers."""
    return " ".join([str(after - before) for before, after in pairwise((0, *revisions))])


def from_distances(text: str) -> list[int]:
    return list(accumulate(map(int, text.split())))


def joined(document: Raw, game: BaseFormat) -> Save:
    """Returns the save that was cut into the sections of the document."""
    sheets = {int(who): msgspec.convert(sheet, game.sheet_type) for who, sheet in document.pop("sheets", {}).items()}

    def with_sheets(people: Raw) -> Raw:
        return {who: {**person, "id": int(who), "sheet": sheets[person["sheet"]]} for who, person in people.items()}

    world = document["world"]
    world["encounters"] = list(document.pop("encounters", {}).values())
    world["people"] = with_sheets(document.pop("people", {}))
    world["survivors"] = with_sheets(document.pop("survivors", {}))
    world["fight"] = document.pop("fight", None)
    world["parked"] = list(document.pop("parked", {}).values())
    for fight in world["parked"]:
        fight["copies"] = with_sheets(fight.get("copies", {}))
    document["later"] = list(document.get("later", {}).values())
    document["world"] = msgspec.convert(world, game.world_type, str_keys=True)
    return msgspec.convert(document, Save)
