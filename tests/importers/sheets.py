"""Small GCS sheets, built to show one thing each."""

import json
from typing import Any

from tests.importers import checks

Table = dict[str, Any]
VALUES = {"st": 11, "dx": 12, "iq": 9, "ht": 13, "will": 9, "basic_speed": 6.25, "basic_move": 6, "hp": 11, "fp": 13}


def attributes(**changes: float | Table) -> list[Table]:
    return [
        {"attr_id": key, "adj": 0, "calc": value if isinstance(value, dict) else {"value": value}}
        for key, value in (VALUES | changes).items()
    ]


def body(*locations: tuple[str, object], key: str = "body_type") -> Table:
    return {key: {"locations": [{"id": name, "calc": {"dr": dr}} for name, dr in locations]}}


def weapon(usage: str = "", level: int = 12, damage: str = "1d cr", **more: object) -> Table:
    return {"usage": usage, "calc": {"level": level, "damage": damage}, **more}


def trait(name: str, *weapons: Table, **more: object) -> Table:
    return {"name": name, "weapons": list(weapons), **more}


def gear(name: str, *weapons: Table, **more: object) -> Table:
    return {"description": name, "quantity": 1, "equipped": True, "weapons": list(weapons), **more}


def sheet(**changes: object) -> Table:
    """A key set to None is left out."""
    plain = {
        "version": 5,
        "profile": {"name": "Ferryman"},
        "attributes": attributes(),
        "settings": body(("skull", {"all": 4}), ("torso", {"all": 2})),
        "calc": {"thrust": "1d-1", "swing": "1d+1", "dodge": [9, 8, 7, 6, 5], "move": [6, 4, 3, 2, 1]},
    }
    return {key: value for key, value in (plain | changes).items() if value is not None}


def read(sheets=checks.RABBITS, keep_dodge=False, **changes):
    return checks.read(json.dumps(sheet(**changes)), sheets, keep_dodge, "ferry")


FERRYMAN = sheet(
    traits=[trait("Greed")],
    equipment=[gear("Oar", weapon(damage="1d+2 cr"), calc={"extended_weight": "30 lb"})],
)
"""The sheet that the manual's guide imports."""
