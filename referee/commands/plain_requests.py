"""Commands that are one word, and parse to the same request every time."""

from engine.speech import translated
from referee.language.command import Command, Order
from referee.language.releases import FIRST_RELEASE
from referee.requests import OpenPage, PageName, Request


def bare(word: str, summary: str, request: Request, *, players: bool = False, since: int = FIRST_RELEASE) -> Command:
    """Returns a command whose summary is its preview too."""
    return Command(word, summary, word, lambda call: Order(request, translated(summary)), players=players, since=since)


def page(name: PageName, summary: str) -> Command:
    """Returns a command that opens the page of that name."""
    return bare(name, summary, OpenPage(name))
