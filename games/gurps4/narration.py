"""The fourth edition's events in the words of the log."""

from fractions import Fraction

from engine.dice import Question
from engine.events import Event
from engine.text import counted, listed
from games.gurps4.rules import events
from games.gurps4.rules.body import spoken
from games.gurps4.rules.state import RANDOM
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import MODIFIER_WORDS, GurpsNarrator, minus, shown
from referee.wording.lines import signed
from referee.wording.narrator import SILENT, Phrase, Record
from referee.wording.viewpoint import Viewpoint

_SUBJECTS = {
    "attack": "{label} → {other}",
    "defense": "{label} {other}'s {part}",
    "location": "where {other} is hit",
    "damage": "damage to {other}'s {part} ({label}), the dice alone",
    "feint": "feint → {other}",
    "resist": "to resist {other}'s {label}",
    "break": "to break free of {other}",
    "takedown": "to take {other} down",
    "balance": "to stay up after the missed kick",
    "aim": "to keep the aim",
    "knockdown": "to resist knockdown and stun",
    "knockback": "to stay up after the knockback",
    "recover": "to shake off the stun",
    "consciousness": "to stay conscious",
    "fatigue": "to go on, though exhausted",
    "death": "to stay alive",
    "fear": "fright check",
    "check": "{label}",
    "treatment": "first aid for {other}",
    "healing": "the hit points that {other} regains, the die alone",
    "rest": "to heal in a day of rest",
    "wake": "to come round",
}
_SELF_EXPLAINING = (
    "shock",
    "size",
    "aim",
    "evaluate",
    "deceptive",
    "grappled",
    "stunned",
    "feint",
    "retreat",
    "drop",
    "grip",
)
_MODIFIERS = {
    **MODIFIER_WORDS,
    **{word: word for word in _SELF_EXPLAINING},
    "place": "{}",
    "posture": "{}",
    "style": "{}",
    "low target": "target {}",
    "distance": "range {} yd",
    "shots": "{} shots",
    "rapid": "rapid strike",
    "limit": "the limit of {}",
    "parry": "Parry ({})",
    "parried before": "earlier parries",
    "swing": "against a swing",
    "thrown": "against a throw",
    "no shield": "shield, which stops no bullet",
    "all-out defense": "All-Out Defense",
    "major wound": "major wound in the {}",
    "below zero": "far below 0 HP",
    "knockback": "thrown {} yd",
}
_MANEUVERS = {
    "stand": "stands up",
    "kneel": "kneels",
    "lie": "lies down",
    "run": "moves",
    "concentrate": "concentrates",
    "wait": "waits",
    "hold": "holds the turn",
    "ready": "gets ready",
}
_BEFELL = {
    "stunned": Phrase("{who} is stunned and falls", "warn"),
    "falls": Phrase("{who} falls", "warn"),
    "drops": Phrase("{who} drops prone"),
    "recovers": Phrase("{who} shakes off the stun\ndefenses stay at −4 until the next turn", "good"),
    "loses aim": Phrase("{who} loses the aim", "dim", ""),
    "afraid": Phrase("{who} is afraid\nlook the margin up on the fright table", "warn"),
    "unfazed": Phrase("{who} is unfazed"),
    "wakes": Phrase("{who} comes round", "good"),
    "stable": Phrase("{who} is no longer dying", "good"),
    "acts": Phrase("{who} takes the held maneuver", "dim"),
    "hold lost": Phrase("{who} never took the held maneuver", "dim", ""),
}
_UNDEFENDED = {
    "critical": "{who} gets no defense against a critical hit",
    "unaware": "{who} is unaware, and gets no defense",
    "unconscious": "{who} is unconscious, and gets no defense",
    "all-out": "{who} has no defense after an All-Out Attack",
    "helpless": "{who} is helpless, and gets no defense",
    "declined": "{who} does not defend",
}
COLLAPSES = {
    "knockdown": "is knocked out",
    "wounds": "passes out",
    "mortal wound": "is mortally wounded",
    "fatigue": "collapses, exhausted",
    "death roll": "passes out, barely alive",
}
_TAKEDOWNS = {
    "holder": Phrase("{who} takes {other} down", "strong"),
    "held": Phrase("{other} throws {who} off, who falls", "warn"),
    "neither": Phrase("{who} cannot take {other} down"),
}


def _maneuver(event: events.Maneuvered, who: str, other: str) -> Phrase:
    if event.kind in ("aim", "evaluate"):
        deed = f"{who} {'aims at' if event.kind == 'aim' else 'studies'} {other}"
        return Phrase(deed + f", turn {event.turns}" * (event.turns > 1), "", deed)
    if event.kind == "defend":
        return Phrase(f"{who} defends all-out: {event.stance}", "", f"{who} defends all-out")
    if event.weapon:
        deed = f"{who} reloads: {counted(event.turns, 'turn')} to go" if event.turns else f"{who} has reloaded"
        return Phrase(f"{deed}\n{event.weapon}", "", f"{who} reloads")
    return Phrase(f"{who} {_MANEUVERS[event.kind]}", "dim" if event.kind in ("wait", "hold") else "")


