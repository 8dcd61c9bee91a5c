"""The likely causes of the events in a log of format 2, which named none."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.events import Cause, Event, Happened
from games.fusion.rules import events
from games.fusion.rules.combat.causes import AttackCauses
from games.fusion.rules.events import Judged


def with_guessed_causes(told: Sequence[Event], headings: tuple[type[Event], ...]) -> list[Event]:
    """Returns the events with their causes. Nothing follows from what came before one of the `headings`."""
    guessed = []
    passage = _Passage(0)
    for position, event in enumerate(told):
        if isinstance(event, headings):
            passage = _Passage(position)
        guessed.append(replace(event, caused_by=passage.cause_of(event)))
    return guessed


class _Passage:
    """Remembers who has attacked and wounded whom since the last heading."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._causes = AttackCauses(number)
        self._attacks: dict[tuple[int, int], Cause] = {}
        self._last_wounds: dict[int, Cause] = {}

    def cause_of(self, event: Event) -> Cause | None:
        match event:
            case Judged(purpose="attack"):
                self._attacks[event.who, event.other] = self._causes.of(event)
                return self._attacks[event.who, event.other]
            case events.Landed() | Happened(what="holds"):
                return self._attacks.get((event.who, event.other))
            case Judged(purpose="soak"):
                return self._attacks.get((event.other, event.who))
            case events.Wounded():
                self._last_wounds[event.who] = self._attacks.get((event.by, event.who)) or events.injury_to(event.who)
                return self._last_wounds[event.who]
            case Judged(purpose="consciousness", label="maimed" | "dying"):
                return self._last_wounds.get(event.who)
            case events.Downed() | events.Occurred(what="in danger"):
                return events.fall_of(event.who)
            case events.InitiativeRolled() | events.Pulled():
                return events.initiative_in(self._number)
        return None
