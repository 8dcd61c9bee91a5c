"""Fusion's events in the words of the log."""

from engine.dice import DICE_PER_FATE_POINT, Question
from engine.events import Event
from engine.modifiers import total_of
from engine.speech import say, say_count, sayable, term
from games.fusion.roll_words import dice_shown, level_word, sixes_after_grades, sixes_in_words, subject_of, verdict
from games.fusion.rules import events
from games.fusion.rules.body import Hits, capacity, part_word
from games.fusion.rules.events import Judged, Landed, WhyDown
from games.fusion.rules.rolls import dice_in, terms_of
from games.fusion.rules.sheet import FateKind
from games.fusion.rules.sources import ModifierSource
from referee.wording.lines import capitalized, spaced
from referee.wording.narrator import JsonTable, Narrator
from referee.wording.phrase import Phrase
from referee.wording.times import duration
from referee.wording.viewpoint import Viewpoint

_MODIFIERS: dict[ModifierSource, str] = {
    "gm": sayable("GM"),
    "bonus": sayable("bonus"),
    "armor": sayable("armor"),
    "fate": sayable("fate"),
    "fate points": sayable("{} fate"),
    "fate dice": sayable("{} fate dice"),
    "bare": sayable("dice"),
    "hurt": sayable("hurt this round"),
    "wounded": sayable("wounded {}"),
    "maimed": sayable("mauled {}"),
    "dying": sayable("dying"),
    "actions": sayable("for {} actions"),
    "shots": sayable("for {} shots"),
    "cover": sayable("cover {}%"),
    "in the way": sayable("in the way"),
    "moving": sayable("target moving"),
    "dodge": sayable("target's dodge"),
    "point blank": sayable("point blank"),
    "range": sayable("range {} m"),
    "strength": sayable("needs STY {}"),
    "aim": sayable("aim"),
    "weakened": sayable("target {}"),
    "undefended": sayable("target not defending"),
    "net": sayable("net"),
    "surplus": sayable("surplus"),
    "share of strength": sayable("STY/{}"),
}
_OCCURRED = {
    "target gone": Phrase(sayable("{who}'s {action} lapses: {other} is dead or gone"), "dim"),
    "impossible": Phrase(sayable("{who}'s {action} lapses: it is impossible now"), "warn"),
    "empty": Phrase(sayable("{who}'s {weapon} is empty"), "warn"),
    "aims": Phrase(sayable("{who} aims at {other}")),
    "does": Phrase(sayable("{who}: {text}")),
    "reloads": Phrase(sayable("{who} reloads the {weapon}")),
    "keeps cover": Phrase(sayable("{who} is still in cover; if not, type {who} cover 0"), "accent"),
    "reopens": Phrase(sayable("The fumble reopens {who}'s {part}"), "warn"),
    "in danger": Phrase(sayable("{who} is dying: treat the {part} within 15 min"), "loud", sayable("{who} is dying")),
    "wakes": Phrase(sayable("{who} comes round"), "good"),
    "out of danger": Phrase(sayable("{who} is out of danger"), "good"),
}
_DOWNED: dict[WhyDown, Phrase] = {
    "killed": Phrase(sayable("{who} is killed\nthe {part} holds at most {most}"), "loud"),
    "faints": Phrase(sayable("{who} faints"), "loud"),
    "out until treated": Phrase(sayable("{who} is unconscious until treated"), "loud", sayable("{who} collapses")),
    "untreated": Phrase(
        sayable("{who} DIES: 15 minutes without treatment\nundo takes it back"), "loud", sayable("{who} dies")
    ),
    "treatment failed": Phrase(sayable("{who} DIES: the treatment failed"), "loud"),
}
_LOCATION_READ: dict[Hits, str] = {
    "high": sayable("higher of {dice}"),
    "low": sayable("lower of {dice}"),
    "legs": sayable("legs only, lower of {dice}"),
    "upper": sayable("above the belt, higher of {dice}"),
    "head": sayable("always the head"),
}
_FATE_STAYS: dict[FateKind, str] = {
    "good": sayable("{who}'s good fate stays at {total}"),
    "bad": sayable("{who}'s bad fate stays at {total}"),
}
_FATE_GAINED: dict[FateKind, str] = {
    "good": sayable("{who} gains {points} good fate, now {total}\na new trait is due: type trait good TEXT"),
    "bad": sayable("{who} gains {points} bad fate, now {total}\na new trait is due: type trait bad TEXT"),
}
_NEW_TRAIT: dict[FateKind, str] = {
    "good": sayable("{who} has a new good trait: {trait}"),
    "bad": sayable("{who} has a new bad trait: {trait}"),
}
_LUCK = {
    "good": sayable("{who}'s luck is good"),
    "bad": sayable("{who}'s luck is bad"),
    "neutral": sayable("{who}'s luck is neutral"),
}


