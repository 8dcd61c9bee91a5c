"""The data directory: which campaigns it holds, and making, copying and deleting them."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import tomli_w
from msgspec.structs import replace

from campaigns.saves import disk
from campaigns.saves.folder import Folder, slug
from campaigns.saves.lock import Lock
from campaigns.saves.store import Store
from campaigns.sheets import values
from campaigns.sheets.games import Games
from engine import limits
from engine.refusal import Refusal
from engine.text import clean, fold, nearest, quoted
from engine.world import PARTY


class Summary(NamedTuple):
    """What a list of campaigns shows of one."""

    folder: Folder
    name: str
    game: str
    party: tuple[str, ...]
    status: str


def data_directory(chosen: str | None) -> Path:
    chosen = chosen or os.environ.get("HOLMGANG_DATA_DIR")
    if chosen:
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    from platformdirs import user_data_path  # Slow to import, and often not needed.

    return user_data_path("holmgang")


class Library:
    """The campaigns in one data directory, with its trash and its settings."""

    def __init__(self, root: Path, games: Games) -> None:
        self.root = root
        self.games = games
        self.campaigns = root / "campaigns"
        self.trash = root / "trash"
        self.seats = root / "seats"

    def seats_file(self, key: str) -> Path:
        """Returns the file of the players' codes. It is outside the campaign's folder, which people copy and share."""
        return self.seats / f"{key}.toml"

    def end_seats(self, folder: Folder) -> None:
        """Deletes the players' codes, so that an old one never opens another campaign that gets the same name."""
        with suppress(OSError):
            self.seats_file(folder.path.name).unlink()

    def folders(self) -> list[Folder]:
        return [Folder(self.campaigns / name, self.games) for name in disk.files_in(self.campaigns)]

    def folder_named(self, name: str) -> Folder | None:
        path = self.campaigns / slug(name)
        return Folder(path, self.games) if disk.files_in(path) else None

    def folder_from(self, origin: str) -> Folder | None:
        """Returns the campaign that was made from that file or demo."""
        return next((folder for folder in self.folders() if origin and folder.read_origin() == origin), None)

    def unknown(self, name: str) -> Refusal:
        """Returns the refusal for a name that no campaign has."""
        near = nearest(name, [summary.name for summary in self.summaries()])
        advice = f"did you mean {near}?" if near else "holmgang list shows the saved ones, and holmgang new makes one"
        return Refusal(f"There is no file or saved campaign called '{clean(name)[:200]}'; {advice}")

    def free_name(self, wanted: str) -> str:
        name = wanted
        number = 1
        while self.folder_named(name):
            number += 1
            name = f"{wanted[: limits.NAME - 5]} {number}"
        return name

    def check_new_name(self, typed: str) -> str:
        """Returns the name as it would be kept, or refuses it."""
        name = values.name_of("A campaign's name", typed)
        if self.folder_named(name):
            raise Refusal(f"There is a campaign called {quoted(name)} already, punctuation aside; pick another name")
        return name

    def summaries(self) -> list[Summary]:
        summaries = [_summary(folder) for folder in self.folders() if disk.files_in(folder.path)]
        return sorted(summaries, key=lambda summary: fold(summary.name))

    def last_deleted(self) -> Summary | None:
        numbered = self._in_trash()
        return _summary(Folder(numbered[max(numbered)], self.games)) if numbered else None

    def _in_trash(self) -> dict[int, Path]:
        numbers = {name.partition("_")[0]: name for name in disk.files_in(self.trash)}
        return {int(number): self.trash / name for number, name in numbers.items() if number.isdecimal()}

    def rename(self, folder: Folder, typed: str) -> Folder:
        same_folder = folder.path == self.campaigns / slug(typed)
        name = values.name(typed) if same_folder else self.check_new_name(typed)
        with _changing(folder) as lock:
            moved = Folder(folder.path.rename(self.campaigns / slug(name)), self.games)
            lock.folder = moved.path
            if not same_folder:
                self.end_seats(moved)
            seats = self.seats_file(folder.path.name)
            if folder.path.parent == self.campaigns and seats.exists():
                seats.rename(self.seats_file(moved.path.name))
            _set_name(moved, lock, name)
        return moved

    def copy(self, folder: Folder, typed: str) -> Folder:
        import shutil  # Rarely needed, and start-up time counts.

        name = self.check_new_name(typed)
        partial = self.campaigns / f".{slug(name)}.partial"
        with _changing(folder):
            shutil.rmtree(partial, ignore_errors=True)
            shutil.copytree(folder.path, partial, ignore=shutil.ignore_patterns(".*", folder.origin.name))
            copied = Folder(partial.rename(self.campaigns / slug(name)), self.games)
        self.end_seats(copied)
        with _changing(copied) as lock:
            _set_name(copied, lock, name)
        return copied

    def delete(self, folder: Folder) -> None:
        with _changing(folder):
            disk.make_folder(self.trash)
            folder.path.rename(self.trash / f"{max(self._in_trash(), default=0) + 1}_{folder.path.name}")
        self.end_seats(folder)

    def take_back(self, summary: Summary) -> Folder:
        """Brings a deleted campaign back from the trash."""
        with suppress(OSError):
            if self.folder_from(summary.folder.read_origin()):
                summary.folder.origin.unlink()  # Its file has made a new campaign meanwhile, which keeps the link.
        return self.rename(summary.folder, self.free_name(summary.name))

    def setting(self, key: str) -> str:
        try:
            return str(tomllib.loads((self.root / f"{key}.toml").read_text("utf-8"))[key])
        except (OSError, ValueError, KeyError):
            return ""

    def remember(self, key: str, value: str) -> None:
        """Keeps a setting such as the theme. A failure is not worth an error."""
        if self.setting(key) != value:
            with suppress(OSError):
                disk.replace_file(self.root / f"{key}.toml", tomli_w.dumps({key: value}).encode())


@contextmanager
def _changing(folder: Folder) -> Iterator[Lock]:
    """Holds the folder's lock, and turns a failure of the disk into a refusal."""
    lock = Lock(folder.path)
    try:
        lock.acquire_patiently()
        yield lock
    except OSError as error:
        raise Refusal(f"That could not be done: {disk.reason(error)}") from None
    finally:
        lock.release()


def _set_name(folder: Folder, lock: Lock, name: str) -> None:
    loaded = folder.load()
    save = loaded.save
    if save and save.world.name != name:
        with closing(Store(folder, lock, save, loaded)) as store:
            store.commit(replace(save, world=replace(save.world, name=name)))
            if store.trouble:
                raise Refusal(f"The new name could not be saved: {store.trouble}")


def _summary(folder: Folder) -> Summary:
    name = clean(folder.path.name)
    try:
        save = folder.load().save
    except Refusal:
        return Summary(folder, name, "?", (), "cannot be opened")
    if save is None:
        return Summary(folder, name, "?", (), "damaged")
    world = save.world
    party = tuple(person.name for person in world.cast() if person.side == PARTY and not person.kind)
    status = f"fighting, round {world.fight.round}" if world.fight else "no fight"
    return Summary(folder, world.name, folder.games.titles[world.rules].title, party, status)
