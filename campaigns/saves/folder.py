"""One saved campaign's folder: what lies where, and which save is the newest good one."""

import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from campaigns.saves import disk, save_file
from campaigns.saves.save import Save
from engine.refusal import Refusal
from engine.text import loose_words

_RESERVED = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


def slug(name: str) -> str:
    """A file name that stays in its folder on any system, whatever the name was."""
    text = "-".join(loose_words(name))
    if not text or text in _RESERVED or len(text.encode()) > 120:
        text = f"{text[:30]}-{zlib.crc32(name.casefold().encode(errors='replace')):08x}".lstrip("-")
    return text


class NamedSnapshot(NamedTuple):
    label: str
    taken: datetime
    path: Path


class Loaded(NamedTuple):
    save: Save | None
    damaged: list[Path]
    account: str
    """What was wrong and what was opened instead; empty if all was well."""


def read_save(path: Path) -> Save:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise save_file.Damaged("it is missing") from None
    except PermissionError as error:
        raise Refusal(f"{path}: {disk.reason(error)}") from None
    except OSError as error:
        raise save_file.Damaged(f"it cannot be read ({disk.reason(error)})") from None
    try:
        return save_file.loads(data)
    except Refusal as refusal:
        raise refusal if isinstance(refusal, save_file.Damaged) else Refusal(f"{path}: {refusal}") from None


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.current = path / "campaign.toml"
        self.journal = path / "log.jsonl"
        self.history = path / "history"
        self.snapshots = path / "snapshots"
        self.damaged = path / "damaged"
        self.origin = path / "origin"

    def revision_path(self, revision: int) -> Path:
        return self.history / f"{revision}.toml"

    def revisions(self) -> list[int]:
        stems = [name.removesuffix(".toml") for name in disk.files_in(self.history)]
        return sorted(int(stem) for stem in stems if stem.isascii() and stem.isdigit())

    def named(self) -> list[NamedSnapshot]:
        """Newest first."""
        found = []
        for name in disk.files_in(self.snapshots):
            path = self.snapshots / name
            try:
                with path.open("rb") as file:
                    label = save_file.label_of(file.read(1_000))
                found.append(NamedSnapshot(label or path.stem, datetime.fromtimestamp(path.stat().st_mtime), path))
            except OSError:
                continue
        return sorted(found, key=lambda named: (named.taken, named.label), reverse=True)

    def _fallbacks(self) -> Iterator[Path]:
        yield from map(self.revision_path, reversed(self.revisions()))
        yield from (named.path for named in self.named())

    def load(self) -> Loaded:
        """Reads only. A newer format anywhere on the way is refused."""
        try:
            return Loaded(read_save(self.current), [], "")
        except save_file.Damaged as damage:
            trouble = f"The save {self.current} could not be used: {damage}."
        damaged = [self.current] if self.current.exists() else []
        for path in self._fallbacks():
            try:
                save = read_save(path)
            except save_file.Damaged:
                damaged.append(path)
                continue
            stands = f"after: {save.did}" if save.did else "at the beginning"
            return Loaded(
                save,
                damaged,
                f"{trouble} Opened the newest good copy, {path.parent.name}/{path.name}, which stands {stands}.",
            )
        return Loaded(None, damaged, f"{trouble} No good copy was found." if damaged or self.journal.exists() else "")
