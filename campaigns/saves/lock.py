"""One writer to a campaign, and a way for a new login to take over from an old one."""

import errno
import fcntl
import os
import time
from contextlib import suppress
from pathlib import Path

from campaigns.saves import disk
from engine.refusal import Refusal
from engine.text import clean

PATIENCE_SECONDS = 5
_LINGER_SECONDS = 0.5
_LOOK_EVERY = 0.05


class Busy(Refusal):
    """Another program holds the campaign."""


class Lock:
    """The kernel's locks, which end with the process.

    The one on a file reaches across NFS clients. The one on the folder needs no writable disk, and is the one that
    version 1.0 looks for.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._handles: dict[str, int] = {}

    @property
    def held(self) -> bool:
        """Whether we hold the lock, and neither the folder nor the file has been replaced under us."""
        try:
            return bool(self._handles) and all(
                os.path.samestat(os.fstat(handle), (self.folder / name).stat())
                for name, handle in self._handles.items()
            )
        except OSError:
            return False

    def acquire_patiently(self) -> None:
        """Takes the lock, waiting a moment for a holder that has just been killed.

        A child that it was starting, such as a forecast's worker, shares the lock until its own program is loaded.
        """
        for _ in range(round(_LINGER_SECONDS / _LOOK_EVERY)):
            with suppress(Busy):
                self.acquire()
                return
            time.sleep(_LOOK_EVERY)
        self.acquire()

    def acquire(self) -> None:
        """Takes the lock, or refuses at once."""
        disk.make_folder(self.folder)
        self.release()
        try:
            self._lock(".", os.O_RDONLY)
            self._lock(".lock", os.O_RDWR | os.O_CREAT)
        except BlockingIOError:
            self.release()
            raise Busy(f"The campaign is open in another holmgang{self._holder()}") from None
        if not self._handles:
            raise OSError(errno.ENOLCK, "the folder cannot be locked")
        with suppress(OSError):
            (self.folder / ".leave").unlink(missing_ok=True)
            (self.folder / ".holder").write_text(f"process {os.getpid()}")

    def _lock(self, name: str, flags: int) -> None:
        """Takes one of the two locks. One is enough where the file system refuses the other."""
        handle = None
        try:
            handle = os.open(self.folder / name, flags, 0o666)
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if handle is not None:
                os.close(handle)
            if isinstance(error, BlockingIOError):
                raise
        else:
            self._handles[name] = handle

    def take_over(self) -> None:
        """Asks the holder to stop, and takes the lock once it has."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(Busy):
                self.acquire()
                return
            with suppress(OSError):
                (self.folder / ".leave").touch()
            time.sleep(_LOOK_EVERY)
        with suppress(OSError):
            (self.folder / ".leave").unlink()
        raise Refusal(f"The other holmgang{self._holder()} does not answer; stop it with kill, which loses nothing")

    def is_wanted(self) -> bool:
        """Whether another login asks to take over."""
        return bool(self._handles) and os.path.exists(self.folder / ".leave")

    def release(self) -> None:
        while self._handles:
            os.close(self._handles.popitem()[1])

    def _holder(self) -> str:
        """Returns the holder's process in brackets, for a message."""
        try:
            holder = (self.folder / ".holder").read_text(errors="replace")
        except OSError:
            return ""
        return f" ({clean(holder)[:40]})"
