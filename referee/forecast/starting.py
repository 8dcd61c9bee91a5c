"""From a request for a forecast or a balance chart to one that is running."""

import os

from msgspec.structs import replace

from campaigns.sheets.encounters import arrivals, with_count
from engine.world import BaseWorld
from referee.forecast.balance import ROW_PRECISION, Balance
from referee.forecast.forecast import FORECAST_PRECISION, Forecast
from referee.forecast.precision import Precision
from referee.forecast.worker import Job
from referee.game import Game
from referee.requests import StartForecast
from referee.session import Session

MOST_FIGHTS = 1_000_000


def job_for(game: Game, world: BaseWorld, request: StartForecast, seed: int | None) -> Job:
    encounter = request.encounter
    if seed is None:
        seed = int.from_bytes(os.urandom(6))
    job = Job(game.rules, world, coming=None, targeting=request.targeting, seed=seed)
    if encounter is None:
        return job
    if request.kind:
        encounter = with_count(world, game.sheets, encounter, request.kind, 1)
    coming = arrivals(world, game.sheets, encounter.entrants)
    varied = next((arrival for arrival in reversed(coming) if arrival.entrant.name == request.kind), None)
    return job._replace(
        world=replace(world, encounters=()),
        coming=[each for each in coming if each is not varied],
        varied=varied,
        map=encounter.map,
    )


def start_forecast(
    game: Game, world: BaseWorld, request: StartForecast, seed: int | None, fights: int | None = None
) -> Forecast | Balance:
    """Starts one of so many fights, or else one that goes on until it is sharp enough."""
    job = job_for(game, world, request, seed)
    asked_for = Precision.exactly(fights) if fights else None
    name = request.encounter.name if request.encounter else ""
    if request.kind:
        return Balance(job, name, request.kind, asked_for or ROW_PRECISION)
    return Forecast(job, name or "this fight, from here", game.topics["maimed"], asked_for or FORECAST_PRECISION)


def forecast_in(session: Session, request: StartForecast, seed: int | None) -> Forecast | Balance:
    """Starts a forecast from the last save, so an action that waits for dice is left out."""
    return start_forecast(session.game, session.store.save.world, request, seed)
