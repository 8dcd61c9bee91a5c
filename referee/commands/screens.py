"""Commands that open another screen, or change how this one looks."""

from typing import get_args

from referee import requests
from referee.commands.plain_requests import bare, page
from referee.language.command import BaseCall, Command, Order, section
from referee.language.vocabulary import keywords


def _zoom(call: BaseCall) -> Order:
    typed = call.words.option(*get_args(requests.Pane))
    pane = next((each for each in get_args(requests.Pane) if each == typed), None)
    return Order(
        requests.Zoom(pane), f"Give the whole screen to {pane}" if pane else "Zoom the log, or back to four panes"
    )


def _theme(call: BaseCall) -> Order:
    typed = call.words.need(keywords(*get_args(requests.Theme)), "a theme")
    theme = next(each for each in get_args(requests.Theme) if each == typed)
    return Order(requests.SetLook(theme), f"Use the {theme} theme from now on")


def _edit(call: BaseCall) -> Order:
    return Order(requests.EditSheet(call.actor.id), f"Open the sheet of {call.actor.name}")


COMMANDS = section(
    "Screens",
    Command("WHO edit", "Open the sheet's form", "{hero} edit", _edit),
    page("roster", "Characters and templates: make, edit, import"),
    page("encounters", "Prepare fights"),
    page("options", "House rules and the clock"),
    page("campaigns", "Open, make, rename, copy or delete a campaign"),
    page("menu", "All the screens"),
    Command("zoom [PANE]", "One pane on the whole screen, and back", "zoom log", _zoom, players=True),
    Command(
        "theme dark|light|mono",
        "Colors for a dark or light background, or none",
        "theme light",
        _theme,
        players=True,
    ),
    bare("ascii", "Draw with plain ASCII", requests.SetLook(ascii_only=True), players=True, yields=True),
    bare("unicode", "Draw with lines and arrows again", requests.SetLook(ascii_only=False), players=True, yields=True),
)
