"""Events into the log's words, for one reader."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from engine import events
from engine.dice import Question
from engine.events import Event
from engine.modifiers import Modifier
from engine.speech import term, translated
from referee.wording.lines import capitalized, signed
from referee.wording.phrase import Phrase
from referee.wording.shared_phrases import shared_phrase
from referee.wording.viewpoint import Viewpoint

JsonTable = dict[str, object]
"""Part of a line of `run --json`."""


class Narrator(ABC):
    """Words one game's events and questions."""

    unit = "m"
    modifier_words: Mapping[str, str]
    """What to call a modifier, by its source. `{}` stands for its detail."""

    @abstractmethod
    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        """Returns the words for one of the game's own events, or for a shared one that it words its own way."""

    @abstractmethod
    def subject(self, question: Question, view: Viewpoint) -> str:
        """Returns what a roll is for."""

    @abstractmethod
    def roll_json(self, event: Event, view: Viewpoint) -> JsonTable | None:
        """Returns a judged roll for `run --json`, without `who`. Any other event gives None."""

    def result_json(self, event: Event, view: Viewpoint) -> JsonTable | None:
        """Returns the `result` of `run --json`, if the event has one."""
        if not isinstance(event, events.Contested):
            return None
        knows_both = view.shows(event.who) and view.shows(event.other)
        return {
            "winner": None if event.tie else view.stored_name(event.who),
            "margin": event.margin if knows_both else None,
        }

    def word_for(self, modifier: Modifier) -> str:
        if modifier.source in ("trait", "effect"):
            return term(modifier.detail)
        return translated(self.modifier_words[modifier.source]).format(term(modifier.detail))

    def sum_of(self, terms: Sequence[Modifier]) -> str:
        """Returns a sum like `KOO 4 + missile 3`."""
        text = " ".join(f"{'−' if each.value < 0 else '+'} {self.word_for(each)} {abs(each.value)}" for each in terms)
        return text.removeprefix("+ ")

    def adjustments(self, modifiers: Iterable[Modifier]) -> str:
        """Returns a list like `−1 range 15 m, +1 aim`."""
        return ", ".join(f"{signed(modifier.value)} {self.word_for(modifier)}" for modifier in modifiers)

    def phrase(self, event: Event, view: Viewpoint) -> Phrase:
        """Returns the words for an event. Players get no arithmetic, and no figures of the foes."""
        phrase = self.own_phrase(event, view) or shared_phrase(event, view, self.unit)
        if not view.for_players:
            return phrase
        is_about_the_party = event.who and view.shows(event.who)
        text = phrase.headline if is_about_the_party or phrase.of_foes is None else phrase.of_foes
        is_led_by_a_stranger = event.who and not view.sees(event.who)
        return Phrase(capitalized(text) if is_led_by_a_stranger else text, phrase.tone)

    def phrases(self, told: Iterable[Event], view: Viewpoint) -> list[Phrase]:
        """Returns the words for those of the events that have any."""
        phrases = (self.phrase(event, view) for event in told)
        return [phrase for phrase in phrases if phrase.text]
