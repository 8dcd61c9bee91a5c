"""One connection's share of the host: how fast it is read, and how far we write ahead of its answers.

This is the only file that reaches into asyncssh, which has no public way to do either.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

import asyncssh

from engine.speech import say
from tui.ssh import limits

_BURST_SECONDS = 2.0
_READ_BYTES = 8_192


class Budget:
    """Someone's share of the host's time. Work is paid for with waiting."""

    def __init__(self) -> None:
        self._paid_until = 0.0

    def spend(self, seconds: float) -> None:
        self._paid_until = max(self._paid_until, time.monotonic()) + seconds

    @contextmanager
    def working(self, commands: int = 0) -> Iterator[None]:
        """Charges for the work done within it."""
        start = time.thread_time()
        try:
            yield
        finally:
            for_the_work = (time.thread_time() - start) / limits.SHARE_OF_TIME
            for_the_commands = commands / limits.COMMANDS_A_SECOND
            self.spend(max(for_the_work, for_the_commands))

    @property
    def wait(self) -> float:
        """The seconds until more work may be done."""
        return max(0.0, self._paid_until - time.monotonic() - _BURST_SECONDS)


class Link:
    """One connection, metered in both directions."""

    def __init__(self, connection: asyncssh.SSHServerConnection, budget: Budget) -> None:
        assert connection._transport
        self.connection = connection
        self._transport = connection._transport
        self.is_limited = True
        self.budget = budget
        self._received = 0
        self._unconfirmed = 0
        self._asking: asyncio.Task[None] | None = None
        self._receive = connection.data_received
        connection.data_received = self._metered  # type: ignore[method-assign,assignment]
        self._transport.max_size = _READ_BYTES  # type: ignore[attr-defined]

    def _metered(self, data: bytes) -> None:
        with self.budget.working():
            self._receive(data)
        self._received += len(data)
        if self.is_limited and self._received > limits.INPUT_BYTES:
            self.hang_up(say("One login may send {most} MB at most", most=limits.INPUT_BYTES // 1_000_000))
        elif self.is_limited and self.budget.wait:
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(self.budget.wait, self._transport.resume_reading)

    def read_now(self) -> None:
        self._transport._read_ready()  # type: ignore[attr-defined]

    def hang_up(self, reason: str, code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        self.connection.disconnect(code, reason)

    async def turn_away(self, reason: str) -> None:
        """Ends the connection before the key exchange, slowly enough that ssh shows the reason and no broken pipe."""
        self._transport.pause_reading()
        self.connection._send_disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason, "en")
        await asyncio.sleep(1)
        self.connection.abort()

    def count_sent(self, size: int) -> None:
        self._unconfirmed += size
        if self._unconfirmed > limits.UNCONFIRMED_BYTES // 2 and not self._asking:
            self._asking = self.connection.create_task(self._ask_for_confirmation())

    async def _ask_for_confirmation(self) -> None:
        while self._unconfirmed > limits.UNCONFIRMED_BYTES // 2:
            size = self._unconfirmed
            await self.connection._make_global_request(b"keepalive@openssh.com")
            self._unconfirmed -= size
        self._asking = None

    async def caught_up(self) -> None:
        """Waits while the client is stalled, so that it has nothing to replay."""
        while self._asking and self._unconfirmed > limits.UNCONFIRMED_BYTES:
            await asyncio.wait([self._asking])
