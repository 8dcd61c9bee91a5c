"""A log of format 2 names no causes, and must read as one that does."""

import pytest
from msgspec.structs import replace

from referee.seat import AUDIENCE, GM, Seat
from tests.test_transcripts import TRANSCRIPTS, played_through


def as_read(story):
    return [(line.spans, line.dice, line.group, line.brief, len(line.events)) for line in story]


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_an_evening_reads_the_same_without_its_causes(table, path):
    game = played_through(table, path)
    hero = game.referee.world.cast()[0]
    steps = [step for seat in (GM, AUDIENCE, Seat(hero.name, (hero.id,))) for step in game.referee.log(seat)]
    assert any(event.caused_by for step in steps for event in step.told.events)
    for step in steps:
        causeless = [replace(event, caused_by=None) for event in step.told.events]
        assert as_read(game.referee.game.tell(causeless, step.told.view, has_causes=False)) == as_read(step.story)
