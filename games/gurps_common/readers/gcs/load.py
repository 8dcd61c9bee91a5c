"""How much a GCS character carries, and what that leaves of Move and Dodge."""

import math
import re
from typing import NamedTuple

from games.gurps_common.readers.foreign_sheet import FOURTH_EDITION_DODGE, ForeignSheet, move_under_load
from games.gurps_common.readers.gcs.rows import Table, at, is_old, number_at, tables_at, text_at

_LOADS = {"no": 1, "light": 2, "medium": 3, "heavy": 6, "extra-heavy": math.inf}
"""The most that each level of encumbrance allows, in Basic Lifts."""
_POUNDS = {"": 1, "lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "kg": 2, "g": 2 / 1000, "tn": 2000, "t": 2000}
"""GCS takes a kilogram as two pounds."""
_WEIGHT = re.compile(r"(\d{1,12}(?:\.\d{1,9})?) ?([a-z#]{0,3})", re.ASCII)


class Load(NamedTuple):
    pounds: float
    level: int


def load_of(sheet: Table, strength: float) -> Load:
    carried = round(sum(map(_weight_of, tables_at(sheet, "equipment"))), 4)
    lift = _pounds(text_at(sheet, "calc", "basic_lift")) or strength**2 / 5
    return Load(
        carried, next((level for level, most in enumerate(_LOADS.values()) if carried <= round(most * lift, 4)), 4)
    )


def add_move_and_dodge(
    foreign: ForeignSheet, sheet: Table, attributes: dict[str, Table], has_combat_reflexes: bool
) -> None:
    figures = foreign.figures
    carried, level = load_of(sheet, figures.get("ST", 10))
    speed = figures.get("speed", (figures.get("DX", 10) + figures.get("HT", 10)) / 4)
    base = number_at(attributes, "dodge", "calc", "value")
    bonus = number_at(sheet, "calc", "dodge_bonus")
    dodge = (speed + FOURTH_EDITION_DODGE if base is None else base) + (has_combat_reflexes if bonus is None else bonus)
    healthy = {"move": move_under_load(figures.get("move", speed), level), "dodge": max(1, dodge // 1 - level)}
    for key, figure in healthy.items():
        stored = _at_level(at(sheet, "calc", key), level)
        if stored is None and not is_old(sheet):
            foreign.tell(f"the sheet stores no {key.capitalize()}; {figure:g} is worked out from its Speed and load")
        elif stored is not None and _is_worn_down(attributes) and stored < figure and stored <= figure // 2 + 1:
            foreign.tell(f"the stored {key.capitalize()} {stored:g} was lowered by wounds or fatigue; it is {figure:g}")
            stored = None
        figures[key] = figure if stored is None else stored
    if level:
        figures["encumbrance"] = level
        load = f"{carried:g} lb is {list(_LOADS)[level]} encumbrance"
        foreign.tell(f"{load}, so Move is {figures['move']:g} and Dodge {figures['dodge']:g}")


def _pounds(written: str) -> float | None:
    match = _WEIGHT.fullmatch(written[:40].lower().replace(",", "").strip())
    return float(match[1]) * _POUNDS[match[2]] if match and match[2] in _POUNDS else None


def _weight_of(row: Table) -> float:
    """With its contents."""
    if (stored := _pounds(text_at(row, "calc", "extended_weight"))) is not None:
        return stored
    own = _pounds(text_at(row, "weight") or text_at(row, "base_weight")) or 0
    quantity = number_at(row, "quantity")
    whole = own + sum(map(_weight_of, tables_at(row, "children")))
    return min(1e15, whole * max(0, ("children" in row) if quantity is None else quantity))


def _at_level(by_encumbrance: object, level: int) -> float | None:
    return number_at(by_encumbrance[level]) if isinstance(by_encumbrance, list) and by_encumbrance[level:] else None


def _is_worn_down(attributes: dict[str, Table]) -> bool:
    """Any pool may halve Move and Dodge, and one whose maximum is 0 does so from the start."""
    pools = ((number_at(row, "calc", "current"), number_at(row, "calc", "value")) for row in attributes.values())
    return any(now is not None and full is not None and (now < full or now <= 0) for now, full in pools)
