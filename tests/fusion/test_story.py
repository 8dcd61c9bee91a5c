"""The story's causes, and what the party hears of someone whom they cannot see."""

from engine.dice import Question
from games.fusion.rules.events import Judged, Landed
from games.fusion.rules.rulebook import FusionRules
from referee.seat import GM
from tests.fusion.moves import fight, play


def test_an_anonymous_attack_names_no_weapon_and_no_distance(table):
    game = fight(table, "Anna pistol Bo range 37")
    play(game, Anna_attack="5/0")
    step = next(iter(game.referee.log(GM))).told
    told = [event for event in step.events if isinstance(event, Judged | Landed)]
    anonymous = [event.anonymous() for event in told]
    assert len(told) == 3
    assert "pistol" not in repr(anonymous)
    assert "37" not in repr(anonymous)
    assert anonymous[0].net == told[0].net


def test_a_soak_names_no_weapon_of_an_unseen_foe():
    question = Question(1, "soak", 3, "sixes", "pistol", 2)
    assert FusionRules().as_players_know(question, other_is_seen=False).label == "attack"
    assert FusionRules().as_players_know(question, other_is_seen=True) == question


def test_a_fall_stands_under_its_wound_even_if_an_earlier_tier_left_them_dying(table):
    sheets = {"Bo.wounds": {"left_leg": 9, "right_arm": 9}}
    game = fight(table, "Anna pistol Bo", "Bo parry late", sheets=sheets)
    play(game, Anna_attack="1/0", Anna_location="2 2", Bo_soak="2/0", Bo_defense="0/5", Bo_consciousness=["2/0", "1/0"])
    assert [line.partition(":")[0] for line in game.story[-3:-1]] == ["Bo takes 1", "Bo is out and dying"]
