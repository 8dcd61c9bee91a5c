"""What the fight screen says when nothing is typed, so that it teaches itself."""

from engine.text import listed
from referee.parsing import help
from referee.seat import Seat
from referee.session import Session
from referee.views.fight_view import Ask, FightView
from referee.views.suggestions import Suggestion
from referee.wording.lines import Line, joined
from referee.wording.reading import Reading
from screens.toolkit.cells import cropped, line_width
from screens.toolkit.page import hints

_SHARED_KEYS = (
    ("Enter", "Run the line; on an empty one, do what the bottom line says"),
    ("Tab", "Complete the word; again for the next candidate"),
    ("Ctrl+P Ctrl+N", "Earlier and later commands"),
    ("PgUp PgDn", "Scroll the log, or a page of text"),
    ("F1 F3", "Help (also ?), and zoom each pane in turn"),
    ("Ctrl+C", "Clear the line or stop what is running; twice to quit"),
)
_GM_KEYS = (
    ("Up Down", "Select who acts when a command names nobody"),
    ("Ctrl+Z Ctrl+Y", "Undo and redo"),
    ("F2 F4", "The menu of screens, and the arithmetic of the last step"),
)


def keys_for(gm: bool) -> tuple[tuple[str, str], ...]:
    return (*_SHARED_KEYS[:2], *(_GM_KEYS if gm else ()), *_SHARED_KEYS[2:])


def own_ask(view: FightView) -> Ask | None:
    """The one that a bare answer goes to."""
    return next((ask for ask in view.asks if ask.mine), None)


def help_page(session: Session, seat: Seat, view: FightView) -> Reading:
    now: list[Line] = []
    if ask := own_ask(view):
        fate = ", or fate 1 or fatedice 1 to buy the roll" if ask.fate else ""
        text = f"Type {ask.how}; r lets the app roll{fate}. back reopens the last answer."
        if seat.is_gm:
            text += (
                " A name first answers another roll, r all lets the app roll the rest, and undo takes back the command."
            )
        now = [[(ask.text, "strong")], [(text, "")], []]
    listing: list[Line] = [[(f"{key:15}", "accent"), (meaning, "")] for key, meaning in keys_for(seat.is_gm)]
    parser = session.parser(seat)
    return Reading(
        "Help", [*now, *help.essentials(parser, seat), [("Keys", "strong")], *listing, [], *help.commands(parser, seat)]
    )


def _to_try(lead: Line, commands: tuple[str, ...], width: int) -> Line:
    """As many whole commands as fit."""
    while len(commands) > 1 and line_width([*lead, (" · ".join(commands), "")]) > width:
        commands = commands[:-1]
    return [*lead, *joined([(command, "")] for command in commands)]


def idle_message(view: FightView, suggestion: Suggestion, deciding: bool, width: int) -> Line:
    """`deciding` is true when the table waits for this player to say what they do."""
    if ask := own_ask(view):
        lead: Line = [(" YOUR ROLL ", "call"), (" ", "")] if view.for_players else []
        return [*lead, (ask.text, "question")]
    if not view.for_players:
        return _to_try([(suggestion.lead, "dim")], suggestion.commands, width)
    if deciding:
        return _to_try([(" YOUR TURN ", "call"), (" try ", "dim")], suggestion.commands, width)
    waiting = listed(dict.fromkeys(ask.name for ask in view.asks), most=4)
    planning = ". You can type a new plan meanwhile" * bool(view.takes_plans and suggestion.commands)
    return [(f"Waiting for the dice of {waiting}" if waiting else f"Waiting for the GM{planning}", "dim")]


def key_hints(view: FightView, typing: bool, width: int) -> Line:
    step, ask = view.next_step, own_ask(view)
    first = [("Enter:", "run")] if typing else [("Enter:", step.hint)] if step.command else []
    if ask:
        rolls = [("Enter:", "the app rolls")] if view.for_players and not typing else first * (not typing)
        first = [*rolls, ("Type", ask.how.split(", or")[0])]
        others = [("NAME ANSWER", "any roll")] * (len({each.who for each in view.asks if each.mine}) > 1)
        rest = (
            [("r", "app rolls")] * (not rolls)
            + others
            + [("fate 1", "buys")] * bool(ask.fate)
            + [("back", "re-answer")]
        )
        rest += [("r all", "the rest")] * (not view.for_players)
    elif view.for_players:
        rest = [("?", "help"), ("Tab", "complete"), ("sheet", "yours"), ("say TEXT", "to all"), ("quit", "leave")]
    else:
        rest = [("?", "help"), ("F4", "why"), ("^Z", "undo"), ("Tab", "complete"), ("↑↓", "select"), ("F2", "menu")]
        if step.hint and not (step.command or typing):
            return cropped([(step.hint, "accent"), (" · ", "dim"), *hints(*rest[:2])], width)
    while len(rest) > 1 and line_width(hints(*first, *rest)) > width:
        rest.pop()
    line = hints(*first, *rest)
    return [line[0], (line[1][0], ""), *line[2:]] if first else line
