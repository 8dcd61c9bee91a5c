"""GCS's XML and first JSON version, whose results must be worked out."""

import json

import pytest

from engine.refusal import Refusal
from tests.importers.checks import FOURTH, attacks, read, sheet_of, told

XML = """<?xml version="1.0" encoding="US-ASCII" ?>
<character version="2">
  <profile><name>Ferryman</name><SM>1</SM></profile>
  <HP>2</HP><ST>12</ST><DX>12</DX><IQ>9</IQ><HT>11</HT><will>2</will><speed>0.25</speed><move>1</move>
  <advantage_list>
    <advantage_container><name>Bear blood</name>
      <advantage><name>Strong</name><levels>1</levels>
        <attribute_bonus><attribute>st</attribute><amount per_level="yes">1</amount></attribute_bonus>
        <attribute_bonus><attribute>parry</attribute><amount>1</amount></attribute_bonus>
        <dr_bonus><location>full_body</location><amount>1</amount></dr_bonus>
        <melee_weapon><damage>thr-1 cut</damage><usage>Bite</usage><parry>No</parry>
          <default><type>DX</type></default><default><type>Skill</type><name>Brawling</name></default></melee_weapon>
      </advantage>
    </advantage_container>
    <advantage disabled="yes"><name>Scales</name>
      <dr_bonus><location>torso</location><amount>9</amount></dr_bonus></advantage>
  </advantage_list>
  <skill_list>
    <skill><name>Brawling</name><difficulty>DX/E</difficulty><points>4</points>
      <weapon_bonus><name compare="is">Brawling</name><level compare="at least">2</level>
        <amount per_level="yes">1</amount></weapon_bonus></skill>
    <skill><name>Axe</name><difficulty>DX/A</difficulty><points>2</points></skill>
  </skill_list>
  <equipment_list>
    <equipment state="equipped"><description>Axe</description><quantity>1</quantity><weight units="lbs">40</weight>
      <dr_bonus><location>torso</location><amount>2</amount></dr_bonus>
      <melee_weapon><damage type="cut" st="sw" base="2"/><strength>14</strength><parry>0U</parry>
        <default><type>Skill</type><name>Axe</name></default></melee_weapon></equipment>
    <equipment state="not_carried"><description>Anvil</description><weight>300 lb</weight></equipment>
  </equipment_list>
</character>"""
BITE = {"usage": "Bite", "damage": {"st": "thr", "base": "-1", "type": "cut"}}
AXE = {"damage": {"st": "sw", "base": "+2", "type": "cut"}, "strength": "14", "parry": "0U"}
BRAWLING = {"name": {"compare": "is", "qualifier": "Brawling"}, "level": {"compare": "at_least", "qualifier": 2}}
JSON = {
    "type": "character",
    "version": 1,
    "profile": {"name": "Ferryman", "SM": 1},
    "ST": 12,
    "DX": 12,
    "IQ": 9,
    "HT": 11,
    "HP_adj": 2,
    "will_adj": 2,
    "speed_adj": 0.25,
    "move_adj": 1,
    "advantages": [
        {
            "name": "Strong",
            "levels": "1",
            "features": [
                {"type": "attribute_bonus", "attribute": "st", "amount": 1, "per_level": True},
                {"type": "attribute_bonus", "attribute": "parry", "amount": 1},
                {"type": "dr_bonus", "location": "full_body", "amount": 1},
            ],
            "weapons": [BITE | {"defaults": [{"type": "DX"}, {"type": "Skill", "name": "Brawling"}]}],
        }
    ],
    "skills": [
        {
            "name": "Brawling",
            "difficulty": "DX/E",
            "points": 4,
            "features": [{"type": "weapon_bonus", "amount": 1, "per_level": True, **BRAWLING}],
        },
        {"name": "Axe", "difficulty": "DX/A", "points": 2},
    ],
    "equipment": [
        {
            "description": "Axe",
            "quantity": 1,
            "equipped": True,
            "weight": "40 lb",
            "features": [{"type": "dr_bonus", "location": "torso", "amount": 2}],
            "weapons": [AXE | {"defaults": [{"type": "Skill", "name": "Axe"}]}],
        }
    ],
}


@pytest.mark.parametrize("text", [XML, json.dumps(JSON)], ids=["XML", "JSON"])
def test_an_old_sheet_has_its_results_worked_out(text):
    found = read(text, FOURTH)
    sheet = sheet_of(found)
    assert (sheet.scores["ST"], sheet.hp, sheet.will, sheet.sm, sheet.speed) == (13, 15, 11, 1, 6)
    assert (sheet.encumbrance, sheet.move, sheet.dodge) == (1, 5, 8)
    assert sheet.skills == {"Brawling": 14, "Axe": 12}
    assert attacks(found) == [("Strong", 14, "thr cut"), ("Axe", 11, "sw+2 cut")]
    assert [(attack.final_parry, attack.unbalanced) for attack in sheet.attacks] == [(None, False), (9, True)]
    assert [sheet.dr_at(sheet.parts[name]) for name in ("torso", "face", "skull")] == [3, 1, 3]
    assert told(found, "stores no results", "check")


@pytest.mark.parametrize(("text", "form"), [(XML, "old XML form"), (json.dumps(JSON), "old JSON version 1 form")])
def test_the_rabbits_game_takes_only_stored_results_and_names_the_form(text, form):
    with pytest.raises(Refusal, match=form):
        read(text)
