"""A stat block's skills, attacks and armor, in the layouts that people post."""

import pytest

from tests.importers.checks import FOURTH, attacks, read, sheet_of, told

HEAD = "Reeve\nST 12; DX 11; IQ 10; HT 13\nHP 12; Will 10; Per 12; FP 13\n"


@pytest.mark.parametrize(
    "text",
    [
        "Skills: Spear (A) DX+3 {12}-14; First Aid (E) IQ+1 {2}-11",
        "Skills: Spear {12} 14, First Aid {2} 11",
        "Skills: Spear-14 {12}, First Aid-11 {2}",
        "Skills: Spear (12 pts) 14; First Aid <2> 11",
        "Skills: Spear (12) - 14; First Aid (2) - 11",
        "Skills: Spear 14 (12); First Aid 11 (2)",
        "Skills: Spear DX/A DX+3 [12] 14; First Aid/TL3 IQ/E [1/2] 11",
        "Skills: Spear-14 (DX+3) [12]; First Aid-11 (IQ+1) [2]",
        "Skills: Spear (A) DX+3 [12]; First Aid (E) IQ+1 [2]",
        "Skills: Spear (14), First Aid (11)",
        "Skills\nSpear ........ 14\nFirst Aid .... 11",
        "### Skills\n\n* Spear: 14\n\n* First Aid: 11",
        "**Combat Skills:** Spear-14\n**Other Skills:** First Aid-11",
        "| Skill | Points | Level |\n|---|---|---|\n| Spear | 12 | 14 |\n| First Aid | 2 | 11 |",
        "Skills: Spear-14, First\nAid-11",
        "Skills: Spear-14; First Aid-\n11",
        "Skills: Spear-14; First Aid\n- 11",
        "Skills: Spear\n14, First Aid\n11",
        "Skills:\nSpear (DX/A) 14 [12], First\nAid (IQ/E)\n11 [2]",
        "Skills: Spear (A) DX+3\n[12]-14; First Aid (E)\nIQ+1 [2]-11.",
        "Skills: Spear (DX/A) 14 [12], First Aid\n\n(IQ/E) 11 [2]",
        "Skills: Spe-\nar 14, First Aid 11\nHe carries 30 coins.",
        "SKILLS ________\nSpear: 14     First Aid: 11",
        "Spear-14; First Aid-11.",
        "Night Vision 5; Fur.\n\nSpear–14, First Aid–11",
        "Spear 14, First Aid 11",
        "- Spear-14\n- First Aid-11",
        "Dodge 8 Spear-14 First Aid-11",
    ],
)
def test_a_level_is_told_from_a_cost_however_the_list_is_laid_out(text):
    assert read(HEAD + text).raw["skills"] == {"Spear": 14, "First Aid": 11}


@pytest.mark.parametrize(
    "text", ["Night Vision 5; Acute Hearing 2", "Age 31", "Status-1; Greed (12)", "See page 12, Room 14"]
)
def test_other_numbers_are_no_skills(text):
    assert "skills" not in read(HEAD + text).raw


BITE_AND_CLAW = [("Bite", 14, "1d-2 cut"), ("Claws", 13, "1d-3 cut")]


