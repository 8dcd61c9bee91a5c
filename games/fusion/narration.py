"""Fusion's events in the words of the log."""

from engine.dice import DICE_PER_FATE_POINT, Question
from engine.events import Event, total_of
from engine.text import counted
from games.fusion.rules import events
from games.fusion.rules.body import capacity, level_of, part_name
from games.fusion.rules.events import Judged, Landed
from games.fusion.rules.modifiers import Source
from games.fusion.rules.rolls import dice_in, terms_of
from games.fusion.rules.state import Throw
from referee.wording.narrator import Narrator, Phrase, Record, capitalized, spaced
from referee.wording.times import duration
from referee.wording.viewpoint import Viewpoint

_MODIFIERS: dict[Source, str] = {
    "gm": "GM",
    "bonus": "bonus",
    "armor": "armor",
    "fate": "fate",
    "fate points": "{} fate",
    "fate dice": "{} fate dice",
    "bare": "dice",
    "hurt": "hurt this round",
    "wounded": "wounded {}",
    "maimed": "maimed {}",
    "dying": "dying",
    "actions": "for {} actions",
    "shots": "for {} shots",
    "cover": "cover {}%",
    "moving": "target moving",
    "dodge": "target's dodge",
    "point blank": "point blank",
    "range": "range {} m",
    "strength": "needs STY {}",
    "aim": "aim",
    "weakened": "target {}",
    "undefended": "target not defending",
    "net": "net",
    "surplus": "surplus",
    "share of strength": "STY/{}",
}
_OCCURRED = {
    "target gone": Phrase("{who}'s {label} lapses: {other} is dead or gone", "dim"),
    "impossible": Phrase("{who}'s {label} lapses: it is impossible now", "warn"),
    "empty": Phrase("{who}'s {label} is empty", "warn"),
    "aims": Phrase("{who} aims at {other}"),
    "does": Phrase("{who}: {label}"),
    "reloads": Phrase("{who} reloads the {label}"),
    "keeps cover": Phrase("{who} is still in cover; if not, type {who} cover 0", "accent"),
    "reopens": Phrase("The fumble reopens {who}'s {part}", "warn"),
    "in danger": Phrase("{who} is dying: treat the {part} within 15 min", "loud", "{who} is dying"),
    "wakes": Phrase("{who} comes round", "good"),
    "out of danger": Phrase("{who} is out of danger", "good"),
}
_DOWNED = {
    "killed": Phrase("{who} is killed\nthe {part} holds at most {most}", "loud"),
    "faints": Phrase("{who} faints", "loud"),
    "out until treated": Phrase("{who} is unconscious until treated", "loud", "{who} collapses"),
    "untreated": Phrase("{who} DIES: 15 minutes without treatment\nundo takes it back", "loud", "{who} dies"),
    "treatment failed": Phrase("{who} DIES: the treatment failed", "loud"),
}
_READS = {"high": "higher of", "low": "lower of", "legs": "legs only, lower of", "upper": "above the belt, higher of"}


def _shown(throw: Throw) -> str:
    dice = throw.dice
    return spaced("".join(sorted(dice.faces, reverse=True))) if dice.faces else f"[{dice.sixes}/{dice.ones}]"


def _sixes(count: int) -> str:
    return counted(count, "six", "sixes") if count else "no six"


def _subject(purpose: str, label: str, other: str, part: str, shot: int) -> str:
    label += f", shot {shot + 1}" * bool(shot)
    match purpose:
        case "attack":
            return f"{label} → {other}"
        case "location":
            return f"where the {label}{',' * bool(shot)} hits {other}"
        case "soak":
            return f"soak {other}'s {label}, {part_name(part)}"
        case "consciousness":
            return "to act while dying" if label == "acting" else f"to stay conscious ({label})"
        case "wake":
            return "to wake"
        case "treatment":
            return f"treating {other}'s {part_name(part)}"
        case "award":
            return f"{label} fate"
        case "break":
            return "to break free"
        case "resist":
            return f"to keep hold of {other}"
    return label or purpose.replace("-", " ")


def verdict(roll: Judged) -> tuple[str, str]:
    """With its tone."""
    if roll.against is not None:
        return f"soaks {min(roll.net, roll.against)} of {roll.against}", ""
    if roll.purpose == "attack":
        text = "miss" if not roll.net else "hit" if roll.net > (roll.guard or 0) else "blocked"
        tone = "strong" if text == "hit" else ""
    elif roll.purpose in ("consciousness", "wake"):
        text, tone = "success" if roll.net else "failure", ""
    elif roll.purpose == "award" or roll.purpose.endswith("luck"):
        text, tone = _sixes(roll.net), ""
    else:
        text, tone = (f"success, {roll.net}", "good") if roll.net else ("failure", "")
    return (f"{text}, FUMBLE", "warn") if roll.fumble else (text, tone)


def _level(points: int) -> str:
    return level_of(points).name.lower()


