"""One writer to a campaign, and a way for a new login to take over from an old one."""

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
    """The kernel's lock on the folder itself, which needs no writable disk and ends with the process."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._handle: int | None = None

    @property
    def held(self) -> bool:
        """False too if the folder has been replaced under us."""
        try:
            return self._handle is not None and os.path.samestat(os.fstat(self._handle), self.folder.stat())
        except OSError:
            return False

    def acquire(self) -> None:
        disk.make_folder(self.folder)
        handle = os.open(self.folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(handle)
            if isinstance(error, BlockingIOError):
                raise Busy(f"The campaign is open in another holmgang{self._holder()}") from None
            raise
        with suppress(OSError):
            (self.folder / ".leave").unlink(missing_ok=True)
            (self.folder / ".holder").write_text(f"process {os.getpid()}")
        self.release()
        self._handle = handle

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
        return self._handle is not None and os.path.exists(self.folder / ".leave")

    def release(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None

    def _holder(self) -> str:
        try:
            return f" ({clean((self.folder / '.holder').read_text(errors='replace'))[:40]})"
        except OSError:
            return ""
