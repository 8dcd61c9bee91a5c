"""Commands about the session rather than the world."""

from campaigns.sheets import values
from engine.fight.playout import TARGETING
from engine.refusal import Refusal
from referee.commands.fight import encounters_of
from referee.language.command import Call, Command, Control, Deed, ParseRest, section
from referee.language.vocabulary import keywords

PANES = ("initiative", "actions", "damage", "log")
THEMES = ("dark", "light", "mono")


def _plain(preview: str) -> ParseRest:
    return lambda call: Control(call.verb, preview)


def _bare(usage: str, summary: str) -> Command:
    return Command(usage, summary, usage, _plain(summary))


def _help(call: Call) -> Control:
    call.words.look(keywords(*call.game.topics))
    topic = call.words.rest()
    return Control("help", f"Help on {topic}" if topic else "Keys and commands; help WORD gives a rule in brief", topic)


def _find(call: Call) -> Control:
    text = call.words.rest("what to look for in the log")
    return Control("find", f"Search the log for {text}", text)


def _odds(call: Call) -> Control:
    order = call.parse_rest()
    if not isinstance(order, Deed) or order.outlook is None:
        raise Refusal("odds takes an attack or a check")
    return Control("odds", order.preview, order)


def _forecast(call: Call) -> Control:
    words, world = call.words, call.world
    encounters = encounters_of(world)
    named = words.look(encounters) and (words.quoted or words.word.lower() not in TARGETING)
    encounter = words.need(encounters, "an encounter", name=True) if named or not world.fight else None
    targeting = words.option(*TARGETING) or "random"
    return Control("forecast", f"Forecast {encounter.name if encounter else 'this fight'}", (encounter, targeting))


def _snapshot(call: Call) -> Control:
    if call.words.done:
        return Control("snapshots", "List the named snapshots; add a name to take one")
    name = values.name_of("A snapshot's name", call.words.rest())
    return Control("snapshot", f"Keep the campaign as it stands under the name {name}", name)


def _restore(call: Call) -> Control:
    call.words.look(keywords(*call.snapshots()))
    name = call.words.rest("a snapshot's name; snapshots lists them")
    return Control("restore", f"Go back to the snapshot {name}; undo returns here", name)


def _zoom(call: Call) -> Control:
    pane = call.words.option(*PANES)
    return Control("zoom", f"Give the whole screen to {pane}" if pane else "Zoom the log, or back to four panes", pane)


def _theme(call: Call) -> Control:
    theme = call.words.need(keywords(*THEMES), "a theme")
    return Control("theme", f"Use the {theme} theme from now on", theme)


def _edit(call: Call) -> Control:
    return Control("edit", f"Open the sheet of {call.actor.name}", call.actor.id)


COMMANDS = (
    *section(
        "Taking back",
        _bare("undo", "Take back one command, with its answers; cancels an open question"),
        _bare("redo", "Do again what undo took back"),
        _bare("back", "Reopen the last answer, keeping the earlier ones"),
        Command("snapshot NAME", "Keep the campaign as it stands, under a name", "snapshot before the raid", _snapshot),
        _bare("snapshots", "List the named snapshots"),
        Command("restore NAME", "Go back to a snapshot", "restore before the raid", _restore),
    ),
    *section(
        "Looking",
        Command("odds COMMAND", "The exact chances of an attack or a check", "odds {hero} {attack} {foe}", _odds),
        Command(
            "forecast [ENCOUNTER] [random|weakest|first]",
            "Play an encounter, or this fight from here, many times",
            "forecast {encounter}",
            _forecast,
        ),
        Command("find TEXT", "Search the log", "find {hero}", _find),
        Command("help [WORD]", "Keys and commands, or one command or rule in brief", "help {topic}", _help),
        _bare("recap", "Write a recap to post to the group, and say where"),
        _bare("state", "Tell how things stand"),
        _bare("quit", "Leave; everything is saved already"),
    ),
    *section(
        "Screens",
        Command("WHO edit", "Open the sheet", "{hero} edit", _edit),
        _bare("roster", "Characters and templates: make, edit, import"),
        _bare("encounters", "Prepare fights"),
        _bare("options", "House rules and the clock"),
        _bare("campaigns", "Open, make, rename, copy or delete a campaign"),
        _bare("menu", "All the screens"),
        Command("zoom [PANE]", "One pane on the whole screen, and back", "zoom log", _zoom),
        Command("theme dark|light|mono", "Colors for a dark or light background, or none", "theme light", _theme),
    ),
)