class FusionNarrator(Narrator):
    modifier_words = {str(source): words for source, words in _MODIFIERS.items()}

    def own_phrase(self, event: Event, view: Viewpoint) -> Phrase | None:
        who, other = view(event.who), view(event.other) if event.other else "the target"
        match event:
            case Judged():
                return self._judged(event, view)
            case events.InitiativeRolled(throw=throw):
                return Phrase(f"{who} {_shown(throw)} init {throw.dice.sixes}", "", "")
            case Landed(amount=amount):
                where = f"{_READS[event.hits]} {spaced(event.faces)}" if event.faces else "always the head"
                headline = f"{max(0, total_of(amount))} damage to {other}'s {part_name(event.part)}"
                return Phrase(f"{headline}\n{self.sum_of(amount)}; {where}", "", "")
            case events.Wounded(points=points, place=place, total=total):
                part = part_name(place)
                return Phrase(
                    f"{who} takes {points}: {part} {total}, {_level(total)}", "bad", f"{who} is hit in the {part}"
                )
            case events.Healed(points=points, total=total):
                return Phrase(f"{who} heals {points}: {part_name(event.part)} {total}, {_level(total)}", "good", "")
            case events.Downed(cause=cause):
                return _DOWNED[cause].filled(who=who, part=part_name(event.part), most=capacity(event.part))
            case events.Occurred(what=what, label=label):
                return _OCCURRED[what].filled(who=who, other=other, label=label, part=part_name(label))
            case events.StepBegan(step=step):
                return Phrase(f"Initiative {step:g}", "step")
            case events.Pulled(step=step):
                return Phrase(f"{who} acts at {step:g}, in melee with {other}", "dim", "")
            case events.Stretched(seconds=seconds):
                return Phrase(f"This round lasts {duration(seconds)}")
            case events.MayNeedRoll(modifiers=modifiers):
                return Phrase(f"{who} may need a roll for it: {self.adjustments(modifiers)}", "warn", "")
            case events.TaskWorked():
                return _task_phrase(event, who)
        return _fate_phrase(event, view)

    def _judged(self, roll: Judged, view: Viewpoint) -> Phrase:
        who, (outcome, tone) = view(roll.who) if roll.who else capitalized(view(roll.who)), verdict(roll)
        if roll.against is not None:
            headline, of_foes = f"{who} {outcome}", ""
        else:
            headline = f"{who} {_subject(roll.purpose, roll.label, view(roll.other), roll.part, roll.shot)}: {outcome}"
            of_foes = headline if roll.purpose == "attack" else ""
        dice, grades = roll.throw.dice, total_of(roll.modifiers)
        shown = _shown(roll.throw) if dice_in(roll.pool, roll.throw.bought) else "gives no dice"
        working = [f"{self.sum_of(terms_of(roll.pool, roll.throw.bought))} {shown}"]
        if roll.modifiers or roll.guard is not None:
            sums = f"{_sixes(dice.sixes)}, {self.adjustments(roll.modifiers)} = {max(0, dice.sixes + grades)}"
            guard = f" against guard {roll.guard}" if roll.guard is not None else ""
            working.append((sums if roll.modifiers else _sixes(dice.sixes)) + guard)
        if (roll.fumble or roll.both) and (trait := roll.pool.weakest):
            added = f" ({roll.ones - dice.ones} from difficulty)" if roll.ones > dice.ones else ""
            working.append(f"{counted(roll.ones, 'one')}{added}, more than {self.word_for(trait)} {trait.value}")
        if roll.both:
            kept = (
                "both stand"
                if roll.net and roll.fumble
                else "the fumble stands"
                if roll.fumble
                else "the success stands"
            )
            working.append(f"{kept}; keep overrules")
        return Phrase("\n".join([headline, *working]), tone, of_foes)

    def subject(self, question: Question, view: Viewpoint) -> str:
        return _subject(question.purpose, question.label, view(question.other), question.part, question.shot)

    def roll_record(self, event: Event, view: Viewpoint) -> Record | None:
        if isinstance(event, Judged):
            faces = [int(face) for face in event.throw.dice.faces]
            return {"roll": event.purpose, "successes": event.net, "fumble": event.fumble, "faces": faces}
        if isinstance(event, Landed) and event.faces:
            faces = [int(face) for face in event.faces]
            return {"roll": "location", "successes": 0, "fumble": False, "faces": faces, "part": event.part}
        return None

    def result_record(self, event: Event, view: Viewpoint) -> Record | None:
        match event:
            case events.ChosenByFate(people=people):
                return {"chosen": [view(who) for who in people]}
            case events.LuckTried(luck=luck):
                return {"luck": luck}
            case events.TaskWorked(got=int(got)) if view.shows(event.who):
                return {"remaining": max(0, event.needs - got)}
        return super().result_record(event, view)


def _task_phrase(event: events.TaskWorked, who: str) -> Phrase:
    time = duration(event.seconds)
    if event.got is None:
        return Phrase(f"{who} works on {event.text}: next roll in {time}", of_foes="")
    if event.got < event.needs:
        return Phrase(f"{who}, {event.text}: {event.got} of {event.needs} after {time}", "strong", "")
    return Phrase(f"{who}, {event.text}: done after {time}", "good", "")


def _fate_phrase(event: Event, view: Viewpoint) -> Phrase | None:
    who = view(event.who)
    match event:
        case events.FateSpent(bought=bought, left=left):
            gain = f"{bought.grades} easier" if bought.grades else f"{bought.dice * DICE_PER_FATE_POINT} dice"
            return Phrase(f"{who} spends {bought.points} fate for {gain}; {left} left", "accent", f"{who} spends fate")
        case events.FateGained(points=0):
            return Phrase(f"{who}'s {event.kind} fate stays at {event.total}", of_foes="")
        case events.FateGained(kind=kind, points=points, total=total):
            return Phrase(
                f"{who} gains {points} {kind} fate, now {total}\nsettle a new trait later, with trait", "accent", ""
            )
        case events.TraitSettled(kind=None):
            return Phrase(f"{who} gets no new trait", of_foes="")
        case events.TraitSettled(kind=kind, text=text):
            return Phrase(f"{who} has a new {kind} trait: {text}", "accent", "")
        case events.ChosenByFate(people=people):
            most = "luckiest" if event.kind == "good" else "unluckiest"
            return Phrase(f"{view.names(people)} {'tie for' if len(people) > 1 else 'is'} {most}", "strong")
        case events.LuckTried(luck=luck):
            return Phrase(f"{who}'s luck is {luck}", "strong")
    return None
