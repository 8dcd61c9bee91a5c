"""What a terminal's own driver does for a program that reads lines. Over ssh, nothing else stands in its place."""

from engine import limits
from tui.keys import Key, KeyReader

_RUB_OUT = "\b \b"


class TypingLine:
    """The line that is being typed on a terminal without a screen, with its echo and its erasing."""

    def __init__(self) -> None:
        self._keys = KeyReader(longest_paste=0)
        self._typed = ""
        self._finished = ""
        self.has_ended = False
        """Whether Ctrl+C or Ctrl+D has been typed."""

    def feed(self, data: bytes) -> str:
        """Takes the terminal's bytes, and returns their echo."""
        return "".join([self._press(key.name) for key in self._keys.feed(data) if isinstance(key, Key)])

    def take_finished(self) -> bytes:
        """Returns the lines that have been entered since the last call."""
        finished = self._finished
        self._finished = ""
        return finished.encode()

    def _press(self, key: str) -> str:
        if self.has_ended:
            return ""
        match key:
            case "ctrl+c" | "ctrl+d":
                self.has_ended = True
            case "enter":
                self._finished += self._typed + "\n"
                self._typed = ""
                return "\r\n"
            case "backspace" if self._typed:
                self._typed = self._typed[:-1]
                return _RUB_OUT
            case "ctrl+u":
                erased = len(self._typed)
                self._typed = ""
                return _RUB_OUT * erased
            case _ if len(key) == 1 and len(self._typed) <= limits.LINE:  # One too many, so that it is refused.
                self._typed += key
                return key
        return ""
