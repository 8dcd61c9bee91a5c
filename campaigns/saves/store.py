"""A campaign held for writing. Play goes on when the disk fails, and what is waiting is written when it can be."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from campaigns.saves import disk, save_file
from campaigns.saves.folder import Folder, read_save
from campaigns.saves.journal import Entry, Journal
from campaigns.saves.lock import Busy, Lock
from campaigns.saves.save import Save
from engine.refusal import Refusal

UNDO_DEPTH = 250
_KEPT_IN_MEMORY = 8


class Store:
    def __init__(self, folder: Folder, lock: Lock | None, save: Save, damaged: Sequence[Path] = ()) -> None:
        """Without a lock, nothing is ever written."""
        self.folder, self.lock, self.save = folder, lock, save
        self.trouble = ""
        """Why the last save did not reach the disk; empty when it did."""
        self._journal = Journal(folder.journal, save.log_end)
        self._writer = save_file.Writer()
        self._on_disk = set(folder.revisions())
        self._last_revision = max([save.revision, *self._on_disk])
        self._recent = {save.revision: save}
        self._unwritten: dict[int, Save] = {}
        self._files: dict[Path, bytes] = {}
        self._to_set_aside = list(damaged)

    def commit(self, save: Save, entries: Sequence[Entry] = ()) -> None:
        """Make `save` the present state. Its log continues from its own `log_end` with `entries`."""
        if self.save.revision not in self._on_disk and self.save.revision in save.undo:
            self._unwritten[self.save.revision] = self.save
        self._last_revision += 1
        log_end = self._journal.append(entries, save.log_end)
        self.save = replace(save, revision=self._last_revision, log_end=log_end, undo=save.undo[-UNDO_DEPTH:], label="")
        self._unwritten[self.save.revision] = self._recent[self.save.revision] = self.save
        if len(self._recent) > _KEPT_IN_MEMORY:
            del self._recent[min(self._recent)]
        for revision in self._unwritten.keys() - self._wanted():
            del self._unwritten[revision]
        self.flush()

    def earlier(self, revision: int) -> Save | None:
        """None if it is lost or damaged."""
        return (
            self._recent.get(revision)
            or self._unwritten.get(revision)
            or self.read(self.folder.revision_path(revision))
        )

    def read(self, path: Path) -> Save | None:
        try:
            return read_save(path)
        except save_file.Damaged:
            self._to_set_aside.append(path)
            self.flush()
            return None

    @property
    def log_is_cut_short(self) -> bool:
        return self._journal.is_cut_short

    def log(self) -> Iterator[Entry]:
        """Newest first."""
        return self._journal.newest_first(self.save.log_end)

    def write_file(self, path: Path, data: bytes) -> None:
        """With the next flush."""
        self._files[path] = data

    def write_now(self, path: Path, data: bytes) -> None:
        """Refuses if the disk does."""
        self.write_file(path, data)
        self.flush()
        if self._files.pop(path, None) is not None:
            raise Refusal(f"That could not be written: {self.trouble or 'the campaign is open for reading only'}")

    def snapshot(self, label: str) -> bytes:
        return self._writer.dumps(replace(self.save, label=label, undo=(), redo=()))

    def waiting_files(self) -> list[Path]:
        return list(self._files)

    def flush(self) -> None:
        if self.lock is None:
            return
        try:
            self._write(self.lock)
        except OSError as error:
            self.trouble = disk.reason(error)
        except Busy:
            self.trouble = "another holmgang holds the campaign"
        else:
            self.trouble = ""
            self._prune()

    def _write(self, lock: Lock) -> None:
        if not lock.held:
            lock.acquire()
            # Someone else may have saved here while we could not.
            self._to_set_aside.append(self.folder.current)
            self._unwritten[self.save.revision] = self.save
        while self._to_set_aside:
            self._set_aside(self._to_set_aside[-1])
            self._to_set_aside.pop()
        # The snapshot goes last: until it is in place, whatever else was written is ignored.
        self._journal.flush()
        for path in list(self._files):
            disk.replace_file(path, self._files[path])
            del self._files[path]
        for revision in sorted(self._unwritten):
            data = self._writer.dumps(self._unwritten[revision])
            disk.replace_file(self.folder.revision_path(revision), data)
            self._on_disk.add(revision)
            if revision == self.save.revision:
                disk.replace_file(self.folder.current, data)
            del self._unwritten[revision]

    def _set_aside(self, path: Path) -> None:
        if path.exists():
            disk.make_folder(self.folder.damaged)
            path.rename(disk.unused_path(self.folder.damaged, path.stem, path.suffix))

    def _wanted(self) -> set[int]:
        return {self.save.revision, *self.save.undo, *self.save.redo}

    def _prune(self) -> None:
        for revision in self._on_disk - self._wanted():
            with suppress(OSError):
                self.folder.revision_path(revision).unlink(missing_ok=True)
                self._on_disk.remove(revision)

    @property
    def loss(self) -> str:
        """What to say on leaving, if the disk is behind."""
        return f"NOT SAVED: {self.trouble}. The last changes are not on disk" if self.trouble else ""

    def is_wanted(self) -> bool:
        """Whether another login asks to take the campaign over."""
        lock = self.lock
        return lock is not None and lock.is_wanted()

    def close(self) -> None:
        if self.lock:
            if self.trouble:
                self.flush()
            self.lock.release()
            self.lock = None
