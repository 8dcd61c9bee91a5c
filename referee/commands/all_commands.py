"""The whole table of commands for a game."""

from referee.commands import (
    fight,
    inviting,
    joining,
    languages,
    looking,
    mapping,
    narrating,
    overrides,
    screens,
    taking_back,
)
from referee.language.command import Command, Grammar

_SHARED = (fight, joining, mapping, narrating, overrides, taking_back, looking, inviting, screens, languages)
_TABLES: dict[str, dict[str, Command]] = {}


def commands_of(grammar: Grammar) -> dict[str, Command]:
    """Returns the commands by verb, in the order of the help, but for the attack, whose verb is a weapon's name.

    A game's own command takes the place of a shared one with the same verb.
    """
    game = grammar.game.sheets.game
    if game not in _TABLES:
        table = {command.verb: command for command in grammar.commands}
        shared = [command for module in _SHARED for command in module.COMMANDS]
        for command in (fight.start_command(grammar.start_options), *shared):
            table.setdefault(command.verb, command)
        _TABLES[game] = table
    return _TABLES[game]


def all_commands(grammar: Grammar) -> list[Command]:
    return [grammar.attack, *commands_of(grammar).values()]
