"""A save as one whole TOML file that can show that it is whole."""

import re
import tomllib
import zlib
from datetime import datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.saves.save import Save
from campaigns.sheets.games import GAMES
from campaigns.sheets.sheet_format import format_of
from engine.refusal import Refusal

FORMAT = 1
_BANNER = "# A holmgang save. Read it freely; an edit breaks the checksum, and the file is then set aside as damaged.\n"
_FORMAT_LINE = re.compile(rb"^format *= *(\d{1,9})\s*$", re.MULTILINE)
_CHECKSUM_LINE = re.compile(rb'^checksum = "([0-9a-f]{8})"\n', re.MULTILINE)
_HEAD = 400


class Damaged(Refusal):
    pass


def check_format(version: int) -> None:
    if version > FORMAT:
        raise Refusal(f"it has format {version}, and this holmgang reads up to {FORMAT}; upgrade holmgang to open it")


def is_snapshot(text: str) -> bool:
    return _CHECKSUM_LINE.search(text[:_HEAD].encode()) is not None


class Writer:
    """Keeps the text of what did not change, so that a save costs what the command changed."""

    def __init__(self) -> None:
        self._texts: dict[tuple[str, ...], tuple[Any, bytes]] = {}

    def dumps(self, save: Save) -> bytes:
        import tomli_w  # Not needed until the first command.

        earlier, self._texts = self._texts, {}

        def section(value: Any, *path: str) -> bytes:
            kept = earlier.get(path)
            if kept is None or kept[0] != value:
                document = msgspec.to_builtins(value, builtin_types=(datetime,), str_keys=True)
                for key in reversed(path):
                    document = {key: document}
                kept = value, (tomli_w.dumps(document, indent=2) + "\n").encode()
            self._texts[path] = kept
            return kept[1]

        world = save.world
        top = msgspec.to_builtins(replace(save, world=replace(world, people={}, encounters=()), run=None, source=None))
        del top["world"]
        facts = {key: getattr(world, key) for key in ("name", "rules", "clock", "last_id")}
        parts = [section(top), section(facts, "world")]
        parts += [
            section(value, "world", key) for key in ("fight", "house") if (value := getattr(world, key)) is not None
        ]
        parts += [section(encounter, "encounters", str(n)) for n, encounter in enumerate(world.encounters, 1)]
        owners: dict[int, int] = {}
        for person in world.people.values():
            owner = owners.setdefault(id(person.sheet), person.id)  # Copies share their kind's sheet.
            parts.append(section(replace(person, sheet=owner), "people", str(person.id)))
            if owner == person.id:
                parts.append(section(person.sheet, "sheets", str(owner)))
        parts += [section(value, key) for key in ("run", "source") if (value := getattr(save, key))]
        body = b"".join(parts)
        return f'{_BANNER}format = {FORMAT}\nchecksum = "{zlib.crc32(body):08x}"\n'.encode() + body


def loads(data: bytes) -> Save:
    version, checksum = _FORMAT_LINE.search(data, 0, _HEAD), _CHECKSUM_LINE.search(data, 0, _HEAD)
    if version:
        check_format(int(version[1]))
    if not (version and checksum) or int(checksum[1], 16) != zlib.crc32(data[checksum.end() :]):
        raise Damaged("it is cut off or damaged" if data else "it is empty")
    try:
        return _convert(tomllib.loads(data[checksum.end() :].decode()))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError) as error:
        raise Damaged(f"its contents make no sense ({error})") from None


def _convert(document: dict[str, Any]) -> Save:
    world = document["world"]
    if world["rules"] not in GAMES:
        raise Refusal("it is for a game that this holmgang does not play; upgrade holmgang to open it")
    game = format_of(world["rules"])
    sheets = {
        int(owner): msgspec.convert(sheet, game.sheet_type) for owner, sheet in document.pop("sheets", {}).items()
    }
    world["people"] = {who: {**p, "sheet": sheets[p["sheet"]]} for who, p in document.pop("people", {}).items()}
    world["encounters"] = list(document.pop("encounters", {}).values())
    document["world"] = msgspec.convert(world, game.world_type, str_keys=True)
    return msgspec.convert(document, Save)


def label_of(data: bytes) -> str:
    """A named snapshot's name, from its first lines alone."""
    line = re.search(rb"^label = .*$", data, re.MULTILINE)
    try:
        return str(tomllib.loads(line[0].decode())["label"]) if line else ""
    except ValueError:
        return ""
