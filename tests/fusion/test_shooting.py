"""F15 to F22."""

import pytest

from tests.fusion.moves import fight, grades, net, play, wounds

DART = {"name": "dart", "kind": "thrown", "bonus": 2, "range": 5, "point_blank": 2, "shots": 2, "strength": 4}


@pytest.mark.parametrize(("weapon", "dice"), [("pistol", 9), ("rifle", 7), ("boomerang", 6)])
def test_f15_a_firearm_takes_koo_and_a_throw_smi(table, weapon, dice):
    assert play(fight(table, f"Anna {weapon} Bo")) == [("Anna", "attack", dice)]


@pytest.mark.parametrize(("defense", "roll"), [("club Anna harder 5", "attack"), ("parry", "defense")])
def test_f15_no_attack_or_parry_opposes_a_shot(table, defense, roll):
    game = fight(table, "Anna pistol Bo", f"Bo {defense}")
    play(game, Anna_attack="1/0", **{f"Bo_{roll}": "3/0"})
    assert wounds(game, "Bo") == {"right_leg": 3}


def test_f15_the_rules_for_firearms_hold_for_throws(table):
    game = fight(
        table, "Anna aim Bo", "round", "Anna dart Bo range 2 cover 50 shots 2", sheets={"Anna.weapons": [DART]}
    )
    assert play(game, Anna_attack=["3/0", "3/0"])[0] == ("Anna", "attack", 8)
    assert net(game, "Anna") == [2, 1]


@pytest.mark.parametrize(("cover", "harder"), [(49, 0), (50, 1), (74, 1), (75, 2), (89, 2), (90, 3), (100, 3)])
def test_f16_cover_rounds_down(table, cover, harder):
    assert grades(fight(table, f"Anna pistol Bo cover {cover}")) == -harder


def test_f16_cover_belongs_to_the_target_and_does_not_count_in_melee(table):
    game = fight(table, "Anna pistol Bo cover 75", "Anna wait", "Cleo derringer Bo", encounter="trio")
    assert grades(game, "Cleo") == -2
    game.do("Cleo stick Bo")
    assert grades(game, "Cleo") == 1


@pytest.mark.parametrize(
    ("moving", "dodged", "harder"), [(0, 0, 0), (0, 1, 1), (0, 2, 2), (0, 3, 2), (1, 0, 1), (1, 2, 2), (2, 1, 2)]
)
def test_f17_a_dodge_gives_a_grade_per_net_six_and_the_larger_figure_counts(table, moving, dodged, harder):
    game = fight(table, f"Anna pistol Bo moving {moving}", "Bo dodge")
    play(game, Anna_attack="4/0", Bo_defense=f"{dodged}/0")
    assert net(game, "Anna") == [4 - harder]


def test_f17_a_moving_target_gives_no_point_blank_and_at_most_two_grades(table):
    game = fight(table, "Anna pistol Bo range 1 moving 1")
    game.refuse("Anna pistol Bo moving 3")
    assert grades(game) == -1


@pytest.mark.parametrize(
    ("attack", "easier"),
    [("pistol Bo range 0", 1), ("pistol Bo range 3", 1), ("pistol Bo range 3.5", 0), ("rifle Bo range 0", 0)],
)
def test_f18_point_blank_is_at_or_within_the_distance_if_there_is_one(table, attack, easier):
    assert grades(fight(table, f"Anna {attack}")) == easier


@pytest.mark.parametrize(
    ("meters", "multiples", "doubling"),
    [(10, 0, 0), (10.5, 1, 1), (20, 1, 1), (21, 2, 2), (30, 2, 2), (40, 3, 2), (41, 4, 3), (80, 7, 3), (81, 8, 4)],
)
def test_f19_range_by_multiples_or_by_doubling(table, meters, multiples, doubling):
    for steps, harder in (("multiples", multiples), ("doubling", doubling)):
        assert grades(fight(table, f"Anna pistol Bo range {meters} easier 4", range_steps=steps)) == 4 - harder


def test_f19_distance_belongs_to_the_pair_and_none_given_is_no_grade(table):
    game = fight(table, "Bo revolver Anna range 15", "Bo wait", "Anna pistol Bo", encounter="trio")
    assert grades(game) == -1
    game.do("Anna pistol Cleo")
    assert grades(game) == 0


@pytest.mark.parametrize(("strength", "harder"), [(6, 0), (5, 0), (4, 1), (1, 4)])
def test_f20_a_grade_per_point_of_strength_lacking(table, strength, harder):
    assert grades(fight(table, "Anna magnum Bo", sheets={"Anna.attributes.STY": strength})) == -harder


def test_f21_several_shots_are_one_action_and_the_first_gives_the_initiative(table):
    game = fight(table, "Anna pistol Bo shots 2 and dodge", "Bo revolver Anna harder 1")
    game.do("next", "Anna attack 9d: 0/0", "Anna defense 5d: 2/0", "Bo attack 3d: 1/0")
    assert (game.state["queue"], net(game, "Anna", "defense")) == ([["Bo"], ["Anna"]], [1])
    play(game, Anna_attack="5/0")
    assert net(game, "Anna") == [0, 3]


def test_f21_a_weapon_allows_one_shot_unless_it_says_more(table):
    assert "1 shot" in fight(table).refuse("Anna rifle Bo shots 2")


def test_f22_aim_helps_the_first_shot_only(table):
    game = fight(table, "Anna aim Bo", "round", "Anna pistol Bo shots 2")
    play(game, Anna_attack=["1/0", "1/0"])
    assert net(game, "Anna") == [1, 0]


@pytest.mark.parametrize(
    ("lines", "easier"),
    [
        (["Anna aim Bo", "round", "round"], 1),
        (["Anna aim Cleo", "round"], 0),
        (['Anna aim Bo and do "shout"', "round"], 0),
        (["Anna aim Bo", "Anna hurt 1 ll", "round"], 0),
        (["Anna aim Bo", "next", "Anna hurt 1 ll", "round"], 0),
        (["Anna aim Bo", "round", "Anna wait", "round"], 0),
        (["Anna aim Bo", "round", "end", "start duel"], 0),
    ],
)
def test_f22_aim_is_one_grade_after_an_undisturbed_round_on_that_target(table, lines, easier):
    assert grades(fight(table, *lines, "Anna pistol Bo", encounter="trio")) == easier


def test_f22_a_hit_that_is_all_soaked_does_not_disturb_the_aim(table):
    game = fight(table, "Anna aim Bo", "Bo revolver Anna")
    play(game, Bo_attack="1/0", Anna_soak="3/0")
    game.do("Anna pistol Bo")
    assert grades(game) == 1
