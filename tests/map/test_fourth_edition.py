"""What a map adds to the fourth edition: steps, sides and backs, retreats and knockback."""

import pytest

from engine.dice import DicePort
from engine.fight import places
from engine.scene import Scene


def crypt(table, *lines, traits=()):
    game = table("powers", {"Brute.traits": list(traits)})
    for line in ("start crypt", *lines):
        game.do(line)
    return game


@pytest.mark.parametrize(
    ("traits", "defenses"),
    [
        ([], ["Brute at 14, 1d+3 cut, parry 9", "from the side, parry 7", "from behind, undefended"]),
        (["Peripheral Vision [15]"], ["cut, parry 9", "cut, parry 9", "from the side, parry 7"]),
        (["360° Vision"], ["cut, parry 9"] * 3),
        (["360 Degree Vision"], ["cut, parry 9"] * 3),
    ],
)
def test_m7_defenses_by_where_the_attack_comes_from(table, traits, defenses):
    game = crypt(table, "Ingrid place I3", traits=traits)
    for facing, defense in zip(("nw", "se", "e"), defenses, strict=True):
        game.do(f"Brute face {facing}")
        assert defense in game.preview("Ingrid slash Brute")


def test_m7_coming_round_to_the_back_in_the_same_turn_counts_as_a_side(table):
    game = crypt(table, "paint wall I3 I5", "Ingrid place H3", "Brute face se")
    assert "from the side" in game.preview("Ingrid slash Brute moving")
    game.do("Ingrid slash Brute moving", "Ingrid attack 3d vs 9: 8", "Brute defense 3d vs 7: 5")
    assert (game["Ingrid"]["hex"], game["Ingrid"]["facing"]) == ("I2", "se")
    assert "from behind, undefended" in game.preview("Ingrid slash Brute")


def test_m6_a_pike_needs_sight_and_a_sword_no_more_than_a_step(table):
    game = crypt(table, "Brute place G3")
    assert "no sight" in game.refuse("Ingrid poke Brute")
    game.do("paint floor F3")
    assert "out of reach" in game.refuse("Ingrid slash Brute")
    assert "poke → Brute at 12" in game.preview("Ingrid poke Brute")


def test_m6_a_retreat_needs_a_free_hex_further_off(table):
    game = crypt(table, "Ingrid place I3", "Brute prefers dodge retreat")
    game.do("Ingrid slash Brute", "Ingrid attack 3d vs 14: 10", "Brute defense 3d vs 11: 5")
    assert (game["Brute"]["hex"], game["Brute"]["facing"]) == ("K3", "w")
    for line in ("undo", "paint wall J2", "paint wall J4", "Oskar place K3"):
        game.do(line)
    game.begin("Ingrid slash Brute")
    assert game.accept("10")["ask"]["target"] == 8
    assert "no free hex" in game.send("dodge retreat")["error"]


@pytest.mark.parametrize(
    ("obstacle", "end"), [("paint floor L3", "L3"), ("paint wall L3", "K3"), ("Oskar place K3", "J3")]
)
def test_m6_knockback_stops_at_a_wall_or_a_fighter(table, obstacle, end):
    game = crypt(table, "Ingrid place I3", obstacle)
    scene = Scene(game.referee.world, DicePort())
    ingrid, _, brute = scene.combatants
    places.push(scene, brute, ingrid, 2)
    assert scene.combatants[brute].place == end


def test_m8_an_explosion_is_aimed_at_a_hex_and_spares_those_behind_a_wall(table):
    game = crypt(table, "Oskar place M3", "Brute place H3", "Ingrid place E3")
    assert "catches Brute" in (preview := game.preview("Oskar grenade on G3")) and "Ingrid" not in preview
    assert "no sight" in game.refuse("Oskar grenade on C3")


def test_an_archer_with_no_sight_keeps_the_bow_in_hand(table):
    game = table("powers", hands=True)
    for line in (
        "start crypt",
        "paint floor F3",
        "Oskar place B5",
        "Brute place M5",
        "Ingrid wait",
        "Oskar auto",
        "next",
    ):
        game.do(line)
    assert game["Oskar"]["hex"] != "B5"


@pytest.mark.parametrize("line", ["Oskar grenade on F3", "Oskar grenade on F4", "blast 3d cr on F3"])
def test_m8_an_area_cannot_be_centered_in_a_wall_or_a_shut_door(table, line):
    game = crypt(table, "Oskar place E3", "Ingrid wait")
    assert "aim in front of it" in game.refuse(line)


@pytest.mark.parametrize("line", ["Oskar grenade on E5 also Brute", "blast 3d cr on E5 also Brute"])
def test_m8_someone_who_is_placed_cannot_be_named_as_caught(table, line):
    assert "leave also out" in crypt(table, "Ingrid wait").refuse(line)


def test_m7_coming_round_from_where_one_line_met_the_side_counts_as_the_side(table):
    game = crypt(table, "Ingrid place K2", "Brute face w")
    assert "from the side" in game.preview("Ingrid slash Brute")


def test_m9_sleepers_see_nothing(table):
    game = crypt(table, "Ingrid gets asleep", "Oskar gets asleep", "paint floor F3")
    assert places.eyes_of_the_party(game.referee.world) == []


def test_m9_a_hidden_foe_in_the_way_stops_a_walk_but_does_not_refuse_it(table):
    game = crypt(table, "paint floor F3", "Ingrid place C3", "Oskar place B5", "add Viper hidden place F3")
    game.do("Ingrid go H3")
    assert game["Ingrid"]["hex"] == "E3"
