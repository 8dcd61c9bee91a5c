"""One saved campaign's folder: what lies where, and which save is the newest good one."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from campaigns.saves import disk, save_file
from campaigns.saves.save import Save
from campaigns.sheets.games import Games
from engine.refusal import Refusal
from engine.text import loose_words

_PORT_NAMES = [f"{port}{number}" for port in ("com", "lpt") for number in range(10)]
_RESERVED_ON_WINDOWS = {"con", "prn", "aux", "nul", *_PORT_NAMES}


def slug(name: str) -> str:
    """Returns a file name that stays in its folder on any system, whatever the name was."""
    text = "-".join(loose_words(name))
    if not text or text in _RESERVED_ON_WINDOWS or len(text.encode()) > 120:
        checksum = zlib.crc32(name.casefold().encode(errors="replace"))
        text = f"{text[:30]}-{checksum:08x}".lstrip("-")
    return text


class NamedSnapshot(Struct, frozen=True):
    label: str
    taken: datetime
    path: Path


class Loaded(Struct, frozen=True):
    """What was found in a folder: the newest good save, and the damaged files on the way to it."""

    save: Save | None
    damaged: list[Path]
    account: str
    """What was wrong and what was opened instead; empty if all was well."""
    signature: disk.Signature | None = None
    """That of campaign.toml, if the save is what it holds."""


class Folder:
    """The paths of one saved campaign, and the reading of its saves."""

    def __init__(self, path: Path, games: Games) -> None:
        self.path = path
        self.games = games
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
        except save_file.Damaged:
            raise
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None

    def read_origin(self) -> str:
        """Returns the path of the campaign file that it was made from, or the name of its demo."""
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
        """Returns the snapshots, newest first."""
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
        """Gives its name to a whole save that a power cut left without it, since the name is not synced."""
        partial = disk.partial_of(self.current)
        with suppress(Refusal, OSError):
            newer = self.read_save(partial)
            older = self.read_save(self.current)
            if newer.revision > older.revision and newer.comes_from(older.revision):
                disk.keep_as(self.current, self.revision_path(older.revision))
                os.replace(partial, self.current)

    def load(self) -> Loaded:
        """Finds the newest good save, and writes nothing. A newer format anywhere on the way is refused."""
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
                if path != disk.partial_of(self.current):
                    damaged.append(path)
                continue
            stands = f"after: {save.did}" if save.did else "at the beginning"
            return Loaded(
                save,
                damaged,
                f"{trouble} Opened the newest good copy, {path.parent.name}/{path.name}, which stands {stands}.",
            )
        was_ever_saved = damaged or self.journal.exists()
        return Loaded(None, damaged, f"{trouble} No good copy was found." if was_ever_saved else "")
