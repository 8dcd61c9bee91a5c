"""The story of magic: one line for a casting with all that comes of it, and one for a caster's upkeep."""

from collections.abc import Sequence

from engine.events import ConditionSet, Event
from engine.speech import say, term
from engine.text import listed
from games.gurps4.blow_story import BlowTeller, gain_in_words
from games.gurps4.magic_words.log import deed_in_words
from games.gurps4.rules import events
from games.gurps4.rules.spell_events import SpellCast, SpellChanged, SpellResisted
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import beside, put_beside
from referee.wording.effects import effect_in_words
from referee.wording.lines import Line, joined, sentence
from referee.wording.story import StoryLine
from referee.wording.teller import of_type
from referee.wording.viewpoint import Viewpoint

_IN_THE_LINE = (SuccessRolled | SpellCast | SpellResisted | SpellChanged | ConditionSet) | (
    events.Healed | events.Tired | events.DamageRolled
)


def _what_was_given(view: Viewpoint, told: list[Event]) -> list[Line]:
    """Returns each condition that the spell gave, with those who got it if they were several."""
    bearers: dict[str, list[int]] = {}
    for given in of_type(told, ConditionSet):
        if not (given.effect and given.effect.is_spell):
            bearers.setdefault(term(given.condition), []).append(given.who)
        elif view.shows(given.who) and (figures := effect_in_words(given.effect)):
            bearers.setdefault(figures, []).append(given.who)
    subject = of_type(told, SpellCast)[0].other
    return [
        [(words, "warn")] if people == [subject] else sentence("{who} {state}", who=view.names(people), state=words)
        for words, people in bearers.items()
    ]


def _results(view: Viewpoint, told: list[Event]) -> list[Line]:
    results = _what_was_given(view, told)
    results += [gain_in_words([healed]) for healed in of_type(told, events.Healed) if view.shows(healed.who)]
    if resisted := [event.who for event in of_type(told, SpellResisted)]:
        results.append(sentence("resisted by {who}", "warn", who=view.names(resisted)))
    for held in of_type(told, SpellChanged):
        if held.detail and view.shows(held.who):
            results.append(sentence("{damage} in hand", damage=held.detail))
    return results


def tell_casting(teller: BlowTeller, told: list[Event]) -> list[StoryLine]:
    view = teller.view
    rolls = of_type(told, SuccessRolled)
    casts = of_type(told, SpellCast)
    if not casts:  # The caster is out of this reader's sight.
        return [teller.check_line(roll) for roll in rolls if roll.purpose == "resist"]
    cast = casts[0]
    spans: Line = [(deed_in_words(cast, view), "strong" if cast.succeeded else "warn")]
    results = _results(view, told)
    if cast.succeeded and not (cast.has_rules or view.for_players):
        results.append(sentence("you say what it does", "accent"))
    if results:
        spans = sentence("{deed}: {result}", deed=spans, result=joined(results, ", "))
    if cast.paid and view.shows(cast.who):
        spans = sentence("{deed} (costs {paid})", "dim", deed=spans, paid=cast.paid)
    line = StoryLine(spans, events=[event for event in told if isinstance(event, _IN_THE_LINE)])
    put_beside(line, rolls[:2], view)
    return [line]


def retell_healing(cast: SpellCast, step: Sequence[Event], view: Viewpoint) -> str:
    """Returns what the recap says of a spell, which is nothing unless it healed someone."""
    healed = [event.who for event in of_type(step, events.Healed) if event.caused_by == cast.caused_by]
    if not healed:
        return ""
    spell = cast.spell if view.shows(cast.who) else say("a spell")
    return say("{who} healed {patient} with {spell}", who=view(cast.who), patient=view.names(healed), spell=spell)


def tell_upkeep(teller: BlowTeller, told: list[Event]) -> list[StoryLine]:
    payments = of_type(told, SpellChanged)
    who = told[0].who
    spells = listed(dict.fromkeys(each.spell for each in payments))
    text = say(
        "{who} keeps {spell} up, for {paid}",
        who=teller.view(who),
        spell=spells,
        paid=sum(each.paid for each in payments),
    )
    own: list[Event] = [event for event in told if isinstance(event, SpellChanged | events.Tired)]
    return [StoryLine([(text, "dim")] if teller.view.shows(who) else [], events=own)]


def tell_concentration(teller: BlowTeller, told: list[Event]) -> list[StoryLine]:
    rolls = of_type(told, SuccessRolled)
    if isinstance(told[-1], SpellChanged):
        return [teller.result_line(told[-1], rolls)]
    spans = sentence("{who} goes on casting", "dim", who=teller.view.span(told[0].who))
    return [teller.line(told, spans, beside(rolls[0]))]


TELLERS = {"spell": tell_casting, "upkeep": tell_upkeep, "concentration": tell_concentration}
