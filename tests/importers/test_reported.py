"""One small file for each kind of layout that is easy to misread, with its right values, in both games."""

import json
from pathlib import Path

import pytest

from campaigns.files.spreadsheet import looks_like_roster, read_roster
from games.gurps4.sheets.anatomy import name_on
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
        "characters": 1,
    }
    stated = {key: value for key, value in expected.items() if key not in ("edition", "attacks", "notes", "gurps4")}
    figures["skills"] = {name: sheet.skills[name] for name in stated.get("skills", ())}
    assert {key: figures[key] for key in stated} == stated
    for attack, wanted in zip(sheet.attacks, expected["attacks"], strict=True):
        assert (wanted["name"] or "attack").lower() in attack.name.lower()
        damage = " ".join(attack.damage.split()[:2])
        assert (attack.skill, damage) == (wanted["level"] or "DX", f"{wanted['damage']} {wanted['type']}")


@pytest.mark.parametrize("name", [name for name, expected in EXPECTED.items() if "gurps4" in expected])
def test_a_reported_file_gives_what_only_the_fourth_edition_has(name):
    expected = dict(EXPECTED[name]["gurps4"])
    (found,) = read_all(next(FOLDER.glob(f"*/{name}")).read_text("utf-8"), FOURTH)
    sheet = sheet_of(found)
    attacks = {attack["name"]: attack for attack in found.raw.get("attacks", [])}
    for attack, keys in expected.pop("attacks", {}).items():
        assert {key: attacks[attack][key] for key in keys} == keys
    for blow, injury in expected.pop("injury", {}).items():
        points, kind, part = blow.split(maxsplit=2)
        assert int(points) - sheet.dr_at(sheet.parts[name_on(sheet.parts, part)], kind) == injury
    assert {key: found.raw.get(key, []) for key in expected} == expected
