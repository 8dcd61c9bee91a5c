"""The odds equal what comes of playing every throw of the dice."""

import pytest

from engine.events import Modifier
from games.rabbits.rules import injury, maneuvers
from games.rabbits.rules.events import DamageRolled, SuccessRolled
from games.rabbits.rules.odds import attack_odds, roll_odds
from games.rabbits.rules.rolls import judge, success_roll
from games.rabbits.rules.state import Plan
from tests.fusion.branching import all_throws, chances, summed
from tests.rabbits.moves import spar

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
}


@pytest.mark.parametrize("seventeen", ["book", "as-written"])
def test_a_success_rolls_odds_are_exact(table, seventeen):
    world = table("gurps", seventeen=seventeen).referee.world
    for target in range(-5, 26):

        def run(scene, target=target):
            roll = success_roll(scene, 1, "check", [Modifier("skill", target)])
            return roll.succeeded, roll.outcome == "critical failure", 0, False

        assert roll_odds(world.house, target)[:2] == summed(chances(world, run))[:2]


@pytest.mark.parametrize("case", ATTACKS)
def test_an_attacks_odds_are_exact(table, case):
    damage, modifier, unaware, sheets, lines = ATTACKS[case]
    game = spar(table, {"Sorrel.attacks": [{"name": "poke", "damage": damage}], **sheets})
    for line in lines:
        game.do(line)
    world = game.referee.world
    sorrel, burdock = world.fighters()
    plan = Plan("poke", burdock.id, modifier, unaware)

    def throws_for(request):
        throws = all_throws(request.count, "total")
        if request.purpose in ("attack", "defense", "damage"):
            return throws
        # Rolls against HT come several deep, so one passing and one failing total stand for the rest.
        passing = sum(p for dice, p in throws if judge(world.house, dice.total, request.target).endswith("success"))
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
