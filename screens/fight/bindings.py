"""The fight screen's keys, in one table from which come what they do, their hints, the help and the manual."""

from typing import Literal

from msgspec import Struct

from engine.speech import say, sayable
from screens.toolkit.page import Hint

KeyAction = Literal[
    "enter",
    "complete",
    "complete backward",
    "select previous",
    "select next",
    "undo",
    "redo",
    "menu",
    "why",
    "recall earlier",
    "recall later",
    "scroll back",
    "scroll on",
    "help",
    "zoom",
    "back out",
    "back out or quit",
]


class Binding(Struct, frozen=True):
    """One key, and what it does. A key that has none goes to the line that is being typed."""

    key: str
    action: KeyAction
    label: str = ""
    """The key as the help names it. Empty for one that the help leaves out."""
    hint: Hint | None = None
    """The key and its word on the hint line."""
    needs_empty_line: bool = False
    """For a key that is otherwise typed."""


class KeyGroup(Struct, frozen=True):
    """The keys that share a row of the help."""

    meaning: str
    bindings: tuple[Binding, ...]
    is_for_the_gm: bool = False


KEY_GROUPS = (
    KeyGroup(
        sayable("Run the line; on an empty one, do what the bottom line says"),
        (Binding("enter", "enter", "Enter"),),
    ),
    KeyGroup(
        sayable("Complete the word; again for the next candidate"),
        (
            Binding("tab", "complete", "Tab", hint=("Tab", sayable("complete"))),
            Binding("shift+tab", "complete backward"),
        ),
    ),
    KeyGroup(
        sayable("Select who acts when a command names nobody"),
        (
            Binding("up", "select previous", "Up"),
            Binding("down", "select next", "Down", hint=("↑↓", sayable("select"))),
        ),
        is_for_the_gm=True,
    ),
    KeyGroup(
        sayable("Undo and redo"),
        (
            Binding("ctrl+z", "undo", "Ctrl+Z", hint=("^Z", sayable("undo"))),
            Binding("ctrl+y", "redo", "Ctrl+Y"),
        ),
        is_for_the_gm=True,
    ),
    KeyGroup(
        sayable("The menu of screens, and the arithmetic of the last step"),
        (
            Binding("f2", "menu", "F2", hint=("F2", sayable("menu"))),
            Binding("f4", "why", "F4", hint=("F4", sayable("why"))),
        ),
        is_for_the_gm=True,
    ),
    KeyGroup(
        sayable("Earlier and later commands"),
        (Binding("ctrl+p", "recall earlier", "Ctrl+P"), Binding("ctrl+n", "recall later", "Ctrl+N")),
    ),
    KeyGroup(
        sayable("Scroll the log, or a page of text"),
        (Binding("pageup", "scroll back", "PgUp"), Binding("pagedown", "scroll on", "PgDn")),
    ),
    KeyGroup(
        sayable("Help (also ?), and zoom each pane in turn"),
        (
            Binding("f1", "help", "F1"),
            Binding("?", "help", hint=("?", sayable("help")), needs_empty_line=True),
            Binding("f3", "zoom", "F3"),
        ),
    ),
    KeyGroup(
        sayable("Clear the line or stop what is running; twice to quit"),
        (Binding("ctrl+c", "back out or quit", "Ctrl+C"), Binding("escape", "back out")),
    ),
)
_BY_KEY = {binding.key: binding for group in KEY_GROUPS for binding in group.bindings}
_HINTS = {binding.action: binding.hint for binding in _BY_KEY.values() if binding.hint}


def action_of(key: str, line_is_empty: bool) -> KeyAction | None:
    binding = _BY_KEY.get(key)
    if binding is None or (binding.needs_empty_line and not line_is_empty):
        return None
    return binding.action


def label_of(action: KeyAction) -> str:
    """Returns the name of the key that does that."""
    return next(binding.label for binding in _BY_KEY.values() if binding.action == action)


def hints_for(*actions: KeyAction) -> list[Hint]:
    hints = [_HINTS[action] for action in actions]
    return [(key, say(word)) for key, word in hints]


def keys_for(gm: bool) -> list[tuple[str, str]]:
    """Returns the rows of the help: some keys, and what they do."""
    rows = []
    for group in KEY_GROUPS:
        if gm or not group.is_for_the_gm:
            labels = [binding.label for binding in group.bindings if binding.label]
            rows.append((" ".join(labels), say(group.meaning)))
    return rows
