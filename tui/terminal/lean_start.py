"""What the full screen leaves out of its start, for time and memory."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

_PALETTE_NAMES = ("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider")


@contextmanager
def _in_place_of(name: str, stand_in: ModuleType | None) -> Iterator[None]:
    """Has an import of that name give the stand-in, or with None fail. Afterwards it can be imported as ever."""
    if name in sys.modules:
        yield
        return
    sys.modules[name] = stand_in  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[name]


def import_asyncio_without_tls() -> None:
    # asyncio takes the ssl module if there is one. Nothing here speaks TLS, and OpenSSL is a tenth of our memory.
    with _in_place_of("ssl", None):
        import_module("asyncio")


def import_textual_without_its_palette() -> None:
    # The command palette is switched off, yet it and its widgets would take a twelfth of the start.
    palette = ModuleType("textual.command")
    vars(palette).update(dict.fromkeys(_PALETTE_NAMES, object))
    with _in_place_of("textual.command", palette):
        import_module("textual.app")


def give_threads_small_stacks() -> None:
    # Ours only read, write and wait. The usual 8 MB each would count against a limit on address space.
    threading.stack_size(1 << 20)


def stop_collecting_garbage() -> None:
    # Start-up makes little of it, and looking for it takes a twentieth of the time.
    gc.disable()
