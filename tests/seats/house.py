"""A campaign with its door, and asyncssh's clients at it, all in this process and on 127.0.0.1."""

import asyncio
import json
import time
from contextlib import suppress

import asyncssh
import pyte

from tui.arguments import Address
from tui.ssh.door import Door

PATIENCE = 30
HERE = Address("127.0.0.1", 0)


class Guest(asyncssh.SSHClientSession):
    def __init__(self, house, size):
        self.house, self.output, self.problems, self.is_gone, self.status = house, b"", b"", False, None
        self._screen = pyte.Screen(*size)
        self._stream, self._fed = pyte.ByteStream(self._screen), 0

    def connection_made(self, chan):
        self.channel, self.connection = chan, chan.get_connection()

    def data_received(self, data, datatype):
        if datatype:
            self.problems += data
        else:
            self.output += data

    def exit_status_received(self, status):
        self.status = status

    def connection_lost(self, exc):
        self.is_gone = True

    @property
    def text(self):
        self._stream.feed(self.output[self._fed :])
        self._fed = len(self.output)
        return "\n".join(self._screen.display)

    def type(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    def send(self, line):
        """The JSON that answers it."""
        before = len(self.output)
        self.type(f"{line}\n")
        self.house.until(lambda: b"\n" in self.output[before:])
        return json.loads(self.output[before:])

    def wait_for(self, text):
        self.house.until(lambda: text in self.text, lambda: self.text)

    def wait_to_hear(self, text):
        self.house.until(lambda: text.encode() in self.output + self.problems, lambda: self.output + self.problems)

    def last_words(self):
        self.house.until(lambda: self.is_gone)
        return (self.output.rpartition(b"\x1b[?25h")[2] + self.problems).decode()


class House:
    def __init__(self, game, address=HERE):
        self.game, self.door, self.connections = game, Door(game.host, address), []

    def invite(self, who):
        return self.game.accept(f"invite {who}")["result"]["code"]

    def wait(self, awaitable):
        return self.door.loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def until(self, ready, account=str):
        deadline = time.monotonic() + PATIENCE

        async def look():
            while not ready() and time.monotonic() < deadline:
                await asyncio.sleep(0.001)

        self.door.loop.run_until_complete(look())
        assert ready(), f"It never got there:\n{account()}"

    def connect(self, code, **options):
        async def connect():
            apart = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None, "gss_host": None}
            return await asyncssh.connect("127.0.0.1", self.door.opening.port, username=code, **apart, **options)

        self.connections.append(self.wait(connect()))
        return self.connections[-1]

    def enter(self, code, command="json", size=None, **options):
        """With a size, on a terminal."""
        terminal = {"term_type": "xterm-256color", "term_size": size} if size else {}
        terminal |= options
        guest = Guest(self, [min(side, 300) for side in size or (80, 24)])
        command = None if size else command
        self.wait(self.connect(code).create_session(lambda: guest, command, encoding=None, **terminal))
        return guest

    def seat(self, who, command="json", size=None):
        guest = self.enter(self.invite(who), command, size)
        self.until(lambda: guest.output) if size or not command else guest.send("state")
        return guest

    def close(self):
        loop = self.door.loop
        if loop.is_closed():
            return
        for connection in self.connections:
            connection.abort()
        loop.run_until_complete(asyncio.sleep(0.005))
        self.door.close()
        for task in asyncio.all_tasks(loop):
            task.cancel()
            with suppress(asyncio.CancelledError):
                loop.run_until_complete(task)
        loop.run_until_complete(asyncio.sleep(0))
        loop.close()
