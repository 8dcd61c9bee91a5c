"""The worked examples in scenarios/.

`>` is a command and `?` the questions that it asks; `>>` leaves a question open; `!` must be refused; `=` is a value
in the last reply; `with` and `option` change the campaign first.
"""

import json
import tomllib

import pytest

from tests.table import SCENARIOS


def examples():
    for path in sorted(SCENARIOS.glob("*.txt")):
        text = "\n".join(line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#"))
        header, *blocks = text.split("\n== ")
        for block in blocks:
            title, *lines = block.split("\n")
            yield pytest.param(header.removeprefix("campaign ").removesuffix(".toml"), lines, id=title)


def settings_in(lines, word):
    pairs = [line.removeprefix(word).partition(" = ") for line in lines if line.startswith(word)]
    return {path: tomllib.loads(f"value = {value}")["value"] for path, _, value in pairs}


def look_up(game, path):
    keys = path.split(".")
    if keys[0] == "rolls":
        return game.rolled(*keys[1:])
    if keys in (["queue"], ["people"]):
        return sorted(game.state["people"]) if keys == ["people"] else [sorted(step) for step in game.state["queue"]]
    value = game.reply if keys[0] in game.reply else game.state if keys[0] in game.state else game.state["people"]
    for key in keys:
        value = value[key]
    return value


@pytest.mark.parametrize(("campaign", "lines"), list(examples()))
def test_worked_example(table, campaign, lines):
    game = table(campaign, settings_in(lines, "with "), **settings_in(lines, "option "))
    lines = list(lines)
    while lines:
        mark, _, rest = lines.pop(0).partition(" ")
        if mark == ">":
            questions = []
            while lines and lines[0].startswith("? "):
                questions.append(lines.pop(0)[2:])
            game.do(rest, *questions)
        elif mark == ">>":
            game.begin(rest)
        elif mark == "!":
            game.refuse(rest)
        elif mark == "=":
            path, _, text = rest.partition(": ")
            expected = json.loads(text)
            close = pytest.approx(expected, abs=1e-4) if isinstance(expected, float) else expected
            assert look_up(game, path) == close, path
        elif mark == "restart":
            before = game.reply
            after = game.restart()
            assert (after["state"], after["ask"]) == (before["state"], before["ask"])
        else:
            assert mark in ("with", "option")


@pytest.mark.parametrize(
    ("campaign", "lines", "victim"),
    [
        ("gurps", ["start spar", "6", "1", "Sorrel claw Burdock", "10", "15"], "Burdock"),
        ("gurps4", ["start duel", "Ingrid punch Brute", "10", "16"], "Brute"),
    ],
)
def test_t6_a_change_at_a_damage_question_is_not_taken_for_the_die(table, campaign, lines, victim):
    left = []
    for answers in (["6"], ["+2", "4"], ["4"]):
        game = table(campaign)
        for line in (*lines, *answers):
            game.accept(line)
        left.append(game[victim]["hp"])
    assert left[0] == left[1] < left[2]
