"""The order, the maneuvers and plans (U7 to U9), and places (T1, T2)."""

from tests.gurps4.moves import acts, doing, fight, play


def moment(game):
    return game.state["round"], game.state["turn"]


def test_u7_a_newcomer_whose_place_has_passed_acts_next_round(table):
    game = fight(table, "range", "wait", "add Ingrid")
    assert (game.state["queue"][0], moment(game)) == (["Ingrid"], (1, "Brute"))
    play(game, "wait")
    assert moment(game) == (2, "Ingrid")


def test_u7_the_order_follows_the_sheets_until_the_gm_sets_it(table):
    game = fight(table, "duel", "Brute set speed 7", "wait", "wait")
    assert moment(game) == (2, "Brute")
    play(game, "Ingrid move before Brute", "wait", "wait")
    assert moment(game) == (3, "Ingrid")


def test_u8_a_held_maneuver_lasts_into_the_next_round_and_repeats_no_roll(table):
    game = fight(table, "duel", "wait", sheets={"Brute.wounds": 1})
    play(game, "Ingrid set hp 0")
    game.do("hold", "Ingrid consciousness 3d vs 12: 10")
    play(game, "Brute act")
    assert "held maneuver" in game.refuse("hold")
    play(game, "defend dodge")
    assert moment(game) == (2, "Ingrid")
    play(game, "wait")
    assert moment(game) == (2, "Brute")
    assert "not holding" in game.refuse("act")


def test_u8_held_maneuvers_can_interrupt_each_other(table):
    game = fight(table, "vault", "hold", "hold", "Ingrid act", "Oskar act", "run")
    assert moment(game) == (1, "Ingrid")
    play(game, "run")
    assert moment(game) == (1, "Golem")


def test_the_last_attack_stays_as_the_plan_without_unaware(table):
    game = fight(table)
    game.do("stab Brute at neck -1 unaware", "Ingrid attack 3d vs 8: 16")
    play(game, "Ingrid kneel", "wait", "next", "wait")
    assert acts(game, "Ingrid") == ["stab → Brute, neck, −1"]
    game.do("next", "Ingrid attack 3d vs 6: 14")


def test_u8_too_many_attacks_are_refused(table):
    game = fight(table)
    assert "allout double gives one more" in game.refuse("slash Brute and stab Brute")
    assert "one attack a turn" in game.refuse("slash Brute rapid allout double and stab Brute rapid")
    assert "one maneuver" in game.refuse("slash Brute moving allout strong")


def test_u8_further_attacks_are_dropped_once_the_target_is_down(table):
    game = fight(table, "duel", sheets={"Brute.wounds": 13}, extras="drop")
    game.do("slash Brute all-out double unaware", "Ingrid attack 3d vs 14: 10", "Ingrid damage 1d: 1")
    assert game["Brute"]["conditions"] == ["prone", "unconscious"]


def test_u14_a_repeated_shot_is_dropped_when_the_weapon_is_empty(table):
    game = fight(table, "range", sheets={"Oskar.traits": ["Extra Attack"]})
    assert "would be empty" in game.refuse("bow Brute and bow Brute")
    game.do("bow Brute", "Oskar attack 3d vs 13: 14")


def test_t1_t2_melee_across_a_gap_is_refused_with_the_way_there(table):
    game = fight(table, "duel", "Ingrid place 0", "Brute place 12")
    assert "close Brute" in game.refuse("slash Brute")
    assert "6 yd away" in game.refuse("slash Brute moving")
    play(game, "close Brute", "go 10")
    assert (game["Ingrid"]["place"], game["Brute"]["place"]) == (6, 10)
    game.do("slash Brute allout determined", "Ingrid attack 3d vs 18: 17")
    assert game["Ingrid"]["place"] == 9


def test_t1_a_planned_blow_lapses_when_the_target_has_left(table):
    game = fight(table, "duel", "Ingrid place 0", "Brute place 1", "Brute axe Ingrid", "go -6")
    assert doing(game, "Brute").figure == "too far"
    play(game, "next")
    assert (game.story[0], moment(game)) == ("Brute's attack lapses: Ingrid is out of reach", (2, "Ingrid"))


def test_t1_places_give_the_range_and_the_preview_warns_of_none(table):
    game = fight(table, "vault", "Oskar place 0", "Ingrid place 0", "wait")
    assert "NO DISTANCE" in game.preview("bow Golem")
    play(game, "Golem place 25")
    game.do("bow Golem", "Oskar attack 3d vs 7: 12")


def test_u23_knockback_moves_someone_who_is_placed(table):
    game = fight(table, "vault", "Golem place 0", "Ingrid place 1", "Ingrid prefers none", "wait", "wait")
    game.do("smash Ingrid", "Golem attack 3d: 10", "Golem damage 2d: 9", "Ingrid knockback 3d vs 13: 13")
    assert game["Ingrid"]["place"] == 2


def test_t7_t8_a_condition_until_someones_turn_and_surrender(table):
    game = fight(table, "vault", "Golem is stunned until Oskar", "Ingrid surrender")
    assert (game["Golem"]["conditions"], moment(game)) == ([], (1, "Oskar"))


def test_t10_a_parked_fight_keeps_its_postures_and_ammunition(table):
    game = fight(table, "range", "lie", "wait")
    game.do("carbine Brute shots 3", "Oskar attack 3d: 16")
    play(game, "park", "start vault")
    assert (game["Oskar"]["conditions"], game["Oskar"]["ammo"]["carbine"]) == ([], 20)
    play(game, "end", "resume")
    game.restart()
    assert (game["Oskar"]["conditions"], game["Oskar"]["ammo"]["carbine"], moment(game)) == (
        ["prone"],
        17,
        (2, "Brute"),
    )


def test_a_plan_for_later_is_kept_while_a_roll_is_open(table):
    game = fight(table)
    game.begin("slash Brute")
    game.accept("Brute axe Ingrid at leg")
    assert not game.send("Ingrid stab Brute")["ok"]
    game.accept("16")
    assert acts(game, "Brute") == ["axe → Ingrid, leg"]


def test_an_attack_may_be_called_like_a_maneuver(table):
    game = fight(table, "duel", sheets={"Ingrid.attacks": [{"name": "hit", "skill": 9, "damage": "1d"}]})
    game.do("hit Brute", "Ingrid attack 3d vs 9: 12")


def test_u9_a_low_target_is_harder_to_shoot_but_not_in_the_head_or_feet(table):
    game = fight(table, "range", "Brute is kneeling")
    places = {"torso": 12, "random": 12, "vitals": 9, "left leg": 10, "left foot": 10, "face": 9, "arm": 12}
    assert {
        place: int(game.preview(f"bow Brute +1 {place}").split(" at ")[1].split(",")[0]) for place in places
    } == places


def test_u12_evaluating_another_foe_starts_the_count_again(table):
    game = fight(table, "duel", "evaluate Brute", "wait", "evaluate Brute", "add Bandit", "wait", "wait")
    assert "at 16" in game.preview("feint Brute")
    play(game, "evaluate Bandit", "wait", "wait")
    assert ("at 15" in game.preview("slash Bandit"), "at 14" in game.preview("slash Brute")) == (True, True)


def test_a_side_attacks_each_with_their_own_weapon(table):
    game = fight(table, "vault", "add Brute", "foes attack party")
    assert acts(game, "Golem") + acts(game, "Brute") == ["smash → Ingrid", "axe → Oskar"]
