"""The rabbits' events in the words of the log."""

from engine.dice import Question
from engine.events import Event, Fell
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import MODIFIER_WORDS, GurpsNarrator, shown
from games.rabbits.rules import events
from games.rabbits.rules.care import FIRST_AID_ADDS
from referee.wording.lines import signed
from referee.wording.narrator import Phrase, Record
from referee.wording.viewpoint import Viewpoint

_NOTED = {
    "place has passed": Phrase("{who}'s place has passed; first turn next round", "dim", ""),
    "no defense: critical": Phrase("{who} gets no defense against a critical hit", "working"),
    "no defense: helpless": Phrase("{who} cannot dodge and has no PD", "working", "{who} cannot dodge"),
    "no damage": Phrase("{who} is unharmed"),
    "may wake": Phrase("{who} is still out; not unconscious wakes them", "dim"),
    "legs mend": Phrase("{who} is no longer crippled", "good"),
    "falls": Phrase("{who} falls", "warn"),
    "waits": Phrase("{who} waits", "dim"),
    "waits stunned": Phrase("{who} is stunned and waits", "dim"),
    "waits prone": Phrase("{who} is prone and waits", "dim"),
    "keeps hold": Phrase("{who} keeps hold of {other}", "dim"),
    "stands": Phrase("{who} stands up"),
    "puts off the turn": Phrase("{who} holds", "dim"),
    "acts": Phrase("{who} takes the held turn", "dim"),
    "hold lost": Phrase("{who} held too long and loses the turn", "dim"),
    "caught": Phrase("{other} cuts {who} off", "warn"),
    "outruns": Phrase("{who} outruns {other}", "good"),
}
_SUBJECTS = {
    "initiative": "initiative",
    "attack": "{label} → {other}",
    "defense": "defense against {other}'s {label}",
    "damage": "damage to {other} ({label}), the dice alone",
    "balance": "to stay up after the missed kick",
    "knockdown": "to stay on their feet",
    "recover": "to shake off the stun",
    "consciousness": "to stay conscious at {label}",
    "death": "to survive at {label}",
    "fear": "Fear check",
    "will": "Will check",
    "check": "{label}",
    "break": "to break free of {other}",
    "chase": "to catch {other}",
    "treatment": "first aid for {other}",
    "healing": "to heal in a day of rest",
}
_MODIFIERS = {
    **MODIFIER_WORDS,
    **{word: word for word in ("skill", "shock", "stun", "composure", "attacking", "will", "untrained", "faster")},
    "place": "{}",
    "dodge": "Dodge",
    "halved dodge": "halved Dodge",
    "pd": "PD",
    "reflexes": "Combat Reflexes",
}


def _damage(event: events.DamageRolled, who: str) -> Phrase:
    damage, (rolled, stopped, injury) = event.damage.in_full(), event.penetration
    steps = [shown(event.dice) if event.dice else f"the most on a 3: {6 * damage.dice}" if damage.dice else "flat"]
    steps += [signed(damage.adds)] if damage.adds else []
    steps += [f"×{damage.times}"] if damage.times != 1 else []
    steps += [f"{damage.after:+}".replace("-", "−")] if damage.after else []
    raw = damage.rolled(event.dice.total if event.dice else 6 * damage.dice)
    steps += [f"raised to {rolled}"] if rolled != raw else []
    steps += [f"−{stopped} DR" + (f" (÷{float(damage.divisor):g})" if damage.divisor != 1 else "")] if stopped else []
    steps += [{"cut": "×1.5 cutting", "imp": "×2 impaling"}[damage.type]] if damage.type in ("cut", "imp") else []
    written = event.damage.written
    notation = written if written == str(damage) else f"{written} is {damage}"
    return Phrase(f"{who} deals {injury}\n{notation}: {', '.join(steps)}", "", "")


