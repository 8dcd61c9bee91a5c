"""Commands that go back: undo, redo and snapshots."""

from collections.abc import Sequence

from campaigns.sheets import values
from engine.refusal import Refusal
from engine.speech import say, sayable
from engine.text import quoted, with_suggestion
from referee import requests
from referee.commands.plain_requests import bare, page
from referee.language.command import BaseCall, Command, Order, section
from referee.language.vocabulary import Vocabulary, keywords


def _snapshot(call: BaseCall) -> Order:
    if call.words.done:
        return Order(requests.OpenPage("snapshots"), say("List the named snapshots; add a name to take one"))
    name = values.name_of("A snapshot's name", call.words.rest())
    return Order(requests.TakeSnapshot(name), say("Keep the campaign as it stands under the name {name}", name=name))


def snapshots_called(typed: str, labels: Sequence[str]) -> list[int]:
    """Returns the positions of the labels that could be meant, and refuses if there is none."""
    names = Vocabulary((label, position) for position, label in enumerate(labels))
    match = names.look_up(typed.split(), whole=True)
    if match is None:
        problem = say("There is no snapshot {typed}", typed=quoted(typed))
        raise Refusal(with_suggestion(problem, typed, labels))
    return list(match.candidates)


def _restore(call: BaseCall) -> Order:
    labels = call.snapshots()
    call.words.look(keywords(*labels))
    name = call.words.rest(sayable("a snapshot's name; snapshots lists them"))
    snapshots_called(name, labels)
    return Order(requests.Restore(name), say("Go back to the snapshot {name}; undo returns here", name=name))


COMMANDS = section(
    sayable("Taking back"),
    bare("undo", "Take back one command, with its answers; cancels an open question", requests.Plain("undo")),
    bare("redo", sayable("Do again what undo took back"), requests.Plain("redo")),
    bare("back", sayable("Reopen the last answer, keeping the earlier ones"), requests.Plain("back"), players=True),
    Command("snapshot NAME", "Keep the campaign as it stands, under a name", "snapshot before the raid", _snapshot),
    page("snapshots", sayable("List the named snapshots")),
    Command("restore NAME", "Go back to a snapshot", "restore before the raid", _restore),
)
