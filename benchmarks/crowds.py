"""The campaigns that are measured. Each is made from a campaign file, so that another build can make it too."""

import random
import subprocess
from contextlib import closing
from itertools import cycle, islice
from math import ceil
from pathlib import Path
from typing import NamedTuple

import tomli_w
from msgspec.structs import replace

from benchmarks.terminal import HOLMGANG
from campaigns.sheets.schema import Raw
from games.registry import GAMES
from referee.host import Host
from referee.seat import GM, Sender

NAME = "Crowd"
_KINDS = {
    "fusion": ("Detective", "Biker", "Thug", "Gunman", "Cop", "Bouncer", "Hitman"),
    "gurps": ("Sentry", "Raider", "Scout", "Rat", "Master", "Hare", "Rabbit"),
    "gurps4": ("Guard", "Bandit", "Archer", "Skeleton", "Gunman", "Guard", "Bandit"),
}


class Campaign(NamedTuple):
    """A saved campaign, and the holmgang that plays it."""

    program: str
    data: Path

    def argv(self, subcommand: str, *arguments: str) -> list[str]:
        return [self.program, subcommand, NAME, *arguments, "--data-dir", str(self.data)]


def _stock_sheet(game: str, name: str) -> Raw:
    return dict(next(raw for raw in GAMES.sheets(game).stock["characters"] if raw["name"] == name))


def _make(program: str, folder: Path, document: Raw, lines: list[str]) -> Campaign:
    folder.mkdir(parents=True)
    file = folder / "crowd.toml"
    file.write_text(tomli_w.dumps({"name": NAME, **document}))
    argv = [program, "run", str(file), "--seed", "1", "--data-dir", str(folder / "holmgang")]
    done = subprocess.run(argv, input="\n".join(lines), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{program} could not make the campaign: {done.stderr}")
    return Campaign(program, folder / "holmgang")


def make_crowd(program: str, folder: Path, game: str, combatants: int) -> Campaign:
    """Makes a fight in which all have declared. A sixth are characters, and the rest are copies on both sides."""
    sheets = GAMES.sheets(game)
    named = combatants // 6
    hero = sheets.usual_hero
    foe = sheets.usual_foe
    characters = [{**_stock_sheet(game, hero), "name": f"Hero {n + 1}", "side": "party"} for n in range(named)]
    lines = [f"add {combatants // 2 - named} {hero} side party", f"add {combatants // 2} {foe} side foes", "all auto"]
    encounters = [{"name": "all", "with": [each["name"] for each in characters]}]
    document = {"rules": game, "characters": characters, "encounters": encounters}
    return _make(program, folder, document, ["start all", *lines])


def lengthen_log(campaign: Campaign, events: int) -> None:
    """Adds that many events to the log, as copies of the next round."""
    assert campaign.program == HOLMGANG
    with closing(Host(campaign.data, GAMES)) as host:
        host.open(host.named(NAME))
        session = host.session
        assert session
        session.submit(Sender(GM), "round")
        step = replace(next(session.store.log()), action={})
        session.submit(Sender(GM), "undo")
        session.store.commit(session.store.save, [step] * ceil(events / len(step.events)))


def make_individuals(program: str, folder: Path, game: str, count: int, started: bool = False) -> Campaign:
    """Makes two sides in the encounter `all`. Each fighter has a stock kind's sheet with its attributes varied."""
    chance = random.Random(1)
    characters = []
    for number, kind in enumerate(islice(cycle(_KINDS[game]), count)):
        sheet = _stock_sheet(game, kind)
        sheet["attributes"] = {name: max(1, n + chance.randint(-1, 1)) for name, n in sheet["attributes"].items()}
        characters.append({**sheet, "name": f"Fighter {number + 1}", "side": ("party", "foes")[number % 2]})
    encounters = [{"name": "all", "with": [each["name"] for each in characters]}]
    document = {"rules": game, "characters": characters, "encounters": encounters}
    return _make(program, folder, document, ["start all"] if started else [])


def make_even_fight(program: str, folder: Path, game: str) -> Campaign:
    """Makes the encounter `all`, in which four of the usual heroes meet their doubles."""
    sheet = _stock_sheet(game, GAMES.sheets(game).usual_hero)
    characters = [{**sheet, "name": f"{side[0]}{n + 1}", "side": side} for side in ("party", "foes") for n in range(4)]
    encounters = [{"name": "all", "with": [each["name"] for each in characters]}]
    return _make(program, folder, {"rules": game, "characters": characters, "encounters": encounters}, [])


def commands(game: str) -> list[str]:
    """Returns a GM's mix, which ends where it began so that it can be repeated."""
    foe = f"{GAMES.sheets(game).usual_foe} 3"
    changes = [f"Hero 2 kick {foe}", f"{foe} hurt 1", "Hero 3 is muddy for 2", "next", "next", "note all quiet"]
    return [*changes, *["undo"] * len(changes)]


def typed_line(game: str) -> str:
    return f"Hero 2 kick {GAMES.sheets(game).usual_foe} 12"