@pytest.mark.parametrize(
    "text",
    [
        "Bite-14 1d-2 cut Claws-13 1d-3 cut",
        "Bite 14 1d-2 cut Claws 13 1d-3 cut",
        "Dodge 9 Bite-14 1d-2 cutting Reach C Claws-13 1d-3 cutting Reach C,1 Move 5",
        "Bite (14) 1d-2 cut, Claws (13) 1d-3 cut",
        "Bite (14): 1d-2 cut Claws (13): 1d-3 cut",
        "Attacks: Bite-14 (1d-2 cut) Claws-13 (1d-3 cut)",
        "Natural Weapons: Bite-14, 1d-2 cut; Claws-13, 1d-3 cut",
        "Bite: 1d-2 cut (14)\nClaws: 1d-3 cut, skill 13",
        "- Bite (14)\n  - Damage: 1d-2 cut\n  - Reach: C\n- Claws (13)\n  - Damage: 1d-3 cut",
        "#### Bite (14)\n- Damage: 1d-2 cut\n#### Claws (13)\n1d-3 cut",
        "Weapon: Bite\nSkill: 14\nDamage: 1d-2 cut\n\nWeapon: Claws\nSkill: 13\nDamage: 1d-3 cut",
        "| Attack | Skill | Damage | Reach |\n|---|---|---|---|\n| Bite | 14 | 1d-2 cut | C |\n"
        "| Claws | 13 | 1d-3 cut | C |",
        "Name\tLevel\tDamage\tType\nBite\t14\t1d-2\tcut\nClaws\t13\t1d-3\tcut",
        "1. **Bite (14):** d6-2 cutting\n2. **Claws (13):** 1D6 − 3 (cut)",
        "Techniques: Biting-14; Claw (Brawling)-13\nSkills: Brawling-12\nBite: 1d-2 cut\nClaws: 1d-3 cut",
    ],
)
def test_two_attacks_stay_two(text):
    assert attacks(read(HEAD + text)) == BITE_AND_CLAW


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ram (11): 6d x 2 - 1(2) cr", [("Ram", 11, "6dx2-1(2) cr")]),
        ("Ram (10): (2d+1)x3 cr", [("Ram", 10, "2d+1x3 cr")]),
        ("Weapon (13): Club (2d+4 crushing, Reach 1).", [("Club", 13, "2d+4 cr")]),
        ("Maul (11): 2d*2+1 cr\nDrill (8): 3d(2)×2 imp", [("Maul", 11, "2dx2+1 cr"), ("Drill", 8, "3dx2(2) imp")]),
        ("Skills: Glaive-13\nPolearms: Glaive, 2d cut", [("Glaive", 13, "2d cut")]),
        ("Dart (11): 1d(1/2) imp", [("Dart", 11, "1d(0.5) imp")]),
        ("Ram 2d+1 (13)", [("Ram", 13, "2d+1")]),
        (
            "- Spear-13\n  - Thrust: 1d+1 imp\n  - Thrown: 1d+2 imp",
            [("Spear thrust", 13, "1d+1 imp"), ("Spear thrown", 13, "1d+2 imp")],
        ),
        (
            "Sword (14):\n* Swing: 2d cut\n* Pommel (12): 1d cr\nKick (9): 1d cr",
            [("Sword swing", 14, "2d cut"), ("Sword pommel", 12, "1d cr"), ("Kick", 9, "1d cr")],
        ),
        (
            "Skills: Axe-13\n\nAxe:\n    Edge: 2d cut\n    Back: 2d cr",
            [("Axe edge", 13, "2d cut"), ("Axe back", 13, "2d cr")],
        ),
        ("- Bite (12): 1d cut\n  - Follow-up: 2d tox", [("Bite", 12, "1d cut")]),
        ("Skills: Guns (Pistol)-13\nSidearm: Revolver 2d pi", [("Revolver", 13, "2d pi")]),
        ("Skills: Bow-12\nMissile Weapons: Short Bow 1d imp", [("Short Bow", 12, "1d imp")]),
        ("Skills: Knife-12\nRight hand: Dagger (1d-1 imp)", [("Dagger", 12, "1d-1 imp")]),
        (
            "Weapons: Long Reach Pike-12 1d imp; Max Power Maul-11 2d cr",
            [("Long Reach Pike", 12, "1d imp"), ("Max Power Maul", 11, "2d cr")],
        ),
        (
            "Will Drain (13): 1d fat\nDamage Aura Whip (12): 1d burn",
            [("Will Drain", 13, "1d fat"), ("Damage Aura Whip", 12, "1d burn")],
        ),
        (
            "Ranged Spit (12): 1d cor\nWeapon Arm (11): 1d cr",
            [("Ranged Spit", 12, "1d cor"), ("Weapon Arm", 11, "1d cr")],
        ),
        ("Old .45 Pistol (13): 2d pi+\nZK-19 (12): 5d pi", [("Old .45 Pistol", 13, "2d pi+"), ("ZK-19", 12, "5d pi")]),
        (
            "Skills: Guns (Rifle)-12\nGear: M-16 rifle (5d pi), Javelins (3) 1d imp",
            [("M-16 rifle", 12, "5d pi"), ("Javelins", "DX", "1d imp")],
        ),
        ("Skills: Brawling-14; Jump Kick-9\nGear: kick (1d cr)", [("kick", 12, "1d cr")]),
        ("Skills: Karate-14\nTechniques: Elbow Strike (Karate)-13\nAttacks: elbow 1d-1 cr", [("elbow", 13, "1d-1 cr")]),
        ("Skills: Guns (Pistol)-12\nGear: Old .455 revolver (Dam 2d+, Acc 2)", [("Old .455 revolver", 12, "2d")]),
        (
            "Skills: Knife-12\nEquipment\n- Knife: Old and bent. 1d-1 imp.\n- Rope, 10 yards",
            [("Knife", 12, "1d-1 imp")],
        ),
    ],
)
def test_an_attack_keeps_its_name_its_level_and_all_its_damage(text, expected):
    assert attacks(read(HEAD + text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Gear: purse with 2d×10 copper",
        "Equipment: 1d+2 torches, rations for 1d days, 3d silver coins",
        "Gear: Healing Potion (heals 1d HP), Rope (2d)",
        "Gear: Arrows (2d), Knife collection worth 3dx$100",
        "Treasure: Broadsword (2d cut), 2d gems",
        "Number appearing: 2d",
        "Pack Size: 1d+3",
        "Anyone who touches the hide takes 1d cor.",
        "A fall from the bridge does 2d cr.",
        "The pit trap inflicts 2d imp damage on a failed roll.",
        "Stare (14): stuns for 1d seconds.",
        "Hug (12): no damage at first, but later 2d cr.",
        "Venom (follow-up): 2d tox",
        "Peck (10): 1/2d cr",
        "Peck (10): ½d cr",
        "Ram (10): 2d8 cr",
    ],
)
def test_dice_that_are_not_clearly_an_attack_are_a_note(text):
    found = read(HEAD + text)
    assert attacks(found) == []
    assert text.split()[-1] in found.raw["notes"]


