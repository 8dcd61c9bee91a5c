"""Answers to a dice question as they are said: `2 sixes 1 one`, `jeg slog 11`, `I dodge and retreat`."""

from campaigns.lexicon.lexicon import meanings
from engine.dice import Question
from referee.phrasing.wording import Wording
from referee.questions.answers import ROLL

_LONGEST_LINE = 100
_LEAD_INS = ("me", "rolled", "a", "filler", "intend", "defend", "with")
"""The meanings of words that can come before an answer, and add nothing to it."""
_DEFENSES = ("dodge", "parry", "block", "retreat", "drop")


def _count_at(wording: Wording, at: int) -> list[tuple[int, str]]:
    counts = wording.numbers(at)
    counts += [(end, "0") for end in wording.ends_of("none", at)]
    return counts + [(end, "1") for end in wording.ends_of("a", at)]


def _in_figures(wording: Wording) -> str | None:
    """Returns `2 sixes 1 one` as `2/1`, or None if the line says anything else. What is not mentioned is 0."""
    found: dict[str, str] = {}
    at = 0
    while at < len(wording.words):
        if found and (joints := wording.ends_of("and", at) or wording.ends_of("comma", at)):
            at = joints[0]
        counts = _count_at(wording, at)
        faces = [face for face in ("sixes", "ones") if counts and wording.ends_of(face, counts[0][0])]
        if not faces or faces[0] in found:
            return None
        end, found[faces[0]] = counts[0]
        at = end + 1
    return f"{found.get('sixes', 0)}/{found.get('ones', 0)}" if found else None


def _without_lead_in(wording: Wording) -> Wording:
    """Returns `I rolled an 11` as `11`. A bare `roll 2` is left as it is, since it may be a command."""
    at = 0
    while ends := [end for meaning in _LEAD_INS for end in wording.ends_of(meaning, at)]:
        at = max(ends)
    if not 0 < at < len(wording.words) or wording.words[0].text.lower() == "roll":
        return wording
    return Wording(wording.line[wording.words[at].start :])


def _as_a_defense(wording: Wording) -> str | None:
    """Returns `undviger` as `dodge`, and `parries and retreats` as `parry retreat`. None if it says anything else."""
    said = []
    at = 0
    while at < len(wording.words):
        found = [(end, word) for word in (*_DEFENSES, "and", "with", "a") for end in wording.ends_of(word, at)]
        if not found:
            return None
        at, word = max(found)
        said.append(word)
    return " ".join(word for word in said if word in _DEFENSES) or None


def _as_figures(wording: Wording) -> str | None:
    """Returns `tre og 6` as `3 6`, and `none` as `0`. None if the line says anything else."""
    figures = []
    at = 0
    while at < len(wording.words):
        joints = [(end, "") for end in (*wording.ends_of("and", at), *wording.ends_of("a", at))]
        zeros = [(end, "0") for end in wording.ends_of("none", at)]
        found = wording.numbers(at) or zeros or joints
        if not found:
            return None
        at, figure = max(found)
        figures.append(figure)
    return " ".join(filter(None, figures)) or None


def _as_fate(wording: Wording) -> str | None:
    """Returns `spends a fate point` as `fate 1`, and `skæbneterninger 2` as `fatedice 2`."""
    at = max(wording.ends_of("spend", 0), default=0)
    counts = _count_at(wording, at)
    at, count = counts[0] if counts else (at, "")
    for meaning, keyword in (("fate_dice", "fatedice"), ("fate", "fate")):
        for end in wording.ends_of(meaning, at):
            after = [] if count else wording.numbers(end)
            last, points = after[0] if after else (end, count or "1")
            if last == len(wording.words):
                return f"{keyword} {points}"
    return None


def plainly(line: str, question: Question) -> str:
    """Returns the plain form of an answer to that question, or else the line as it is."""
    if len(line) > _LONGEST_LINE:
        return line
    if "roll_for_me" in meanings("word", line):
        return ROLL
    readers = [_as_figures, _as_fate]
    if question.read_as == "sixes":
        readers.insert(0, _in_figures)
    if question.choices:
        readers.append(_as_a_defense)
    whole = Wording(line)
    bare = _without_lead_in(whole)
    readings = (read(wording) for wording in (whole, bare) for read in readers)
    return next(filter(None, readings), bare.line)
