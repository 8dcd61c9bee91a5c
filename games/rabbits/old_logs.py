"""The likely causes of the events in a log of format 2, which named none."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.events import Cause, ConditionEnded, Contested, Event, Fell, Happened, RoundBegan
from games.gurps_common.success import SuccessRolled
from games.rabbits.blows import is_told_with_blow
from games.rabbits.rules import events
from games.rabbits.rules.state import AFRAID, STUNNED

_KIND_BY_PURPOSE = {
    "attack": events.ATTACK,
    "consciousness": events.ROUND_START,
    "recover": events.ROUND_START,
    "treatment": events.FIRST_AID,
    "healing": events.REST,
    "fear": events.FEAR,
    "break": events.ESCAPE,
    "resist": events.ESCAPE,
    "chase": events.ESCAPE,
}


def _kind_begun_by(event: Event) -> str | None:
    """Returns the kind of deed that an event would begin, if it does not belong to the one before."""
    match event:
        case SuccessRolled():
            return _KIND_BY_PURPOSE.get(event.purpose)
        case events.InitiativeRolled():
            return events.INITIATIVE
        case events.Hurt():
            return events.INJURY
    return None


def _belongs_to(cause: Cause, event: Event) -> bool:
    """Says whether an event goes on with the latest deed."""
    kind = _kind_begun_by(event)
    if kind == cause.kind == events.INITIATIVE:
        return True
    if event.who not in (cause.who, cause.other):
        return False
    match cause.kind, event:
        case events.ATTACK, events.Hurt():
            return event.by == cause.who
        case events.ATTACK | events.INJURY, _:
            return kind is None and is_told_with_blow(event)
        case events.ROUND_START, Fell(dead=False):
            return True
        case events.ROUND_START, ConditionEnded(condition=condition):
            return condition == STUNNED
        case events.FIRST_AID | events.REST, events.FirstAidRolled() | events.Healed():
            return True
        case events.REST, _:
            return kind == events.REST
        case events.FEAR, events.Frightened():
            return True
        case events.FEAR, ConditionEnded(condition=condition):
            return condition == AFRAID
        case events.ESCAPE, SuccessRolled():
            return kind == events.ESCAPE and event.who == cause.other
        case events.ESCAPE, Contested() | events.Noted(what="caught" | "outruns"):
            return True
        case events.ESCAPE, Happened(what="breaks free" | "stays held" | "flees"):
            return True
    return False


def _ends_deed(event: Event) -> bool:
    """Says whether nothing after an event can belong to the deed that was going on."""
    if isinstance(event, Happened | events.Noted):
        return event.what in ("breaks free", "stays held", "caught", "flees")
    return isinstance(event, RoundBegan | ConditionEnded)


def with_guessed_causes(told: Sequence[Event]) -> list[Event]:
    """Returns the events with causes. In the rabbits' game, those of one deed always came one after another."""
    guessed = []
    latest: Cause | None = None
    for number, event in enumerate(told):
        cause = event.caused_by
        if latest and _belongs_to(latest, event):
            cause = latest
        elif kind := _kind_begun_by(event):
            cause = latest = Cause(kind, event.who, event.other, number)
        guessed.append(replace(event, caused_by=cause))
        if _ends_deed(event):
            latest = None
    return guessed
