"""A save as one whole TOML file that can show that it is whole."""

import re
import tomllib
import zlib
from datetime import datetime
from itertools import accumulate, pairwise

import msgspec
from msgspec.structs import replace

from campaigns.saves.save import Save
from campaigns.saves.toml_text import table_text
from campaigns.sheets.games import Games
from campaigns.sheets.schema import Raw
from engine.refusal import Refusal
from engine.value import Value
from engine.world import BaseFight, Person

FORMAT = 2
_BANNER = "# A holmgang save. Read it freely; an edit breaks the checksum, and the file is then set aside as damaged.\n"
_FORMAT_LINE = re.compile(rb"^format *= *(\d{1,9})\s*$", re.MULTILINE)
_CHECKSUM_LINE = re.compile(rb'^checksum = "([0-9a-f]{8})"\n', re.MULTILINE)
_HEAD = 400
_REVISION_LISTS = ("undo", "redo", "lineage")
_NO_SHEET = Value()


class Damaged(Refusal):
    pass


def check_format(version: int) -> None:
    if version > FORMAT:
        raise Refusal(f"it has format {version}, and this holmgang reads up to {FORMAT}; upgrade holmgang to open it")


def is_save(data: bytes) -> bool:
    return _CHECKSUM_LINE.search(data, 0, _HEAD) is not None


def _table(value: object) -> Raw:
    table: Raw = msgspec.to_builtins(value, builtin_types=(datetime,), str_keys=True)
    return table


class Writer:
    """Keeps the text of what did not change, so that a save costs what the command changed."""

    def __init__(self) -> None:
        self._texts: dict[tuple[str, ...], tuple[object, bytes]] = {}

    def dumps(self, save: Save) -> bytes:
        earlier, self._texts = self._texts, {}
        parts: list[bytes] = []
        owners: dict[int, int] = {}

        def section(value: object, *path: str, sheet: int = 0) -> None:
            kept = earlier.get(path)
            if kept is None or kept[0] != (value, sheet):
                if sheet and isinstance(value, Person):
                    table = _table(replace(value, id=0, sheet=_NO_SHEET)) | {"sheet": sheet}
                    table = {key: entry for key, entry in table.items() if entry != {}}
                else:
                    table = _table(value)
                kept = (value, sheet), table_text(table, *path).encode()
            self._texts[path] = kept
            parts.append(kept[1])

        def people(group: dict[int, Person], *path: str) -> None:
            for who, person in group.items():
                owner = owners.setdefault(id(person.sheet), who)  # Copies share their kind's sheet.
                section(person, *path, str(who), sheet=owner)
                if owner == who:
                    section(person.sheet, "sheets", str(who))

        def fight(each: BaseFight, *path: str) -> None:
            section(replace(each, combatants={}, copies={}), *path)
            for who, combatant in each.combatants.items():
                section(combatant, *path, "combatants", str(who))
            people(each.copies, *path, "copies")

        world = save.world
        top = {key: getattr(save, key) for key in ("revision", "label", "did", "seed", "rolled", "log_end", "log_mark")}
        top |= {key: _as_steps(getattr(save, key)) for key in _REVISION_LISTS}
        section({key: value for key, value in top.items() if value})
        section({key: getattr(world, key) for key in ("name", "rules", "clock", "last_id")}, "world")
        section(world.house, "world", "house")
        for number, encounter in enumerate(world.encounters, 1):
            section(encounter, "encounters", str(number))
        people(world.people, "people")
        people(world.survivors, "survivors")
        if world.fight:
            fight(world.fight, "fight")
        for number, parked in enumerate(world.parked, 1):
            fight(parked, "parked", str(number))
        for number, sent in enumerate(save.later, 1):
            section(sent, "later", str(number))
        for key, value in (("run", save.run), ("source", save.source)):
            if value:
                section(value, key)
        body = b"".join(parts)
        return f'{_BANNER}format = {FORMAT}\nchecksum = "{zlib.crc32(body):08x}"\n'.encode() + body


def _as_steps(revisions: tuple[int, ...]) -> str:
    """The first, and then how far it is to each of the others, which is far shorter than the numbers."""
    return " ".join([str(after - before) for before, after in pairwise((0, *revisions))])


def loads(data: bytes, games: Games) -> Save:
    version, checksum = _FORMAT_LINE.search(data, 0, _HEAD), _CHECKSUM_LINE.search(data, 0, _HEAD)
    if version:
        check_format(int(version[1]))
    if not (version and checksum) or int(checksum[1], 16) != zlib.crc32(data[checksum.end() :]):
        raise Damaged("it is cut off or damaged" if data else "it is empty")
    try:
        return _convert(tomllib.loads(data[checksum.end() :].decode()), int(version[1]), games)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError) as error:
        # It is whole, so the fault may be ours: it is not damage, and must stay where it is.
        raise Refusal(f"it is whole, but this holmgang cannot read it ({error}); it is left as it is") from None


def _convert(document: Raw, version: int, games: Games) -> Save:
    world = document["world"]
    if world["rules"] not in games.titles:
        raise Refusal("it is for a game that this holmgang does not play; upgrade holmgang to open it")
    game = games.sheets(world["rules"])
    if version == 1:
        from campaigns.saves.format_1 import migrate  # Only an old save pays for it.

        migrate(document, game)
    else:
        document |= {key: list(accumulate(map(int, document.get(key, "").split()))) for key in _REVISION_LISTS}
    sheets = {int(who): msgspec.convert(sheet, game.sheet_type) for who, sheet in document.pop("sheets", {}).items()}

    def people(tables: Raw) -> Raw:
        return {who: {**table, "id": int(who), "sheet": sheets[table["sheet"]]} for who, table in tables.items()}

    world["encounters"] = list(document.pop("encounters", {}).values())
    world["people"], world["survivors"] = people(document.pop("people", {})), people(document.pop("survivors", {}))
    world["fight"] = document.pop("fight", None)
    world["parked"] = [{**f, "copies": people(f.get("copies", {}))} for f in document.pop("parked", {}).values()]
    document["later"] = list(document.get("later", {}).values())
    document["world"] = msgspec.convert(world, game.world_type, str_keys=True)
    return msgspec.convert(document, Save)


def label_of(data: bytes) -> str:
    """A named snapshot's name, from its first lines alone."""
    line = re.search(rb"^label = .*$", data, re.MULTILINE)
    try:
        return str(tomllib.loads(line[0].decode())["label"]) if line else ""
    except ValueError:
        return ""
