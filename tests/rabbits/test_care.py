"""T19: first aid and rest, and dice as an amount to heal."""

import pytest

from tests.rabbits.moves import play, said, spar

HURT = {"Burdock.wounds": 8}


@pytest.mark.parametrize(("die", "hp"), [(1, 5), (5, 5), (6, 6)])
def test_t19_first_aid_heals_a_die_less_four_and_at_least_one(table, die, hp):
    game = table("gurps", HURT)
    game.do("Sorrel treat Burdock", "Sorrel treatment 3d vs 6: 6", f"Sorrel healing 1d: {die}")
    assert game["Burdock"]["hp"] == hp
    assert game.story == [f"Sorrel treats Burdock: +{hp - 4}, {hp} of 12 hit points"]


@pytest.mark.parametrize("skill", ["First Aid", "first aid/TL3"])
def test_t19_the_skill_takes_the_place_of_the_default(table, skill):
    game = table("gurps", {**HURT, "Sorrel.skills": {skill: "IQ+1"}})
    assert game.begin("Sorrel treat Burdock -1")["ask"]["target"] == 11


def test_t19_once_until_the_patient_is_hurt_again_even_after_a_failure(table):
    game = table("gurps", HURT)
    game.do("Sorrel treat Burdock", "Sorrel treatment 3d: 12")
    game.restart()
    for line in ("Sorrel treat Burdock", "Burdock treat Burdock"):
        assert "has had first aid" in game.refuse(line)
    game.do("Burdock hurt 1")
    game.do("Burdock treat Burdock", "Burdock treatment 3d vs 4: 12")


def test_t19_it_needs_a_conscious_medic_and_a_living_hurt_patient_and_costs_no_turn(table):
    game = spar(table, HURT)
    assert "not hurt" in game.refuse("Burdock treat Sorrel")
    game.do("Sorrel treat party", "Sorrel treatment 3d: 12")
    assert game.state["turn"] == "Sorrel"
    play(game, "Sorrel hurt 1", "Burdock is dead")
    assert "dead" in game.refuse("Sorrel treat Burdock")
    assert "cannot act" in game.refuse("Burdock treat Sorrel")


def test_t19_without_the_option_time_heals_nobody(table):
    game = table("gurps", HURT)
    game.do("pass 2w")
    assert (game["Burdock"]["hp"], said(game, "Time heals nobody")) == (4, True)


@pytest.mark.parametrize(
    ("times", "days"),
    [(["3d"], 3), (["23h"], 0), (["16h", "16h", "16h"], 2), (["3d harsh"], 0), (["20h", "9h harsh"], 0)],
)
def test_t19_each_full_day_that_is_not_harsh_is_a_roll_of_ht_by_the_app(table, times, days):
    game, rolls = table("gurps", HURT, seed=5, recovery="daily"), []
    for time in times:
        game.do(f"pass {time}")
        rolls += game.rolls
    assert [(roll["who"], roll["roll"], roll["target"]) for roll in rolls] == [("Burdock", "healing", 12)] * days
    assert game["Burdock"]["hp"] == 4 + sum(roll["outcome"].endswith("success") for roll in rolls)


def test_t19_rest_stops_at_full_and_mends_a_crippled_leg(table):
    game = table("gurps", {**HURT, "Burdock.crippled": ["left foreleg"]}, seed=1, recovery="daily")
    game.do("pass 3650d")
    assert sum(roll["outcome"].endswith("success") for roll in game.rolls) == 8
    assert (game["Burdock"]["hp"], game["Burdock"]["move"], len(game.story)) == (12, 5, 3)


@pytest.mark.parametrize(("typed", "adds"), [("1d-3", -3), ("1d – 3", -3), ("1d+1", 1), ("d6", 0)])
def test_heal_takes_dice_and_never_takes_hit_points_away(table, typed, adds):
    game = table("gurps", HURT)
    game.do(f"Burdock heal {typed}")
    die = int(game.log[0].partition("[")[2][0])
    assert game["Burdock"]["hp"] == 4 + max(0, die + adds)
