"""Reading what a player says that their dice show."""

import re

from engine import limits
from engine.dice import DICE_PER_FATE_POINT, Dice, Purchase, Request, showing
from engine.refusal import Refusal
from engine.text import counted, quoted

ROLL = "roll"
_PURCHASE = re.compile(r"(fate ?dice|fate)(?: ?(\d{1,9}))?", re.ASCII)


def looks_like_answer(line: str) -> bool:
    text = " ".join(line.lower().split())
    return text in ("r", ROLL) or bool(re.fullmatch(r"[\d\s,/+-]+", text) or _PURCHASE.fullmatch(text))


def means_all_the_rest(line: str) -> bool:
    return line.lower().split() in (["r", "all"], [ROLL, "all"])


def how_to_answer(request: Request) -> str:
    count = request.count
    if request.reading == "sixes":
        return f"sixes/ones like {min(2, count)}/{int(count > 2)}, or the {counted(count, 'face')}"
    if request.reading == "faces":
        return "both faces, like 2 5"
    return "the face, 1 to 6" if count == 1 else f"the total, {count} to {6 * count}, or the {count} faces"


def read_answer(request: Request, line: str) -> Dice | Purchase | None:
    """None leaves the roll to the app."""
    text, count = " ".join(line.lower().split()), request.count
    if text in ("r", ROLL):
        return None
    if match := _PURCHASE.fullmatch(text):
        return _purchase(request, match[1] != "fate", int(match[2] or 1))
    if request.reading == "sixes" and (match := re.fullmatch(r"(\d{1,9}) ?/ ?(\d{1,9})", text, re.ASCII)):
        sixes, ones = int(match[1]), int(match[2])
        if sixes + ones > count:
            raise Refusal(f"{text} takes {counted(sixes + ones, 'die', 'dice')}, and this roll has {count}")
        return Dice("", sixes, ones)
    if request.reading == "total" and re.fullmatch(r"\d{1,9}", text, re.ASCII) and count <= int(text) <= 6 * count:
        return showing(str(int(text))) if count == 1 else Dice(total=int(text))
    faces = re.sub("[ ,+]", "", text)
    if re.fullmatch("[1-6]+", faces) and len(faces) == count:
        return showing(faces)
    fault = f"is not possible on {counted(count, 'die', 'dice')}"
    if request.reading != "total" and re.fullmatch(r"\d+", faces):
        fault = f"is {counted(len(faces), 'face')}, not {count}" if len(faces) != count else "has a face outside 1 to 6"
    raise Refusal(f"{quoted(text)} {fault}; give {how_to_answer(request)}")


def _purchase(request: Request, dice: bool, points: int) -> Purchase:
    if request.fate is None:
        raise Refusal(f"Fate cannot buy this roll; give {how_to_answer(request)}")
    if not 1 <= points <= request.fate:
        raise Refusal(f"{counted(request.fate, 'good fate point')} left, so {points} cannot be spent")
    if dice and request.count + DICE_PER_FATE_POINT * points > limits.DICE:
        raise Refusal(f"A roll is at most {limits.DICE} dice")
    return Purchase(dice=points) if dice else Purchase(grades=points)
