"""A command says what it has done beyond the obvious, and the screen and the recap leave out what has gone stale."""

from referee.conversation import Conversation
from referee.seat import GM, Seat


def test_meet_says_that_it_makes_a_foe_and_how_to_change_that(table):
    game = table("fusion")
    assert game.preview("meet Jens STY 4") == "Make Jens a foe, unless you add side party: STY 4"
    assert game.do("meet Jens STY 4")["story"][-1] == "Jens is a foe; Jens side party changes that"
    assert game["Jens"]["side"] == "foes"
    assert game.do("meet Ida STY 4 side party")["story"] == ["New character Ida: STY 4"]


def test_undo_keeps_what_was_written_beside_the_commands_that_it_takes_back(table):
    game = table("fusion")
    game.do("Bo is prone")
    game.do("note first")
    game.begin("Anna check STY")
    game.accept("note second")
    game.do("undo")
    Conversation(game.referee, Seat("Anna", characters=(1,))).say("say third")
    for _ in range(2):
        game.do("undo")
        assert [text for text in game.journal() if not text.startswith(("Undid", "Bo"))] == [
            "Note: second",
            "Anna: “third”",
        ]


def test_end_names_a_treatment_that_it_drops(table):
    game = table("fusion", treatment="action")
    for line in ("start duel", "Bo hurt 4 torso", "Anna treat Bo torso"):
        game.do(line)
    assert game.preview("end").startswith("End the fight, and drop Anna: treat → Bo, torso")
    assert game.do("end")["story"][-1].startswith("The fight ended before this was done: Anna: treat → Bo")


def test_a_bare_number_where_ones_count_is_told_what_to_type(table):
    game = table("fusion")
    game.begin("Anna check KOO+missile")
    assert "type 2/0 if there are none" in game.refuse("2")
    game.accept("2/0")


def test_a_checks_question_knows_how_hard_it_is(table):
    game = table("fusion")
    game.begin("Anna check KOO+missile harder 2")
    assert game.view.asks[0].with_difficulty("check") == "check, harder 2"
    game.accept("easier 3")
    assert game.view.asks[0].with_difficulty("check") == "check, easier 1"


def test_spare_is_suggested_only_until_time_has_passed(table):
    game = table("fusion", dice="app")
    game.do("add Anna, Thug")
    game.do("end")
    assert "Thug spare" in game.referee.suggestion(GM, None).commands
    game.do("pass 1h")
    assert "Thug spare" not in game.referee.suggestion(GM, None).commands


def test_weapons_are_offered_only_for_a_line_that_is_like_an_attack(table):
    game = table("fusion")
    assert game.refuse("Anna juggles").endswith("help lists the commands")
    assert "try pistol" in game.refuse("Anna juggles Bo")


def test_the_recap_joins_arrivals_rounds_time_and_tells_of_fumbles_and_new_wounds(table):
    game = table("fusion")
    for line in ("add 2 Thug", "add Anna", "add Bo side party", "Bo hurt 4 torso", "add Cop", "add Medic", "end"):
        game.do(line)
    game.do("pass 19h 59min")
    game.do("Bo hurt 1 torso")
    game.do("Bo hurt 4 head")
    game.do("Anna check KOO+missile", "Anna check 7d: 0/7")
    recap = game.do("recap")["log"]
    assert "Anna and Bo met Thug ×2." in recap
    assert "Round 1: Bo was hurt in the torso (wounded); Cop and Medic joined in." in recap
    assert recap[recap.index("About 20 hours passed.") + 1 :][:3] == [
        "Bo was hurt in the torso (wounded).",
        "Bo was hurt in the head (wounded).",
        "Anna fumbled at “KOO+missile”.",
    ]
