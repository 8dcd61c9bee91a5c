"""From what the user typed, a name or a file, to a campaign that is ready to play."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from campaigns.library import Library
from campaigns.saves import disk, other_copies
from campaigns.saves.folder import Folder, slug
from campaigns.saves.journal import Step
from campaigns.saves.lock import Busy, Lock
from campaigns.saves.save import Save, Source
from campaigns.saves.save_file import is_save
from campaigns.saves.store import Store
from campaigns.sheets.decoding import read_bytes
from engine.events import Written
from engine.refusal import Refusal
from engine.text import clean, fold, without_host_paths
from engine.world import BaseWorld

if TYPE_CHECKING:  # A resumed campaign whose file is unchanged starts without the reader of files.
    from campaigns.files.file_edits import Edition


class Opened(Struct, frozen=True):
    """A campaign that is ready to play, and what to tell the GM about opening it."""

    store: Store
    notices: list[str]
    edition: "Edition | None" = None
    """The campaign file, if it differs from what the saved campaign last took in."""


class Access(Struct, frozen=True):
    """How a campaign is to be opened."""

    write: bool = True
    take_over: bool = False
    moved_file: Literal["ask", "carry on", "new"] = "ask"
    """What to do with a file that looks like the missing file of a saved campaign."""


READ_ONLY = Access(write=False)


class LooksMoved(Refusal):
    """A new file looks like the missing file of a saved campaign, and the GM must say whether it is."""


class FileRefused(Refusal):
    """A campaign's file cannot be taken in, though the saved campaign would open."""

    def __init__(self, faults: str, campaign: str) -> None:
        super().__init__(f'{faults}\nThe saved campaign is untouched: holmgang play "{campaign}" opens it')
        self.faults = faults


def open_campaign(library: Library, target: str, access: Access, follow_file: bool = True) -> Opened:
    """Opens a campaign by its name or by the path of its file.

    Without `follow_file`, one that has been saved is opened as saved, whatever its file says now.
    """
    origin = os.path.realpath(target) if target and "\0" not in target else ""
    folder = library.folder_from(origin)
    if os.path.exists(origin) and not os.path.isdir(origin) and (follow_file or folder is None):
        return _open_file(library, Path(target), origin, folder, access)
    folder = folder or library.folder_named(target)
    if folder is None:
        raise library.unknown(target)
    return open_folder(folder, access)


def open_folder(folder: Folder, access: Access) -> Opened:
    opened = _resume(folder, access)
    if isinstance(opened, str):
        account = opened or f"There is no save in {folder.path}."
        raise Refusal(f"{account} Copy a backup of campaign.toml into its place")
    return opened


def _lock(folder: Folder, access: Access) -> Lock | None:
    if not access.write:
        return None
    lock = Lock(folder.path)
    with suppress(OSError):  # The store says that it cannot save, and keeps trying.
        if access.take_over:
            lock.take_over()
        else:
            lock.acquire_patiently()
    return lock


def _resume(folder: Folder, access: Access) -> Opened | str:
    """Returns the campaign, or an account of why there is none."""
    lock = _lock(folder, access)
    try:
        if lock:
            folder.finish_saving()
        loaded = folder.load()
        if loaded.save:
            store = Store(folder, lock, loaded.save, loaded)
            account = loaded.account
            if loaded.damaged and lock:
                account += f" What was damaged is kept in {folder.damaged}."
            other_lines = other_copies.keep_other_lines(store) if lock else ""
            return Opened(store, tell_of_trouble(store, account, other_lines))
    except Refusal:
        if lock:
            lock.release()
        raise
    if lock:
        lock.release()
    return loaded.account


def tell_of_trouble(store: Store, *accounts: str) -> list[str]:
    """Returns those accounts and any fault of the journal, and writes them into the log too."""
    fault, log_end = other_copies.check_log(store)
    notices = [account for account in (*accounts, fault) if account]
    if notices and store.lock:
        # A GM who comes by ssh reads the log too, and is shown no path of the host.
        above = str(store.folder.path.parent)
        alarms = tuple(Written("alarm", without_host_paths(notice, above), audience="gm") for notice in notices)
        run = store.save.run and replace(store.save.run, log_start=min(store.save.run.log_start, log_end))
        store.commit(replace(store.save, log_end=log_end, run=run), [Step(events=alarms)])
    return notices


def _read(library: Library, path: Path, mark: str) -> "Edition":
    from campaigns.files.campaign_file import read_file
    from campaigns.files.file_edits import Edition

    return Edition(read_file(library.games, path), mark)


