"""From what the user typed, a name or a file, to a campaign that is ready to play."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.files.file_edits import check_same_game, fingerprint, source_of
from campaigns.library import Library
from campaigns.saves.folder import Folder, slug
from campaigns.saves.journal import Entry
from campaigns.saves.lock import Busy, Lock
from campaigns.saves.save import Save, Source
from campaigns.saves.store import Store
from campaigns.sheets.decoding import read_bytes
from engine.refusal import Refusal
from engine.world import AnyWorld


class Edition(NamedTuple):
    """A campaign file that differs from what the saved campaign last took in."""

    world: AnyWorld
    fingerprint: str
    warnings: list[str]


class Opened(NamedTuple):
    store: Store
    notices: list[str]
    edition: Edition | None = None


class Access(NamedTuple):
    write: bool = True
    take_over: bool = False


READ_ONLY = Access(write=False)


def open_campaign(library: Library, target: str, access: Access, follow_file: bool = True) -> Opened:
    """Without `follow_file`, a campaign that has been saved is opened as saved, whatever its file says now."""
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
        raise Refusal(
            f"{opened or f'There is no save in {folder.path}.'} Copy a backup of campaign.toml into its place"
        )
    return opened


def _lock(folder: Folder, access: Access) -> Lock | None:
    if not access.write:
        return None
    lock = Lock(folder.path)
    with suppress(OSError):  # The store says that it cannot save, and keeps trying.
        lock.take_over() if access.take_over else lock.acquire()
    return lock


def _resume(folder: Folder, access: Access) -> Opened | str:
    """The campaign, or an account of why there is none."""
    lock = _lock(folder, access)
    try:
        save, damaged, account = folder.load()
    except Refusal:
        if lock:
            lock.release()
        raise
    if save is None:
        if lock:
            lock.release()
        return account
    store = Store(folder, lock, save, damaged)
    if store.log_is_cut_short and not account:
        account = f"The end of the log is missing from {folder.journal}; the campaign itself is whole."
    if account and access.write:
        account += f" What was damaged is kept in {folder.damaged}." if damaged else ""
        store.commit(save, [Entry(account, "loud", secret=True)])
    return Opened(store, [account] if account else [])


def _read(path: Path, mark: str) -> Edition:
    from campaigns.files.campaign_file import read_file  # A resumed campaign whose file is unchanged starts without it.

    world, warnings = read_file(path)
    return Edition(world, mark, warnings)


def _open_file(library: Library, path: Path, origin: str, folder: Folder | None, access: Access) -> Opened:
    mark = ""
    with suppress(Refusal):  # Reading it in earnest gives the reason.
        mark = fingerprint(read_bytes(path)) if path.is_file() else ""
    opened = _resume(folder, access) if folder else ""
    if isinstance(opened, str):
        world, _, warnings = _read(path, mark)
        notices = [f"{opened} Starting again from {path.name}."] if opened else []
        store, renamed = create(library, world, access, origin, source_of(world, mark), folder)
        return Opened(store, notices + renamed + warnings)
    save = opened.store.save
    if mark and save.source and save.source.whole == mark:
        return opened
    try:
        edition = _read(path, mark)
        check_same_game(save.world, edition.world)
    except Refusal as refusal:
        opened.store.close()
        raise Refusal(
            f'{refusal}\nThe saved campaign is untouched: holmgang play "{save.world.name}" opens it'
        ) from None
    return opened._replace(edition=edition)


def create(
    library: Library,
    world: AnyWorld,
    access: Access,
    origin: str = "",
    source: Source | None = None,
    folder: Folder | None = None,
) -> tuple[Store, list[str]]:
    """A new saved campaign, under a free name, and a notice if that is not the name it wanted."""
    name = world.name if folder or not access.write else library.free_name(world.name)
    folder = folder or Folder(library.campaigns / slug(name))
    lock = _lock(folder, access)
    found = folder.load() if lock else None
    if lock and found and found.save:  # Another program made it between our look and our lock.
        lock.release()
        return create(library, world, access, origin, source)
    save = Save(world=replace(world, name=name), seed=int.from_bytes(os.urandom(6)), source=source)
    store = Store(folder, lock, save, found.damaged if found else ())
    if origin:
        store.write_file(folder.origin, os.fsencode(origin))
    store.commit(save)
    return store, [
        f"Another campaign is called {world.name}, so this one is saved as {name}."
    ] if name != world.name else []


def reopen(library: Library, folder: Folder, access: Access) -> Opened:
    """A campaign picked from the list: through its file if it has one, so that edits to that are taken in."""
    try:
        origin = os.fsdecode(folder.origin.read_bytes())
    except OSError:
        origin = ""
    if not (os.path.isabs(origin) and os.path.isfile(origin)):
        return open_folder(folder, access)
    try:
        return open_campaign(library, origin, access)
    except Busy:
        raise
    except Refusal as refusal:
        opened = open_folder(folder, access)
        return opened._replace(notices=[*opened.notices, "Its file was not taken in:", *str(refusal).split("\n")[:-1]])
