"""T20: effects count in play, in the odds and in the tactics."""

import pytest

from engine.effects import Effect
from games.fusion.rules.planning.tactics import best_declaration
from tests.fusion.moves import fight, grades, net, play, said, wounds
from tests.fusion.test_odds import CAMPAIGN, compare_attack, person


def give(game, name, **figures):
    who = person(game.referee.world, name).id
    effects = {"charmed": Effect(**figures)}
    game.referee.edit("an effect", lambda scene: scene.change(who, conditions={"charmed": 0}, effects=effects))


@pytest.mark.parametrize(
    ("declared", "roll", "expected"),
    [("pistol Bo", "attack", -1), ("dodge", "defense", -2), ('do "climb" SMI+athletics', "action", -3)],
)
def test_each_figure_counts_on_its_own_rolls_and_is_named(table, declared, roll, expected):
    game = fight(table, f"Anna {declared}")
    give(game, "Anna", attack=-1, defense=-2, check=-3)
    assert grades(game, roll=roll) == expected
    assert said(game, f"−{-expected} charmed")


def test_a_check_counts_it_and_a_roll_to_stay_conscious_does_not(table):
    game = table("fusion")
    give(game, "Anna", check=-2)
    play(game, "Anna check SMI+athletics", Anna_check="3/0")
    assert net(game, "Anna", "check") == [1]
    play(game, "Anna hurt 7 ll", Anna_consciousness="1/0")
    assert net(game, "Anna", "consciousness") == [1]


def test_damage_is_added_and_armor_is_dice_to_soak(table):
    plain, charmed = (fight(table, "Anna pistol Bo") for _ in range(2))
    give(charmed, "Anna", damage=2)
    give(charmed, "Bo", armor=3)
    soak_dice = [play(game, Anna_attack="1/0")[-1][2] for game in (plain, charmed)]
    assert soak_dice[1] == soak_dice[0] + 3
    assert wounds(charmed, "Bo")["right_leg"] == wounds(plain, "Bo")["right_leg"] + 2


@pytest.mark.parametrize(("move", "reached"), [(-5, 15), (-30, 0)])
def test_a_move_changes_by_meters_and_never_goes_below_0(table, move, reached):
    game = fight(table, "Anna place 0", "Anna go 50")
    give(game, "Anna", move=move)
    play(game)
    assert game["Anna"]["place"] == reached


def test_the_helpless_can_only_wait_and_count_as_dazed(table):
    game = fight(table, "Bo parry", "Anna knife Bo")
    give(game, "Bo", helpless=True)
    assert "can only wait" in game.refuse("Bo dodge")
    world = game.referee.world
    assert best_declaration(world, person(world, "Bo"), person(world, "Anna"))[0].kind == "wait"
    assert [asked for asked in play(game) if asked[:2] == ("Bo", "defense")] == []
    assert said(game, "+1 target dazed")


@pytest.mark.parametrize("attack", ["gun Bo", "mace Bo"])
def test_the_odds_are_exact_with_effects(table, attack):
    game = table(CAMPAIGN)
    for line in ("start", "Bo dodge", f"Ada {attack}"):
        game.do(line)
    give(game, "Ada", attack=1, damage=2)
    give(game, "Bo", defense=-1, armor=1)
    compare_attack(game.referee.world)


def test_auto_fires_more_shots_when_an_effect_makes_them_sure(table):
    def shots(attack):
        game = fight(table)
        give(game, "Anna", attack=attack)
        world = game.referee.world
        return best_declaration(world, person(world, "Anna"), person(world, "Bo"))[0].shots

    assert shots(6) > shots(-2)
