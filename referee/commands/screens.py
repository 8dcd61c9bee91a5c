"""Commands that open another screen, or change how this one looks."""

from typing import cast, get_args

from engine.fight.places import has_map
from engine.refusal import Refusal
from engine.speech import say, sayable, term
from referee import requests
from referee.commands.plain_requests import bare, page
from referee.language.command import BaseCall, Command, Order, section
from referee.language.vocabulary import keywords


def _zoom(call: BaseCall) -> Order:
    pane = cast("requests.Pane | None", call.words.option(*get_args(requests.Pane)))
    if pane == "map" and not has_map(call.world):
        raise Refusal(say("There is no map here"))
    if pane is None:
        return Order(requests.Zoom(None), say("Zoom the log, or back to four panes"))
    return Order(requests.Zoom(pane), say("Give the whole screen to {pane}", pane=term(pane)))


def _theme(call: BaseCall) -> Order:
    theme = cast("requests.Theme", call.words.need(keywords(*get_args(requests.Theme)), say("a theme")))
    return Order(requests.SetLook(theme), say("Use the {theme} theme from now on", theme=theme))


def _edit(call: BaseCall) -> Order:
    return Order(requests.EditSheet(call.actor.id), say("Open the sheet of {who}", who=call.actor.name))


COMMANDS = section(
    sayable("Screens"),
    Command("WHO edit", "Open the sheet's form", "{hero} edit", _edit),
    page("roster", sayable("Characters and templates: make, edit, import")),
    page("encounters", sayable("Prepare fights")),
    page("options", sayable("House rules and the clock")),
    page("campaigns", sayable("Open, make, rename, copy or delete a campaign")),
    page("menu", sayable("All the screens")),
    Command("zoom [PANE]", sayable("One pane on the whole screen, and back"), "zoom log", _zoom, players=True),
    Command(
        "theme dark|light|mono",
        sayable("Colors for a dark or light background, or none"),
        "theme light",
        _theme,
        players=True,
    ),
    bare("ascii", sayable("Draw with plain ASCII"), requests.SetLook(ascii_only=True), players=True, since=2),
    bare(
        "unicode",
        sayable("Draw with lines and arrows again"),
        requests.SetLook(ascii_only=False),
        players=True,
        since=2,
    ),
)
