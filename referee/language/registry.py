"""The games that the program plays, as the shared code is handed them."""

from abc import abstractmethod
from typing import TYPE_CHECKING

from campaigns.sheets.games import Games
from campaigns.sheets.sheet_format import BaseFormat
from engine.events import Event
from referee.game import Game

if TYPE_CHECKING:
    from referee.language.command import Grammar


class Registry(Games):
    """The games that the program plays. The way in hands it down, so that no layer imports a game."""

    @abstractmethod
    def game(self, word: str) -> Game: ...

    @abstractmethod
    def grammar(self, word: str) -> "Grammar":
        """Returns what can be typed in a game. Showing a campaign does without it, which makes the start quicker."""

    def sheets(self, game: str) -> BaseFormat:
        return self.game(game).sheets

    def events(self, game: str) -> tuple[type[Event], ...]:
        return self.game(game).events