@pytest.mark.parametrize(
    ("text", "torso", "elsewhere"),
    [
        ("DR 3 (skull), 1 (torso)", 1, {"skull": 5, "left_arm": 0}),
        ("DR: 4 on the head, 2 elsewhere", 2, {"face": 4, "left_arm": 2}),
        ("DR: Head 4, Torso 2, Limbs 1", 2, {"face": 4, "left_leg": 1, "left_foot": 0}),
        ("DR 2 (arms 4)", 2, {"left_arm": 4, "left_leg": 2}),
        ("DR 4 (torso, groin)/2 (limbs)", 4, {"groin": 4, "right_arm": 2, "face": 0}),
        ("Skull DR 4; Torso DR 1", 1, {"skull": 6, "face": 0}),
        ("DR (hands): 3\nDR (torso): 1", 1, {"left_hand": 3}),
        ("DR 2 (tough skin, except eyes)", 2, {"left_foot": 2, "eye": 0}),
        ("DR 5 (skull only)", 0, {"skull": 7}),
        ("Gear: Boots (DR 2), Jacket (DR 1), Pot Helm (DR 4)", 1, {"left_foot": 2, "skull": 6, "left_arm": 0}),
        ("Gear: Gauntlets, DR 4, Leather Jerkin, DR 1, Medium Shield (DB 2, DR 7, HP 40)", 1, {"left_hand": 4}),
        ("Equipment\n- Wrappings [Arms, Legs]: Dirty, old. DR 3.\n- Vest [Torso]: DR 2.", 2, {"left_leg": 3}),
        ("Armor\n- Iron Cap\n  - DR 4\n- Coat\n  - Covers: torso, arms\n  - DR: 1", 1, {"skull": 6, "left_arm": 1}),
        ("Move 4, Parry 6. Leather armor (PD 2, DR 2).", 2, {"face": 0}),
        ("Gear: Mail (DR 4/2*, torso and groin)", 4, {"groin": 4}),
        ("Armor: DR 4 helmet, DR 2 jerkin, DR 1 boots", 2, {"skull": 6, "left_foot": 1}),
        ("Heavy gloves DR 3; Smock DR 1", 1, {"left_hand": 3}),
        ("| Armor | Location | DR |\n|---|---|---|\n| Bands | Legs | 3 |\n| Felt | Torso | 1 |", 1, {"left_leg": 3}),
        ("Traits: DR 1 (Tough Skin, -40%) [3]; DR 3 (Skull only)\nGear: Mail Shirt (DR 4)", 5, {"skull": 5, "face": 1}),
        ("Advantages\n- Damage Resistance 2 [10]\n- Fit [5]", 2, {"left_hand": 2}),
    ],
)
def test_dr_stays_on_its_place(text, torso, elsewhere):
    assert read(HEAD + text).raw.get("dr", 0) == torso
    sheet = sheet_of(read(HEAD + text, FOURTH))
    assert {name: sheet.dr_at(sheet.parts[name]) for name in ("torso", *elsewhere)} == {"torso": torso, **elsewhere}


def test_dr_may_differ_by_type_and_the_reading_is_told():
    found = read(HEAD + "DR: 3* on torso (1 vs. crushing)", FOURTH)
    assert found.raw["dr"] == {"torso": {"all": 3, "cr": 1}}
    assert told(found, "read as 3 on the torso, 1 on the torso against cr")


@pytest.mark.parametrize(
    "text",
    [
        "Traits: combat-reflexes, fit",
        "Fit; Combat Reflexes; Fur",
        "Traits: Fit, Combat\nReflexes",
        "It has combat_reflexes.",
    ],
)
def test_combat_reflexes_count_however_they_are_written(text):
    assert read(HEAD + text).raw["combat_reflexes"]
    assert sheet_of(read(HEAD + text, FOURTH)).has.combat_reflexes
