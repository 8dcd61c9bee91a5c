"""What the fight screen says when nothing is typed, so that it teaches itself."""

from msgspec.structs import replace

from engine.speech import as_typed, say
from engine.text import listed
from referee.seat import Seat
from referee.session import Session
from referee.views import signs
from referee.views.asks import Ask
from referee.views.fight_view import FightView
from referee.views.suggestions import Suggestion
from referee.wording.lines import Line, joined, sentence
from referee.wording.reading import Reading
from screens.fight.bindings import hints_for, keys_for, label_of
from screens.toolkit.cells import cropped, line_width
from screens.toolkit.page import Hint, hints


def own_ask(view: FightView) -> Ask | None:
    """Returns the question that a bare answer goes to."""
    return next((ask for ask in view.asks if ask.mine), None)


def help_page(session: Session, seat: Seat, view: FightView) -> Reading:
    from referee.parsing import help  # Not needed to start.

    parser = session.parser(seat)
    lines: list[Line] = []
    if ask := own_ask(view):
        lines += [[(ask.text, "strong")], [(_how_to_answer(ask, seat), "")], []]
    lines += help.essentials(parser, seat)
    lines.append(sentence("Keys", "strong"))
    lines += [[(f"{keys:15}", "accent"), (meaning, "")] for keys, meaning in keys_for(seat.is_gm)]
    return Reading(say("Help"), [*lines, [], *signs.explained(view), [], *help.commands(parser, seat)])


def help_about(session: Session, seat: Seat, topic: str) -> Reading:
    from referee.parsing import help

    return help.about(session.parser(seat), seat, topic)


def with_signs(page: Reading, view: FightView) -> Reading:
    """Returns the arithmetic with the screen's signs explained under it, and any other page as it is."""
    if not page.is_arithmetic:
        return page
    return replace(page, lines=[*page.lines, [], *signs.explained(view)])


def _how_to_answer(ask: Ask, seat: Seat) -> str:
    if ask.fate:
        first = say("Type {answer}; r lets the app roll, or fate 1 or fatedice 1 to buy the roll.", answer=ask.how)
    else:
        first = say("Type {answer}; r lets the app roll.", answer=ask.how)
    sentences = [first, say("back reopens the last answer.")]
    if seat.is_gm:
        sentences.append(
            say("A name first answers another roll, r all lets the app roll the rest, and undo takes back the command.")
        )
    return " ".join(sentences)


def _commands_that_fit(commands: tuple[str, ...], room: int) -> Line:
    """Returns as many whole commands as there is room for, and at least one."""
    lines: list[Line] = [[(command, "")] for command in commands]
    while len(lines) > 1 and line_width(joined(lines)) > room:
        lines.pop()
    return joined(lines)


def _call(text: str) -> Line:
    """Returns the badge that tells a player that the table waits for them."""
    return [(f" {text} ", "call"), (" ", "")]


def idle_message(view: FightView, suggestion: Suggestion, deciding: bool, width: int) -> Line:
    """Returns the row over an empty line. `deciding` is true when the table waits for this player's plan."""
    if ask := own_ask(view):
        badge = _call(say("YOUR ROLL")) if view.for_players else []
        return [*badge, (view.briefly(ask.with_difficulty(ask.text)), "question")]
    if not view.for_players:
        lead: Line = [(suggestion.lead, "dim")]
        return [*lead, *_commands_that_fit(suggestion.commands, width - line_width(lead))]
    if deciding:

        def your_turn(commands: Line) -> Line:
            return [*_call(say("YOUR TURN")), *sentence("try {commands}", "dim", commands=commands)]

        return your_turn(_commands_that_fit(suggestion.commands, width - line_width(your_turn([]))))
    if rollers := listed(dict.fromkeys(ask.name for ask in view.asks), most=4):
        return sentence("Waiting for the dice of {who}", "dim", who=rollers)
    if suggestion.commands and not view.round:
        lead = sentence("No fight is running. Try ", "dim")
        return [*lead, *_commands_that_fit(suggestion.commands, width - line_width(lead))]
    if view.takes_plans and suggestion.commands:
        return sentence("Waiting for the GM. You can type a new plan meanwhile", "dim")
    return sentence("Waiting for the GM", "dim")


def key_hints(view: FightView, typing: bool, width: int) -> Line:
    """Returns the hint line: what Enter does or what to type, and then as many lesser hints as fit."""
    step = view.on_enter
    if ask := own_ask(view):
        return _fitted_hints(*_hints_at_a_question(view, ask, typing), width)
    if view.for_players:
        commands = [
            (as_typed("sheet"), say("yours")),
            (say("say TEXT"), say("to all")),
            (as_typed("quit"), say("leave")),
        ]
        lesser = [*hints_for("help", "complete"), *commands]
    else:
        lesser = hints_for("help", "why", "undo", "complete", "select next", "menu")
    if typing:
        return _fitted_hints([_enter(say("run"))], lesser, width)
    if step.command:
        return _fitted_hints([_enter(view.briefly(step.hint))], lesser, width)
    if step.hint:  # Enter does nothing, and this says what is needed.
        return cropped([(view.briefly(step.hint), "accent"), (" · ", "dim"), *hints(*lesser[:2])], width)
    return _fitted_hints([], lesser, width)


def _enter(does: str) -> Hint:
    return f"{label_of('enter')}:", does


def _hints_at_a_question(view: FightView, ask: Ask, typing: bool) -> tuple[list[Hint], list[Hint]]:
    """Returns the main hints and the lesser ones."""
    main = []
    lesser = []
    if not typing and view.for_players:
        main.append(_enter(say("the app rolls")))
    elif not typing and view.on_enter.command:
        main.append(_enter(view.on_enter.hint))
    else:
        lesser.append(("r", say("app rolls")))
    main.append((say("Type"), ask.how_in_brief))
    if len({each.who for each in view.asks if each.mine}) > 1:
        lesser.append((say("NAME ANSWER"), say("any roll")))
    if ask.fate:
        lesser.append((as_typed("fate 1"), say("buys")))
    lesser.append((as_typed("back"), say("re-answer")))
    if not view.for_players:
        lesser.append((as_typed("r all"), say("the rest")))
    return main, lesser


def _fitted_hints(main: list[Hint], lesser: list[Hint], width: int) -> Line:
    """Drops the last of the lesser hints until the line fits. The first main hint is not dimmed."""
    while len(lesser) > 1 and line_width(hints(*main, *lesser)) > width:
        lesser = lesser[:-1]
    line = hints(*main, *lesser)
    if main:
        meaning, _ = line[1]
        line[1] = meaning, ""
    return line


def reading_hints(is_running: bool, can_sharpen: bool) -> Line:
    """Returns the hint line under a page of text, which may be a forecast."""
    sharpening = [(label_of("complete"), "sharpen")] if can_sharpen else []
    return hints(
        (label_of("enter"), say("stop and keep") if is_running else say("close")),
        *sharpening,
        (f"↑↓ {label_of('scroll back')} {label_of('scroll on')}", say("scroll")),
        (say("or type"), say("a command")),
    )


def confirming_hints() -> Line:
    """Returns the hint line under a command that is offered for a second Enter."""
    return hints((label_of("enter"), say("again to confirm")), (say("or type"), say("something else")))