def _not_of_foes(text: str, tone: str = "") -> Phrase:
    """Returns a phrase that players read only if it is about one of the party."""
    return Phrase(text, tone, of_foes="")


class FusionNarrator(Narrator):
    """Words Fusion's own events, with their arithmetic."""

    modifier_words = {str(source): words for source, words in _MODIFIERS.items()}

    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        who = view(event.who)
        other = view(event.other) if event.other else say("the target")
        match event:
            case Judged():
                return self._judged(event, view)
            case events.InitiativeRolled(throw=throw):
                text = say("{who} {dice} init {sixes}", who=who, dice=dice_shown(throw), sixes=throw.dice.sixes)
                return _not_of_foes(text)
            case Landed():
                return self._landed(event, other)
            case events.Wounded() | events.Healed():
                return _wound_phrase(event, who)
            case events.Downed(why=why, part=part):
                return _DOWNED[why].filled(who=who, part=part_word(part), most=capacity(part))
            case events.Occurred(what=what, label=label):
                return _OCCURRED[what].filled(
                    who=who, other=other, text=label, action=term(label), weapon=term(label), part=part_word(label)
                )
            case events.StepBegan(tier=tier):
                return Phrase(say("Initiative {tier:g}", tier=tier), "step")
            case events.Pulled(tier=tier):
                text = say("{who} acts at {tier:g}, in melee with {other}", who=who, tier=tier, other=other)
                return _not_of_foes(text, "dim")
            case events.Stretched(seconds=seconds):
                return Phrase(say("This round lasts {time}", time=duration(seconds)))
            case events.MayNeedRoll(modifiers=modifiers):
                text = say("{who} may need a roll for it: {grades}", who=who, grades=self.adjustments(modifiers))
                return _not_of_foes(text, "warn")
            case events.TaskWorked():
                return _task_phrase(event, who)
        return _fate_phrase(event, view)

    def _landed(self, hit: Landed, victim: str) -> Phrase:
        damage = max(0, total_of(hit.amount))
        headline = say("{damage} damage to {who}'s {part}", damage=damage, who=victim, part=part_word(hit.part))
        location = say(_LOCATION_READ[hit.hits], dice=spaced(hit.faces))
        return _not_of_foes(f"{headline}\n{self.sum_of(hit.amount)}; {location}")

    def _judged(self, roll: Judged, view: Viewpoint) -> Phrase:
        who = view(roll.who) if roll.who else capitalized(view(roll.who))
        came_out, tone = verdict(roll)
        if roll.against is None:
            subject = subject_of(roll.purpose, roll.label, view(roll.other), roll.part, roll.shot)
            headline = say("{who} {roll}: {verdict}", who=who, roll=subject, verdict=came_out)
        else:
            soaked = min(roll.net, roll.against)
            headline = say("{who} soaks {soaked} of {damage}", who=who, soaked=soaked, damage=roll.against)
        rows = [headline, self._pool_row(roll), self._sixes_row(roll), self._ones_row(roll), _ruling_row(roll)]
        return Phrase("\n".join(filter(None, rows)), tone, headline if roll.purpose == "attack" else "")

    def _pool_row(self, roll: Judged) -> str:
        pool = self.sum_of(terms_of(roll.pool, roll.throw.bought))
        if not dice_in(roll.pool, roll.throw.bought):
            return say("{pool} gives no dice", pool=pool)
        return f"{pool} {dice_shown(roll.throw)}"

    def _sixes_row(self, roll: Judged) -> str:
        """Returns what the grades and the guard did to the sixes, if there were any."""
        if not roll.modifiers and roll.guard is None:
            return ""
        sixes = roll.throw.dice.sixes
        row = sixes_in_words(sixes)
        if roll.modifiers:
            row = f"{row}, {self.adjustments(roll.modifiers)} = {sixes_after_grades(roll)}"
        if roll.guard is None:
            return row
        return say("{sixes} against guard {guard}", sixes=row, guard=roll.guard)

    def _ones_row(self, roll: Judged) -> str:
        """Returns why the roll is a fumble, if it is."""
        weakest = roll.pool.weakest
        if weakest is None or not (roll.fumble or roll.both):
            return ""
        slots = {"trait": self.word_for(weakest), "rating": weakest.value}
        if added := roll.ones - roll.throw.dice.ones:
            return say_count(
                "{count} one ({added} from difficulty), more than {trait} {rating}",
                "{count} ones ({added} from difficulty), more than {trait} {rating}",
                roll.ones,
                added=added,
                **slots,
            )
        return say_count(
            "{count} one, more than {trait} {rating}", "{count} ones, more than {trait} {rating}", roll.ones, **slots
        )

    def subject(self, question: Question, view: Viewpoint) -> str:
        return subject_of(question.purpose, question.label, view(question.other), question.part, question.shot)

    def roll_json(self, event: Event, view: Viewpoint) -> JsonTable | None:
        if isinstance(event, Judged):
            faces = [int(face) for face in event.throw.dice.faces]
            return {"roll": event.purpose, "successes": event.net, "fumble": event.fumble, "faces": faces}
        if isinstance(event, Landed) and event.faces:
            faces = [int(face) for face in event.faces]
            return {"roll": "location", "successes": 0, "fumble": False, "faces": faces, "part": event.part}
        return None

    def result_json(self, event: Event, view: Viewpoint) -> JsonTable | None:
        match event:
            case events.ChosenByFate(people=people):
                return {"chosen": [view.stored_name(who) for who in people]}
            case events.LuckTried(luck=luck):
                return {"luck": luck}
            case events.TaskWorked(got=int(got)) if view.shows(event.who):
                return {"remaining": max(0, event.needs - got)}
        return super().result_json(event, view)


