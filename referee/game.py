"""One game, as the shared code knows it. Its commands are in its `Grammar`."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec import Struct

from campaigns.sheets.sheet_format import BaseFormat, SheetFormat
from engine.events import Event
from engine.rules import BaseRules, C, F, H, P, Rules
from referee.display import BaseDisplay, Display
from referee.wording.narrator import Narrator
from referee.wording.story import StoryLine
from referee.wording.teller import Teller
from referee.wording.viewpoint import Viewpoint


class Game(Struct, frozen=True):
    """One game's rules, sheets and wording."""

    rules: BaseRules
    sheets: BaseFormat
    display: BaseDisplay
    narrator: Narrator
    teller: type[Teller]
    topics: Mapping[str, str]
    """The rules in brief. The forecast quotes the one on `maimed`."""
    events: tuple[type[Event], ...]
    """Every event that its log can hold."""

    def tell(self, events: Sequence[Event], view: Viewpoint, has_causes: bool = True) -> list[StoryLine]:
        """Returns the story of some events. Those from a log of format 2 have no causes."""
        return self.teller(self.narrator, view).tell(events, has_causes)


def assemble_game(
    rules: Rules[P, C, F, H],
    sheets: SheetFormat[P, H],
    display: Display[P, C, F, H],
    narrator: Narrator,
    teller: type[Teller],
    topics: Mapping[str, str],
    events: tuple[type[Event], ...],
) -> Game:
    """Returns a game of those parts. mypy checks that they fit, and shared code only hands them their own values."""
    return Game(
        cast(BaseRules, rules),
        cast(BaseFormat, sheets),
        cast(BaseDisplay, display),
        narrator,
        teller,
        topics,
        events,
    )
