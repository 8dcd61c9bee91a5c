"""The many ways to write dice and figures, each brought to the one way that the reader knows."""

import re

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        # `2 dice` and `one die plus 1` become `2d` and `1d+1`.
        (
            rf"\b(\d\d?|(?a:{'|'.join(_COUNTS)}))[ -]dic?e\b(?: of(?= ))?",
            lambda dice: f"{_COUNTS.get(dice[1].lower(), dice[1])}d",
        ),
        (r"(?<=\dd) (?:(plus)|minus) (?=\d\d?\b)", lambda sign: "+" if sign[1] else "-"),
        # `Parry 11/9 (Rapier/Knife)` puts each figure beside its word.
        (r"(?<!/)\b((?:Parry|DR|Move):? \w{1,3})/(\w{1,3}) \(([a-z ]{3,20})/([a-z ]{3,20})\)", r"\1 (\3), \2 (\4)"),
        # `(2d+1)x2` loses its brackets.
        (r"\((\d{1,3}d6? ?[+-] ?\d{1,3})\) ?(?=[x*] ?\d)", r"\1"),
        # `6d(2)x3` becomes `6dx3(2)`.
        (r"(?<=\dd)(\([\d.]{1,4}\))(x\d{1,3})\b", r"\2\1"),
        # An armor divisor like `(1/2)` becomes `(0.5)`.
        (r"(?<=\d)(d6?(?:[+-]\d{1,2})?) ?\(1/([25]|10)\)", lambda dice: f"{dice[1]}({1 / int(dice[2]):g})"),
    )
]
"""Each spelling with what it becomes, in the order in which they are rewritten."""


def respelled(text: str) -> str:
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return text
