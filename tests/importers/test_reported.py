"""One small file for each kind of layout that is easy to misread, with its right values, in both games."""

import json
from pathlib import Path

import pytest

from campaigns.files.spreadsheet import looks_like_roster, read_roster
from tests.importers.checks import FOURTH, RABBITS, read_all, sheet_of

FOLDER = Path(__file__).parent / "reported"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("sheets", [RABBITS, FOURTH], ids=["gurps", "gurps4"])
@pytest.mark.parametrize("name", EXPECTED)
def test_a_reported_file_gives_its_values(name, sheets):
    text, expected = next(FOLDER.glob(f"*/{name}")).read_text("utf-8"), EXPECTED[name]
    assert looks_like_roster(sheets, text) == name.endswith(".csv")
    house = sheets.build_house({}, [])
    (found,) = read_roster(sheets, house, text, False) if name.endswith(".csv") else read_all(text, sheets)
    sheet, is_fourth = sheet_of(found, sheets), sheets is FOURTH
    figures = {
        **{key.lower(): score for key, score in sheet.attributes.items()},
        "name": found.raw["name"].removeprefix("Human Drover: "),
        "hp": sheet.full_hp,
        "basic_speed": sheet.basic_speed,
        "move": sheet.full_move,
        "dodge": sheet.full_dodge + 3 * (expected["edition"] == "4e" and not is_fourth),
        "dr": sheet.dr_at(sheet.torso) if is_fourth else sheet.dr,
        "pd": int(found.raw.get("notes", "").partition("PD ")[2][:1] or 0) if is_fourth else sheet.pd,
        "will_check": sheet.scores["Will"] if is_fourth else sheet.attributes["IQ"] + sheet.will,
        "skills": sheet.skills,
        "characters": 1,
    }
    stated = {key: value for key, value in expected.items() if key not in ("edition", "attacks", "notes")}
    assert {key: figures[key] for key in stated} == stated
    for attack, wanted in zip(sheet.attacks, expected["attacks"], strict=True):
        assert attack.name.lower().endswith((wanted["name"] or "attack").lower())
        assert (attack.skill, attack.damage) == (wanted["level"] or "DX", f"{wanted['damage']} {wanted['type']}")
