"""The campaigns that are measured."""

from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from campaigns.files.campaign_file import read_document
from campaigns.library import Library
from campaigns.opening import Access, Opened, create
from campaigns.sheets.sheet_format import format_of
from engine.refusal import Refusal
from referee.session import Session

NAME = "Crowd"


def _stock_sheet(game: str, name: str) -> dict[str, Any]:
    return dict(next(raw for raw in format_of(game).stock["characters"] if raw["name"] == name))


def make_crowd(data: Path, game: str, combatants: int, entries: int) -> None:
    """A sixth are characters with sheets of their own; the rest are copies, on both sides. All have declared."""
    sheets, named = format_of(game), combatants // 6
    hero, foe = sheets.usual_hero, sheets.usual_foe
    characters = [{**_stock_sheet(game, hero), "name": f"Hero {n + 1}"} for n in range(named)]
    allies, foes = combatants // 2 - named, combatants - combatants // 2
    encounters = [
        {"name": "all", "with": [*(each["name"] for each in characters), f"{allies} {hero}", f"{foes} {foe}"]},
        {"name": "four", "with": [f"4 {hero}", f"4 {foe}"]},
    ]
    world = read_document({"rules": game, "characters": characters, "encounters": encounters}, NAME).world
    with closing(Session(Opened(*create(Library(data), world, Access())), seed=1)) as referee:
        for line in ("start all", "all auto", "round"):
            if (reply := referee.submit(line)).error:
                raise Refusal(reply.error)
        referee.submit("undo")
        referee.store.commit(referee.store.save, list(islice(cycle(reply.entries), entries)))
        Library(data).remember("last", referee.store.folder.path.name)


def commands(game: str) -> list[str]:
    """A GM's mix, which ends where it began so that it can be repeated."""
    sheets = format_of(game)
    foe = f"{sheets.usual_foe} 3"
    changes = [f"Hero 2 kick {foe}", f"{foe} hurt 1", "Hero 3 is muddy for 2", "next", "next", "note all quiet"]
    return [*changes, *["undo"] * len(changes)]


def typed_line(game: str) -> str:
    return f"Hero 2 kick {format_of(game).usual_foe} 12"
