"""Collecting garbage between keys. Every paint leaves cycles, and looking for them took a sixth of a command."""

import asyncio
import gc

_PAUSE_SECONDS = 0.1
_WORTH_A_SWEEP = 1_000
"""A number of new objects."""
_WITHOUT_A_PAUSE = (10_000, 2, 2)
"""Python's own thresholds, for when the keys never stop."""


class Sweeper:
    """Collects garbage once the screen has been still for a moment."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._due: asyncio.TimerHandle | None = None

    def begin(self) -> None:
        """Ends the start, during which nothing is collected."""
        gc.collect()
        gc.freeze()  # What is left stays for good, and need not be looked through again.
        gc.set_threshold(*_WITHOUT_A_PAUSE)
        gc.enable()

    def wait_for_a_pause(self) -> None:
        if self._due:
            self._due.cancel()
        self._due = self._loop.call_later(_PAUSE_SECONDS, self._sweep)

    def _sweep(self) -> None:
        new_objects, *partial_collections = gc.get_count()
        if gc.isenabled() and (new_objects > _WORTH_A_SWEEP or any(partial_collections)):
            gc.collect()
