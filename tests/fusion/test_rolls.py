"""F1 to F7."""

import pytest

from engine.refusal import Refusal
from tests.fusion.moves import fight, net, play, said, wounds

SAFE = 'Cleo task "safe" INT+science needs 5 every {}'


def test_f1_a_trait_missing_from_the_sheet_is_zero(table):
    game = table("fusion")
    game.do("Bo check STY+science", "Bo check 5d: 1/0")
    game.do("Bo check KOO+missile+pistol", "Bo check 3d: 1/0")
    assert net(game, "Bo", "check") == [1]


def test_f1_a_trait_that_is_lacking_counts_0_and_a_slip_is_refused(table):
    game = table("fusion")
    assert "nobody has sailing" in game.preview("Anna check STY+sailing")
    game.do("Anna check STY+sailing", "Anna check 3d: 0/0")
    assert "did you mean athletics?" in game.refuse("Anna check STY+atletics")
    game = table("fusion", {"Bo.skills.sailing": 2})
    game.do("Bo check STY+sailing", "Bo check 7d: 0/0")
    game.do("Anna check STY+sailing", "Anna check 3d: 0/0")


@pytest.mark.parametrize("path", ["attributes.STY", "skills.melee", "specialties.pistol"])
@pytest.mark.parametrize("value", [-1, 7])
def test_f1_traits_run_from_zero_to_six(table, path, value):
    with pytest.raises(Refusal):
        table("fusion", {f"Anna.{path}": value})


@pytest.mark.parametrize(
    ("pool", "dice"),
    [("INT+science+medicine", 9), ("INT+IND", 7), ("melee+missile", 3), ("int+VIDENSKAB+medicin", 9), ("SMI+idræt", 4)],
)
def test_f2_a_pool_is_two_traits_and_perhaps_a_specialty(table, pool, dice):
    game = table("fusion")
    game.do(f"Cleo check {pool}", f"Cleo check {dice}d: 6{'5' * (dice - 1)}")
    assert net(game, "Cleo", "check") == [1]


def test_f2_a_pool_of_no_dice_is_not_asked_and_can_still_be_made_easier(table):
    game = table("fusion")
    game.do("Bo check INT+science")
    assert net(game, "Bo", "check") == [0]
    game.do("Bo check INT+science easier 1")
    assert net(game, "Bo", "check") == [1]


@pytest.mark.parametrize(
    ("options", "dice", "sixes", "fumble"),
    [
        ("easier 2", "0/0", 2, False),
        ("harder 2", "2/3", 0, False),
        ("harder 3", "2/3", 0, True),
        ("harder 4 easier 4", "1/3", 1, False),
        ("harder 3", "0/0", 0, False),
        ("harder 4", "0/0", 0, True),
        ("easier 3", "0/4", 3, True),
    ],
)
def test_f3_grades_are_summed_then_add_sixes_remove_them_or_add_ones(table, options, dice, sixes, fumble):
    game = table("fusion")
    game.do(f"Anna check KOO+missile {options}", f"Anna check 7d: {dice}")
    assert (net(game, "Anna", "check"), game.rolled("Anna", "check", "fumble")) == ([sixes], [fumble])


def test_f4_the_lower_main_trait_decides_and_the_log_names_it(table):
    game = table("fusion")
    game.do("Anna check KOO+missile+pistol", "Anna check 8d: 0/3")
    assert game.rolled("Anna", "check", "fumble") == [False]
    game.do("Anna check KOO+missile+pistol", "Anna check 8d: 0/4")
    assert said(game, "more than missile 3")
    game.do("Anna check IND+missile", "Anna check 5d: 0/3")
    assert said(game, "more than IND 2")


def test_f4_skill_zero_fumbles_on_any_one(table):
    game = table("fusion")
    game.do("Bo check STY+science", "Bo check 5d: 0/1")
    assert game.rolled("Bo", "check", "fumble") == [True]


def test_f4_rolls_on_one_trait_cannot_fumble(table):
    game = fight(table, "Anna pistol Bo", sheets={"Bo.wounds.torso": 6}, fumble_spoils_success=True)
    play(game, Anna_attack="1/0", Anna_location="6 6", Bo_soak="1/5", Bo_consciousness="0/4")
    assert net(game, "Bo", "soak") == [2]
    assert not any(roll["fumble"] for roll in game.rolls)
    game.do("Anna luck", "Anna good-luck 3d: 0/3", "Anna bad-luck 2d: 0/2")
    assert not any(roll["fumble"] for roll in game.rolls)


@pytest.mark.parametrize("spoils", [False, True])
@pytest.mark.parametrize(("kept", "sixes", "fumble"), [("success", 1, False), ("fumble", 0, True), ("both", 1, True)])
def test_f4_keep_overrules_the_house_rule(table, spoils, kept, sixes, fumble):
    game = table("fusion", {"Anna.wounds.left_leg": 4}, fumble_spoils_success=spoils)
    game.do("Anna check SMI+athletics using ll", "Anna check 5d: 2/3")
    assert net(game, "Anna", "check") == [0 if spoils else 1]
    game.do(f"keep {kept}")
    assert wounds(game, "Anna") == {"left_leg": 4 + fumble}
    if (sixes, fumble) != (0 if spoils else 1, True):
        assert (net(game, "Anna", "check"), game.rolled("Anna", "check", "fumble")) == ([sixes], [fumble])


