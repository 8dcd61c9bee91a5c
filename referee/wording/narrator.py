"""Events into words: the one place where the log's sentences are made, with each game's own beside its commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from campaigns.saves.journal import Entry
from engine.dice import Request
from engine.events import Event, Fact, Modifier
from engine.scene import AnyScene
from engine.text import listed, mentions
from engine.world import PARTY, Person
from referee.language.durations import duration, moment
from referee.wording.lines import signed

Namer = Callable[[int], str]


class Phrase(NamedTuple):
    text: str
    tone: str = ""
    of_foes: str | None = None
    """What players read when it is about someone outside the party: None for the headline, empty for nothing."""
    secret: bool = False


PHRASES = {
    "fight starts": Phrase("A fight begins", "fight"),
    "encounter starts": Phrase("The fight begins: {name}", "fight", "A fight begins"),
    "round": Phrase("Round {round}", "round"),
    "fight ends": Phrase("The fight ends in round {round}", "fight"),
    "lies dead": Phrase("{who} is dead", "bad"),
    "lies unconscious": Phrase("{who} is unconscious", "warn"),
    "nobody standing": Phrase("Nobody is left standing; type end", "warn", ""),
    "joins": Phrase("{people} joins the fight"),
    "join": Phrase("{people} join the fight"),
    "leaves": Phrase("{people} leaves the fight"),
    "leave": Phrase("{people} leave the fight"),
    "condition": Phrase("{who} is {condition}", "warn"),
    "timed condition": Phrase("{who} is {condition} for {rounds}", "warn", "{who} is {condition}"),
    "condition ends": Phrase("{who} is no longer {condition}"),
    "hidden": Phrase("{who} is hidden from the players", "dim", secret=True),
    "revealed": Phrase("{who} comes into view"),
    "time passes": Phrase("{seconds} pass{hardship}; it is {clock}", "strong"),
    "loose dice": Phrase("{dice}: [{faces}]{adds} = {total}", of_foes=""),
    "note": Phrase("Note: {text}", "accent", ""),
    "set": Phrase("GM sets {who}'s {label}: {old} → {new}", "accent", secret=True),
    "set to": Phrase("GM sets {who}'s {label} to {new}", "accent", secret=True),
    "renamed": Phrase("GM renames {old} to {new}", "accent", secret=True),
    "moved": Phrase("GM moves {who} {place} {other}", "accent"),
    "told": Phrase("{text}", "dim", secret=True),
}


def sum_of(terms: Sequence[Modifier]) -> str:
    """`KOO 4 + missile 3`."""
    text = " ".join(f"{'−' if term.value < 0 else '+'} {term.name} {abs(term.value)}" for term in terms)
    return text.removeprefix("+ ")


def adjustments(modifiers: Iterable[Modifier]) -> str:
    """`−1 range 15 m, +1 aim`."""
    return ", ".join(f"{signed(modifier.value)} {modifier.name}" for modifier in modifiers)


def spaced(faces: str) -> str:
    return f"[{' '.join(faces)}]"


class Narrator(ABC):
    phrases: dict[str, Phrase]

    @abstractmethod
    def tell(self, event: Event, name: Namer) -> Phrase:
        """For the game's own kinds of event. The text is final, and not a template."""

    @abstractmethod
    def question(self, request: Request, name: Namer) -> str:
        """What the roll is for."""

    @abstractmethod
    def roll_record(self, event: Event) -> dict[str, Any] | None:
        """For `run --json`, without `who`. None if the event is not a judged roll."""

    def result_record(self, fact: Fact, name: Namer) -> dict[str, Any] | None:
        return None

    def entries(self, scene: AnyScene, events: Iterable[Event]) -> list[Entry]:
        name = namer(scene)
        entries = []
        for event in events:
            phrase = self._fill(event, name) if isinstance(event, Fact) else self.tell(event, name)
            others = _also_about(scene, event) if isinstance(event, Fact) else ()
            about = tuple(who for who in (event.who, event.other, *others) if who)
            hidden = tuple(who for who in about if _person(scene, who).hidden)
            ours = event.who and _person(scene, event.who).side == PARTY
            public = phrase.text.partition("\n")[0] if ours or phrase.of_foes is None else phrase.of_foes
            entries.append(
                Entry(phrase.text, phrase.tone, "" if phrase.secret else public, about, hidden, phrase.secret)
            )
        return entries

    def _fill(self, fact: Fact, name: Namer) -> Phrase:
        phrase = self.phrases.get(fact.what) or PHRASES[fact.what]
        shown: dict[str, Callable[[Any], str]] = {
            "seconds": duration,
            "clock": moment,
            "modifiers": adjustments,
            "people": lambda people: listed(map(name, people)),
        }
        values = {key: shown[key](value) if key in shown else value for key, value in fact.values.items()}
        values |= {"who": name(fact.who), "other": name(fact.other)}
        return phrase._replace(
            text=phrase.text.format_map(values), of_foes=phrase.of_foes and phrase.of_foes.format_map(values)
        )


def _also_about(scene: AnyScene, fact: Fact) -> list[int]:
    """Free text is about any hidden one whom it names."""
    text = fact.values.get("text", "")
    hidden = [person for person in scene.people.values() if person.hidden] if text else []
    named = [person.id for person in hidden if any(mentions(text, name) for name in (person.name, person.kind) if name)]
    return [*fact.values.get("people", ()), *named]


def _person(scene: AnyScene, who: int) -> Person:
    person: Person = scene.people.get(who) or scene.departed[who]
    return person


def namer(scene: AnyScene) -> Namer:
    return lambda who: _person(scene, who).name if who else "the target"
