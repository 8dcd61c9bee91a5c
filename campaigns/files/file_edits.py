"""Taking in what has changed in a campaign file since it was last used."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from campaigns.files.campaign_file import FileContents
from campaigns.saves import format_1
from campaigns.saves.disk import fingerprint
from campaigns.saves.save import Source
from campaigns.sheets import roster
from campaigns.sheets.schema import Raw
from campaigns.sheets.sheet_format import BaseFormat
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import fold, listed
from engine.value import Value
from engine.world import BaseWorld, Encounter, Entrant, Person


class Edition(NamedTuple):
    """A campaign file as it is now."""

    contents: FileContents
    fingerprint: str


def _parts(written: BaseWorld) -> dict[str, Value]:
    """Returns what has a fingerprint of its own, by the key that a save keeps that under."""
    return {
        "options": written.house,
        **{f"character {fold(person.name)}": replace(person, id=0) for person in written.people.values()},
        **{f"encounter {fold(encounter.name)}": encounter for encounter in written.encounters},
        **{f"effect {fold(named.name)}": named for named in written.effects},
        **{f"table {fold(table.name)}": table for table in written.tables},
    }


def _encoded(value: object) -> bytes:
    return msgspec.json.encode(value, order="sorted")


def _encoded_parts(sheets: BaseFormat, keys: Raw) -> dict[str, bytes]:
    """Returns each part as the file has it, together with the campaign's own gear that it names."""
    gear = [item for key in sheets.gear for item in keys.get(key, ())]
    parts = {"options": _encoded([keys.get("options", {}), gear])}
    if "language" in keys:
        parts["language"] = _encoded(keys["language"])
    for kind in ("effect", "table"):
        parts |= {f"{kind} {fold(entry['name'])}": _encoded(entry) for entry in keys.get(f"{kind}s", ())}
    for kind in ("character", "encounter"):
        for table in keys.get(f"{kind}s", ()):
            text = fold.__wrapped__(_encoded(table).decode()) if gear else ""  # Too long for the cache.
            named_gear = [item for item in gear if fold(item["name"]) in text]
            parts[f"{kind} {fold(table['name'])}"] = _encoded([table, named_gear])
    return parts


def source_of(sheets: BaseFormat, edition: Edition, ids: dict[str, int] | None = None) -> Source:
    """Returns the fingerprints of the file's own keys, so that no change to our types or stock looks like an edit."""
    written, _, keys = edition.contents
    if keys:
        parts = _encoded_parts(sheets, keys)
    else:  # A save that is used as a campaign file.
        parts = {key: _encoded(part) for key, part in _parts(written).items()}
    if ids is None:
        ids = {fold(person.name): person.id for person in written.people.values()}
    return Source(edition.fingerprint, {key: fingerprint(data) for key, data in parts.items()}, ids)


def take_in(scene: BaseScene, sheets: BaseFormat, edition: Edition, known: Source) -> tuple[Source, list[str]]:
    """Applies the file's edits, and returns its new fingerprints and what changed.

    Wounds, fate, the clock, the fight and everyone else stay.
    """
    written = edition.contents.world
    source = source_of(sheets, edition, dict(known.ids))
    marks = source.parts
    if known.format == 1:
        marks = {key: fingerprint(format_1.fingerprinted(part, sheets)) for key, part in _parts(written).items()}
    changed = {key for key, mark in marks.items() if known.parts.get(key) != mark}
    changes: list[str] = []
    if "options" in changed:
        scene.change_world(house=written.house)
        changes.append("Replaced the options and the campaign's own gear")
    if "language" in changed:
        scene.change_world(language=written.language)
        changes.append(f"Set the language to {written.language}")
    for person in written.people.values():
        key = f"character {fold(person.name)}"
        if key not in changed:
            continue
        try:
            changes.append(_take_in_character(scene, sheets, person, source.ids))
        except Refusal as refusal:
            changes.append(f"Left {person.name} for later: {refusal}")
            source = replace(source, whole="", parts={**source.parts, key: ""})
    for encounter in written.encounters:
        if f"encounter {fold(encounter.name)}" in changed:
            changes.append(_take_in_encounter(scene, encounter, source.ids))
    changes += _take_in_own_rules(scene, written, changed)
    return source, changes + _kept_though_dropped(scene, known, source)


def _take_in_own_rules(scene: BaseScene, written: BaseWorld, changed: set[str]) -> list[str]:
    """Takes in the named effects and the tables that have changed, each in place of any of its name."""
    effects = [named for named in written.effects if f"effect {fold(named.name)}" in changed]
    tables = [table for table in written.tables if f"table {fold(table.name)}" in changed]
    scene.change_world(
        effects=tuple({fold(named.name): named for named in (*scene.world.effects, *effects)}.values()),
        tables=tuple({fold(table.name): table for table in (*scene.world.tables, *tables)}.values()),
    )
    return [
        *(f"Took in the effect {named.name}" for named in effects),
        *(f"Took in the table {table.name}" for table in tables),
    ]


def _take_in_character(scene: BaseScene, sheets: BaseFormat, person: Person, ids: dict[str, int]) -> str:
    key = fold(person.name)
    old = scene.people.get(ids.get(key, 0)) or roster.character_named(scene.world, person.name)
    if old is None:
        ids[key] = roster.add_character(scene, sheets, person).id
        return f"Added {person.name}"
    ids[key] = old.id
    if fold(old.name) != key:  # Renamed in play.
        person = replace(person, name=old.name)
    roster.replace_sheet(scene, sheets, old.id, person, with_state=False)
    return f"Replaced the sheet and side of {old.name} with the file's"


def _take_in_encounter(scene: BaseScene, encounter: Encounter, ids: dict[str, int]) -> str:
    def under_present_name(entrant: Entrant) -> Entrant:
        person = scene.people.get(ids.get(fold(entrant.name), 0))
        return replace(entrant, name=person.name) if person else entrant

    old = roster.encounter_named(scene.world, encounter.name)
    entrants = tuple(map(under_present_name, encounter.entrants))
    roster.put_encounter(scene, old, replace(encounter, entrants=entrants))
    verb = "Replaced" if old else "Added"
    return f"{verb} the encounter {encounter.name}"


def _kept_though_dropped(scene: BaseScene, known: Source, source: Source) -> list[str]:
    """Returns what to tell of the characters and encounters that the file no longer has."""
    dropped = known.parts.keys() - source.parts.keys()
    gone = [who for name, who in known.ids.items() if f"character {name}" in dropped]
    people = [scene.people[who].name for who in gone if who in scene.people]
    encounters = [each.name for each in scene.world.encounters if f"encounter {fold(each.name)}" in dropped]
    lines = []
    if people:
        lines.append(f"Kept {listed(people)}, no longer in the file; the roster can retire or delete")
    if encounters:
        lines.append(f"Kept the encounter {listed(encounters)}, no longer in the file; encounters can delete")
    own_rules = [each.name for each in scene.world.effects if f"effect {fold(each.name)}" in dropped]
    own_rules += [each.name for each in scene.world.tables if f"table {fold(each.name)}" in dropped]
    if own_rules:
        lines.append(f"Kept {listed(own_rules)}, no longer in the file; options can delete")
    return lines
