"""The log's words for the events that every game has."""

from engine import events
from engine.effects import Effect, public_name
from engine.events import Event
from engine.speech import called, say, say_count, sayable, term, translated
from engine.world import NOBODY
from referee.wording.effects import effect_in_words
from referee.wording.figures import figure_name, figure_value
from referee.wording.lines import capitalized, signed, spaced
from referee.wording.phrase import SILENT, Phrase
from referee.wording.times import duration, moment
from referee.wording.viewpoint import Viewpoint

HAPPENED = {
    "lies dead": Phrase(sayable("{who} is dead"), "bad"),
    "lies unconscious": Phrase(sayable("{who} is unconscious"), "warn"),
    "nobody standing": Phrase(sayable("Nobody is left standing; type end"), "warn", of_foes=""),
    "hidden": Phrase(sayable("{who} is hidden from the players"), "dim"),
    "revealed": Phrase(sayable("{who} comes into view")),
    "surrenders": Phrase(sayable("{who} surrenders"), "loud"),
    "spared": Phrase(sayable("{who} is spared, and stays in the campaign"), "accent"),
    "flees": Phrase(sayable("{who} flees"), "warn"),
    "holds": Phrase(sayable("{who} holds {other} fast"), "warn"),
    "lets go": Phrase(sayable("{who} lets go of {other}")),
    "breaks free": Phrase(sayable("{who} breaks free of {other}"), "good"),
    "stays held": Phrase(sayable("{who} cannot get free of {other}")),
    "out of reach": Phrase(sayable("{who}'s attack lapses: {other} is out of reach"), "dim"),
    "no sight": Phrase(sayable("{who}'s attack lapses: {other} is out of sight"), "dim"),
}
_WRITTEN = {
    "note": Phrase(sayable("Note: {text}"), "accent"),
    "notes": Phrase(sayable("Notes: {text}"), "accent"),
    "said": Phrase("{text}", "said"),
    "change": Phrase("{text}", "dim"),
    "aside": Phrase("{text}", "accent"),
    "trace": Phrase("{text}", "dim"),
    "alarm": Phrase("{text}", "loud"),
}
_MOST_NAMED = 12


def shared_phrase(event: Event, view: Viewpoint, unit: str) -> Phrase:
    """Returns the words for a shared event. `unit` is the game's unit of length."""
    match event:
        case events.Happened():
            return HAPPENED[event.what].filled(who=view(event.who), other=view(event.other))
        case events.Written():
            return _WRITTEN[event.what].filled(text=_written(event, view))
        case events.OldLine():
            return Phrase(event.text, event.tone, event.public)
        case events.RoundBegan():
            return Phrase(say("Round {number}", number=event.number), "round")
        case events.FightBegan():
            return _fight_began(event)
        case events.FightEnded():
            return Phrase(say("The fight ends in round {number}", number=event.round), "fight")
        case events.FightSwitched():
            return _fight_switched(event)
        case events.CameOrWent():
            return Phrase(_came_or_went(event, view))
        case events.ConditionSet():
            return _condition_set(event, view)
        case events.ConditionEnded():
            return _condition_ended(event, view)
        case events.EffectActed():
            return _effect_acted(event, view)
        case events.Moved():
            return _moved(event, view, unit)
        case events.DoorMoved():
            return _door_moved(event, view)
        case events.Sighted():
            return _sighted(event, view)
        case events.Contested():
            return Phrase(capitalized(_contest(event, view)), "strong")
        case events.CheckedTogether():
            return Phrase(_who_made_it(event, view), "strong")
        case events.TimePassed():
            return Phrase(_time_passed(event), "strong")
        case events.LooseDice():
            return Phrase(_loose_dice(event, view), of_foes="")
        case events.TableRolled():
            return _table_rolled(event, view)
        case events.FigureSet():
            return Phrase(_figure_set(event, view), "accent")
        case events.RollChanged():
            slots = {"change": signed(event.by), "who": view(event.who), "roll": term(event.purpose)}
            return Phrase(say("GM gives {change} to {who}'s {roll} roll", **slots), "accent", of_foes="")
        case events.Reordered(before=True):
            return Phrase(say("GM moves {who} before {other}", who=view(event.who), other=view(event.other)), "accent")
        case events.Reordered():
            return Phrase(say("GM moves {who} after {other}", who=view(event.who), other=view(event.other)), "accent")
    return SILENT


