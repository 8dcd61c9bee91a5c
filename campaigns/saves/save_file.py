"""A save as one whole TOML file that can show that it is whole."""

import re
import tomllib
import zlib

import msgspec
import tomli_w

from campaigns.saves.save import Save
from campaigns.saves.sections import REVISION_LISTS, Heading, Section, from_distances, joined, sections_of
from campaigns.sheets.games import Games
from campaigns.sheets.schema import Raw
from engine.refusal import Refusal

FORMAT = 3
_BANNER = "# A holmgang save. Read it freely; an edit breaks the checksum, and the file is then set aside as damaged.\n"
_FORMAT_LINE = re.compile(rb"^format *= *(\d{1,9})\s*$", re.MULTILINE)
_CHECKSUM_LINE = re.compile(rb'^checksum = "([0-9a-f]{8})"\n', re.MULTILINE)
_HEAD_BYTES = 400
_VERSIONS_KEPT = 3


class Damaged(Refusal):
    """A save that is missing, cut off or changed since it was written."""


def check_format(version: int) -> None:
    if version > FORMAT:
        raise Refusal(f"it has format {version}, and this holmgang reads up to {FORMAT}; upgrade holmgang to open it")


def is_save(data: bytes) -> bool:
    return _CHECKSUM_LINE.search(data, 0, _HEAD_BYTES) is not None


class Writer:
    """Turns saves into bytes. It keeps the text of each section, so that a save costs what the command changed."""

    def __init__(self) -> None:
        self._versions: dict[Heading, list[tuple[Section, bytes]]] = {}
        """The latest few under each heading, newest first. Undo and redo come back to the older ones."""

    def dumps(self, save: Save) -> bytes:
        earlier = self._versions
        self._versions = {}
        texts = []
        for section in sections_of(save):
            versions = self._versions[section.heading] = earlier.get(section.heading, [])
            texts.append(_text_of(section, versions))
        body = b"".join(texts)
        head = f'{_BANNER}format = {FORMAT}\nchecksum = "{zlib.crc32(body):08x}"\n'
        return head.encode() + body


def _text_of(section: Section, versions: list[tuple[Section, bytes]]) -> bytes:
    """Returns the section's text from among the versions, or else encodes it and adds it to them."""
    for known, text in versions:
        if known == section:
            return text
    text = tomli_w.dumps(section.as_document()).encode() + b"\n"
    versions.insert(0, (section, text))
    del versions[_VERSIONS_KEPT:]
    return text


def loads(data: bytes, games: Games) -> Save:
    """Returns the save in the bytes, whichever format it was written in."""
    version = _FORMAT_LINE.search(data, 0, _HEAD_BYTES)
    checksum = _CHECKSUM_LINE.search(data, 0, _HEAD_BYTES)
    if version:
        check_format(int(version[1]))
    if not (version and checksum) or int(checksum[1], 16) != zlib.crc32(data[checksum.end() :]):
        raise Damaged("it is cut off or damaged" if data else "it is empty")
    try:
        document = tomllib.loads(data[checksum.end() :].decode())
        return _convert(document, int(version[1]), games)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError) as error:
        # It is whole, so the fault may be ours: it is not damage, and must stay where it is.
        raise Refusal(f"it is whole, but this holmgang cannot read it ({error}); it is left as it is") from None


def _convert(document: Raw, version: int, games: Games) -> Save:
    rules = document["world"]["rules"]
    if rules not in games.titles:
        raise Refusal("it is for a game that this holmgang does not play; upgrade holmgang to open it")
    game = games.sheets(rules)
    if version == 1:
        from campaigns.saves.format_1 import migrate  # Only an old save pays for it.

        migrate(document, game)
    else:
        for key in REVISION_LISTS:
            document[key] = from_distances(document.get(key, ""))
    if version < 3:
        for sheet in document.get("sheets", {}).values():
            game.correct_old_sheet(sheet, document["world"]["house"])
    return joined(document, game)


def label_of(data: bytes) -> str:
    """Returns a named snapshot's name, from its first lines alone."""
    line = re.search(rb"^label = .*$", data, re.MULTILINE)
    if line is None:
        return ""
    try:
        return str(tomllib.loads(line[0].decode())["label"])
    except ValueError:
        return ""
