"""What a game shows of a fighter, as plain data. How wide it is drawn, and with which signs, is the screen's affair."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, Literal, NamedTuple

from msgspec import Struct

from campaigns.sheets.schema import KeyPath
from engine.odds import Odds
from engine.rules import C, F, H, P
from engine.value import Value
from engine.world import NOBODY, BaseFight, Combatant, Person, World
from referee.wording.lines import Line
from referee.wording.narrator import JsonTable

Shape = Literal["person", "quadruped", "bird", "other"]
Status = Literal["now", "done", "holding", ""]
SEVERITY_TONES = ("dim", "", "warn", "bad", "loud")


class OnEnter(Struct, frozen=True):
    """What Enter on an empty line does."""

    command: str
    """Empty when it must do nothing."""
    hint: str
    offered: bool = False
    """Whether it is put on the line for a second Enter, and not run at once."""


class Turn(NamedTuple):
    """Someone's turn in the order."""

    who: int
    label: str = ""
    status: Status = ""
    tier: float | None = None
    """Those who share one act together."""


class Act(Struct, frozen=True):
    """One thing that someone means to do."""

    verb: str
    target: int = NOBODY
    details: tuple[str, ...] = ()
    """What else to show, such as the distance, with the most needed first."""


class Intent(Struct, frozen=True):
    """What someone means to do."""

    acts: tuple[Act, ...]
    figure: str = ""
    """The dice or the target number, or else what stands in the way."""
    tone: str = ""
    """Empty if it can be done and is yet to be."""
    costs: tuple[str, ...] = ()
    """What holds for them just now, such as `no defense` or `shock −3`."""
    lost_target: bool = False


class Gauge(Struct, frozen=True):
    """A figure in someone's row: points of damage, or with `full` what is left of it."""

    label: str
    value: int
    severity: int = 0
    """0 to 4, from unhurt to fatal."""
    full: int | None = None
    meaning: str = ""
    """What the label stands for."""


class Sign(Struct, frozen=True):
    """Something that room forces the screen to say in brief, with its explanation."""

    sample: str
    meaning: str


class BodyPart(Struct, frozen=True):
    slot: str
    """Where a figure has it: head, neck, torso, tail, ear, or right_ or left_ arm, leg, wing, foreleg or hindleg."""
    name: str
    points: int = 0
    severity: int = 0
    crippled: bool = False
    has_own_line: bool = False
    """Whether the body's `effects` name it already."""


class Body(Struct, frozen=True):
    """Where someone is hurt, for drawing."""

    shape: Shape
    parts: tuple[BodyPart, ...]
    effects: list[Line]
    """What the wounds cost now, the worst first."""


class Display(ABC, Generic[P, C, F, H]):
    """One game's part of the panes."""

    @abstractmethod
    def phase(self, world: World[P, C, F, H]) -> str:
        """Returns where the round stands, in a word or two."""

    @abstractmethod
    def order(self, world: World[P, C, F, H]) -> list[Turn]:
        """Returns everyone in the fight in the order of acting, with those who are out last."""

    @abstractmethod
    def on_enter(self, world: World[P, C, F, H], rolls_own: Callable[[P], bool]) -> OnEnter: ...

    @abstractmethod
    def is_idle(self, world: World[P, C, F, H], person: P) -> bool:
        """Whether they are yet to act this round, with nothing decided."""

    @abstractmethod
    def must_decide(self, world: World[P, C, F, H], person: P) -> bool:
        """Whether the table is waiting for their player to say what they do."""

    @abstractmethod
    def suggestions(self, world: World[P, C, F, H], person: P, foe: P) -> list[str]:
        """Returns a few commands that would work for the selected one just now."""

    def suggestions_at_rest(self, world: World[P, C, F, H], person: P) -> list[str]:
        """Like `suggestions`, for a player between fights."""
        return []

    def signs(self) -> list[Sign]:
        """Returns the game's own signs in the rows and the log of a fight."""
        return []

    @abstractmethod
    def attack_names(self, house: H, person: P) -> list[str]: ...

    @abstractmethod
    def intent(self, world: World[P, C, F, H], person: P) -> Intent: ...

    @abstractmethod
    def odds(self, world: World[P, C, F, H], person: P, blind: bool) -> Odds | None:
        """Returns the odds of their intent. If `blind`, they are of their own roll alone, without the foe's figures."""

    @abstractmethod
    def at_rest(self, world: World[P, C, F, H], person: P) -> Line:
        """Returns what the Actions pane says of someone between fights."""

    @abstractmethod
    def gauges(self, world: World[P, C, F, H], person: P) -> tuple[Gauge, ...]:
        """Returns the figures of someone's row. The labels are the same for everyone."""

    @abstractmethod
    def body(self, world: World[P, C, F, H], person: P) -> Body: ...

    def unplayed(self, world: World[P, C, F, H], person: P) -> list[str]:
        """Returns their plans that are not yet played and would matter after the fight, as a treatment does."""
        return []

    def sheet_beside_status(self, world: World[P, C, F, H], person: P) -> list[Line]:
        """Returns the sheet without what `status` tells."""
        return self.sheet(world, person)

    def status(self, world: World[P, C, F, H], person: P) -> list[Line]:
        """Returns what the GM must keep in mind of someone, such as what is in hand and the shots that are left."""
        return []

    @abstractmethod
    def sheet(self, world: World[P, C, F, H], person: P) -> list[Line]:
        """Returns a sheet for reading, with the most needed lines first."""

    @abstractmethod
    def wounds_in_words(self, world: World[P, C, F, H], person: P) -> str:
        """Returns someone's wounds in words, with the figures."""

    @abstractmethod
    def as_json(self, world: World[P, C, F, H], person: P) -> JsonTable:
        """Returns someone's own keys in `run --json`."""

    @abstractmethod
    def derived(self, person: P, house: H) -> dict[KeyPath, str]:
        """Returns what a form shows beside its fields."""


BaseDisplay = Display[Person, Combatant, BaseFight, Value]
