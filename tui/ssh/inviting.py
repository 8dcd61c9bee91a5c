"""Which seats `invite` makes, and which `uninvite` ends."""

from engine.refusal import Refusal
from engine.text import listed
from engine.world import BaseWorld
from referee import requests
from tui.ssh import limits
from tui.ssh.invitations import Invitation, new_code

Seats = tuple[Invitation, ...]


def planned(request: requests.Invite, seats: Seats, world: BaseWorld) -> tuple[Invitation | None, Seats]:
    """Returns the seat that is asked for, and all the seats with it. Those with nobody to play give way."""
    if not (request.people or request.audience):
        if not seats:
            raise Refusal("Nobody is invited yet; add a character's name, or audience")
        return None, seats
    kept = [seat for seat in seats if seat.playable(world) or not seat.characters]
    for seat in kept:
        if set(seat.playable(world)) == set(request.people):
            return seat, seats
        if shared := [seat.characters[who] for who in seat.playable(world) if who in request.people]:
            raise Refusal(f"{shared[0]} is played from another seat; uninvite {shared[0]} ends that one")
    if len(kept) >= limits.SEATS:
        raise Refusal(f"There are {limits.SEATS} seats at most; uninvite someone, or give one seat several characters")
    invitation = Invitation(new_code(), {who: world.people[who].name for who in request.people})
    return invitation, (*kept, invitation)


def to_end(request: requests.Invite, seats: Seats, world: BaseWorld) -> list[Invitation]:
    """Returns the seats of those who are named, or the audience's."""
    if request.audience:
        ended = [seat for seat in seats if not seat.characters]
    else:
        ended = [seat for seat in seats if set(seat.playable(world)) & set(request.people)]
    if not ended:
        whom = listed(world.people[who].name for who in request.people) or "the audience"
        raise Refusal(f"There is no seat for {whom}; seats lists them")
    return ended
