"""Each game lists the events and actions that it stores, and a class that is not listed could not be read back."""

import ast
import importlib
from collections import Counter
from pathlib import Path

from engine.events import Event
from games.registry import GAMES
from referee.action import Action
from tests.demos import every_game

ROOT = Path(__file__).parents[2]
PACKAGES = ("engine", "campaigns", "referee", "games")
SOURCES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]


def descendants(base):
    for child in base.__subclasses__():
        yield child
        yield from descendants(child)


def names_that_are_called():
    calls = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    return {ast.unparse(call.func).rpartition(".")[2] for call in calls}


def lists_of(rules):
    package = type(GAMES.sheets(rules)).__module__.split(".")[1]
    events = importlib.import_module(f"games.{package}.stored_events").EVENTS
    actions = importlib.import_module(f"games.{package}.commands.stored_actions").ACTIONS
    return package, events, actions


def test_every_event_and_action_is_listed_by_the_games_that_can_store_it():
    for path in SOURCES:
        importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
    called = names_that_are_called()
    listed = {package: {*events, *actions} for package, events, actions in map(lists_of, GAMES.titles)}
    missing = []
    for kind in {*descendants(Event), *descendants(Action)}:
        layer, _, inner = kind.__module__.partition(".")
        is_only_a_base = kind.__subclasses__() and kind.__name__ not in called
        if layer not in PACKAGES or is_only_a_base:
            continue
        package = inner.partition(".")[0]
        if layer != "games":
            is_listed = all(kind in types for types in listed.values())
        elif package in listed:
            is_listed = kind in listed[package]
        else:
            is_listed = any(kind in types for types in listed.values())
        if not is_listed:
            missing.append(f"{kind.__module__}.{kind.__name__}")
    assert missing == [], "list these in stored_events.py or stored_actions.py"


@every_game
def test_no_two_events_and_no_two_actions_of_a_game_share_a_name(rules):
    _, events, actions = lists_of(rules)
    for types in (events, actions):
        names = Counter(kind.__name__ for kind in types)
        assert [name for name, count in names.items() if count > 1] == []
