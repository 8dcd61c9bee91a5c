"""Fusion, as the referee sees it."""

from typing import Any

from campaigns.fusion.part import PART as SHEETS
from referee.fusion import declaring, grammar, rolling
from referee.fusion.panes import FusionPanes
from referee.fusion.topics import TOPICS
from referee.fusion.wording import FusionWording
from referee.game import Game
from rulebook.fusion.body import PARTS
from rulebook.fusion.part import PART as RULES
from rulebook.fusion.sheet import weapons_of
from rulebook.fusion.state import Fighter


def _figures(person: Fighter) -> dict[str, Any]:
    fate = {"good": person.fate.good, "bad": person.fate.bad}
    return {"wounds": {part: person.points(part) for part in PARTS}, "fate": fate}


PART = Game(
    rules=RULES,
    sheets=SHEETS,
    wording=FusionWording(),
    panes=FusionPanes(),
    commands=(*declaring.COMMANDS, *rolling.COMMANDS),
    attack=declaring.ATTACK,
    attack_names=lambda house, sheet: [weapon.name for weapon in weapons_of(sheet, house)],
    reserved=frozenset({"and", "vs", "spread", "range", "cover", "moving", "shots", "late", *grammar.ROLL_OPTIONS}),
    start_options=(),
    figures=_figures,
    topics=TOPICS,
)
