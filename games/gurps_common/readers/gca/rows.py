"""Looking into a GCA5 file, whose every figure is the text of a tag."""

import re
from xml.etree.ElementTree import Element

from games.gurps_common.readers.foreign_sheet import one_line
from games.gurps_common.readers.traits import ForeignTrait, TraitModifier

_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]\d{1,9})?", re.ASCII)
_LEVEL_NAME = re.compile(r'(?:^|,) ?("[^"]*"|[^,]*)')
_RENAMED_BY_LEVEL = ("Fit", "Unfit", "Rapid Healing", "Peripheral Vision", "Luck", "Flexibility", "Eidetic Memory")
"""Traits whose higher levels are traits of another name, like Very Fit."""


def text_of(row: Element, path: str) -> str:
    return one_line(row.findtext(path, ""))


def number_of(row: Element, path: str) -> float | None:
    text = text_of(row, path)
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def rows_of(character: Element, *lists: str) -> list[Element]:
    return [row for name in lists for row in character.iterfind(f"traits/{name}/trait")]


def full_name(row: Element) -> str:
    """Returns a row's name with any specialty."""
    specialty = text_of(row, "nameext")
    return f"{text_of(row, 'name')} ({specialty})" if specialty else text_of(row, "name")


def loadout_of(character: Element) -> Element | None:
    """Returns the set of gear that is worn and carried, if one is chosen."""
    chosen = text_of(character, "currentloadout")
    loadouts = character.iterfind("loadouts/loadout")
    return next((loadout for loadout in loadouts if chosen and text_of(loadout, "name") == chosen), None)


def trait_of(row: Element) -> ForeignTrait:
    """Returns a trait. Every one has a level, which is a figure if it has no name and is one of several."""
    name = full_name(row)
    level = number_of(row, "level") or 0
    modifiers = [
        TraitModifier(text_of(modifier, "name"), text_of(modifier, "nameext"), number_of(modifier, "level") or 0)
        for modifier in row.iterfind("modifiers/modifier")
    ]
    level_names = text_of(row, "calcs/levelnames")
    level_name = _name_of_level(level_names, int(level))
    if level_name and name in _RENAMED_BY_LEVEL:
        name = level_name
    elif level_name:
        modifiers.insert(0, TraitModifier(level_name))
    has_levels = level > 1 or "/" in text_of(row, "calcs/cost")
    has_figure = has_levels and not level_names
    has_attacks = any(mode.findtext("chardamage") for mode in row.iterfind("attackmodes/attackmode"))
    return ForeignTrait(name, level if has_figure else 0, modifiers, has_attacks=has_attacks)


def _name_of_level(level_names: str, level: int) -> str:
    """Returns a level's name from a list, without those that are formulas or stand for no name."""
    names = _LEVEL_NAME.findall(f" {level_names}" if level_names.startswith(",") else level_names)
    name = names[level - 1].strip(' "') if 0 < level <= len(names) else ""
    return "" if name.startswith(("[", "#", "%", "$")) else name
