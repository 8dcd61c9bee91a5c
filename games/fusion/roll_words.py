"""The words for a roll that the log, the story and the questions share: what it is for, its dice and its verdict."""

from engine.modifiers import total_of
from engine.speech import say, say_count, sayable, term
from games.fusion.rules.body import Level, level_of, part_word
from games.fusion.rules.events import Judged
from games.fusion.rules.state import Throw
from referee.wording.lines import Span, signed, spaced

_SUBJECTS = {
    "attack": sayable("{weapon} → {other}"),
    "location": sayable("where the {weapon} hits {other}"),
    "soak": sayable("soak {other}'s {weapon}, {part}"),
    "wake": sayable("to wake"),
    "treatment": sayable("treating {other}'s {part}"),
    "break": sayable("to break free"),
    "resist": sayable("to keep hold of {other}"),
    "good-luck": sayable("good luck"),
    "bad-luck": sayable("bad luck"),
}
_SUBJECTS_OF_LATER_SHOTS = {
    "attack": sayable("{weapon}, shot {number} → {other}"),
    "location": sayable("where the {weapon}, shot {number}, hits {other}"),
    "soak": sayable("soak {other}'s {weapon}, shot {number}, {part}"),
}
_SUBJECTS_BY_LABEL = {
    ("consciousness", "acting"): sayable("to act while dying"),
    ("consciousness", "maimed"): sayable("to stay conscious (mauled)"),
    ("consciousness", "dying"): sayable("to stay conscious (dying)"),
    ("award", "good"): sayable("good fate"),
    ("award", "bad"): sayable("bad fate"),
    ("check", ""): sayable("check"),
}


def subject_of(purpose: str, label: str, other: str, part: str, shot: int) -> str:
    """Returns what a roll is for."""
    subjects = _SUBJECTS_OF_LATER_SHOTS if shot else _SUBJECTS
    if subject := subjects.get(purpose) or _SUBJECTS_BY_LABEL.get((purpose, label)):
        return say(subject, weapon=term(label), other=other, part=part_word(part), number=shot + 1)
    if purpose == "defense":
        return term(label)
    return label  # The words of a task or a declaration.


def dice_shown(throw: Throw) -> str:
    """Returns the faces from the highest down, or the sixes and the ones if only those were reported."""
    dice = throw.dice
    if not dice.faces:
        counts = say_count("{sixes}, {count} one", "{sixes}, {count} ones", dice.ones, sixes=sixes_in_words(dice.sixes))
        return f"[{counts}]"
    return spaced("".join(sorted(dice.faces, reverse=True)))


def dice_that_count(roll: Judged) -> str:
    """Returns the sixes, what the grades make of them, and the ones of a fumble, as in `4 sixes −2 = 2, 3 ones`."""
    text = sixes_in_words(roll.throw.dice.sixes)
    if grades := total_of(roll.modifiers):
        text = f"{text} {signed(grades)} = {sixes_after_grades(roll)}"
    if roll.fumble:
        text = say_count("{sixes}, {count} one", "{sixes}, {count} ones", roll.ones, sixes=text)
    return text


def sixes_after_grades(roll: Judged) -> int:
    return max(0, roll.throw.dice.sixes + total_of(roll.modifiers))


def traits_rolled(roll: Judged) -> str:
    """Returns the traits of a roll's pool, as in `INT+science`."""
    return "+".join(term(each.detail) for each in roll.pool.terms if each.source == "trait")


def sixes_in_words(count: int) -> str:
    return say_count("{count} six", "{count} sixes", count) if count else say("no six")


def level_word(points: int) -> str:
    """Returns the reader's word for the level of a wound."""
    level = level_of(points)
    return term("mauled") if level is Level.MAIMED else term(level.name.lower())  # It heals, as maiming does not.


def verdict(roll: Judged) -> Span:
    """Returns how a roll came out, with its tone."""
    text, tone = _verdict_of_sixes(roll)
    if roll.fumble:
        return say("{verdict}, FUMBLE", verdict=text), "warn"
    return text, tone


def _verdict_of_sixes(roll: Judged) -> Span:
    match roll.purpose:
        case "attack" if roll.hits:
            return say("hit"), "strong"
        case "attack":
            return say("blocked") if roll.net else say("miss"), ""
        case "award" | "good-luck" | "bad-luck" | "soak":
            return sixes_in_words(roll.net), ""
        case _ if not roll.net:
            return say("failure"), ""
        case "consciousness" | "wake":
            return say("success"), ""
    return say("success, {sixes}", sixes=roll.net), "good"
