"""Sheets (U4 to U6): what follows from them, how they are written, and that they read back the same."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.sheets.schema import told
from engine.modifiers import trait
from games.gurps4.rules.sheet import House, thrust_and_swing
from games.gurps4.rules.traits import traits_of
from games.gurps4.rules.weapons import weapons_of
from games.gurps4.sheets.format import FourthFormat
from tests.gurps4.moves import fight, page, play
from tests.table import document_for

SHEETS = FourthFormat()


def read(**keys):
    problems = []
    person = SHEETS.read_character({"name": "Ann", **keys}, House(), problems)
    return person, told(problems, None)


def sheet(**keys):
    person, errors = read(**keys)
    assert not errors
    return person.sheet


def dr(own, place, damage_type="cut"):
    return own.dr_at(own.parts[place], damage_type)


@pytest.mark.parametrize(
    ("strength", "dice"),
    [
        (0, "0/0"),
        (1, "1d-6/1d-5"),
        (4, "1d-5/1d-4"),
        (7, "1d-3/1d-2"),
        (9, "1d-2/1d-1"),
        (27, "3d-1/5d+1"),
        (44, "4d+1/7d-1"),
        (50, "5d+2/8d-1"),
        (75, "8d+2/10d+2"),
        (100, "11d/13d"),
        (125, "13d/15d"),
    ],
)
def test_u4_thrust_and_swing(strength, dice):
    assert "/".join(thrust_and_swing(strength)) == dice


def test_u4_an_empty_sheet_is_an_average_person():
    own = sheet()
    assert (own.full_hp, own.full_fp, own.basic_speed, own.full_move, own.full_dodge) == (10, 10, 5, 5, 8)
    assert [(w.name, w.skill.value, w.plain_damage) for w in weapons_of(own).values() if not w.grapples] == [
        ("punch", 10, "1d-3 cr"),
        ("kick", 8, "1d-2 cr"),
    ]


def test_u4_the_heaviest_load_leaves_a_move_of_1():
    own = sheet(attributes={"DX": 8, "HT": 8}, encumbrance=4)
    assert (own.full_move, own.full_dodge) == (1, 3)


@pytest.mark.parametrize(
    ("skills", "punch", "kick"),
    [
        ({"Brawling": 11}, "1d-3 cr", "1d-2 cr"),
        ({"Brawling": 12}, "1d-2 cr", "1d-1 cr"),
        ({"Karate": 10}, "1d-2 cr", "1d-1 cr"),
        ({"Karate": 9}, "1d-3 cr", "1d-2 cr"),
        ({"Boxing": 12}, "1d-1 cr", "1d-2 cr"),
        ({"Brawling": 14, "Karate": 12}, "1d-2 cr", "1d-1 cr"),
    ],
)
def test_u10_the_skill_that_is_rolled_adds_to_unarmed_damage(skills, punch, kick):
    weapons = weapons_of(sheet(skills=skills))
    assert (weapons["punch"].plain_damage, weapons["kick"].plain_damage) == (punch, kick)


def test_u5_the_narrowest_name_gives_the_dr():
    own = sheet(dr={"all": 1, "head": 2, "skull": 3, "arms": 4, "left arm": 5, "torso": {"all": 6, "pi": 9}})
    places = ("neck", "face", "skull", "right_arm", "left_arm", "right_hand", "vitals", "groin", "eye")
    assert [dr(own, place) for place in places] == [1, 2, 5, 4, 5, 1, 6, 1, 0]
    assert (dr(own, "vitals", "pi+"), dr(own, "vitals", "imp")) == (9, 6)


def test_dr_can_be_written_in_one_line():
    assert (
        sheet(dr="3, torso 5, torso cr 2, ra 1").dr
        == sheet(dr={"all": 3, "torso": {"all": 5, "cr": 2}, "right_arm": 1}).dr
    )


def test_u5_a_body_of_its_own_has_kinds_by_name_and_no_bone_of_its_own():
    rows = [("Brain", "3-4"), ("Left Wing", "5-6"), ("Tail", "7"), ("Shell", "8-16"), ("Tail", "17"), ("Foot", "18")]
    own = sheet(body=[{"name": name, "roll": roll} for name, roll in rows], dr=1)
    assert {name: place.kind for name, place in own.parts.items()} == {
        "brain": "skull",
        "left_wing": "limb",
        "tail": "extremity",
        "shell": "torso",
        "right_foot": "extremity",
        "left_foot": "extremity",
    }
    assert (own.parts["tail"].rolls, own.torso.name, dr(own, "brain")) == ((7, 17), "shell", 1)


def test_u6_traits_are_read_as_sheets_write_them():
    has = traits_of(
        ["Hard to Kill 3 [6]", "Very Fit", "extra attack", "Unfit", "Injury Tolerance (Unliving, No Vitals)"]
    )
    assert (has.hard_to_kill, has.extra_attacks, has.tolerances) == (3, 1, {"unliving", "no vitals"})
    assert has.bonuses_to("HT") == (trait("Very Fit", 2),)
    has = traits_of(["Hard to Kill [4]", "Fearlessness (+2)"])
    assert (has.hard_to_kill, has.extra_attacks, has.bonuses_to("fright")) == (1, 0, (trait("Fearlessness", 2),))
    assert sheet(traits="Fit, Injury Tolerance (Diffuse, No Brain)").traits == (
        "Fit",
        "Injury Tolerance (Diffuse, No Brain)",
    )


def test_a_stock_attack_takes_the_sheets_skill_and_strength():
    weapons = weapons_of(
        sheet(attributes={"ST": 12}, skills={"Guns/TL8 (Pistol)": 13}, attacks=["pistol", "bow", "axe 11"])
    )
    assert [weapons[name].skill.value for name in ("pistol", "bow", "axe")] == [13, 6, 11]
    assert weapons["bow"].attack.half_range == 144


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"dr": {"torsoo": 2}}, "did you mean torso?"),
        ({"dr": {"torso": {"blunt": 2}}}, "'blunt' is not a type of damage"),
        ({"dr": "lots"}, "like 2, or torso 4"),
        ({"skills": {"Will": 12}}, "belongs under will"),
        ({"skills": {"A": "B-1", "B": "A-1"}}, "circle"),
        ({"shield": {"skill": "Buckler"}}, "'Buckler' is not an attribute or a skill"),
        ({"crippled": ["wing"]}, "not a place on this body"),
        ({"body": [{"name": "tail", "roll": "1-2"}]}, "totals of 3d"),
        ({"attacks": ["pistl"]}, "did you mean pistol?"),
        ({"attacks": [{"name": "x", "damage": "1d", "parry": "11U"}]}, "goes under final_parry"),
        ({"attacks": [{"name": "x", "damage": "1d", "range": "50/10"}]}, "put the smaller first"),
        ({"attacks": [{"name": "x", "damage": "1d", "rof": 3}]}, "has rof but no range"),
        ({"attacks": [{"name": "x", "damage": "1d", "skill": "Sword"}]}, "'Sword' is not an attribute or a skill"),
    ],
)
def test_a_bad_sheet_is_told_what_would_work(keys, complaint):
    assert complaint in "\n".join(read(**keys)[1])


@pytest.mark.parametrize(
    "raw", [*document_for("gurps4", {}, {})["characters"], *SHEETS.stock["characters"]], ids=lambda raw: raw["name"]
)
def test_a_sheet_reads_back_as_it_is_written(raw):
    person, errors = read(**raw, wounds=3, crippled=["eye"])
    again, more = read(**SHEETS.character_raw(person, House()))
    assert (again, errors, more) == (person, [], [])


def test_a_kind_in_one_line(table):
    game = fight(table, "duel", "add Orc ST 12 dr 2 axe 13, combat reflexes, bite 12 1d-1 cut, Stealth 11", "Orc sheet")
    assert {"DR 2; 4 skull", "axe 13, 1d+4 cut", "bite 12, 1d-1 cut", "Stealth 11"} <= set(page(game))
    assert game["Orc"]["dodge"] == 9


def test_set_means_the_points_that_are_left(table):
    game = table("gurps4")
    play(game, "Oskar hurt 6 right arm", "Oskar set fp 2", "Oskar set max hp 12")
    assert (game["Oskar"]["hp"], game["Oskar"]["fp"], game["Oskar"]["crippled"]) == (6, 2, ["right_arm"])
    play(game, "Oskar set hp 12")
    assert (game["Oskar"]["crippled"], game["Oskar"]["wounds"]) == ([], {})


PLAUSIBLE = {
    "dr": [0, 2, "0, arms 2", {"all": {"cr": 1}}, {"cut": 2, "torso": 0}, {"torso": {}}, {"leg 3": 1, "side cut": 2}],
    "body": [[], ["torso", "leg 3", "side cut"], [{"name": "Hand", "roll": "3, 5-7"}, "torso", "arms", "eyes"]],
    "shield": [{}, {"db": 2}, {"skill": 0}, {"uses": "right"}, {"skill": "DX-4", "uses": "none"}],
    "skills": [{}, {"Shield": 12, "Guns (Rifle)": "DX+1"}],
    "traits": [[], ["Fit", "Fit"], ["Code of Honor (Pirate's; mild), [-5]"]],
    "fp": [0, 3],
    "fatigue": [0, 50],
    "speed": [0, 5.125],
    "attacks": [
        ["rifle", "shotgun 12", "javelin", "punch", "rapier"],
        [{"name": "Kick", "uses": "right", "unarmed": False, "final_parry": 9, "parry": "UF"}],
        [{"name": "jet", "damage": "3", "range": "0/x0.5", "rof": "1x3", "bulk": 2, "parry": False, "final_parry": 9}],
        [{"name": "rock", "damage": "sw+1dx2-1(0.5)", "range": "1,200.5", "weapon": "rock"}],
    ],
}


@given(st.fixed_dictionaries({key: st.sampled_from(values) for key, values in PLAUSIBLE.items()}))
def test_any_plausible_sheet_reads_back_as_it_is_written(keys):
    person, _ = read(**keys)
    assert read(**SHEETS.character_raw(person, House())) == (person, [])