def _written(event: events.Written, view: Viewpoint) -> str:
    if event.who:
        return say("{who}: “{text}”", who=view(event.who), text=event.text)
    if event.what in ("note", "notes", "said"):
        return event.text
    if event.slots:
        return called(say(event.text, **event.slots))
    return called(translated(event.text) if event.what == "aside" else event.text)


def _fight_began(event: events.FightBegan) -> Phrase:
    nameless = say("A fight begins")
    text = say("The fight begins: {name}", name=event.name) if event.name else nameless
    return Phrase(text, "fight", of_foes=nameless)


def _fight_switched(event: events.FightSwitched) -> Phrase:
    if event.parked:
        text = say("The fight is parked; resume {name} takes it up", name=event.name)
        return Phrase(text, "fight", of_foes=say("The fight is set aside"))
    return Phrase(say("The fight goes on: {name}", name=event.name), "fight", of_foes=say("An earlier fight goes on"))


def _came_or_went(event: events.CameOrWent, view: Viewpoint) -> str:
    who = view.names(event.people)
    if event.joining:
        return say_count("{who} joins the fight", "{who} join the fight", len(event.people), who=who)
    return say_count("{who} leaves the fight", "{who} leave the fight", len(event.people), who=who)


def _condition_set(event: events.ConditionSet, view: Viewpoint) -> Phrase:
    if event.effect and event.effect.is_spell and not (view.for_players and event.effect.is_secret):
        return _spell_set(event, event.effect, view)
    slots = {"who": view(event.who), "condition": term(public_name(event.condition, event.effect))}
    bare = say("{who} is {condition}", **slots)
    if event.rounds:
        text = say_count(
            "{who} is {condition} for {count} round", "{who} is {condition} for {count:,} rounds", event.rounds, **slots
        )
    elif event.seconds:
        text = say("{who} is {condition} for {time}", time=duration(event.seconds), **slots)
    elif view.sees(event.other):
        text = say("{who} is {condition} until {other}'s next turn", other=view(event.other), **slots)
    else:
        text = bare
    if event.effect and (parts := effect_in_words(event.effect)):
        text = f"{text}: {parts}"
    return Phrase(text, "warn", of_foes=bare)


def _spell_set(event: events.ConditionSet, effect: Effect, view: Viewpoint) -> Phrase:
    bare = say("{who} is under {spell}", who=view(event.who), spell=event.condition)
    details = ", ".join(filter(None, [effect_in_words(effect), duration(event.seconds) if event.seconds else ""]))
    return Phrase(f"{bare}: {details}", "warn", of_foes=bare)


def _condition_ended(event: events.ConditionEnded, view: Viewpoint) -> Phrase:
    if event.spell and not (view.for_players and event.spell.is_secret):
        return Phrase(say("{who} is no longer under {spell}", who=view(event.who), spell=event.condition))
    condition = term(public_name(event.condition, event.spell))
    return Phrase(say("{who} is no longer {condition}", who=view(event.who), condition=condition))


def name_of_tick(event: events.EffectActed, view: Viewpoint) -> str:
    return say("a spell") if event.is_secret and view.for_players else term(event.condition)


def _effect_acted(event: events.EffectActed, view: Viewpoint) -> Phrase:
    slots = {"who": view(event.who), "effect": name_of_tick(event, view), "points": event.points}
    if event.heals:
        text = say("{who} gets {points} back from {effect}", **slots)
        of_foes = say("{who} is helped by {effect}", **slots)
    else:
        text = say("{who} takes {points} from {effect}", **slots)
        of_foes = say("{who} suffers from {effect}", **slots)
    if event.faces:
        text += f"\n{spaced(event.faces)}"
    return Phrase(text, "dim", of_foes)


