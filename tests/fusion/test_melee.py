"""F23 to F25."""

import pytest

from tests.fusion.moves import fight, net, play, wounds


@pytest.mark.parametrize(
    ("attack", "sheets", "dice"),
    [
        ("Bo club Anna", {}, 6),
        ("Bo club Anna", {"Bo.specialties.club": 2}, 8),
        ("Anna chop Bo", {"Anna.martial_arts.karate": 6}, 5),
        ("Anna fist Bo", {}, 5),
    ],
)
def test_f23_specialty_and_bonus_add_dice_and_a_martial_art_does_not(table, attack, sheets, dice):
    assert play(fight(table, attack, sheets=sheets))[0][1:] == ("attack", dice)


def test_f23_a_martial_art_adds_nothing_to_a_melee_check(table):
    assert play(table("fusion"), "Anna check SMI+melee+karate") == [("Anna", "check", 5)]


@pytest.mark.parametrize(("anna", "bo", "to_anna", "to_bo"), [(2, 2, 0, 0), (3, 1, 0, 3), (0, 1, 3, 0)])
def test_f24_only_the_side_with_more_hits_and_only_by_the_surplus(table, anna, bo, to_anna, to_bo):
    game = fight(table, "Anna knife Bo", "Bo club Anna")
    play(game, Anna_attack=f"{anna}/0", Bo_attack=f"{bo}/0")
    assert (game["Anna"]["wounds"]["right_leg"], game["Bo"]["wounds"]["right_leg"]) == (to_anna, to_bo)


def test_f24_the_slower_of_a_pair_moves_up_with_all_their_actions(table):
    game = fight(table, "Anna knife Bo and pistol Cleo", "Bo club Anna harder 3", "Cleo dodge", encounter="trio")
    play(game, "next", Bo_attack="3/0", Cleo_defense="1/0")
    assert game.state["queue"] == [["Anna", "Bo"], ["Cleo"]]
    assert play(game, "next") == [("Anna", "attack", 9)]


def test_f24_a_chain_of_pairs_goes_at_the_fastest_step(table):
    game = fight(table, "Anna knife thug1 and knife thug2", "thug bat Anna", encounter="gang")
    play(game, "next", Anna_attack="1/0", Thug1_attack="0/0", Thug2_attack="3/0", Thug3_attack="2/0")
    assert game.state["queue"] == [["Anna", "Thug 1", "Thug 2"], ["Thug 3"]]


def test_f24_a_shot_answered_by_a_blow_is_no_pair(table):
    game = fight(table, "Anna pistol Bo", "Bo club Anna")
    play(game, "next", Bo_attack="1/0")
    assert game.state["queue"] == [["Bo"], ["Anna"]]


@pytest.mark.parametrize(("attack", "parry", "dodge"), [(3, 2, 2), (2, 3, 2), (2, 2, 3)])
def test_f24_the_guard_is_the_best_of_attack_parry_and_dodge(table, attack, parry, dodge):
    game = fight(table, "Anna chop Bo", "Bo club Anna and parry and dodge")
    play(game, Anna_attack="3/0", Bo_attack=f"{attack}/0", Bo_defense=[f"{parry}/0", f"{dodge}/0"])
    assert wounds(game, "Bo") == {"right_leg": 2}


def test_f24_the_guard_opposes_every_attacker_and_hurts_only_its_target(table):
    game = fight(table, "Anna chop thug1", "thug bat Anna", encounter="gang")
    play(game, Anna_attack="2/0", Thug1_attack="1/0", Thug2_attack="0/0", Thug3_attack="2/0")
    assert [wounds(game, who) for who in ("Anna", "Thug 1", "Thug 2", "Thug 3")] == [{}, {"right_leg": 1}, {}, {}]


def test_f24_only_the_first_melee_attack_guards(table):
    game = fight(table, "Anna chop thug1 and chop thug2", "thug3 bat Anna", encounter="gang")
    play(game, Anna_attack=["1/0", "5/0"], Thug3_attack="1/0")
    assert wounds(game, "Anna") == {"right_leg": 3}


def test_f24_an_attack_is_rolled_when_first_needed_as_a_guard_and_only_once(table):
    game = fight(table, 'Bo do "roar" STY+melee and club Cleo', "Anna chop Bo", encounter="trio")
    play(game, "next", Anna_attack="3/0")
    game.do("next", "Bo attack 6d: 3/0", "Anna location 2d: 1 1", "Bo soak 4d: 0/0")
    assert (wounds(game, "Bo"), net(game, "Bo")) == ({"right_leg": 1}, [])
    game.do("next", "Bo location 2d: 2 2", "Cleo soak 2d: 0/0")
    assert net(game, "Bo") == [2]


def test_f24_a_judged_attack_is_a_fixed_guard(table):
    game = fight(table, "Bo club Anna", "Anna parry", "Cleo stick Bo", encounter="trio")
    play(game, "next", Bo_attack="2/0", Anna_defense="2/0", Cleo_attack="1/0")
    game.do("next")
    game.do("Bo hurt 5 ra")
    assert play(game) == []


@pytest.mark.parametrize(("condition", "damage"), [("unaware", 3), ("bound", 4), ("unconscious", 4), ("held", 1)])
def test_f24_the_unaware_bound_and_unconscious_have_no_guard(table, condition, damage):
    game = fight(table, "Anna chop Bo", "Bo parry")
    play(game, "next", Anna_attack="1/0", Bo_defense="2/0")
    game.do(f"Bo is {condition}")
    play(game)
    assert wounds(game, "Bo") == {"right_leg": damage}


@pytest.mark.parametrize(
    ("conditions", "easier"),
    [("", 1), ("prone dazed", 1), ("held prone", 2), ("unaware held", 2), ("bound unaware", 3), ("immobile", 3)],
)
def test_f25_only_the_best_weakness_counts(table, conditions, easier):
    game = fight(table, *(f"Bo is {condition}" for condition in conditions.split()), "Anna chop Bo")
    play(game)
    assert net(game, "Anna") == [easier]


@pytest.mark.parametrize(("declared", "easier"), [("dodge", 0), ("parry", 0), ("revolver Anna", 1), ("aim Anna", 1)])
def test_f25_a_failed_defense_is_still_defending_and_shooting_is_not(table, declared, easier):
    game = fight(table, "Anna chop Bo", f"Bo {declared}")
    play(game)
    assert net(game, "Anna") == [easier]


def test_f25_weakness_does_not_help_a_shot(table):
    game = fight(table, "Bo is bound", "Anna pistol Bo")
    play(game)
    assert net(game, "Anna") == [0]


@pytest.mark.parametrize("bo", ["1/0", "3/0"])
def test_f25_weakness_does_not_raise_the_guard_against_others(table, bo):
    game = fight(table, "Cleo is bound", "Bo club Cleo", "Anna chop Bo easier 2", encounter="trio")
    play(game, Bo_attack=bo, Anna_attack="2/0")
    assert wounds(game, "Bo") == {"right_leg": 4 - int(bo[0])}
