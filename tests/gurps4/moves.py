"""Openings and looks that many of the fourth edition's tests share.

Ingrid: HP 12, Dodge 11, Parry 12, Block 11; slash 14 (1d+3 cut), stab 14 (1d+1 imp).
Oskar: HP 10, Dodge 8, Parry 10F; carbine 14 (4d pi), bow 13 (1d imp), rapier 14 (1d-1 imp).
Brute: HP 14, DR 1, Dodge 8, Parry 9U; axe 12 (2d+2 cut), hatchet 11 (2d cut).
"""

from referee.seat import GM, Seat
from referee.wording.lines import plain


def fight(table, encounter="duel", *lines, sheets=None, **options):
    game = table("gurps4", sheets, **options)
    play(game, f"start {encounter}", *lines)
    return game


def play(game, *lines):
    """Commands that ask nothing."""
    for line in lines:
        game.do(line)


def person(game, name):
    return next(each for each in game.referee.world.cast() if each.name == name)


def seat_of(game, name):
    return Seat(name, (person(game, name).id,))


def doing(game, name, seat=GM):
    shown = game.referee.view(seat)
    return shown.doing(next(row for row in shown.rows if row.name == name))


def acts(game, name):
    return [str(act) for act in doing(game, name).acts]


def choices(game):
    return {choice.name: choice.target for choice in game.referee.view(GM).asks[0].choices}


def page(game):
    return [plain(line) for line in game.page.lines]
