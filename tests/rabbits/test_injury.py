"""G15 to G19."""

import pytest

from tests.rabbits.moves import SORREL_FIRST, moment, raid, spar


def test_g15_shock_is_the_rounds_whole_damage_and_touches_only_the_attack(table):
    game = spar(table)
    game.do("Sorrel hurt 1")
    game.do("Sorrel hurt 2")
    game.do("round")
    game.do("Sorrel hurt 1")
    game.do("check DX", "Sorrel check 3d vs 12: 10")
    game.do("claw Burdock", "Sorrel attack 3d vs 9: 15")
    game.do("claw Sorrel", "Burdock attack 3d vs 11: 10", "Sorrel defense 3d vs 5: 5")
    game.do("next", "Sorrel attack 3d vs 11: 15")
    assert moment(game) == (3, "Burdock")


def test_g15_shock_does_not_come_from_outside_the_fight(table):
    game = spar(table)
    for line in ("Sorrel hurt 1", "end", "Sorrel hurt 2"):
        game.do(line)
    game.do("start spar", *SORREL_FIRST)
    game.do("claw Burdock", "Sorrel attack 3d: 15")
    assert game.rolled("Sorrel", "attack", "target") == [12]


def test_g16_damage_of_two_rounds_does_not_add_up(table):
    game = spar(table)
    for line in ("Burdock hurt 6", "round", "Burdock hurt 1"):
        game.do(line)
    assert game["Burdock"]["conditions"] == []


@pytest.mark.parametrize(("hp", "most"), [(8, 4), (7, 3), (30, 15)])
def test_g16_with_separate_hit_points_the_limit_is_half_of_those_and_the_roll_is_ht(table, hp, most):
    game = spar(table, {"Burdock.hp": hp})
    game.do(f"Burdock hurt {most}")
    game.do("Burdock hurt 1", "Burdock knockdown 3d vs 12: 13")
    assert game["Burdock"]["conditions"] == ["prone", "stunned"]


def test_g16_one_roll_to_keep_ones_feet_per_round(table):
    game = spar(table, {"Burdock.attributes.HT": 40})
    game.do("Burdock hurt 21", "Burdock knockdown 3d: 10")
    game.do("Burdock hurt 1")
    game.do("Burdock heal 22")
    game.do("round", "Burdock recover 3d: 17")
    game.do("Burdock hurt 21", "Burdock knockdown 3d: 10")
    assert game["Burdock"]["conditions"] == ["stunned"]


def test_g16_the_fallen_do_not_roll_until_they_are_on_their_feet(table):
    game = spar(table)
    game.do("Sorrel is prone")
    game.do("Sorrel hurt 6")
    assert game["Sorrel"]["conditions"] == ["prone", "stunned"]
    game.do("stand")
    assert (game["Sorrel"]["conditions"], game.state["turn"]) == (["stunned"], "Burdock")
    game.do("Sorrel hurt 1", "Sorrel knockdown 3d vs 10: 10")
    game.do("Sorrel hurt 1")


def test_g16_the_stunned_wait_and_recovery_frees_that_round(table):
    game = spar(table)
    game.do("Burdock claw Sorrel")
    game.do("Burdock hurt 7", "Burdock knockdown 3d: 10")
    game.do("round", "Burdock recover 3d vs 12: 12")
    game.do("round", "Burdock attack 3d vs 4: 10")
    assert moment(game) == (3, "Sorrel")


def test_g16_a_stun_with_a_duration_runs_out_with_no_roll(table):
    game = spar(table)
    game.do("Sorrel is stunned for 2")
    game.do("round")
    game.refuse("claw Burdock")
    game.do("round")
    assert game["Sorrel"]["conditions"] == []


def test_g16_there_is_no_stun_outside_a_fight(table):
    game = table("gurps")
    game.do("Sorrel hurt 9")
    assert game["Sorrel"]["conditions"] == []


@pytest.mark.parametrize(
    ("hp", "wounds", "move", "dodge"), [(12, 8, 5, 6), (12, 9, 2, 3), (12, 20, 2, 3), (3, 0, 5, 6), (3, 1, 2, 3)]
)
def test_g17_halved_at_three_or_fewer_but_only_below_full(table, hp, wounds, move, dodge):
    burdock = table("gurps", {"Burdock.hp": hp, "Burdock.wounds": wounds})["Burdock"]
    assert (burdock["move"], burdock["dodge"]) == (move, dodge)


def test_g17_healing_ends_the_reeling(table):
    game = table("gurps", {"Sorrel.wounds": 7})
    game.do("Sorrel heal 1")
    assert (game["Sorrel"]["move"], game["Sorrel"]["dodge"]) == (5, 5)


def test_g18_is_rolled_from_the_first_round_and_not_at_one_hit_point(table):
    game = table("gurps", {"Sorrel.wounds": 10, "Burdock.wounds": 11})
    game.do("start spar", *SORREL_FIRST, "Sorrel consciousness 3d vs 10: 11")
    game.do("round")
    assert (moment(game), game.state["queue"]) == ((2, "Burdock"), [["Burdock"]])


@pytest.mark.parametrize(("total", "rolls"), [(10, ["consciousness", "recover"]), (11, ["consciousness"])])
def test_g18_comes_before_the_stun_roll_which_the_unconscious_do_not_make(table, total, rolls):
    game = spar(table)
    game.do("Sorrel hurt 10", "Sorrel knockdown 3d: 10")
    game.do("round", *(f"Sorrel {roll} 3d vs 10: {total}" for roll in rolls))
    assert [roll["roll"] for roll in game.rolls] == rolls


def test_g19_each_threshold_gets_one_roll(table):
    game = table("gurps")
    game.do("Sorrel hurt 19")
    game.do("Sorrel hurt 1", "Sorrel death 3d vs 10: 10")
    game.do("Sorrel hurt 4")
    game.do("Sorrel hurt 1", "Sorrel death 3d vs 10: 10")
    assert (game["Sorrel"]["hp"], game["Sorrel"]["conditions"]) == (-15, [])


def test_g19_with_separate_hit_points_the_first_threshold_is_minus_those(table):
    game = raid(table)
    game.do("Weasel hurt 16", "Weasel death 3d vs 12: 12", "Weasel knockdown 3d vs 12: 12")
    assert [roll["roll"] for roll in game.rolls] == ["death", "knockdown"]


def test_g19_the_rolls_stop_at_the_first_failure(table):
    game = spar(table)
    game.do("Sorrel is prone")
    game.do("Sorrel hurt 100", "Sorrel death 3d: 10", "Sorrel death 3d: 11")
    assert game["Sorrel"]["conditions"] == ["dead"]


def test_g19_the_unconscious_roll_for_death_but_not_for_their_feet(table):
    game = spar(table)
    game.do("Sorrel is unconscious")
    game.do("Sorrel hurt 20", "Sorrel death 3d: 10")
    assert game["Sorrel"]["conditions"] == ["unconscious"]


def test_g19_wounds_in_the_file_call_for_no_rolls(table):
    game = table("gurps", {"Sorrel.wounds": 22})
    game.do("Sorrel hurt 2")
    game.do("Sorrel hurt 1", "Sorrel death 3d: 10")
    assert game["Sorrel"]["hp"] == -15
