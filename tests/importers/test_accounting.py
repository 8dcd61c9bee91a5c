"""Every word of a stat block becomes a figure, or is named as one that did not."""

import re
from pathlib import Path

import pytest

from tests.importers.checks import FOURTH, attacks, read, read_all, told

HEAD = "Reeve\nST 12; DX 11; IQ 10; HT 13\n"
GRIDS = Path(__file__).parent / "reported" / "grids"


def suspects(found):
    return [piece.text for piece in found.unread if piece.looks_like_figure]


@pytest.mark.parametrize("name", ["dr-places", "parry-list", "wrapped-attack", "wrapped-figure", "loose-skills"])
def test_a_strange_word_anywhere_is_on_the_sheet_or_is_unread(name):
    text = (GRIDS / f"{name}.txt").read_text("utf-8")
    for gap in re.finditer(r"\s", text):
        (found,) = read_all(f"{text[: gap.start()]} zzyzx{text[gap.start() :]}", FOURTH)
        assert "zzyzx" in str([{**found.raw, "notes": ""}, [piece.text for piece in found.unread]]), gap


@pytest.mark.parametrize(
    ("text", "suspect"),
    [
        ("Dodge 9 (11 in the water)", "Dodge 9 (11 in the water)"),
        ("HP 14; Will 10; HP 20", "HP 20"),
        ("HP varies", "HP varies"),
        ("DR 15 (halved by silver)", "DR 15 (halved by silver)"),
        ("DR 1\nDR 6 on its shell", "DR 6 on its shell"),
        ("Arm Lock (14): 1d+3 control.", "Arm Lock (14): 1d+3 control"),
        ("Horn (12): 1d imp (charging: 2d imp).", "(charging: 2d imp)"),
        ("Traits: Fit; Dodge 11", "Dodge 11"),
        ("Parry 10 (Axe), 9 (Net)\nAxe (14): 2d cut", "9 (Net)"),
        ("In its lair is a breastplate with DR 5.", "In its lair is a breastplate with DR 5"),
    ],
)
def test_what_looks_like_a_figure_and_is_none_comes_first_in_the_report(text, suspect):
    found = read(HEAD + text, FOURTH)
    assert suspects(found) == [suspect]
    assert found.notices[0] == f"NOT UNDERSTOOD, and kept as a note: {suspect}"


def test_plain_words_are_named_but_raise_no_alarm():
    found = read(HEAD + "Bite (12): 1d cut. Reach C.\nIt hates geese.\nGear: rope; Small Shield (DB 1)", FOURTH)
    assert suspects(found) == []
    assert told(found, "only words", "It hates geese", "rope")


@pytest.mark.parametrize(
    ("text", "dr"),
    [
        ("DR 8 (does not protect against silver)", {"all": {"all": 8}}),
        ("DR 6 except against crushing", {"all": {"all": 6, "cr": 0}}),
        ("DR: torso 6/2*, arms 3", {"torso": {"all": 6, "cr": 2}, "arms": {"all": 3}}),
        ("DR 4/1 (torso/legs)", {"torso": {"all": 4}, "legs": {"all": 1}}),
        ("Dodge 8\nIts hide can be made into a coat that gives\nDR 3 to the torso.", None),
    ],
)
def test_dr_with_exceptions_and_places(text, dr):
    assert read(HEAD + text, FOURTH).raw.get("dr") == dr


@pytest.mark.parametrize(
    "parries", ["Parry: Axe 11U, Knife 9", "Parry 11U/9 (Axe/Knife)", "Parry (Knife): 9 Parry (Axe): 11U"]
)
def test_each_parry_goes_to_its_weapon(parries):
    found = read(f"{HEAD}{parries}\nAxe (14): 2d cut\nKnife (16): 1d imp", FOURTH)
    assert [(attack["parry"], attack["final_parry"]) for attack in found.raw["attacks"]] == [("0U", 11), ("0", 9)]


@pytest.mark.parametrize(
    "text",
    [
        "Weapon (12): Club, 1d+2 crushing; knife, 1d-1 cutting.",
        "Melee Weapon (12): Usually a Club (1d+2 cr) or knife (1d-1 cut). Reach 1.",
        "Club (12): one die plus 2\ncrushing.\nknife (12): 1 die - 1 cut",
    ],
)
def test_weapons_in_lists_and_in_words(text):
    assert attacks(read(HEAD + text)) == [("Club", 12, "1d+2 cr"), ("knife", 12, "1d-1 cut")]


@pytest.mark.parametrize(
    "front", ["Sample Stats – Fen Adder ", "Example: Fen Adder\n", "Stats for the Fen Adder\n", "Fen Adder Stats: "]
)
def test_a_caption_is_not_the_name(front):
    assert read(front + "ST: 4 DX: 13 IQ: 2 HT: 11").raw["name"] == "Fen Adder"


def test_front_matter_and_an_odd_column_are_accounted_for():
    matter = "---\ntitle: Bog Wight\ndr: 4\ntags: undead\n---\n"
    table = "| Stat | Value | At +3 |\n|---|---|---|\n| ST | 15 | |\n| DX | 12 | |\n| IQ | 8 | |\n| HT | 13 | |\n"
    found = read(matter + table, FOURTH)
    assert (found.raw["name"], found.raw["attributes"]["ST"]) == ("Bog Wight", 15)
    assert suspects(found) == ["dr: 4"]
    assert told(found, "only words", "tags: undead", "At +3")


def test_a_remark_in_a_heading_is_accounted_for_but_a_cost_is_not():
    found = read(HEAD + "Attacks (all 2d+1 by night):\nClaw (14): 1d cut\nSkills (12 pts): Stealth-13", FOURTH)
    assert suspects(found) == ["all 2d+1 by night"]
    assert not any("12 pts" in notice for notice in found.notices)


@pytest.mark.parametrize("defenses", ["Dodge: 7 Parry: N/A DR: 1", "Dodge/Parry/Block: 7/-/-", "Dodge 7; Parry NA"])
def test_a_creature_with_no_parry_cannot_parry(defenses):
    found = read(f"{HEAD}{defenses}\nBite (12): 1d cut\nSkills: Brawling-12", FOURTH)
    assert (found.raw["dodge"], found.raw["traits"]) == (7, ["Cannot Parry"])
    assert told(found, "no Parry")


def test_a_weapons_own_parry_outweighs_a_blank_one():
    found = read(HEAD + "Dodge 7; Parry -\nAxe (12): 1d cut, Parry 10", FOURTH)
    assert (found.raw.get("traits"), found.raw["attacks"][0]["final_parry"]) == (None, 10)


def test_no_blank_figure_is_worked_out_in_silence():
    found = read(HEAD + "Will N/A; Move none; Dodge -", FOURTH)
    assert [found.raw.get(key) for key in ("will", "move", "dodge")] == [None, 0, None]
    assert all(told(found, label) for label in ("Will", "Move", "Dodge"))
