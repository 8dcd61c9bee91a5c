"""Places that matter (T18): what each costs to hit, and the most that one blow does there."""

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
    **{place: place for place in PENALTIES},
    "torso": BODY,
    "left ear": "ear",
    "right ear": "ear",
    **{side + word: side + limb for side in ("", "right ", "left ") for word, limb in _LIMB_WORDS.items()},
}
_BY_KEY = {fold(word): place for word, place in SPELLINGS.items()}
_FORELIMBS = {"bird": "wing", "person": "arm"}


def known_place(text: str) -> str:
    """Our word for it, or nothing."""
    return _BY_KEY.get(fold(text), "")


def called(shape: Shape, place: str) -> str:
    """A bird's forelegs are its wings."""
    if shape not in _FORELIMBS:
        return place
    return place.replace("foreleg", _FORELIMBS[shape]).replace("hindleg", "leg")


def place_that_matters(house: House, place: str) -> str:
    """Nothing where places are only tallied, or where it is the body."""
    known = known_place(place) if place and house.locations == "effects" else ""
    return "" if known == BODY else known


def one_of_the_pair(person: Creature, place: str) -> str:
    """A leg that is named without its side is the first of its pair that is not crippled."""
    pair = PAIRS.get(place, (place,))
    return next((leg for leg in pair if leg not in person.crippled), pair[0])


def least_that_cripples(sheet: Sheet) -> int:
    return sheet.full_hp // 2 + 1


def cripples(person: Creature, place: str, points: int) -> bool:
    return place in LEGS and points >= least_that_cripples(person.sheet) and place not in person.crippled


def most_of_a_blow(sheet: Sheet, place: str, points: int) -> int:
    """`place` is one that matters, or nothing."""
    if place in ("ear", "tail"):
        return min(points, 1)
    return min(points, least_that_cripples(sheet)) if place in PAIRS or place in LEGS else points


def trimmed(places: dict[str, int], wounds: int) -> dict[str, int]:
    """The tally with no more in it than the wounds. The oldest places heal first."""
    excess, kept = sum(places.values()) - wounds, {}
    for place, points in places.items():
        if (left := points - max(0, excess)) > 0:
            kept[place] = left
        excess -= points
    return kept
