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

UNDO_DEPTH = 250
_SITTINGS_KEPT = 50


class Store:
    def __init__(self, folder: Folder, lock: Lock | None, save: Save, loaded: Loaded | None = None) -> None:
        """Without a lock, nothing is ever written. `loaded` is what was found on disk, if it was looked at."""
        self.folder, self.lock = folder, lock
        self.trouble = ""
        """Why the last save did not reach the disk; empty when it did."""
        self.origin = folder.read_origin()
        self._writer = save_file.Writer()
        self._files: dict[Path, bytes] = {}
        self._to_set_aside = list(loaded.damaged) if loaded else []
        self.carry_on_from(save, loaded.signature if loaded else None)

    def carry_on_from(self, save: Save, signature: disk.Signature | None) -> None:
        """`signature` is that of campaign.toml if it holds this very save."""
        self.save = save
        self.journal = Journal(self.folder.journal, save.log_end, self.folder.games.events(save.world.rules))
        self.history = History(self.folder, self._writer.dumps)
        self._signature, self._written = signature, save if signature else None
        self._previous, self._sitting = 0, 0

    def commit(self, save: Save, steps: Sequence[Step[Event]] = ()) -> None:
        """Make `save` the present state. Its log continues from its own `log_end` with `steps`."""
        before = self.save
        lineage = before.lineage or (0, before.revision)
        if self._sitting:
            revision, lineage = before.revision + 1, lineage[:-2]
        else:
            # Each sitting leaps ahead by chance, so that two copies of a campaign never use the same number.
            revision = self._sitting = max([before.revision, *self.history.on_disk]) + 2 + int.from_bytes(os.urandom(3))
        self.journal.pass_over_others()
        log_end = self.journal.append(steps, save.log_end)
        self.save = replace(
            save,
            revision=revision,
            log_end=log_end,
            log_mark=self.journal.mark(log_end),
            undo=save.undo[-UNDO_DEPTH:],
            lineage=(*lineage, self._sitting, revision)[-2 * _SITTINGS_KEPT :],
            label="",
        )
        self._previous = before.revision
        self.history.remember(before)
        self.history.forget_all_but(self._wanted())
        self.flush()

    def _wanted(self) -> set[int]:
        # The one before is there to fall back on, even where undo would pass it by.
        return {self.save.revision, self._previous, *self.save.undo, *self.save.redo} - {0}

    def earlier(self, revision: int) -> Save | None:
        """None if it is lost or damaged."""
        return self.history.in_memory(revision) or self.read(self.folder.revision_path(revision))

    def read(self, path: Path) -> Save | None:
        try:
            return self.folder.read_save(path)
        except save_file.Damaged:
            self._to_set_aside.append(path)
            self.flush()
            return None

    def log(self) -> Iterator[Step[Event]]:
        """Newest first."""
        return self.journal.newest_first(self.save.log_end)

    def write_file(self, path: Path, data: bytes) -> None:
        """With the next flush."""
        self._files[path] = data

    def write_now(self, path: Path, data: bytes) -> None:
        """Refuses if the disk does."""
        self.flush()
        try:
            if self.lock is None or self.trouble:
                raise OSError(self.trouble or "the campaign is open for reading only")
            self._making_room(lambda: disk.replace_file(path, data))
        except OSError as error:
            raise Refusal(f"That could not be written: {disk.reason(error)}") from None

    def snapshot(self, label: str, save: Save | None = None) -> bytes:
        return self._writer.dumps(replace(save or self.save, label=label, undo=(), redo=()))

    def waiting_files(self) -> list[Path]:
        return list(self._files)

    def stranger(self) -> Loaded | None:
        """What campaign.toml holds, if that is a whole save which this program has not read or written."""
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
        if (lock := self.lock) is None:
            return
        try:
            self._making_room(lambda: self._write(lock))
        except OSError as error:
            self.trouble = disk.reason(error)
        except Refusal as refusal:
            reason = str(refusal).replace(f"{self.folder.path}/", "")  # Players are shown it too.
            self.trouble = "another holmgang holds the campaign" if isinstance(refusal, Busy) else reason
        else:
            self.trouble = ""
            self.history.write(self._wanted())

    def _making_room(self, write: Callable[[], None]) -> None:
        """On a full disk, the oldest undo states give way. If even that is not enough, they are kept in memory."""
        given_up: list[int] = []
        while True:
            try:
                write()
                break
            except OSError as error:
                if error.errno not in (errno.ENOSPC, errno.EDQUOT) or not (more := self.history.give_way()):
                    raise
                given_up += more
        if given_up:
            self.history.abandon(given_up)
            self.save = self._written = replace(self.save, undo=tuple(r for r in self.save.undo if r not in given_up))

    def _write(self, lock: Lock) -> None:
        if not lock.held:
            lock.acquire()
            self.history.look_again()
        if self.origin and not self.folder.origin.exists():
            disk.replace_file(self.folder.origin, os.fsencode(self.origin))
        if (found := self.stranger()) and found.save:  # It came too late to be taken up, and must not be lost.
            label = f"another copy, revision {found.save.revision}"
            disk.replace_file(self.folder.snapshot_path(label), self.snapshot(label, found.save))
            self._signature, self._written = found.signature, None
        while self._to_set_aside:
            self._set_aside(self._to_set_aside[-1])
            self._to_set_aside.pop()
        # The save goes last: until it is in place, whatever else was written is ignored.
        self.journal.flush()
        if self._written is not self.save:
            data = self._writer.dumps(self.save)
            if self._written and self._written.revision in self._wanted():
                self.history.keep_current(self._written.revision)
            disk.swap_in(self.folder.current, data)
            if self._written is None:
                disk.sync_folder(self.folder.path)
            self._signature, self._written = disk.signature(self.folder.current), self.save
        for path in list(self._files):
            path.parent.mkdir(exist_ok=True)
            disk.swap_in(path, self._files[path], durable=False)
            del self._files[path]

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
        """On leaving: a second copy of the present, which outlasts damage to the first or a copy laid over it."""
        if self.lock and (written := self._written) and self._sitting:
            with suppress(OSError):
                self.history.keep(written.revision, save_file.Writer().dumps(written))

    def close(self) -> None:
        if self.lock:
            if self.trouble:
                self.flush()
            self.keep_spare()
            self.lock.release()
            self.lock = None
