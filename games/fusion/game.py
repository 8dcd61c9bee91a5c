"""Fusion, as the referee sees it."""

from typing import Any

from games.fusion.commands import declaring, pieces, rolling
from games.fusion.display import FusionDisplay
from games.fusion.narration import FusionNarrator
from games.fusion.rules.body import PARTS
from games.fusion.rules.rulebook import PART as RULES
from games.fusion.rules.sheet import weapons_of
from games.fusion.rules.state import Character
from games.fusion.sheets.format import PART as SHEETS
from games.fusion.topics import TOPICS
from referee.game import Game


def _figures(person: Character) -> dict[str, Any]:
    fate = {"good": person.fate.good, "bad": person.fate.bad}
    return {"wounds": {part: person.points(part) for part in PARTS}, "fate": fate}


PART = Game(
    rules=RULES,
    sheets=SHEETS,
    wording=FusionNarrator(),
    panes=FusionDisplay(),
    commands=(*declaring.COMMANDS, *rolling.COMMANDS),
    attack=declaring.ATTACK,
    attack_names=lambda house, sheet: [weapon.name for weapon in weapons_of(sheet, house)],
    reserved=frozenset({"and", "vs", "spread", "range", "cover", "moving", "shots", "late", *pieces.ROLL_OPTIONS}),
    start_options=(),
    figures=_figures,
    topics=TOPICS,
)
