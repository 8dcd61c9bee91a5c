"""Choosing the reader for a text, and naming what it finds."""

from engine import limits
from engine.text import fold
from games.gurps_common.readers.draft import as_name
from games.gurps_common.readers.gcs.sheet import looks_like_gcs, read_gcs
from games.gurps_common.readers.record import Record
from games.gurps_common.readers.statblocks.blocks import read_statblocks


def read_records(text: str, file_name: str, takes_old_gcs: bool = False) -> list[Record]:
    records = [read_gcs(text, takes_old_gcs)] if looks_like_gcs(text) else read_statblocks(text)
    uses: dict[str, int] = {}
    for record in records:
        if not as_name(record.name):
            record.name = as_name(file_name) or "Unnamed"
            record.tell(f"it has no name, so it is called {record.name}")
        _number_namesake(record, uses)
    return records


def _number_namesake(record: Record, uses: dict[str, int]) -> None:
    name = numbered = as_name(record.name)
    while fold(numbered) in uses:
        uses[fold(name)] += 1
        numbered = f"{name[: limits.NAME - 5].rstrip()} {uses[fold(name)]}"
    uses[fold(numbered)] = 1
    if numbered != name:
        record.name = numbered
        record.tell(f"named {numbered}, as an earlier block is called {name}")
