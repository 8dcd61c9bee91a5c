"""The whole table of commands for a game."""

from referee.commands import fight, inviting, joining, looking, overrides, people, screens, taking_back
from referee.language.command import Command, Grammar

_SHARED = (fight, joining, people, overrides, taking_back, looking, inviting, screens)
_TABLES: dict[str, dict[str, Command]] = {}


def commands_of(grammar: Grammar) -> dict[str, Command]:
    """By verb, in the order in which help shows them. The attack, whose verb is a weapon's name, is not here.

    A game's own command takes the place of a shared one with the same verb.
    """
    if (game := grammar.game.sheets.game) not in _TABLES:
        table = _TABLES[game] = {command.verb: command for command in grammar.commands}
        start = fight.start_command(grammar.start_options)
        for command in (start, *(command for module in _SHARED for command in module.COMMANDS)):
            table.setdefault(command.verb, command)
    return _TABLES[game]


def all_commands(grammar: Grammar) -> list[Command]:
    return [grammar.attack, *commands_of(grammar).values()]
