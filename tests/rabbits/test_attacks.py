"""G10 to G14."""

import pytest

from tests.rabbits.moves import spar

HIT = "Sorrel attack 3d: 10", "Burdock defense 3d: 12"


def armed(table, damage, dr=0, **attack):
    attacks = [{"name": "poke", "damage": damage, **attack}]
    return spar(table, {"Sorrel.attacks": attacks, "Burdock.dr": dr, "Burdock.hp": 100})


@pytest.mark.parametrize(
    ("questions", "hp"),
    [
        (["Sorrel attack 3d vs 12: 13"], 12),
        (["Sorrel attack 3d vs 12: 12", "Burdock defense 3d vs 7: 7"], 12),
        (["Sorrel attack 3d vs 12: 12", "Burdock defense 3d vs 7: 8", "Sorrel damage 1d: 3"], 10),
    ],
)
def test_g10_each_roll_is_made_only_if_the_last_calls_for_it(table, questions, hp):
    game = spar(table)
    game.do("bite Burdock", *questions)
    assert (game["Burdock"]["hp"], game.state["turn"]) == (hp, "Burdock")


@pytest.mark.parametrize(
    ("attack", "skill", "damage"), [("claw", 12, 2), ("bite", 12, 5), ("kick", 10, 4), ("cuff", 12, 1)]
)
def test_g11_every_rabbits_attacks(table, attack, skill, damage):
    game = spar(table)
    game.do(f"{attack} Burdock", f"Sorrel attack 3d vs {skill}: 10", HIT[1], "Sorrel damage 1d: 6")
    assert game["Burdock"]["hp"] == 12 - damage


def test_g11_a_sheet_replaces_an_attack_by_name_and_a_kick_stays_a_kick(table):
    game = spar(table, {"Sorrel.attacks": [{"name": "Kick", "skill": "Stealth-1", "damage": "2d"}]})
    game.do("kick Burdock", "Sorrel attack 3d vs 12: 13", "Sorrel balance 3d vs 13: 14")
    assert game["Sorrel"]["conditions"] == ["prone"]


@pytest.mark.parametrize(("skill", "target"), [("Tracking+1", 12), ("Stealth-4", 13), ("DX+3", 12), (15, 15), (9, 12)])
def test_g11_balance_is_the_better_of_dx_and_the_skill_without_offset_or_modifiers(table, skill, target):
    game = armed(table, "thr", skill=skill, kick=True)
    game.do("Sorrel hurt 2")
    game.do("round")
    game.do("poke Burdock -1", "Sorrel attack 3d: 17", f"Sorrel balance 3d vs {target}: {target}")
    assert game["Sorrel"]["conditions"] == []


def test_g11_a_dodged_kick_was_not_missed(table):
    game = spar(table)
    game.do("kick Burdock", HIT[0], "Burdock defense 3d: 5")
    assert game.rolled("Sorrel", "balance", "target") == []


@pytest.mark.parametrize(("modifier", "total"), [("+0", 4), ("+3", 5), ("+4", 6)])
def test_g12_any_critical_hit_allows_no_defense_and_rolls_its_damage(table, modifier, total):
    game = spar(table)
    game.do(f"bite Burdock {modifier}", f"Sorrel attack 3d: {total}", "Sorrel damage 1d: 2")
    assert game["Burdock"]["hp"] == 11


def test_g12_the_most_damage_still_meets_dr_and_the_type(table):
    game = armed(table, "2d+1 cut", dr=2)
    game.do("poke Burdock", "Sorrel attack 3d: 3")
    assert game["Burdock"]["hp"] == 100 - 16


def test_g12_a_three_that_was_needed_is_an_ordinary_hit(table):
    game = spar(table)
    game.do("bite Burdock -8", "Sorrel attack 3d vs 4: 3", HIT[1], "Sorrel damage 1d: 2")
    assert game["Burdock"]["hp"] == 11


@pytest.mark.parametrize(
    ("sheets", "condition", "target"),
    [
        ({"Burdock.wounds": 9}, "prone", 4),
        ({}, "stunned", 3),
        ({"Burdock.wounds": 9}, "stunned", 1),
        ({"Burdock.wounds": 9, "Burdock.dodge": 11}, "stunned", 2),
        ({"Burdock.wounds": 9, "Burdock.pd": 0}, "stunned", 0),
        ({}, "unconscious", 1),
        ({}, "unaware", 1),
    ],
)
def test_g13_dodge_is_halved_then_lowered_never_below_zero_and_pd_always_counts(table, sheets, condition, target):
    game = spar(table, sheets)
    game.do(f"Burdock is {condition} for 5")
    game.do("bite Burdock", HIT[0], f"Burdock defense 3d vs {target}: 4")
    assert game.rolled("Burdock", "defense", "outcome") == ["success"]


def test_g13_the_unconscious_with_no_pd_do_not_roll(table):
    game = spar(table, {"Burdock.pd": 0})
    game.do("Burdock is unconscious")
    game.do("bite Burdock", HIT[0], "Sorrel damage 1d: 2")
    assert game["Burdock"]["hp"] == 11


def test_g13_any_number_of_defenses_with_no_penalty(table):
    game = spar(table)
    game.do("add Weasel", "Weasel initiative 1d: 1", "Sorrel fear 3d: 10")
    game.do("bite Burdock", HIT[0], "Burdock defense 3d vs 7: 7")
    game.do("bite Burdock", "Weasel attack 3d: 10", "Burdock defense 3d vs 7: 7")
    assert game["Burdock"]["hp"] == 12


@pytest.mark.parametrize(
    ("damage", "dr", "dice", "injury"),
    [
        ("1d-4", 0, "1d: 1", 0),
        ("1d-4 cut", 0, "1d: 1", 1),
        ("1d-4 imp", 0, "1d: 1", 2),
        ("1d-4 imp", 1, "1d: 1", 0),
        ("1d-4 pi", 0, "1d: 1", 0),
        ("1D6 + 1", 9, "1d: 6", 0),
        ("2d cut", 2, "2d: 7", 7),
        ("2d imp", 2, "2d: 7", 10),
        ("1d+2(2) pi+", 5, "1d: 4", 4),
        ("1d(0.5)", 2, "1d: 5", 1),
        ("3dx2", 3, "3d: 10", 17),
        ("thr-1 cut", 0, "1d: 6", 4),
        ("sw+2", 0, "1d: 6", 8),
        ("3", 1, None, 2),
        (3, 0, None, 3),
    ],
)
def test_g14_at_least_one_then_dr_then_the_type(table, damage, dr, dice, injury):
    game = armed(table, damage, dr)
    game.do("poke Burdock", *HIT, *([f"Sorrel damage {dice}"] if dice else []))
    assert game["Burdock"]["hp"] == 100 - injury


def test_g14_a_named_place_is_tallied_and_changes_nothing(table):
    game = spar(table)
    game.do("bite Burdock at left ear", "Sorrel attack 3d vs 12: 10", HIT[1], "Sorrel damage 1d: 3")
    game.do("Burdock hurt 1 left ear")
    burdock = next(person for person in game.referee.world.cast() if person.name == "Burdock")
    assert (burdock.parts, burdock.hp) == ({"left ear": 3}, 9)


def test_g14_a_creature_too_weak_for_dice_can_still_attack_and_be_planned_for(table):
    game = spar(table, {"Sorrel.attributes.ST": 3, "Burdock.side": "foes"})
    game.do("Sorrel auto")
    game.do("claw Burdock", *HIT)
    assert "  thr-2 is -2: flat, −2, raised to 0" in game.log
