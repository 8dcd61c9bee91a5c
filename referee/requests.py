"""What a command parses to when it is not an action: a request to the session, or to whatever shows it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from engine.dice import Ruling
from engine.world import Encounter, Spot
from referee.action import Outlook
from referee.wording.narrator import JsonTable
from referee.wording.reading import Reading

PageName = Literal["roster", "encounters", "options", "campaigns", "menu", "snapshots"]
Pane = Literal["initiative", "actions", "damage", "log", "map"]
Theme = Literal["dark", "light", "mono"]


class Plain(Struct, frozen=True):
    """A request to the session that needs nothing but its name."""

    name: Literal["undo", "redo", "back", "seats"]


class Reroll(Struct, frozen=True):
    who: int | None
    purpose: str


class Lucky(Struct, frozen=True):
    who: int


class Keep(Struct, frozen=True):
    ruling: Ruling


class TakeSnapshot(Struct, frozen=True):
    name: str


class Restore(Struct, frozen=True):
    name: str


class Find(Struct, frozen=True):
    text: str


class Why(Struct, frozen=True):
    who: tuple[int, ...] = ()
    line: int = 0


class Recap(Struct, frozen=True):
    everything: bool


class ShowOdds(Struct, frozen=True):
    what: str
    outlook: Callable[[], Outlook | None]
    owners: tuple[int, ...]


class Show(Struct, frozen=True):
    """Something to read that is made from the world as the sender's parser knew it, and so holds nothing more."""

    reading: Callable[[], Reading]


class Measure(Struct, frozen=True):
    """What `measure` has found between two spots, in the world as the sender's parser knew it."""

    text: str
    result: JsonTable
    origin: Spot
    target: Spot


class Remark(Struct, frozen=True):
    """A line that does nothing. Its preview says why."""


class Invite(Struct, frozen=True):
    people: tuple[int, ...] = ()
    audience: bool = False
    revoke: bool = False


SessionRequest = (
    Plain
    | Reroll
    | Lucky
    | Keep
    | TakeSnapshot
    | Restore
    | Find
    | Why
    | Recap
    | ShowOdds
    | Show
    | Measure
    | Remark
    | Invite
)


class Quit(Struct, frozen=True):
    pass


class ShowState(Struct, frozen=True):
    pass


class Help(Struct, frozen=True):
    topic: str = ""


class Select(Struct, frozen=True):
    who: int


class OpenPage(Struct, frozen=True):
    name: PageName


class EditSheet(Struct, frozen=True):
    who: int


class Zoom(Struct, frozen=True):
    pane: Pane | None


class SetLook(Struct, frozen=True):
    theme: Theme | None = None
    ascii_only: bool | None = None


class ReadIn(Struct, frozen=True):
    """A player's choice of language for their own seat."""

    language: str


class SetLog(Struct, frozen=True):
    full: bool


class StartForecast(Struct, frozen=True):
    encounter: Encounter | None
    targeting: str
    kind: str = ""
    """If there is one, the forecast is a chart of how many of that kind the party can take."""


class AskWhereToListen(Struct, frozen=True):
    """The first `invite` with no address: the screen asks, and then sends the same line again."""

    line: str


ScreenRequest = (
    Quit
    | ShowState
    | Help
    | Select
    | OpenPage
    | EditSheet
    | Zoom
    | SetLook
    | ReadIn
    | SetLog
    | StartForecast
    | AskWhereToListen
)
Request = SessionRequest | ScreenRequest
