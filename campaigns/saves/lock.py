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


class Busy(Refusal):
    pass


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
        """False too if the folder or the file has been replaced under us."""
        try:
            return bool(self._handles) and all(
                os.path.samestat(os.fstat(handle), (self.folder / name).stat())
                for name, handle in self._handles.items()
            )
        except OSError:
            return False

    def acquire(self) -> None:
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
        """One of the two is enough where the file system refuses the other."""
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
        """Ask the holder to stop, and wait until it has."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(Busy):
                self.acquire()
                return
            with suppress(OSError):
                (self.folder / ".leave").touch()
            time.sleep(0.05)
        with suppress(OSError):
            (self.folder / ".leave").unlink()
        raise Refusal(f"The other holmgang{self._holder()} does not answer; stop it with kill, which loses nothing")

    def is_wanted(self) -> bool:
        return bool(self._handles) and os.path.exists(self.folder / ".leave")

    def release(self) -> None:
        while self._handles:
            os.close(self._handles.popitem()[1])

    def _holder(self) -> str:
        try:
            return f" ({clean((self.folder / '.holder').read_text(errors='replace'))[:40]})"
        except OSError:
            return ""
