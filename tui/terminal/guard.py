"""Leaving promptly and cleanly when the terminal goes, a signal comes or another login takes over.

Everything that was shown as done is on disk already, so the process can simply stop at any instant.
"""

import os
import select
import signal
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from campaigns.saves.store import Store

_LOOK_EVERY = 0.25
_PATIENCE = 0.3
_RESTORE = "\x1b[?2004l\x1b[?1004l\x1b[?2048l\x1b[?2026l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
TAKEN_OVER = 3


class Guard:
    def __init__(self, full_screen: bool, store: Callable[[], Store | None]) -> None:
        """`store` gives the campaign that is open just now."""
        self._full_screen, self._store = full_screen, store
        self._settings = termios.tcgetattr(0) if full_screen else None
        self._leaving = threading.Lock()
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda number, _: self._leave(128 + number))
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while True:
            time.sleep(_LOOK_EVERY)
            if self._full_screen and _terminal_is_gone():
                self._leave(128 + signal.SIGHUP)
            if (store := self._store()) and store.is_wanted():
                self._leave(TAKEN_OVER, "holmgang: another terminal has taken the campaign over.\n")

    def _leave(self, status: int, message: str = "") -> None:
        if self._leaving.acquire(blocking=False):
            store = self._store()
            self.stop(status, message + (f"holmgang: {store.loss}\n" if store and store.loss else ""))

    def stop(self, status: int, message: str) -> NoReturn:
        # On a stalled link a write never returns, so it gets a thread of its own and little time.
        farewell = threading.Thread(target=self._restore, args=(message,), daemon=True)
        farewell.start()
        farewell.join(_PATIENCE)
        os._exit(status)

    def _restore(self, message: str) -> None:
        with suppress(OSError, termios.error):
            output = os.dup(2)
            if self._settings:
                os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # The screen's writer must not paint over this.
                termios.tcsetattr(0, termios.TCSANOW, self._settings)
                termios.tcflush(output, termios.TCOFLUSH)
            os.write(output, ((_RESTORE if self._settings else "") + message).encode(errors="replace"))


def _terminal_is_gone() -> bool:
    try:
        termios.tcgetattr(0)
    except termios.error:
        return True
    watcher = select.poll()
    watcher.register(0, 0)
    return any(events & (select.POLLHUP | select.POLLERR) for _, events in watcher.poll(0))
