"""Making an encounter of a file that holds a map."""

import msgspec

from campaigns.files.maps.drawn_map import DrawnMap
from campaigns.files.maps.one_page_dungeon import read_dungeon
from campaigns.files.maps.universal_vtt import read_level
from campaigns.sheets import roster, values
from campaigns.sheets.decoding import parse_json
from campaigns.sheets.maps import read_map
from engine import limits
from engine.fight.hexes.ground import COSTS, ground_of
from engine.refusal import Refusal
from engine.world import PARTY, BaseWorld, Encounter, Entrant


def drawn_in(text: str) -> DrawnMap:
    if not text.lstrip().startswith("{"):
        return DrawnMap(read_map(text), [])
    document = parse_json(text)
    is_dungeon = "rects" in document
    try:
        return read_dungeon(document) if is_dungeon else read_level(document)
    except msgspec.ValidationError as error:
        kind = "One Page Dungeon" if is_dungeon else "Universal VTT file"
        raise Refusal(f"it is not a whole {kind}: {error}") from None


def encounter_from(world: BaseWorld, stem: str, text: str) -> tuple[Encounter, list[str]]:
    """Returns an encounter on the map, and what to tell of it. It has the party, or those of the one it replaces."""
    drawn = drawn_in(text)
    if COSTS.keys().isdisjoint(drawn.text):
        raise Refusal("the map has no floor")
    name = values.name_of("The file's name", stem[: limits.NAME])
    old = roster.encounter_named(world, name)
    party = [person for person in world.cast() if person.side == PARTY and not (person.kind or person.dead)]
    entrants = old.entrants if old else tuple(Entrant(person.name, place=drawn.entrance or None) for person in party)
    ground = ground_of(drawn.text)
    notices = [f"{ground.width} by {ground.height} hexes", *drawn.notices]
    notes = drawn.notes or (old.notes if old else "")
    return Encounter(name, entrants, notes, drawn.text, fog=old.fog if old else True), notices
