"""What a typed line would do, worked out without changing anything."""

from msgspec.structs import replace

from engine.refusal import Refusal
from engine.speech import say
from engine.text import without_quotes
from referee import requests
from referee.action import Action
from referee.commands.narrating import Write
from referee.language.command import Order, Parsed
from referee.language.reader import Incomplete
from referee.parsing.answering import Answer
from referee.questions.answers import described
from referee.reply import Preview
from referee.secrecy.known import known_question, viewpoint
from referee.submitting.intake import Intake


def preview_of(intake: Intake, line: str) -> Preview:
    """Returns what the line would do, or why it would be refused."""
    try:
        if intake.leaves_the_rest_to_the_app(line):
            return Preview(say("the app rolls this and the rest of this command's dice"))
        if answer := intake.answer_in(line):
            return _answer_preview(intake, answer, line)
        return _command_preview(intake, intake.parse(line.strip()))
    except Incomplete as refusal:
        return Preview(str(refusal), "dim")
    except Refusal as refusal:
        return Preview(str(refusal), "warn")


def _command_preview(intake: Intake, parsed: Parsed) -> Preview:
    order = parsed.order
    if isinstance(order.what, Action):
        preview = _action_preview(intake, order.what, order)
    else:
        preview = _request_preview(intake, order.what, order.preview)
    if parsed.is_rephrased:
        return replace(preview, text=f"= {without_quotes(parsed.line)} · {preview.text}")
    return preview


def _answer_preview(intake: Intake, answer: Answer, line: str) -> Preview:
    view = viewpoint(intake.timeline.world, intake.seat)
    text = described(known_question(answer.question, view, intake.parser.game.rules), answer.text)
    if answer.text != line and not line[:1].isdigit():
        text = f"{view(answer.question.who)}: {text}"
    return Preview(text)


def _action_preview(intake: Intake, action: Action, order: Order) -> Preview:
    if intake.timeline.waiting:
        is_done_now = isinstance(action, Write)
        return Preview(order.preview if is_done_now else say("For later: {plan}", plan=order.preview))
    if order.quick:
        intake.try_out(action)
    if order.states_chance or type(action).outlook is Action.outlook:
        return Preview(order.preview)
    parser = intake.parser
    world = parser.all_names.world if action.visitors else parser.world
    return Preview(order.preview, outlook=lambda: action.outlook(world, blind=not intake.seat.is_gm))


def _request_preview(intake: Intake, request: requests.Request, text: str) -> Preview:
    if isinstance(request, requests.ShowOdds):
        return Preview(text, outlook=request.outlook)
    if request != requests.Plain("undo"):
        return Preview(text)
    save = intake.timeline.store.save
    if not save.undo:
        return Preview(say("There is nothing to undo"), "warn")
    return Preview(say("Undo: {command}", command=save.did))
