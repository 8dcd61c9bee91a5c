"""`holmgang run`: the same commands, line by line, for scripts, bots and screen readers."""

import io
import sys
from collections.abc import Callable, Iterator

from referee.conversation import Conversation
from tui.lines import LineReader, Received, printed
from tui.ssh.door import Door


def _read_input() -> bytes:
    """Returns as much as has come, and nothing at the end."""
    stream = sys.stdin.buffer
    return stream.read1(65_536) if isinstance(stream, io.BufferedIOBase) else stream.readline(65_536)


def _lines(read: Callable[[], bytes]) -> Iterator[Received]:
    reader = LineReader()
    while data := read():
        yield from reader.feed(data)
    yield from reader.feed(b"")


def show(lines: list[str]) -> None:
    if lines:
        print(*lines, sep="\n", flush=True)


def warn(lines: list[str]) -> None:
    if lines:
        print(*lines, sep="\n", file=sys.stderr, flush=True)


def run(conversation: Conversation, as_json: bool, door: Door) -> int:
    """Answers standard input until it ends. Returns 1 if any line was refused."""
    refused = False

    def tell_news(change: object) -> None:
        if change:
            show([*conversation.news().log, *conversation.questions()])

    def read() -> bytes:
        """Waits for input. In plain lines, what the players do meanwhile is told at once."""
        if as_json:
            return door.wait_for(_read_input)
        conversation.session.listeners.append(tell_news)
        try:
            return door.wait_for(_read_input)
        finally:
            conversation.session.listeners.remove(tell_news)

    if not as_json:
        show([*conversation.news().log, *conversation.questions()])
    for line, length in _lines(read):
        exchange = conversation.say(line, length, as_json, sleep=door.sleep)
        refused |= bool(exchange.reply.error)
        output, problems = printed(conversation, exchange, as_json)
        warn(problems)
        show(output)
        if conversation.has_quit:
            break
    return int(refused)
