"""Places, ammunition, holds, flight and treatment in Fusion (T1, T2, T4, T6, T11 to T14), and its story."""

import pytest

from referee.views.rows import Tag
from tests.fusion.moves import fight, grades, net, play, wounds

REVOLVER = {
    "Bo.weapons": [{"name": "revolver", "kind": "firearm", "damage": 2, "range": 10, "shots": 2, "magazine": 3}]
}


def test_t1_a_range_overrides_the_places_until_either_moves(table):
    game = fight(table, "Anna place 0", "Bo place 25", "Anna pistol Bo range 5")
    assert grades(game) == 0
    game.do("undo")
    game.do("Bo place 25")
    assert grades(game) == -2


def test_t1_a_blow_lapses_if_its_target_has_left(table):
    game = fight(table, "Anna place 0", "Bo place 1", "Bo club Anna", "Anna go 15")
    play(game, Bo_attack="3/0")
    assert (wounds(game, "Anna"), "out of reach" in " ".join(game.log)) == ({}, True)


@pytest.mark.parametrize(("sheets", "reached"), [({}, 20), ({"Bo.wounds.left_leg": 4}, 10)])
def test_t2_a_move_is_twenty_meters_or_ten_on_a_hurt_leg(table, sheets, reached):
    game = fight(table, "Anna place 50", "Bo place 0", "Bo close Anna", sheets=sheets)
    play(game)
    assert game["Bo"]["place"] == reached


@pytest.mark.parametrize(("goal", "harder"), [(12, 0), (3, 1)])
def test_t2_more_than_five_meters_makes_a_moving_target(table, goal, harder):
    game = fight(table, "Anna place 18", "Bo place 9", f"Bo go {goal}", "Anna pistol Bo")
    assert grades(game) == -harder - (goal == 3)


def test_t2_closing_and_striking_are_two_actions(table):
    game = fight(table, "Anna place 0", "Bo place 15", "Bo close Anna and club Anna")
    assert (grades(game, "Bo"), game["Bo"]["place"]) == (0, 1)


def test_t4_a_bare_pool_cannot_fumble(table):
    game = table("fusion")
    game.begin("Anna check SMI+athletics vs 5")
    assert ([ask["who"] for ask in game.reply["asks"]], game.accept("5/0")["result"]["margin"] >= 0) == (["Anna"], True)
    assert [roll["fumble"] for roll in game.rolls] == [False, False]


def test_t6_a_sign_alone_is_not_taken_for_grades(table):
    game = table("fusion")
    game.begin("Anna check SMI+athletics")
    assert "harder 1" in game.refuse("-1")
    game.accept("harder 1")
    game.accept("2/0")
    assert net(game, "Anna", "check") == [1]


def test_t11_a_declaration_that_carries_over_fires_what_is_left(table):
    game = fight(table, "Bo revolver Anna shots 2", sheets=REVOLVER, ammunition=True)
    assert [len(play(game)) for _ in range(3)] == [2, 1, 0]
    game.do("end")
    game.do("start duel")
    assert game["Bo"]["ammo"] == {"revolver": 3}


def test_t11_shots_are_not_counted_unless_the_campaign_says_so(table):
    game = fight(table, "Bo revolver Anna shots 2", sheets=REVOLVER)
    assert ([len(play(game)) for _ in range(3)], "ammo" in game["Bo"]) == ([2, 2, 2], False)
    assert "ammunition" in game.refuse("Bo reload")


def test_t11_auto_reloads_and_goes_on_shooting(table):
    sheets = {"Anna.weapons": [{"name": "pistol", "magazine": 1}]}
    game = fight(table, "Anna place 0", "Bo place 8", "Anna auto", sheets=sheets, ammunition=True)
    shots = [len(play(game))]
    game.do("Anna auto")
    shots += [len(play(game)) for _ in range(2)]
    assert shots == [1, 0, 1]


@pytest.mark.parametrize(("own", "held"), [("1/0", ["held"]), ("2/0", [])])
def test_t12_a_break_must_beat_the_holder(table, own, held):
    game = fight(table, "Bo grab Anna")
    play(game, Bo_attack="1/0")
    game.do("Anna break")
    play(game, Anna_break=own, Bo_resist="1/0")
    assert game["Anna"]["conditions"] == held