def _open_file(library: Library, path: Path, origin: str, folder: Folder | None, access: Access) -> Opened:
    """Opens the saved campaign of a file, or starts one from it."""
    mark = ""
    with suppress(Refusal):  # Reading it in earnest gives the reason.
        mark = disk.fingerprint(read_bytes(path, unlimited=is_save)) if path.is_file() else ""
    opened = _resume(folder, access) if folder else ""
    if isinstance(opened, str):
        edition = _read(library, path, mark)
        moved = None if folder else _moved_from(library, edition, origin, access)
        if moved:
            return _open_file(library, path, origin, moved, access)
        account = f"{opened} Starting again from {path.name}." if opened else ""
        return _start_from(library, edition, origin, folder, access, account)
    store = opened.store
    try:
        if store.origin != origin and store.lock:
            store.write_now(store.folder.origin, os.fsencode(origin))
            store.origin = origin
        if mark and store.save.source and store.save.source.whole == mark:
            return opened
        edition = _read(library, path, mark)
        _check_same_game(library, store.save.world, edition.contents.world)
    except Refusal as refusal:
        store.close()
        raise FileRefused(str(refusal), store.save.world.name) from None
    return replace(opened, edition=edition)


def _check_same_game(library: Library, saved: BaseWorld, written: BaseWorld) -> None:
    if saved.rules != written.rules:
        was = library.games.titles[saved.rules].title
        now = library.games.titles[written.rules].title
        raise Refusal(
            f"The file now says {now}, but its saved campaign {saved.name} is {was};"
            " give the file another file name to start a new campaign from it"
        )


def _moved_from(library: Library, edition: "Edition", origin: str, access: Access) -> Folder | None:
    """Returns the saved campaign to carry on, if its own file is gone and this one looks like it."""
    if access.moved_file == "new":
        return None
    for folder in library.folders():
        old_path = folder.read_origin()
        if not os.path.isabs(old_path) or os.path.exists(old_path):
            continue
        try:
            save = folder.load().save
        except Refusal:
            continue
        if save is None or not _looks_like(edition, save):
            continue
        if access.moved_file == "ask" and access.write:
            raise LooksMoved(
                f"{clean(origin)} looks like the file of the saved campaign {save.world.name}, which was"
                f" {clean(old_path)} and is gone"
            )
        return folder
    return None


def _looks_like(edition: "Edition", save: Save) -> bool:
    """Whether the file has the bytes, the name or most of the characters of the one that the save took in."""
    written = edition.contents.world
    if save.source is None or save.world.rules != written.rules:
        return False
    if save.source.whole == edition.fingerprint or fold(save.world.name) == fold(written.name):
        return True
    names = {fold(person.name) for person in written.people.values()}
    known = save.source.ids.keys()
    return 2 * len(names & known) > len(names | known)


def _start_from(
    library: Library, edition: "Edition", origin: str, folder: Folder | None, access: Access, account: str
) -> Opened:
    """Makes a saved campaign from a file. `account` says why, if there was one that could not be opened."""
    from campaigns.files.file_edits import source_of

    world, warnings, _ = edition.contents
    source = source_of(library.games.sheets(world.rules), edition)
    store, renamed = create(library, world, access, origin, source, folder)
    return Opened(store, [*filter(None, [account]), *renamed, *warnings])


def create(
    library: Library,
    world: BaseWorld,
    access: Access,
    origin: str = "",
    source: Source | None = None,
    folder: Folder | None = None,
) -> tuple[Store, list[str]]:
    """Makes a saved campaign under a free name. Returns it, with a notice if that is not the name it wanted."""
    name = world.name if folder or not access.write else library.free_name(world.name)
    folder = folder or Folder(library.campaigns / slug(name), library.games)
    lock = _lock(folder, access)
    found = folder.load() if lock else None
    if lock and found and found.save:  # Another program made it between our look and our lock.
        lock.release()
        return create(library, world, access, origin, source)
    if lock:
        library.end_seats(folder)
    save = Save(world=replace(world, name=name), seed=int.from_bytes(os.urandom(6)), source=source)
    store = Store(folder, lock, save, found)
    store.origin = origin
    store.commit(save)
    renamed = f"Another campaign is called {world.name}, so this one is saved as {name}."
    return store, [renamed] if name != world.name else []


def reopen(library: Library, folder: Folder, access: Access) -> Opened:
    """Opens a campaign from the list, through its file if it has one, so that edits to that are taken in."""
    origin = folder.read_origin()
    if not (os.path.isabs(origin) and os.path.isfile(origin)):
        return open_folder(folder, access)
    try:
        return open_campaign(library, origin, access)
    except Busy:
        raise
    except Refusal as refusal:
        opened = open_folder(folder, access)
        faults = refusal.faults if isinstance(refusal, FileRefused) else str(refusal)
        return replace(opened, notices=[*opened.notices, "Its file was not taken in:", *faults.split("\n")])
