"""T4, T5, T6 and T15: contests, anyone as the other side, secret rolls, and a change at the question."""

import pytest

from referee.seat import AUDIENCE
from referee.secrecy.told import told_to
from tests.rabbits.moves import said, spar


@pytest.mark.parametrize(
    ("ours", "theirs", "result"),
    [
        (10, 8, {"winner": "Sorrel", "margin": 2}),
        (12, 5, {"winner": "Burdock", "margin": 3}),
        (12, 8, {"winner": None, "margin": 0}),
        (14, 13, {"winner": "Sorrel", "margin": 3}),
        (13, 10, {"winner": "Sorrel", "margin": 1}),
    ],
)
def test_t15_a_success_beats_a_failure_and_otherwise_the_better_margin(table, ours, theirs, result):
    game = table("gurps")
    rolls = f"Sorrel check 3d vs 13: {ours}", f"Burdock check 3d vs 9: {theirs}"
    assert game.do("Sorrel check Stealth vs Burdock IQ", *rolls)["result"] == result


def test_t15_every_check_logs_its_margin(table):
    game = table("gurps")
    game.do("Sorrel check DX", "Sorrel check 3d: 9")
    assert said(game, "Sorrel DX: success by 3")
    game.do("Sorrel will", "Sorrel will 3d: 15")
    assert said(game, "Sorrel Will check: failure by 4")


@pytest.mark.parametrize("typed", ["DX + 2", "DX+2", "dx +2", "DX +3 –1", "DX + 4 − 2"])
def test_modifiers_read_as_sheets_print_them(table, typed):
    game = table("gurps")
    assert game.begin(f"Sorrel check {typed}")["ask"]["target"] == 14


@pytest.mark.parametrize(("other", "target"), [("Fox IQ", 7), ("Weasel DX -2", 12), ("11", 11)])
def test_t4_the_other_side_may_be_a_kind_or_a_bare_level_with_no_fight(table, other, target):
    game = table("gurps", dice="app", seed=1)
    game.do(f"Sorrel check Stealth vs {other}")
    assert [roll["target"] for roll in game.rolls] == [13, target]
    assert (game.state["round"], list(game.state["people"])) == (0, ["Sorrel", "Burdock"])


def test_t4_a_check_by_several_passes_over_those_who_cannot_try(table):
    game = table("gurps")
    game.do("party check Stealth", "Sorrel check 3d: 9")
    assert game.story[-1] == "Made it: Sorrel; cannot try: Burdock"
    game.do("party fear", "Sorrel fear 3d: 9", "Burdock fear 3d: 16")
    assert game.story[-1] == "Made it: Sorrel; failed: Burdock"


@pytest.mark.parametrize("line", ["check Stealth", "check Stealth vs Burdock IQ", "fear", "will -1"])
def test_t5_the_app_makes_a_secret_roll_and_players_hear_nothing(table, line):
    game = table("gurps")
    game.do(f"Sorrel {line} secret")
    assert game.rolls
    session = game.referee
    assert not any(told.events for told in told_to(AUDIENCE, session.world, session.store.log()))


def test_t6_a_change_at_the_question_is_for_that_roll_alone(table):
    game = spar(table)
    game.begin("bite Burdock")
    assert game.accept("-2")["ask"]["target"] == 10
    game.accept("11")
    game.do("wait")
    assert game.begin("next")["ask"]["target"] == 12
