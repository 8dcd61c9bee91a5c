"""What the GM reads about the door: its place in the header, the list of seats, and the lines to send."""

from collections.abc import Sequence

from engine.speech import say
from engine.text import listed
from engine.world import BaseWorld
from referee.wording.lines import Line, Span
from referee.wording.reading import Reading
from tui.ssh.invitations import Invitation, Invitations
from tui.ssh.opening import Opening
from tui.ssh.visits import Visits

_NAMES_IN_HEADER = 16


def name_of(seat: Invitation) -> str:
    return listed(seat.characters.values()) or "the audience"


def status(opening: Opening | None, seats: Sequence[Invitation], visits: Visits) -> Line:
    """Returns what the header says of the door."""
    if opening is None:
        return [(say("door closed: invite opens it"), "dim")] if seats else []
    names = dict.fromkeys(visit.seat.name for visit in visits if not visit.seat.is_gm)
    if not names:
        return [(say("door open: nobody in"), "accent")]
    who = ", ".join(names)
    if len(who) > _NAMES_IN_HEADER:  # The header is narrow, and the fighters' rows tell who is in.
        who = str(len(names))
    return [(say("door open: {who} in", who=who), "accent")]


def seats_page(opening: Opening | None, invitations: Invitations, visits: Visits, world: BaseWorld) -> Reading:
    seats = invitations.seats
    width = max((len(name_of(seat)) for seat in seats), default=0)
    lines: list[Line] = [
        [(f"{name_of(seat):{width}}  ", "strong"), _whereabouts(seat, visits, world)] for seat in seats
    ]
    if invitations.fault:
        lines.append([(invitations.fault, "warn")])
    lines.append([(_state_in_words(opening, seats), "")])
    if seats:
        lines.append([("invite WHO shows a seat's line; uninvite WHO ends it.", "dim")])
    else:
        lines.append([("Nobody is invited; try invite WHO.", "dim")])
    return Reading("Seats", lines)


def _whereabouts(seat: Invitation, visits: Visits, world: BaseWorld) -> Span:
    """Says whether the seat's player is in."""
    here = sum(visit.code == seat.code for visit in visits)
    if seat.characters and not seat.playable(world):
        return "not in the campaign", "dim"
    if here > 1:
        return f"{here} here", "good"
    return ("here", "good") if here else ("away", "dim")


def _state_in_words(opening: Opening | None, seats: Sequence[Invitation]) -> str:
    if opening:
        reach = "this machine only" if opening.is_local else "the network"
        return f"The door is open on port {opening.port}, to {reach}."
    return "The door is closed; invite opens it." if seats else "The door is closed."


def invitation_page(opening: Opening, seat: Invitation) -> Reading:
    whom = "the player, and to nobody else" if seat.characters else "whoever is to watch"
    return Reading(f"A seat for {name_of(seat)}", _directions(opening, f"Send this line to {whom}:", seat.code))


def gm_page(opening: Opening, seat: Invitation, world: BaseWorld) -> Reading:
    heading = "This line is the GM's, and opens every campaign here. Keep it to yourself:"
    return Reading(f"Serving {world.name}", _directions(opening, heading, seat.code))


def _directions(opening: Opening, heading: str, code: str) -> list[Line]:
    host, port, is_local, fingerprint, _ = opening
    lines: list[Line] = [[(heading, "")], [], [(f"ssh -p {port} {code}@{host}", "strong")], []]
    lines += [[("The first time, ssh asks whether to trust this host key:", "dim")], [(fingerprint, "dim")]]
    if is_local:
        reach = "Only this machine, or a tunnel to it, can connect."
        lines += [[(reach, "dim")], [(f"For the network, start with --listen 0.0.0.0:{port}", "dim")]]
    return lines
