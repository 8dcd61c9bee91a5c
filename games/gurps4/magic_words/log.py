"""Magic's events in the words of the log. Only the GM is told the name of a foe's spell."""

from engine.events import Event
from engine.speech import say, sayable
from games.gurps4.rules.spell_events import Concentrated, SpellCast, SpellChanged, SpellResisted
from referee.wording.phrase import Phrase
from referee.wording.viewpoint import Viewpoint

_CHANGES = {
    "broken off": Phrase(sayable("{who}'s casting of {spell} is broken off"), "warn", sayable("{who} stops casting")),
    "held": Phrase(sayable("{who} holds {spell}: {detail}"), "strong", sayable("{who} holds a spell ready")),
    "maintained": Phrase(sayable("{who} will keep {spell} up"), of_foes=""),
    "kept up": Phrase(sayable("{who} keeps {spell} up, for {paid}"), "dim", of_foes=""),
    "lapses soon": Phrase(sayable("{who}'s {spell} ends with this round"), "warn", of_foes=""),
    "lapsed": Phrase(sayable("{who}'s {spell} ends"), "warn", of_foes=""),
    "cancelled": Phrase(sayable("{who} lets {spell} go"), of_foes=""),
}


def phrase_of(event: Event, view: Viewpoint) -> Phrase | None:
    """Returns the words for one of magic's events, or None for any other."""
    who = view(event.who)
    match event:
        case Concentrated():
            text = say(
                "{who} works on {spell}: {second} of {all} s",
                who=who,
                spell=event.spell,
                second=event.second,
                all=event.of,
            )
            return Phrase(text, of_foes=say("{who} works on a spell", who=who))
        case SpellCast():
            return _spell_cast(event, view)
        case SpellResisted():
            return Phrase(say("{who} resists the spell", who=who), "strong")
        case SpellChanged():
            return _CHANGES[event.what].filled(who=who, spell=event.spell, detail=event.detail, paid=event.paid)
    return None


def deed_in_words(event: SpellCast, view: Viewpoint) -> str:
    spell = event.spell if view.shows(event.who) else say("a spell")
    slots = {"who": view(event.who), "spell": spell}
    if not event.succeeded:
        return say("{who} fails to cast {spell}", **slots)
    if event.other != event.who and view.sees(event.other):
        return say("{who} casts {spell} on {subject}", subject=view(event.other), **slots)
    return say("{who} casts {spell}", **slots)


def _spell_cast(event: SpellCast, view: Viewpoint) -> Phrase:
    deed = deed_in_words(event, view)
    text = say("{deed}: pays {paid}, has {left}", deed=deed, paid=event.paid, left=event.left)
    return Phrase(text, "strong" if event.succeeded else "warn", of_foes=deed)
