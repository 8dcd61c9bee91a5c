"""The door: opening and closing it, and who is in. While it is closed it costs nothing."""

import threading
import time
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from engine.refusal import Refusal
from engine.speech import say, sayable
from engine.text import listed
from referee import requests
from referee.host import Host
from referee.reply import Reply
from referee.seat import AUDIENCE, REMOTE_GM, Seat, Sender
from referee.session import Session
from referee.wording.lines import Line
from referee.wording.reading import Reading
from tui import crash
from tui.arguments import Address
from tui.ssh import door_words, inviting
from tui.ssh.invitations import Invitation, Invitations, new_code
from tui.ssh.opening import Opening
from tui.ssh.visits import Visits

if TYPE_CHECKING:
    import asyncio
    import socket

T = TypeVar("T")

USUAL_PORT = 2222
_PATIENCE_WITH_THE_LOOP = 0.25
_PORTS_TO_TRY = 10
_NEEDS_EXTRA = "Players need the extra seats: pip install -e '.[seats]' in the clone, or install asyncssh"


class Door:
    """The players' way in to whichever campaign the host has open."""

    def __init__(self, host: Host, address: Address | None = None) -> None:
        """Given an address, it opens for a campaign that has seats already."""
        self._host = host
        self._address = address
        self._visits = Visits(self._seat_for, self._tell_the_table)
        self._invitations: Invitations | None = None
        self._playable: list[int] = []
        self.opening: Opening | None = None
        self._gm: Invitations | None = None
        host.listeners.append(self._follow_campaign)
        self._follow_campaign()

    @cached_property
    def loop(self) -> "asyncio.AbstractEventLoop":
        """The event loop on which the seats are served, and which the full screen must run on."""
        import asyncio  # Slow to import, and line mode does without.

        loop = asyncio.new_event_loop()
        loop.set_exception_handler(lambda _, context: self._report(context.get("exception")))
        return loop

    def _report(self, error: BaseException | None) -> None:
        if error and not isinstance(error, OSError):
            crash.report(error, self._host.library.root)

    @property
    def _session(self) -> Session:
        if self._host.session is None:
            raise Refusal("No campaign is open just now")
        return self._host.session

    @property
    def _seats(self) -> tuple[Invitation, ...]:
        return self._invitations.seats if self._invitations else ()

    def _follow_campaign(self) -> None:
        session = self._host.session
        self._invitations = Invitations(self._host.library.seats_file(self._host.open_key)) if session else None
        self._playable = []
        self._visits.end(
            lambda visit: not visit.outlasts_campaign,
            sayable("The GM has closed the campaign. The same line works when it is back."),
        )
        if session:
            session.door = self
            session.listeners.insert(0, lambda _: self._follow_characters())
            self._follow_characters()
            try:
                self._open_if_asked_for()
            except Refusal as refusal:  # The campaign is open all the same.
                session.notices.append(f"The door is closed. {refusal}")

    def _open_if_asked_for(self) -> None:
        if self._address:
            _check_installed()
            if self._seats:
                self._open(self._address)

    def _follow_characters(self) -> None:
        if self._invitations is None:
            return
        world = self._session.world
        self._invitations.follow_renames(world, self._playable)
        self._playable = [who for seat in self._seats for who in seat.playable(world)]
        playable = set(self._playable)
        self._visits.end(
            lambda visit: not playable.issuperset(visit.seat.characters),
            sayable("Your character has left the campaign."),
        )
        self._session.timeline.seated = [who for who, is_here in self.present().items() if is_here]

    def _seat_for(self, code: str) -> Seat | None:
        is_gm = self._gm and self._gm.with_code(code)
        invitation = self._invitations and self._invitations.with_code(code)
        if not invitation:
            return REMOTE_GM if is_gm else None
        if not invitation.characters:
            return AUDIENCE
        playable = invitation.playable(self._session.world)
        if not playable:
            raise Refusal(say("Your character is not in the campaign just now; ask the GM"))
        return Seat(listed(invitation.characters[who] for who in playable), playable)

    def _tell_the_table(self) -> None:
        """Tells every screen that someone has come or gone."""
        if session := self._host.session:
            for listener in list(session.listeners):
                listener(None)

    def present(self) -> dict[int, bool]:
        """Returns, for each character with a seat, whether their player is in."""
        if self.opening is None:
            return {}
        here = {who for visit in self._visits for who in visit.seat.characters}
        return {who: who in here for who in self._playable}

    def status(self) -> Line:
        """Returns what the header says of the door."""
        return door_words.status(self.opening, self._seats, self._visits)

    def seats(self) -> Reading:
        """Returns the page that lists the seats."""
        assert self._invitations
        return door_words.seats_page(self.opening, self._invitations, self._visits, self._session.world)

    def choose_address(self, network: bool) -> None:
        self._open(Address("0.0.0.0" if network else "127.0.0.1", USUAL_PORT), is_exact=False)

    def invite(self, request: requests.Invite, sender: Sender, line: str) -> Reply:
        assert self._invitations
        if request.revoke:
            return self._uninvite(self._invitations, request)
        _check_installed()
        invitation, seats = inviting.planned(request, self._seats, self._session.world)
        if self.opening is None:
            if self._address:
                self._open(self._address)
            elif sender.on_screen:
                return Reply(request=requests.AskWhereToListen(line))
            else:
                self.choose_address(network=False)
        assert self.opening
        self._invitations.save(seats, self.opening.port)
        self._tell_the_table()
        if invitation is None:
            return Reply(reading=self.seats(), result={"port": self.opening.port})
        reading = door_words.invitation_page(self.opening, invitation)
        where = {"port": self.opening.port, "host": self.opening.host, "fingerprint": self.opening.fingerprint}
        return Reply(reading=reading, result={"code": invitation.code, **where})

    def _uninvite(self, invitations: Invitations, request: requests.Invite) -> Reply:
        ended = inviting.to_end(request, self._seats, self._session.world)
        invitations.save(tuple(seat for seat in self._seats if seat not in ended), invitations.port)
        self._visits.end(
            lambda visit: visit.code in [seat.code for seat in ended], sayable("The GM has ended your seat.")
        )
        self._tell_the_table()
        return Reply(said=f"Ended the seat of {listed(map(door_words.name_of, ended))}; its line no longer works")

    def open_for_the_gm(self, new: bool) -> Reading:
        """Opens the door, and returns the GM's own line. With `new`, the earlier code ends."""
        self._open(self._address or Address("127.0.0.1", USUAL_PORT), is_exact=self._address is not None)
        assert self.opening
        self._gm = gm = Invitations(self._host.library.seats / "gm_code.toml")
        seats = gm.seats
        if new or not seats:
            seats = (Invitation(new_code()),)
        gm.save(seats, self.opening.port)
        return door_words.gm_page(self.opening, gm.seats[0], self._session.world)

    def _open(self, address: Address, is_exact: bool = True) -> None:
        if self.opening:
            return
        _check_installed()
        from tui.ssh import listening

        key = listening.host_key(self._host.library.seats / "host_key")
        listener = listening.listen(address.host, self._ports_to_try(address.port, is_exact))
        serving = self.loop.create_task(self._serve(listener, key.private))
        serving.add_done_callback(self._on_stopped)
        name = listening.name_for_players(address.host)
        port = listener.getsockname()[1]
        self.opening = Opening(name, port, listening.is_local(listener), key.fingerprint, serving)

    def _ports_to_try(self, port: int, is_exact: bool) -> list[int]:
        if is_exact and port:
            return [port]
        ports = [port] if is_exact else list(range(port, port + _PORTS_TO_TRY))
        if self._invitations and self._invitations.port:
            ports.insert(0, self._invitations.port)  # The lines that have been sent name this one.
        return ports

    async def _serve(self, listener: "socket.socket", private_key: bytes) -> None:
        import asyncio

        with listener:
            # The import takes long enough to be felt while typing. Whoever connects meanwhile waits in the backlog.
            await asyncio.to_thread(_import_server)
            from tui.ssh.server import serve

            await serve(listener, private_key, self._host, self._visits)

    def _on_stopped(self, serving: "asyncio.Task[None]") -> None:
        if not serving.cancelled():
            self.opening = None
            self._report(serving.exception())
            self._tell_the_table()

    def paint_after(self, is_painting: Callable[[], bool]) -> None:
        """Has the players' screens wait for the GM's own."""
        self._visits.gm_is_painting = is_painting

    def wait_for(self, read: Callable[[], T]) -> T:
        """Calls `read`, and serves the seats until it returns."""
        if self.opening is None:
            return read()
        return self.loop.run_until_complete(self.loop.run_in_executor(None, read))

    def sleep(self, seconds: float) -> None:
        """Waits, and serves the seats meanwhile."""
        self.wait_for(lambda: time.sleep(seconds))

    def serve_until_stopped(self) -> None:
        assert self.opening
        self.loop.run_until_complete(self.opening.serving)

    def _say_farewell(self) -> None:
        """Gives the players their terminals back."""
        if self._visits.end(lambda _: True, sayable("The host has stopped. The same line works when it is back.")):
            time.sleep(0.1)  # Or ssh may see the connection end before it has shown that.

    def say_farewell_from_a_thread(self) -> None:
        """Leaves it to the loop, between two packets, unless that is held up by a command and so is sending none."""
        if not any(self._visits):
            return
        said = threading.Event()
        self.loop.call_soon_threadsafe(self._say_farewell)
        self.loop.call_soon_threadsafe(said.set)
        if not said.wait(_PATIENCE_WITH_THE_LOOP):
            self._say_farewell()

    def close(self) -> None:
        self._host.listeners.remove(self._follow_campaign)
        self._say_farewell()
        if opening := self.opening:
            import asyncio

            self.opening = None
            opening.serving.cancel()
            self.loop.run_until_complete(asyncio.wait([opening.serving], timeout=1))


def _check_installed() -> None:
    from importlib.util import find_spec

    if find_spec("asyncssh") is None:
        raise Refusal(_NEEDS_EXTRA)


def _import_server() -> None:
    import warnings

    warnings.filterwarnings("ignore", module="asyncssh|cryptography")  # They would be printed across the screen.
    import_module("tui.ssh.server")
