"""The bundled fights."""

from contextlib import closing

from msgspec.structs import replace

from campaigns.library import Library
from campaigns.opening import Access, Opened, create, open_folder
from campaigns.translations.catalogs import catalog_of
from engine.refusal import Refusal
from engine.speech import speaking, translated
from engine.world import BaseWorld
from referee.language.registry import Registry
from referee.seat import GM, Sender
from referee.session import Session

NARRATION = "say "
"""How a line of a demo's script begins if the rest of it is prose."""


def _translated_world(world: BaseWorld) -> BaseWorld:
    people = {who: replace(person, notes=translated(person.notes)) for who, person in world.people.items()}
    encounters = tuple(replace(encounter, notes=translated(encounter.notes)) for encounter in world.encounters)
    return replace(world, name=translated(world.name), people=people, encounters=encounters)


def _translated_command(line: str) -> str:
    if line.startswith(NARRATION):
        return NARRATION + translated(line.removeprefix(NARRATION))
    return line


def open_demo(
    library: Library, games: Registry, game: str, access: Access, fresh: bool, seed: int | None, language: str
) -> Opened:
    """Opens a game's demo, or resumes an unfinished one. One that is replaced goes to the trash."""
    origin = f"demo {game}"
    data = games.sheets(game).data
    if folder := library.folder_from(origin):
        opened = open_folder(folder, access)
        save = opened.store.save
        is_unfinished = save.world.fight or save.world.parked or (save.run and save.run.open)
        if is_unfinished and not fresh:
            return opened
        opened.store.close()
        library.delete(folder)
    from campaigns.files.campaign_file import read_file  # Resuming does without it.

    world = replace(read_file(games, data / "demo.toml").world, language=language)
    with speaking(catalog_of(language)):
        world = _translated_world(world)
        script = [_translated_command(line) for line in (data / "demo.txt").read_text("utf-8").splitlines()]
    store, _ = create(library, world, access, origin)
    director = Session(Opened(store, []), games, "app", seed)
    for line in script:
        if error := director.submit(Sender(GM), line).error:
            with closing(director):
                raise Refusal(f"The demo could not start at '{line}': {error}")
    return Opened(store, [])