@pytest.mark.parametrize("lines", [["Bo release"], ["Bo is unconscious"], ["Bo place 0", "Bo go 9", "round"]])
def test_t12_a_holder_lets_go_on_release_on_moving_or_when_out(table, lines):
    game = fight(table, "Bo grab Anna")
    play(game, Bo_attack="1/0")
    for line in lines:
        game.do(line)
    assert game["Anna"]["conditions"] == []


def test_t13_whoever_flees_is_a_moving_target_and_gone_at_the_rounds_end(table):
    game = fight(table, "Bo flee", "Anna pistol Bo")
    play(game, Anna_attack="1/0")
    assert (net(game, "Anna"), "Bo flees" in game.log) == ([0], True)
    assert game.view.doing(game.view.rows[0]).figure == "target fled"
    assert game.do("end")["story"][-1] == "Fled: Bo"


@pytest.mark.parametrize(("treatment", "asked_at_once"), [("now", True), ("action", False)])
def test_t14_treatment_in_a_fight_is_an_action_if_the_campaign_says_so(table, treatment, asked_at_once):
    game = fight(table, "Bo hurt 3 head", treatment=treatment)
    assert bool(game.begin("Anna treat Bo head")["ask"]) == asked_at_once
    game.accept("1/0") if asked_at_once else play(game, Anna_treatment="1/0")
    assert wounds(game, "Bo") == {"head": 2}


@pytest.mark.parametrize("figures", ["good 2, bad 3", "fate 2/3"])
def test_fate_is_read_from_a_line_as_sheets_write_it(table, figures):
    game = table("fusion")
    game.do(f"meet Ida STY 3, {figures}")
    assert game["Ida"]["fate"] == {"good": 2, "bad": 3}


def test_an_attack_with_all_that_follows_is_one_line_and_a_fall_a_second(table):
    game = fight(table, "Anna pistol Bo shots 2")
    play(game, Anna_attack=["4/0", "4/0"], Anna_location=["6 1", "6 1"])
    assert game.story[2:4] == ["Anna hits Bo twice: torso 8, mauled", "Bo faints"]


def test_two_who_fight_each_other_share_a_line(table):
    game = fight(table, "Anna kick Bo", "Bo club Anna")
    play(game, Bo_attack="2/0", Anna_attack="1/0", Anna_soak="3/0")
    (line,) = [line for line in game.story if "beats" in line or "wards" in line or "misses" in line]
    assert line.startswith("Bo beats Anna: right leg")


def test_the_question_for_a_later_shot_has_its_number(table):
    game = fight(table, "Anna pistol Bo shots 3")
    game.begin("round")
    texts = [ask["text"] for ask in game.accept("0/0")["asks"]]
    assert texts == [f"Anna, roll 9d: pistol, shot {number} → Bo" for number in (2, 3)]


def test_t14_of_two_who_treat_one_part_at_once_the_success_counts(table):
    lines = ("Bo hurt 3", "Anna treat Bo to", "Cleo treat Bo to easier 1")
    game = fight(table, *lines, encounter="trio", treatment="action", sheets={"Cleo.attributes.IND": 2})
    play(game)
    assert wounds(game, "Bo") == {"torso": 2}


def test_the_dead_are_not_shown_as_dying_whatever_else_hits_them(table):
    game = fight(table, "Anna pistol Bo shots 2", sheets={"Bo.wounds": {"torso": 9, "right_leg": 9}})
    play(game, Anna_attack=["5/0", "5/0"], Anna_location=["6 6", "1 1"])
    assert (game.view.tags(game.view.rows[-1]), game.view.alarm) == ([Tag("dead", "bad", "dead")], None)


def test_t12_a_hold_ends_when_the_two_are_put_apart(table):
    game = fight(table, "Bo grab Anna")
    play(game, Bo_attack="1/0")
    game.do("all place 0")
    assert game["Anna"]["conditions"] == ["held"]
    game.do("Anna place 10")
    assert game["Anna"]["conditions"] == []
