"""What only the fourth edition's sheet has room for, from GCS and from stat blocks."""

import pytest

from games.gurps4.rules.body import USUAL_BODY
from games.gurps4.rules.weapons import parries_of
from tests.importers import checks
from tests.importers.checks import FOURTH, attacks, sheet_of, told
from tests.importers.sheets import attributes, gear, read, trait, weapon

HEAD = "Reeve\nST 12; DX 11; IQ 10; HT 13\n"


def place(name, roll, penalty, **dr):
    calc = {"roll_range": roll, "dr": {"all": 0, **dr}}
    return {"id": name.split()[-1].lower(), "table_name": name, "hit_penalty": penalty, "calc": calc}


def with_body(*places):
    return read(FOURTH, settings={"body_type": {"roll": "3d", "locations": list(places)}})


def test_the_stored_figures_come_in_as_they_are():
    found = read(FOURTH, attributes=attributes(per=12), profile={"name": "Ferryman", "SM": 1})
    stated = {key: found.raw[key] for key in ("hp", "fp", "will", "per", "sm", "speed", "move", "dodge")}
    assert stated == {"hp": 11, "fp": 13, "will": 9, "per": 12, "sm": 1, "speed": 6.25, "move": 6, "dodge": 9}


def test_a_body_of_its_own_keeps_its_table_and_its_dr_by_place_and_type():
    found = with_body(
        place("Skull", "3-4", -7, all=3),
        place("Fin", "5-6", -4, all=1),
        place("Torso", "7-12", 0, all=4, crushing=-2, fire=5),
        place("Fin", "13-18", -4, all=1),
        place("Vitals", "-", -3),
    )
    sheet = sheet_of(found)
    assert (sheet.parts["fin"].rolls, sheet.parts["fin"].kind) == ((5, 6, *range(13, 19)), "extremity")
    assert {name: sheet.dr_at(each) for name, each in sheet.parts.items()} == {
        "skull": 3,
        "fin": 1,
        "torso": 4,
        "vitals": 0,
    }
    assert sheet.dr_at(sheet.torso, "cr") == 2
    assert "DR 9 against fire" in found.raw["notes"]


def test_a_persons_table_is_the_usual_body_and_its_skull_is_not_counted_twice():
    rolls = {each.name: ", ".join(map(str, each.rolls)) for each in USUAL_BODY}
    places = [
        place(each.name, rolls[each.name], each.penalty, all=2 * (each.kind == "skull") + 1) for each in USUAL_BODY
    ]
    sheet = sheet_of(with_body(*places))
    assert sheet.body == ()
    assert [sheet.dr_at(sheet.parts[name]) for name in ("skull", "torso", "eye")] == [3, 1, 1]


def test_parries_block_and_shield_are_the_stored_ones():
    swing = {"usage": "Swung", "damage": {"st": "sw"}, "calc": {"level": 12, "damage": "2d cut", "parry": "12U"}}
    bash = {"calc": {"level": 12, "damage": "1d cr", "parry": "No", "block": "11"}}
    bonus = [{"type": "attribute_bonus", "attribute": name, "amount": 2} for name in ("dodge", "parry", "block")]
    sheet = sheet_of(read(FOURTH, equipment=[gear("Axe", swing), gear("Round Shield", bash, features=bonus)]))
    assert (sheet.full_block, sheet.db, sheet.full_dodge) == (11, 2, 9)
    assert [(parry.item, parry.score, parry.unbalanced) for parry in parries_of(sheet)][:-1] == [("Axe", 12, True)]
    assert [(attack.swung, attack.uses) for attack in sheet.attacks] == [(True, "right"), (False, "left")]


