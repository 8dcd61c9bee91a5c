"""Injury and recovery (U16 to U24, U26, U27), beyond the worked examples."""

import pytest

from games.gurps4.rules.injury.wounding import blow_through_armor
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Character
from games.gurps_common.damage import parse_damage
from tests.gurps4.moves import fight, play

TYPES = ("pi-", "cr", "cor", "burn", "pi", "tox", "cut", "pi+", "imp", "pi++")


@pytest.mark.parametrize(
    ("tolerance", "place", "injuries"),
    [
        ("", "groin", [15, 30, 30, 30, 30, 30, 45, 45, 60, 60]),
        ("", "left_foot", [15, 30, 30, 30, 30, 30, 45, 30, 30, 30]),
        ("", "face", [15, 30, 45, 30, 30, 30, 45, 45, 60, 60]),
        ("", "neck", [15, 45, 45, 30, 30, 30, 60, 45, 60, 60]),
        ("", "vitals", [90, 30, 30, 60, 90, 30, 45, 90, 90, 90]),
        ("", "eye", [120, 120, 120, 120, 120, 30, 120, 120, 120, 120]),
        ("Unliving", "neck", [6, 45, 45, 30, 10, 30, 60, 15, 30, 30]),
        ("Unliving, No Vitals", "vitals", [6, 30, 30, 30, 10, 30, 45, 15, 30, 30]),
        ("Homogenous", "eye", [3, 30, 30, 30, 6, 30, 45, 10, 15, 15]),
        ("Homogenous", "left_arm", [3, 30, 30, 30, 6, 30, 45, 10, 15, 15]),
        ("No Brain", "eye", [15, 30, 45, 30, 30, 30, 45, 45, 60, 60]),
        ("Diffuse", "neck", [1, 2, 2, 2, 1, 2, 2, 1, 1, 1]),
    ],
)
def test_u16_thirty_points_of_each_type(tolerance, place, injuries):
    sheet = Sheet(hp=1_000, traits=(f"Injury Tolerance ({tolerance})",))
    victim = Character(id=1, name="Ogre", sheet=sheet)
    assert [
        blow_through_armor(House(), victim, sheet.parts[place], 30, parse_damage(f"30 {t}")).injury for t in TYPES
    ] == injuries


def test_u16_hit_takes_dice_and_a_divisor_and_tells_what_follows(table):
    game = table("gurps4")
    assert game.preview("Ingrid hit 20 cut right arm").endswith("7 injury through DR 2, cripples")
    assert game.preview("Oskar hurt 60").endswith("WILL DIE")
    play(game, "Ingrid hit 5(2) pi+", "Oskar hit 1d+1 burn at random")
    assert (game["Ingrid"]["hp"], game["Oskar"]["hp"] < 10) == (8, True)


def test_u17_u19_an_eye_is_crippled_by_a_tenth_and_that_is_a_major_wound(table):
    game = fight(table)
    game.do("Brute hurt 2 eye", "Brute knockdown 3d vs 1: 4")
    assert game["Brute"]["crippled"] == ["eye"]


def test_u17_a_crippled_leg_keeps_one_down_in_every_fight_until_it_is_lifted(table):
    game = table("gurps4")
    play(game, "Ingrid hurt 5 left foot", "Ingrid hurt 5 right hand")
    assert game["Ingrid"]["conditions"] == []
    play(game, "start duel")
    assert "not crippled" in game.refuse("Ingrid not prone")
    assert "try punch" in game.refuse("slash Brute")
    play(game, "Ingrid not crippled foot", "stand")
    assert (game["Ingrid"]["conditions"], game["Ingrid"]["crippled"]) == (["kneeling"], ["right_hand"])


def test_u6_u18_shock_spares_ht_and_will_and_fit_helps_every_ht_roll(table):
    game = fight(table, "duel", "Ingrid hurt 2", sheets={"Ingrid.traits": ["Very Fit"]})
    for skill, target in (("IQ", 8), ("First Aid", 9), ("Will", 10), ("Per", 10), ("HT", 14)):
        game.do(f"Ingrid check {skill}", f"Ingrid check 3d vs {target}: 10")


def test_u23_the_rolls_after_a_hit_come_in_their_order(table):
    game = fight(table, "range", "aim Brute", "Oskar set hp -9")
    game.begin("Oskar hit 8 cr")
    asked = []
    while ask := game.reply["ask"]:
        asked.append(ask["roll"])
        game.accept("9")
    assert asked == ["death", "knockdown", "knockback", "aim"]


