"""The fourth edition's events in the words of the log."""

from fractions import Fraction

from engine.dice import Question
from engine.events import Event
from engine.speech import say, say_count, sayable, term
from engine.text import listed
from engine.world import NOBODY
from games.gurps4.rules import events
from games.gurps4.rules.body import spoken
from games.gurps4.rules.combat.defense import kind_and_footwork, name_of
from games.gurps4.rules.spell_events import OF_MAGIC
from games.gurps4.rules.state import RANDOM
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import MODIFIER_WORDS, GurpsNarrator, minus, shown
from referee.wording.lines import signed
from referee.wording.narrator import JsonTable
from referee.wording.phrase import SILENT, Phrase
from referee.wording.viewpoint import Viewpoint

_SUBJECTS = {
    "attack": "{label} → {other}",
    "defense": sayable("{label} {other}'s {part}"),
    "location": sayable("where {other} is hit"),
    "damage": sayable("damage to {other}'s {part} ({label}), the dice alone"),
    "feint": sayable("feint → {other}"),
    "resist": sayable("to resist {other}'s {label}"),
    "break": sayable("to break free of {other}"),
    "takedown": sayable("to take {other} down"),
    "balance": sayable("to stay up after the missed kick"),
    "aim": sayable("to keep the aim"),
    "knockdown": sayable("to resist knockdown and stun"),
    "knockback": sayable("to stay up after the knockback"),
    "recover": sayable("to shake off the stun"),
    "consciousness": sayable("to stay conscious"),
    "fatigue": sayable("to go on, though exhausted"),
    "death": sayable("to stay alive"),
    "fear": sayable("fright check"),
    "check": "{label}",
    "treatment": sayable("first aid for {other}"),
    "healing": sayable("the hit points that {other} regains, the die alone"),
    "draw": sayable("to ready {label} fast"),
    "scatter": sayable("where {label} lands"),
    "fragments": sayable("fragments → {other}"),
    "rest": sayable("to heal in a day of rest"),
    "wake": sayable("to come round"),
    "cast": sayable("to cast {label}"),
    "concentrate": sayable("to go on casting"),
}
_SUBJECTS_WITH_NO_FOE = {
    "attack": "{label} → {part}",
    "damage": sayable("damage ({label}), the dice alone"),
    "resist": sayable("to resist the {label}"),
    "defense": sayable("{label} the {part}"),
}
_MODIFIERS = {
    **MODIFIER_WORDS,
    "shock": sayable("shock"),
    "size": sayable("size"),
    "aim": sayable("aim"),
    "evaluate": sayable("evaluate"),
    "deceptive": sayable("deceptive"),
    "grappled": sayable("grappled"),
    "stunned": sayable("stunned"),
    "feint": sayable("feint"),
    "retreat": sayable("retreat"),
    "drop": sayable("drop"),
    "grip": sayable("grip"),
    "place": "{}",
    "posture": "{}",
    "style": "{}",
    "cover": sayable("cover"),
    "in the way": sayable("in the way"),
    "side": sayable("from the side"),
    "low target": sayable("target {}"),
    "distance": sayable("range {} yd"),
    "shots": sayable("{} shots"),
    "spot": sayable("at a spot"),
    "darkness": sayable("darkness"),
    "encumbrance": sayable("encumbrance"),
    "quick": sayable("quick shot"),
    "feverish": sayable("feverish"),
    "potency": sayable("its strength"),
    "resistant": sayable("Resistant"),
    "dr": sayable("DR"),
    "tired": sayable("tired"),
    "fragments": sayable("fragments"),
    "based on": sayable("based on {}"),
    "rapid": sayable("rapid strike"),
    "limit": sayable("the limit of {}"),
    "parry": sayable("Parry ({})"),
    "parried before": sayable("earlier parries"),
    "swing": sayable("against a swing"),
    "thrown": sayable("against a throw"),
    "no shield": sayable("shield, which stops no bullet"),
    "all-out defense": sayable("All-Out Defense"),
    "major wound": sayable("major wound in the {}"),
    "below zero": sayable("far below 0 HP"),
    "knockback": sayable("thrown {} yd"),
    "running spells": sayable("running spells"),
    "healed before": sayable("healed before"),
    "own wounds": sayable("own wounds"),
    "rule of 16": sayable("the rule of 16"),
    "distraction": sayable("distraction"),
}
_PLAIN_MANEUVERS = {
    "stand": Phrase(sayable("{who} stands up")),
    "kneel": Phrase(sayable("{who} kneels")),
    "lie": Phrase(sayable("{who} lies down")),
    "run": Phrase(sayable("{who} moves")),
    "concentrate": Phrase(sayable("{who} concentrates")),
    "wait": Phrase(sayable("{who} waits"), "dim"),
    "hold": Phrase(sayable("{who} holds the turn"), "dim"),
    "ready": Phrase(sayable("{who} gets ready")),
    "aim": Phrase(sayable("{who} aims at {other}")),
    "evaluate": Phrase(sayable("{who} studies {other}")),
    "defend": Phrase(sayable("{who} defends all-out: {stance}"), "", sayable("{who} defends all-out")),
}
_FURTHER_TURNS = {
    "aim": Phrase(sayable("{who} aims at {other}, turn {turns}"), "", sayable("{who} aims at {other}")),
    "evaluate": Phrase(sayable("{who} studies {other}, turn {turns}"), "", sayable("{who} studies {other}")),
}
_BEFELL = {
    "stunned": Phrase(sayable("{who} is stunned and falls"), "warn"),
    "falls": Phrase(sayable("{who} falls"), "warn"),
    "drops": Phrase(sayable("{who} drops prone")),
    "recovers": Phrase(sayable("{who} shakes off the stun\ndefenses stay at −4 until the next turn"), "good"),
    "loses aim": Phrase(sayable("{who} loses the aim"), "dim", ""),
    "afraid": Phrase(sayable("{who} is afraid\nlook the margin up on the fright table"), "warn"),
    "unfazed": Phrase(sayable("{who} is unfazed")),
    "wakes": Phrase(sayable("{who} comes round"), "good"),
    "stable": Phrase(sayable("{who} is no longer dying"), "good"),
    "immune": Phrase(sayable("{who} is immune"), "", ""),
    "cured": Phrase(sayable("{who} is rid of what was working on them"), "good", ""),
    "acts": Phrase(sayable("{who} takes the held maneuver"), "dim"),
    "hold lost": Phrase(sayable("{who} never took the held maneuver"), "dim", ""),
}
_UNDEFENDED = {
    "critical": sayable("{who} gets no defense against a critical hit"),
    "unaware": sayable("{who} is unaware, and gets no defense"),
    "unconscious": sayable("{who} is unconscious, and gets no defense"),
    "helpless": sayable("{who} is helpless, and gets no defense"),
    "all-out": sayable("{who} has no defense after an All-Out Attack"),
    "behind": sayable("{who} is attacked from behind, and gets no defense"),
    "declined": sayable("{who} does not defend"),
}
_COLLAPSES = {
    "knockdown": sayable("{who} is knocked out"),
    "wounds": sayable("{who} passes out"),
    "mortal wound": sayable("{who} is mortally wounded"),
    "fatigue": sayable("{who} collapses, exhausted"),
    "death roll": sayable("{who} passes out, barely alive"),
    "unmade": sayable("{who} dies\nwith no roll"),
    "sinking": sayable("{who} dies without waking"),
    "destroyed": sayable("{who} dies\nat −5×HP there is no roll"),
}
_TAKEDOWNS = {
    "holder": Phrase(sayable("{who} takes {other} down"), "strong"),
    "held": Phrase(sayable("{other} throws {who} off, who falls"), "warn"),
    "neither": Phrase(sayable("{who} cannot take {other} down")),
}


