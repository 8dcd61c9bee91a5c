"""Attacks, defenses and holds (U10 to U15, U25), beyond the worked examples."""

import pytest

from games.gurps4.rules.modifiers import distance_penalty, rapid_fire_bonus
from tests.gurps4.moves import choices, fight, play


def test_u13_the_table_of_distances():
    yards = (1, 2, 2.5, 3, 5, 6, 10, 15, 20, 21, 50, 100, 150, 200, 1_000, 2_001)
    assert [-distance_penalty(each) for each in yards] == [0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 16, 19]


def test_u14_the_bonus_for_many_shots():
    shots = (1, 4, 5, 8, 9, 13, 17, 24, 25, 49, 50, 99, 100, 200)
    assert [rapid_fire_bonus(each) for each in shots] == [0, 0, 1, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 8]


def test_u10_u13_size_gives_at_most_4_in_melee_and_all_of_it_at_range(table):
    game = fight(table, "vault", sheets={"Golem.sm": 6})
    assert "at 18" in game.preview("slash Golem")
    assert "at 20" in game.preview("Oskar carbine Golem")
    assert "at 6" in game.preview("Golem smash Oskar")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("rapier Brute deceptive 4", "try deceptive 2"),
        ("rapier Brute at wing", "is not a place on Brute; try"),
        ("rapier Brute at eye -3", "name an easier place"),
        ("rapier Brute shots 2", "is a melee attack"),
        ("punch Brute at vitals", "try carbine"),
        ("bow Brute range 151", "reaches 150 yd"),
        ("bow Brute range 149 -1", "aim first"),
        ("bow Brute rapid", "for melee"),
        ("carbine Brute shots 11", "try shots 10"),
        ("feint Brute with bow", "is a ranged attack"),
        ("defend block", "try defend dodge"),
        ("rapier Oskar", "their own target"),
        ("Oskar parry", "beforehand with prefers"),
        ("takedown", "grapple comes first"),
        ("Brute hurt 3 fat", "tire 3"),
        ("Brute hit 3", "Add a type of damage"),
        ("pass 1h", "park sets this one aside"),
    ],
)
def test_a_refusal_names_what_would_work(table, line, advice):
    assert advice in fight(table, "range").refuse(line)


def test_u5_the_app_draws_a_side_without_asking(table):
    sides = set()
    for seed in range(8):
        game = fight(table, seed=seed)
        game.do("stab Brute at arm unaware", "Ingrid attack 3d vs 12: 10", "Ingrid damage 1d: 1")
        sides |= set(game["Brute"]["wounds"])
    assert sides == {"left_arm", "right_arm"}


def test_u5_another_body_is_hit_by_its_own_table(table):
    game = fight(table, "duel", "add Wolf")
    game.do("stab Wolf at random unaware", "Ingrid attack 3d vs 14: 10", "Ingrid location 3d: 8", "Ingrid damage 1d: 2")
    assert game["Wolf"]["wounds"] == {"foreleg": 2}
    assert "at 11" in game.preview("Ingrid stab Wolf at tail")


def test_u14_a_burst_stops_at_death_and_a_stray_one_is_a_single_hit(table):
    game = fight(table, "range", sheets={"Brute.wounds": 80}, extras="roll")
    game.do("carbine Brute shots 4 unaware", "Oskar attack 3d vs 14: 6", "Oskar damage 4d: 10")
    assert game["Brute"]["conditions"] == ["dead"]
    game = fight(table, "range")
    game.do("carbine Brute shots 4 at skull unaware", "Oskar attack 3d vs 7: 8", "Oskar damage 4d: 4")
    assert game["Brute"]["wounds"] == {"torso": 3}


def test_u13_aim_serves_one_shot_and_not_on_the_move(table):
    game = fight(table, "range", "aim Brute", "wait", sheets={"Oskar.traits": ["Extra Attack"]})
    assert "at 10" in game.preview("carbine Brute moving")
    game.do("carbine Brute", "Oskar attack 3d vs 18: 17", "Oskar attack 3d vs 14: 16")


