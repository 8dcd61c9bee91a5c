"""Telling a map from the other files that can be imported, and reading one without its picture."""

import re
from typing import BinaryIO

from engine import limits
from engine.refusal import Refusal

_MAP_KEYS = re.compile(r'"(rects"\s*:\s*\[|map_size"\s*:\s*\{)')
_TERRAIN = "#.+'o~"
_LEAST_SHARE_OF_TERRAIN = 0.8
_PICTURE_STARTS = re.compile(rb'"image"\s{0,9}:\s{0,9}"')
_CHUNK = 1 << 20


def is_map(text: str) -> bool:
    """Whether the text is a One Page Dungeon, a Universal VTT file, or mostly the characters of a map."""
    if text.lstrip().startswith("{"):
        return _MAP_KEYS.search(text) is not None
    drawn = len(text) - text.count(" ") - text.count("\n")
    return sum(map(text.count, _TERRAIN)) >= drawn * _LEAST_SHARE_OF_TERRAIN


def without_picture(start: bytes, file: BinaryIO) -> bytes:
    """Returns a file that is past the usual limit without its Universal VTT picture, which is never held in memory.

    `start` is what has been read of it. A file that has no such picture is not read further.
    """
    picture = _PICTURE_STARTS.search(start)
    if picture is None or len(start) <= limits.FILE_BYTES:
        return start
    chunk = start[picture.end() :]
    size = len(start)
    while chunk and b'"' not in chunk:
        chunk = file.read(_CHUNK)
        size += len(chunk)
        if size > limits.PICTURE_BYTES:
            raise Refusal(f"its picture is larger than the limit of {limits.PICTURE_BYTES // 1_000_000} MB")
    _, quote, rest = chunk.partition(b'"')
    return start[: picture.end()] + quote + rest + file.read(limits.FILE_BYTES + 1)
