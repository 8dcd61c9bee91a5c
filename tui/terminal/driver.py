"""Textual's terminal driver, with input that survives stray bytes and a closed terminal."""

import codecs
import os
import select
import time

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_SETTLE_SECONDS = 0.05
_IDLE_SECONDS = 0.25


class LenientDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        parser, decode = XTermParser(), codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        last_input = 0.0
        while not self.exit_event.is_set():
            # Just after input, a lone Esc may be waiting to be told from the start of a sequence.
            wait = _SETTLE_SECONDS if time.monotonic() - last_input < 1 else _IDLE_SECONDS
            if select.select([self.fileno], [], [], wait)[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except OSError:
                    data = b""
                if not data:
                    return  # The terminal is gone; the guard ends the program.
                last_input, text = time.monotonic(), decode(data)
                for event in parser.feed(text) if text else ():
                    self.process_message(event)
            for event in parser.tick():
                self.process_message(event)
