"""F34 to F37."""

import pytest

from tests.fusion.moves import fight, net, play, said, wounds


def fate_of(game, name):
    return next(person.fate for person in game.referee.world.cast() if person.name == name)


def test_f34_each_point_buys_a_grade_or_six_dice(table):
    game = table("fusion")
    game.refuse("Anna check KOO+missile fate 2 fatedice 2")
    game.do("Anna check KOO+missile fate 2 fatedice 1", "Anna check 13d: 1/0")
    assert (net(game, "Anna", "check"), game["Anna"]["fate"]) == ([3], {"good": 0, "bad": 2})


def test_f34_bought_dice_count_for_initiative_and_buy_the_first_roll_only(table):
    game = fight(table, "Anna pistol Bo shots 2 fatedice 1 harder 9", "Bo dodge")
    assert game["Anna"]["fate"]["good"] == 3
    game.do("next", "Anna attack 15d: 10/0", "Bo defense 3d: 3/0")
    assert (game.state["queue"], game["Anna"]["fate"]["good"]) == ([["Anna"], ["Bo"]], 2)
    assert play(game) == [("Anna", "attack", 9)]
    assert play(game, "next")[0] == ("Anna", "attack", 9)


def test_f34_an_action_that_is_never_rolled_is_not_paid_for(table):
    game = fight(table, 'Anna do "dive" SMI+athletics and pistol Bo fate 2')
    play(game, "next")
    game.do("Bo is dead")
    game.do("round")
    assert game["Anna"]["fate"]["good"] == 3


def test_f34_a_declaration_cannot_spend_more_than_there_is(table):
    assert "3 good fate" in fight(table).refuse("Anna pistol Bo fate 2 and dodge fatedice 2")


def test_f34_a_soak_and_a_consciousness_roll_can_be_bought(table):
    game = fight(table, "Bo revolver Anna", sheets={"Anna.wounds.right_leg": 5})
    asked = play(game, Bo_attack="2/0", Anna_soak=["fate 1", "fatedice 1", "1/0"], Anna_consciousness="fate 1")
    assert [dice for _, roll, dice in asked if roll == "soak"] == [3, 3, 9]
    assert (wounds(game, "Anna"), game["Anna"]["conditions"]) == ({"right_leg": 7}, [])
    assert game["Anna"]["fate"] == {"good": 0, "bad": 2}


def test_f34_an_answer_cannot_spend_bad_points(table):
    game = table("fusion")
    game.begin("Anna check KOO+missile fate 2")
    game.refuse("fate 2")
    assert game.accept("fatedice 1")["ask"]["dice"] == 13


def test_f35_each_six_of_an_award_is_a_point_whatever_the_wounds(table):
    game = table("fusion", {"Anna.wounds.head": 8})
    game.do("Anna award bad 5", "Anna award 5d: 66511")
    game.do("Anna award good 2", "Anna award 2d: 0/2")
    assert game["Anna"]["fate"] == {"good": 3, "bad": 4}
    assert not said(game, "new trait")


def test_f35_a_change_leaves_a_trait_for_the_table_to_settle(table):
    game = table("fusion")
    game.do("Anna award good 1", "Anna award 1d: 6")
    assert said(game, "new trait")
    game.do("Anna award bad 1", "Anna award 1d: 6")
    game.do("Anna trait good Keeps her word")
    game.restart()
    fate = fate_of(game, "Anna")
    assert (fate.good_traits, fate.unsettled) == (("Loyal", "Keeps her word"), ("bad",))
    game.do("Anna trait none")
    fate = fate_of(game, "Anna")
    assert (fate.bad_traits, fate.unsettled) == (("Drinks",), ())


@pytest.mark.parametrize(("anna", "cleo", "chosen"), [(2, 1, ["Anna"]), (1, 1, ["Anna", "Cleo"])])
def test_f36_most_sixes_is_luckiest_and_a_tie_is_a_tie(table, anna, cleo, chosen):
    game = table("fusion")
    reply = game.do("luckiest", f"Anna good-luck 3d: {anna}/0", f"Cleo good-luck 5d: {cleo}/0")
    assert (reply["result"], game["Anna"]["fate"]["good"]) == ({"chosen": chosen}, 3)


def test_f36_any_two_or_more_can_be_named(table):
    game = table("fusion")
    game.refuse("Anna luckiest")
    assert game.do("Anna,Bo unluckiest", "Anna bad-luck 2d: 0/0")["result"] == {"chosen": ["Anna", "Bo"]}


@pytest.mark.parametrize(("good", "bad", "luck"), [(2, 1, "good"), (1, 2, "bad"), (0, 0, "neutral")])
def test_f37_good_fate_against_ones_own_bad(table, good, bad, luck):
    reply = table("fusion").do("Cleo luck", f"Cleo good-luck 5d: {good}/0", f"Cleo bad-luck 4d: {bad}/0")
    assert reply["result"] == {"luck": luck}


def test_f37_no_fate_at_all_is_neutral(table):
    assert table("fusion").do("Bo luck")["result"] == {"luck": "neutral"}
