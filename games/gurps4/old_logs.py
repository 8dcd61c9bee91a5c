"""The likely causes of events in a log of format 2, which stored none."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.events import Cause, ConditionEnded, Event, Happened, RollChanged
from games.gurps4.rules import events
from games.gurps4.rules.state import AFRAID
from games.gurps_common.success import SuccessRolled

_DEED_BY_FIRST_ROLL = {
    "feint": "feint",
    "break": "struggle",
    "takedown": "struggle",
    "recover": "recovery",
    "consciousness": "staying up",
    "fatigue": "staying up",
    "treatment": "first aid",
    "fear": "fear",
}
_DEED_BY_ROLL_OF_TIME = {"rest": "rest", "death": "dying", "wake": "waking"}
_ROLLS_OF_A_BLOW = ("attack", "defense", "balance", "death", "knockdown", "knockback", "aim")
_BLOWS = ("attack", "blow")


def with_causes(told: Sequence[Event]) -> list[Event]:
    """Gives each event the cause of the one before it if it can follow from that, or else the cause that it begins."""
    guessed = []
    cause: Cause | None = None
    for number, event in enumerate(told):
        if event.caused_by is None:
            if cause is None or not _follows(cause, event):
                cause = _begun_by(event, number)
            event = replace(event, caused_by=cause)
        guessed.append(event)
    return guessed


def _begun_by(event: Event, number: int) -> Cause | None:
    match event:
        case events.AttackBegun():
            return Cause("attack", event.who, event.other, number)
        case events.Wounded() | events.Stopped() | events.Tired():
            return Cause("blow", other=event.who, number=number)
        case events.Located():
            return Cause("blow", other=event.other, number=number)
        case SuccessRolled(purpose=purpose) if purpose in _DEED_BY_FIRST_ROLL:
            return Cause(_DEED_BY_FIRST_ROLL[purpose], event.who, event.other, number)
        case SuccessRolled(purpose=purpose) if purpose in _DEED_BY_ROLL_OF_TIME:
            return Cause(_DEED_BY_ROLL_OF_TIME[purpose], event.who)
    return None


def _follows(cause: Cause, event: Event) -> bool:
    kind = cause.kind
    match event:
        case SuccessRolled(purpose="resist") | events.Feinted() | events.TakenDown():
            return kind in ("feint", "struggle")
        case Happened(what="breaks free" | "stays held"):
            return kind == "struggle"
        case SuccessRolled(purpose=purpose):
            return kind in _BLOWS and purpose in _ROLLS_OF_A_BLOW
        case events.HitsScored() | events.Undefended() | events.Located() | events.DamageRolled():
            return kind == "attack"
        case Happened(what="holds"):
            return kind == "attack"
        case events.Wounded() | events.Stopped() | events.Tired() | events.KnockedBack():
            return kind in _BLOWS and event.who == cause.other
        case events.Befell(what="stunned" | "falls" | "drops" | "loses aim"):
            return kind in _BLOWS
        case events.Collapsed():
            return event.who == (cause.other if kind in _BLOWS else cause.who)
        case events.Befell(what="recovers"):
            return kind == "recovery"
        case events.Befell(what="afraid"):
            return kind == "fear"
        case ConditionEnded(condition=condition):
            return kind == "fear" and condition == AFRAID
        case events.HealingRolled() | events.Healed():
            return kind in ("first aid", "rest")
    return isinstance(event, RollChanged)
