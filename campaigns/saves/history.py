"""The earlier saves that undo and redo can reach: on disk, or in memory until the disk takes them."""

from collections.abc import Callable, Collection
from contextlib import suppress

from campaigns.saves import disk, save_file
from campaigns.saves.folder import Folder
from campaigns.saves.save import Save

_KEPT_IN_MEMORY = 16


class History:
    """The saves in `history/`, and those in memory that belong there."""

    def __init__(self, folder: Folder, dumps: Callable[[Save], bytes]) -> None:
        self._folder = folder
        self._dumps = dumps
        self.on_disk = set(folder.revisions())
        self._recent: dict[int, Save] = {}
        self._unwritten: dict[int, Save] = {}
        self._given_up: dict[int, bytes] = {}
        """Those that were taken off a full disk."""

    def remember(self, save: Save) -> None:
        """Keeps a save that is no longer the present. It is written unless the disk turns out to have it."""
        self._recent[save.revision] = self._unwritten[save.revision] = save
        if len(self._recent) > _KEPT_IN_MEMORY:
            del self._recent[min(self._recent)]

    def in_memory(self, revision: int) -> Save | None:
        if revision in self._given_up:
            return save_file.loads(self._given_up[revision], self._folder.games)
        return self._recent.get(revision) or self._unwritten.get(revision)

    def look_again(self) -> None:
        """Lists the folder afresh, after something else has changed it."""
        self.on_disk = set(self._folder.revisions())
        self._unwritten |= self._recent

    def keep_current(self, revision: int) -> None:
        """Keeps campaign.toml, which holds that revision and is about to be replaced, unless it has given way."""
        if revision not in self.on_disk and revision not in self._given_up:
            disk.keep_as(self._folder.current, self._folder.revision_path(revision))
            self.on_disk.add(revision)

    def keep(self, revision: int, data: bytes) -> None:
        if revision not in self.on_disk:
            self._folder.history.mkdir(exist_ok=True)
            disk.swap_in(self._folder.revision_path(revision), data, durable=False)
            self.on_disk.add(revision)

    def forget_all_but(self, wanted: Collection[int]) -> None:
        self._unwritten = {revision: save for revision, save in self._unwritten.items() if revision in wanted}

    def write(self, wanted: Collection[int]) -> None:
        """Brings the folder up to date, once the present is safe. What is not wanted goes."""
        for revision in self.on_disk.difference(wanted):
            with suppress(OSError):
                self._folder.revision_path(revision).unlink(missing_ok=True)
                self.on_disk.remove(revision)
        with suppress(OSError):  # They stay in memory, and are tried again with the next save.
            for revision in sorted(self._unwritten.keys() | self._given_up.keys(), reverse=True):
                if revision in wanted and revision not in self.on_disk:
                    self.keep(revision, self._given_up.get(revision) or self._dumps(self._unwritten[revision]))
                self._unwritten.pop(revision, None)
                self._given_up.pop(revision, None)

    def give_way(self, tried: Collection[int]) -> list[int]:
        """Takes the oldest few off a full disk, and returns them. They come back unless `abandon` follows.

        None of `tried` is taken again, so asking over and over comes to an end.
        """
        left = sorted(self.on_disk.difference(tried))
        oldest = left[: len(left) // 8 + 1]
        for revision in oldest:
            with suppress(OSError):
                self._given_up[revision] = self._folder.revision_path(revision).read_bytes()
                self._folder.revision_path(revision).unlink()
            self.on_disk.remove(revision)
        return oldest

    def abandon(self, revisions: Collection[int]) -> None:
        """Lets go for good of saves that have given way."""
        for revision in revisions:
            for kept in (self._given_up, self._recent, self._unwritten):
                kept.pop(revision, None)
