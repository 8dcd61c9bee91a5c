"""The SSH server: it checks a code, and gives one session. Everything else that SSH can do stays refused."""

import asyncio
import socket
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import asyncssh

from engine.refusal import Refusal
from referee.host import Host
from tui.ssh import limits
from tui.ssh.channel import SeatChannel
from tui.ssh.link import Budget, Link
from tui.ssh.visits import Visits

_IDLER_SECONDS = 5
_WINDOW_BYTES = 32_768
_WRONG_CODE = "That is not a code for this table. It is the word before the @ in the GM's line.\n"


@dataclass
class _Table:
    """What all connections share."""

    host: Host
    visits: Visits
    logins: list["_Login"] = field(default_factory=list)
    leaving: set["asyncio.Task[None]"] = field(default_factory=set)
    next_wrong_code: float = 0.0
    strangers: Budget = field(default_factory=Budget)
    """All who have not shown a code share one."""


async def serve(listener: socket.socket, private_key: bytes, host: Host, visits: Visits) -> None:
    """Until it is cancelled."""
    table = _Table(host, visits)
    server = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: _Login(table),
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
        login_timeout=limits.LOGIN_SECONDS,
        keepalive_interval=limits.KEEPALIVE_SECONDS,
        keepalive_count_max=3,
    )
    try:
        await asyncio.Event().wait()
    finally:
        server.close()
        for login in list(table.logins):
            login.link.hang_up("The GM's holmgang has stopped")


class _Login(asyncssh.SSHServer):
    link: Link

    def __init__(self, table: _Table) -> None:
        self._table, self._since = table, time.monotonic()
        self._code, self._wrong_codes = "", 0
        self._channel: SeatChannel | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.link, logins, loop = Link(conn, self._table.strangers), self._table.logins, asyncio.get_running_loop()
        full = f"The table is full: it takes {limits.CONNECTIONS} connections at most"
        if len(logins) >= limits.CONNECTIONS:
            # Those who only stand in the door must not keep a player out.
            idler = next(
                (each for each in logins if not each._is_seated and self._since - each._since > _IDLER_SECONDS), None
            )
            if idler is None:
                self._turn_away(full)
                return
            logins.remove(idler)
            idler.link.hang_up(full, asyncssh.DISC_TOO_MANY_CONNECTIONS)
        logins.append(self)
        self._deadline = loop.call_later(limits.LOGIN_SECONDS, self._end_if_unseated)

    def _turn_away(self, reason: str) -> None:
        leaving = self._table.leaving
        if len(leaving) >= limits.CONNECTIONS:
            self.link.connection.abort()
        else:
            leaving.add(task := asyncio.create_task(self.link.turn_away(reason)))
            task.add_done_callback(leaving.discard)

    @property
    def _is_seated(self) -> bool:
        return self._channel is not None and self._channel.is_seated

    def _end_if_unseated(self) -> None:
        if not self._is_seated:
            self.link.hang_up("A login here is for a seat, and nothing else")

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._table.logins:
            self._table.logins.remove(self)
            self._deadline.cancel()

    async def begin_auth(self, username: str) -> bool:
        """The code is the user name. If that is wrong, it is asked for."""
        return not await self._accepts(username)

    def auth_completed(self) -> None:
        self.link.budget = Budget()

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]]:
        return "", "", "", [("Passcode: ", True)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return await self._accepts("".join(responses[:1]))

    async def _accepts(self, code: str) -> bool:
        table = self._table
        if self._wrong_codes < limits.WRONG_CODES:
            try:
                if table.visits.seat_for(code):
                    self._code = code.strip().lower()
                    return True
            except Refusal as refusal:
                self.link.hang_up(str(refusal))
                return False
        # Wrong codes queue for their answer. No address is banned, since through a tunnel all come from one.
        self._wrong_codes += 1
        now = time.monotonic()
        table.next_wrong_code = min(
            max(table.next_wrong_code, now) + limits.SECONDS_A_WRONG_CODE, now + limits.LOGIN_SECONDS
        )
        await asyncio.sleep(table.next_wrong_code - now)
        if self._wrong_codes >= limits.WRONG_CODES:
            reason = f"That was {limits.WRONG_CODES} wrong codes; ask the GM for your line"
            self.link.hang_up(reason, asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE)
        else:
            self.link.connection.send_auth_banner(_WRONG_CODE)
        return False

    def session_requested(self) -> SeatChannel:
        if self._channel:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "A login has one session")
        self._channel = SeatChannel(self.link, self._code, self._table.host, self._table.visits)
        return self._channel
