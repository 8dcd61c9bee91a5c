import json
import re
from itertools import permutations
from pathlib import Path

import pytest

from engine.refusal import Refusal
from tests.importers.checks import attacks, read, read_all, told

FOLDER = Path(__file__).parent / "statblocks"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
SAMPLES = {name: (FOLDER / name).read_text(encoding="utf-8") for name in EXPECTED}
HEAD = "Reeve\nST 12, DX 11, IQ 10, HT 13\n"
ATTRIBUTES = {"ST": 12, "DX": 11, "IQ": 10, "HT": 13}


def without_notes(text):
    return [found.raw | {"notes": ""} for found in read_all(text)]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_gives_its_values(name):
    expected, found = dict(EXPECTED[name]), read(SAMPLES[name])
    for key in ("st", "hp"):
        if f"{key}_range" in expected:
            expected[key] = sum(expected[f"{key}_range"]) // 2
    if expected["edition"] == "4e":
        expected["dodge"] -= 3
    assert found.raw["attributes"] == {key: expected[key.lower()] for key in ATTRIBUTES}
    for key in ("name", "hp", "move", "dodge", "pd", "dr", "thrust", "swing"):
        assert found.raw.get(key) == expected[key], key
    assert found.raw.get("speed") == expected["basic_speed"]
    assert found.raw.get("combat_reflexes", False) == expected["combat_reflexes"]
    for (called, level, damage), attack in zip(attacks(found), expected["attacks"], strict=True):
        assert called.startswith(attack["name"] or "attack")
        assert (level, damage) == (attack["level"] or "DX", f"{attack['damage']} {attack['type'] or ''}".strip())


@pytest.mark.parametrize("name", SAMPLES)
def test_a_block_reads_the_same_on_one_line(name):
    assert without_notes(" ".join(SAMPLES[name].split())) == without_notes(SAMPLES[name])


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_block_reads_the_same_with_labels_and_values_on_lines_of_their_own(name, gap):
    label = r"(ST|DX|IQ|HT|HP|Will|Per|FP|Speed|Move|Dodge|Move/Dodge|Speed/Dodge|PD/DR)"
    text = re.sub(rf"(?<!Shots 1,)(?<!Basic)[ \n]{label}(:?) ?(?=\d)", rf"\n\1\2{gap}", SAMPLES[name])
    assert without_notes(text) == without_notes(SAMPLES[name])


@pytest.mark.parametrize("gap", ["", "\n", "\n-----\n"])
def test_blocks_in_one_text_do_not_mix(gap):
    for first, second in permutations(SAMPLES.values(), 2):
        assert without_notes(first + gap + second) == without_notes(first) + without_notes(second)


@pytest.mark.parametrize(
    "text",
    [
        "## Reeve (75 points)\n**ST** 12 [20]; **DX** 11 [20]; **IQ** 10 [0]; **HT** 13 [30].",
        "[b]Reeve[/b]\n[b]ST:[/b] 12 [b]DX:[/b] 11 [b]IQ:[/b] 10 [b]HT:[/b] 13",
        "Reeve\n| ST | DX | IQ | HT |\n|---|---|---|---|\n| 12 | 11 | 10 | 13 |",
        "Name: Reeve\nStrength\t12\nDexterity\t11\nIntelligence\t10\nHealth\t13",
        "Reeve: st 12 dx 11 iq 10 ht 13",
        "Reeve (ST 12, DX 11, IQ 10, HT 13)",
        "Reeve – ST-12, DX-11, IQ-10, HT-13",
        "Reeve\nAttributes: ST12 DX11 IQ10 HT13",
    ],
)
def test_markup_and_punctuation_do_not_matter(text):
    assert read(text).raw == {"name": "Reeve", "attributes": ATTRIBUTES}


def test_nameless_blocks_are_numbered():
    found = read_all("ST 9, DX 9\nST 8, DX 8")
    assert [one.raw["name"] for one in found] == ["pasted", "pasted 2"]
    assert found[1].raw["attributes"] == {"ST": 8, "DX": 8}


def test_a_guns_minimum_strength_and_a_variant_begin_no_block():
    found = read(HEAD + "Musket (12): 4d pi++, Acc 2, ST 10, Rcl 4.\nBig ones have ST 15, HT 14.")
    assert found.raw["attributes"] == ATTRIBUTES
    assert attacks(found) == [("Musket", 12, "4d pi++")]


