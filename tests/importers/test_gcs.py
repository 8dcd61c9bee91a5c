import json

import pytest

from engine.refusal import Refusal
from games.gurps_common.readers.gcs.sheet import looks_like_gcs, read_gcs
from tests.importers.checks import attacks, told
from tests.importers.sheets import attributes, body, gear, read, sheet, trait, weapon


def test_stored_figures_are_taken_and_not_worked_out():
    assert read().raw == {
        "name": "Ferryman",
        "attributes": {"ST": 11, "DX": 12, "IQ": 9, "HT": 13},
        "hp": 11,
        "speed": 6.25,
        "move": 6,
        "dodge": 6,
        "dr": 2,
        "thrust": "1d-1",
        "swing": "1d+1",
        "notes": "FP 13",
    }


def test_dodge_loses_three_unless_it_is_to_be_kept():
    assert told(read(), "Dodge 9 became 6")
    assert read(keep_dodge=True).raw["dodge"] == 9


@pytest.mark.parametrize("pool", ["hp", "fp"])
def test_a_sheet_saved_wounded_or_tired_comes_in_healthy(pool):
    calc = {"dodge": [6], "move": [3], "dodge_bonus": 1}
    found = read(attributes=attributes(**{pool: {"value": 11, "current": 2}}), calc=calc)
    assert (found.raw["hp"], found.raw["move"], found.raw["dodge"]) == (11, 6, 7)
    assert told(found, "2 of 11", "healthy")


@pytest.mark.parametrize(
    ("weights", "move", "dodge"),
    [
        (["24 lb"], 6, 6),
        (["20 lb", "4.5 lb"], 4, 5),
        (["25 kg"], 3, 4),
        (["1,000 lb"], 1, 2),
        (["384 oz", "odd"], 6, 6),
    ],
)
def test_move_and_dodge_are_those_of_the_load(weights, move, dodge):
    calc = {"basic_lift": "24 lb", "dodge": [9, 8, 7, 6, 5], "move": [6, 4, 3, 2, 1]}
    load = [gear("Sack", calc={"extended_weight": weight}) for weight in weights]
    found = read(calc=calc, equipment=load, other_equipment=[gear("Anvil", calc={"extended_weight": "500 lb"})])
    assert (found.raw["move"], found.raw["dodge"]) == (move, dodge)
    assert told(found, "encumbrance") == (move < 6)


def test_a_load_counts_also_on_a_sheet_that_is_wounded_or_stores_no_weights():
    pack = gear("Pack", weight="5 lb", children=[gear("Brick", weight="5 lb", quantity=4)])
    found = read(
        attributes=attributes(hp={"value": 11, "current": 2}), calc={"dodge": [5, 4], "move": [3, 2]}, equipment=[pack]
    )
    assert (found.raw["move"], found.raw["dodge"]) == (4, 5)


def test_optional_specializations_keep_skills_apart():
    skills = [
        {"name": "Physics", "optional_specialization": field, "calc": {"level": 12}}
        for field in ("Acoustics", "Optics")
    ]
    assert list(read(skills=skills).raw["skills"]) == ["Physics (Acoustics)", "Physics (Optics)"]


def test_a_scratch_leaves_the_stored_dodge():
    assert read(attributes=attributes(hp={"value": 11, "current": 10}), calc={"dodge": [8]}).raw["dodge"] == 5


def test_early_version_2_has_no_top_level_results():
    settings = body(("torso", 3), key="hit_locations")
    found = read(version=2, type="character", calc=None, settings=settings, advantages=[trait("Combat Reflexes")])
    assert (found.raw["dodge"], found.raw["dr"]) == (7, 3)
    assert "thrust" not in found.raw


def test_strength_beyond_the_table_gets_an_estimate():
    found = read(attributes=attributes(st=70), calc=None)
    assert (found.raw["thrust"], found.raw["swing"]) == ("8d", "10d")
    assert told(found, "estimated")


def test_a_multiplied_thrust_becomes_plain_dice():
    found = read(calc={"thrust": "6dx2", "swing": "100dx9"})
    assert (found.raw["thrust"], found.raw.get("swing")) == ("12d", None)
    assert told(found, "6dx2 became 12d")


def test_attribute_rows_are_found_by_id_among_separators():
    assert read(attributes=[{"attr_id": "line"}, *reversed(attributes())]).raw == read().raw


