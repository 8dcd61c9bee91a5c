"""The few writes on which durability rests."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

_USUAL_MODE = 0o666


class Signature(Struct, frozen=True):
    """What tells whether a file has been written or replaced."""

    inode: int
    modified: int
    size: int


def partial_of(path: Path) -> Path:
    """Returns the name that a file has while it is being written."""
    return path.with_name(f".{path.name}.partial")


def replace_file(path: Path, data: bytes, mode: int = _USUAL_MODE) -> None:
    """Writes a file so that the new contents survive a power cut. If it fails or is cut short, the old ones do."""
    make_folder(path.parent)
    swap_in(path, data, mode=mode)
    sync_folder(path.parent)


def swap_in(path: Path, data: bytes, durable: bool = True, mode: int = _USUAL_MODE) -> None:
    """Writes a file so that a reader finds the old contents or the new.

    After a power cut the new ones may still have the partial's name.
    """
    partial = partial_of(path)
    try:
        if mode != _USUAL_MODE:  # One that was left over would keep its own mode.
            partial.unlink(missing_ok=True)
        _write(partial, data, flags=os.O_TRUNC, durable=durable, mode=mode)
        os.replace(partial, path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
        raise


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Appends at a known offset, so that trying again after a failure writes over the torn part."""
    _write(path, data, offset=offset)


def _write(
    path: Path, data: bytes, *, offset: int = 0, flags: int = 0, durable: bool = True, mode: int = _USUAL_MODE
) -> None:
    file = os.open(path, os.O_WRONLY | os.O_CREAT | flags, mode)
    try:
        done = 0
        while done < len(data):
            done += os.pwrite(file, data[done:], offset + done)
        if durable:
            _sync(file)
    finally:
        os.close(file)


def _sync(handle: int) -> None:
    # On macOS, fsync leaves the data in the drive's cache. Some file systems there refuse the stronger call.
    full_sync = getattr(fcntl, "F_FULLFSYNC", None)
    if full_sync is not None:
        with suppress(OSError):
            fcntl.fcntl(handle, full_sync)
            return
    os.fsync(handle)


def keep_as(path: Path, copy: Path) -> None:
    """Gives the file a second name without writing it again, where the file system can."""
    copy.parent.mkdir(exist_ok=True)
    try:
        os.link(path, copy)
    except FileExistsError:
        pass
    except OSError:
        swap_in(copy, path.read_bytes(), durable=False)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        _sync(handle)
    finally:
        os.close(handle)


def signature(path: Path) -> Signature | None:
    """Returns the file's signature, or None if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return Signature(status.st_ino, status.st_mtime_ns, status.st_size)


def size_of(path: Path) -> int:
    found = signature(path)
    return found.size if found else 0


def unused_path(folder: Path, stem: str, suffix: str = "") -> Path:
    path = folder / f"{stem}{suffix}"
    number = 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def files_in(folder: Path) -> list[str]:
    """Returns the sorted names in the folder, without hidden ones; none if it cannot be read."""
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []


def reason(error: OSError) -> str:
    """Returns the system's words for the error, to go in the middle of a message."""
    return (error.strerror or str(error)).lower()


def fingerprint(data: bytes) -> str:
    import hashlib  # Slow to import, and a campaign opened by name does without.

    return hashlib.sha256(data).hexdigest()[:12]
