"""A seat's two streams, as its screen or its line mode uses them."""

import asyncio
from contextlib import suppress

import asyncssh

from tui.ssh.link import Budget, Link


class Wire:
    """The input that has come on a channel, and the way to write back."""

    def __init__(self, link: Link, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = channel
        self._link = link
        self.budget = Budget()
        self._end_has_come = False
        self.can_write = asyncio.Event()
        self.can_write.set()
        self._received = b""
        self._woken = asyncio.Event()

    def receive(self, data: bytes) -> None:
        """Keeps input, and takes no more until it has been read. No data means the end of the input."""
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
        """Drops the input up to and with the last mark, without the loop's help. Returns whether there was one."""
        self._link.read_now()
        size_before = -1
        while len(self._received) > size_before:
            size_before = len(self._received)
            self.channel.resume_reading()
        _, found, self._received = self._received.rpartition(mark)
        return bool(found)

    def wake(self) -> None:
        self._woken.set()

    async def read(self, timeout: float | None = None) -> bytes:
        """Returns the next input, or nothing if it is woken or the time runs out first."""
        if not (self._received or self.has_ended):
            self.channel.resume_reading()
            with suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    await self._woken.wait()
        self._woken.clear()
        data = self._received
        self._received = b""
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
