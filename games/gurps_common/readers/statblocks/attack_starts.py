"""Where an attack begins in running text: at the name before a level, as in `Bite (14):` or `Claws-13 1d-3`."""

import re
from collections.abc import Iterator

from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, FIGURE_NAME
from games.gurps_common.readers.statblocks.text import HIDDEN
from games.gurps_common.readers.written_damage import TYPE

WAY = r"(?:swing|swung|sw|thrust|thr|thrown)"
"""A way to use a weapon."""
STATISTIC = r"(?:reach|acc|accuracy|range|rof|shots|bulk|rcl|recoil|ss|min st|st|parry|1/2d(?:am)?|max|wt|weight|malf)"
"""The label of one of a weapon's figures."""
FILLER = r"(?:damage|dmg|dam|or|for|does|at|skill|level)"
"""A word that may stand between a weapon's name and its dice, and says nothing."""
_BRACKETED_LEVEL = r"\((?:[Ss]kill:? ?)?\d{1,3}(?:[ ,/][^():]{0,30})?\)"
"""`(14)`, `(skill 14)` or `(14, reach C)`."""
LEVEL_AND_COLON = re.compile(rf"{_BRACKETED_LEVEL} ?:")
"""`(14):`, the surest sign of an attack's line."""
_LEVEL_AND_DICE = re.compile(
    rf"(?:{_BRACKETED_LEVEL}|(?<=[^\W\d_]|\))(?: ?- ?|:? )(?:[3-9]|[12]\d)(?![\w/]))[:,]? ?[-(]? ?"
    rf"(?:(?:damage|dmg|dam|for):? )?(?:{WAY}:? )?(?:{DICE_IN_TEXT.pattern})",
    re.IGNORECASE,
)
"""A level in brackets or after a name, and then dice: `(14) 1d` or `-13, damage 1d-3`."""
_NOT_OF_A_NAME = re.compile(
    rf"(?i:{TYPE}|or|and|n/a|no|none|lbs?|yards?)|C(?:[-,]\d)?|[^\w\0]*|[-+x]?\d.*(?<!mm)|.*[,;:]|.*[a-z\0]-\d\d?|.{{4,}}\."
)
"""A word that ends what came before: a type, a unit, a reach, a number, or one that ends a clause."""
_LABEL = re.compile(rf"(?:.* )?(?:{FIGURE_NAME}|(?i:{STATISTIC}|{FILLER}))")
"""A label, so that the number after it is no attack's level."""
_WORD = re.compile(r"\S+")
_LONGEST_NAME = 60


def attack_starts(text: str, mask: str, pattern: re.Pattern[str] = _LEVEL_AND_DICE) -> Iterator[int]:
    """Yields where each name begins that stands outside brackets and before a match of `pattern`."""
    for level in pattern.finditer(text):
        window = max(0, level.start() - _LONGEST_NAME)
        name = _name_at_the_end(mask[window : level.start()])
        capitalized = [word for word in name if word[0][0].isupper()]
        visible = [word for word in name if word[0][0] != HIDDEN]
        openers = capitalized or visible
        if openers and (pattern is LEVEL_AND_COLON or not _LABEL.fullmatch(name[-1][0])):
            yield window + openers[0].start()


def _name_at_the_end(mask: str) -> list[re.Match[str]]:
    """Returns the last words of a text, as far back as they could be of one name."""
    words = list(_WORD.finditer(mask))
    name: list[re.Match[str]] = []
    while words and not _NOT_OF_A_NAME.fullmatch(words[-1][0]):
        name.insert(0, words.pop())
    return name
