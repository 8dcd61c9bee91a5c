"""Openings that many of the rabbits' tests share."""

from referee.seat import GM

SORREL_FIRST = ("Sorrel initiative 1d: 6", "Burdock initiative 1d: 1")


def spar(table, sheets=None, **options):
    """Sorrel has the turn, and then Burdock."""
    game = table("gurps", sheets, **options)
    game.do("start spar", *SORREL_FIRST)
    return game


def raid(table, sheets=None, **options):
    """The order is Weasel, Sorrel, Burdock, and nobody is afraid."""
    game = table("gurps", sheets, **options)
    game.do("start raid", *SORREL_FIRST, "Weasel initiative 1d: 6", "Sorrel fear 3d: 10")
    return game


def order(game):
    return [name for (name,) in game.state["queue"]]


def moment(game):
    return game.state["round"], game.state["turn"]


def said(game, words):
    return any(words in line for line in game.log)


def seized(table, sheets=None, **options):
    """Sorrel holds Burdock, who has the turn."""
    game = spar(table, sheets, **options)
    game.do("seize Burdock", "Sorrel attack 3d vs 12: 10", "Burdock defense 3d: 16")
    return game


def play(game, *lines):
    """Commands that ask nothing."""
    for line in lines:
        game.do(line)


def view(game, seat=GM):
    return game.referee.view(seat)


def person(game, name):
    return next(each for each in game.referee.world.cast() if each.name == name)
