"""Where an attack begins in running text: at the name before a level, as in `Bite (14):` or `Claws-13 1d-3`."""

import re
from collections.abc import Iterator

from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, FIGURE_NAME
from games.gurps_common.readers.statblocks.text import HIDDEN
from games.gurps_common.readers.written_damage import TYPE

WAY = r"(?:swing|swung|sw|thrust|thr|thrown)"
STATISTIC = r"(?:reach|acc|accuracy|range|rof|shots|bulk|rcl|recoil|ss|min st|st|parry|1/2d(?:am)?|max|wt|weight|malf)"
FILLER = r"(?:damage|dmg|dam|or|for|does|at|skill|level)"
_BRACKETED_LEVEL = r"\((?:[Ss]kill:? ?)?\d{1,3}(?:[ ,/][^():]{0,30})?\)"
LEVEL_AND_COLON = re.compile(rf"{_BRACKETED_LEVEL} ?:")
_LEVEL_AND_DICE = re.compile(
    rf"(?:{_BRACKETED_LEVEL}|(?<=[^\W\d_]|\))(?: ?- ?|:? )(?:[3-9]|[12]\d)(?![\w/]))[:,]? ?[-(]? ?"
    rf"(?:(?:damage|dmg|dam|for):? )?(?:{WAY}:? )?(?:{DICE_IN_TEXT.pattern})",
    re.IGNORECASE,
)
_NOT_OF_A_NAME = re.compile(
    rf"(?i:{TYPE}|or|and|n/a|no|none|lbs?|yards?)|C(?:[-,]\d)?|[^\w\0]*|[-+x]?\d.*(?<!mm)|.*[,;:]|.*[a-z\0]-\d\d?|.{{4,}}\."
)
_LABEL = re.compile(rf"(?:.* )?(?:{FIGURE_NAME}|(?i:{STATISTIC}|{FILLER}))")
_LONGEST_NAME = 60


def attack_starts(text: str, mask: str, pattern: re.Pattern[str] = _LEVEL_AND_DICE) -> Iterator[int]:
    """Where each name begins that stands outside brackets and before a match of `pattern`."""
    for level in pattern.finditer(text):
        window = max(0, level.start() - _LONGEST_NAME)
        words = list(re.finditer(r"\S+", mask[window : level.start()]))
        name: list[re.Match[str]] = []
        while words and not _NOT_OF_A_NAME.fullmatch(words[-1][0]):
            name.insert(0, words.pop())
        start = next((word for word in name if word[0][0].isupper()), None)
        start = start or next((word for word in name if word[0][0] != HIDDEN), None)
        if start and (pattern is LEVEL_AND_COLON or not _LABEL.fullmatch(name[-1][0])):
            yield window + start.start()
