"""What it costs when the program does the fighting: forecasts, balance charts and `all auto`."""

import time
from functools import partial
from statistics import median

from benchmarks import crowds
from benchmarks.crowds import Campaign
from benchmarks.processes import Figures, processor_seconds, running, seconds_of, taking_turns
from games.registry import GAMES


def forecast_seconds(campaign: Campaign) -> float:
    """Returns the processor time of the program and all its workers, their start included."""
    return seconds_of(campaign.argv("forecast", "all", "--fights", "2400", "--seed", "1"))


def _all_auto_ms(campaign: Campaign) -> float:
    """Returns the processor time of a program that has just started, and so has worked out nothing beforehand."""
    with running(campaign.argv("play")) as terminal:
        before = processor_seconds(terminal)
        terminal.measure("all auto\r", 0.3)
        used = before
        while processor_seconds(terminal) > used + 0.005:  # It may be silent while it works.
            used = processor_seconds(terminal)
            terminal.settle(0.2)
        terminal.measure("undo\r")
        assert "Undid" in terminal.text
        return (used - before) * 1000


def all_auto_ms(campaign: Campaign) -> float:
    return median(_all_auto_ms(campaign) for _ in range(3))


def _first_figures_ms(campaign: Campaign, line: str, figure: str) -> float:
    with running(campaign.argv("play")) as terminal:
        terminal.measure(line)
        start = time.perf_counter()
        terminal.send("\r")
        return (terminal.wait_for(figure) - start) * 1000


def first_figures(eight: Campaign, hundred: Campaign, game: str) -> Figures:
    """Measures from Enter until the screen has a chance to win, with its interval."""
    ways = {
        "first figures ms": (eight, "forecast all", "% to "),
        "large first figures ms": (hundred, "forecast all", "% to "),
        "balance first figures ms": (eight, f"balance all {GAMES.sheets(game).usual_foe}", "% ±"),
    }
    return taking_turns({name: partial(_first_figures_ms, *way) for name, way in ways.items()}, 3)


def key_during_forecast_ms(campaign: Campaign, game: str) -> float:
    with running(campaign.argv("play")) as terminal:
        terminal.measure("forecast\r", 0.05)
        return median(terminal.measure(key, 0.03).seconds for key in crowds.typed_line(game) * 2) * 1000
