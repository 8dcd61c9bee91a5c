"""Line mode's input and output, for `holmgang run` and for a seat without a terminal."""

import codecs
import json
from typing import NamedTuple

from engine import limits
from engine.speech import say
from referee.conversation import Conversation, Exchange

_KEPT_BYTES = limits.LINE * 8


class Received(NamedTuple):
    """One line of input."""

    text: str
    length: int = 0
    """That of the whole line, where only its start has been kept."""


class LineReader:
    """Cuts bytes into lines, leaving out blank ones and comments. An endless line takes little room."""

    def __init__(self) -> None:
        self._kept = b""
        self._length = 0
        self._counter = codecs.getincrementaldecoder("utf-8")(errors="replace")

    def feed(self, data: bytes) -> list[Received]:
        """Returns the lines that the data completes. No data means the end of the input."""
        *ended, rest = (data or b"\n").split(b"\n")
        lines = []
        for part in ended:
            self._take(part)
            lines.append(self._finish())
        self._take(rest)
        return [line for line in lines if line.text and not line.text.startswith("#")]

    def _take(self, part: bytes) -> None:
        self._kept += part[: _KEPT_BYTES - len(self._kept)]
        self._length += len(self._counter.decode(part.removesuffix(b"\r")))

    def _finish(self) -> Received:
        data = self._kept
        length = self._length
        self._kept = b""
        self._length = 0
        self._counter.reset()
        if len(data) == _KEPT_BYTES:
            return Received(data.decode(errors="ignore").strip() or "…", length)
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
        return Received(text.lstrip("\ufeff").strip())


class Printed(NamedTuple):
    """The lines that answer one line: those for standard output, and those for standard error."""

    output: list[str]
    problems: list[str]


def printed(conversation: Conversation, exchange: Exchange, as_json: bool) -> Printed:
    if as_json:
        return Printed([json.dumps(conversation.as_json(exchange))], [])
    problems = []
    if exchange.reply.error:
        problems.append(say("Refused: {reason}", reason=exchange.reply.error))
    if trouble := conversation.session.store.trouble:
        problems.append(say("NOT SAVED: {reason}", reason=trouble))
    return Printed([*exchange.log, *conversation.questions()], problems)
