"""F8 to F14, and the commands that steer a round."""

import pytest

from tests.fusion.moves import fight, grades, net, play, said, wounds


def test_f8_a_round_is_five_seconds_and_a_stretch_holds_for_one(table):
    game = fight(table, "round")
    assert game.state["clock"] == "2012-03-04T22:00:05"
    game.do("stretch 1min")
    game.do("round")
    game.do("round")
    assert game.state["clock"] == "2012-03-04T22:01:10"


def test_f9_a_declaration_can_change_until_the_dice_are_rolled(table):
    game = fight(table, "Anna pistol Bo", "Anna dodge")
    game.do("next", "Anna defense 5d: 1/0")
    game.refuse("Anna pistol Bo")
    game.refuse("Bo dodge")
    game.do("round")
    game.do("Anna pistol Bo")


def test_f9_only_the_action_whose_target_fell_stops_carrying_over(table):
    game = fight(table, "Anna pistol Bo and dodge")
    play(game, Anna_attack="6/0")
    assert game["Bo"]["conditions"] == ["unconscious"]
    game.do("round", "Anna defense 5d: 1/0", "Bo wake 4d: 1/0")
    assert net(game, "Anna", "defense") == [1]
    game.do("round", "Anna defense 5d: 1/0")


def test_f9_an_attack_declared_on_the_unconscious_is_made_once(table):
    game = fight(table, "Bo is unconscious", "Anna pistol Bo")
    game.do("round", "Anna attack 9d: 0/0")
    assert play(game) == []


def test_f10_the_first_rolled_action_gives_the_initiative(table):
    game = fight(table, 'Anna do "shout" and dodge and pistol Bo', "Bo parry", "Cleo aim Bo", encounter="trio")
    game.do("next", "Anna defense 5d: 1/0", "Bo defense 5d: 2/0")
    assert game.state["queue"] == [["Bo"], ["Anna"], ["Cleo"]]


def test_f10_easier_grades_give_no_initiative_and_no_roll_is_zero(table):
    game = fight(table, 'Anna do "dive" SMI+athletics easier 3')
    game.do("next", "Anna action 5d: 0/0")
    assert game.state["queue"] == [["Anna", "Bo"]]
    game.do("next")
    assert (game.state["round"], game.state["queue"]) == (2, [])


def test_f10_a_step_with_nobody_left_in_it_is_skipped(table):
    game = fight(table, "Anna pistol Bo", "Bo revolver Anna", "Cleo derringer Bo", encounter="trio")
    play(game, "next", Anna_attack="6/0", Bo_attack="2/0")
    play(game, "next")
    assert (game.state["round"], game.state["queue"]) == (1, [["Anna"], ["Cleo"]])
    play(game, "next")
    assert (game.state["round"], net(game, "Cleo")) == (2, [0])


def test_f11_a_step_is_judged_on_its_start_and_consciousness_comes_last(table):
    sheets = {"Anna.wounds.right_leg": 4, "Bo.wounds.right_leg": 4}
    game = fight(table, "Bo revolver Anna", "Anna pistol Bo", sheets=sheets)
    asked = play(game, Anna_attack="1/0", Bo_attack="1/0")
    assert [roll for _, roll, _ in asked] == ["attack"] * 2 + ["location", "soak"] * 2 + ["consciousness"] * 2
    assert [who for who, roll, _ in asked if roll == "location"] == ["Anna", "Bo"]
    assert game["Anna"]["conditions"] == game["Bo"]["conditions"] == ["unconscious"]
    assert game.state["round"] == 2


def test_f11_whoever_faints_before_their_step_loses_the_action(table):
    game = fight(table, "Anna pistol Bo", "Bo revolver Anna")
    play(game, Anna_attack="5/0", Bo_attack="3/0")
    assert (net(game, "Bo"), wounds(game, "Anna")) == ([], {})


@pytest.mark.parametrize(("points", "shots"), [(0, [2]), (9, [])])
def test_f11_an_attack_lapses_on_the_dead_but_not_on_the_fainted(table, points, shots):
    sheets = {"Bo.wounds.right_leg": points}
    game = fight(table, "Anna pistol Bo", "Cleo derringer Bo", encounter="trio", sheets=sheets)
    play(game, Anna_attack="5/0", Cleo_attack="2/0")
    assert net(game, "Cleo") == shots


def test_f12_a_defense_is_judged_at_the_rounds_start_wherever_it_was_declared(table):
    game = fight(table, "Anna pistol Bo", "Bo revolver Anna and dodge")
    game.do("next", "Anna attack 9d: 2/0", "Bo attack 3d: 0/0", "Bo defense 3d: 3/0")
    assert net(game, "Bo", "defense") == [2]
    game.do("round")
    assert (net(game, "Anna"), net(game, "Bo", "defense")) == ([0], [])


def test_f12_a_judged_defense_is_not_weakened_by_a_later_wound(table):
    game = fight(table, "Anna pistol Bo", "Bo parry", "Cleo stick Bo", encounter="trio")
    play(game, Anna_attack="3/0", Anna_location="3 3", Bo_defense="2/0", Cleo_attack="2/0")
    assert wounds(game, "Bo") == {"right_arm": 5}


