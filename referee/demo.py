"""The bundled fights."""

from contextlib import closing

from campaigns.library import Library
from campaigns.opening import Access, Opened, create, open_folder
from campaigns.sheets.sheet_format import data_of
from engine.refusal import Refusal
from referee.session import Session
from referee.timeline import DiceMode


def open_demo(library: Library, game: str, access: Access, fresh: bool, dice: DiceMode, seed: int | None) -> Session:
    """Resumes an unfinished one. One that is replaced goes to the trash, from where it can be taken back."""
    origin = f"demo {game}"
    if folder := library.folder_from(origin):
        opened = open_folder(folder, access)
        save = opened.store.save
        if not fresh and (save.world.fight or (save.run and save.run.open)):
            return Session(opened, dice, seed)
        opened.store.close()
        library.delete(folder)
    from campaigns.files.campaign_file import read_file  # Resuming does without it.

    store, _ = create(library, read_file(data_of(game) / "demo.toml").world, access, origin)
    director = Session(Opened(store, []), "app", seed)
    for line in (data_of(game) / "demo.txt").read_text("utf-8").splitlines():
        if error := director.submit(line).error:
            with closing(director):
                raise Refusal(f"The demo could not start at '{line}': {error}")
    return Session(Opened(store, []), dice, seed)