def _damage(event: events.DamageRolled, who: str) -> Phrase:
    how = shown(event.dice) if event.dice else "the most, on a 3" if event.greatest else "no dice"
    return Phrase(
        f"{who} rolls {event.points} damage\n{event.notation}: {how}{', halved by range' * event.halved}", "", ""
    )


def _wound(event: events.Wounded, who: str) -> Phrase:
    place, (times, over) = spoken(event.place), event.multiplier
    factor = Fraction(times, over)
    steps = [f"{event.rolled} {event.damage_type}".strip(), f"− DR {event.dr}" * bool(event.dr)]
    steps.append(f"then ×{float(factor) if over == 2 else factor}" * (factor != 1))
    steps.append(f"but at most {event.points} there" * (event.points < (event.rolled - event.dr) * times // over))
    working = ", ".join(filter(None, [" ".join(filter(None, steps[:2])), *steps[2:]]))
    crippled = ", crippled" * event.crippled
    text = f"{who} takes {event.points} ({place}{crippled}): {minus(event.hp)} of {event.full_hp} HP"
    return Phrase(text + f"\n{working}" * (working != str(event.points)), "bad", f"{who} is hurt ({place}{crippled})")


class FourthNarrator(GurpsNarrator):
    modifier_words = _MODIFIERS
    subjects = _SUBJECTS

    def subject_of(self, roll: Question | SuccessRolled, view: Viewpoint) -> str:
        label = "escape" if roll.label == "break" and roll.purpose == "resist" else roll.label
        if roll.purpose == "defense" and " " in label:
            label = "{1} and {0}".format(*label.split())
        text = _SUBJECTS[roll.purpose].format(label=label, other=view(roll.other), part=spoken(roll.part))
        return text + f"'s {spoken(roll.part)}" * (roll.purpose == "attack" and roll.part not in ("", RANDOM))

    def roll_name(self, roll: SuccessRolled, view: Viewpoint) -> str:
        return roll.label if roll.purpose == "defense" else self.subject_of(roll, view)

    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        who, other = view(event.who), view(event.other)
        match event:
            case events.Maneuvered():
                return _maneuver(event, who, other)
            case events.AttackBegun(style=style) if style:
                return Phrase(f"{who} attacks {'on the move' if style == 'moving' else f'all-out: {style}'}", "working")
            case events.AttackBegun():
                return SILENT
            case events.HitsScored(hits=hits, strayed=strayed):
                return Phrase("A miss by 1 goes to the torso" if strayed else f"{hits} shots are on target", "working")
            case events.Undefended(why=why):
                return Phrase(_UNDEFENDED[why].format(who=who), "working")
            case events.Located(dice=dice, part=place):
                return Phrase(f"Hit location: {spoken(place)}\n{shown(dice)}", "working")
            case events.DamageRolled():
                return _damage(event, who)
            case events.Stopped(part=place, rolled=rolled, dr=dr):
                return Phrase(f"{who} is unharmed ({spoken(place)})\n{rolled} against DR {dr}")
            case events.Wounded():
                return _wound(event, who)
            case events.Collapsed(dead=dead, why=why):
                working = "\nat −5×HP there is no roll" * (why == "destroyed")
                return Phrase(f"{who} {'dies' if dead else COLLAPSES[why]}{working}", "loud")
            case events.Befell(what=what):
                return _BEFELL[what].filled(who=who)
            case events.KnockedBack(yards=yards):
                return Phrase(f"{who} is knocked back {yards} yd")
        return self._other_phrase(event, view) or super().own_phrase(event, view)

    def _other_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        who, other = view(event.who), view(event.other)
        match event:
            case events.Feinted(penalty=penalty):
                # The penalty would tell a player the foe's margin.
                told = f": −{penalty} to defend" * (view.shows(event.who) and view.shows(event.other))
                return Phrase(
                    f"{who}'s feint fools {other}{told}" if penalty else f"{other} sees through {who}'s feint"
                )
            case events.TakenDown(winner=winner):
                return _TAKEDOWNS[winner].filled(who=who, other=other)
            case events.Tired(points=points, fp=fp):
                change = f"loses {points}" if points >= 0 else f"regains {-points}"
                return Phrase(f"{who} {change} FP, and has {minus(fp)}", "warn" if points > 0 else "good", "")
            case events.Healed(points=points, hp=hp, full_hp=full):
                return Phrase(f"{who} heals {points}: {minus(hp)} of {full} HP", "good", "")
            case events.HealingRolled(dice=dice, adds=adds):
                return Phrase(f"{who} rolls for first aid\n{shown(dice)} {signed(adds)}, and at least 1", "working", "")
            case events.Mended(parts=places):
                return Phrase(f"{who} is no longer crippled: {listed(map(spoken, places))}", "good")
            case events.Preferred(preference=preference):
                return Phrase(f"{who} now prefers {preference.defense} {preference.footwork}".strip(), "dim", "")
        return None

    def roll_record(self, event: Event, view: Viewpoint) -> Record | None:
        match event:
            case events.Located(dice=dice, part=place) if event.who:
                return {"roll": "location", "total": dice.total, "place": place}
            case events.DamageRolled(dice=dice, points=points) if dice:
                return {"roll": "damage", "total": dice.total, "damage": points}
            case events.HealingRolled(dice=dice):
                return {"roll": "healing", "total": dice.total}
        return super().roll_record(event, view)
