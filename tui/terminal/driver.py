"""Textual's terminal driver, with our own reading of keys, and a way back from being stopped."""

import asyncio
import errno
import os
import re
import select
import signal
import termios
import time
from contextlib import suppress

from textual import messages
from textual.drivers.linux_driver import LinuxDriver

from engine import limits
from tui.keys import KeyReader, UnknownKey
from tui.terminal.app import Holmgang

_ALERT_SECONDS = 0.05
_IDLE_SECONDS = 0.25
_CHANGE_OF_STYLE = re.compile(r"\x1b\[0m\x1b\[(?=[\d;]+m)")
_CAN_SYNCHRONIZE = (UnknownKey("\x1b[?2026;1$y"), UnknownKey("\x1b[?2026;2$y"))


class TerminalDriver(LinuxDriver):
    _app: Holmgang
    _resumed_already = False

    def write(self, data: str) -> None:
        # Textual ends one style and begins the next with two escape sequences, where one is a tenth less to send.
        super().write(_CHANGE_OF_STYLE.sub("\x1b[0;", data))

    def run_input_thread(self) -> None:
        reader = KeyReader(limits.FILE_BYTES)
        typeahead = self._app.typeahead
        last_input = 0.0
        while not self.exit_event.is_set():
            alert = time.monotonic() - last_input < 1 or typeahead.is_slow
            found = []
            if select.select([self.fileno], [], [], _ALERT_SECONDS if alert else _IDLE_SECONDS)[0]:
                try:
                    data = os.read(self.fileno, 65_536)
                except OSError:
                    data = b""
                if not data:
                    return  # The terminal is gone; the guard ends the program.
                last_input = time.monotonic()
                found = reader.feed(data)
            elif reader.patience is not None and time.monotonic() - last_input >= reader.patience:
                found = reader.give_up()
            if any(each in _CAN_SYNCHRONIZE for each in found):
                self.process_message(messages.TerminalSupportsSynchronizedOutput())
            if keys := [each for each in found if not isinstance(each, UnknownKey)]:
                typeahead.waiting.extend(keys)
                self._loop.call_soon_threadsafe(self._app.wake)
            if notice := typeahead.look():
                self.write(notice)

    # Textual does these inside the signal handler, draws nothing afterwards, and starts its threads twice.
    def _sigtstp_application(self, *_: object) -> None:
        self._soon(stop=True)

    def _sigcont_application(self, *_: object) -> None:
        if not self._resumed_already:
            self._soon(stop=False)

    def _soon(self, stop: bool) -> None:
        with suppress(RuntimeError):  # The app has ended.
            asyncio.get_running_loop().call_soon_threadsafe(self._leave_and_return, stop)

    def _leave_and_return(self, stop: bool) -> None:
        if not (self._key_thread and self._key_thread.is_alive()):
            return
        self._resumed_already = True
        self._wait_for_the_foreground()
        self.suspend_application_mode()
        if stop:
            os.kill(os.getpid(), signal.SIGSTOP)
            self._wait_for_the_foreground()
        self.resume_application_mode()
        self._resumed_already = False
        self._app.repaint()

    def _wait_for_the_foreground(self) -> None:
        """Returns once we may use the terminal. After `bg`, the kernel stops us again here, until `fg`."""
        while True:
            try:
                termios.tcdrain(self.fileno)
                return
            except termios.error as error:
                if error.args[0] != errno.EINTR:
                    return
