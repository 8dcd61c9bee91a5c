"""Taking in what has changed in a campaign file since it was last used."""

from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.saves.save import Source
from campaigns.sheets import roster
from campaigns.sheets.games import GAMES
from engine.refusal import Refusal
from engine.scene import AnyScene
from engine.text import fold, listed
from engine.world import AnyWorld, Person


def fingerprint(data: bytes) -> str:
    import hashlib  # Slow to import, and a campaign opened by name does without.

    return hashlib.sha256(data).hexdigest()[:12]


def _parts(written: AnyWorld) -> dict[str, Any]:
    return {
        "options": written.house,
        **{f"character {fold(person.name)}": replace(person, id=0) for person in written.people.values()},
        **{f"encounter {fold(encounter.name)}": encounter for encounter in written.encounters},
    }


def source_of(written: AnyWorld, whole: str, ids: dict[str, int] | None = None) -> Source:
    parts = {
        key: fingerprint(msgspec.json.encode(part, order="deterministic")) for key, part in _parts(written).items()
    }
    return Source(whole, parts, {fold(p.name): p.id for p in written.people.values()} if ids is None else ids)


def check_same_game(saved: AnyWorld, written: AnyWorld) -> None:
    if saved.rules != written.rules:
        raise Refusal(
            f"The file now says {GAMES[written.rules]}, but its saved campaign {saved.name} is {GAMES[saved.rules]};"
            " give the file another file name to start a new campaign from it"
        )


def take_in(scene: AnyScene, written: AnyWorld, whole: str, known: Source) -> tuple[Source, list[str]]:
    """Wounds, fate, the clock, the fight and everyone else stay. Returns the new fingerprints and what changed."""
    source = source_of(written, whole, dict(known.ids))
    changed = {key for key, mark in source.parts.items() if known.parts.get(key) != mark}
    changes: list[str] = []
    if "options" in changed:
        scene.change_world(house=written.house)
        changes.append("Replaced the options and the campaign's own gear")
    for person in written.people.values():
        if (key := f"character {fold(person.name)}") in changed:
            try:
                changes.append(_take_in_character(scene, person, source.ids))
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


def _take_in_character(scene: AnyScene, person: Person, ids: dict[str, int]) -> str:
    key = fold(person.name)
    old = scene.people.get(ids.get(key, 0)) or roster.character_named(scene.world, person.name)
    if old is None:
        ids[key] = roster.add_character(scene, person).id
        return f"Added {person.name}"
    ids[key] = old.id
    renamed_here = fold(old.name) != key
    roster.replace_sheet(scene, old.id, replace(person, name=old.name) if renamed_here else person, with_state=False)
    return f"Replaced the sheet and side of {old.name} with the file's"
