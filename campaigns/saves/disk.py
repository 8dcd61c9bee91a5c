"""The few writes on which durability rests."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

Signature = tuple[int, int, int]


def partial_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.partial")


def replace_file(path: Path, data: bytes, mode: int = 0o666) -> None:
    """After this returns the new contents survive a power cut; if it fails or is cut short, the old ones do."""
    make_folder(path.parent)
    swap_in(path, data, mode=mode)
    sync_folder(path.parent)


def swap_in(path: Path, data: bytes, durable: bool = True, mode: int = 0o666) -> None:
    """A reader finds the old contents or the new. After a power cut the new ones may still have the partial's name."""
    partial = partial_of(path)
    try:
        if mode != 0o666:  # One that was left over would keep its own mode.
            partial.unlink(missing_ok=True)
        _write(partial, data, 0, os.O_TRUNC, durable, mode)
        os.replace(partial, path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
        raise


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Appends at a known place, so that trying again after a failure writes over the torn part."""
    _write(path, data, offset, 0, True, 0o666)


def _write(path: Path, data: bytes, offset: int, flags: int, durable: bool, mode: int) -> None:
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
    if (full_sync := getattr(fcntl, "F_FULLFSYNC", None)) is not None:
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
    """Differs once the file has been written or replaced. None if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def size_of(path: Path) -> int:
    return (signature(path) or (0, 0, 0))[2]


def unused_path(folder: Path, stem: str, suffix: str = "") -> Path:
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def files_in(folder: Path) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def fingerprint(data: bytes) -> str:
    import hashlib  # Slow to import, and a campaign opened by name does without.

    return hashlib.sha256(data).hexdigest()[:12]
