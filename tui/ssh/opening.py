"""What there is to know of a door while it is open."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import asyncio


class Opening(NamedTuple):
    """Where an open door listens, and the task that serves it."""

    host: str
    """As players are to name it."""
    port: int
    is_local: bool
    fingerprint: str
    serving: "asyncio.Task[None]"
