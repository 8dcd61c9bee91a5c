"""A program on a real pty, with an emulator that shows what a person would see. The tests use it too."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import pyte

from tui.working import WORKING

HOLMGANG = str(Path(sys.executable).with_name("holmgang"))


class Response(NamedTuple):
    """What some keys caused."""

    seconds: float
    """Until the awaited text had arrived."""
    size: int
    """In bytes, until the output had settled."""


def _take_terminal() -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    """A running program, and its screen."""

    def __init__(
        self,
        argv: Sequence[str],
        size: tuple[int, int] = (80, 24),
        env: Mapping[str, str] = {},
        controlling: bool = True,
    ) -> None:
        """Without `controlling`, closing the pty sends no SIGHUP."""
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = bytearray()
        self._fed = 0
        self._last_output = 0.0
        self.resize(*size)
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "TMUX")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            argv,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**inherited, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **env},
            start_new_session=True,
            preexec_fn=_take_terminal if controlling else None,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def resize(self, width: int, height: int) -> None:
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def hang_up(self) -> None:
        if self.master >= 0:
            os.close(self.master)
            self.master = -1

    @property
    def text(self) -> str:
        self._stream.feed(bytes(self.output[self._fed :]))
        self._fed = len(self.output)
        return "\n".join(self.screen.display)

    def read(self, timeout: float) -> bool:
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        self.output += os.read(self.master, 1 << 16)
        self._last_output = time.perf_counter()
        return True

    def send(self, keys: str | bytes) -> None:
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            readable, writable, _ = select.select([self.master], [self.master], [])
            if readable:
                self.read(0)
            elif writable:
                data = data[os.write(self.master, data[:256]) :]

    def settle(self, quiet: float = 0.15) -> None:
        """Reads until there has been no output for that many seconds."""
        while self.read(quiet):
            pass

    def wait_until(self, ready: Callable[[], object], timeout: float = 30) -> float:
        """Returns the moment at which the output that made it so arrived."""
        deadline = time.monotonic() + timeout
        while not ready():
            if time.monotonic() > deadline:
                raise TimeoutError(f"The screen never got there:\n{self.text}")
            self.read(0.05)
        return self._last_output

    def wait_for(self, text: str, timeout: float = 30) -> float:
        return self.wait_until(lambda: text in self.text, timeout)

    def measure(self, keys: str, quiet: float = 0.15) -> Response:
        """Sends keys, and times the first burst of output, which is one whole paint, past any word of working."""
        before = len(self.output)
        start = time.perf_counter()
        self.send(keys)
        if not self.read(30):
            raise TimeoutError(f"{keys!r} got no answer:\n{self.text}")
        self.settle(0.001)
        while self.output.endswith(WORKING.encode()):
            self.read(30)
            self.settle(0.001)
        seconds = self._last_output - start
        self.settle(quiet)
        return Response(seconds, len(self.output) - before)
