"""What a game must tell this layer: its commands, its words and its part of the panes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple

from campaigns.sheets.games import part_of
from campaigns.sheets.schema import Path
from campaigns.sheets.sheet_format import AnyFormat
from engine.odds import Odds
from engine.rules import AnyRules
from engine.world import F, H, P, World
from referee.language.command import Command
from referee.wording.lines import Line
from referee.wording.narrator import Narrator


class Step(NamedTuple):
    """What Enter on an empty line does."""

    command: str
    """Empty when it must do nothing."""
    hint: str
    offered: bool = False
    """Put on the line for a second Enter, and not run at once."""


class Place(NamedTuple):
    """Someone's line in the Initiative pane."""

    person: Any
    label: str
    status: str = ""
    """now, done, holding or nothing."""
    tier: float | None = None
    """Those who share one act together."""


class Intent(NamedTuple):
    """Someone's line in the Actions pane."""

    text: str
    figure: str = ""
    tone: str = ""
    targets: tuple[int, ...] = ()


class Display(ABC, Generic[P, F, H]):
    @abstractmethod
    def phase(self, world: World[P, F, H]) -> str: ...

    @abstractmethod
    def places(self, world: World[P, F, H]) -> list[Place]: ...

    @abstractmethod
    def next_step(self, world: World[P, F, H], rolls_own: Callable[[P], bool]) -> Step: ...

    @abstractmethod
    def is_idle(self, world: World[P, F, H], person: P) -> bool:
        """Whether they are yet to act this round, with nothing decided."""

    @abstractmethod
    def suggestions(self, world: World[P, F, H], person: P, foe: P) -> list[str]:
        """A few commands that would work for the selected one just now."""

    @abstractmethod
    def intent(self, world: World[P, F, H], person: P) -> Intent: ...

    @abstractmethod
    def odds(self, world: World[P, F, H], person: P) -> Odds | None: ...

    @abstractmethod
    def at_rest(self, world: World[P, F, H], person: P) -> Line:
        """What the Actions pane says of someone between fights."""

    @abstractmethod
    def damage_heading(self, width: int) -> str:
        """As wide as the cells are. `width` is the most that they may take."""

    @abstractmethod
    def damage_cells(self, person: P, width: int) -> Line: ...

    @abstractmethod
    def detail(self, world: World[P, F, H], person: P, width: int, height: int) -> list[Line]:
        """The selected one's wounds in full, the most needed lines first."""

    @abstractmethod
    def wounds_in_words(self, person: P) -> str:
        """With the figures."""

    @abstractmethod
    def health(self, person: P) -> tuple[str, str]:
        """As an onlooker would put it, with a tone."""

    def seconds_to_live(self, world: World[P, F, H], person: P) -> int | None:
        return None

    @abstractmethod
    def derived(self, person: P, house: H) -> dict[Path, str]:
        """What a form shows beside its fields."""


class Game(NamedTuple):
    rules: AnyRules
    sheets: AnyFormat
    wording: Narrator
    panes: Display[Any, Any, Any]
    commands: tuple[Command, ...]
    attack: Command
    """The command whose verb is the name of a weapon or an attack."""
    attack_names: Callable[[Any, Any], list[str]]
    """Given the house rules and a sheet."""
    reserved: frozenset[str]
    start_options: tuple[str, ...]
    figures: Callable[[Any], dict[str, Any]]
    """Someone's keys in `run --json`, besides their conditions."""
    topics: Mapping[str, str]
    """The rules in brief. The forecast quotes the one on `maimed`."""


def game_of(name: str) -> Game:
    game: Game = part_of("referee", name)
    return game
