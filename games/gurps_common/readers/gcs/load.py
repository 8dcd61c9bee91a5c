"""How much a GCS character carries, and what that leaves of Move and Dodge."""

import math
import re
from typing import NamedTuple

from games.gurps_common.readers.foreign_sheet import FOURTH_EDITION_DODGE, ForeignSheet, move_under_load
from games.gurps_common.readers.gcs.rows import GcsTable, at, is_old, number_at, tables_at, text_at

_LOADS = {"no": 1, "light": 2, "medium": 3, "heavy": 6, "extra-heavy": math.inf}
"""The most that each level of encumbrance allows, in Basic Lifts."""
_POUNDS = {"": 1, "lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "kg": 2, "g": 2 / 1000, "tn": 2000, "t": 2000}
"""The pounds in each unit of weight. GCS takes a kilogram as two."""
_WEIGHT = re.compile(r"(\d{1,12}(?:\.\d{1,9})?) ?([a-z#]{0,3})", re.ASCII)
"""A number and its unit."""


class Load(NamedTuple):
    """What someone carries, and their level of encumbrance."""

    pounds: float
    level: int


def load_of(sheet: GcsTable, strength: float) -> Load:
    carried = round(sum(map(_weight_of, tables_at(sheet, "equipment"))), 4)
    lift = _pounds(text_at(sheet, "calc", "basic_lift")) or strength**2 / 5
    for level, most in enumerate(_LOADS.values()):
        if carried <= round(most * lift, 4):
            return Load(carried, level)
    return Load(carried, len(_LOADS) - 1)


def add_move_and_dodge(
    foreign: ForeignSheet, sheet: GcsTable, attributes: dict[str, GcsTable], has_combat_reflexes: bool
) -> None:
    """Takes the stored figures for the load carried, unless they are missing or were lowered by wounds."""
    figures = foreign.figures
    carried, level = load_of(sheet, figures.get("ST", 10))
    speed = figures.get("speed", (figures.get("DX", 10) + figures.get("HT", 10)) / 4)
    dodge = _unloaded_dodge(sheet, attributes, speed, has_combat_reflexes)
    healthy = {"move": move_under_load(figures.get("move", speed), level), "dodge": max(1, dodge // 1 - level)}
    for key, figure in healthy.items():
        stored = _at_level(at(sheet, "calc", key), level)
        label = key.capitalize()
        figures[key] = figure
        if stored is None:
            if not is_old(sheet):
                foreign.tell(f"the sheet stores no {label}; {figure:g} is worked out from its Speed and load")
        elif _is_worn_down(attributes) and stored < figure and stored <= figure // 2 + 1:
            foreign.tell(f"the stored {label} {stored:g} was lowered by wounds or fatigue; it is {figure:g}")
        else:
            figures[key] = stored
    if level:
        figures["encumbrance"] = level
        load = f"{carried:g} lb is {list(_LOADS)[level]} encumbrance"
        foreign.tell(f"{load}, so Move is {figures['move']:g} and Dodge {figures['dodge']:g}")


def _unloaded_dodge(sheet: GcsTable, attributes: dict[str, GcsTable], speed: float, has_combat_reflexes: bool) -> float:
    base = number_at(attributes, "dodge", "calc", "value")
    if base is None:
        base = speed + FOURTH_EDITION_DODGE
    bonus = number_at(sheet, "calc", "dodge_bonus")
    if bonus is None:
        bonus = int(has_combat_reflexes)
    return base + bonus


def _pounds(written: str) -> float | None:
    match = _WEIGHT.fullmatch(written[:40].lower().replace(",", "").strip())
    if not match or match[2] not in _POUNDS:
        return None
    return float(match[1]) * _POUNDS[match[2]]


def _weight_of(row: GcsTable) -> float:
    """Returns the pounds of a piece of gear, with its contents."""
    stored = _pounds(text_at(row, "calc", "extended_weight"))
    if stored is not None:
        return stored
    own = _pounds(text_at(row, "weight") or text_at(row, "base_weight")) or 0
    whole = own + sum(map(_weight_of, tables_at(row, "children")))
    quantity = number_at(row, "quantity")
    if quantity is None:
        quantity = 1 if "children" in row else 0  # Only old containers have no quantity by design.
    return min(1e15, whole * max(0, quantity))


def _at_level(by_encumbrance: object, level: int) -> float | None:
    if isinstance(by_encumbrance, list) and level < len(by_encumbrance):
        return number_at(by_encumbrance[level])
    return None


def _is_worn_down(attributes: dict[str, GcsTable]) -> bool:
    """Says whether a pool may have halved Move and Dodge. One whose maximum is 0 does so from the start."""
    for row in attributes.values():
        current = number_at(row, "calc", "current")
        full = number_at(row, "calc", "value")
        if current is not None and full is not None and (current < full or current <= 0):
            return True
    return False
