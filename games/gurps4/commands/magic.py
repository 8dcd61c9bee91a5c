"""The table of magic's commands. What reads and does them is loaded when one is first typed."""

from collections.abc import Callable
from importlib import import_module

from engine.speech import sayable
from games.gurps4.commands.pieces import FourthCall
from referee.language.command import BaseCall, Command, Order, own, section


def _read_by(name: str) -> Callable[[BaseCall], Order]:
    def read(call: FourthCall) -> Order:
        order: Order = getattr(import_module("games.gurps4.commands.spell_reading"), name)(call)
        return order

    return own(read)


COMMANDS = section(
    sayable("Magic"),
    Command(
        "WHO cast SPELL [on WHO|SPOT] [energy N] [radius N] [+N]",
        sayable("Cast a spell, on the caster and with the least energy unless told"),
        "{hero} cast Shield energy 4",
        _read_by("cast"),
        since=3,
        players=True,
    ),
    Command(
        "WHO maintain SPELL",
        sayable("Keep a running spell up, and pay its upkeep each time that it would end"),
        "{hero} maintain Shield",
        _read_by("maintain"),
        since=3,
        players=True,
    ),
    Command(
        "WHO cancel SPELL",
        sayable("End a spell that is running, held or being cast"),
        "{hero} cancel Shield",
        _read_by("cancel"),
        since=3,
        players=True,
    ),
    Command(
        "WHO spells",
        sayable("List the spells, with their chance, cost and time"),
        "{hero} spells",
        _read_by("spells"),
        since=3,
        players=True,
    ),
)