def _ruling_row(roll: Judged) -> str:
    """Returns what stands of a roll that both succeeded and fumbled."""
    if not roll.both:
        return ""
    if not roll.fumble:
        return say("the success stands; keep overrules")
    if not roll.net:
        return say("the fumble stands; keep overrules")
    return say("both stand; keep overrules")


def _wound_phrase(event: events.Wounded | events.Healed, who: str) -> Phrase:
    figures = {"who": who, "points": event.points, "total": event.total, "level": level_word(event.total)}
    if isinstance(event, events.Healed):
        text = say("{who} heals {points}: {part} {total}, {level}", part=part_word(event.part), **figures)
        return _not_of_foes(text, "good")
    part = part_word(event.part)
    text = say("{who} takes {points}: {part} {total}, {level}", part=part, **figures)
    if event.by:
        return Phrase(text, "bad", say("{who} is hit in the {part}", who=who, part=part))
    if event.total > event.points:
        return Phrase(text, "bad", say("The wound in {who}'s {part} gets worse", who=who, part=part))
    return Phrase(text, "bad", say("{who} is hurt in the {part}", who=who, part=part))


def _task_phrase(event: events.TaskWorked, who: str) -> Phrase:
    slots = {"who": who, "task": event.text, "time": duration(event.seconds)}
    if event.got is None:
        return _not_of_foes(say("{who} works on {task}: next roll in {time}", **slots))
    if event.got < event.needs:
        text = say("{who}, {task}: {got} of {needs} after {time}", got=event.got, needs=event.needs, **slots)
        return _not_of_foes(text, "strong")
    return _not_of_foes(say("{who}, {task}: done after {time}", **slots), "good")


def _fate_phrase(event: Event, view: Viewpoint) -> Phrase | None:
    who = view(event.who)
    match event:
        case events.FateSpent():
            return Phrase(_spending(event, who), "accent", say("{who} spends fate", who=who))
        case events.FateGained(kind=kind, points=0):
            return _not_of_foes(say(_FATE_STAYS[kind], who=who, total=event.total))
        case events.FateGained(kind=kind):
            return _not_of_foes(say(_FATE_GAINED[kind], who=who, points=event.points, total=event.total), "accent")
        case events.TraitSettled(kind=kind):
            if kind is None:
                return _not_of_foes(say("{who} gets no new trait", who=who))
            return _not_of_foes(say(_NEW_TRAIT[kind], who=who, trait=event.text), "accent")
        case events.ChosenByFate(people=people, kind="good"):
            text = say_count("{who} is luckiest", "{who} tie for luckiest", len(people), who=view.names(people))
            return Phrase(text, "strong")
        case events.ChosenByFate(people=people):
            text = say_count("{who} is unluckiest", "{who} tie for unluckiest", len(people), who=view.names(people))
            return Phrase(text, "strong")
        case events.LuckTried(luck=luck):
            return Phrase(say(_LUCK[luck], who=who), "strong")
    return None


def _spending(event: events.FateSpent, who: str) -> str:
    bought = event.bought
    slots = {"who": who, "points": bought.points, "left": event.left}
    if bought.grades:
        return say("{who} spends {points} fate for {grades} easier; {left} left", grades=bought.grades, **slots)
    dice = bought.dice * DICE_PER_FATE_POINT
    return say("{who} spends {points} fate for {dice} dice; {left} left", dice=dice, **slots)
