"""The odds equal what comes of playing every throw of the dice."""

import pytest

from engine.events import Happened
from engine.modifiers import trait
from games.gurps_common.chances import roll_odds
from games.gurps_common.success import SuccessRolled, success_roll
from games.rabbits.rules import injury, maneuvers, plans
from games.rabbits.rules.events import DamageRolled
from games.rabbits.rules.odds import attack_odds, maneuver_odds
from games.rabbits.rules.state import Maneuver, Plan
from games.rabbits.rules.tactics import best_plan
from tests.fusion.branching import all_throws, chances, summed
from tests.rabbits.moves import raid, seized, spar

ATTACKS = {
    "plain": ("1d-2", 0, False, {}, []),
    "wide criticals": ("1d-2", 4, False, {}, []),
    "a three that is no critical": ("1d", -8, False, {}, []),
    "a hopeless attack": ("1d", -15, False, {}, []),
    "cutting through DR": ("1d-3 cut", 0, False, {"Burdock.dr": 1}, []),
    "impaling": ("1d-4 imp", 0, False, {"Burdock.pd": 4}, []),
    "a divisor": ("2d(2) pi+", -3, False, {"Burdock.dr": 7, "Burdock.hp": 40}, []),
    "a multiplier": ("1dx2", -3, False, {"Burdock.dr": 3}, []),
    "flat damage": ("2", 0, False, {"Burdock.dodge": 17}, []),
    "unaware with PD": ("1d-2", 0, True, {}, []),
    "unaware with none": ("1d-2", 0, True, {"Burdock.pd": 0}, []),
    "shock and stun": ("1d-2", 0, False, {}, ["Sorrel hurt 3", "round", "Burdock is stunned for 9"]),
    "near passing out": ("1d-2", -3, False, {"Burdock.wounds": 10}, []),
    "across thresholds": ("1d imp", -3, False, {"Burdock.hp": 2}, []),
    "the unconscious": ("1d imp", -3, False, {"Burdock.hp": 2}, ["Burdock is unconscious"]),
    "an ear": ("1d-2", 2, False, {"Burdock.wounds": 11}, []),
    "a hindleg": ("2d", 0, False, {"Burdock.wounds": 6}, []),
    "a head": ("1d-2", 3, False, {}, []),
    "the crippled": ("1d-2", 0, False, {"Burdock.wounds": 7, "Burdock.crippled": ["left foreleg"]}, []),
}
PLACES = {"an ear": "ear", "a hindleg": "hindleg", "a head": "head"}


@pytest.mark.parametrize("seventeen", ["book", "as-written"])
def test_a_success_rolls_odds_are_exact(table, seventeen):
    world = table("gurps", seventeen=seventeen).referee.world
    for target in range(-5, 26):

        def run(scene, target=target):
            roll = success_roll(scene, 1, "check", [trait("DX", target)])
            return roll.succeeded, roll.outcome == "critical failure", 0, False

        assert roll_odds(world.house, target)[:2] == summed(chances(world, run))[:2]


@pytest.mark.parametrize("case", ATTACKS)
def test_an_attacks_odds_are_exact(table, case):
    damage, modifier, unaware, sheets, lines = ATTACKS[case]
    game = spar(table, {"Sorrel.attacks": [{"name": "poke", "damage": damage}], **sheets}, locations="effects")
    for line in lines:
        game.do(line)
    world = game.referee.world
    sorrel, burdock = world.fighters()
    plan = Plan("poke", burdock.id, modifier, unaware, PLACES.get(case, ""))

    def throws_for(request):
        throws = all_throws(request.count, "total")
        if request.purpose in ("attack", "defense", "damage"):
            return throws
        # Rolls against HT come several deep, so one passing and one failing total stand for the rest.
        passing = sum(p for dice, p in throws if world.house.judge(dice.total, request.target).endswith("success"))
        return [(throws[0][0], passing), (throws[-1][0], 1 - passing)]

    def run(scene):
        maneuvers.attack_now(scene, sorrel.id, plan)
        injury.start_of_round(scene, burdock.id)
        attack = next(event for event in scene.events if isinstance(event, SuccessRolled))
        hurt = scene.people[burdock.id]
        return (
            any(isinstance(event, DamageRolled) for event in scene.events),
            attack.outcome == "critical failure",
            burdock.hp - hurt.hp,
            hurt.dead or (hurt.down and not burdock.down),
        )

    assert tuple(attack_odds(world, sorrel, plan)) == summed(chances(world, run, throws_for))


def test_the_odds_of_seizing_are_those_of_the_bite_with_no_damage(table):
    game = spar(table)
    bite = game.do("odds bite Burdock")["odds"]
    assert game.do("odds seize Burdock")["odds"] == {**bite, "damage": 0, "out": 0}


@pytest.mark.parametrize(("kind", "what"), [("break", "breaks free"), ("flee", "flees")])
def test_the_odds_of_getting_away_are_exact(table, kind, what):
    game = seized(table, escape="chase")
    if kind == "flee":
        game.do("Sorrel release")
    world = game.referee.world
    burdock = world.fighters()[1]

    def run(scene):
        plans.plan_maneuver(scene, burdock.id, Maneuver(kind))
        maneuvers.take_turn(scene)
        return any(isinstance(event, Happened) and event.what == what for event in scene.events)

    exact = chances(world, run)[True]
    assert maneuver_odds(world, burdock, Maneuver(kind), blind=False).success == exact
    assert game.do(f"odds {kind}")["odds"]["success"] == float(exact)


@pytest.mark.parametrize("dr", range(5))
@pytest.mark.parametrize("shock", [0, 5])
def test_auto_picks_what_the_full_odds_make_best(table, dr, shock):
    game = raid(table, {"Weasel.dr": dr, "Burdock.attacks": [{"name": "jab", "skill": 17, "damage": "1d-1 imp"}]})
    for line in [f"Burdock hurt {shock}", "round"] * bool(shock):
        game.do(line)
    world = game.referee.world
    _, burdock, weasel = world.fighters()
    worth = {a: attack_odds(world, burdock, Plan(a, weasel.id)).mean_damage for a in burdock.sheet.all_attacks}
    assert worth[best_plan(world, burdock, weasel).attack] == max(worth.values())
