"""Nobody at the table waits for another's forecast, and a forecast waits for nobody."""

import asyncio
import json
import time

import pytest

from referee.forecast import starting
from referee.forecast.forecast import Forecast
from referee.forecast.precision import Precision
from screens.shell import Shell
from tests.seats.house import PATIENCE
from tui.terminal.app import Holmgang


@pytest.fixture
def forecasts(monkeypatch):
    """Those that have been started. Each runs until it is stopped."""
    started, poll = [], Forecast.poll
    deadline = time.monotonic() + PATIENCE

    def watched_poll(forecast):
        assert time.monotonic() < deadline, "the forecast holds everyone up"
        if forecast not in started:
            started.append(forecast)
        poll(forecast)

    monkeypatch.setattr(starting, "FORECAST_PRECISION", Precision.exactly(10**9))
    monkeypatch.setattr(Forecast, "poll", watched_poll)
    yield started
    for forecast in started:
        forecast.stop()


def code_of_the_gm(house):
    return (
        next(line for line in house.door.open_for_the_gm(new=False).as_text() if "@" in line).split()[-1].split("@")[0]
    )


def test_players_are_answered_while_run_waits_for_a_forecast(duel, forecasts):
    anna = duel.seat("Anna")

    def sleep(seconds):
        if forecasts and not anna.output:
            anna.type("say still here\n")
        duel.door.sleep(seconds)
        if anna.output:
            forecasts[0].stop()

    anna.output = b""
    exchange = duel.game.conversation.say("forecast", sleep=sleep)
    assert "fights" in exchange.result
    assert any("still here" in line for line in exchange.log)


def test_players_are_answered_while_a_gm_in_lines_waits_for_a_forecast(duel, forecasts):
    anna, gm = duel.seat("Anna"), duel.enter(code_of_the_gm(duel))
    gm.type("forecast\n")
    duel.until(lambda: forecasts)
    assert (anna.send("say still here")["ok"], gm.output) == (True, b"")
    forecasts[0].stop()
    duel.until(lambda: gm.output.endswith(b"\n"))
    assert "fights" in json.loads(gm.output)["result"]


def test_a_forecast_ends_with_the_login_that_asked_for_it(duel, forecasts):
    gm = duel.enter(code_of_the_gm(duel))
    gm.type("forecast\n")
    duel.until(lambda: forecasts)
    gm.connection.abort()
    duel.until(lambda: not forecasts[0].running)


def test_a_busy_player_does_not_hold_up_the_forecast_of_a_gm_who_came_by_ssh(duel, forecasts):
    anna, gm = duel.seat("Anna"), duel.enter(code_of_the_gm(duel), size=(80, 24))
    gm.type("forecast\r")
    deadline = time.monotonic() + PATIENCE
    while "fights. Tactics" not in gm.text:
        assert time.monotonic() < deadline, gm.text
        anna.send("say hurry")


def test_a_busy_player_does_not_hold_up_the_work_of_the_local_screen(duel, monkeypatch):
    shell, worked = Shell(duel.game.host), []
    monkeypatch.setattr(shell, "pause", lambda: 0.5)
    monkeypatch.setattr(shell, "work", lambda: worked.append(True))

    async def keep_changing():
        async with Holmgang(shell).run_test():
            while not worked:
                shell.on_change()
                await asyncio.sleep(0.01)

    duel.wait(keep_changing())
    shell.close()
    assert worked
