"""The rabbits' events in the words of the log."""

from collections.abc import Iterator

from engine.dice import Question
from engine.events import Event, Fell
from engine.modifiers import total_of
from engine.speech import say, sayable, term
from games.gurps_common.damage import Damage
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import MODIFIER_WORDS, GurpsNarrator, shown
from games.rabbits.rules import events, modifiers
from games.rabbits.rules.care import FIRST_AID_ADDS
from games.rabbits.rules.damage import most_on_the_dice, with_bonus
from referee.wording.figures import terms_in
from referee.wording.lines import signed
from referee.wording.narrator import JsonTable
from referee.wording.phrase import Phrase
from referee.wording.viewpoint import Viewpoint

_NOTED = {
    "place has passed": Phrase(sayable("{who}'s place has passed; first turn next round"), "dim", of_foes=""),
    "no defense: critical": Phrase(sayable("{who} gets no defense against a critical hit"), "working"),
    "no defense: behind": Phrase(sayable("{who} gets no defense against an attack from behind"), "working"),
    "no defense: helpless": Phrase(
        sayable("{who} cannot dodge and has no PD"), "working", of_foes=sayable("{who} cannot dodge")
    ),
    "no damage": Phrase(sayable("{who} is unharmed")),
    "may wake": Phrase(sayable("{who} is still out; not unconscious wakes them"), "dim"),
    "legs mend": Phrase(sayable("{who} is no longer crippled"), "good"),
    "falls": Phrase(sayable("{who} falls"), "warn"),
    "waits": Phrase(sayable("{who} waits"), "dim"),
    "waits stunned": Phrase(sayable("{who} is stunned and waits"), "dim"),
    "waits prone": Phrase(sayable("{who} is prone and waits"), "dim"),
    "keeps hold": Phrase(sayable("{who} keeps hold of {other}"), "dim"),
    "stands": Phrase(sayable("{who} stands up")),
    "puts off the turn": Phrase(sayable("{who} holds"), "dim"),
    "acts": Phrase(sayable("{who} takes the held turn"), "dim"),
    "hold lost": Phrase(sayable("{who} held too long and loses the turn"), "dim"),
    "caught": Phrase(sayable("{other} cuts {who} off"), "warn"),
    "outruns": Phrase(sayable("{who} outruns {other}"), "good"),
}
_SUBJECTS = {
    "initiative": sayable("initiative"),
    "attack": sayable("{label} → {other}"),
    "defense": sayable("defense against {other}'s {label}"),
    "balance": sayable("to stay up after the missed kick"),
    "knockdown": sayable("to stay on their feet"),
    "recover": sayable("to shake off the stun"),
    "fear": sayable("Fear check"),
    "will": sayable("Will check"),
    "check": "{label}",
    "break": sayable("to break free of {other}"),
    "resist": sayable("to keep hold of {other}"),
    "chase": sayable("to catch {other}"),
    "treatment": sayable("first aid for {other}"),
    "healing": sayable("to heal in a day of rest"),
}
_MODIFIERS = {
    **MODIFIER_WORDS,
    "skill": sayable("skill"),
    "side": sayable("from the side"),
    "shock": sayable("shock"),
    "stun": sayable("stun"),
    "composure": sayable("composure"),
    "attacking": sayable("attacking"),
    "will": sayable("will"),
    "untrained": sayable("untrained"),
    "place": "{}",
    "pd": sayable("PD"),
    "reflexes": sayable("Combat Reflexes"),
    modifiers.FASTER: sayable("faster"),
    modifiers.DODGE: sayable("Dodge"),
    modifiers.HALVED_DODGE: sayable("halved Dodge"),
}
_MULTIPLIERS = {"cut": sayable("×1.5 cutting"), "imp": sayable("×2 impaling")}


def _hurt(event: events.Hurt, who: str) -> Phrase:
    slots = {"who": who, "points": event.points, "hp": event.hp, "full": event.full, "part": term(event.part)}
    if not event.part:
        text = say("{who} takes {points}: {hp} of {full} hit points", **slots)
        return Phrase(text, "bad", of_foes=say("{who} is hurt", who=who))
    text = say("{who} takes {points} ({part}): {hp} of {full} hit points", **slots)
    if event.points < event.blow:
        text += "\n" + say("the {part} loses at most {points} to a blow, not {blow}", blow=event.blow, **slots)
    return Phrase(text, "bad", of_foes=say("{who} is hurt ({part})", **slots))


def _slowed(event: events.Slowed, who: str) -> Phrase:
    if event.leg:
        what = say("{who}'s {part} is crippled", who=who, part=term(event.leg))
        why = say("halved until hit points are full")
    else:
        what = say("{who} reels", who=who)
        why = say("halved at 3 hit points or fewer")
    headline = say("{what}: Move {move}, Dodge {dodge}", what=what, move=event.move, dodge=event.dodge)
    return Phrase(f"{headline}\n{why}", "warn", of_foes=what)


def _stunned(event: events.Stunned, who: str) -> Phrase:
    headline = say("{who} is stunned", who=who)
    if event.points:
        why = say("{points} damage this round is over half of {full}", points=event.points, full=event.full)
    else:
        why = say("by the blow to the head")
    return Phrase(f"{headline}\n{why}", "warn")


def _first_aid(event: events.FirstAidRolled, who: str) -> Phrase:
    headline = say("{who}'s first aid gives {points}", who=who, points=event.points)
    working = f"[{event.die}] {signed(FIRST_AID_ADDS)}"
    if event.die + FIRST_AID_ADDS < event.points:
        working = say("{sum}, and at least 1", sum=working)
    return Phrase(f"{headline}\n{working}", of_foes="")


