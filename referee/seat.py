"""Who is sending and looking, and what they may do. A seat is closed by default."""

from msgspec import Struct

from engine.refusal import Refusal
from engine.speech import say, sayable
from engine.world import PARTY, Person
from referee import requests
from referee.action import Action

NOT_YOURS = sayable("Only the GM can do that; help lists what you can")


class Seat(Struct, frozen=True):
    """The GM, a player or the audience."""

    name: str
    characters: tuple[int, ...] = ()
    is_gm: bool = False
    is_remote: bool = True
    """A remote seat is told no path of the host, and reads none of its files."""

    def knows_figures_of(self, person: Person) -> bool:
        return self.is_gm or person.side == PARTY or person.id in self.characters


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
    requests.ReadIn,
    requests.Show,
    requests.Find,
)


def check_allowed(seat: Seat, what: Action | requests.Request) -> None:
    """Refuses what that seat may not send, by what it is and whose it is, however it was spelled."""
    if seat.is_gm or isinstance(what, _FOR_EVERYONE):
        return
    if not seat.characters:
        raise Refusal(say(NOT_YOURS))
    if what == requests.Plain("back"):
        return
    owners = _owners(what)
    if not owners:
        raise Refusal(say(NOT_YOURS))
    if not set(owners) <= set(seat.characters):
        raise Refusal(say("You play {who}, and cannot act for anyone else", who=seat.name))


def _owners(what: Action | requests.Request) -> tuple[int, ...]:
    if isinstance(what, Action) and not (what.secret or what.visitors):
        return what.owners()
    if isinstance(what, requests.ShowOdds):
        return what.owners
    if isinstance(what, requests.Lucky):
        return (what.who,)
    return ()


class Sender(Struct, frozen=True):
    """Who is typing, and where."""

    seat: Seat
    selected: str = ""
    """Whoever acts when the line names nobody."""
    on_screen: bool = False
    seated: tuple[int, ...] = ()
    """The characters whose players are here."""
