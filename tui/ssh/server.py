"""The SSH server: it checks a code, and gives one session. Everything else that SSH can do stays refused."""

import asyncio
import socket
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import asyncssh

from engine.refusal import Refusal
from engine.speech import say
from referee.host import Host
from tui.ssh import limits
from tui.ssh.channel import SeatChannel
from tui.ssh.link import Budget, Link
from tui.ssh.visits import Visits

_WINDOW_BYTES = 32_768


@dataclass
class _Shared:
    """What all connections share."""

    host: Host
    visits: Visits
    logins: list["_Login"] = field(default_factory=list)
    leaving: set["asyncio.Task[None]"] = field(default_factory=set)
    next_wrong_code: float = 0.0
    strangers: Budget = field(default_factory=Budget)
    """All who have not shown a code share one."""


async def serve(listener: socket.socket, private_key: bytes, host: Host, visits: Visits) -> None:
    """Lets players in until it is cancelled."""
    shared = _Shared(host, visits)
    server = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: _Login(shared),
        server_host_keys=[asyncssh.import_private_key(private_key)],
        server_version="holmgang",
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        x509_trusted_certs=None,
        gss_host=None,
        kex_algs="-diffie-hellman*,rsa*",  # These would let a stranger make us compute for long.
        compression_algs=["none"],
        window=_WINDOW_BYTES,
        max_startups=None,  # It would drop players at random. Our own limit has idlers give way to them.
        login_timeout=limits.LOGIN_SECONDS,
        keepalive_interval=limits.KEEPALIVE_SECONDS,
        keepalive_count_max=3,
    )
    try:
        await asyncio.Event().wait()
    finally:
        server.close()
        for login in list(shared.logins):
            login.link.hang_up(say("The GM's holmgang has stopped"))


class _Login(asyncssh.SSHServer):
    """One connection, from its first byte to its session."""

    link: Link

    def __init__(self, shared: _Shared) -> None:
        self._shared = shared
        self._since = time.monotonic()
        self._code = ""
        self._wrong_codes = 0
        self._channel: SeatChannel | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.link = Link(conn, self._shared.strangers)
        logins = self._shared.logins
        if len(logins) >= limits.CONNECTIONS:
            full = say("The table is full: it takes {most} connections at most", most=limits.CONNECTIONS)
            # Those who only stand in the door must not keep a player out.
            idler = next((login for login in logins if login._is_idling), None)
            if idler is None:
                self._turn_away(full)
                return
            logins.remove(idler)
            idler.link.hang_up(full, asyncssh.DISC_TOO_MANY_CONNECTIONS)
        logins.append(self)

    def _turn_away(self, reason: str) -> None:
        leaving = self._shared.leaving
        if len(leaving) >= limits.CONNECTIONS:
            self.link.connection.abort()
        else:
            task = asyncio.create_task(self.link.turn_away(reason))
            leaving.add(task)
            task.add_done_callback(leaving.discard)

    @property
    def _is_seated(self) -> bool:
        return self._channel is not None and self._channel.is_seated

    @property
    def _is_idling(self) -> bool:
        return not self._is_seated and time.monotonic() - self._since > limits.IDLER_SECONDS

    def _end_if_unseated(self) -> None:
        if not self._is_seated:
            self.link.hang_up(say("A login here is for a seat, and nothing else"))

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._shared.logins:
            self._shared.logins.remove(self)
        if self._deadline:
            self._deadline.cancel()

    async def begin_auth(self, username: str) -> bool:
        """Takes the user name as the code. Returns True if that is wrong, so that the code is asked for."""
        return not await self._accepts(username)

    def auth_completed(self) -> None:
        self.link.budget = Budget()
        self._deadline = asyncio.get_running_loop().call_later(limits.SECONDS_TO_SIT_DOWN, self._end_if_unseated)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]]:
        is_echoed = True
        return "", "", "", [(say("Passcode:") + " ", is_echoed)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return await self._accepts("".join(responses[:1]))

    async def _accepts(self, code: str) -> bool:
        shared = self._shared
        if self._wrong_codes < limits.WRONG_CODES:
            try:
                if shared.visits.seat_for(code):
                    self._code = code.strip().lower()
                    return True
            except Refusal as refusal:
                self.link.hang_up(str(refusal))
                return False
        await self._answer_wrong_code()
        return False

    async def _answer_wrong_code(self) -> None:
        """Answers in its turn among all wrong codes. No address is banned, since through a tunnel all share one."""
        shared = self._shared
        self._wrong_codes += 1
        now = time.monotonic()
        its_turn = max(shared.next_wrong_code, now) + limits.SECONDS_A_WRONG_CODE
        shared.next_wrong_code = min(its_turn, now + limits.LONGEST_WAIT_FOR_A_CODE)
        await asyncio.sleep(shared.next_wrong_code - now)
        if self._wrong_codes >= limits.WRONG_CODES:
            reason = say("That was {count} wrong codes; ask the GM for your line", count=limits.WRONG_CODES)
            self.link.hang_up(reason, asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE)
        else:
            advice = say("That is not a code for this table. It is the word before the @ in the GM's line.")
            self.link.connection.send_auth_banner(advice + "\n")

    def session_requested(self) -> SeatChannel:
        if self._channel:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "A login has one session")
        self._channel = SeatChannel(self.link, self._code, self._shared.host, self._shared.visits)
        return self._channel
