"""T16 and T17: seizing, breaking free and the chase."""

import pytest

from tests.rabbits.moves import moment, order, play, raid, said, seized, spar, view


def test_t16_seizing_is_rolled_and_defended_like_the_bite_and_does_no_damage(table):
    game = raid(table)
    game.do("seize Sorrel -1", "Weasel attack 3d vs 13: 10", "Sorrel defense 3d vs 5: 6")
    assert (game["Sorrel"]["conditions"], game["Sorrel"]["hp"], game.story) == (["held"], 10, ["Weasel seizes Sorrel"])


@pytest.mark.parametrize(("rolls", "held"), [(["attack 3d: 13"], []), (["attack 3d: 4"], ["held"])])
def test_t16_a_miss_takes_no_hold_and_a_critical_allows_no_defense(table, rolls, held):
    game = spar(table)
    game.do("seize Burdock", *(f"Sorrel {roll}" for roll in rolls))
    assert game["Burdock"]["conditions"] == held


def test_t16_the_held_have_only_their_pd_and_cannot_move_or_flee(table):
    game = seized(table)
    game.do("all place 0")
    for line in ("flee", "go 5", "close Sorrel"):
        assert "is held" in game.refuse(line)
    game.do("wait")
    assert "already" in game.refuse("seize Burdock")
    game.do("bite Burdock", "Sorrel attack 3d: 10", "Burdock defense 3d vs 1: 4")


def test_t16_a_flight_that_was_planned_before_the_hold_lapses(table):
    game = spar(table)
    game.do("Burdock flee")
    game.do("round")
    assert order(game) == ["Sorrel"]
    game.do("undo")
    game.do("seize Burdock", "Sorrel attack 3d: 4")
    game.do("next")
    assert (game.story[0], moment(game)) == ("Burdock is held and cannot flee", (2, "Sorrel"))


def test_t16_a_holder_whose_plan_is_to_seize_keeps_hold(table):
    game = seized(table)
    assert view(game).on_enter.command == ""
    game.do("wait")
    game.do("next")
    assert game.story == ["Sorrel keeps hold of Burdock"]


@pytest.mark.parametrize(("total", "conditions"), [(11, []), (12, ["held"]), (13, ["held"])])
def test_t16_breaking_free_takes_the_turn_and_needs_a_win(table, total, conditions):
    game = seized(table)
    game.do("break", f"Burdock break 3d vs 13: {total}", "Sorrel resist 3d vs 10: 9")
    assert (game["Burdock"]["conditions"], moment(game)) == (conditions, (2, "Sorrel"))
    assert "Nobody holds" in game.refuse("break")


@pytest.mark.parametrize(
    "lines",
    [
        ["Sorrel release"],
        ["Sorrel is stunned"],
        ["Sorrel is unconscious"],
        ["Sorrel surrender"],
        ["Sorrel remove"],
        ["wait", "flee"],
        ["all place 0", "wait", "go 3"],
        ["Burdock not held"],
        ["end"],
    ],
    ids=" ".join,
)
def test_t16_a_holder_lets_go(table, lines):
    game = seized(table)
    play(game, *lines)
    assert game["Burdock"]["conditions"] == []


def test_t16_the_held_may_attack_and_a_stunning_blow_frees_them(table):
    game = seized(table)
    rolls = "Burdock attack 3d: 4", "Burdock damage 2d: 6", "Sorrel knockdown 3d: 10", "Sorrel recover 3d: 10"
    game.do("rip Sorrel", *rolls)
    assert game["Burdock"]["conditions"] == []


def test_t17_without_the_option_nobody_chases_and_the_stunned_get_away(table):
    game = spar(table)
    play(game, "Burdock claw Sorrel", "Sorrel is stunned", "Sorrel is prone", "flee")
    assert order(game) == ["Burdock"]


@pytest.mark.parametrize("condition", ["stunned", "prone"])
def test_t17_the_stunned_and_prone_cannot_flee(table, condition):
    game = spar(table, escape="chase")
    game.do(f"Sorrel is {condition}")
    assert f"is {condition} and cannot flee" in game.refuse("flee")


@pytest.mark.parametrize(("total", "stays"), [(12, True), (13, False), (14, False)])
def test_t17_the_fastest_gives_chase_and_must_win(table, total, stays):
    game = raid(table, escape="chase")
    play(game, "Burdock claw Sorrel", "plan bite Sorrel", "wait")
    game.do("flee", "Sorrel resist 3d vs 12: 9", f"Weasel chase 3d vs 16: {total}")
    assert ("Sorrel" in order(game), game.state["turn"]) == (stays, "Burdock")
    assert game.story == ["Weasel cuts Sorrel off" if stays else "Sorrel outruns Weasel and is gone"]


def test_t17_the_difference_in_move_goes_to_whoever_is_faster_now(table):
    game = spar(table, {"Burdock.wounds": 9}, escape="chase")
    game.do("Burdock claw Sorrel")
    game.do("flee +1", "Sorrel resist 3d vs 16: 10", "Burdock chase 3d vs 11: 10")


@pytest.mark.parametrize(
    "line", ["Burdock is stunned", "Burdock is prone", "Burdock is unconscious", "Burdock wait", "Burdock surrender"]
)
def test_t17_nobody_chases_who_cannot_act_or_plans_something_else(table, line):
    game = raid(table, escape="chase")
    play(game, "wait", "Burdock claw Sorrel", line, "flee")
    assert said(game, "Sorrel flees")


def test_a_new_word_never_takes_a_campaigns_own(table):
    game = spar(table, {"Sorrel.attacks": [{"name": "seize", "skill": 15, "damage": "1d"}]})
    game.do("seize Burdock", "Sorrel attack 3d vs 15: 4", "Sorrel damage 1d: 2")
    assert (game["Burdock"]["hp"], game["Burdock"]["conditions"]) == (10, [])
    assert game.story == ["Sorrel's seize crits Burdock for 2: scratched"]
