"""Reading what someone answers to a question: their dice, fate, a change to the roll, or a choice."""

import re

from engine import limits
from engine.dice import DICE_PER_FATE_POINT, Adjustment, Amendment, Choice, Dice, Purchase, Question, showing
from engine.refusal import Refusal
from engine.speech import as_typed, say, say_count, term
from engine.text import PLAIN_SIGNS, listed, quoted
from referee.wording.lines import signed

ROLL = "roll"
"""The answer that leaves a roll to the app."""

_FIGURES = re.compile(r"[\d\s,/+-]+")
_SIXES_AND_ONES = re.compile(r"(?P<sixes>\d{1,9}) ?/ ?(?P<ones>\d{1,9})", re.ASCII)
_TOTAL = re.compile(r"\d{1,9}", re.ASCII)
_PURCHASE = re.compile(r"fate(?P<dice> ?dice)?(?: ?(?P<points>\d{1,9}))?", re.ASCII)
_ADJUSTMENT = re.compile(r"(?P<direction>[+-]|easier|harder) ?(?P<size>\d{1,2})", re.ASCII)


def as_kept(line: str) -> str:
    """Returns an answer in the form that saves keep it in."""
    text = " ".join(line.lower().translate(PLAIN_SIGNS).split())
    return ROLL if text == "r" else text


def looks_like_answer(line: str, question: Question | None = None) -> bool:
    """Whether the line is meant as an answer, though it may be an impossible one."""
    text = as_kept(line)
    if text == ROLL or any(form.fullmatch(text) for form in (_FIGURES, _PURCHASE, _ADJUSTMENT)):
        return True
    return bool(question and text and _choices_for(question, text))


def is_adjustment(line: str) -> bool:
    """Whether the line makes a roll easier or harder, as only the GM may."""
    return bool(_ADJUSTMENT.fullmatch(as_kept(line)))


def means_all_the_rest(line: str) -> bool:
    return line.lower().split() in (["r", "all"], [ROLL, "all"], as_typed("r all").split())


def how_to_answer(question: Question) -> str:
    count = question.count
    if question.read_as == "sixes":
        return say_count(
            "sixes/ones like {example}, or the {count} face",
            "sixes/ones like {example}, or the {count} faces",
            count,
            example=_example_of_sixes(count),
        )
    if question.read_as == "faces":
        return say("both faces, like 2 5")
    if count == 1:
        return say("the face, 1 to 6")
    return say("the total, {count} to {most}, or the {count} faces", count=count, most=6 * count)


def how_in_brief(question: Question) -> str:
    """Returns the quickest way to answer, for where there is no room for the other."""
    count = question.count
    if question.read_as == "sixes":
        return say("sixes/ones like {example}", example=_example_of_sixes(count))
    if question.read_as == "total" and count > 1:
        return say("the total, {count} to {most}", count=count, most=6 * count)
    return how_to_answer(question)


def _example_of_sixes(count: int) -> str:
    return f"{min(2, count)}/{1 if count > 2 else 0}"


def _choices_for(question: Question, text: str) -> list[Choice]:
    """Returns the choices whose words the typed ones start, in any order. Whole words beat starts.

    Of those that are only begun, the listed ones come first.
    """
    typed = sorted(text.split())
    whole = [choice for choice in question.choices if sorted(choice.name.split()) == typed]
    begun = [choice for choice in question.choices if _start_each_word(typed, choice.name.split())]
    by_spell = [choice for choice in question.choices if choice.name == f"cast {text}"]
    return whole or [choice for choice in begun if choice.is_listed] or begun or by_spell


def _start_each_word(starts: list[str], words: list[str]) -> bool:
    return (
        len(starts) == len(words)
        and all(any(word.startswith(start) for word in words) for start in starts)
        and all(word.startswith(tuple(starts)) for word in words)
    )


def read_answer(question: Question, line: str) -> Dice | Amendment | None:
    """Returns the dice or the amendment that a line gives, or None if it leaves the roll to the app."""
    text = as_kept(line)
    if text == ROLL:
        return None
    if match := _PURCHASE.fullmatch(text):
        return _purchase(question, int(match["points"] or 1), buys_dice=bool(match["dice"]))
    if match := _ADJUSTMENT.fullmatch(text):
        return _adjustment(question, match["direction"], int(match["size"]))
    if choices := _choices_for(question, text):
        return _only_choice(text, choices)
    return _dice(question, text)


