"""The words for a roll that the log, the story and the questions share: what it is for, its dice and its verdict."""

from engine.modifiers import total_of
from engine.speech import say, say_count, sayable, term
from games.fusion.rules.body import level_of, part_word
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
    ("consciousness", "maimed"): sayable("to stay conscious (maimed)"),
    ("consciousness", "dying"): sayable("to stay conscious (dying)"),
    ("award", "good"): sayable("good fate"),
    ("award", "bad"): sayable("bad fate"),
    ("check", ""): sayable("check"),
}
_MOST_SPELLED_OUT = 3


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
        return f"[{dice.sixes}/{dice.ones}]"
    return spaced("".join(sorted(dice.faces, reverse=True)))


def dice_that_count(roll: Judged) -> str:
    """Returns the sixes, the ones of a fumble and then the grades, as in `6 6 1 1 −1`."""
    dice = roll.throw.dice
    ones = dice.ones if roll.fumble else 0
    words = [*_faces("6", dice.sixes), *_faces("1", ones)] or [say("no 6")]
    if grades := total_of(roll.modifiers):
        words.append(signed(grades))
    return " ".join(words)


def _faces(face: str, count: int) -> list[str]:
    return [f"{face}×{count}"] if count > _MOST_SPELLED_OUT else [face] * count


def sixes_in_words(count: int) -> str:
    return say_count("{count} six", "{count} sixes", count) if count else say("no six")


def level_word(points: int) -> str:
    """Returns the reader's word for the level of a wound."""
    return term(level_of(points).name.lower())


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
