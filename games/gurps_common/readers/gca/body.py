"""A GCA5 character's hit-location table, with the DR of each part."""

import re
from xml.etree.ElementTree import Element

from campaigns.sheets.imported import Unread
from engine.text import listed
from games.gurps_common.readers.foreign_sheet import ALL, BodyRow, ForeignSheet
from games.gurps_common.readers.gca.rows import loadout_of, number_of, rows_of, text_of

_DR = re.compile(r"(\d{1,5})\*?(?:/(\d{1,5}))?(?:\*|\[note\])*", re.ASCII)
"""One figure, or a split like `37/7`, with any marks for flexible armor and for a note."""
_PLURALS = {"foot": "feet"}


def add_body(foreign: ForeignSheet, character: Element) -> None:
    loadout = loadout_of(character)
    dressed = loadout if loadout is not None and loadout.find("body/bodyitem") is not None else character
    written = {_key(text_of(item, "name")): text_of(item, "dr") for item in dressed.iterfind("body/bodyitem")}
    foreign.plainest_damage = "cr"  # The higher half of a split DR is mostly meant for bullets.
    foreign.body_name = text_of(character, "bodytype")
    for line in character.iterfind("hitlocationtable/hitlocationline"):
        name = text_of(line, "location").lower().rstrip("*†‡ ")
        for part in _sides_of(name, written):
            foreign.body.append(BodyRow(part, text_of(line, "roll") or "-", number_of(line, "penalty") or 0))
    parts = [row.name for row in foreign.body] or ["torso"]
    armor = _armor_notes(character, loadout)
    for part in parts:
        foreign.dr[part] = _dr_of(foreign, part, _written_for(part, written), armor)
    if unlisted := [part for part in parts if not _written_for(part, written)]:
        foreign.tell(f"the sheet stores no DR for {listed(unlisted)}, so it is 0 there")


def _key(name: str) -> str:
    """Returns what a part is looked up by, so that `Hind Legs` finds `Hindlegs`."""
    return name.lower().replace(" ", "")


def _sides_of(part: str, written: dict[str, str]) -> list[str]:
    """Returns both sides of the table's one hand or foot if either has armor of its own, and otherwise the part."""
    sides = [f"right {part}", f"left {part}"]
    differs = any(_written_for(side, written) != _written_for(part, written) for side in sides)
    return sides if part in ("hand", "foot") and differs else [part]


def _written_for(part: str, written: dict[str, str]) -> str:
    """Returns a part's DR as text. The body may list it by the name of the pair, as Arms for the left arm."""
    kind = part.rpartition(" ")[2]
    names = (part, f"{part}s", _PLURALS.get(kind, f"{kind}s"), kind)
    return next((written[name] for name in map(_key, names) if name in written), "")


def _armor_notes(character: Element, loadout: Element | None) -> dict[str, str]:
    """Returns what each piece of armor in use says of its split DR, by the text of where it is worn."""
    carried = {item.get("idkey") for item in loadout.iterfind("items/item")} if loadout is not None else None
    notes: dict[str, str] = {}
    for row in rows_of(character, "equipment"):
        if carried is None or row.get("idkey") in carried:
            covered = text_of(row, "armordata/charlocation") or text_of(row, "armordata/location")
            notes[covered.lower()] = notes.get(covered.lower(), "") + text_of(row, "armordata/drnotes").lower()
    return notes


def _dr_of(foreign: ForeignSheet, part: str, written: str, armor: dict[str, str]) -> dict[str, float]:
    """Returns a part's DR by type. What a split means is only in the words of the armor that covers it."""
    figures = _DR.match(written)
    if written and not _DR.fullmatch(written):
        foreign.unread.append(Unread(f"DR {written} on the {part}", looks_like_figure=True))
        foreign.note(f"DR {written} on the {part}")
    if not figures:
        return {ALL: 0}
    if not figures[2]:
        return {ALL: int(figures[1])}
    lower, higher = sorted(map(int, figures.groups()))
    kind = "torso" if part == "vitals" else part.rpartition(" ")[2]
    splits = {covered: note for covered, note in armor.items() if "split" in note}
    own = [note for covered, note in splits.items() if kind in covered or _PLURALS.get(kind, kind) in covered]
    meaning = " ".join(own or splits.values())
    if re.search(r"lower dr (?:only )?(?:against|vs\.?) crushing", meaning):
        return {ALL: higher, "cr": lower}
    if re.search(r"higher dr (?:only )?(?:against|vs\.?) (?:piercing and cutting|cutting and piercing)", meaning):
        return {ALL: lower} | dict.fromkeys(("cut", "pi-", "pi", "pi+", "pi++"), higher)
    foreign.note(f"DR {higher}/{lower} on the {part}")
    foreign.tell(f"of the split DR {higher}/{lower} on the {part}, only {lower} counts; see the armor's notes in GCA")
    return {ALL: lower}