def _moved(event: events.Moved, view: Viewpoint, unit: str) -> Phrase:
    place = event.place if isinstance(event.place, str) else f"{event.place:g} {unit}".replace("-", "−")
    slots = {"who": view(event.who), "place": place}
    if event.distance is None:
        return Phrase(say("{who} stands at {place}", **slots), "dim")
    if not event.distance:
        return Phrase(say("{who} stays at {place}", **slots))
    slots["length"] = f"{event.distance:g} {unit}"
    if event.other == NOBODY:
        return Phrase(say("{who} goes {length}, and is at {place}", **slots))
    return Phrase(say("{who} closes {length} on {other}, and is at {place}", other=view(event.other), **slots))


def _door_moved(event: events.DoorMoved, view: Viewpoint) -> Phrase:
    slots = {"who": view(event.who), "hex": event.door}
    if event.fails and event.opens:
        return Phrase(say("{who} cannot open the door at {hex}", **slots), "dim")
    if event.fails:
        return Phrase(say("{who} cannot shut the door at {hex}", **slots), "dim")
    if event.opens:
        return Phrase(say("{who} opens the door at {hex}", **slots))
    return Phrase(say("{who} shuts the door at {hex}", **slots))


def _sighted(event: events.Sighted, view: Viewpoint) -> Phrase:
    count = sum(map(view.sees, event.people))
    who = view.names(event.people)
    if not count:
        return SILENT
    if event.is_lost:
        return Phrase(say_count("{who} is lost from sight", "{who} are lost from sight", count, who=who), "dim")
    return Phrase(say_count("{who} comes into view", "{who} come into view", count, who=who), "warn")


def _contest(event: events.Contested, view: Viewpoint) -> str:
    slots = {"who": view(event.who), "other": view(event.other)}
    if event.tie:
        return say("{who} and {other} tie", **slots)
    if event.margin and view.shows(event.who) and view.shows(event.other):
        return say("{who} beats {other} by {margin}", margin=event.margin, **slots)
    return say("{who} beats {other}", **slots)


def _who_made_it(event: events.CheckedTogether, view: Viewpoint) -> str:
    made = view.names(event.made, _MOST_NAMED) or say("nobody")
    failed = view.names(event.failed, _MOST_NAMED)
    unable = view.names(event.passed_over, _MOST_NAMED)
    if failed and unable:
        return say("Made it: {made}; failed: {failed}; cannot try: {unable}", made=made, failed=failed, unable=unable)
    if failed:
        return say("Made it: {made}; failed: {failed}", made=made, failed=failed)
    if unable:
        return say("Made it: {made}; cannot try: {unable}", made=made, unable=unable)
    return say("Made it: {made}", made=made)


def _time_passed(event: events.TimePassed) -> str:
    slots = {"time": duration(event.seconds), "clock": moment(event.clock)}
    if event.harsh:
        return say("{time} pass under hardship; it is {clock}", **slots)
    return say("{time} pass; it is {clock}", **slots)


def _loose_dice(event: events.LooseDice, view: Viewpoint) -> str:
    result = f"{spaced(event.faces)}{event.arithmetic} = {event.total}"
    if event.who:
        return say("{who} rolls {dice}: {result}", who=view(event.who), dice=event.notation, result=result)
    return f"{event.notation}: {result}"


def _table_rolled(event: events.TableRolled, view: Viewpoint) -> Phrase:
    """Players are told only of the party's own rolls."""
    slots = {"table": event.table, "total": event.total, "row": event.row or say("no row has that total")}
    if event.who:
        text = say("{who}, {table} {total}: {row}", who=view(event.who), **slots)
    else:
        text = capitalized(say("{table} {total}: {row}", **slots))
    bonus = f" {signed(event.bonus)}" if event.bonus else ""
    return Phrase(f"{text}\n{spaced(event.faces)}{bonus}", "accent", of_foes="")


def _figure_set(event: events.FigureSet, view: Viewpoint) -> str:
    if event.renamed:
        return say("GM renames {old} to {new}", old=called(event.old), new=event.new)
    slots = {"who": view(event.who), "figure": figure_name(event.label), "new": figure_value(event.label, event.new)}
    if event.old:
        return say("GM sets {who}'s {figure}: {old} → {new}", old=figure_value(event.label, event.old), **slots)
    return say("GM sets {who}'s {figure} to {new}", **slots)
