"""Taking in what has changed in a campaign file since it was last used."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from campaigns.files.campaign_file import FileContents
from campaigns.saves import format_1
from campaigns.saves.disk import fingerprint
from campaigns.saves.save import Source
from campaigns.sheets import roster
from campaigns.sheets.sheet_format import BaseFormat
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import fold, listed
from engine.value import Value
from engine.world import BaseWorld, Person


class Edition(NamedTuple):
    """A campaign file as it is now."""

    contents: FileContents
    fingerprint: str


def _parts(written: BaseWorld) -> dict[str, Value]:
    return {
        "options": written.house,
        **{f"character {fold(person.name)}": replace(person, id=0) for person in written.people.values()},
        **{f"encounter {fold(encounter.name)}": encounter for encounter in written.encounters},
    }


def source_of(sheets: BaseFormat, edition: Edition, ids: dict[str, int] | None = None) -> Source:
    """The marks are of the file's own keys, so that no change to our types or our stock looks like an edit."""
    written, _, keys = edition.contents

    def encoded(value: object) -> bytes:
        return msgspec.json.encode(value, order="sorted")

    gear = [item for key in sheets.gear for item in keys.get(key, ())]
    parts = {"options": encoded([keys.get("options", {}), gear])}
    for key in ("character", "encounter"):
        for table in keys.get(f"{key}s", ()):
            text = fold.__wrapped__(encoded(table).decode()) if gear else ""
            parts[f"{key} {fold(table['name'])}"] = encoded([table, [g for g in gear if fold(g["name"]) in text]])
    if not keys:  # A save that is used as a campaign file.
        parts = {key: encoded(part) for key, part in _parts(written).items()}
    ids = {fold(person.name): person.id for person in written.people.values()} if ids is None else ids
    return Source(edition.fingerprint, {key: fingerprint(data) for key, data in parts.items()}, ids)


def take_in(scene: BaseScene, sheets: BaseFormat, edition: Edition, known: Source) -> tuple[Source, list[str]]:
    """Wounds, fate, the clock, the fight and everyone else stay. Returns the new fingerprints and what changed."""
    written, source = edition.contents.world, source_of(sheets, edition, dict(known.ids))
    marks = source.parts
    if known.format == 1:
        marks = {key: fingerprint(format_1.fingerprinted(part, sheets)) for key, part in _parts(written).items()}
    changed = {key for key, mark in marks.items() if known.parts.get(key) != mark}
    changes: list[str] = []
    if "options" in changed:
        scene.change_world(house=written.house)
        changes.append("Replaced the options and the campaign's own gear")
    for person in written.people.values():
        if (key := f"character {fold(person.name)}") in changed:
            try:
                changes.append(_take_in_character(scene, sheets, person, source.ids))
            except Refusal as refusal:
                changes.append(f"Left {person.name} for later: {refusal}")
                source = replace(source, whole="", parts={**source.parts, key: ""})
    for encounter in written.encounters:
        if f"encounter {fold(encounter.name)}" in changed:
            old = roster.encounter_named(scene.world, encounter.name)
            present = [
                replace(entrant, name=scene.people[who].name)
                if (who := source.ids.get(fold(entrant.name))) in scene.people
                else entrant
                for entrant in encounter.entrants
            ]
            roster.put_encounter(scene, old, replace(encounter, entrants=tuple(present)))
            changes.append(f"{'Replaced' if old else 'Added'} the encounter {encounter.name}")
    dropped = known.parts.keys() - source.parts.keys()
    gone = [who for name, who in known.ids.items() if f"character {name}" in dropped]
    if kept := [scene.people[who].name for who in gone if who in scene.people]:
        changes.append(f"Kept {listed(kept)}, no longer in the file; the roster can retire or delete")
    if left := [each.name for each in scene.world.encounters if f"encounter {fold(each.name)}" in dropped]:
        changes.append(f"Kept the encounter {listed(left)}, no longer in the file; encounters can delete")
    return source, changes


def _take_in_character(scene: BaseScene, sheets: BaseFormat, person: Person, ids: dict[str, int]) -> str:
    key = fold(person.name)
    old = scene.people.get(ids.get(key, 0)) or roster.character_named(scene.world, person.name)
    if old is None:
        ids[key] = roster.add_character(scene, sheets, person).id
        return f"Added {person.name}"
    ids[key] = old.id
    renamed_here = fold(old.name) != key
    roster.replace_sheet(
        scene, sheets, old.id, replace(person, name=old.name) if renamed_here else person, with_state=False
    )
    return f"Replaced the sheet and side of {old.name} with the file's"
