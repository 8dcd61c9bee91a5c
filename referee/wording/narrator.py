"""Events into the log's words. The shared ones are worded here, and each game's own by its narrator."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine import events
from engine.dice import Question
from engine.events import Event, Modifier
from engine.speech import say, term, translated
from engine.text import counted
from engine.world import NOBODY
from referee.wording.lines import Line, signed
from referee.wording.times import duration, moment
from referee.wording.viewpoint import Viewpoint

JsonTable = dict[str, object]
"""Part of a line of `run --json`."""
Record = JsonTable


class Phrase(NamedTuple):
    text: str
    """A headline, and after line breaks the arithmetic behind it. Empty for an event that the log passes over."""
    tone: str = ""
    of_foes: str | None = None
    """What players read when it is about someone outside the party: None for the headline, empty for nothing."""

    def filled(self, **words: object) -> "Phrase":
        """Returns a phrase from a table in the reader's language, with its slots filled."""
        return Phrase(say(self.text, **words), self.tone, self.of_foes and say(self.of_foes, **words))

    def lines(self) -> list[Line]:
        headline, *working = self.text.split("\n")
        return [[(headline, self.tone)], *([(f"  {line}", "working")] for line in working)]


SILENT = Phrase("")
HAPPENED = {
    "lies dead": Phrase("{who} is dead", "bad"),
    "lies unconscious": Phrase("{who} is unconscious", "warn"),
    "nobody standing": Phrase("Nobody is left standing; type end", "warn", ""),
    "hidden": Phrase("{who} is hidden from the players", "dim"),
    "revealed": Phrase("{who} comes into view"),
    "surrenders": Phrase("{who} surrenders", "loud"),
    "spared": Phrase("{who} is spared, and stays in the campaign", "accent"),
    "flees": Phrase("{who} flees", "warn"),
    "holds": Phrase("{who} holds {other} fast", "warn"),
    "lets go": Phrase("{who} lets go of {other}"),
    "breaks free": Phrase("{who} breaks free of {other}", "good"),
    "stays held": Phrase("{who} cannot get free of {other}"),
    "out of reach": Phrase("{who}'s attack lapses: {other} is out of reach", "dim"),
}
_WRITTEN = {
    "note": Phrase("Note: {text}", "accent"),
    "notes": Phrase("Notes: {text}", "accent"),
    "said": Phrase("{text}", "said"),
    "change": Phrase("{text}", "dim"),
    "aside": Phrase("{text}", "accent"),
    "alarm": Phrase("{text}", "loud"),
}


def spaced(faces: str) -> str:
    return f"[{' '.join(faces)}]"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


