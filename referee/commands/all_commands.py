"""The whole table of commands for a game."""

from functools import lru_cache

from referee.commands import fight, looking, overrides, people
from referee.game import game_of
from referee.language.command import Command


@lru_cache
def commands_of(game: str) -> dict[str, Command]:
    """By verb, in the order in which help shows them. The attack, whose verb is a weapon's name, is not here."""
    rows = (*game_of(game).commands, *fight.COMMANDS, *people.COMMANDS, *overrides.COMMANDS, *looking.COMMANDS)
    return {command.verb: command for command in rows}


def all_commands(game: str) -> list[Command]:
    return [game_of(game).attack, *commands_of(game).values()]
