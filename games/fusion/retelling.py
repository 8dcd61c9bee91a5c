"""What the recap says of Fusion's own events: checks, long tasks, treatments and fate."""

from collections.abc import Sequence

from engine.events import Contested, Event
from engine.speech import say, say_count
from games.fusion.roll_words import traits_rolled
from games.fusion.rules.events import FateGained, FateSpent, Judged, Occurred, TaskWorked, TraitSettled
from referee.wording.teller import of_type
from referee.wording.times import duration
from referee.wording.viewpoint import Viewpoint


def retold(event: Event, step: Sequence[Event], view: Viewpoint) -> str:
    """Returns the event in the past tense, or nothing if it is not worth retelling."""
    who = view(event.who)
    match event:
        case Judged(purpose="check") if event.who and not _has_a_result(step):
            return _check(event, who)
        case Judged(purpose="treatment"):
            return _treatment(event, step, view)
        case Judged(purpose="attack" | "defense", fumble=True) if view.is_party(event.who):
            return say("{who} fumbled", who=who)
        case TaskWorked(got=int(got)) if got >= event.needs:
            return say("{who} finished “{task}” after {time}", who=who, task=event.text, time=duration(event.seconds))
        case TaskWorked():
            return say("{who} worked on “{task}”", who=who, task=event.text)
        case FateSpent():
            return say("{who} spent fate", who=who)
        case FateGained(kind="good", points=points) if points:
            return say_count(
                "{who} gained {count} point of good fate", "{who} gained {count} points of good fate", points, who=who
            )
        case FateGained(kind="bad", points=points) if points:
            return say_count(
                "{who} gained {count} point of bad fate", "{who} gained {count} points of bad fate", points, who=who
            )
        case TraitSettled() if event.kind:
            return say("{who} got the fate trait “{trait}”", who=who, trait=event.text)
    return ""


def _has_a_result(step: Sequence[Event]) -> bool:
    """Whether its checks were rolled for a task or a contest, which is retold in their place."""
    return any(isinstance(event, TaskWorked | Contested) for event in step)


def _check(roll: Judged, who: str) -> str:
    task = roll.label or traits_rolled(roll)
    if not task:
        return ""
    if roll.fumble and roll.net:
        return say("{who} succeeded at “{task}”, but fumbled", who=who, task=task)
    if roll.fumble:
        return say("{who} fumbled at “{task}”", who=who, task=task)
    if roll.net:
        return say("{who} succeeded at “{task}”", who=who, task=task)
    return say("{who} failed at “{task}”", who=who, task=task)


def _treatment(roll: Judged, step: Sequence[Event], view: Viewpoint) -> str:
    names = {"who": view(roll.who), "patient": view(roll.other)}
    if not roll.net:
        return say("{who} treated {patient} in vain", **names)
    if any(each.what == "out of danger" and each.who == roll.other for each in of_type(step, Occurred)):
        return say("{who} saved {patient}'s life", **names)
    return say("{who} treated {patient}", **names)
