"""Fights on a map, in every game."""

import subprocess
import sys

import pytest

from engine.fight import places
from referee.forecast import worker
from referee.forecast.starting import job_for
from referee.requests import StartForecast
from tests.demos import every_game
from tests.map.grounds import CRYPT, give_the_turn, on_a_map, play, started

with_facing = pytest.mark.parametrize("rules", ["gurps", "gurps4"])
FIELD = "\n".join(["." * 12] * 9)


@every_game
def test_m1_a_hex_holds_one_and_a_wall_none(table, rules):
    game = started(table, rules, Ann="E3", Bob="E3", Orc="J3")
    assert (game["Ann"]["hex"], game["Ann"]["place"], game.state["map"]) == ("E3", None, CRYPT.split())
    assert game["Bob"]["hex"] in ("D2", "D3", "D4", "E2", "E4")
    assert "is a wall" in game.refuse("Ann place A1")
    assert "off the map, which ends at N6" in game.refuse("Ann place P3")
    assert "is not a hex" in game.refuse("Ann place 4")
    game.do("Orc is unconscious")
    game.do("Ann place @j3")
    assert game["Ann"]["hex"] == game["Orc"]["hex"] == "J3"
    game.do("Orc not unconscious")
    assert game["Ann"]["hex"] != game["Orc"]["hex"]


def test_m1_a_word_that_could_be_a_fighter_is_the_fighter(table):
    game = started(table, "fusion", Ann="B2", E2="J3")
    assert game.do("measure Ann E2")["result"] == {"distance": 8, "sight": False, "cover": False}
    assert game.do("measure Ann @E2")["result"] == {"distance": 3, "sight": True, "cover": False}


@every_game
def test_m5_a_door_bars_the_way_until_it_is_opened(table, rules):
    game = started(table, rules, Ann="C3", Orc="H3")
    assert "the door at F3 is shut" in game.refuse("Ann go G3")
    assert "not next to the door" in game.refuse("Ann open F3")
    play(game, "Ann", "close Orc")
    assert game["Ann"]["hex"] == "E3"
    play(game, "Ann", "open")
    assert game.state["map"][2] == "#....'.......#"
    play(game, "Orc", "go F3")
    assert "Orc bars it at F3" in game.refuse("Ann go J3")
    assert "Orc is in the doorway" in game.refuse("Ann shut F3")
    game.do("paint wall F3")
    assert game["Orc"]["hex"] == "G3"
    assert "walls bar it" in game.refuse("Ann go J3")


@every_game
def test_m5_friends_are_passed_and_auto_attacks_whoever_holds_the_door(table, rules):
    game = started(table, rules, CRYPT.replace("+", "."), Ann="D3", Bob="F3", Orc="K3")
    play(game, "Ann", "go G3")
    assert game["Ann"]["hex"] == "G3"
    game.do("Ann place B3")
    game.do("Ann wait")
    game.do("Orc auto")
    assert "Bob" in "\n".join(game.view.summary().as_text()).partition("Orc")[2].split("\n")[0]


SHOOTERS = {
    "fusion": {"attributes": {"KOO": 4}, "skills": {"missile": 3}, "weapons": ["pistol"]},
    "gurps4": {"attacks": [{"name": "pistol", "skill": 18, "damage": "2d pi", "range": "100/1000"}]},
}


def with_a_shooter(table, rules, ground, **spots):
    document = on_a_map(rules, ground, fog=False, **spots)
    document["characters"][0] = {"name": "Ann", **SHOOTERS[rules]}
    game = table(document, dice="app")
    game.do("start here")
    return game


def plan_of_ann(game):
    row = next(row for row in game.view.rows if row.title == "Ann")
    return [(act.verb.partition(" ×")[0], act.target) for act in game.view.doing(row).acts]


@pytest.mark.parametrize("rules", SHOOTERS)
def test_auto_shoots_at_the_foe_whom_no_friend_screens(table, rules):
    game = with_a_shooter(table, rules, FIELD, Ann="B5", Bob="B1", Orc="F5", Troll="K9")
    game.do("Ann auto")
    assert plan_of_ann(game)[-1][1] == "Orc"
    game.do("Bob place D5")
    game.do("Ann auto")
    assert plan_of_ann(game)[-1][1] == "Troll"


def test_auto_goes_only_as_far_round_a_wall_as_a_shot_takes(table):
    game = with_a_shooter(table, "fusion", CRYPT.replace("+", "'"), Ann="B5", Orc="M5")
    game.do("Ann auto")
    assert plan_of_ann(game)[-1] == ("pistol", "Orc")
    game.do("round")
    seen = game.do("measure Ann Orc")["result"]
    assert seen["sight"] and seen["distance"] > 5


@every_game
def test_a_forecast_finds_its_way_round_a_wall(table, rules):
    game = table(on_a_map(rules, CRYPT.replace("+", "'"), Ann="B5", Orc="M5"))
    world = game.referee.world
    job = job_for(game.referee.game, world, StartForecast(world.encounters[0], "random"), seed=1)
    for ending, after, _ in worker.play(job, worker.opening_position(job), range(4)):
        assert ending.rounds > 1 and {each.place for each in after.combatants.values()} != {"B5", "M5"}
        assert any(ending.harm.values())


