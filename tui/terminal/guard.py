"""Leaving promptly and cleanly when the terminal goes, a signal comes or another login takes over.

Everything that was shown as done is on disk already, so the process can simply stop at any instant.
"""

import os
import select
import signal
import termios
import threading
import time
from contextlib import suppress
from functools import partial
from typing import NoReturn

from referee import interruption
from referee.host import Host
from tui.ssh.door import Door

_LOOK_EVERY = 0.25
_PATIENCE = 0.5
_RESTORE = "\x1b[?2004l\x1b[?1004l\x1b[?2048l\x1b[?2026l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
TAKEN_OVER = 3


class ExitGuard:
    """Watches for a reason to leave from the moment that it is made."""

    def __init__(self, host: Host, door: Door, full_screen: bool) -> None:
        self._host = host
        self._door = door
        self._full_screen = full_screen
        self._settings = termios.tcgetattr(0) if full_screen else None
        self._leaving = threading.Lock()
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda number, _: self._on_signal(number))
        threading.Thread(target=self._watch, daemon=True).start()

    def _on_signal(self, number: int) -> None:
        if number == signal.SIGINT and interruption.is_allowed() and os.isatty(0):
            raise interruption.Cancelled
        # The signal may have come in the middle of an ssh packet, which this thread must go on to finish.
        threading.Thread(target=self._leave, args=(128 + number,)).start()

    def _watch(self) -> None:
        while True:
            time.sleep(_LOOK_EVERY)
            if self._full_screen and _terminal_is_gone():
                self._leave(128 + signal.SIGHUP)
            session = self._host.session
            if session and session.store.is_wanted():
                self._leave(TAKEN_OVER, "holmgang: another terminal has taken the campaign over.\n")

    def _leave(self, status: int, message: str = "") -> None:
        if self._leaving.acquire(blocking=False):
            session = self._host.session
            if session and session.store.loss:
                message += f"holmgang: {session.store.loss}\n"
            self.stop(status, message)

    def stop(self, status: int, message: str) -> NoReturn:
        """Gives every terminal back, and ends the process."""
        # On a stalled link a write never returns, so it gets a thread of its own and little time.
        tasks = (partial(self._restore, message), self._door.say_farewell_from_a_thread, self._keep_spare)
        threads = [threading.Thread(target=task, daemon=True) for task in tasks]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(_PATIENCE)
        os._exit(status)

    def _keep_spare(self) -> None:
        if session := self._host.session:
            session.store.keep_spare()

    def _restore(self, message: str) -> None:
        with suppress(OSError, termios.error):
            output = os.dup(2)
            if self._settings:
                os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # The screen's writer must not paint over this.
                termios.tcsetattr(0, termios.TCSANOW, self._settings)
                termios.tcflush(output, termios.TCOFLUSH)
                message = _RESTORE + message
            os.write(output, message.encode(errors="replace"))


def _terminal_is_gone() -> bool:
    try:
        termios.tcgetattr(0)
    except termios.error:
        return True
    watcher = select.poll()
    watcher.register(0, 0)
    return any(events & (select.POLLHUP | select.POLLERR) for _, events in watcher.poll(0))
