"""What tests that run over every game share."""

import tomllib

import pytest

from games.registry import GAMES

every_game = pytest.mark.parametrize("rules", GAMES.titles)


def demo_document(rules):
    return tomllib.loads((GAMES.sheets(rules).data / "demo.toml").read_text("utf-8"))


def demo_fight(table, rules, dice="app", seed=1):
    """The demo's opening position, from which on `dice` says who rolls."""
    game = table(demo_document(rules), dice="app", seed=seed)
    for line in (GAMES.sheets(rules).data / "demo.txt").read_text("utf-8").splitlines():
        game.do(line)
    game.dice = dice
    game.restart()
    return game


def hero_and_foe(game):
    people = game.state["people"]
    return tuple(next(name for name in people if people[name]["side"] == side) for side in ("party", "foes"))


def random_command(chance, referee):
    """Mostly valid, and of every sort that changes a fight."""
    world, game = referee.world, referee.game
    people = world.fighters() or world.cast()
    one, other = chance.choice(people), chance.choice(people)
    attack = chance.choice(game.display.attack_names(world.house, one))
    shared = ["next"] * 8 + ["round", "round", "retarget", "all auto", "start", f"{one.name} {attack} {other.name}"] * 2
    shared += [f"{one.name} {words}" for words in ("hurt 3", "hurt 7", "heal 2", "remove", "hide", "reveal", "fold")]
    shared += [f"{one.name} is {chance.choice(game.rules.conditions)}{chance.choice(['', ' for 2'])}"]
    shared += [f"{one.name} not {chance.choice(game.rules.conditions)}", f"{one.name} move before {other.name}"]
    shared += [f"add {chance.choice(game.sheets.stock_names)}", f"add {one.name}", "pass 5min", "roll 2d", "end"]
    shared += [
        f"{one.name} {words}" for words in ("surrender", "spare", "release", f"close {other.name}", "go 9", "break")
    ]
    shared += [
        f"{one.name} place {chance.choice([0, 1, 12])}",
        f"{one.name} is wet until {other.name}",
        "park",
        "resume",
    ]
    own = {
        "fusion": [
            f"{one.name} {attack} {other.name} range 12 cover 50 fate 1 and dodge late",
            f"{one.name} parry and {attack} {other.name}",
            f"{one.name} aim {other.name}",
            f'{one.name} do "dive" SMI+athletics and do "shout"',
            f"{one.name} check KOO+missile harder 1 vs {other.name} SMI+melee",
            f'{one.name} task "dig" STY+athletics needs 4 every 10s',
            *(f"{one.name} {words}" for words in ("work", "task", "luck", "award good 4", "hurt 10 ll")),
            f"{one.name} treat {other.name} {chance.choice(['to', 'll'])}",
            "stretch 1min",
            *(f"{one.name} {words}" for words in (f"grab {other.name}", "flee", "reload", "check STY+SMI vs 4 secret")),
        ],
        "gurps": [
            *(
                f"{one.name} {words}"
                for words in ("hold", "act", "stand", "flee", "wait", "fear -3", "will", "check DX")
            ),
            f"{one.name} kick {other.name} -4 unaware at ear",
            *(f"{one.name} {verb} {other.name}" for verb in ("seize", "treat")),
        ],
        "gurps4": [
            *(f"{one.name} {words}" for words in ("stand", "wait", "flee", "reload", "defend", "check DX", "kneel")),
            *(f"{one.name} {verb} {other.name}" for verb in ("feint", "aim", "grapple", "evaluate", "treat")),
            *(f"{one.name} {attack} {other.name} {words}" for words in ("at skull", "at leg", "allout", "deceptive 1")),
        ],
    }
    return chance.choice(shared + own.get(world.rules, []))
