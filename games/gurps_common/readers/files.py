"""Choosing the reader for a text, and naming what it finds."""

from engine import limits
from engine.text import fold
from games.gurps_common.readers.draft import as_name
from games.gurps_common.readers.foreign_sheet import ForeignSheet
from games.gurps_common.readers.gca.sheet import looks_like_gca, read_gca
from games.gurps_common.readers.gcs.sheet import looks_like_gcs, read_gcs
from games.gurps_common.readers.statblocks.blocks import read_statblocks


def read_foreign_sheets(text: str, file_name: str, takes_old_gcs: bool = False) -> list[ForeignSheet]:
    """Returns the characters of a GCS or GCA5 file or of a text with stat blocks, each with a name of its own."""
    if looks_like_gca(text):
        foreign_sheets = [read_gca(text)]
    elif looks_like_gcs(text):
        foreign_sheets = [read_gcs(text, takes_old_gcs)]
    else:
        foreign_sheets = read_statblocks(text)
    uses: dict[str, int] = {}
    for foreign in foreign_sheets:
        if not as_name(foreign.name):
            foreign.name = as_name(file_name) or "Unnamed"
            foreign.tell(f"it has no name, so it is called {foreign.name}")
        _number_namesake(foreign, uses)
    return foreign_sheets


def _number_namesake(foreign: ForeignSheet, uses: dict[str, int]) -> None:
    """Adds a number to a name that is taken. `uses` counts the names so far."""
    name = numbered = as_name(foreign.name)
    while fold(numbered) in uses:
        uses[fold(name)] += 1
        numbered = f"{name[: limits.NAME - 5].rstrip()} {uses[fold(name)]}"
    uses[fold(numbered)] = 1
    if numbered != name:
        foreign.name = numbered
        foreign.tell(f"named {numbered}, as an earlier block is called {name}")
