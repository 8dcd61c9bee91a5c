"""Reading what someone answers to a question: their dice, fate, a change to the roll, or a choice."""

import re

from engine import limits
from engine.dice import DICE_PER_FATE_POINT, Adjustment, Amendment, Choice, Dice, Purchase, Question, showing
from engine.refusal import Refusal
from engine.text import counted, listed, quoted
from referee.language.reader import PLAIN_SIGNS
from referee.wording.lines import signed

ROLL = "roll"
_PURCHASE = re.compile(r"(fate ?dice|fate)(?: ?(\d{1,9}))?", re.ASCII)
_ADJUSTMENT = re.compile(r"([+-]|easier|harder) ?(\d{1,2})", re.ASCII)


def as_kept(line: str) -> str:
    text = " ".join(line.lower().translate(PLAIN_SIGNS).split())
    return ROLL if text == "r" else text


def looks_like_answer(line: str, question: Question | None = None) -> bool:
    text = as_kept(line)
    if text == ROLL or re.fullmatch(r"[\d\s,/+-]+", text) or _PURCHASE.fullmatch(text) or _ADJUSTMENT.fullmatch(text):
        return True
    return bool(question and text and _choices_for(question, text))


def means_all_the_rest(line: str) -> bool:
    return line.lower().split() in (["r", "all"], [ROLL, "all"])


def how_to_answer(question: Question) -> str:
    count = question.count
    if question.read_as == "sixes":
        return f"sixes/ones like {min(2, count)}/{int(count > 2)}, or the {counted(count, 'face')}"
    if question.read_as == "faces":
        return "both faces, like 2 5"
    return "the face, 1 to 6" if count == 1 else f"the total, {count} to {6 * count}, or the {count} faces"


def _choices_for(question: Question, text: str) -> list[Choice]:
    """Those whose words the typed ones start, in any order. Whole words beat starts."""
    typed = sorted(text.split())
    fitting = [
        choice
        for choice in question.choices
        if len(typed) == len(words := sorted(choice.name.split()))
        and all(any(word.startswith(start) for word in words) for start in typed)
        and all(any(word.startswith(start) for start in typed) for word in words)
    ]
    return [choice for choice in fitting if sorted(choice.name.split()) == typed] or fitting


def read_answer(question: Question, line: str) -> Dice | Amendment | None:
    """None leaves the roll to the app."""
    text, count = as_kept(line), question.count
    if text == ROLL:
        return None
    if match := _PURCHASE.fullmatch(text):
        return _purchase(question, match[1] != "fate", int(match[2] or 1))
    if match := _ADJUSTMENT.fullmatch(text):
        return _adjustment(question, match[1], int(match[2]))
    if choices := _choices_for(question, text):
        if len(choices) > 1:
            raise Refusal(f"{quoted(text)} could be {listed([choice.name for choice in choices], 'or')}")
        if choices[0].refusal:
            raise Refusal(choices[0].refusal)
        return choices[0]
    if question.read_as == "sixes" and (match := re.fullmatch(r"(\d{1,9}) ?/ ?(\d{1,9})", text, re.ASCII)):
        sixes, ones = int(match[1]), int(match[2])
        if sixes + ones > count:
            raise Refusal(f"{text} takes {counted(sixes + ones, 'die', 'dice')}, and this roll has {count}")
        return Dice("", sixes, ones)
    if question.read_as == "total" and re.fullmatch(r"\d{1,9}", text, re.ASCII) and count <= int(text) <= 6 * count:
        return showing(str(int(text))) if count == 1 else Dice(total=int(text))
    faces = re.sub("[ ,+]", "", text)
    if re.fullmatch("[1-6]+", faces) and len(faces) == count:
        return showing(faces)
    fault = f"is not possible on {counted(count, 'die', 'dice')}"
    if question.read_as != "total" and re.fullmatch(r"\d+", faces):
        fault = f"is {counted(len(faces), 'face')}, not {count}" if len(faces) != count else "has a face outside 1 to 6"
    raise Refusal(f"{quoted(text)} {fault}; give {how_to_answer(question)}")


def _purchase(question: Question, dice: bool, points: int) -> Purchase:
    if question.fate is None:
        raise Refusal(f"Fate cannot buy this roll; give {how_to_answer(question)}")
    if not 1 <= points <= question.fate:
        raise Refusal(f"{counted(question.fate, 'good fate point')} left, so {points} cannot be spent")
    if dice and question.count + DICE_PER_FATE_POINT * points > limits.DICE:
        raise Refusal(f"A roll is at most {limits.DICE} dice")
    return Purchase(dice=points) if dice else Purchase(grades=points)


def _adjustment(question: Question, direction: str, size: int) -> Adjustment:
    if not question.adjustable:
        raise Refusal(f"This roll cannot be made easier or harder; give {how_to_answer(question)}")
    if question.read_as == "sixes" and direction in "+-":  # It could be taken for dice.
        raise Refusal(f"Type {'easier' if direction == '+' else 'harder'} {size} to change this roll by grades")
    return Adjustment(size if direction in ("+", "easier") else -size)


def described(question: Question, line: str) -> str:
    """What an answer is taken for."""
    answer = read_answer(question, line)
    if answer is None:
        return "the app rolls"
    if isinstance(answer, Purchase):
        return f"spend {counted(answer.points, 'fate point')}"
    if isinstance(answer, Adjustment):
        return f"{signed(answer.by)} to this roll alone, which is then asked again"
    if isinstance(answer, Choice):
        return answer.name + (f", against {answer.target}" if answer.target is not None else "")
    if question.read_as == "sixes":
        return f"{counted(answer.sixes, 'six', 'sixes')}, {counted(answer.ones, 'one')}"
    return " and ".join(answer.faces) if question.read_as == "faces" else f"total {answer.total}"
