"""A GCS sheet's hit-location table, with the DR of each part."""

import re

from engine.text import listed
from games.gurps_common.damage import TYPES
from games.gurps_common.readers.foreign_sheet import ALL, BodyRow, ForeignSheet, one_line
from games.gurps_common.readers.gcs.rows import GcsTable, at, number_at, tables_at, text_at

_KEPT_IDS = ("torso", "skull", "face", "neck", "groin", "vitals", "eye")
_BETWEEN_TYPES = re.compile(r" ?[,/] ?")


def add_body(foreign: ForeignSheet, sheet: GcsTable) -> None:
    body = at(sheet, "settings", "body_type") or at(sheet, "settings", "hit_locations")
    foreign.body_name = one_line(text_at(body, "name"))
    is_on_three_dice = text_at(body, "roll").lower() in ("", "3d", "3d6")
    differing = []
    for row in tables_at(body, "locations"):
        name = _name_of(row)
        roll = one_line(text_at(row, "calc", "roll_range")) if is_on_three_dice else ""
        foreign.body.append(BodyRow(name, roll or "-", number_at(row, "hit_penalty") or 0))
        dr = _dr_of(foreign, row)
        if foreign.dr.setdefault(name, dr) != dr:
            differing.append(name)
        if tables_at(row, "sub_table", "locations"):
            foreign.tell(f"the {name}'s own table of smaller places is left out")
    if differing:
        foreign.tell(f"the body has several rows called {listed(dict.fromkeys(differing))}; DR is that of the first")
    if not is_on_three_dice:
        foreign.tell("its hit-location table is not rolled on 3d, so a blow at random lands on the torso")


def _name_of(row: GcsTable) -> str:
    """Returns the name of a part. Those that the rules know go by their ids, which a translated sheet keeps."""
    row_id = one_line(text_at(row, "id"), 40).lower()
    name = one_line(text_at(row, "table_name"), 40).lower()
    if not name or row_id in _KEPT_IDS:
        return row_id or "place"
    return name


def _dr_of(foreign: ForeignSheet, row: GcsTable) -> dict[str, float]:
    """Returns a part's DR by type of damage. GCS stores the DR against a type as an offset from the rest."""
    stored = at(row, "calc", "dr")
    base = number_at(stored) or number_at(stored, ALL) or 0
    dr = {ALL: base}
    if not isinstance(stored, dict):
        return dr
    for kinds in stored:
        offset = number_at(stored, kinds)
        if kinds == ALL or not offset:
            continue
        points = max(0, base + offset)
        for kind in _BETWEEN_TYPES.split(one_line(kinds, 60).lower()):
            if kind in TYPES:
                dr[TYPES[kind]] = points
            else:
                foreign.note(f"DR {points:g} against {kind} on the {_name_of(row)}")
                foreign.tell(f"DR against {kind} is kept as a note, as that is no type of damage here")
    return dr
