"""T1 to T3, T7, T8 and T10: the line, moving along it, latecomers, and what else can happen between the turns."""

import pytest

from tests.rabbits.moves import SORREL_FIRST, moment, order, play, raid, said, seized, spar, view

AMBUSH = {
    "rules": "gurps",
    "characters": [{"name": "Sorrel", "attributes": {"DX": 12}}],
    "encounters": [
        {"name": "ambush", "with": [{"name": "Sorrel", "place": 0}, {"name": "Fox", "place": 30, "round": 2}]}
    ],
}


def apart(table, yards, sheets=None):
    game = spar(table, sheets)
    play(game, "Sorrel place 0", f"Burdock place {yards}")
    return game


def test_t1_an_attack_across_more_than_two_is_refused_with_the_way_to_get_there(table):
    game = apart(table, 2.5)
    for line in ("bite Burdock", "seize Burdock", "odds bite Burdock", "plan bite Burdock"):
        assert "Sorrel close Burdock" in game.refuse(line)
    game.do("Burdock place 2")
    game.do("bite Burdock", "Sorrel attack 3d: 15")


def test_t1_an_attack_lapses_if_the_target_has_left_and_enter_offers_to_follow(table):
    game = apart(table, 1)
    play(game, "Burdock side foes", "Burdock claw Sorrel", "go -20")
    assert view(game).on_enter.hint == "new plan: Burdock close → Sorrel"
    game.do("next")
    assert said(game, "Burdock's attack lapses")
    play(game, "wait", "retarget", "next")
    assert game["Burdock"]["place"] == -4


@pytest.mark.parametrize(
    ("line", "sheets", "place"),
    [
        ("close Burdock", {}, 3),
        ("go 3.5", {}, 3.5),
        ("go -40", {}, -5),
        ("go 40", {"Sorrel.wounds": 7}, 2),
        ("go 40", {"Sorrel.wounds": 7, "Sorrel.crippled": ["left hindleg"]}, 1),
    ],
)
def test_t2_moving_takes_the_turn_and_covers_up_to_move(table, line, sheets, place):
    game = apart(table, 4, sheets)
    game.do(line)
    assert (game["Sorrel"]["place"], game.state["turn"]) == (place, "Burdock")
    game.do("undo")
    assert (game["Sorrel"]["place"], game.state["turn"]) == (0, "Sorrel")


def test_t2_moving_needs_places_and_feet(table):
    game = spar(table)
    assert "Sorrel place" in game.refuse("go 3")
    game.do("Sorrel place 0")
    assert "Burdock place" in game.refuse("close Burdock")
    assert "themselves" in game.refuse("close Sorrel")
    game.do("Sorrel is prone")
    assert "stand" in game.refuse("go 3")


def test_t2_a_planned_move_lapses_when_its_target_is_gone(table):
    game = raid(table)
    play(game, "all place 0", "Weasel place 9", "Sorrel close Weasel", "flee", "next")
    assert said(game, "nobody left to close on")
    assert (game["Sorrel"]["place"], game.state["turn"]) == (0, "Burdock")


def test_t1_auto_closes_in_and_then_attacks(table):
    game = apart(table, 8)
    play(game, "Burdock side foes", "Sorrel auto", "round", "round")
    assert game["Sorrel"]["place"] == 7
    game.do("next", "Sorrel attack 3d: 15")


def test_t1_those_of_a_side_who_are_too_far_off_close_in(table):
    game = raid(table)
    play(game, "all place 0", "Burdock place 4", "party claw Weasel", "wait")
    game.do("round", "Sorrel attack 3d: 15")
    assert game["Burdock"]["place"] == 1


def test_t3_a_latecomer_rolls_frightens_and_acts_in_its_round(table):
    game = table(AMBUSH)
    game.do("start ambush", "Sorrel initiative 1d: 1")
    game.do("wait", "Fox initiative 1d: 6", "Sorrel fear 3d: 10")
    assert (moment(game), game["Fox"]["place"]) == ((2, "Fox"), 30)


def test_t3_with_nobody_standing_the_next_step_brings_those_who_are_expected(table):
    game = table(AMBUSH)
    game.do("start ambush", "Sorrel initiative 1d: 1")
    game.do("Sorrel is unconscious")
    game.do("next", "Fox initiative 1d: 6")
    assert moment(game) == (2, "Fox")


def test_t7_a_condition_lasts_until_the_start_of_that_ones_next_turn(table):
    game = raid(table)
    play(game, "Burdock is muddy until Weasel", "wait", "wait")
    assert game["Burdock"]["conditions"] == ["muddy"]
    game.do("wait")
    assert (game["Burdock"]["conditions"], moment(game)) == ([], (2, "Weasel"))


def test_t7_a_turn_that_goes_on_after_an_interruption_does_not_start_again(table):
    game = raid(table)
    play(game, "hold", "Burdock is muddy until Sorrel", "Weasel act", "wait")
    assert (game["Burdock"]["conditions"], game.state["turn"]) == (["muddy"], "Sorrel")


@pytest.mark.parametrize("line", ["Weasel is unconscious", "Weasel surrender", "Weasel remove"])
def test_t7_it_ends_when_that_one_is_out(table, line):
    game = raid(table)
    play(game, "Burdock is muddy until Weasel", line)
    assert game["Burdock"]["conditions"] == []


def test_t7_such_a_stun_calls_for_no_roll(table):
    game = spar(table)
    play(game, "wait", "Sorrel is stunned until Burdock", "wait")
    assert (game["Sorrel"]["conditions"], game.rolls) == (["stunned"], [])


def test_t8_who_surrenders_has_no_turn_and_is_nobodys_target(table):
    game = raid(table)
    play(game, "Sorrel claw Weasel", "Weasel surrender")
    assert (order(game), game.state["turn"], game["Weasel"]["conditions"]) == (
        ["Sorrel", "Burdock"],
        "Sorrel",
        ["surrendered"],
    )
    game.do("next")
    assert said(game, "Sorrel waits")
    game.refuse("Burdock auto")
    play(game, "Weasel not surrendered", "wait")
    assert moment(game) == (2, "Weasel")


def test_t10_a_parked_fight_keeps_its_turn_its_holds_and_its_stun(table):
    game = seized(table)
    game.do("Burdock hurt 7", "Burdock knockdown 3d: 10")
    game.do("park")
    assert game["Burdock"]["conditions"] == []
    game.do("start spar", *SORREL_FIRST)
    play(game, "Sorrel hurt 2", "end")
    game.restart()
    game.do("resume")
    assert (moment(game), game["Burdock"]["conditions"], game["Sorrel"]["hp"]) == (
        (1, "Burdock"),
        ["held", "stunned"],
        8,
    )
