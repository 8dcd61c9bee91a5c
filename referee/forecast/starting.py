"""From a request for a forecast or a balance chart to one that is running."""

import os

from msgspec.structs import replace

from campaigns.sheets.encounters import arrivals, with_count
from engine.world import BaseWorld
from referee.forecast.balance import FIGHTS_A_ROW, Balance
from referee.forecast.forecast import FIGHTS, Forecast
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
    job = job_for(game, world, request, seed)
    name = request.encounter.name if request.encounter else ""
    if request.kind:
        return Balance(job, name, request.kind, fights or FIGHTS_A_ROW)
    return Forecast(job, name or "this fight, from here", game.topics["maimed"], fights or FIGHTS)


def forecast_in(session: Session, request: StartForecast, seed: int | None) -> Forecast | Balance:
    """Starts a forecast from the last save, so an action that waits for dice is left out."""
    return start_forecast(session.game, session.store.save.world, request, seed)