def _hurt(event: events.Hurt, who: str) -> Phrase:
    place = f" ({event.place})" if event.place else ""
    limit = f"\nthe {event.place} loses at most {event.points} to a blow, not {event.blow}" * (
        event.points < event.blow
    )
    text = f"{who} takes {event.points}{place}: {event.hp} of {event.full} hit points{limit}"
    return Phrase(text, "bad", f"{who} is hurt{place}")


def _slowed(event: events.Slowed, who: str) -> Phrase:
    what = f"{who}'s {event.leg} is crippled" if event.leg else f"{who} reels"
    why = "halved until hit points are full" if event.leg else "halved at 3 hit points or fewer"
    return Phrase(f"{what}: Move {event.move}, Dodge {event.dodge}\n{why}", "warn", what)


def _lapsed(event: events.ManeuverLapsed, who: str) -> Phrase:
    if event.why == "nowhere to go":
        return Phrase(f"{who} has nobody left to close on, and waits", "dim")
    return Phrase(f"{who} is {event.why} and cannot {'flee' if event.kind == 'flee' else 'move'}", "dim")


class RabbitNarrator(GurpsNarrator):
    modifier_words = _MODIFIERS
    subjects = _SUBJECTS

    def subject_of(self, roll: Question | SuccessRolled, view: Viewpoint) -> str:
        other = view(roll.other)
        match roll.purpose:
            case "fear" if roll.other:
                return f"Fear check on meeting {other}"
            case "knockdown" if roll.label:
                return "not to be stunned by the blow to the head"
            case "resist":
                return f"to outrun {other}" if roll.label == "chase" else f"to keep hold of {other}"
            case "healing" if roll.other:
                return f"hit points for {other} (1d{signed(FIRST_AID_ADDS)}), the die alone"
        return super().subject_of(roll, view)

    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        who = view(event.who)
        match event:
            case events.Noted(what=what):
                return _NOTED[what].filled(who=who, other=view(event.other))
            case events.InitiativeRolled(speed=speed, die=die):
                return Phrase(f"{who} Speed {speed:g} + [{die}] = {speed + die:g}", "working", "")
            case events.DamageRolled() if not view.shows(event.other):  # What gets through would tell the foe's DR.
                return Phrase(f"{who} rolls {event.penetration.rolled} damage", "", "")
            case events.DamageRolled():
                return _damage(event, who)
            case events.Hurt():
                return _hurt(event, who)
            case events.Slowed():
                return _slowed(event, who)
            case events.Stunned(points=points, full=full):
                why = f"{points} damage this round is over half of {full}" if points else "by the blow to the head"
                return Phrase(f"{who} is stunned\n{why}", "warn")
            case Fell(dead=dead):
                return Phrase(f"{who} {'dies' if dead else 'passes out'}", "loud")
            case events.Frightened(margin=margin):
                return Phrase(f"{who} is afraid, failing by {margin}", "warn", f"{who} is afraid")
            case events.Healed(points=points, hp=hp, full=full):
                return Phrase(f"{who} heals {points}: {hp} of {full} hit points", "good", "")
            case events.FirstAidRolled(die=die, points=points):
                floor = ", and at least 1" * (die + FIRST_AID_ADDS < points)
                return Phrase(f"{who}'s first aid gives {points}\n[{die}] {signed(FIRST_AID_ADDS)}{floor}", "", "")
            case events.ManeuverLapsed():
                return _lapsed(event, who)
            case events.TimeHealsNobody():
                return Phrase("Time heals nobody in these rules; use heal N or heal all", "dim")
        return super().own_phrase(event, view)

    def roll_record(self, event: Event, view: Viewpoint) -> Record | None:
        match event:
            case events.InitiativeRolled(die=die):
                return {"roll": "initiative", "total": die}
            case events.DamageRolled(dice=dice) if dice:
                injury = {"injury": event.penetration.injury} if view.shows(event.other) else {}
                return {"roll": "damage", "total": dice.total, **injury}
            case events.FirstAidRolled(die=die):
                return {"roll": "healing", "total": die}
        return super().roll_record(event, view)
