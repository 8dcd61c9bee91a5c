"""G1 to G6."""

import pytest

from engine.refusal import Refusal
from games.rabbits.rules.sheet import House
from tests.rabbits.moves import SORREL_FIRST, raid, said, spar

# Totals 3 to 18. C critical success, s success, f failure, F critical failure.
BY_THE_BOOK = """
    -5 ssFFFFFFFFFFFFFF    -4 ssfFFFFFFFFFFFFF    -3 ssffFFFFFFFFFFFF    -2 ssfffFFFFFFFFFFF
    -1 ssffffFFFFFFFFFF     0 ssfffffFFFFFFFFF     1 ssffffffFFFFFFFF     2 ssfffffffFFFFFFF
     3 ssffffffffFFFFFF     4 ssfffffffffFFFFF     5 CCsfffffffffFFFF     6 CCssfffffffffFFF
     7 CCsssfffffffffFF     8 CCssssffffffffFF     9 CCsssssfffffffFF    10 CCssssssffffffFF
    11 CCsssssssfffffFF    12 CCssssssssffffFF    13 CCsssssssssfffFF    14 CCssssssssssffFF
    15 CCCssssssssssfFF    16 CCCCssssssssssfF    17 CCCCssssssssssfF    18 CCCCssssssssssfF
    19 CCCCssssssssssfF    20 CCCCssssssssssfF    21 CCCCssssssssssfF    22 CCCCssssssssssfF
    23 CCCCssssssssssfF    24 CCCCssssssssssfF    25 CCCCssssssssssfF
"""
SEVENTEEN_AS_WRITTEN = dict(zip(range(-5, 26), "F" * 13 + "f" * 8 + "F" * 10, strict=True))
LETTERS = {"critical success": "C", "success": "s", "failure": "f", "critical failure": "F"}
STOAT = "add Stoat", "Stoat initiative 1d: 1"


@pytest.mark.parametrize("seventeen", ["book", "as-written"])
def test_g1_g3_g4_every_total_against_every_target(seventeen):
    words = BY_THE_BOOK.split()
    expected = dict(zip(map(int, words[::2]), words[1::2], strict=True))
    if seventeen == "as-written":
        expected = {target: row[:14] + SEVENTEEN_AS_WRITTEN[target] + row[15] for target, row in expected.items()}
    house = House(seventeen=seventeen)
    assert expected == {
        target: "".join(LETTERS[house.judge(total, target)] for total in range(3, 19)) for target in range(-5, 26)
    }


@pytest.mark.parametrize(("dice", "outcome"), [("4 4 3", "success"), ("12", "failure")])
def test_g1_at_or_under_the_skill_plus_the_modifiers(table, dice, outcome):
    game = table("gurps")
    game.do("Sorrel check Stealth -3 +1", f"Sorrel check 3d vs 11: {dice}")
    assert game.rolled("Sorrel", "check", "outcome") == [outcome]


def test_g2_defaults_follow_a_chain_and_the_attribute_under_it(table):
    game = table("gurps", {"Sorrel.skills.Sniffing": "tracking+2", "Sorrel.skills.Nose": "Sniffing"})
    game.do("Sorrel check Nose", "Sorrel check 3d vs 8: 10")
    game.do("Sorrel set IQ 13")
    game.do("Sorrel check Nose", "Sorrel check 3d vs 10: 10")
    assert game.rolled("Sorrel", "check", "outcome") == ["success"]


@pytest.mark.parametrize(
    ("skills", "message"),
    [({"Dig": "Hop-1", "Hop": "Dig+1"}, "Dig → Hop → Dig"), ({"Dig": "Dig-1"}, "Dig → Dig"), ({"Dig": "Fly-1"}, "Fly")],
)
def test_g2_a_circle_of_defaults_is_an_error_that_names_it(table, skills, message):
    with pytest.raises(Refusal, match=message):
        table("gurps", {"Sorrel.skills": skills})


def test_g3_a_four_succeeds_against_any_target(table):
    game = table("gurps")
    game.do("Sorrel check DX -30", "Sorrel check 3d vs -18: 4")
    assert game.rolled("Sorrel", "check", "outcome") == ["success"]


def test_g4_the_log_marks_a_critical_and_does_nothing_more(table):
    game = spar(table)
    before = game.state["people"]
    game.do("claw Burdock", "Sorrel attack 3d vs 12: 18")
    assert said(game, "CRITICAL FAILURE")
    assert game.state["people"] == before


