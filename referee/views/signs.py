"""The signs that are on the fight screen just now, explained."""

from engine.speech import say, sayable
from referee.display import Sign
from referee.views.fight_view import FightView
from referee.wording.lines import Line, sentence

_MARKS = {
    "now": Sign("▸", sayable("Acts next")),
    "done": Sign("✓", sayable("Has acted in this round")),
    "holding": Sign("…", sayable("Is holding their turn")),
}
_SAMPLE_WIDTH = 14


def _of_the_names(view: FightView) -> list[Sign]:
    statuses = {row.status for row in view.rows}
    signs = [Sign(mark.sample, say(mark.meaning)) for status, mark in _MARKS.items() if status in statuses]
    tiers = [row.tier for row in view.rows if row.tier is not None]
    if len(set(tiers)) < len(tiers):
        signs.append(Sign("┌ └", say("These act at the same moment")))
    if view.present:
        signs.append(Sign("● ○", say("The player is here, or away")))
    return signs


def _of_the_damage(view: FightView) -> list[Sign]:
    gauges = next(filter(None, map(view.gauges, view.rows)), ())
    return [Sign(gauge.label, gauge.meaning) for gauge in gauges if gauge.meaning]


def _of_the_actions(view: FightView) -> list[Sign]:
    if not (view.round and any(map(view.has_odds, view.rows))):
        return []
    return [Sign(say("hit  fum  dmg"), say("The chances to succeed and to fumble, and the mean damage"))]


def _of_the_body(view: FightView) -> list[Sign]:
    if not any(view.gauges(row) and view.health(row.ids[0]) != "unhurt" for row in view.rows):
        return []
    return [Sign("3  7!  10x", say("On the body: the damage to a part; ! is grave, and x cannot be used"))]


def explained(view: FightView) -> list[Line]:
    """Returns a heading, and a line for each sign. The columns of the Damage pane share one."""
    lines = [sentence("Signs on the screen", "strong")]
    for sign in (*_of_the_names(view), *_of_the_actions(view), *view.signs_of_the_game, *_of_the_body(view)):
        lines.append([(f"{sign.sample:{_SAMPLE_WIDTH}} ", "accent"), (sign.meaning, "")])
    if columns := _of_the_damage(view):
        meanings = ", ".join(f"{sign.sample} = {sign.meaning}" for sign in columns)
        lines.append([(f"{say('Damage'):{_SAMPLE_WIDTH}} ", "accent"), (meanings, "")])
    return lines