def test_u21_u22_an_extra_still_dies_at_five_times_its_hit_points(table):
    game = fight(table, "duel", "Brute hurt 84", extras="drop")
    assert game["Brute"]["conditions"] == ["dead"]


def test_u24_fatigue_stops_at_minus_fp_with_no_roll(table):
    game = table("gurps4")
    play(game, "Ingrid tire 40")
    assert (game["Ingrid"]["fp"], game["Ingrid"]["hp"], game["Ingrid"]["conditions"]) == (-12, 0, ["unconscious"])


def test_u24_those_without_fatigue_points_never_tire(table):
    game = fight(table, "duel", "add Skeleton", "Skeleton hit 9 fat", "round", "round")
    assert (game["Skeleton"]["hp"], game["Skeleton"]["dodge"], game["Skeleton"]["conditions"]) == (9, 8, [])
    assert "never tires" in game.refuse("Skeleton tire 1")


def test_u24_u27_time_adds_up_over_several_commands_unless_it_is_harsh(table):
    game = table("gurps4")
    play(game, "Oskar tire 5", "pass 6min", "pass 1h harsh", "pass 3min")
    assert game["Oskar"]["fp"] == 5
    play(game, "pass 11min")
    assert game["Oskar"]["fp"] == 7
    play(game, "Oskar hurt 4", "pass 12h")
    assert not game.rolled("Oskar", "rest", "target")
    play(game, "pass 36h")
    assert game.rolled("Oskar", "rest", "target") == [10, 10]


def test_u22_the_dying_roll_each_half_hour_and_never_wake(table):
    game = table("gurps4", {"Oskar.attributes.HT": 15})
    game.do("Oskar hurt 20", "Oskar death 3d vs 15: 16")
    play(game, "pass 29min")
    assert not game.rolls
    play(game, "pass 1min")
    assert game.rolled("Oskar", "death", "target") == [15]
    play(game, "pass 30d")
    assert (game["Oskar"]["conditions"], game.rolled("Oskar", "wake", "target")) == (["dead"], [])


@pytest.mark.parametrize(("hp", "hours"), [(0, 1), (-10, 12)])
def test_u27_below_zero_waking_takes_a_roll(table, hp, hours):
    game = table("gurps4")
    play(game, f"Oskar set hp {hp}", "Oskar is unconscious", f"pass {hours * 60 - 1}min")
    assert not game.rolls
    play(game, "pass 1min")
    assert game.rolled("Oskar", "wake", "target") == [10]


@pytest.mark.parametrize(("level", "healed"), [(1, 2), (2, 3), (5, 4), (6, 5), (8, 6), (11, 7)])
def test_u26_first_aid_by_tech_level(table, level, healed):
    game = table("gurps4", {"Oskar.wounds": 9}, tech_level=level)
    game.do("Ingrid treat Oskar", "Ingrid treatment 3d vs 11: 11", "Ingrid healing 1d: 6")
    assert game["Oskar"]["hp"] == 1 + healed


def test_u2_t4_t5_checks_with_kinds_levels_and_secrets(table):
    game = table("gurps4")
    game.do("party check Guns", "Oskar check 3d vs 14: 10")
    assert game.story[-1] == "Made it: Oskar; cannot try: Ingrid"
    game.do("Oskar check Per vs Bandit Stealth", "Oskar check 3d vs 12: 9", "Bandit check 3d vs 11: 10")
    assert game.reply["result"] == {"winner": "Oskar", "margin": 2}
    game.do("Ingrid fear secret")
    assert game.rolled("Ingrid", "fear", "target") == [12]


def test_u20_reeling_begins_below_a_third_and_halves_no_parry(table):
    game = fight(table, "duel", "wait", "Ingrid set hp 4")
    assert (game["Ingrid"]["dodge"], game["Ingrid"]["move"]) == (11, 6)
    play(game, "Ingrid set hp 3", "Ingrid set fp 3")
    assert (game["Ingrid"]["dodge"], game["Ingrid"]["move"]) == (3, 2)
    assert game.preview("axe Ingrid").endswith("parry 12")


def test_u1_u3_a_check_needs_a_target_of_3_and_a_fright_check_does_not(table):
    game = table("gurps4")
    assert "at least 3" in game.refuse("Oskar check ST -8")
    game.do("Oskar fear -12", "Oskar fear 3d vs 0: 4")
    assert game["Oskar"]["conditions"] == []
    play(game, "Oskar is unconscious")
    assert "only HT" in game.refuse("Oskar check ST")
