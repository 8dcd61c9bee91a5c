"""F26 to F31."""

from itertools import product

import pytest

from games.fusion.rules.body import part_hit
from tests.fusion.moves import fight, grades, net, play, wounds

RL, LL, RA, LA = "right_leg", "left_leg", "right_arm", "left_arm"
READINGS = {
    "high": (max, [RL, LL, RA, LA, "head", "torso"]),
    "low": (min, [RL, LL, RA, LA, "head", "torso"]),
    "head": (max, ["head"] * 6),
    "legs": (min, [RL, LL, RL, LL, RL, LL]),
    "upper": (max, [RA, LA, RA, LA, "head", "torso"]),
}
OUT = ["dying", "unconscious"]


def dying(table, *declarations, **keys):
    """Anna is awake with a dying left arm, in a round in which she has not been hurt."""
    game = fight(table, **keys)
    game.do("Anna hurt 10 la", "Anna consciousness 3d: 2/0")
    for line in ("round", *declarations):
        game.do(line)
    return game


@pytest.mark.parametrize("hits", READINGS)
def test_f26_every_pair_of_dice_reads_as_the_table_says(hits):
    pick, parts = READINGS[hits]
    for faces in product(range(1, 7), repeat=2):
        assert part_hit(hits, *faces) == parts[pick(faces) - 1]


@pytest.mark.parametrize(("attack", "part"), [("fist", LA), ("kick", RL), ("elbow", LA), ("head butt", "head")])
def test_f26_everyone_has_the_unarmed_attacks(table, attack, part):
    game = fight(table, f"Bo {attack} Anna")
    play(game, **({} if part == "head" else {"Bo_location": "4 3"}))
    assert list(wounds(game, "Anna")) == [part]


@pytest.mark.parametrize(("damage", "points"), [("STY/2", 4), ("STY/3", 3), ("STY/3+1", 4), (-1, 1), (3, 5)])
def test_f27_the_adjustment_may_be_a_share_of_strength_rounded_down(table, damage, points):
    game = fight(table, "Bo pike Anna", sheets={"Bo.weapons": [{"name": "pike", "kind": "melee", "damage": damage}]})
    play(game, Bo_attack="1/0")
    assert wounds(game, "Anna") == {RL: points}


@pytest.mark.parametrize("damage", [-1, -3])
def test_f27_a_hit_for_nothing_needs_no_soak(table, damage):
    sheets = {"Bo.weapons": [{"name": "sock", "kind": "melee", "damage": damage}], "Anna.wounds.right_leg": 2}
    game = fight(table, "Bo sock Anna", sheets=sheets)
    game.do("round", "Bo attack 5d: 0/0", "Bo location 2d: 1 1")
    assert wounds(game, "Anna") == {RL: 2}


def test_f27_a_soak_never_heals_and_wounds_never_make_it_harder(table):
    game = fight(table, "Bo hurt 1 ll", "Anna pistol Bo", sheets={"Bo.wounds": {"head": 8, "torso": 8}})
    game.do("round", "Anna attack 9d: 1/0", "Anna location 2d: 6 6", "Bo soak 6d: 5/0")
    assert (net(game, "Bo", "soak"), game["Bo"]["wounds"]["torso"]) == ([6], 8)
    game.do("Bo hurt 6 ll", "Bo consciousness 4d: 1/0")
    assert game["Bo"]["conditions"] == []


def test_f27_armor_softens_a_blow_even_with_no_dice_to_roll(table):
    game = fight(table, "Anna pistol Bo", sheets={"Bo.attributes.UDH": 0, "Bo.armor.head": {"easier": 2}})
    game.do("round", "Anna attack 9d: 1/0", "Anna location 2d: 5 5")
    assert wounds(game, "Bo") == {"head": 1}


@pytest.mark.parametrize(("points", "harder"), [(3, 0), (4, 1), (6, 1), (7, 2), (9, 2)])
def test_f28_each_level_has_its_grade(table, points, harder):
    assert grades(fight(table, "Anna pistol Bo", sheets={"Anna.wounds.right_arm": points})) == -harder


@pytest.mark.parametrize(("part", "most"), [(RL, 12), (LL, 12), (RA, 12), (LA, 12), ("head", 11), ("torso", 11)])
def test_f28_one_point_past_dying_kills_at_once(table, part, most):
    game = table("fusion")
    game.do(f"Anna hurt {most} {part}", "Anna consciousness 3d: 2/0")
    assert game["Anna"]["conditions"] == ["dying"]
    game.do(f"Anna hurt 1 {part}")
    assert game["Anna"]["conditions"] == ["dead"]