def _lapsed(event: events.ManeuverLapsed, who: str) -> Phrase:
    if event.why == "nowhere to go":
        return Phrase(say("{who} has nobody left to close on, and waits", who=who), "dim")
    if event.why == "helpless":
        return Phrase(say("{who} is helpless and waits", who=who), "dim")
    if event.kind == "flee":
        return Phrase(say("{who} is {condition} and cannot flee", who=who, condition=term(event.why)), "dim")
    return Phrase(say("{who} is {condition} and cannot move", who=who, condition=term(event.why)), "dim")


class RabbitNarrator(GurpsNarrator):
    modifier_words = _MODIFIERS
    subjects = _SUBJECTS

    def subject_of(self, roll: Question | SuccessRolled, view: Viewpoint) -> str:
        other = view(roll.other)
        match roll.purpose:
            case "damage":
                attack, _, dice = roll.label.rpartition(", ")
                slots = {"other": other, "attack": term(attack), "dice": terms_in(dice)}
                return say("damage to {other} ({attack}, {dice}), the dice alone", **slots)
            case "consciousness":
                return say("to stay conscious at {hp} hit points", hp=events.hit_points_in(roll.label))
            case "death":
                return say("to survive at {hp} hit points", hp=events.hit_points_in(roll.label))
            case "fear" if roll.other:
                return say("Fear check on meeting {other}", other=other)
            case "knockdown" if roll.label:
                return say("not to be stunned by the blow to the head")
            case "resist" if roll.label == "chase":
                return say("to outrun {other}", other=other)
            case "healing" if roll.other:
                return say("hit points for {other} (1d{adds}), the die alone", other=other, adds=signed(FIRST_AID_ADDS))
        return super().subject_of(roll, view)

    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        who = view(event.who)
        match event:
            case events.Noted(what=what):
                return _NOTED[what].filled(who=who, other=view(event.other))
            case events.InitiativeRolled(speed=speed, die=die):
                text = say("{who} Speed {speed:g} + [{die}] = {sum:g}", who=who, speed=speed, die=die, sum=speed + die)
                return Phrase(text, "working", of_foes="")
            case events.DamageRolled() if not view.shows(event.other):  # What gets through would tell the foe's DR.
                return Phrase(say("{who} rolls {points} damage", who=who, points=event.penetration.rolled), of_foes="")
            case events.DamageRolled():
                return self._damage(event, who)
            case events.Hurt():
                return _hurt(event, who)
            case events.Slowed():
                return _slowed(event, who)
            case events.Stunned():
                return _stunned(event, who)
            case Fell(dead=True):
                return Phrase(say("{who} dies", who=who), "loud")
            case Fell():
                return Phrase(say("{who} passes out", who=who), "loud")
            case events.Frightened(margin=margin):
                text = say("{who} is afraid, failing by {margin}", who=who, margin=margin)
                return Phrase(text, "warn", of_foes=say("{who} is afraid", who=who))
            case events.Healed(points=points, hp=hp, full=full):
                text = say("{who} heals {points}: {hp} of {full} hit points", who=who, points=points, hp=hp, full=full)
                return Phrase(text, "good", of_foes="")
            case events.FirstAidRolled():
                return _first_aid(event, who)
            case events.ManeuverLapsed():
                return _lapsed(event, who)
            case events.TimeHealsNobody():
                return Phrase(say("Time heals nobody in these rules; use heal N or heal all"), "dim")
        return super().own_phrase(event, view)

    def _damage(self, event: events.DamageRolled, who: str) -> Phrase:
        damage = event.damage.in_full()
        notation = terms_in(event.damage.written)
        if event.damage.written != str(damage):
            notation = say("{written} is {dice}", written=notation, dice=terms_in(str(damage)))
        headline = say("{who} deals {points}", who=who, points=event.penetration.injury)
        arithmetic = ", ".join([*self._rolling(event, damage), *self._penetrating(event, damage)])
        return Phrase(f"{headline}\n{notation}: {arithmetic}", of_foes="")

    def _rolling(self, event: events.DamageRolled, damage: Damage) -> Iterator[str]:
        """Yields the steps from the dice to the points rolled."""
        total = event.dice.total if event.dice else most_on_the_dice(damage)
        if event.dice:
            yield shown(event.dice)
        elif damage.dice:
            yield say("the most on a 3: {total}", total=total)
        else:
            yield say("flat")
        if damage.adds:
            yield signed(damage.adds)
        if damage.times != 1:
            yield f"×{damage.times}"
        if damage.after:
            yield signed(damage.after)
        if event.bonuses:
            yield self.adjustments(event.bonuses)
        if event.penetration.rolled != with_bonus(damage, total_of(event.bonuses)).rolled(total):
            yield say("raised to {points}", points=event.penetration.rolled)

    def _penetrating(self, event: events.DamageRolled, damage: Damage) -> Iterator[str]:
        """Yields the steps from the points rolled to the injury."""
        if event.penetration.stopped or event.armor:
            dr = say("−{points} DR", points=event.penetration.stopped)
            if event.armor:
                dr += f" ({self.adjustments(event.armor)})"
            if damage.divisor != 1:
                dr += f" (÷{float(damage.divisor):g})"
            yield dr
        if damage.type in _MULTIPLIERS:
            yield say(_MULTIPLIERS[damage.type])

    def roll_json(self, event: Event, view: Viewpoint) -> JsonTable | None:
        match event:
            case events.InitiativeRolled(die=die):
                return {"roll": "initiative", "total": die}
            case events.DamageRolled(dice=dice) if dice:
                injury = {"injury": event.penetration.injury} if view.shows(event.other) else {}
                return {"roll": "damage", "total": dice.total, **injury}
            case events.FirstAidRolled(die=die):
                return {"roll": "healing", "total": die}
        return super().roll_json(event, view)