def test_f4_keep_fumble_takes_back_the_hit_and_keep_success_brings_it_again(table):
    game = fight(table, "Anna pistol Bo")
    play(game, Anna_attack="1/4")
    assert wounds(game, "Bo") == {"right_leg": 3}
    game.do("keep fumble")
    assert wounds(game, "Bo") == {}
    play(game, "keep success")
    assert wounds(game, "Bo") == {"right_leg": 3}


def test_f4_keep_asks_for_the_dice_that_a_spoiled_hit_never_had(table):
    game = fight(table, "Anna pistol Bo", fumble_spoils_success=True)
    game.do("round", "Anna attack 9d: 1/4")
    game.do("keep success", "Anna location 2d: 2 2", "Bo soak 4d: 1/0")
    assert wounds(game, "Bo") == {"left_leg": 2}


def test_f4_keep_needs_a_roll_that_was_both(table):
    game = table("fusion")
    game.do("Anna check IND+survival", "Anna check 3d: 0/2")
    assert game.refuse("keep success")


def test_f5_an_action_with_no_pool_is_not_rolled(table):
    game = fight(table, 'Anna do "open the door"')
    game.do("round")
    assert said(game, "open the door")
    assert not said(game, "may need a roll")


@pytest.mark.parametrize(
    ("line", "sheets"),
    [
        ('Anna do "open the door" and dodge', {}),
        ('Anna do "open the door"', {"Anna.wounds.head": 4}),
        ('Anna do "open the door" using ra', {"Anna.wounds.right_arm": 4}),
    ],
)
def test_f5_the_log_warns_when_grades_apply_to_an_action_with_no_pool(table, line, sheets):
    game = fight(table, line, sheets=sheets)
    play(game)
    assert said(game, "may need a roll")


@pytest.mark.parametrize(
    ("anna", "bo", "winner", "margin"),
    [("4/0", "0/0", "Anna", 2), ("2/0", "0/0", None, 0), ("0/0", "2/0", "Bo", 3)],
)
def test_f6_each_side_has_its_own_grades_and_a_tie_is_nobodys(table, anna, bo, winner, margin):
    reply = table("fusion").do(
        "Anna check SMI+athletics harder 1 vs Bo STY+melee easier 1", f"Anna check 5d: {anna}", f"Bo check 8d: {bo}"
    )
    assert reply["result"] == {"winner": winner, "margin": margin}


def test_f7_net_sixes_add_up_and_each_roll_moves_the_clock(table):
    game = table("fusion")
    assert game.do(SAFE.format("1h") + " harder 1", "Cleo check 7d: 3/0")["result"] == {"remaining": 3}
    assert game.do("Cleo task", "Cleo check 7d: 0/0")["result"] == {"remaining": 3}
    game.restart()
    assert game.do("Cleo task", "Cleo check 7d: 6/0")["result"] == {"remaining": 0}
    assert game.state["clock"] == "2012-03-05T01:00:00"


def test_f7_the_time_of_a_task_heals_and_kills(table):
    game = table("fusion", {"Bo.wounds.head": 1})
    game.do("Anna hurt 10 ll", "Anna consciousness 3d: 0/0")
    game.do(SAFE.format("8h"), "Cleo check 7d: 0/0")
    assert (game["Anna"]["conditions"], wounds(game, "Bo")) == (["dead"], {})


def test_f7_in_a_fight_task_rolls_now_and_leaves_the_clock_to_the_rounds(table):
    game = fight(table, encounter="trio")
    assert game.do(SAFE.format("10min"), "Cleo check 7d: 1/0")["result"] == {"remaining": 4}
    assert game.state["clock"] == "2012-03-04T22:00:00"


def test_f7_work_is_rolled_whenever_its_interval_is_up_and_stops_when_done(table):
    game = fight(table, encounter="trio")
    game.refuse("Cleo work")
    game.do(SAFE.format("10s"), "Cleo check 7d: 1/0")
    game.do("Cleo work")
    for remaining in (2, 0):
        game.do("round")
        assert game.do("round", "Cleo check 7d: 2/0")["result"] == {"remaining": remaining}
    game.do("round")
    game.do("round")
    game.refuse("Cleo task")


def test_f7_a_stretched_round_counts_toward_the_interval(table):
    game = fight(table, encounter="trio")
    game.do(SAFE.format("1min"), "Cleo check 7d: 0/0")
    game.do("Cleo work and dodge")
    game.do("stretch 1min")
    assert game.do("round", "Cleo check 7d: 3/0", "Cleo defense 4d: 0/0")["result"] == {"remaining": 3}
