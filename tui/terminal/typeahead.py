"""Keys on their way from the input thread to the screen, and what Ctrl+C does while a slow command holds them up."""

import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from referee import interruption
from tui.keys import Input, Key
from tui.working import SLOW_SECONDS, WORKING

_CANCEL = Key("ctrl+c")


class Typeahead:
    """The keys that are waiting, and how long the screen has been busy."""

    def __init__(self) -> None:
        self.waiting: deque[Input] = deque()
        self.notice_shown = False
        self._busy_since: float | None = None

    def listen_for_cancels(self) -> None:
        signal.signal(signal.SIGUSR1, lambda *_: self._cancel())

    @property
    def is_slow(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since >= SLOW_SECONDS

    @contextmanager
    def busy(self) -> Iterator[None]:
        self._busy_since = time.monotonic()
        try:
            yield
        finally:
            if self.is_slow:  # Too late to cancel it, but that is what any Ctrl+C was meant for.
                self._drop_through_cancels()
            self._busy_since = None

    def look(self) -> str:
        """Looks in on slow work, from the input thread. Returns the notice to show, once for each stretch of it."""
        if not self.is_slow:
            return ""
        if _CANCEL in self.waiting.copy():
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)
        if self.notice_shown:
            return ""
        self.notice_shown = True
        return WORKING

    def _cancel(self) -> None:
        if self.is_slow and interruption.is_allowed() and self._drop_through_cancels():
            raise interruption.Cancelled

    def _drop_through_cancels(self) -> bool:
        """Drops each Ctrl+C with what was typed ahead of it, as a shell does. Returns whether there was one."""
        found = _CANCEL in self.waiting.copy()
        while _CANCEL in self.waiting.copy():
            while self.waiting.popleft() != _CANCEL:
                pass
        return found
