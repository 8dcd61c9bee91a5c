"""T18: places that matter."""

import pytest

from engine.refusal import Refusal
from tests.rabbits.moves import person, play, said, spar, view

EFFECTS = {"locations": "effects"}


def figures(game, name="Burdock"):
    return game[name]["hp"], game[name]["move"], game[name]["dodge"]


@pytest.mark.parametrize(
    ("place", "target"),
    [("body", 12), ("foreleg", 10), ("hindleg", 10), ("left hind leg", 10), ("ear", 8), ("tail", 8), ("head +1", 8)],
)
def test_t18_what_a_place_costs(table, place, target):
    assert spar(table, **EFFECTS).begin(f"bite Burdock at {place}")["ask"]["target"] == target


def test_t18_a_place_that_the_rules_do_not_know_is_refused(table):
    assert "did you mean head" in spar(table, **EFFECTS).refuse("bite Burdock at haed")


@pytest.mark.parametrize(("blow", "after"), [(6, (6, 5, 6)), (7, (5, 2, 3)), (30, (5, 2, 3))])
def test_t18_more_than_half_cripples_a_leg_and_costs_no_more_than_that(table, blow, after):
    game = table("gurps", **EFFECTS)
    game.do(f"Burdock hurt {blow} foreleg")
    assert figures(game) == after


def test_t18_small_blows_do_not_add_up_to_a_crippled_leg(table):
    game = table("gurps", **EFFECTS)
    play(game, "Burdock hurt 4 left foreleg", "Burdock hurt 4 left foreleg")
    assert figures(game) == (4, 5, 6)


@pytest.mark.parametrize(("second", "legs"), [("hindleg", 2), ("left foreleg", 2), ("right hindleg", 1)])
def test_t18_each_crippled_leg_halves_until_hit_points_are_full(table, second, legs):
    game = table("gurps", {"Burdock.move": 8}, **EFFECTS)
    play(game, "Burdock hurt 7 hindleg", "Burdock heal 6", f"Burdock hurt 7 {second}", "Burdock heal 7")
    assert (figures(game), len(game["Burdock"]["crippled"])) == ((11, 8 >> legs, 9 >> legs), legs)
    game.do("Burdock heal 1")
    assert said(game, "no longer crippled")
    game.do("Burdock hurt 1")
    assert figures(game) == (11, 8, 9)


@pytest.mark.parametrize("place", ["ear", "tail", "left ear"])
def test_t18_an_ear_or_a_tail_loses_at_most_one_a_blow(table, place):
    game = spar(table, **EFFECTS)
    play(game, f"Burdock hurt 9 {place}", f"Burdock hurt 9 {place}")
    assert (game["Burdock"]["hp"], game["Burdock"]["conditions"]) == (10, [])


@pytest.mark.parametrize(("total", "conditions"), [(12, []), (13, ["stunned"])])
def test_t18_any_damage_to_the_head_stuns_unless_ht_is_made(table, total, conditions):
    game = spar(table, **EFFECTS)
    game.do("Burdock hurt 1 head", f"Burdock knockdown 3d vs 12: {total}")
    assert game["Burdock"]["conditions"] == conditions


def test_t18_a_blow_to_the_head_that_stuns_anyway_has_only_the_roll_of_g16(table):
    game = spar(table, **EFFECTS)
    game.do("Burdock hurt 7 head", "Burdock knockdown 3d: 13")
    game.do("Burdock hurt 1 head")
    assert game["Burdock"]["conditions"] == ["prone", "stunned"]


def test_t18_no_damage_and_no_fight_bring_no_roll_for_the_head(table):
    game = spar(table, {"Burdock.dr": 9}, **EFFECTS)
    game.do("bite Burdock at head", "Sorrel attack 3d: 4", "Sorrel damage 1d: 6")
    play(game, "end", "Burdock hurt 1 head")
    assert game["Burdock"]["conditions"] == []


def test_without_the_option_a_place_changes_nothing(table):
    game = spar(table)
    play(game, "Burdock hurt 3 ear", "Burdock hurt 1 head", "end", "Burdock heal 4", "Burdock hurt 8 foreleg")
    assert figures(game) == (4, 5, 6)


@pytest.mark.parametrize("locations", ["tally", "effects"])
def test_a_type_of_damage_is_no_place(table, locations):
    game = table("gurps", locations=locations)
    play(game, "Burdock hurt 3 fat", "Burdock hurt 1 cut tail")
    assert (game["Burdock"]["hp"], person(game, "Burdock").parts) == (8, {"tail": 1})


def test_a_file_and_set_can_give_and_take_a_crippled_leg(table):
    game = table("gurps", {"Burdock.wounds": 2, "Burdock.crippled": ["left hind leg"]})
    assert figures(game) == (10, 2, 3)
    game.do("Burdock set crippled left foreleg, right foreleg")
    assert figures(game) == (10, 1, 1)
    game.do("Burdock set hp 12")
    assert (figures(game), game["Burdock"]["crippled"]) == ((12, 5, 6), [])
    with pytest.raises(Refusal, match="crippled: 'ear' is not one of the legs"):
        table("gurps", {"Burdock.wounds": 2, "Burdock.crippled": ["ear"]})


def test_the_figure_shows_where_it_hurts_and_what_that_costs(table):
    game = table("gurps", **EFFECTS)
    play(game, "Burdock hurt 9 left hindleg", "Burdock hurt 2", "Burdock hurt 1 ear", "Burdock heal 1 hindleg")
    body = view(game).body(person(game, "Burdock").id)
    hurt = {part.slot: (part.points, part.crippled) for part in body.parts if part.points}
    assert (body.shape, hurt) == ("quadruped", {"ear": (1, False), "torso": (2, False), "left_hindleg": (6, True)})
    assert [line[0][0] for line in body.effects] == ["crippled, reels: Move 1, Dodge 1"]


def test_a_birds_forelegs_are_wings(table):
    game = table("gurps", dice="app", seed=1, **EFFECTS)
    play(game, "add Hawk", "Hawk hurt 9 left wing")
    assert game.story[0].startswith("Hawk is hurt: wing 5, crippled")
    body = view(game).body(person(game, "Hawk").id)
    assert (body.shape, [part.slot for part in body.parts if part.crippled]) == ("bird", ["left_wing"])


def test_the_tally_never_holds_more_than_the_wounds(table):
    game = table("gurps")
    play(game, "Burdock hurt 2 eye", "Burdock hurt 3 head", "Burdock hurt 1", "Burdock heal 2")
    assert person(game, "Burdock").parts == {"eye": 1, "head": 3}
    assert view(game).body(person(game, "Burdock").id).effects[0][0][0] == "eye 1"
