"""Powers, spells and the details of traits, from stat blocks and from GCS."""

import json

import pytest

from games.gurps4.rules.hands import held_at_first
from games.gurps4.rules.power_traits import GapInDr, powers_of
from tests.importers import checks, sheets
from tests.importers.checks import FOURTH, RABBITS, sheet_of, told
from tests.importers.sheets import attributes, gear, read, trait, weapon

HEAD = "Reeve\nST 12; DX 11; IQ 10; HT 13\n"


def modifiers(*names):
    return [{"name": name} if isinstance(name, str) else name for name in names]


def spell(name, level=15, **fields):
    return {"name": name, "calc": {"level": level}, **fields}


def has_keys(raw, keys):
    return {key: raw.get(key) for key in keys} == keys


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        (
            "1d imp + follow-up 2d toxic (HT-4 to resist). Reach C, 1.",
            {"follow_up": {"damage": "2d tox", "resist": "HT-4"}, "reach": "C,1", "notes": None},
        ),
        (
            "1d imp plus 1d toxic follow-up, 6 cycles, every 10 minutes",
            {"follow_up": {"damage": "1d tox", "cycles": 6, "every": "10min"}},
        ),
        ("1d cut + 1d burning.", {"linked": "1d burn"}),
        ("3d burn in a 3-yard-wide × 15-yard-long cone. Costs 2 FP.", {"cone": 3, "range": "15", "cost": 2}),
        ("4dx2 [2d] cr ex, Range 20/35", {"damage": "4dx2 cr ex [2d]"}),
        ("Roll HT-3 or be blinded for 10 seconds.", {"resist": "HT-3", "gives": "blind", "lasts": "10s"}),
        ("1d cut. Never lets go.", {"notes": "Never lets go."}),
    ],
)
def test_a_stat_blocks_attack_keeps_its_powers(words, keys):
    (attack,) = checks.read(f"{HEAD}Sting (14): {words}", FOURTH).raw["attacks"]
    assert has_keys(attack, {"natural": True, **keys})


def test_a_stat_blocks_dr_has_a_gap_for_each_of_its_banes():
    found = checks.read(HEAD + "DR 15 (not vs. cold iron or silver weapons)", FOURTH)
    gaps = powers_of(found.raw["traits"]).gaps_in_dr
    assert (found.raw["dr"], gaps) == ({"all": {"all": 15}}, (GapInDr({"cold", "iron"}, 15), GapInDr({"silver"}, 15)))


def test_a_shield_that_bashes_is_the_one_that_blocks_and_a_power_is_not_held():
    text = HEAD + "Block 10\nBuckler (12): 1d cr\nEmber (12): 1d burn\nAxe (12): 2d cut"
    assert held_at_first(sheet_of(checks.read(text, FOURTH))) == ("Axe", "shield")


def test_a_stat_blocks_spells_are_no_skills():
    found = checks.read(HEAD + "Spells: Fireball-15; Hex 12.\nTraits: Magery 2; Energy Reserve 5 (Magic).", FOURTH)
    assert [(each.name, each.level, each.most_cost) for each in sheet_of(found).spells] == [
        ("Fireball", 15, 2),
        ("Hex", 12, None),
    ]
    assert has_keys(found.raw, {"reserve": 5, "skills": None})


def test_a_usage_note_is_a_rule_as_far_as_it_can_be_and_stays_in_words():
    note = "Follow-Up: 2d tox, or 1d with successful HT roll"
    fangs = [trait("Fangs", weapon("Bite", usage_notes=note))]
    found = read(FOURTH, traits=fangs)
    assert has_keys(found.raw["attacks"][0], {"follow_up": {"damage": "2d tox", "resist": "HT"}, "notes": note})
    assert told(found, "check that against its words")
    assert note in read(RABBITS, traits=fangs).raw["notes"]


@pytest.mark.parametrize(
    ("given", "keys"),
    [
        ([{"name": "Cone", "local_notes": "2 yards"}, {"name": "Costs Fatigue", "levels": 3}], {"cone": 2, "cost": 3}),
        (
            [{"name": "Area Effect", "levels": 2}, {"name": "Cone, 4 yards", "disabled": True}],
            {"area": 4, "cone": None},
        ),
        (["Explosion", "Double Knockback", "Reduced Range"], {"damage": "1d cr ex dkb", "notes": None}),
        (["Homing"], {"notes": "Homing"}),
    ],
)
def test_a_traits_modifiers_shape_its_attack(given, keys):
    breath = trait("Innate Attack (Gust)", weapon(id="W1", range="10"), modifiers=modifiers(*given))
    assert has_keys(read(FOURTH, traits=[breath]).raw["attacks"][0], keys)


