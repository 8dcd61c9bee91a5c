"""Openings and dice that many of Fusion's tests share."""


def fight(table, *declarations, sheets=None, encounter="duel", **options):
    game = table("fusion", sheets, **options)
    for line in (f"start {encounter}", *declarations):
        game.do(line)
    return game


def play(game, line="round", **answers):
    """Answers by roller and roll, like `Anna_attack="3/0"`, a list where there are several.

    What is not given shows no six and no one, and a hit lands on a leg. Returns the questions in order.
    """
    left = {key: [given] if isinstance(given, str) else list(given) for key, given in answers.items()}
    asked = []
    game.begin(line)
    while ask := game.reply["ask"]:
        asked.append((ask["who"], ask["roll"], ask["dice"]))
        given = left.get(f"{ask['who'].replace(' ', '')}_{ask['roll']}")
        game.accept(given.pop(0) if given else "1 1" if ask["roll"] == "location" else "0/0")
    assert not any(left.values()), f"never asked: {left}"
    return asked


def net(game, who, roll="attack"):
    return game.rolled(who, roll, "successes")


def wounds(game, who):
    return {part: points for part, points in game[who]["wounds"].items() if points}


def grades(game, who="Anna", roll="attack"):
    """Plays a round in which that roll shows five sixes, and returns what difficulty did to them."""
    play(game, **{f"{who}_{roll}": "5/0"})
    return net(game, who, roll)[0] - 5


def said(game, words):
    return any(words in line for line in game.log)
