"""What imported sheets and dungeons would fill the screen with, and the stock kind that looks like one of them."""

import pytest
import tomli_w

from referee.preparing.imports import Choices, Document, import_documents
from referee.preparing.subjects import encounter_form
from tests.demos import every_game
from tests.map.grounds import on_a_map

LONG_NAME = "Gracious Mother Lunthilde of Dabben-Velben"
ROOM_KEY = "\n".join(f"Room {number} holds a rotten trunk" for number in range(20))


def campaign(rules, name="Ann", notes=""):
    document = on_a_map(rules, Ann="B2", Orc="C2")
    document["characters"][0] |= {"name": name, "notes": notes}
    document["encounters"][0]["with"][0]["name"] = name
    document["encounters"][0]["notes"] = ROOM_KEY
    return document


def on_screen(seat, tmp_path, document):
    path = tmp_path / "tomb.toml"
    path.write_text(tomli_w.dumps(document), "utf-8")
    return seat("play", path, "--dice", "app")


@every_game
def test_a_very_long_name_is_short_in_plans_the_story_and_the_recap(seat, tmp_path, rules):
    gm = on_screen(seat, tmp_path, campaign(rules, LONG_NAME))
    gm.type("start here\n")
    assert "Lunthilde" in gm.type("Lunthilde go E5").split("\n")[-3]
    screens = [gm.text, gm.type("\n"), gm.type("round\n"), gm.type("end\nrecap\n")]
    assert "Lunthilde met Orc" in screens[-1]
    assert not any("Dabben" in screen.partition("The party now")[0] for screen in screens)


def test_json_keeps_whole_names_and_notes(table):
    story = " ".join(table(campaign("gurps4", LONG_NAME), dice="app").do("start here")["story"])
    assert LONG_NAME in story and "Room 19" in story


@every_game
def test_a_room_key_and_a_sheets_long_notes_wait_to_be_asked_for(seat, tmp_path, rules):
    gm = on_screen(seat, tmp_path, campaign(rules, notes="\n".join(["Rope"] * 40)))
    assert "trunk" not in gm.type("start here\n")
    gm.size = (80, 60)
    notes = gm.type("notes\n")
    assert "Room 19" in notes and "Rope" not in notes
    assert "Longer notes, which notes NAME shows: Ann" in notes
    assert gm.type("notes Ann\n").count("Rope") == 40


@every_game
def test_a_stock_kind_is_not_taken_for_an_own_one_in_silence(table, rules):
    kind = table(campaign(rules)).referee.game.sheets.usual_foe
    own = f"v2_{kind.lower()}"
    document = campaign(rules, own)
    document["encounters"][0]["with"] = [kind, "Orc"]
    game = table(document, dice="app")
    warning = f"{kind} is the stock kind, not your {own}"
    assert warning in game.preview("forecast here")
    form = encounter_form(game.referee, "here")
    assert f"STOCK, not {own}" in form.read(form.raw, []).derived["with", kind.lower()]
    assert warning in game.do("start here")["story"]
    assert warning in game.preview(f"add {kind}")
    assert warning in game.do(f"add {kind}")["story"]
    assert "stock" not in game.preview(f"add {own}")


@pytest.mark.parametrize("copies", [1, 2])
def test_an_import_gives_its_advice_once_and_apart(table, copies):
    game = table("gurps4")
    sheet = b'{"version": 5, "profile": {"tech_level": "3"}, "attributes": [{"attr_id": "st", "calc": {"value": 20}}]}'
    documents = [Document(name, sheet) for name in ("ogre_v2.gcs", "hulk.gcs")[:copies]]
    report = import_documents(game.referee, documents, Choices(), dry_run=False)
    assert list(report.advice) == [
        "First aid is of tech level 8; for these sheets, set tech level to 3 in options",
        "Ogre still means the stock kind; ogre_v2 rename Ogre makes it yours",
    ]
    game.do("ogre_v2 rename Ogre")
    assert game.do("add ogre")["state"]["people"]["Ogre"]["hp"] == 20


@every_game
def test_a_long_walk_is_told_in_a_few_rows_and_the_hint_is_about_exploring(seat, tmp_path, rules):
    hall = "." * 150 + "+.."
    gm = on_screen(seat, tmp_path, on_a_map(rules, hall, Ann="A1", Orc="EW1"))
    screen = gm.type("start here\nAnn go ET1\n\n")
    assert next(iter(gm.world.combatants.values())).place == "ET1"
    assert 0 < screen.count("▎── Round") <= 2
    assert "foes auto" not in screen