class Narrator(ABC):
    unit = "m"
    modifier_words: Mapping[str, str]
    """By a modifier's source. `{}` stands for its detail."""

    @abstractmethod
    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        """For the game's own kinds of event, and any shared one that it words its own way."""

    @abstractmethod
    def subject(self, question: Question, view: Viewpoint) -> str:
        """What the roll is for."""

    @abstractmethod
    def roll_record(self, event: Event, view: Viewpoint) -> Record | None:
        """For `run --json`, without `who`. None if the event is not a judged roll."""

    def result_record(self, event: Event, view: Viewpoint) -> Record | None:
        if isinstance(event, events.Contested):
            margin = event.margin if view.shows(event.who) and view.shows(event.other) else None
            return {"winner": None if event.tie else view(event.who), "margin": margin}
        return None

    def word_for(self, modifier: Modifier) -> str:
        if modifier.source in ("trait", "effect"):
            return term(modifier.detail)
        return translated(self.modifier_words[modifier.source]).format(term(modifier.detail))

    def sum_of(self, terms: Sequence[Modifier]) -> str:
        """`KOO 4 + missile 3`."""
        text = " ".join(f"{'−' if term.value < 0 else '+'} {self.word_for(term)} {abs(term.value)}" for term in terms)
        return text.removeprefix("+ ")

    def adjustments(self, modifiers: Iterable[Modifier]) -> str:
        """`−1 range 15 m, +1 aim`."""
        return ", ".join(f"{signed(modifier.value)} {self.word_for(modifier)}" for modifier in modifiers)

    def phrase(self, event: Event, view: Viewpoint) -> Phrase:
        """As this reader may have it: players get no arithmetic, and no figures of the foes."""
        phrase = self.own_phrase(event, view) or self._shared_phrase(event, view)
        if not view.for_players:
            return phrase
        in_full = phrase.of_foes is None or (event.who and view.shows(event.who))
        return Phrase(phrase.text.partition("\n")[0] if in_full else phrase.of_foes or "", phrase.tone)

    def phrases(self, told: Iterable[Event], view: Viewpoint) -> list[Phrase]:
        return [phrase for event in told if (phrase := self.phrase(event, view)).text]

    def _shared_phrase(self, event: Event, view: Viewpoint) -> Phrase:
        who, other = view(event.who), view(event.other)
        match event:
            case events.Happened(what=what):
                return HAPPENED[what].filled(who=who, other=other)
            case events.Written(what=what, text=text):
                return _WRITTEN[what].filled(text=f"{who}: “{text}”" if event.who else text)
            case events.OldLine():
                return Phrase(event.text, event.tone, event.public)
            case events.RoundBegan(number=number):
                return Phrase(f"Round {number}", "round")
            case events.FightBegan(name=name):
                return Phrase(f"The fight begins: {name}" if name else "A fight begins", "fight", "A fight begins")
            case events.FightEnded(round=number):
                return Phrase(f"The fight ends in round {number}", "fight")
            case events.FightSwitched(name=name, parked=True):
                return Phrase(f"The fight is parked; resume {name} takes it up", "fight", "The fight is set aside")
            case events.FightSwitched(name=name):
                return Phrase(f"The fight goes on: {name}", "fight", "An earlier fight goes on")
            case events.CameOrWent(people=people, joining=joining):
                return Phrase(
                    f"{view.names(people)} {'join' if joining else 'leave'}{'s' * (len(people) == 1)} the fight"
                )
            case events.ConditionSet(condition=condition, rounds=rounds):
                span = f" for {counted(rounds, 'round')}" if rounds else ""
                span += f" until {other}'s next turn" if view.sees(event.other) else ""
                return Phrase(f"{who} is {condition}{span}", "warn", f"{who} is {condition}")
            case events.ConditionEnded(condition=condition):
                return Phrase(f"{who} is no longer {condition}")
            case events.Moved():
                return Phrase(self._movement(event, view), "dim" if event.distance is None else "")
            case events.Contested(margin=margin):
                outcome = capitalized(f"{who} and {other} tie" if event.tie else f"{who} beats {other}")
                told = margin and view.shows(event.who) and view.shows(event.other)
                return Phrase(f"{outcome} by {margin}" if told else outcome, "strong")
            case events.CheckedTogether():
                return Phrase(_who_made_it(event, view), "strong")
            case events.TimePassed(seconds=seconds, harsh=harsh, clock=clock):
                return Phrase(f"{duration(seconds)} pass{' under hardship' * harsh}; it is {moment(clock)}", "strong")
            case events.LooseDice():
                roller = f"{who} rolls " if event.who else ""
                text = f"{roller}{event.notation}: {spaced(event.faces)}{event.arithmetic} = {event.total}"
                return Phrase(text, "", "")
            case events.FigureSet(label=label, old=old, new=new):
                change = f"{who}'s {label}: {old} → {new}" if old else f"{who}'s {label} to {new}"
                return Phrase(f"GM renames {old} to {new}" if event.renamed else f"GM sets {change}", "accent")
            case events.RollChanged(purpose=purpose, by=by):
                return Phrase(f"GM gives {signed(by)} to {who}'s {purpose} roll", "accent", "")
            case events.Reordered(before=before):
                return Phrase(f"GM moves {who} {'before' if before else 'after'} {other}", "accent")
        return SILENT

    def _movement(self, event: events.Moved, view: Viewpoint) -> str:
        who, place = view(event.who), f"{event.place:g} {self.unit}".replace("-", "−")
        if event.distance is None:
            return f"{who} stands at {place}"
        if not event.distance:
            return f"{who} stays at {place}"
        if event.other != NOBODY:
            return f"{who} closes {event.distance:g} {self.unit} on {view(event.other)}, and is at {place}"
        return f"{who} goes {event.distance:g} {self.unit}, and is at {place}"


def _who_made_it(event: events.CheckedTogether, view: Viewpoint) -> str:
    groups = {"failed": event.failed, "cannot try": event.passed_over}
    others = [f"{label}: {names}" for label, people in groups.items() if (names := view.names(people, 12))]
    return "; ".join([f"Made it: {view.names(event.made, 12) or 'nobody'}", *others])
