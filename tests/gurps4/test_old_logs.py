"""A log of format 2 has no causes, and its story is told from guessed ones."""

import tomllib

import pytest
from msgspec.structs import replace

from referee.seat import AUDIENCE, GM
from tests.test_transcripts import TRANSCRIPTS, TYPED


def as_read(story):
    return [(line.spans, line.dice, line.group, line.brief) for line in story]


@pytest.mark.parametrize("path", [path for path in TRANSCRIPTS if path.parent.name == "gurps4"], ids=lambda p: p.stem)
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
