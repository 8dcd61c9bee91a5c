"""Commands that let players in, and end their seats."""

from engine.speech import say, sayable
from referee import requests
from referee.commands.plain_requests import bare
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.language.vocabulary import keywords
from referee.wording.people import names_of


def _is_the_audience(call: BaseCall) -> bool:
    """Reads `audience` if it comes next, unless that is somebody's name."""
    match = call.names.look(call.words)
    return not (match and match.exact) and call.words.keyword("audience")


def _invite(call: BaseCall) -> Order:
    if call.words.done:
        call.words.look(keywords("audience"))
        call.names.look(call.words)
        return Order(
            requests.Invite(), say("Add a name to invite its player; alone, it opens the door for earlier seats")
        )
    if _is_the_audience(call):
        return Order(requests.Invite(audience=True), say("Make a line for people who only watch"))
    people, _ = call.names.people(call.words, sayable("a character, or audience"))
    return Order(requests.Invite(ids(people)), say("Make one seat that plays {who}", who=names_of(people)))


def _uninvite(call: BaseCall) -> Order:
    if _is_the_audience(call):
        return Order(requests.Invite(audience=True, revoke=True), say("End the audience's seat"))
    people, _ = call.names.people(call.words, sayable("a character, or audience"))
    return Order(
        requests.Invite(ids(people), revoke=True), say("End the seat of {who}, and its code", who=names_of(people))
    )


COMMANDS = section(
    "Players",
    Command(
        "invite [WHO|audience]", "Let a player in by ssh, and show the line to send", "invite {hero}", _invite, since=2
    ),
    Command("uninvite WHO|audience", "End a seat and its code at once", "uninvite {hero}", _uninvite, since=2),
    bare("seats", "Who is invited, and who is here", requests.Plain("seats"), since=2),
)
