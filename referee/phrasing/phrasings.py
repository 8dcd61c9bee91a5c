"""The rules of word order, read from the shared `phrasings.toml`, which explains their form, and from a game's own."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FILE = "phrasings.toml"
_TABLES_OF_COMMANDS = ("line", "deed")
_VERB = re.compile(r"(?:\{who\} |\{name\} )?([a-z]+)")


class Element(NamedTuple):
    """One step of a pattern: a slot, or else a word with any of some meanings."""

    slot: str
    meanings: frozenset[str]
    is_optional: bool
    repeats: bool


class Phrasing(NamedTuple):
    """One way to put something, with its plain form."""

    plain: str
    elements: tuple[Element, ...]
    needs: tuple[frozenset[str], ...]
    """The line must have a meaning of each of these sets, which rules most phrasings out at a glance."""


Phrasebook = dict[str, list[Phrasing]]
"""The phrasings that can fill each slot."""

_BY_FOLDER: dict[Path, Phrasebook] = {}


@cache
def _element(written: str) -> Element:
    bare = written.rstrip("?*")
    is_optional = bare != written
    if bare.startswith("<"):
        return Element(bare.strip("<>"), frozenset(), is_optional, repeats=written.endswith("*"))
    return Element("", frozenset(bare.split("|")), is_optional, repeats=written.endswith("*"))


def _phrasing(plain: str, pattern: str) -> Phrasing:
    elements = tuple(map(_element, pattern.split()))
    needs = tuple(element.meanings for element in elements if element.meanings and not element.is_optional)
    return Phrasing(plain, elements, needs)


def _read(folder: Path, verbs: Collection[str]) -> Phrasebook:
    book: Phrasebook = {}
    for path in (Path(__file__).with_name(_FILE), folder / _FILE):
        for slot, table in tomllib.loads(path.read_text("utf-8")).items():
            phrasings = book.setdefault(slot, [])
            for plain, patterns in table.items():
                verb = _VERB.match(plain) if slot in _TABLES_OF_COMMANDS else None
                if verb is None or verb[1] in verbs:
                    phrasings += [_phrasing(plain, pattern) for pattern in patterns]
    return book


def phrasebook(folder: Path, verbs: Collection[str]) -> Phrasebook:
    """Returns the phrasings of the game whose data is in that folder, but for those of commands that it lacks."""
    if folder not in _BY_FOLDER:
        _BY_FOLDER[folder] = _read(folder, verbs)
    return _BY_FOLDER[folder]
