"""Marks the stretches of work that change nothing until they are done, and so can be broken off at any point."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.refusal import Refusal
from engine.speech import say


class Cancelled(BaseException):
    """The GM's Ctrl+C, raised from a signal handler. It is no `Exception`, so that nothing on its way catches it."""


class _State:
    depth = 0


def is_allowed() -> bool:
    return _State.depth > 0


@contextmanager
def allowed() -> Iterator[None]:
    """Lets the work within be cancelled, which the outermost such block turns into a refusal."""
    before = _State.depth
    try:
        try:
            _State.depth = before + 1
            yield
        finally:
            _State.depth = before
    except Cancelled:
        _State.depth = before
        if before:
            raise
        raise Refusal(say("Cancelled; nothing has changed")) from None
