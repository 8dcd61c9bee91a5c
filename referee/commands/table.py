"""The whole table of commands for a game."""

from functools import lru_cache

from referee.command import Command
from referee.commands import fight, overrides, people, session
from referee.game import game_of


@lru_cache
def commands_of(game: str) -> dict[str, Command]:
    """By verb, in the order in which help shows them. The attack, whose verb is a weapon's name, is not here."""
    rows = (*game_of(game).commands, *fight.COMMANDS, *people.COMMANDS, *overrides.COMMANDS, *session.COMMANDS)
    return {command.verb: command for command in rows}


def all_commands(game: str) -> list[Command]:
    return [game_of(game).attack, *commands_of(game).values()]
