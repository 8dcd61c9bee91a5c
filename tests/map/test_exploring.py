"""Walking a dungeon between its fights, in every game."""

import pytest
from msgspec.structs import astuple

from engine.fight import exploring
from referee.seat import GM, Sender
from tests.demos import every_game
from tests.map.grounds import give_the_turn, play, started

with_turns = pytest.mark.parametrize("rules", ["gurps", "gurps4"])
HALL = "\n".join(["." * 50 + "+....", "." * 50 + "+....", "." * 50 + "#...."])
"""A long hall, with a double door at AY1 and AY2."""
BEND = "\n".join(["." * 50, "#" * 49 + ".", "#" * 49 + ".", "." * 50])


def enter(game):
    return game.do(game.view.on_enter.command)


def row_of(game, name):
    return next(row for row in game.view.rows if row.name == name)


def on_screen(game, line):
    assert not game.referee.submit(Sender(GM, on_screen=True), line).error
    game.send("state")


@every_game
@pytest.mark.parametrize("foe_is", ["standing", "dead"])
def test_one_enter_takes_the_party_all_the_way(table, rules, foe_is):
    game = started(table, rules, HALL, Ann="A1", Bob="A2", Orc="BC2")
    if foe_is == "dead":
        game.do("Orc is dead")
    game.do("party go AW2")
    assert astuple(game.view.on_enter) == ("onward", "onward: go to AW2 (Ann and Bob)", False)
    enter(game)
    distances = [game.do(f"measure {name} @AW2")["result"]["distance"] for name in ("Ann", "Bob")]
    assert sorted(distances) == [0, 1]
    assert "Nobody in the party is on their way" in game.refuse("onward")


@every_game
def test_a_walk_stops_when_a_foe_is_in_sight_and_keeps_its_goal(table, rules):
    game = started(table, rules, BEND, Ann="A1", Orc="A4")
    game.do("Ann go C4")
    enter(game)
    assert "Orc comes into view" in game.log
    assert game.do("measure Ann @C4")["result"]["distance"] > 20
    assert game.view.on_enter.command == "next"
    assert "has sight of Orc" in game.refuse("onward")
    for _ in range(15):
        game.do("round")
    assert game["Ann"]["hex"] == "C4"


@every_game
def test_a_walk_stops_at_a_wound_and_after_so_many_rounds(table, rules, monkeypatch):
    monkeypatch.setattr(exploring, "MOST_ROUNDS", 1)
    game = started(table, rules, BEND, Ann="A1")
    game.do("Ann go A4")
    before = game.state["round"]
    enter(game)
    assert game.state["round"] == before + 1
    monkeypatch.undo()
    game.do(f"Ann gets bleeding hurts 1 {'left arm ' if rules == 'fusion' else ''}every round")
    enter(game)
    assert game.state["round"] <= before + 3


@with_turns
def test_on_the_line_go_is_for_one_turn(table, rules):
    game = started(table, rules, "", Ann=0, Orc=99)
    play(game, "Ann", "go 90")
    place = game["Ann"]["place"]
    game.do("round")
    game.do("round")
    assert 0 < place == game["Ann"]["place"]


@every_game
def test_round_does_not_stop_for_a_fallen_target_while_others_explore(table, rules):
    game = started(table, rules, HALL, Ann="A1", Bob="A2", Orc="C3", Elk="BC2")
    game.do("party auto")
    game.do("Orc is dead")
    game.do("Ann go AX1")
    for _ in range(2):
        number = game.state["round"]
        on_screen(game, "round")
        assert game.state["round"] == number + 1


@every_game
def test_end_says_that_the_map_is_left(table, rules):
    game = started(table, rules, HALL, Ann="A1", Orc="C3")
    game.do("Orc is dead")
    assert game.view.on_enter.command == "end"
    for text in (game.view.on_enter.hint, game.preview("end")):
        assert "leave the map" in text and "park keeps it" in text


@every_game
def test_a_double_door_is_one_and_a_refusal_leads_to_it(table, rules):
    game = started(table, rules, HALL, Ann="AA1", Bob="AA3", Orc="BC2")
    assert game.refuse("Ann open").endswith("not next to the door at AY1; go AX1 first")
    assert game.refuse("Ann go BA1").endswith("the door at AY1 is shut; go AX1, then open")
    assert game.refuse("Ann go AY1").endswith("go AX1, then open")
    game.do("Bob place AX2")
    give_the_turn(game, "Ann")
    game.do("party open")
    enter(game)
    assert [row[50] for row in game.state["map"]] == ["'", "'", "#"]
    game.do("Orc place AY1")
    assert "Orc is in the doorway" in game.refuse("Bob shut AY2")


@every_game
@pytest.mark.parametrize("who", ["Ann", "party"])
def test_a_hex_after_the_word_door_is_the_door_that_is_meant(table, rules, who):
    game = started(table, rules, "...+.....+..", Ann="A1", Orc="L1")
    assert "the door at J1" in game.refuse(f"{who} open door J1")
    assert "the door at D1" in game.refuse(f"{who} open D1")
    assert "no door at F1" in game.refuse(f"{who} open door F1")


@every_game
@pytest.mark.parametrize("word", ["door", "doors"])
def test_help_on_doors(table, rules, word):
    game = started(table, rules, Ann="B2")
    game.do(f"help {word}")
    assert game.page.title == "Help: open and shut"


@every_game
def test_with_no_foe_standing_no_row_has_a_fallen_target(table, rules):
    game = started(table, rules, HALL, Ann="A1", Orc="B1", Elk="C3")
    game.do("Ann auto")
    game.do("Orc is dead")
    assert game.view.doing(row_of(game, "Ann")).figure == "target down"
    game.do("Elk is dead")
    assert list(map(str, game.view.doing(row_of(game, "Ann")).acts)) == ["no foe left"]


@pytest.mark.parametrize(("ground", "there", "stays"), [(HALL, "E1", False), ("", 4, True)])
def test_move_and_attack_stays_in_the_plan_only_on_the_line_and_enter_says_so(table, ground, there, stays):
    game = started(table, "gurps4", ground, Ann="A1" if ground else 0, Orc=there)
    game.do("Ann slash Orc moving")
    give_the_turn(game, "Ann")
    assert "→ Orc" in game.view.on_enter.hint
    assert game.view.on_enter.hint.endswith(", moving") == stays


@every_game
def test_the_recap_tells_of_a_door(table, rules):
    game = started(table, rules, HALL, Ann="AX1")
    play(game, "Ann", "open")
    assert "Ann opened a door" in " ".join(game.do("recap")["log"])


@every_game
def test_going_to_the_door_and_leaving_the_map(table, rules):
    game = started(table, rules, Ann="B3", Orc="J3")
    assert game.preview("Ann goes to the door").startswith("= Ann go E3 ")
    assert any("type undo and then park" in line for line in game.do("end")["log"])
