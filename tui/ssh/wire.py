"""A seat's two streams, as its screen or its line mode uses them."""

import asyncio
from contextlib import suppress

import asyncssh

from tui.ssh.link import Budget, Link


class Wire:
    def __init__(self, link: Link, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel, self._link, self.budget = channel, link, Budget()
        self._end_has_come = False
        self.can_write = asyncio.Event()
        self.can_write.set()
        self._received = b""
        self._woken = asyncio.Event()

    def receive(self, data: bytes) -> None:
        """No data means the end of the input. No more is taken until this has been read."""
        self._received += data
        self._end_has_come |= not data
        if data:
            self.channel.pause_reading()
        self.wake()

    @property
    def has_ended(self) -> bool:
        """Whether all of its input has been read."""
        return self._end_has_come and not self._received

    def drop_input_through(self, mark: bytes) -> bool:
        """Looks at what has come without the loop's help. True if the mark was in it."""
        self._link.read_now()
        size = -1
        while size < (size := len(self._received)):
            self.channel.resume_reading()
        _, found, self._received = self._received.rpartition(mark)
        return bool(found)

    def wake(self) -> None:
        self._woken.set()

    async def read(self, timeout: float | None = None) -> bytes:
        """Nothing, if it is woken or the time runs out first."""
        if not (self._received or self.has_ended):
            self.channel.resume_reading()
            with suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    await self._woken.wait()
        self._woken.clear()
        data, self._received = self._received, b""
        return data

    def write(self, text: str, is_problem: bool = False) -> None:
        if data := text.encode(errors="replace"):
            with suppress(OSError):  # It has been closed, and its task is about to hear of that.
                self.channel.write(data, asyncssh.EXTENDED_DATA_STDERR if is_problem else None)
                self._link.count_sent(len(data))

    async def take_turn(self) -> None:
        """Lets everyone else go first, and waits for as long as this seat is over its share."""
        await asyncio.sleep(self.budget.wait if self._link.is_limited else 0)

    async def caught_up(self) -> None:
        await self._link.caught_up()
        await self.can_write.wait()