def _only_choice(text: str, choices: list[Choice]) -> Choice:
    if len(choices) > 1:
        names = listed([choice.name for choice in choices], "or")
        raise Refusal(say("{typed} could be {choices}", typed=quoted(text), choices=names))
    if choices[0].refusal:
        raise Refusal(choices[0].refusal)
    return choices[0]


def _dice(question: Question, text: str) -> Dice:
    count = question.count
    if question.read_as == "sixes" and (match := _SIXES_AND_ONES.fullmatch(text)):
        return _sixes_and_ones(question, text, int(match["sixes"]), int(match["ones"]))
    if question.read_as == "total" and _TOTAL.fullmatch(text) and count <= int(text) <= 6 * count:
        return showing(str(int(text))) if count == 1 else Dice(total=int(text))
    faces = re.sub("[ ,+]", "", text)
    if re.fullmatch("[1-6]+", faces) and len(faces) == count:
        return showing(faces)
    if not question.ones_matter and _TOTAL.fullmatch(text) and int(text) <= count:
        return Dice(sixes=int(text))
    raise Refusal(_why_impossible(question, quoted(text), faces))


def _sixes_and_ones(question: Question, text: str, sixes: int, ones: int) -> Dice:
    if sixes + ones > question.count:
        too_many = say_count(
            "{typed} takes {count} die, and this roll has {dice}",
            "{typed} takes {count:,} dice, and this roll has {dice}",
            sixes + ones,
            typed=text,
            dice=question.count,
        )
        raise Refusal(too_many)
    return Dice(sixes=sixes, ones=ones)


def _why_impossible(question: Question, typed: str, faces: str) -> str:
    how = how_to_answer(question)
    if question.read_as == "total" or not faces.isdecimal():
        return say_count(
            "{typed} is not possible on {count} die; give {how}",
            "{typed} is not possible on {count} dice; give {how}",
            question.count,
            typed=typed,
            how=how,
        )
    if question.read_as == "sixes" and len(faces) == 1 and int(faces) <= question.count:
        return say("Ones count in this roll too: type {sixes}/0 if there are none, or else sixes/ones", sixes=faces)
    if len(faces) == question.count:
        return say("{typed} has a face outside 1 to 6; give {how}", typed=typed, how=how)
    return say_count(
        "{typed} is {count} face, not {dice}; give {how}",
        "{typed} is {count} faces, not {dice}; give {how}",
        len(faces),
        typed=typed,
        dice=question.count,
        how=how,
    )


def _purchase(question: Question, points: int, buys_dice: bool) -> Purchase:
    if question.fate is None:
        raise Refusal(say("Fate cannot buy this roll; give {how}", how=how_to_answer(question)))
    if not 1 <= points <= question.fate:
        too_few = say_count(
            "{count} good fate point left, so {points} cannot be spent",
            "{count} good fate points left, so {points} cannot be spent",
            question.fate,
            points=points,
        )
        raise Refusal(too_few)
    if not buys_dice:
        return Purchase(grades=points)
    if question.count + DICE_PER_FATE_POINT * points > limits.DICE:
        raise Refusal(say("A roll is at most {count} dice", count=limits.DICE))
    return Purchase(dice=points)


def _adjustment(question: Question, direction: str, size: int) -> Adjustment:
    if not question.adjustable:
        raise Refusal(say("This roll cannot be made easier or harder; give {how}", how=how_to_answer(question)))
    is_easier = direction in ("+", "easier")
    if question.read_as == "sixes" and direction in ("+", "-"):  # It could be taken for dice.
        word = "easier" if is_easier else "harder"
        command = f"{word} {size}"
        raise Refusal(say("Type {command} to change this roll by grades", command=command))
    return Adjustment(size if is_easier else -size)


def described(question: Question, line: str) -> str:
    """Returns what an answer is taken for, for its preview."""
    match read_answer(question, line):
        case None:
            return say("the app rolls")
        case Purchase(points=points):
            return say_count("spend {count} fate point", "spend {count} fate points", points)
        case Adjustment(by=by):
            return say("{change} to this roll alone, which is then asked again", change=signed(by))
        case Choice(name=name, target=None):
            return term(name)
        case Choice(name=name, target=target):
            return say("{choice}, against {target}", choice=term(name), target=target)
        case Dice() as dice:
            return _dice_in_words(question, dice)


def _dice_in_words(question: Question, dice: Dice) -> str:
    if question.read_as == "sixes":
        sixes = say_count("{count} six", "{count} sixes", dice.sixes)
        ones = say_count("{count} one", "{count} ones", dice.ones)
        return f"{sixes}, {ones}"
    if question.read_as == "faces":
        return listed(dice.faces)
    return say("total {total}", total=dice.total)