def test_g5_failure_logs_the_margin_and_lasts_until_a_pass_or_the_end(table):
    game = spar(table)
    game.do("Sorrel fear -2", "Sorrel fear 3d vs 9: 13")
    assert said(game, "by 4")
    game.do("Sorrel will", "Sorrel will 3d vs 11: 5")
    game.do("round")
    assert game["Sorrel"]["conditions"] == ["afraid"]
    game.do("end")
    assert game["Sorrel"]["conditions"] == []


def test_g5_a_new_kind_calls_for_a_roll_and_more_of_the_same_do_not(table):
    game = raid(table)
    game.do("add Weasel", "Weasel 2 initiative 1d: 1")
    game.do(*STOAT, "Sorrel fear 3d vs 11: 10", "Burdock fear 3d vs 12: 13")
    assert game["Burdock"]["conditions"] == ["afraid"]


def test_g5_one_roll_covers_all_kinds_and_handles_must_list_them_all(table):
    game = spar(table, {"Sorrel.handles": ["stoat", "Weasel"]})
    game.do("add Weasel, Stoat", "Weasel initiative 1d: 1", STOAT[1], "Burdock fear 3d vs 12: 10")
    assert game.rolled("Burdock", "fear", "outcome") == ["success"]


@pytest.mark.parametrize("sheets", [{"Weasel.side": "party"}, {"Sorrel.carnivore": True}, {"Weasel.carnivore": False}])
def test_g5_carnivores_and_their_own_side_do_not_roll(table, sheets):
    game = table("gurps", sheets)
    game.do("start raid", *SORREL_FIRST, "Weasel initiative 1d: 1")
    assert game.rolled("Sorrel", "fear", "target") == []


def test_g5_the_unconscious_do_not_roll_and_a_newcomer_does(table):
    game = raid(table)
    game.do("Sorrel remove")
    game.do("Burdock is unconscious")
    game.do(*STOAT)
    game.do("add Sorrel", "Sorrel initiative 1d: 1", "Sorrel fear 3d vs 11: 12")
    assert game["Sorrel"]["conditions"] == ["afraid"]


def test_g5_the_attackers_bonus_is_the_partys_and_counts_once(table):
    game = table("gurps", {"Burdock.side": "strays", "Burdock.handles": []})
    fears = "Sorrel fear 3d vs 16: 10", "Burdock fear 3d vs 12: 10"
    game.do("start raid attacking", *SORREL_FIRST, "Weasel initiative 1d: 1", *fears)
    game.do("Sorrel fear attacking", fears[0])
    assert game.rolled("Sorrel", "fear", "target") == [16]


def test_g6_will_is_iq_and_will_and_costs_no_turn(table):
    game = spar(table, {"Sorrel.will": 3, "Sorrel.composure": 5})
    game.do("will -2", "Sorrel will 3d vs 12: 13")
    assert (game.state["turn"], game["Sorrel"]["conditions"]) == ("Sorrel", [])


def test_g5_a_hidden_carnivore_is_met_when_it_is_revealed(table):
    game = table("gurps")
    game.do("start spar", "Sorrel initiative 1d: 6", "Burdock initiative 1d: 1")
    game.do("add Weasel hidden", "Weasel initiative 1d: 1")
    game.do("Weasel reveal", "Sorrel fear 3d vs 11: 12")
    game.do("Weasel hide")
    game.do("Weasel reveal")
    assert game["Sorrel"]["conditions"] == ["afraid"]


def test_g5_the_question_names_the_strongest_threat(table):
    game = spar(table)
    game.begin("add Rat, Fox, Weasel")
    for _ in range(3):
        game.accept("1")
    assert [ask["text"].partition(": ")[2] for ask in game.reply["asks"]] == ["Fear check on meeting Fox"] * 2


def test_rolls_that_do_not_depend_on_each_other_are_asked_together(table):
    game = table("gurps", {"Sorrel.wounds": 10, "Burdock.wounds": 12})
    game.begin("start spar")
    for purpose, answers in (("initiative", ["Burdock 1", "6"]), ("consciousness", ["Burdock 16", "10"])):
        assert [(ask["who"], ask["roll"]) for ask in game.reply["asks"]] == [("Sorrel", purpose), ("Burdock", purpose)]
        for answer in answers:
            game.accept(answer)
    assert (game.state["queue"], game["Burdock"]["conditions"]) == ([["Sorrel"]], ["unconscious"])
