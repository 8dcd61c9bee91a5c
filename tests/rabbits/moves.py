"""Openings that many of GURPS's tests share."""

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
