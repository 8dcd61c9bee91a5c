"""G9 and G20, and the commands that steer the turns."""

import random

import pytest

from tests.rabbits.moves import SORREL_FIRST, moment, order, raid, said, spar, view

NAMES = ["Ash", "Birch", "Cress", "Dock", "Elm", "Fern"]
WARREN = {
    "rules": "gurps",
    "characters": [{"name": name, "side": ("party", "foes")[index % 2]} for index, name in enumerate(NAMES)],
    "encounters": [{"name": "four", "with": NAMES[3::-1]}],
}


def test_g9_ties_go_to_speed_then_dx_then_whoever_joined_first(table):
    game = table(WARREN, {"Ash.speed": 6, "Birch.attributes": {"DX": 11, "HT": 9}})
    game.do("start four", "Ash initiative 1d: 2", *(f"{name} initiative 1d: 3" for name in NAMES[1:4]))
    assert order(game) == ["Ash", "Birch", "Dock", "Cress"]


def test_g9_every_round_rolls_anew_for_those_who_can_act(table):
    game = raid(table, initiative="every-round")
    game.do("Weasel is unconscious")
    game.do("round", "Sorrel initiative 1d: 1", "Burdock initiative 1d: 2")
    assert (order(game), moment(game)) == (["Burdock", "Sorrel"], (2, "Burdock"))


@pytest.mark.parametrize(("die", "turns"), [(1, ["Sorrel", "Weasel", "Burdock"]), (6, ["Sorrel", "Burdock"])])
def test_g9_a_newcomer_acts_this_round_unless_its_place_has_passed(table, die, turns):
    game = spar(table, {"Weasel.carnivore": False})
    game.do("add Weasel", f"Weasel initiative 1d: {die}")
    for name in turns:
        assert moment(game) == (1, name)
        game.do("next")
    assert moment(game) == (2, order(game)[0])


def test_g9_every_place_has_passed_when_only_a_held_turn_is_left(table):
    game = spar(table, {"Weasel.carnivore": False})
    for line in ("hold", "Sorrel act", "Burdock remove"):
        game.do(line)
    game.do("add Weasel", "Weasel initiative 1d: 6")
    game.do("wait")
    assert moment(game) == (2, "Weasel")


def test_g9_those_who_come_upon_a_fight_with_nobody_standing_go_in_their_order(table):
    game = spar(table)
    game.do("party is unconscious")
    game.do("add 2 Weasel", "Weasel 1 initiative 1d: 1", "Weasel 2 initiative 1d: 6")
    assert moment(game) == (1, "Weasel 2")


def test_g9_waking_after_ones_place_gives_no_turn_until_the_next_round(table):
    game = raid(table)
    for line in ("Sorrel is unconscious", "wait", "Sorrel not unconscious"):
        game.do(line)
    assert moment(game) == (1, "Burdock")
    game.do("wait")
    game.do("wait")
    assert moment(game) == (2, "Sorrel")


def test_g20_flee_leaves_the_fight_and_keeps_the_wounds(table):
    game = raid(table)
    for line in ("flee", "Sorrel hurt 2", "flee"):
        game.do(line)
    assert (order(game), moment(game), game["Sorrel"]["hp"]) == (["Burdock"], (1, "Burdock"), 8)
    assert "Weasel" not in game.state["people"]


def test_g20_a_held_turn_is_lost_when_the_round_ends(table):
    game = spar(table)
    game.refuse("Burdock act")
    game.do("hold")
    game.do("wait")
    assert said(game, "loses the turn")
    game.refuse("Sorrel act")
    assert moment(game) == (2, "Sorrel")


def test_g20_a_held_turn_interrupts_and_the_interrupted_go_on(table):
    game = raid(table)
    for line in ("hold", "wait", "Weasel act"):
        game.do(line)
    game.do("bite Sorrel", "Weasel attack 3d: 15")
    assert moment(game) == (1, "Burdock")
    game.refuse("Weasel act")


def test_g20_the_end_of_a_fight_ends_stun_and_stands_everyone_up(table):
    game = spar(table)
    game.refuse("stand")
    game.do("Sorrel hurt 6", "Sorrel knockdown 3d: 12")
    game.do("Burdock is unconscious")
    game.do("end")
    assert (game["Sorrel"]["conditions"], game["Sorrel"]["hp"]) == ([], 4)
    assert game["Burdock"]["conditions"] == ["unconscious"]
    game.do("Burdock not unconscious")
    game.do("start spar", *SORREL_FIRST)
    assert moment(game) == (1, "Sorrel")


