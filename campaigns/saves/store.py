"""A campaign held for writing. Play goes on when the disk fails, and what is waiting is written when it can be."""

import errno
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from campaigns.saves import disk, save_file
from campaigns.saves.folder import Folder, Loaded
from campaigns.saves.history import History
from campaigns.saves.journal import Journal, Step
from campaigns.saves.lock import Busy, Lock
from campaigns.saves.save import Save
from engine.events import Event
from engine.refusal import Refusal
from engine.text import without_host_paths

UNDO_DEPTH = 250
_SITTINGS_KEPT = 50


class Store:
    """The present save of one campaign, with its journal and its history."""

    def __init__(self, folder: Folder, lock: Lock | None, save: Save, loaded: Loaded | None = None) -> None:
        """Without a lock, nothing is ever written. `loaded` is what was found on disk, if it was looked at."""
        self.folder = folder
        self.lock = lock
        self.trouble = ""
        """Why the last save did not reach the disk; empty when it did."""
        self.origin = folder.read_origin()
        self._writer = save_file.Writer()
        self._files: dict[Path, bytes] = {}
        self._to_set_aside = list(loaded.damaged) if loaded else []
        self.carry_on_from(save, loaded.signature if loaded else None)

    def carry_on_from(self, save: Save, signature: disk.Signature | None) -> None:
        """Starts a sitting from the save. `signature` is that of campaign.toml if it holds this very save."""
        self.save = save
        self.journal = Journal(self.folder.journal, save.log_end, self.folder.games.events(save.world.rules))
        self.history = History(self.folder, self._writer.dumps)
        self._signature = signature
        self._written = save if signature else None
        """The save that campaign.toml holds."""
        self._previous = 0
        self._sitting_start = 0
        """The first revision of this sitting; 0 until something has been committed."""

    def commit(self, save: Save, steps: Sequence[Step[Event]] = ()) -> None:
        """Makes `save` the present state. Its log continues from its own `log_end` with `steps`."""
        before = self.save
        earlier_sittings = before.lineage or (0, before.revision)
        if self._sitting_start:
            revision = before.revision + 1
            earlier_sittings = earlier_sittings[:-2]
        else:
            revision = self._sitting_start = self._leap_ahead()
        self.journal.pass_over_others()
        log_end = self.journal.append(steps, save.log_end)
        self.save = replace(
            save,
            revision=revision,
            log_end=log_end,
            log_mark=self.journal.mark(log_end),
            undo=save.undo[-UNDO_DEPTH:],
            lineage=(*earlier_sittings, self._sitting_start, revision)[-2 * _SITTINGS_KEPT :],
            label="",
        )
        self._previous = before.revision
        self.history.remember(before)
        self.history.forget_all_but(self._wanted())
        self.flush()

    def _leap_ahead(self) -> int:
        """Returns a sitting's first revision. It is picked by chance, so that two copies never use the same number."""
        highest = max([self.save.revision, *self.history.on_disk])
        return highest + 2 + int.from_bytes(os.urandom(3))

    def _wanted(self) -> set[int]:
        # The one before is there to fall back on, even where undo would pass it by.
        return {self.save.revision, self._previous, *self.save.undo, *self.save.redo} - {0}

    def earlier(self, revision: int) -> Save | None:
        """Returns the save with that revision, or None if it is lost or damaged."""
        return self.history.in_memory(revision) or self.read(self.folder.revision_path(revision))

    def read(self, path: Path) -> Save | None:
        """Returns the save in that file. A damaged one is set aside, and gives None."""
        try:
            return self.folder.read_save(path)
        except save_file.Damaged:
            self._to_set_aside.append(path)
            self.flush()
            return None

    def log(self) -> Iterator[Step[Event]]:
        """Yields the steps that led to the present, newest first."""
        return self.journal.newest_first(self.save.log_end)

    def write_file(self, path: Path, data: bytes) -> None:
        """Has the next flush write the file."""
        self._files[path] = data

    def write_now(self, path: Path, data: bytes) -> None:
        """Writes the file at once, and refuses if the disk does."""
        self.flush()
        try:
            if self.lock is None or self.trouble:
                raise OSError(self.trouble or "the campaign is open for reading only")
            self._making_room(lambda: disk.replace_file(path, data))
        except OSError as error:
            raise Refusal(f"That could not be written: {disk.reason(error)}") from None

    def snapshot(self, label: str, save: Save | None = None) -> bytes:
        """Returns the contents of a snapshot of that save, or of the present."""
        return self._writer.dumps(replace(save or self.save, label=label, undo=(), redo=()))

    def waiting_files(self) -> list[Path]:
        return list(self._files)

    def stranger(self) -> Loaded | None:
        """Returns what campaign.toml holds, if that is a whole save which this program has not read or written."""
        signature = disk.signature(self.folder.current)
        if signature == self._signature or self.lock is None:
            return None
        try:
            found = self.folder.read_save(self.folder.current)
        except save_file.Damaged:
            self._to_set_aside.append(self.folder.current)
            self._signature = self._written = None
            self.history.look_again()
            return None
        if self._written and (found.revision, found.log_end) == (self._written.revision, self._written.log_end):
            self._signature = signature  # Touched, or copied back as it was.
            return None
        return Loaded(found, [], "", signature)

    def flush(self) -> None:
        """Writes all that is waiting. If the disk refuses, `trouble` says why."""
        lock = self.lock
        if lock is None:
            return
        try:
            self._making_room(lambda: self._write(lock))
        except OSError as error:
            self.trouble = disk.reason(error)
        except Refusal as refusal:
            reason = without_host_paths(str(refusal), str(self.folder.path))  # Players are shown it too.
            self.trouble = "another holmgang holds the campaign" if isinstance(refusal, Busy) else reason
        else:
            self.trouble = ""
            self.history.write(self._wanted())

    def _making_room(self, write: Callable[[], None]) -> None:
        """Writes. On a full disk the oldest undo states give way, and if that is not enough they stay in memory."""
        given_up: list[int] = []
        while True:
            try:
                write()
                break
            except OSError as error:
                if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                    raise
                oldest = self.history.give_way(tried=given_up)
                if not oldest:
                    raise
                given_up += oldest
        if given_up:
            self.history.abandon(given_up)
            undo = tuple(revision for revision in self.save.undo if revision not in given_up)
            self.save = self._written = replace(self.save, undo=undo)

    def _write(self, lock: Lock) -> None:
        if not lock.held:
            lock.acquire()
            self.history.look_again()
        if self.origin and not self.folder.origin.exists():
            disk.replace_file(self.folder.origin, os.fsencode(self.origin))
        self._keep_late_stranger()
        while self._to_set_aside:
            self._set_aside(self._to_set_aside[-1])
            self._to_set_aside.pop()
        # The save goes last: until it is in place, whatever else was written is ignored.
        self.journal.flush()
        if self._written is not self.save:
            self._write_save()
        for path in list(self._files):
            path.parent.mkdir(exist_ok=True)
            disk.swap_in(path, self._files[path], durable=False)
            del self._files[path]

    def _keep_late_stranger(self) -> None:
        """Keeps as a snapshot another copy's save that came too late to be taken up."""
        found = self.stranger()
        if found and found.save:
            label = f"another copy, revision {found.save.revision}"
            disk.replace_file(self.folder.snapshot_path(label), self.snapshot(label, found.save))
            self._signature = found.signature
            self._written = None

    def _write_save(self) -> None:
        data = self._writer.dumps(self.save)
        if self._written and self._written.revision in self._wanted():
            self.history.keep_current(self._written.revision)
        disk.swap_in(self.folder.current, data)
        if self._written is None:
            disk.sync_folder(self.folder.path)
        self._signature = disk.signature(self.folder.current)
        self._written = self.save

    def _set_aside(self, path: Path) -> None:
        if path.exists():
            disk.make_folder(self.folder.damaged)
            path.rename(disk.unused_path(self.folder.damaged, path.stem, path.suffix))
            self.history.look_again()

    @property
    def loss(self) -> str:
        """What to say on leaving, if the disk is behind."""
        return f"NOT SAVED: {self.trouble}. The last changes are not on disk" if self.trouble else ""

    def is_wanted(self) -> bool:
        """Whether another login asks to take the campaign over."""
        lock = self.lock
        return lock is not None and lock.is_wanted()

    def keep_spare(self) -> None:
        """Writes a second copy of the present, which outlasts damage to the first or a copy laid over it."""
        written = self._written
        if self.lock and written and self._sitting_start:
            with suppress(OSError):
                self.history.keep(written.revision, save_file.Writer().dumps(written))

    def close(self) -> None:
        if self.lock:
            if self.trouble:
                self.flush()
            self.keep_spare()
            self.lock.release()
            self.lock = None