def part_in_words(name: str) -> str:
    """Returns the reader's word for a part of the body."""
    return term(spoken(name))


def _maneuver(event: events.Maneuvered, who: str, other: str) -> Phrase:
    if event.weapon:
        if event.turns:
            deed = say_count(
                "{who} reloads: {count} turn to go", "{who} reloads: {count} turns to go", event.turns, who=who
            )
        else:
            deed = say("{who} has reloaded", who=who)
        return Phrase(f"{deed}\n{term(event.weapon)}", "", say("{who} reloads", who=who))
    phrases = _FURTHER_TURNS if event.turns > 1 else _PLAIN_MANEUVERS
    return phrases[event.kind].filled(who=who, other=other, turns=event.turns, stance=term(event.stance))


def _attack_begun(event: events.AttackBegun, who: str) -> Phrase:
    if not event.style:
        return SILENT
    if event.style == "moving":
        return Phrase(say("{who} attacks on the move", who=who), "working")
    return Phrase(say("{who} attacks all-out: {style}", who=who, style=term(event.style)), "working")


def _damage(event: events.DamageRolled, who: str) -> Phrase:
    if event.dice:
        dice = shown(event.dice)
    elif event.greatest:
        dice = say("the most, on a 3")
    else:
        dice = say("no dice")
    if event.halved:
        dice = say("{dice}, halved by range", dice=dice)
    if event.who == NOBODY:
        headline = say("The damage is {points}", points=event.points)
    else:
        headline = say("{who} rolls {points} damage", who=who, points=event.points)
    return Phrase(f"{headline}\n{event.notation}: {dice}", "", "")