def test_a_plan_keeps_its_modifier_but_unaware_holds_for_one_attack(table):
    game = spar(table)
    game.do("plan claw Burdock +2 unaware")
    assert moment(game) == (1, "Sorrel")
    game.do("round", "Sorrel attack 3d vs 14: 10", "Burdock defense 3d vs 1: 4")
    game.do("round", "Sorrel attack 3d vs 14: 10", "Burdock defense 3d vs 7: 4")


def test_a_maneuver_planned_out_of_turn_comes_once_ahead_of_the_attack(table):
    game = spar(table)
    for line in ("Burdock is prone", "Burdock claw Sorrel", "round", "Burdock stand", "round"):
        game.do(line)
    assert game["Burdock"]["conditions"] == []
    game.do("round", "Burdock attack 3d vs 11: 15")


def test_next_waits_when_the_target_has_fallen_and_retarget_finds_another(table):
    game = raid(table)
    for line in ("plan bite Sorrel -1", "Sorrel is unconscious", "round", "retarget"):
        game.do(line)
    game.do("next", "Weasel attack 3d vs 13: 10", "Burdock defense 3d vs 7: 4")
    assert moment(game) == (2, "Burdock")


def test_auto_plans_the_attack_with_the_best_expected_damage(table):
    game = raid(table)
    for line in ("Burdock auto", "wait", "wait"):
        game.do(line)
    game.do("next", "Burdock attack 3d vs 13: 15")
    assert said(game, "rip → Weasel")


def test_move_changes_the_order_and_nobody_gains_or_loses_a_turn(table):
    game = raid(table)
    game.do("wait")
    game.do("Weasel move after Burdock")
    game.do("Burdock move before Sorrel")
    assert (order(game), moment(game)) == (["Burdock", "Sorrel", "Weasel"], (1, "Burdock"))
    game.do("wait")
    game.do("wait")
    assert moment(game) == (2, "Burdock")


def test_a_fight_in_which_the_last_pass_out_says_so_and_does_not_hang(table):
    game = table("gurps", {"Sorrel.wounds": 10, "Burdock.wounds": 12})
    game.do("start spar", *SORREL_FIRST, "Sorrel consciousness 3d: 16", "Burdock consciousness 3d: 16")
    for line in ("next", "round"):
        game.do(line)
        assert said(game, "Nobody is left standing")
    assert (moment(game), view(game).on_enter.command) == ((1, None), "end")


class Ledger:
    """Whose turn it must be, from the order on show and what each has done this round."""

    def __init__(self):
        self.round, self.spent, self.holding, self.resumed = 1, set(), set(), None

    def due(self, names):
        return next((name for name in names if name not in self.spent | self.holding), None)

    def as_json(self, name, verb, before, after):
        if verb == "add":
            due = self.due(before)
            behind = after[after.index(name) + 1 :]
            if due in behind if due else behind:
                self.spent.add(name)
        elif verb == "act":
            self.resumed = name
        elif not verb.startswith("move"):
            self.holding.discard(name)
            self.resumed = None if self.resumed == name else self.resumed
            if verb == "hold":
                self.holding.add(name)
            elif verb in ("wait", "flee"):
                self.spent.add(name)
        if after and not (self.resumed or self.due(after)):
            self.round, self.spent, self.holding = self.round + 1, set(), set()


@pytest.mark.parametrize("initiative", ["once", "every-round"])
@pytest.mark.parametrize("seed", range(12))
def test_g9_g20_no_turn_is_ever_skipped_or_repeated(table, seed, initiative):
    game, ledger, pick = table(WARREN, dice="app", seed=seed, initiative=initiative), Ledger(), random.Random(seed)
    game.do("start four")
    bench = NAMES[4:]
    for count in range(1000):
        names, turn = order(game), game.state["turn"]
        assert moment(game) == (ledger.round, ledger.resumed or ledger.due(names)), game.journal()[-12:]
        if not names:
            break
        anyone, other = pick.choice(names), pick.choice(names)
        moves = [(turn, "wait")] * 6 + [(turn, "hold")] * 2 + [(name, "act") for name in sorted(ledger.holding)] * 2
        moves += [(name, "add") for name in bench] * 2
        moves += [(anyone, f"move {place} {other}") for place in ("before", "after") if anyone != other]
        moves += [(anyone, "remove"), (turn, "flee")] if len(names) > 1 else []
        falls = [(anyone, "is dead"), (anyone, "is unconscious")]
        name, verb = pick.choice(falls if count > 50 or pick.random() < 0.04 else moves)
        game.do(f"add {name}" if verb == "add" else f"{name} {verb}")
        bench = [each for each in bench if each != name] + [name] * (verb in ("remove", "flee"))
        ledger.as_json(name, verb, names, order(game))
    game.do("round")
    assert said(game, "Nobody is left standing")
    assert moment(game) == (ledger.round, None)
