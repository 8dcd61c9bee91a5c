"""One saved campaign's folder: what lies where, and which save is the newest good one."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from campaigns.saves import disk, save_file
from campaigns.saves.save import Save
from campaigns.sheets.games import Games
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
    signature: disk.Signature | None = None
    """That of campaign.toml, if the save is what it holds."""


class Folder:
    def __init__(self, path: Path, games: Games) -> None:
        self.path, self.games = path, games
        self.current = path / "campaign.toml"
        self.journal = path / "log.jsonl"
        self.history = path / "history"
        self.snapshots = path / "snapshots"
        self.damaged = path / "damaged"
        self.origin = path / "origin"

    def read_save(self, path: Path) -> Save:
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            raise save_file.Damaged("it is missing") from None
        except PermissionError as error:
            raise Refusal(f"{path}: {disk.reason(error)}") from None
        except OSError as error:
            raise save_file.Damaged(f"it cannot be read ({disk.reason(error)})") from None
        try:
            return save_file.loads(data, self.games)
        except Refusal as refusal:
            raise refusal if isinstance(refusal, save_file.Damaged) else Refusal(f"{path}: {refusal}") from None

    def read_origin(self) -> str:
        """The path of the campaign file that it was made from, or the name of its demo."""
        try:
            return os.fsdecode(self.origin.read_bytes())
        except OSError:
            return ""

    def snapshot_path(self, label: str) -> Path:
        return disk.unused_path(self.snapshots, slug(label), ".toml")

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
        if disk.partial_of(self.current).exists():
            yield disk.partial_of(self.current)
        yield from map(self.revision_path, reversed(self.revisions()))
        yield from (named.path for named in self.named())

    def finish_saving(self) -> None:
        """A save is synced before it gets its name, and the name is not. After a power cut, this gives it."""
        partial = disk.partial_of(self.current)
        with suppress(Refusal, OSError):
            newer, older = self.read_save(partial), self.read_save(self.current)
            if newer.revision > older.revision and newer.comes_from(older.revision):
                disk.keep_as(self.current, self.revision_path(older.revision))
                os.replace(partial, self.current)

    def load(self) -> Loaded:
        """Reads only. A newer format anywhere on the way is refused."""
        try:
            signature = disk.signature(self.current)
            return Loaded(self.read_save(self.current), [], "", signature)
        except save_file.Damaged as damage:
            trouble = f"The save {self.current} could not be used: {damage}."
        damaged = [self.current] if self.current.exists() else []
        for path in self._fallbacks():
            try:
                save = self.read_save(path)
            except save_file.Damaged:
                damaged += [path] if path.parent != self.path else []
                continue
            stands = f"after: {save.did}" if save.did else "at the beginning"
            return Loaded(
                save,
                damaged,
                f"{trouble} Opened the newest good copy, {path.parent.name}/{path.name}, which stands {stands}.",
            )
        return Loaded(None, damaged, f"{trouble} No good copy was found." if damaged or self.journal.exists() else "")