def test_an_affliction_is_resisted_by_its_level():
    gaze = trait("Affliction", weapon(damage=""), levels=3, modifiers=modifiers("Based on Will", "Paralysis"))
    (attack,) = read(FOURTH, traits=[gaze]).raw["attacks"]
    assert has_keys(attack, {"resist": "Will-2", "gives": "paralyzed", "damage": None})


def test_a_follow_up_goes_to_the_attack_that_carries_it():
    venom = trait("Toxic Attack", weapon(damage="2d tox"), modifiers=modifiers("Follow-Up, Sting", "Resistible, HT-3"))
    (attack,) = read(FOURTH, traits=[trait("Impaling Striker (Sting)", weapon()), venom]).raw["attacks"]
    assert has_keys(attack, {"name": "Sting", "follow_up": {"damage": "2d tox", "resist": "HT-3"}})


def test_traits_keep_their_meaning_and_lose_their_bookkeeping():
    traits = [
        trait("Regeneration", modifiers=modifiers("Fast"), local_notes="Not vs. fire"),
        trait("Vulnerability", modifiers=modifiers("@Bane@", "Wounding x3", "Rare"), replacements={"Bane": "Silver"}),
        trait("Immunity", modifiers=modifiers("Poison")),
        trait("Increased Strength", levels=2),
        trait("Damage Resistance", levels=2),
    ]
    found = read(FOURTH, traits=traits)
    assert found.raw["traits"] == [
        "Regeneration (Fast; Not vs. fire)",
        "Vulnerability (Silver x3)",
        "Immunity (Poison)",
    ]
    assert told(found, "left off", "Increased Strength")
    assert told(found, "until the option book is full", "Regeneration")


def test_options_that_suit_the_sheet_are_not_suggested():
    text = json.dumps(sheets.sheet(profile={"name": "Ferryman", "tech_level": "3"}, traits=[trait("Luck")]))
    assert "set tech level to 3" in checks.read(text, FOURTH).advice[0]
    (found,) = FOURTH.read_foreign(
        text, "", FOURTH.build_house({"options": {"tech_level": 3, "book": "full"}}, []), False
    )
    assert found.notices == []


def test_spells_have_their_figures_and_one_that_cannot_be_read_blocks_nothing():
    bolt = weapon(id="W1", level=13, damage="1d burn ex/2 points", range="25/50", accuracy="1")
    spells = [
        spell("Blast", spell_class="Missile", casting_cost="2-2xMagery#", casting_time="1-3 sec", weapons=[bolt]),
        spell("Hush", casting_cost="3", maintenance_cost="Half", duration="1 min", casting_time="2 sec", resist="Will"),
        spell("Odd", casting_cost="1/10 lbs", duration="2d days", resist="Special"),
    ]
    found = read(FOURTH, spells=spells, traits=[trait("Magery", levels=3)])
    blast, hush, odd = sheet_of(found).spells
    assert (blast.sort, blast.most_cost, blast.per, blast.damage, blast.skill) == ("missile", 6, 2, "1d burn ex", 13)
    assert (hush.least_cost, hush.upkeep, hush.lasts, hush.seconds, hush.resist) == (3, "half", 60, 2, "Will")
    assert (odd.least_cost, odd.notes) == (None, "cost 1/10 lbs; lasts 2d days; resisted by Special")
    assert "Hush: cost 3, upkeep Half" in read(RABBITS, spells=spells).raw["notes"]


def test_a_pool_of_the_sheets_own_is_a_reserve_or_a_note():
    found = read(FOURTH, attributes=attributes(er={"value": 4, "current": 1}, sanity={"value": 9, "current": 9}))
    assert found.raw["reserve"] == 4
    assert told(found, "pool sanity 9")


def test_newer_defaults_and_resolved_figures_count():
    bow = weapon(id="W1", accuracy="1", range="9/90", defaults=[{"name": {"compare": "is", "qualifier": "Bow"}}])
    bow["calc"] |= {"accuracy": "3", "bulk": "-5"}
    (attack,) = read(FOURTH, equipment=[gear("Dwarven Composite Bow", bow)]).raw["attacks"]
    assert has_keys(attack, {"blockable": True, "acc": 3, "bulk": -5, "short": "Bow"})


def test_size_on_a_modifier_counts():
    large = {"name": "Large", "features": [{"type": "attribute_bonus", "attribute": "sm", "amount": 2}]}
    assert read(FOURTH, traits=[trait("Giant", modifiers=[large, large | {"disabled": True}])]).raw["sm"] == 2