@pytest.mark.parametrize(
    ("stored", "keys"),
    [
        (
            {
                "accuracy": "2",
                "range": "120/1,300",
                "rate_of_fire": "3",
                "shots": "8+1(3)",
                "bulk": "-2",
                "recoil": "4",
            },
            {"acc": 2, "range": "120/1300", "rof": 3, "shots": 9, "reload": 3, "bulk": -2, "rcl": 4},
        ),
        (
            {"range": "40/800", "rate_of_fire": "2x11", "shots": "6(3i)", "recoil": "1/7", "strength": "11†"},
            {"range": "40/800", "rof": "2x11", "shots": 6, "reload": 18, "rcl": 1, "uses": "both"},
        ),
        ({"range": "x0.5/x1", "shots": "T(1)"}, {"range": "5.5/11", "thrown": True}),
        ({"range": "20", "accuracy": "Jet", "rate_of_fire": "Jet"}, {"range": "20"}),
        ({"range": "9/90", "defaults": [{"name": "Bow"}]}, {"range": "9/90", "blockable": True}),
    ],
)
def test_a_ranged_weapon_has_its_figures(stored, keys):
    (attack,) = read(FOURTH, equipment=[gear("Gun", weapon(id="W1", **stored))]).raw["attacks"]
    assert attack == {"name": "Gun", "skill": 12, "damage": "1d cr", **keys}


def test_the_traits_that_count_have_their_levels_and_modifiers():
    modifiers = [{"name": "Diffuse", "disabled": True}, {"name": "Unliving"}, {"name": "No Brain"}]
    traits = [trait("Injury Tolerance", modifiers=modifiers), trait("Hard to Kill", levels="2"), trait("Greed")]
    found = read(FOURTH, traits=[*traits, trait("Unfazeable", disabled=True)])
    has = sheet_of(found).has
    assert (has.tolerances, has.hard_to_kill, has.unfazeable) == ({"unliving", "no brain"}, 2, False)
    assert told(found, "no rule here", "Greed")


def test_damage_that_cannot_be_rolled_blocks_nothing():
    found = read(FOURTH, spells=[trait("Hex", weapon(damage="1d burn/point"))], traits=[trait("Aim", weapon())])
    assert attacks(found) == [("Aim attack", 12, "1d cr")]
    assert told(found, "Hex is kept as a note")


def test_a_stat_block_gives_what_it_states():
    found = checks.read(
        HEAD + "HP 14; Will 11; Per 12; FP 9; SM -1\nDodge 9; Parry 10U (axe); Block 9\n"
        "Axe (12): 2d cut, Reach 1; or thrown 2d cut, Acc 2, Range 12/18.\nKnife (14): 1d-1 imp.\n"
        "Carbine (13): 4d pi, Acc 4, Range 300/2,000, RoF 10, Shots 20+1(3), Bulk -4, Rcl 2.\n"
        "Traits: Hard to Kill 2 [4]; Injury Tolerance (Unliving, No Brain).\n"
        "Skills: Shield-10.\nGear: Small Shield (DB 1).",
        FOURTH,
    )
    sheet = sheet_of(found)
    assert (sheet.hp, sheet.will, sheet.per, sheet.fp, sheet.sm, sheet.dodge, sheet.block, sheet.db) == (
        14,
        11,
        12,
        9,
        -1,
        9,
        9,
        1,
    )
    assert [(parry.item, parry.score, parry.unbalanced) for parry in parries_of(sheet)][:-1] == [("Axe", 10, True)]
    _, thrown, _, carbine = sheet.attacks
    assert (thrown.thrown, thrown.acc, thrown.max_range) == (True, 2, 18)
    assert (carbine.max_range, carbine.rof, carbine.shots, carbine.reload, carbine.rcl, carbine.bulk) == (
        2000,
        10,
        21,
        3,
        2,
        -4,
    )
    assert (sheet.has.hard_to_kill, sheet.has.tolerances) == (2, {"unliving", "no brain"})


def test_what_a_stat_block_leaves_out_is_guessed_aloud():
    found = checks.read(HEAD + "Bow (12): 1d imp\nClub (12): 1d cr\nBite (12): 1d cut", FOURTH)
    assert [(attack.max_range, attack.parry) for attack in sheet_of(found).attacks] == [(200, None), (0, 0), (0, None)]
    assert told(found, "Bow", "200 yards")
    assert told(found, "Club is taken to parry")