@pytest.mark.parametrize(
    ("text", "dodge"),
    [
        ("Dodge 9, Per 11", 6),
        ("Dodge 9\nPistol (12): 2d pi", 6),
        ("Speed 6, Dodge 9", 6),
        ("Dodge 9, PD 1, Will 11", 9),
        ("Dodge 9", 9),
    ],
)
def test_only_fourth_edition_dodge_loses_three(text, dodge):
    assert read(HEAD + text).raw["dodge"] == dodge
    assert read(HEAD + text, keep_dodge=True).raw["dodge"] == 9


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Will 12, Per 10", {"hp": 12, "will": 2}),
        ("HP 5/14", {"hp": 14}),
        ("HP 10–15", {"hp": 12}),
        ("Basic Speed 5,75", {"speed": 5.75}),
        ("Move 2 (Air Move 12)", {"move": 2}),
        ("PD/DR: 1/2 Move: 4", {"pd": 1, "dr": 2, "move": 4}),
        ("Damage: Thrust 1d−1; Swing 1d+2", {"thrust": "1d-1", "swing": "1d+2"}),
        ("Advantages: Weak Will -2; DR 5 (vs. fire)", {"will": -2, "dr": None}),
        ("Traits: Carnivore; no Combat Reflexes", {"carnivore": True, "combat_reflexes": None}),
        ("Traits: DR 1\nGear: Helmet (DR 5); Mail (PD 3, DR 4)", {"pd": 3, "dr": 5}),
        ("Move 99999", {"move": 10_000}),
    ],
)
def test_figures_are_read_by_their_labels(text, figures):
    raw = read(HEAD + text).raw
    assert {key: raw.get(key) for key in figures} == figures


def test_a_range_is_told():
    assert told(read(SAMPLES["01.txt"]), "ST 5-7", "middle, 6")


def test_skills_are_read_without_their_bookkeeping():
    found = read(HEAD + "Skills: Guns/TL6 (Pistol) (E) DX+1 [2]-12; Two-Handed\nSword-13; Law (IQ/H) 9 [2]; Cooking.")
    assert found.raw["skills"] == {"Guns (Pistol)": 12, "Two-Handed Sword": 13, "Law": 9}
    assert told(found, "Cooking")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Axe (13): swing 2d cut or thrust 1d cr.", [("Axe swing", 13, "2d cut"), ("Axe thrust", 13, "1d cr")]),
        ("Sting (13): 1d-1(2) imp + follow-up 2d toxic.", [("Sting", 13, "1d-1(2) imp")]),
        ("Horn (12): 1d imp (charging: 2d imp), Reach 1.", [("Horn", 12, "1d imp")]),
        ("Spit (12): Ranged (Acc 2, Range 5/10), 1d+3 cor.", [("Spit", 12, "1d+3 cor")]),
        ("Nip (10): 1 cut", [("Nip", 10, "1 cut")]),
        ("Parry N/A DR 1 Club (12): 1d+3 cr.", [("Club", 12, "1d+3 cr")]),
        ("Spear-12 (1d imp)\nClaw 13, 1d-3 cut", [("Spear", 12, "1d imp"), ("Claw", 13, "1d-3 cut")]),
        ("Damage: 1d cut (bite)\nSkills: Brawling-14", [("bite", 14, "1d cut")]),
        ("Gear: 2 Daggers (thr-1 imp)\nSkills: Fast-Draw (Knife)-15, Knife-12", [("Daggers", 12, "thr-1 imp")]),
        ("Weapons: Crossbow 1d+4 imp, Acc 4, ST 7\nSkills: Bow-14", [("Crossbow", "DX", "1d+4 imp")]),
    ],
)
def test_attacks_are_read_in_the_usual_layouts(text, expected):
    assert attacks(read(HEAD + text)) == expected


@pytest.mark.parametrize(
    "text", ["Grapple (14): No damage.", "Bolt (14): 1d burn per point", "Its venom does 2d toxic after an hour."]
)
def test_what_cannot_be_rolled_is_a_note(text):
    found = read(HEAD + text)
    assert attacks(found) == []
    assert text in found.raw["notes"]
    assert told(found, "kept as a note")


@pytest.mark.parametrize("text", ["", "Dear all, we play at 7.", "Dørmand: STY 5, SMI 2", "It needs ST 12 to lift."])
def test_text_without_a_block_is_refused(text):
    with pytest.raises(Refusal, match="no stat block"):
        read(text)


def test_too_many_blocks_are_refused():
    with pytest.raises(Refusal, match="limit of 2,000"):
        read("ST 9 DX 9\n" * 2001)


def test_too_many_lines_are_refused():
    with pytest.raises(Refusal, match="100,000 lines"):
        read(HEAD + "\n" * 100_000)
