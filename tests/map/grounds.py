"""Small maps, and campaigns that have them."""

from tests.demos import demo_document

CRYPT = """
##############
#....#.......#
#....+.......#
#....#...o...#
#....#..~~...#
##############
"""


def random_ground(chance, width=14, height=11):
    walls = chance.choice([1, 3, 6])
    return "\n".join("".join(chance.choices("#+'.o~", [walls, 1, 1, 16, 2, 2], k=width)) for _ in range(height))


def on_a_map(rules, ground=CRYPT, fog=True, **places):
    """A campaign whose encounter `here` has those characters. Ann and Bob are the party, and all have one sheet."""
    document = demo_document(rules)
    sheet = document["characters"][0] | {"notes": ""}
    document["characters"] = [
        sheet | {"name": name, "side": "party" if name in ("Ann", "Bob") else "foes"} for name in places
    ]
    entrants = [{"name": name, "place": place} for name, place in places.items()]
    document["encounters"] = [{"name": "here", "with": entrants, "map": ground, "fog": fog}]
    return document


def started(table, rules, ground=CRYPT, fog=True, **places):
    game = table(on_a_map(rules, ground, fog, **places), dice="app")
    game.do("start here")
    return game


def give_the_turn(game, name):
    while game.state["turn"] not in (None, name):
        game.do(f"{game.state['turn']} wait")


def play(game, name, command):
    """Has someone do that, whether the game has turns or declarations."""
    give_the_turn(game, name)
    game.do(f"{name} {command}")
    if game.state["turn"] is None:
        game.do("round")