def _working_of(wound: events.Wounded) -> str:
    """Writes how damage became injury: `8 cut − DR 2, then ×1.5`."""
    damage = f"{wound.rolled} {term(wound.damage_type)}".strip()
    steps = [say("{damage} − DR {dr}", damage=damage, dr=wound.dr) if wound.dr else damage]
    times, over = wound.multiplier
    if times != over:
        factor = times / over if over == 2 else Fraction(times, over)
        steps.append(say("then ×{factor}", factor=factor))
    if wound.vulnerability > 1:
        steps.append(say("×{factor} for Vulnerability", factor=wound.vulnerability))
    if wound.reduction > 1:
        steps.append(say("÷{divisor} for Damage Reduction", divisor=wound.reduction))
    if wound.points < (wound.rolled - wound.dr) * times // over * wound.vulnerability // wound.reduction:
        steps.append(say("but at most {points} there", points=wound.points))
    return ", ".join(steps)


def _wound(event: events.Wounded, who: str) -> Phrase:
    where = part_in_words(event.part)
    if event.crippled:
        where = say("{where}, crippled", where=where)
    text = say(
        "{who} takes {points} ({where}): {hp} of {full} HP",
        who=who,
        points=event.points,
        where=where,
        hp=minus(event.hp),
        full=event.full_hp,
    )
    working = _working_of(event)
    if working != str(event.points):
        text += f"\n{working}"
    return Phrase(text, "bad", say("{who} is hurt ({where})", who=who, where=where))


def _feint(event: events.Feinted, view: Viewpoint) -> Phrase:
    names = {"who": view(event.who), "other": view(event.other)}
    if not event.penalty:
        return Phrase(say("{other} sees through {who}'s feint", **names))
    # The penalty would tell a player the foe's margin.
    if view.shows(event.who) and view.shows(event.other):
        return Phrase(say("{who}'s feint fools {other}: −{penalty} to defend", penalty=event.penalty, **names))
    return Phrase(say("{who}'s feint fools {other}", **names))


def _fatigue(event: events.Tired, who: str) -> Phrase:
    figures = {"who": who, "points": abs(event.points), "fp": minus(event.fp)}
    if event.points < 0:
        return Phrase(say("{who} regains {points} FP, and has {fp}", **figures), "good", "")
    return Phrase(say("{who} loses {points} FP, and has {fp}", **figures), "warn" if event.points else "good", "")


def _label_of(roll: Question | SuccessRolled) -> str:
    if roll.purpose == "resist" and roll.label == "break":
        return term("escape")
    if roll.purpose == "defense":
        kind, footwork = kind_and_footwork(roll.label)
        if footwork:
            return say("{footwork} and {defense}", footwork=term(footwork), defense=term(kind))
    return term(roll.label)


def _of_a_power(event: Event, view: Viewpoint) -> Phrase | None:
    who = view(event.who)
    match event:
        case events.Readied(item=item, at_once=True):
            return Phrase(say("{who} draws {weapon} in no time", who=who, weapon=term(item)))
        case events.Readied(item=item):
            return Phrase(say("{who} takes {weapon} in hand", who=who, weapon=term(item)))
        case events.Scattered(dice=dice, yards=yards, spot=spot):
            return Phrase(say("It lands {yards:g} yd off, at {spot}\n{dice}", yards=yards, spot=spot, dice=shown(dice)))
        case events.Engulfed(caught=caught):
            people = view.names(caught)
            return Phrase(say("It reaches {people}", people=people) if people else say("It reaches nobody"), "working")
        case events.LuckUsed(totals=totals, kept=kept):
            rolls = ", ".join(map(str, totals))
            return Phrase(say("{who} is lucky: {kept} of {rolls}", who=who, kept=kept, rolls=rolls), "good", "")
        case events.Darkened(level=0):
            return Phrase(say("It is light again"))
        case events.Darkened(level=level):
            return Phrase(say("Darkness: −{level} to all attacks", level=level), "warn")
    return None


