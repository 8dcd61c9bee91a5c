"""The games that the program plays. Each is loaded when it is first needed."""

from importlib import import_module
from typing import TYPE_CHECKING

from campaigns.sheets.games import GameTitle
from referee.game import Game
from referee.language.registry import Registry

if TYPE_CHECKING:
    from referee.language.command import Grammar

_GAMES = {
    "fusion": ("games.fusion", GameTitle("Fusion", "d6 pools, with declared and simultaneous actions")),
    "gurps": ("games.rabbits", GameTitle("GURPS for rabbits", "a short summary of the older rules, for animals")),
    "gurps4": ("games.gurps4", GameTitle("GURPS fourth edition", "today's GURPS, for people and GCS sheets")),
}


class _Registry(Registry):
    titles = {word: title for word, (_, title) in _GAMES.items()}

    def game(self, word: str) -> Game:
        game: Game = import_module(f"{_GAMES[word][0]}.game").GAME
        return game

    def grammar(self, word: str) -> "Grammar":
        grammar: Grammar = import_module(f"{_GAMES[word][0]}.commands.grammar").GRAMMAR
        return grammar


GAMES: Registry = _Registry()