def test_u14_firing_undoes_a_reload_that_was_begun(table):
    game = fight(table, "range")
    for _ in range(2):
        game.do("carbine Brute", "Oskar attack 3d: 16")
        play(game, "wait", "reload", "wait", "ready carbine", "wait")
    assert game["Oskar"]["ammo"]["carbine"] == 18
    play(game, "reload")
    assert game["Oskar"]["ammo"]["carbine"] == 20


def test_u15_t6_the_question_lists_each_defense_and_keeps_the_gms_change(table):
    game = fight(table, "duel", "wait")
    game.begin("axe Ingrid deceptive 1")
    game.accept("10")
    plain = {"dodge": 10, "dodge retreat": 13, "parry": 11, "parry retreat": 12, "block": 10, "block retreat": 11}
    assert choices(game) == {**plain, "none": None}
    game.accept("+2")
    game.accept("block retreat")
    assert (game.restart()["ask"]["target"], choices(game)["dodge"]) == (13, 12)
    assert "only helps to dodge a ranged attack; try dodge" in game.refuse("dodge drop")
    assert "like dodge retreat" in game.refuse("retreat")


def test_u15_only_the_choice_that_is_rolled_is_used_up(table):
    game = fight(table, "duel", "wait")
    answers = ("vs 12: block retreat", "vs 12: dodge", "vs 11: 11", "vs 12: block", "vs 11: 11")
    game.do(
        "axe Ingrid allout double", *["Brute attack 3d: 10"] * 2, *(f"Ingrid defense 3d {each}" for each in answers)
    )


def test_u15_a_throw_can_be_parried_and_blocked_and_a_bullet_cannot(table):
    game = fight(table, "duel", "wait", "add Oskar side foes")
    game.begin("hatchet Ingrid")
    game.accept("10")
    assert choices(game) == {"dodge": 11, "dodge drop": 14, "parry": 11, "block": 11, "none": None}
    play(game, "undo", "wait", "wait")
    game.begin("carbine Ingrid")
    game.accept("10")
    assert choices(game) == {"dodge": 10, "dodge drop": 13, "none": None}
    assert "Only melee and thrown weapons can be parried; try dodge" in game.refuse("parry")


def test_u15_karate_parries_a_swing_and_retreats_like_a_fencer(table):
    game = fight(table, "duel", sheets={"Brute.skills.Karate": 12, "Brute.attacks": []})
    game.begin("slash Brute")
    game.accept("10")
    assert (choices(game)["parry"], choices(game)["parry retreat"]) == (9, 12)


def test_u4_u17_a_stated_parry_is_final_but_loses_the_shield_with_its_arm(table):
    sword = {"name": "slash", "skill": 14, "damage": "2d cut", "final_parry": 15}
    game = fight(table, "duel", "wait", sheets={"Ingrid.attacks": [sword]})
    assert "parry 15" in game.preview("axe Ingrid")
    play(game, "Ingrid set crippled left arm")
    assert "parry 14" in game.preview("axe Ingrid")


def test_u8_a_double_defense_must_be_of_another_kind(table):
    game = fight(table, "duel", "defend double")
    game.begin("axe Ingrid")
    game.accept("10"), game.accept("parry retreat"), game.accept("14")
    assert game.reply["ask"]["target"] == 14
    assert "has just failed" in game.refuse("parry")


def test_u11_a_feint_is_no_help_to_a_shot_or_against_another_foe(table):
    game = fight(table, "range", "add Golem")
    game.do("feint Brute", "Oskar feint 3d vs 14: 8", "Brute resist 3d vs 12: 13")
    play(game, "wait", "wait")
    previews = [game.preview(line) for line in ("rapier Brute", "bow Brute", "rapier Golem")]
    assert [text.rpartition(", ")[2] for text in previews] == ["parry 3", "dodge 8", "dodge 8"]


def test_u25_a_stunned_holder_has_a_weaker_grip_and_an_unconscious_one_none(table):
    game = fight(table, "range")
    game.do("grapple Brute unaware", "Oskar attack 3d: 10")
    assert "grappled" in game.refuse("kneel")
    play(game, "Oskar is stunned")
    assert "at 14 against 12" in game.preview("break")
    play(game, "Oskar is unconscious")
    assert (game["Oskar"]["conditions"], game["Brute"]["conditions"]) == (["prone", "unconscious"], [])
