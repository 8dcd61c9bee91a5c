"""The story's line for an attack or a wound, with the gravest of what followed from it."""

from collections.abc import Sequence

from engine.events import Event, Happened
from engine.speech import say, term
from games.gurps_common.success import SuccessRolled
from games.rabbits.rules import body, events, modifiers
from games.rabbits.rules.state import SEIZE
from referee.wording.lines import Line, Span, sentence
from referee.wording.story import HEALTH_TONES
from referee.wording.teller import of_type
from referee.wording.viewpoint import Viewpoint

_PURPOSES = ("attack", "defense", "balance", "death", "knockdown")
_NOTED = ("no defense: critical", "no defense: helpless", "no defense: behind", "no damage", "falls")


def is_told_with_blow(event: Event) -> bool:
    """Says whether an event goes into the line of the attack or wound that caused it. A death has its own."""
    match event:
        case SuccessRolled():
            return event.purpose in _PURPOSES
        case events.Noted():
            return event.what in _NOTED
        case Happened():
            return event.what == "holds"
    return isinstance(event, events.DamageRolled | events.Hurt | events.Slowed | events.Stunned)


def last_roll(told: Sequence[Event], purpose: str) -> SuccessRolled | None:
    return next((roll for roll in reversed(of_type(told, SuccessRolled)) if roll.purpose == purpose), None)


def _is_crippling(told: Sequence[Event]) -> bool:
    return any(slowed.leg for slowed in of_type(told, events.Slowed))


def _is_fatal(told: Sequence[Event]) -> bool:
    roll = last_roll(told, "death")
    return roll is not None and not roll.succeeded


def _state_after(wound: events.Hurt, told: Sequence[Event]) -> Span:
    """Lists what followed from a wound, and how hurt they are if there is room."""
    words = []
    if _is_crippling(told):
        words.append(say("crippled"))
    if last_roll(told, "death"):
        words.append(say("survives"))
    if of_type(told, events.Stunned):
        words.append(say("stunned"))
    if any(noted.what == "falls" for noted in of_type(told, events.Noted)):
        words.append(say("falls"))
    if not words:
        return term(wound.health), HEALTH_TONES[wound.health]
    if len(words) == 1 and not _is_crippling(told):
        words.insert(0, term(wound.health))
    return ", ".join(words), "bad"


def _names_in(view: Viewpoint, attack: SuccessRolled, told: Sequence[Event]) -> dict[str, Span]:
    """Returns the slots of a sentence about an attack: `who` makes it, the `attack` itself, and its `target`."""
    is_grab = attack.label == SEIZE and not of_type(told, events.DamageRolled)  # A sheet may call an attack that too.
    name = say("grab") if is_grab else term(attack.label)
    return {"who": view.span(attack.who), "attack": (name, ""), "target": view.span(attack.other)}


def _hit(attack: SuccessRolled, names: dict[str, Span], points: Span | None = None) -> Line:
    if attack.critical:
        if points:
            return sentence("{who}'s {attack} crits {target} for {points}", "loud", points=points, **names)
        return sentence("{who}'s {attack} crits {target}", "loud", **names)
    if points:
        return sentence("{who}'s {attack} hits {target} for {points}", "strong", points=points, **names)
    return sentence("{who}'s {attack} hits {target}", "strong", **names)


def _wounding(view: Viewpoint, wound: events.Hurt, told: Sequence[Event], points: Span | None = None) -> Line:
    """Says that someone is hit, or with no attack that they are hurt."""
    target = view.span(wound.who)
    if attack := last_roll(told, "attack"):
        return _hit(attack, _names_in(view, attack, told), points)
    if points:
        return sentence("{target} is hurt for {points}", target=target, points=points)
    return sentence("{target} is hurt", target=target)


def wound_line(view: Viewpoint, wound: events.Hurt, told: Sequence[Event]) -> Line:
    """Says where and how much someone is hurt, by which attack if the reader knows, and what followed."""
    is_fatal = _is_fatal(told)
    tone = "bad" if is_fatal else ""
    is_shown = view.shows(wound.who)
    if not wound.part:
        hit = _wounding(view, wound, told, points=(str(wound.points), tone) if is_shown else None)
        return hit if is_fatal else sentence("{hit}: {state}", hit=hit, state=_state_after(wound, told))
    # The line of a crippling blow is long enough without the side.
    part = term(body.without_side(wound.part) if _is_crippling(told) else wound.part)
    harm = f"{part} {wound.points}" if is_shown else part
    hit = sentence("{hit}: {harm}", tone, hit=_wounding(view, wound, told), harm=harm)
    return hit if is_fatal else sentence("{hit}, {state}", hit=hit, state=_state_after(wound, told))


def has_lost_balance(told: Sequence[Event]) -> bool:
    balance = last_roll(told, "balance")
    return balance is not None and not balance.succeeded


def attack_line(view: Viewpoint, attack: SuccessRolled, told: Sequence[Event]) -> Line:
    """Says what came of an attack, as far as it has been rolled."""
    names = _names_in(view, attack, told)
    if not attack.succeeded:
        line = sentence("{who}'s {attack} misses {target}", **names)
        if attack.critical:
            line = sentence("{miss}, badly", "warn", miss=line)
        if has_lost_balance(told):
            line = sentence("{miss}; {who} falls", "warn", miss=line, who=view(attack.who))
        return line
    defense = last_roll(told, "defense")
    if defense and defense.succeeded:
        if any(each.source in (modifiers.DODGE, modifiers.HALVED_DODGE) for each in defense.terms):
            return sentence("{target} dodges {who}'s {attack}", **names)
        return sentence("{target} shrugs off {who}'s {attack}", **names)
    if of_type(told, Happened):
        return sentence("{who} seizes {target}", "warn", **names)
    if len(told) == 1:
        return sentence("{who}'s {attack} is on target, and {target} must defend", **names)
    if wounds := of_type(told, events.Hurt):
        return wound_line(view, wounds[0], told)
    if of_type(told, events.DamageRolled):
        return sentence("{hit}: no harm", "dim", hit=_hit(attack, names))
    return _hit(attack, names)
