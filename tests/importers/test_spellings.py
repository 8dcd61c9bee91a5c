"""The same figures, written as different people write them, give the same sheet."""

import pytest

from tests.importers.checks import FOURTH, RABBITS, attacks, read

HEAD = "Reeve\nST 12; DX 11; IQ 10; HT 13; Per 10\n"
BLADES = "\nRapier (12): 1d imp\nKnife (14): 1d cut"


def figures(text, sheets=FOURTH):
    found = read(HEAD + text, sheets)
    assert [piece.text for piece in found.unread if piece.looks_like_figure] == []
    return {key: value for key, value in found.raw.items() if key != "notes"}


@pytest.mark.parametrize("sheets", [RABBITS, FOURTH], ids=["gurps", "gurps4"])
@pytest.mark.parametrize(
    ("written", "damages"),
    [
        ("three dice minus one, cutting", ["3d-1 cut"]),
        ("1d plus 2 cutting or 1 die less 1 impaling", ["1d+2 cut", "1d-1 imp"]),
        ("2d+1 points of cutting damage", ["2d+1 cut"]),
        ("2d+1 damage (cutting)", ["2d+1 cut"]),
        ("cutting 2d+1, impaling 1d+2", ["2d+1 cut", "1d+2 imp"]),
        ("1d+1/1d-1 cut/imp", ["1d+1 cut", "1d-1 imp"]),
        ("1d+1 or 1d-1, cutting or impaling", ["1d+1 cut", "1d-1 imp"]),
        ("1d+2 large piercing", ["1d+2 pi+"]),
        ("2d+\n1 cut", ["2d+1 cut"]),
        ("one of flail, 1d+3 cr; or scythe, 1d+2 cut", ["1d+3 cr", "1d+2 cut"]),
        ("1d+2+1 cr", ["1d+3 cr"]),
        ("thr+1 = 1d cr", ["1d cr"]),
        ("sw+2 (1d+4) cut or 1d (thr+1) imp", ["1d+4 cut", "1d imp"]),
        ("1d imp, 2d toxic", ["1d imp"]),
        ("1d imp or 2d toxic", ["1d imp", "2d tox"]),
        ("costs 1d points of fatigue", []),
        ("Control 1d+2. Reach C.", []),
        ("Grapple for 2d", []),
    ],
)
def test_damage(written, damages, sheets):
    assert [damage for _, _, damage in attacks(read(f"{HEAD}Tool (13): {written}", sheets))] == damages


@pytest.mark.parametrize(
    "written",
    [
        "8d cr ex plus 3d fragmentation",
        "8d cr ex (3d frag)",
        "8d cr ex, fragments 3d cut",
        "8d crushing explosion [3d cutting fragmentation]",
        "8d explosive crushing [3d]",
    ],
)
def test_fragments(written):
    assert attacks(read(f"{HEAD}Shell (12): {written}", FOURTH)) == [("Shell", 12, "8d cr ex [3d]")]


@pytest.mark.parametrize(
    ("odd", "plain"),
    [
        ("DR: 6/4/2 (torso/head/limbs)", "DR 6 torso, 4 head, 2 limbs"),
        ("DR: 6 torso 4 head 2 limbs", "DR 6 torso, 4 head, 2 limbs"),
        ("DR: torso 6 head 4 limbs 2", "DR 6 torso, 4 head, 2 limbs"),
        ("DR:\n- Torso: 6\n- Head: 4\n- Arms and legs: 2", "DR 6 torso, 4 head, 2 limbs"),
        ("DR: 5 (only 1 vs. fire)", "DR 5, 1 vs. burn"),
        ("DR: 8 (0 vs. silver)", "DR 8 (not vs. silver)"),
        ("DR: 3 (Tough Skin)", "DR 3"),
        ("Block and Parry: 11" + BLADES, "Parry 11; Block 11" + BLADES),
        ("Parry: 11 with rapier, 9 with a knife" + BLADES, "Parry 11 (Rapier), 9 (Knife)" + BLADES),
        ("Parry: Rapier-11, Knife-9" + BLADES, "Parry 11 (Rapier), 9 (Knife)" + BLADES),
        ("Parry: 11 (rapier or knife)" + BLADES, "Parry 11 (Rapier), 11 (Knife)" + BLADES),
        ("Skills & Traits: Fit; Brawling-13; Night Vision 9", "Traits: Fit; Night Vision 9\nSkills: Brawling-13"),
        ("Advantages, Perks and Quirks: Fit; Hums", "Traits: Fit; Hums"),
        ("Claw\n(13): 2d cut", "Claw (13): 2d cut"),
        ("Damage 1d-1/1d+2, Fatigue 14", "Damage 1d-1/1d+2; FP 14"),
    ],
)
def test_figures_and_lists(odd, plain):
    assert figures(odd) == figures(plain) != figures("")


@pytest.mark.parametrize("exception", ["(half vs. fire)", "vs. everything but silver"])
def test_an_exception_with_no_rule_leaves_the_usual_dr(exception):
    found = read(f"{HEAD}DR 8 {exception}", FOURTH)
    assert found.raw["dr"] == {"all": {"all": 8}}
    assert found.notices[0].startswith("NOT UNDERSTOOD")


@pytest.mark.parametrize(
    "loot", ["## Rewards\n- Scale armor (DR 4)\n- Axe, 2d cut", "Hoard: mail (DR 4), axe (2d cut)"]
)
def test_loot_is_neither_worn_nor_wielded(loot):
    assert read(HEAD + loot, FOURTH).raw.keys().isdisjoint({"dr", "attacks"})


@pytest.mark.parametrize("text", ["1d imp\nSkills: Crossbow-13", "3d burn\nSkills: Liquid Projector (Flamer)-13"])
def test_a_weapon_at_the_level_of_a_shooting_skill_shoots(text):
    assert "range" in figures(f"Old Betsy (13): {text}")["attacks"][0]


@pytest.mark.parametrize(
    "written", ["2d slashing", "1d cut (or imp)", "1d burn, range 50 feet", "1d imp, 2d toxic", "2d cr, no wounding"]
)
def test_words_that_may_change_an_attacks_figures_raise_the_alarm(written):
    assert read(f"{HEAD}Tool (13): {written}", FOURTH).notices[0].startswith("NOT UNDERSTOOD")


def test_a_heading_over_the_figures_is_not_the_name():
    assert read("# Fen Adder\n\nWet.\n\n## In Combat\n\nST 4 DX 12 IQ 2 HT 11").raw["name"] == "Fen Adder"
