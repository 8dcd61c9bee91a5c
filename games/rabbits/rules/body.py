"""Parts of the body that matter (T18): what each costs to hit, and the most that one blow does there."""

from engine.text import fold
from games.rabbits.rules.sheet import House, Shape, Sheet
from games.rabbits.rules.state import Creature

BODY = "body"
HEAD = "head"
PAIRS = {limb: (f"right {limb}", f"left {limb}") for limb in ("foreleg", "hindleg")}
LEGS = (*PAIRS["foreleg"], *PAIRS["hindleg"])
PENALTIES = {BODY: 0, HEAD: -5, "ear": -4, "tail": -4, **dict.fromkeys((*PAIRS, *LEGS), -2)}

_LIMB_WORDS = {
    **dict.fromkeys(("foreleg", "fore leg", "front leg", "forepaw", "wing", "arm"), "foreleg"),
    **dict.fromkeys(("hindleg", "hind leg", "back leg", "leg"), "hindleg"),
}
SPELLINGS = {
    **{part: part for part in PENALTIES},
    "torso": BODY,
    "left ear": "ear",
    "right ear": "ear",
    **{side + word: side + limb for side in ("", "right ", "left ") for word, limb in _LIMB_WORDS.items()},
}
"""The part that each way to write one means."""
_BY_KEY = {fold(word): part for word, part in SPELLINGS.items()}
_FORELIMBS = {"bird": "wing", "person": "arm"}


def known_part(text: str) -> str:
    """Returns the rules' name for a part, or nothing if they do not know it."""
    return _BY_KEY.get(fold(text), "")


def called(shape: Shape, part: str) -> str:
    """Returns a part's name on a body of that shape: a bird's forelegs are its wings."""
    if shape not in _FORELIMBS:
        return part
    return part.replace("foreleg", _FORELIMBS[shape]).replace("hindleg", "leg")


def without_side(limb: str) -> str:
    return limb.removeprefix("right ").removeprefix("left ")


def part_that_matters(house: House, part: str) -> str:
    """Returns the rules' name for a part, or nothing where parts are only tallied or it is the body."""
    if not part or house.locations != "effects":
        return ""
    known = known_part(part)
    return "" if known == BODY else known


def one_of_the_pair(person: Creature, part: str) -> str:
    """Gives a side to a leg that is named without one: it is the first of its pair that is not crippled."""
    pair = PAIRS.get(part, (part,))
    return next((leg for leg in pair if leg not in person.crippled), pair[0])


def least_that_cripples(sheet: Sheet) -> int:
    return sheet.full_hp // 2 + 1


def cripples(person: Creature, part: str, points: int) -> bool:
    return part in LEGS and points >= least_that_cripples(person.sheet) and part not in person.crippled


def most_of_a_blow(sheet: Sheet, part: str, points: int) -> int:
    """Returns the hit points that a blow costs. `part` is one that matters, or nothing."""
    if part in ("ear", "tail"):
        return min(points, 1)
    if part in PAIRS or part in LEGS:
        return min(points, least_that_cripples(sheet))
    return points


def trimmed(tally: dict[str, int], wounds: int) -> dict[str, int]:
    """Returns the points by part, with no more in all than the wounds. The oldest heal first."""
    excess = sum(tally.values()) - wounds
    kept = {}
    for part, points in tally.items():
        left = points - max(0, excess)
        if left > 0:
            kept[part] = left
        excess -= points
    return kept
