"""Lines as people put them, in phrases/.

`==` begins a scene and `>` sets it. `LINE => PLAIN` must be read as that plain command is, and `LINE => !` refused.
"""

import tomllib
from pathlib import Path

import pytest

from engine.refusal import Refusal
from referee.requests import Show
from referee.seat import GM, Sender

PHRASES = Path(__file__).parents[1] / "phrases"


def campaign(name):
    return tomllib.loads((PHRASES / f"{name}.toml").read_text("utf-8"))


def scenes():
    for path in sorted(PHRASES.glob("*.txt")):
        text = "\n".join(line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#"))
        header, *blocks = text.split("\n== ")
        name = header.removeprefix("campaign ").removesuffix(".toml")
        for block in blocks:
            title, *lines = block.split("\n")
            yield pytest.param(name, lines, id=f"{path.stem}: {title}")


def reading(game, line):
    """What the line would do, or None if it is refused."""
    if game.referee.preview(Sender(GM), line).tone:
        return None
    whose_turn = game.referee.game.rules.turn(game.referee.world)
    try:
        order = game.parser.parse(line, Sender(GM, whose_turn.name if whose_turn else "")).order
    except Refusal:
        return None
    return order.preview if isinstance(order.what, Show) else order.what


@pytest.mark.parametrize(("name", "lines"), list(scenes()))
def test_each_line_means_its_plain_command(table, name, lines):
    game = table(campaign(name))
    wrong = []
    for line in lines:
        if line.startswith("> "):
            if game.accept(line[2:])["ask"]:
                game.accept("r all")
            continue
        typed, _, plain = line.partition(" => ")
        wanted = None if plain == "!" else reading(game, plain)
        assert wanted or plain == "!", f"{plain}: {game.preview(plain)}"
        if reading(game, typed) != wanted:
            wrong.append(f"{line}: {game.preview(typed)}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("words", ["knocked down", "knocked to the ground"])
def test_words_that_only_sound_like_a_rule_say_which_condition_has_one(table, words):
    assert "is prone would" in table("gurps4").preview(f"Ingrid is {words}")


def test_a_condition_that_sounds_like_an_attack_says_that_it_is_none(table):
    assert "no attack" in table("gurps4").preview("Ingrid is shooting at Brute")


def test_a_bonus_given_as_a_condition_shows_a_command_that_works(table):
    assert "gets blessed +2 defense would" in table("gurps4").preview("Ingrid is +2 hit")
