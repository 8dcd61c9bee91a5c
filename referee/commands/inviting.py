"""Commands that let players in, and end their seats."""

from referee import requests
from referee.commands.plain_requests import bare
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.language.names import names_of
from referee.language.vocabulary import keywords


def _invite(call: BaseCall) -> Order:
    words, revoke = call.words, call.verb == "uninvite"
    if words.done and not revoke:
        words.look(keywords("audience"))
        call.names.look(words)
        return Order(requests.Invite(), "Add a name to invite its player; alone, it opens the door for earlier seats")
    if not ((match := call.names.look(words)) and match.exact) and words.keyword("audience"):
        preview = "End the audience's seat" if revoke else "Make a line for people who only watch"
        return Order(requests.Invite(audience=True, revoke=revoke), preview)
    people, _ = call.names.people(words, "a character, or audience")
    preview = (
        f"End the seat of {names_of(people)}, and its code"
        if revoke
        else f"Make one seat that plays {names_of(people)}"
    )
    return Order(requests.Invite(ids(people), revoke=revoke), preview)


COMMANDS = section(
    "Players",
    Command(
        "invite [WHO|audience]",
        "Let a player in by ssh, and show the line to send",
        "invite {hero}",
        _invite,
        yields=True,
    ),
    Command("uninvite WHO|audience", "End a seat and its code at once", "uninvite {hero}", _invite, yields=True),
    bare("seats", "Who is invited, and who is here", requests.Plain("seats"), yields=True),
)
