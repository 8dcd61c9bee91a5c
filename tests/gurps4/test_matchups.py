"""What the tactics remember of a matchup is what they would work out anew."""

from collections import Counter

import pytest

from campaigns.sheets.encounters import arrivals
from engine.world import Entrant
from games.gurps4.rules.combat import tactics
from referee.forecast.starting import job_for
from referee.forecast.worker import Job, opening_position, play
from referee.requests import StartForecast
from tests.demos import demo_document
from tests.gurps4.test_any_evening import play_an_evening


@pytest.fixture(autouse=True)
def every_choice_is_checked(monkeypatch):
    """Weighs anew whatever is recalled. A test in which nothing came from memory fails."""
    recall = tactics._recall_weapons
    weigh = tactics._weigh_weapons
    calls = Counter()

    def counted(*arguments):
        calls["weighed"] += 1
        return weigh(*arguments)

    def checked(*arguments, is_pressed):
        calls["asked"] += 1
        choice = recall(*arguments, is_pressed)
        assert choice == weigh(*arguments, is_pressed)
        return choice

    monkeypatch.setattr(tactics, "_weigh_weapons", counted)
    monkeypatch.setattr(tactics, "_recall_weapons", checked)
    yield
    assert calls["weighed"] < calls["asked"]


def play_fights(job, count):
    list(play(job, opening_position(job), range(count)))


@pytest.mark.parametrize("number", range(len(demo_document("gurps4")["encounters"])))
def test_in_the_demos_encounters(table, number):
    session = table(demo_document("gurps4")).referee
    request = StartForecast(session.world.encounters[number], "random")
    play_fights(job_for(session.game, session.world, request, seed=1), 20)


@pytest.mark.parametrize("book", ["core", "full"])
@pytest.mark.parametrize("ground", ["", "\n".join(["...o....", "........", "..#...o.", "........"])])
def test_between_the_stock_kinds(table, book, ground):
    session = table("gurps4", book=book, hands=book == "full").referee
    sheets = session.game.sheets
    starts = {"party": "A2", "foes": "H3"} if ground else {"party": 0.0, "foes": 8.0}
    entrants = [Entrant(name, 1, side, place=place) for name in sheets.stock_names for side, place in starts.items()]
    coming = arrivals(session.world, sheets, entrants[:24])
    play_fights(Job(session.game.rules, session.world, coming, "weakest", 1, map=ground), 8)


def test_in_a_random_evening(table):
    play_an_evening(table("gurps4", dice=None, seed=3), 3, 100)
