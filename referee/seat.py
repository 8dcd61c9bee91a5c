"""Who is sending and looking, and what they may do. A seat is closed by default."""

from typing import NamedTuple

from engine.refusal import Refusal
from referee import requests
from referee.action import Action

NOT_YOURS = "Only the GM can do that; help lists what you can"


class Seat(NamedTuple):
    name: str
    characters: tuple[int, ...] = ()
    is_gm: bool = False
    is_remote: bool = True
    """A remote seat is told no path of the host, and reads none of its files."""


GM = Seat("", is_gm=True, is_remote=False)
REMOTE_GM = Seat("", is_gm=True)
AUDIENCE = Seat("audience")

_FOR_EVERYONE = (
    requests.Quit,
    requests.ShowState,
    requests.Help,
    requests.Select,
    requests.Zoom,
    requests.SetLook,
    requests.Show,
    requests.Find,
)


def check_allowed(seat: Seat, what: Action | requests.Request) -> None:
    """By what it is and whose it is, however it was spelled."""
    if seat.is_gm or isinstance(what, _FOR_EVERYONE) or (what == requests.Plain("back") and seat.characters):
        return
    owners: tuple[int, ...] = ()
    if isinstance(what, Action) and not (what.secret or what.visitors):
        owners = what.owners()
    elif isinstance(what, requests.ShowOdds):
        owners = what.owners
    if not owners:
        raise Refusal(NOT_YOURS)
    if not set(owners) <= set(seat.characters):
        raise Refusal(f"You play {seat.name}, and cannot act for anyone else" if seat.characters else NOT_YOURS)
