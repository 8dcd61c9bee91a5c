"""Reading format 1. It works on plain tables, so it holds for history and snapshots as for the save itself."""

import msgspec

from campaigns.sheets.schema import Raw
from campaigns.sheets.sheet_format import BaseFormat
from engine.value import Value

_FIRST_KEYS = ("name", "side", "dice", "template", "retired", "notes", "sheet")


def migrate(document: Raw, game: BaseFormat) -> None:
    """Turns a document of format 1 into one of today's, in place.

    Format 1 kept each fighter's part in the fight on the person.
    """
    fight = document["world"].pop("fight", None)
    combatants = {}
    for who, person in document.get("people", {}).items():
        shared = {key: person.pop(key) for key in ("joined", "own_side") if key in person}
        fight_left = {} if fight is None or shared else fight
        own = game.combatant_from_format_1(person, fight_left)
        if shared:
            combatants[who] = shared | own
    if fight is not None:
        in_order_of_joining = sorted(combatants, key=lambda who: combatants[who]["joined"])
        document["fight"] = fight | {"combatants": {who: combatants[who] for who in in_order_of_joining}}
    for table in (document["world"]["house"], *document.get("sheets", {}).values()):
        game.update_stock_from_format_1(table)
    if "source" in document:
        document["source"]["format"] = 1


def fingerprinted(part: Value, game: BaseFormat) -> bytes:
    """Returns what format 1 took the fingerprint of, for a character, an encounter or the options of a file."""
    table: Raw = msgspec.to_builtins(part, order="deterministic")
    game.stock_as_in_format_1(table.get("sheet", table))
    first = {key: table.pop(key) for key in _FIRST_KEYS if key in table} if "sheet" in table else {}
    return msgspec.json.encode(first | table)