@every_game
def test_a_forecast_opens_the_doors_that_keep_the_sides_apart_and_says_so(table, rules):
    ground = "#########\n#..#..#.#\n#..+..+.#\n#..#..#.#\n#########"
    game = table(on_a_map(rules, ground, Ann="B3", Orc="F2"))
    world = game.referee.world
    job = job_for(game.referee.game, world, StartForecast(world.encounters[0], "random"), seed=1)
    opening = worker.opening_position(job)
    assert opening.fight.map.split()[2] == "#..'..+.#"
    assert "count as open" in worker.note_on_doors(job, opening)
    assert all(any(fight.ending.harm.values()) for fight in worker.play(job, opening, range(4)))


@every_game
def test_moves_by_name(table, rules):
    game = started(table, rules, CRYPT, Ann="L2", Orc="G4")
    play(game, "Ann", "cover")
    assert game["Ann"]["hex"] == "K4"
    assert game.do("measure Orc Ann")["result"]["cover"]
    game.do("Ann place K2")
    game.do("Orc place J2")
    play(game, "Ann", "behind Orc")
    assert game["Ann"]["hex"] == "I2"


def test_m3_m4_a_shot_in_fusion(table):
    game = started(table, "fusion", Ann="G4", Bob="B2", Orc="K4")
    assert "cover 50%, 10d −1 cover 50" in game.preview("Ann pistol Orc")
    game.do("Bob place H4")
    game.do("Orc cover 75")
    assert game.do("measure @M3 Orc")["result"]["cover"]
    assert "−2 cover 75%, −1 in the way" in game.preview("Ann pistol Orc")
    game.do("Ann pistol Orc")
    game.do("Orc place B4")
    assert "no sight" in game.refuse("Bob pistol Orc") and "no sight" in game.refuse("Bob aim Orc")
    assert "Ann's attack lapses: Orc is out of sight" in game.do("round")["log"]


@with_facing
def test_m7_facing(table, rules):
    game = started(table, rules, FIELD, Ann="E5", Orc="H5")
    assert (game["Ann"]["facing"], game["Orc"]["facing"]) == ("e", "w")
    play(game, "Ann", "go F7")
    assert game["Ann"]["facing"] == "se"
    game.do("Ann face Orc")
    assert game["Ann"]["facing"] == "ne"


@pytest.mark.parametrize(("facing", "change"), [("w", 0), ("nw", 0), ("sw", 0), ("ne", -2), ("se", -2), ("e", None)])
def test_m7_a_rabbits_dodge_by_where_the_attack_comes_from(table, facing, change):
    game = started(table, "gurps", FIELD, Ann="G5", Orc="H5")
    game.do(f"Orc face {facing}")
    defense = "no defense" if change is None else f"defense {game.referee.world.people[2].dodge + change}"
    assert defense in game.preview("Ann rake Orc")


def test_fusion_has_no_facing(table):
    game = started(table, "fusion", Ann="B2", Orc="J3")
    assert game["Ann"]["facing"] is None and "no facing" in game.refuse("Ann face e")


def test_m8_areas_cones_and_scatter(table):
    game = started(table, "fusion", Ann="G3", Bob="E3", Orc="H3", Imp="L2", Rat="L5")
    world = game.referee.world
    ann, _, orc, imp, rat = world.combatants
    assert places.caught_in_area(world, "G3", 3) == [ann, orc]
    assert places.caught_in_area(world, "G3", 1) == [ann]
    assert places.caught_in_cone(world, ann, orc, 6, 1) == [orc]
    assert places.caught_in_cone(world, ann, orc, 6, 2) == [orc, imp]
    assert places.caught_in_cone(world, ann, orc, 6, 4) == [orc, imp, rat]
    landings = [places.scattered(world, ann, "J3", die, 4) for die in range(1, 7)]
    assert landings == ["M3", "K5", "I5", "G3", "I2", "J2"]


@every_game
def test_m10_a_field_is_made_and_painted(table, rules):
    game = table(on_a_map(rules, Ann="B2", Orc="J3"), dice="app")
    game.do("start")
    assert "no map" in game.refuse("paint wall A1") and game.state["map"] is None
    assert "from 1 to 200" in game.refuse("map 201x3")
    for line in ("map 6x4", "paint room B1 E4", "paint door B2", "paint rough F1 F3", "paint low C3"):
        game.do(line)
    assert game.state["map"] == [".####~", ".+..#~", ".#o.#~", ".####."]
    assert game.restart()["state"]["map"] == game.state["map"]


@every_game
def test_look_says_the_map_in_words(table, rules):
    game = started(table, rules, Ann="G4", Bob="B2", Orc="K4")
    give_the_turn(game, "Ann")
    words = "\n".join(game.do("Ann look")["log"])
    for part in ("Ann is at G4", "Orc: K4, 4", "in cover", "no sight", "Shut doors: F3", "Something low: J4"):
        assert part in words


@every_game
def test_a_fight_with_no_map_loads_none_of_it(tmp_path, rules):
    script = f"""
import sys
from scripts.screenshot import demo, typing
with demo({rules!r}) as shell:
    for name in [name for name in sys.modules if "hexes" in name]:  # The demo's file has a map, which was checked.
        del sys.modules[name]
    typing(shell, (80, 24), ["all auto", "round", "undo"])
print([name for name in sys.modules if "hexes" in name or name.startswith("screens.map") or name.endswith(".fog")])
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


@every_game
@pytest.mark.parametrize(("said", "goal"), [("goes east 2", "G3"), ("moves 2 hexes south", "E5"), ("steps back", "D3")])
def test_a_move_by_its_heading(table, rules, said, goal):
    game = started(table, rules, FIELD, Ann="E3", Orc="J3")
    assert game.preview(f"Ann {said}").startswith(f"= Ann go {goal} ")