@pytest.mark.parametrize("hinder", [True, False])
@pytest.mark.parametrize(
    ("action", "roll", "own", "besides"),
    [
        ("pistol Bo", "attack", [RA], ["head", "torso"]),
        ("rifle Bo", "attack", [RA, LA], ["head", "torso"]),
        ("parry", "defense", [RA], ["head", "torso"]),
        ("dodge", "defense", [RL, LL], ["head", "torso"]),
        ('do "think" INT+science', "action", [], ["head"]),
        ('do "lift" STY+athletics using la', "action", [LA], ["head", "torso"]),
        ('do "peer" INT+science using head', "action", ["head"], []),
    ],
)
def test_f28_which_parts_an_action_uses(table, hinder, action, roll, own, besides):
    game = fight(table, f"Anna {action}", "Bo is unconscious", head_and_torso_hinder=hinder)
    hindering = set()
    for part in (RL, LL, RA, LA, "head", "torso"):
        game.do(f"Anna set {part.replace('_', ' ')} 4")
        game.do(f"Anna {action}")
        play(game, **{f"Anna_{roll}": "1/0"})
        hindering |= set() if net(game, "Anna", roll)[0] else {part}
        game.do(f"Anna set {part.replace('_', ' ')} 0")
        game.do("Bo set right leg 0")
    assert hindering == {*own, *(besides if hinder else [])}


def test_f28_a_part_counts_once_and_different_parts_add_up(table):
    sheets = {"Anna.wounds": {"head": 4, "torso": 7}}
    assert grades(fight(table, "Anna forehead Bo", "Bo parry", sheets=sheets)) == -3


@pytest.mark.parametrize(
    ("part", "refused", "allowed"),
    [
        (LL, "dodge", "parry"),
        (RA, "parry", "boot Bo"),
        (LA, "rifle Bo", "pistol Bo"),
        ("torso", "check STY+athletics", 'do "think" INT+science'),
        ("head", 'do "talk"', "wait"),
    ],
)
def test_f28_an_impossible_action_is_refused(table, part, refused, allowed):
    game = fight(table, f"Anna {allowed}", sheets={f"Anna.wounds.{part}": 10})
    assert part.replace("_", " ") in game.refuse(f"Anna {refused}")


def test_f28_an_action_that_becomes_impossible_lapses(table):
    game = fight(table, "Anna pistol Bo", "Bo revolver Anna", sheets={"Bo.wounds.right_arm": 5})
    asked = play(game, Anna_attack="3/0", Anna_location="3 3", Bo_attack="2/0", Bo_consciousness="2/0")
    assert (asked.count(("Bo", "consciousness", 4)), net(game, "Bo")) == (1, [])
    assert play(game) == [("Anna", "attack", 9)]


@pytest.mark.parametrize(
    ("before", "part"),
    [
        ({RA: 3}, None),
        ({RL: 8}, None),
        ({RA: 4, RL: 8}, RA),
        ({RA: 7, LA: 4, "torso": 5}, RA),
        ({RA: 4, LA: 4}, LA),
        ({LA: 4, "head": 4, "torso": 4}, "torso"),
    ],
)
def test_f29_a_fumble_reopens_the_worst_part_in_use_the_higher_on_a_tie(table, before, part):
    game = fight(table, "Anna rifle Bo", sheets={"Anna.wounds": before})
    game.do("round", "Anna attack 7d: 0/4")
    assert wounds(game, "Anna") == {name: points + (name == part) for name, points in before.items()}


def test_f29_a_fumbled_defense_reopens_at_once_and_hinders_the_rest_of_the_round(table):
    game = fight(table, "Anna dodge and pistol Bo", sheets={"Anna.wounds.left_leg": 4})
    game.do("next", "Anna defense 5d: 0/1")
    assert wounds(game, "Anna") == {LL: 5}
    assert grades(game) == -2


def test_f29_reopening_can_bring_a_part_to_dying(table):
    game = table("fusion", {"Anna.wounds.left_leg": 9})
    game.do("Anna check SMI+athletics using ll", "Anna check 5d: 0/1", "Anna consciousness 3d: 1/0")
    assert game["Anna"]["conditions"] == OUT


def test_f30_only_becoming_maimed_calls_for_the_roll(table):
    game = table("fusion")
    game.do("Bo hurt 6 ll")
    game.do("Bo hurt 1 ll", "Bo consciousness 4d: 1/0")
    game.do("Bo hurt 2 ll")
    game.do("Bo hurt 7 rl", "Bo consciousness 4d: 0/0")
    game.do("Bo hurt 7 la")
    assert game["Bo"]["conditions"] == ["unconscious"]


@pytest.mark.parametrize(("second", "conditions"), [("6/0", []), ("9/0", OUT)])
def test_f30_one_roll_per_victim_per_step_and_the_harder_one(table, second, conditions):
    game = fight(table, "Anna pistol Bo shots 2")
    asked = play(game, Anna_attack=["6/0", second], Anna_location=["1 1", "2 2"], Bo_consciousness="1/0")
    assert (asked.count(("Bo", "consciousness", 4)), game["Bo"]["conditions"]) == (1, conditions)