class FourthNarrator(GurpsNarrator):
    modifier_words = _MODIFIERS
    subjects = _SUBJECTS

    def subject_of(self, roll: Question | SuccessRolled, view: Viewpoint) -> str:
        slots = {"label": _label_of(roll), "other": view(roll.other), "part": part_in_words(roll.part)}
        if roll.other == NOBODY and roll.purpose in _SUBJECTS_WITH_NO_FOE:
            return say(_SUBJECTS_WITH_NO_FOE[roll.purpose], **slots)
        if roll.purpose == "defense" and roll.label == "cast":
            return say("to ward off {other}'s {part} with a spell", **slots)
        if roll.purpose == "balance" and roll.label:
            return say("to stay up after the slam")
        if roll.purpose == "attack" and roll.part not in ("", RANDOM):
            return say("{label} → {other}'s {part}", **slots)
        return say(_SUBJECTS[roll.purpose], **slots)

    def roll_name(self, roll: SuccessRolled, view: Viewpoint) -> str:
        if roll.purpose == "defense" and roll.label == "cast":
            return say("blocking spell")
        return term(roll.label) if roll.purpose == "defense" else self.subject_of(roll, view)

    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        if isinstance(event, OF_MAGIC):
            from games.gurps4.magic_words.log import phrase_of  # Magic is loaded when it is first used.

            return phrase_of(event, view)
        own = self._of_a_turn(event, view) or self._of_health(event, view) or _of_a_power(event, view)
        return own or super().own_phrase(event, view)

    def _of_a_turn(self, event: Event, view: Viewpoint) -> Phrase | None:
        who = view(event.who)
        match event:
            case events.Maneuvered():
                return _maneuver(event, who, view(event.other))
            case events.AttackBegun():
                return _attack_begun(event, who)
            case events.HitsScored(strayed=True):
                return Phrase(say("A miss by 1 goes to the torso"), "working")
            case events.HitsScored(hits=hits):
                return Phrase(say_count("{count} shot is on target", "{count} shots are on target", hits), "working")
            case events.Undefended(why=why):
                return Phrase(say(_UNDEFENDED[why], who=who), "working")
            case events.Located(dice=dice, part=part):
                return Phrase(
                    say("Hit location: {part}\n{dice}", part=part_in_words(part), dice=shown(dice)), "working"
                )
            case events.DamageRolled():
                return _damage(event, who)
            case events.Feinted():
                return _feint(event, view)
            case events.TakenDown(winner=winner):
                return _TAKEDOWNS[winner].filled(who=who, other=view(event.other))
            case events.Preferred(preference=preference):
                choice = term(name_of(preference.defense, preference.footwork))
                return Phrase(say("{who} now prefers {defense}", who=who, defense=choice), "dim", "")
        return None

    def _of_health(self, event: Event, view: Viewpoint) -> Phrase | None:
        who = view(event.who)
        match event:
            case events.Stopped(part=part, rolled=rolled, dr=dr):
                headline = say("{who} is unharmed ({part})", who=who, part=part_in_words(part))
                return Phrase(headline + "\n" + say("{damage} against DR {dr}", damage=rolled, dr=dr))
            case events.Wounded():
                return _wound(event, who)
            case events.Collapsed(dead=True, why="death roll"):
                return Phrase(say("{who} dies", who=who), "loud")
            case events.Collapsed(why=why):
                return Phrase(say(_COLLAPSES[why], who=who), "loud")
            case events.Befell(what=what):
                return _BEFELL[what].filled(who=who)
            case events.KnockedBack(yards=yards):
                return Phrase(say("{who} is knocked back {yards} yd", who=who, yards=yards))
            case events.Tired():
                return _fatigue(event, who)
            case events.Healed(points=points, hp=hp, full_hp=full):
                text = say("{who} heals {points}: {hp} of {full} HP", who=who, points=points, hp=minus(hp), full=full)
                return Phrase(text, "good", "")
            case events.HealingRolled(dice=dice, adds=adds):
                working = say("{dice} {adds}, and at least 1", dice=shown(dice), adds=signed(adds))
                return Phrase(say("{who} rolls for first aid", who=who) + "\n" + working, "working", "")
            case events.Mended(parts=parts):
                mended = listed(map(part_in_words, parts))
                return Phrase(say("{who} is no longer crippled: {parts}", who=who, parts=mended), "good")
        return None

    def roll_json(self, event: Event, view: Viewpoint) -> JsonTable | None:
        match event:
            case events.Located(dice=dice, part=part) if event.who:
                return {"roll": "location", "total": dice.total, "place": part}
            case events.DamageRolled(dice=dice, points=points) if dice and event.who:
                return {"roll": "damage", "total": dice.total, "damage": points}
            case events.Scattered(dice=dice):
                return {"roll": "scatter", "total": dice.total}
            case SuccessRolled(purpose="fragments"):
                return None
            case events.HealingRolled(dice=dice):
                return {"roll": "healing", "total": dice.total}
        return super().roll_json(event, view)