def test_zero_is_real_and_less_is_raised():
    found = read(attributes=attributes(st=-2, iq=0, hp=0))
    assert (found.raw["attributes"]["ST"], found.raw["attributes"]["IQ"], found.raw["hp"]) == (0, 0, 1)
    assert told(found, "hit points 0 became 1")


def test_will_is_an_offset_from_iq():
    assert read(attributes=attributes(will=12)).raw["will"] == 3


def test_names_are_made_valid():
    assert read(profile={}).raw["name"] == "ferry"
    assert read(profile={"name": 'Jo "Oar"\nLund\x1b'}).raw["name"] == "Jo 'Oar' Lund"
    assert told(read(profile={"name": "x" * 99}), "at most 60")


def test_a_body_without_a_torso_has_no_dr():
    found = read(settings=body(("shell", {"all": 5})))
    assert "dr" not in found.raw
    assert told(found, "no torso")
    assert "DR 5 on the shell" in found.raw["notes"]


def test_the_first_of_several_torsos_counts():
    assert read(settings=body(("torso", {"all": 1}), ("torso", {"all": 7}))).raw["dr"] == 1


def test_dr_against_one_type_is_an_offset_and_becomes_a_note():
    found = read(settings=body(("torso", {"all": 4, "crushing": -2})))
    assert found.raw["dr"] == 4
    assert "DR 2 against cr" in found.raw["notes"]


def test_combat_reflexes_count_at_any_depth_unless_disabled():
    inside = [trait("Soldier", children=[trait("Combat Reflexes")])]
    assert read(traits=[trait("Lens", children=inside)]).raw["combat_reflexes"]
    assert "combat_reflexes" not in read(traits=[trait("Lens", children=inside, disabled=True)]).raw


def test_a_carnivore_is_one_only_if_a_trait_says_so():
    assert read(traits=[trait("Restricted Diet", local_notes="Carnivore")]).raw["carnivore"]
    assert "carnivore" not in read(traits=[trait("Phobia", local_notes="Carnivores")]).raw


def test_skills_and_spells_keep_their_specialties_and_unique_names():
    guns = {"name": "Guns", "specialization": "@Kind@", "replacements": {"Kind": "Rifle"}, "calc": {"level": 14}}
    others = [{"name": name, "calc": {"level": level}} for name, level in [("Row", 9), ("row", 11), ("DX", 12)]]
    skills = [{"name": "Combat", "children": [guns]}, *others, {"name": "Juggling"}]
    found = read(skills=skills, spells=[{"name": "Fog", "calc": {"level": 13}}])
    assert found.raw["skills"] == {"Guns (Rifle)": 14, "Row": 11, "Fog": 13}
    assert told(found, "Juggling")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"traits": [trait("Form", disabled=True, children=[trait("Pike", weapon())])]}, "Form is disabled"),
        ({"other_equipment": [gear("Pike", weapon())]}, "not carried"),
        ({"equipment": [gear("Pike", weapon(), equipped=None)]}, "not equipped"),
        ({"equipment": [gear("Pike", weapon(), quantity=0)]}, "quantity 0"),
        ({"equipment": [gear("Pike", weapon(), quantity=None, calc={})]}, "quantity 0"),
        ({"equipment": [gear("Pike", weapon(hide=True))]}, "hidden"),
        ({"equipment": [gear("Belt", equipped=False, children=[gear("Pike", weapon())])]}, "Belt is not equipped"),
    ],
)
def test_a_weapon_out_of_use_is_skipped_with_its_reason(changes, reason):
    found = read(**changes)
    assert attacks(found) == []
    assert told(found, "skipped Pike", reason)


def test_an_old_container_needs_no_quantity():
    bag = gear("Bag", quantity=None, calc={}, children=[gear("Sap", weapon())])
    assert attacks(read(version=2, equipment=[bag])) == [("Sap", 12, "1d cr")]


def test_real_teeth_get_the_name_bite_before_the_stock_attack():
    stock = trait("Natural Attacks", weapon("Bite"), weapon("Punch"), weapon("Kick"))
    found = read(traits=[stock, trait("Teeth, Sharp", weapon("Bite", 14, "1d cut")), trait("Quadruped")])
    assert [name for name, _, _ in attacks(found)] == ["Bite", "Natural bite", "Punch", "Kick"]
    assert found.raw["attacks"][0]["damage"] == "1d cut"
    assert [attack["name"] for attack in found.raw["attacks"] if attack.get("kick")] == ["Kick"]
    assert told(found, "Punch", "without hands")


