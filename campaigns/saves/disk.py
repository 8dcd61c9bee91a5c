"""The few writes on which durability rests."""

import os
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """After this returns the new contents survive a power cut; if it fails or is cut short, the old ones do."""
    make_folder(path.parent)
    partial = path.with_name(f".{path.name}.partial")
    try:
        _write(partial, data, 0, os.O_TRUNC)
        os.replace(partial, path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
        raise
    sync_folder(path.parent)


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Appends at a known place, so that trying again after a failure writes over the torn part."""
    _write(path, data, offset, 0)


def _write(path: Path, data: bytes, offset: int, flags: int) -> None:
    file = os.open(path, os.O_WRONLY | os.O_CREAT | flags, 0o666)
    try:
        done = 0
        while done < len(data):
            done += os.pwrite(file, data[done:], offset + done)
        os.fsync(file)
    finally:
        os.close(file)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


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
