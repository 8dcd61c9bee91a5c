"""The commands of turns that go one at a time: `act` and `plan`."""

from collections.abc import Callable

from engine.rules import C, F, H, P
from engine.speech import sayable
from referee.action import GameAction
from referee.language.command import Command, GameCall, Order, own


class HeldTurn(GameAction[P, C, F, H], frozen=True):
    """Takes a turn that was put off. Each game stores it under a class name of its own."""

    who: int


def act_command(summary: str, parse: Callable[[GameCall], Order]) -> Command:
    return Command("WHO act", summary, "{hero} act", own(parse), when="fight")


def plan_command(parse: Callable[[GameCall], Order]) -> Command:
    return Command(
        "WHO plan ATTACK TARGET",
        sayable("Only plan it, even on their turn"),
        "{hero} plan {attack} {foe}",
        own(parse),
        when="fight",
        players=True,
    )
