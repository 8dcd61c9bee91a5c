"""The games that the program plays. Each is loaded when it is first needed."""

from importlib import import_module

from campaigns.sheets.games import GameTitle
from engine.events import Event
from referee.language.command import Grammar, Registry

_GAMES = {
    "fusion": ("games.fusion", GameTitle("Fusion", "d6 pools, with declared and simultaneous actions")),
    "gurps": ("games.rabbits", GameTitle("GURPS for rabbits", "a short summary of the older rules, for animals")),
    "gurps4": ("games.gurps4", GameTitle("GURPS fourth edition", "today's GURPS, for people and GCS sheets")),
}


class _Registry(Registry):
    titles = {word: title for word, (_, title) in _GAMES.items()}

    def grammar(self, game: str) -> Grammar:
        grammar: Grammar = import_module(f"{_GAMES[game][0]}.game").GRAMMAR
        return grammar

    def events(self, game: str) -> tuple[type[Event], ...]:
        return self.grammar(game).game.events


GAMES: Registry = _Registry()
