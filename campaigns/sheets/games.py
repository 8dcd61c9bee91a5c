"""What this layer needs to know of the registry of games, which is handed down to it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from campaigns.sheets.sheet_format import BaseFormat
from engine.events import Event


class GameTitle(NamedTuple):
    """What a game is called."""

    title: str
    about: str
    """What tells it from the others, for someone choosing."""


class Games(ABC):
    """The games that the program plays."""

    titles: Mapping[str, GameTitle]
    """By the word that a campaign file has under `rules`."""

    @abstractmethod
    def sheets(self, game: str) -> BaseFormat: ...

    @abstractmethod
    def events(self, game: str) -> tuple[type[Event], ...]:
        """Returns every event that the game's log can hold."""
