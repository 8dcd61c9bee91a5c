"""Effects count on each roll that they are for (T20), in play, in the odds and in `auto`."""

import pytest
from msgspec.structs import replace

from engine.effects import Effect
from engine.modifiers import Modifier, total_of
from engine.refusal import Refusal
from games.rabbits.rules import maneuvers, modifiers, plans
from games.rabbits.rules.events import DamageRolled
from games.rabbits.rules.odds import attack_odds
from games.rabbits.rules.state import Maneuver, Plan
from games.rabbits.rules.tactics import best_plan
from tests.fusion.branching import chances
from tests.rabbits.moves import spar


def sparring(table, sorrels=None, burdocks=None, sheets=None):
    """The world, Sorrel and Burdock, each with an effect called `spell` that has those parts."""
    world = spar(table, sheets).referee.world
    sorrel, burdock = (
        replace(person, effects={"spell": Effect(**parts)} if parts else {})
        for person, parts in zip(world.fighters(), (sorrels, burdocks), strict=True)
    )
    return replace(world, people={**world.people, sorrel.id: sorrel, burdock.id: burdock}), sorrel, burdock


def test_attack_and_defense_name_the_effect(table):
    world, sorrel, burdock = sparring(table, {"attack": 2}, {"defense": -1})
    terms = modifiers.attack_terms(world, sorrel, sorrel.sheet.ready_attacks["bite"], Plan("bite", burdock.id))
    assert terms == [Modifier("trait", 12, "DX"), Modifier("effect", 2, "spell")]
    assert modifiers.defense_terms(world, burdock)[-1] == Modifier("effect", -1, "spell")
    assert modifiers.defense_target(world, burdock) == 6


def test_a_check_counts_it_and_a_roll_to_stay_up_does_not(table):
    world, sorrel, _ = sparring(table, {"check": -2})
    assert total_of(modifiers.skill_terms(sorrel, "Stealth", 0)) == 11
    assert total_of(modifiers.fear_terms(world, sorrel)) == 9
    assert total_of(modifiers.will_terms(sorrel, 0)) == 9
    assert total_of(modifiers.first_aid_terms(sorrel, 0)) == 4
    assert total_of(modifiers.struggle_terms(sorrel)) == 8
    assert total_of(modifiers.health_terms(sorrel)) == 10
    assert total_of(modifiers.balance_terms(sorrel, sorrel.sheet.all_attacks["kick"])) == 12


def test_move_and_dr_never_go_below_zero(table):
    _, sorrel, burdock = sparring(table, {"move": -2}, {"move": -20, "armor": -3})
    assert (sorrel.move, sorrel.dodge) == (3, 5)
    assert (burdock.move, modifiers.dr_of(burdock)) == (0, 0)


def test_the_odds_are_those_of_play(table):
    sheets = {"Burdock.hp": 100}
    world, sorrel, burdock = sparring(table, {"attack": -1, "damage": 3}, {"defense": 2, "armor": 1}, sheets)
    plan = Plan("bite", burdock.id)

    def run(scene):
        maneuvers.attack_now(scene, sorrel.id, plan)
        return scene.people[burdock.id].wounds

    damage = attack_odds(world, sorrel, plan).damage
    assert damage == chances(world, run)
    assert sorted(damage) == [0, 2, 3, 4, 5, 6, 7]  # 1d-1, with 3 more and 1 less.


def test_the_damage_names_the_effects(table):
    world, sorrel, burdock = sparring(table, {"damage": 3}, {"armor": 1}, {"Burdock.hp": 100})

    def run(scene):
        maneuvers.attack_now(scene, sorrel.id, Plan("bite", burdock.id))
        return next(((each.bonuses, each.armor) for each in scene.events if isinstance(each, DamageRolled)), None)

    assert set(chances(world, run)) == {None, ((Modifier("effect", 3, "spell"),), (Modifier("effect", 1, "spell"),))}


@pytest.mark.parametrize(
    ("sorrels", "burdocks", "best"),
    [({}, {}, "jab"), ({"attack": 9}, {}, "slam"), ({}, {"armor": 6}, "slam")],
)
def test_auto_counts_them(table, sorrels, burdocks, best):
    attacks = [{"name": "jab", "skill": 16, "damage": "6"}, {"name": "slam", "skill": 7, "damage": "12"}]
    world, sorrel, burdock = sparring(table, sorrels, burdocks, {"Sorrel.attacks": attacks})
    assert best_plan(world, sorrel, burdock).attack == best


def test_the_helpless_can_only_wait_and_have_only_their_pd(table):
    world, sorrel, burdock = sparring(table, {"helpless": True, "defense": 2}, {"helpless": True})
    assert modifiers.defense_target(world, sorrel) is None
    assert modifiers.defense_target(world, burdock) == 1
    plans.check_maneuver(world, sorrel, Maneuver("wait"))
    for kind in ("flee", "hold"):
        with pytest.raises(Refusal, match="Sorrel is helpless"):
            plans.check_maneuver(world, sorrel, Maneuver(kind))
    with pytest.raises(Refusal, match="Sorrel is helpless"):
        plans.check_unhindered(sorrel)
