"""For a GM who comes by ssh: a slow command says so, and Ctrl+C cancels it, although the loop is not running."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from referee import interruption
from tui.ssh.wire import Wire
from tui.working import SLOW_SECONDS, WORKING

_LOOK_EVERY = 0.05


class SlowWork:
    """An alarm that looks in on a command while it runs."""

    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self.notice_shown = self.was_cancelled = False

    @contextmanager
    def watched(self) -> Iterator[None]:
        self.was_cancelled = False
        # The handler stays afterward, since an alarm that came late and found none would end the process.
        signal.signal(signal.SIGALRM, lambda *_: self._look())
        signal.setitimer(signal.ITIMER_REAL, SLOW_SECONDS, _LOOK_EVERY)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _look(self) -> None:
        # Only pure work is ever broken into, so asyncssh is never entered in the middle of itself.
        if not interruption.is_allowed():
            return
        signal.setitimer(signal.ITIMER_REAL, 0)
        if not self.notice_shown:
            self.notice_shown = True
            self._wire.write(WORKING)
        if self._wire.drop_input_through(b"\x03"):
            self.was_cancelled = True
            raise interruption.Cancelled
        signal.setitimer(signal.ITIMER_REAL, _LOOK_EVERY, _LOOK_EVERY)
