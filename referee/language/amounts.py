"""Reading numbers as sheets write them: points that may be dice, lengths, and spots."""

import re
from itertools import pairwise

from engine import limits
from engine.amounts import Amount, dice_in
from engine.fight import places
from engine.refusal import Refusal
from engine.speech import say
from engine.text import PLAIN_SIGNS, quoted
from engine.world import BaseWorld, C, F, H, P, Spot
from referee.language.names import Names
from referee.language.reader import Reader
from referee.language.vocabulary import Vocabulary

_LENGTH = re.compile(r"(?P<figure>-?\d{1,6}(?:[.,]\d{1,3})?)(?:m|yds?)?", re.ASCII)
_UNITS_OF_LENGTH = ("m", "yd", "yds", "yards", "meters")
_MOST_WORDS_OF_DICE = 7
A_SPOT: Vocabulary[str] = Vocabulary([])
"""Has no words. That it was looked for tells that a spot can come there."""


def read_dice(text: str) -> Amount:
    if amount := dice_in(text):
        return amount
    raise Refusal(say("{typed} is not six-sided dice; write them like 3d, 2d6+1 or 4dx2", typed=quoted(text)))


def is_amount(words: Reader) -> bool:
    """Whether a number or dice come next."""
    return words.word[:1].isdigit() or bool(re.match(r"d6\b", words.word.lower()))


def _would_run_together(pieces: list[str]) -> bool:
    """Whether joining them would make one number of two, as of `2d` and `6`."""
    return any(left[-1:].isalnum() and right[:1].isdigit() and left != "x" for left, right in pairwise(pieces))


def read_amount(words: Reader, what: str) -> Amount:
    """Reads `3`, `1d-3` or `2d + 1`, which must come next."""
    pieces = words.ahead(_MOST_WORDS_OF_DICE) if is_amount(words) else []
    while pieces:
        if not _would_run_together(pieces) and (amount := dice_in("".join(pieces))):
            words.at += len(pieces)
            return amount
        pieces.pop()
    return Amount(words.number(what, 1, limits.POINTS))


def read_length(words: Reader, what: str, below_zero: bool = False) -> float:
    """Reads `12`, `2.5m` or `15 yd`, which must come next."""
    match = _LENGTH.fullmatch(words.word.lower().translate(PLAIN_SIGNS))
    if match is None or (match["figure"].startswith("-") and not below_zero):
        raise words.missing(what)
    words.advance()
    if words.word.lower() in _UNITS_OF_LENGTH:
        words.advance()
    return float(match["figure"].replace(",", "."))


def read_place(words: Reader) -> float:
    place = read_length(words, say("a place on the line, like 0 or 15"), below_zero=True)
    if abs(place) > limits.PLACE:
        raise Refusal(say("A place is at most {most:,} either way", most=limits.PLACE))
    return place


def read_spot(words: Reader, world: BaseWorld) -> Spot:
    """Reads a place on the line, or on a map a hex, which must come next."""
    words.look(A_SPOT)
    if not places.has_map(world):
        return read_place(words)
    from referee.language.hexes import read_hex  # A fight with no map loads none of it.

    return read_hex(words, world)


def read_spot_or_person(words: Reader, names: Names[P, C, F, H]) -> Spot | P:
    """Reads a spot or someone's name. A word that could be either is the name, and `@D3` is always the hex (M1)."""
    words.look(A_SPOT)
    if places.has_map(names.world):
        from referee.language.hexes import is_hex

        is_spot = is_hex(words) and (words.word.startswith("@") or not names.look(words))
    else:
        is_spot = not words.quoted and _LENGTH.fullmatch(words.word.lower().translate(PLAIN_SIGNS)) is not None
    return read_spot(words, names.world) if is_spot else names.one(words, say("someone, or a place"))