def test_f30_the_roll_to_wake_ends_each_round_after_the_one_of_fainting(table):
    game = fight(table, "Anna pistol Bo", "Bo revolver Anna")
    assert ("Bo", "wake", 4) not in play(game, Anna_attack="5/0")
    game.do("next")
    game.do("next", "Bo wake 4d: 1/0")
    assert (game.state["round"], game["Bo"]["conditions"]) == (3, [])


def test_f30_outside_a_fight_passing_time_wakes_them(table):
    game = fight(table)
    game.do("Bo hurt 7 ll", "Bo consciousness 4d: 0/0")
    game.do("pass 1min")
    game.do("end")
    assert game["Bo"]["conditions"] == ["unconscious"]
    game.do("pass 1s")
    assert game["Bo"]["conditions"] == []


def test_f30_unconsciousness_set_by_the_gm_gets_no_roll_to_wake(table):
    assert fight(table, "Bo is unconscious", "round", "round", "round")["Bo"]["conditions"] == ["unconscious"]


def test_f31_whoever_fails_the_hard_roll_stays_out_until_treated(table):
    game = fight(table)
    game.do("Anna hurt 10 ll", "Anna consciousness 3d: 1/0")
    for line in ("round", "round", "end", "pass 5min"):
        game.do(line)
    assert game["Anna"]["conditions"] == OUT


def test_f31_the_roll_comes_in_the_actors_step_before_each_shot(table):
    game = dying(table, "Anna pistol Bo shots 3")
    assert play(game, "next", Anna_attack="3/0") == [("Anna", "attack", 9)]
    play(game, "next", Anna_consciousness=["1/0", "1/0", "0/0"], Anna_attack="3/0")
    assert (net(game, "Anna"), wounds(game, "Bo"), game["Anna"]["conditions"]) == ([1, 1], {RL: 6}, OUT)
    game.do("round")
    game.do("round")


@pytest.mark.parametrize(
    ("declared", "rolls"), [("wait", 0), ("aim Bo", 1), ("dodge", 1), ('do "crawl"', 1), ("dodge and pistol Bo", 2)]
)
def test_f31_the_dying_roll_before_every_action_but_waiting(table, declared, rolls):
    asked = play(dying(table, f"Anna {declared}"), Anna_consciousness=["1/0"] * rolls)
    assert asked.count(("Anna", "consciousness", 3)) == rolls


def test_f31_the_dying_roll_before_a_check(table):
    game = dying(table)
    game.do("Anna check INT+science", "Anna consciousness 3d: 1/0", "Anna check 5d: 1/0")
    game.do("Anna check INT+science", "Anna consciousness 3d: 0/0")
    assert game["Anna"]["conditions"] == OUT


def test_f31_someone_who_has_fainted_does_not_roll_and_no_longer_wakes(table):
    game = fight(table)
    game.do("Anna hurt 7 ll", "Anna consciousness 3d: 0/0")
    for line in ("Anna hurt 3 ll", "round", "round"):
        game.do(line)
    assert game["Anna"]["conditions"] == OUT


def test_f31_unconsciousness_with_a_duration_lasts_until_treated_once_dying(table):
    assert fight(table, "Anna is unconscious for 1", "Anna hurt 10 ll", "round")["Anna"]["conditions"] == OUT


def test_f31_rounds_use_up_the_fifteen_minutes_and_a_further_hit_does_not_renew_them(table):
    game = dying(table, "Anna hurt 1 la", "stretch 890s", "round")
    assert game["Anna"]["conditions"] == ["dying"]
    game.do("round")
    assert game["Anna"]["conditions"] == ["dead"]


def test_f31_a_treated_part_hurt_again_starts_a_new_fifteen_minutes(table):
    game = table("fusion", {"Anna.wounds.left_leg": 10})
    for line in ("pass 1h", "Anna hurt 1 ll", "pass 899s"):
        game.do(line)
    assert game["Anna"]["conditions"] == ["dying"]
    game.do("pass 1s")
    assert game["Anna"]["conditions"] == ["dead"]


def test_f31_someone_killed_and_hit_again_in_the_same_step_is_dead_and_not_dying(table):
    game = fight(table, "Anna pistol Bo shots 2", sheets={"Bo.wounds": {"head": 9, "torso": 9}})
    play(game, Anna_attack=["6/0", "2/0"], Anna_location=["5 5", "6 6"], Bo_soak=["0/0", "1/0"])
    assert wounds(game, "Bo")["torso"] == 10
    assert game["Bo"]["conditions"] == ["dead"]
    game.do("Bo not dead")
    assert game["Bo"]["conditions"] == []


def test_f31_the_dead_of_a_campaign_file_are_nothing_else(table):
    game = table("fusion", {"Bo.wounds.torso": 10, "Bo.conditions": ["dead", "dying", "prone"]})
    assert game["Bo"]["conditions"] == ["dead"]
