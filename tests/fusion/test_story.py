"""The story's causes, and what the party hears of someone whom they cannot see."""

import tomllib

import pytest
from msgspec.structs import replace

from engine.dice import Question
from games.fusion.rules.events import Judged, Landed
from games.fusion.rules.rulebook import FusionRules
from referee.seat import AUDIENCE, GM
from tests.fusion.moves import fight, play
from tests.test_transcripts import TRANSCRIPTS, TYPED


def as_read(story):
    return [(line.spans, line.dice, line.group, line.brief) for line in story]


@pytest.mark.parametrize("path", [path for path in TRANSCRIPTS if path.parent.name == "fusion"], ids=lambda p: p.stem)
def test_a_log_without_causes_reads_the_same(table, path):
    heading, *lines = path.read_text("utf-8").splitlines()
    _, dice, _, seed = heading.split()
    game = table(tomllib.loads(path.with_suffix(".toml").read_text("utf-8")), dice=dice, seed=int(seed))
    for line in lines:
        if line.startswith(TYPED):
            game.conversation.say(line.removeprefix(TYPED))
    steps = [step for seat in (GM, AUDIENCE) for step in game.referee.log(seat)]
    assert any(event.caused_by for step in steps for event in step.told.events)
    for step in steps:
        causeless = [replace(event, caused_by=None) for event in step.told.events]
        assert as_read(game.referee.game.tell(causeless, step.told.view, has_causes=False)) == as_read(step.story)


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
