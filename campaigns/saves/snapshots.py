"""Taking named snapshots: on request, and at each fight's start and end."""

import re
from contextlib import suppress

from campaigns.saves import disk
from campaigns.saves.folder import slug
from campaigns.saves.store import Store
from engine.refusal import Refusal
from engine.text import fold

FIGHTS_KEPT = 40
_AUTOMATIC = re.compile(r"auto_(\d+)_.*")


def take_snapshot(store: Store, label: str) -> None:
    if any(fold(named.label) == fold(label) for named in store.folder.named()):
        raise Refusal(f"There is a snapshot called {label} already; pick another name")
    store.write_now(store.folder.snapshot_path(label), store.snapshot(label))


def snapshot_fight(store: Store, fight: str, starting: bool) -> None:
    """Takes the snapshot of a fight's start or end, and lets the oldest fights' snapshots go.

    A fight's two share a number. A start that is taken back and made again replaces its snapshot.
    """
    folder = store.folder.snapshots
    names = {*disk.files_in(folder), *(path.name for path in store.waiting_files())}
    numbers = {match[0]: int(match[1]) for match in map(_AUTOMATIC.fullmatch, names) if match}

    def file_name(number: int, moment: str) -> str:
        return f"auto_{number}_{slug(fight)}-{moment}.toml"

    last = max(numbers.values(), default=0)
    of_the_last_fight = [name for name in numbers if numbers[name] == last]
    is_same_fight = of_the_last_fight == [file_name(last, "start")]
    number = last if is_same_fight else last + 1
    moment = "start" if starting else "end"
    store.write_file(folder / file_name(number, moment), store.snapshot(f"{fight} {number} {moment}"))
    store.flush()
    for name, older in numbers.items():
        if older <= number - FIGHTS_KEPT and not store.trouble:
            with suppress(OSError):
                (folder / name).unlink()