def test_f12_a_parry_takes_the_weapon_arm_and_no_specialty_or_bonus(table):
    game = fight(table, "Cleo parry", encounter="trio", sheets={"Cleo.wounds": {"left_arm": 4, "right_arm": 7}})
    game.do("round", "Cleo defense 5d: 3/0")
    assert net(game, "Cleo", "defense") == [2]


@pytest.mark.parametrize(("sixes", "left"), [(3, 3), (2, 0), (1, 0)])
def test_f12_a_late_dodge_holds_from_its_own_step_ties_included(table, sixes, left):
    game = fight(table, "Anna pistol Bo", "Bo dodge late")
    play(game, Anna_attack=f"{sixes}/0", Bo_defense="2/0")
    assert net(game, "Anna") == [left]
    assert net(game, "Bo", "defense") == [0 if left else 2]


def test_f12_before_a_late_parry_the_target_is_not_defending(table):
    game = fight(table, "Anna chop Bo", "Bo parry late")
    play(game, Anna_attack="2/0", Bo_defense="1/0")
    assert wounds(game, "Bo") == {"right_leg": 3}


def test_f13_each_further_action_adds_a_grade_to_all(table):
    game = fight(table, 'Anna pistol Bo and dodge and do "a" STY+athletics and do "b"')
    play(game, Anna_attack="3/0", Anna_defense="4/0", Anna_action="5/0")
    assert [net(game, "Anna", roll) for roll in ("attack", "defense", "action")] == [[0], [1], [2]]


def test_f13_later_actions_are_rolled_in_the_actors_step(table):
    game = fight(table, 'Anna do "dive" SMI+athletics and pistol Bo')
    assert play(game, "next", Anna_action="1/0") == [("Anna", "action", 5)]
    assert play(game, "next") == [("Anna", "attack", 9)]


def test_f14_counts_once_however_many_hits_and_for_one_round(table):
    game = fight(table, "Anna pistol Bo harder 5", "Anna hurt 1 ll", "Anna hurt 2 la")
    game.do("Anna check INT+science", "Anna check 5d: 3/0")
    assert net(game, "Anna", "check") == [2]
    game.do("Anna pistol Bo")
    assert grades(game) == -1
    game.do("Anna check INT+science", "Anna check 5d: 3/0")
    assert net(game, "Anna", "check") == [3]


def test_f14_damage_outside_a_fight_costs_no_grade(table):
    game = table("fusion")
    game.do("Anna hurt 2")
    game.do("Anna check INT+science", "Anna check 5d: 1/0")
    assert net(game, "Anna", "check") == [1]
    game.do("start duel")
    game.do("Anna pistol Bo")
    assert grades(game) == 0


def test_a_newcomer_waits_out_the_round_that_is_rolled(table):
    game = fight(table, 'Anna do "dive" SMI+athletics')
    game.do("next", "Anna action 5d: 1/0")
    game.do("add Cleo")
    game.refuse("Cleo dodge")
    game.do("round")
    game.do("Cleo dodge")
    assert ("Cleo", "defense", 4) in play(game)


def test_move_gives_a_step_of_its_own_for_this_round(table):
    game = fight(table, "Anna pistol Bo", "Bo revolver Anna", encounter="trio")
    game.refuse("Bo move before Anna")
    play(game, "next", Anna_attack="1/0", Bo_attack="1/0")
    game.do("Anna move after Bo")
    assert game.state["queue"] == [["Bo"], ["Anna"], ["Cleo"]]
    game.do("Cleo move before Anna")
    assert game.state["queue"] == [["Bo"], ["Cleo"], ["Anna"]]
    play(game, "next")
    game.refuse("Bo move after Anna")
    play(game)
    assert net(game, "Anna") == [0]
    play(game, "next")
    assert game.state["queue"] == [["Anna", "Bo", "Cleo"]]


def test_retarget_gives_the_same_attack_the_next_standing_foe(table):
    game = fight(table, "Anna magnum thug2", encounter="gang")
    game.refuse("retarget")
    game.do("thug2 is dead")
    game.do("retarget")
    assert play(game, Anna_attack="3/0", Thug3_soak="0/0")[0] == ("Anna", "attack", 7)
    assert wounds(game, "Thug 3") == {"right_leg": 5}


@pytest.mark.parametrize(
    ("sheets", "weapon"), [({}, "club"), ({"Bo.wounds": {"right_arm": 10, "left_leg": 10}}, "head butt")]
)
def test_auto_picks_the_best_attack_that_is_possible(table, sheets, weapon):
    game = fight(table, "Bo auto", sheets=sheets)
    play(game)
    assert said(game, f"Bo {weapon} → Anna")


def test_a_round_with_nobody_standing_ends(table):
    game = fight(table, "Anna,Bo is unconscious", "round", "next")
    assert game.state["round"] == 3
    assert "nobody" in game.view.on_enter.hint


def test_f10_there_is_no_order_while_first_rolls_are_still_asked_for(table):
    game = table("fusion")
    for line in ("start duel", "Anna pistol Bo", "Bo revolver Anna"):
        game.do(line)
    game.begin("next")
    assert game.accept("1/0")["state"]["queue"] == []
    assert game.accept("2/0")["state"]["queue"] == [["Bo"], ["Anna"]]