def test_attack_names_are_short_and_unique():
    knife = gear("Long Knife, Fine", weapon("Swung"), weapon("Thrust"))
    striker = trait("Crushing Striker (@Part@)", weapon(), replacements={"Part": "Tail"})
    oars = [gear("Oar", weapon(level=level)) for level in (10, 11)]
    found = read(traits=[striker, trait("Fear", weapon())], equipment=[knife, *oars])
    names = ["Tail", "Fear attack", "Long Knife swung", "Long Knife thrust", "Oar", "Oar 2"]
    assert [name for name, _, _ in attacks(found)] == names


def test_identical_weapons_come_in_once():
    found = read(equipment=[gear("Oar", weapon())] * 2)
    assert len(attacks(found)) == 1
    assert told(found, "twice")


@pytest.mark.parametrize("damage", ["1d+2(2) pi+", "6dx2(0.5) pi++", "1d pi-", "4(100) cr", "2 burn", "1d+1", "2"])
def test_stored_damage_is_kept_as_it_is(damage):
    assert attacks(read(equipment=[gear("Gun", weapon(damage=damage))])) == [("Gun", 12, damage)]


@pytest.mark.parametrize(
    ("stored", "rolled"),
    [
        ("2d cr ex [2d cut]", "2d cr"),
        ("1d-2 cr + Paralysis", "1d-2 cr"),
        ("1d-1 +paralysis", "1d-1"),
        ("1d(5) cold", "1d(5)"),
        ("1d-4 imp (may stick)", "1d-4 imp"),
        ("1 HP", "1"),
    ],
)
def test_a_rider_goes_to_the_notes_and_the_dice_stay(stored, rolled):
    found = read(equipment=[gear("Bomb", weapon(damage=stored))])
    assert attacks(found) == [("Bomb", 12, rolled)]
    assert stored in found.raw["notes"]
    assert told(found, "Bomb", "notes")


UNROLLABLE = ["", "-", "tox", "(5)", "Special cr", "1d burn/point", "1d cr ex/2 points", "2d-1 ctrl", "2d10", "999d"]


@pytest.mark.parametrize("mode", [{}, {"calc": {}}, weapon(level=0), *(weapon(damage=text) for text in UNROLLABLE)])
def test_an_attack_that_cannot_be_rolled_is_a_note(mode):
    found = read(spells=[trait("Hex", mode)])
    assert attacks(found) == []
    assert "Hex" in found.raw["notes"]
    assert told(found, "Hex is kept as a note")


def test_long_notes_are_cut():
    assert told(read(notes=[{"markdown": "word " * 5000}]), "cut at 10,000")


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        ('<?xml version="1.0"?>\n<character version="4"/>', "without ST, DX, IQ and HT"),
        ("<character><ST>", "not valid XML"),
        ('<!DOCTYPE character [<!ENTITY a "b">]><character/>', "document type"),
        (
            f"<character><skill_list>{'<skill_container>' * 99}{'</skill_container>' * 99}</skill_list></character>",
            "nested",
        ),
        ("<equipment_list/>", "equipment list"),
        ("<svg/>", "not a GCS character sheet"),
        ('{"version": 5', "not valid JSON"),
        (sheet(version=6), "version 6"),
        (sheet(attributes=[]), "without stored values"),
        ({"type": "template", "version": 4}, "template"),
        ({"version": 5, "traits": []}, "template"),
        ({"type": "equipment_list", "version": 2, "rows": []}, "equipment list"),
        ({"version": 5, "rows": [{"id": "e1"}]}, "equipment list"),
        ({"name": "x"}, "not a GCS character sheet"),
    ],
)
def test_other_forms_are_named(document, reason):
    text = document if isinstance(document, str) else json.dumps(document)
    assert looks_like_gcs(text)
    with pytest.raises(Refusal, match=reason):
        read_gcs(text, takes_old_forms=True)


@pytest.mark.parametrize("text", ["", "name,ST", "Rat\nST 2", '[[characters]]\nname = "x"', "<b>Rat</b> ST 2"])
def test_other_text_is_not_taken_for_gcs(text):
    assert not looks_like_gcs(text)
