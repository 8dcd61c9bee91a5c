"""Commands that are one word, and parse to the same request every time."""

from referee.language.command import Command, Order
from referee.requests import OpenPage, PageName, Request


def bare(usage: str, summary: str, request: Request, players: bool = False, yields: bool = False) -> Command:
    return Command(usage, summary, usage, lambda call: Order(request, summary), players=players, yields=yields)


def page(name: PageName, summary: str) -> Command:
    return bare(name, summary, OpenPage(name))
