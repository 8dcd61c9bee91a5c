"""The many ways to write dice and figures, each brought to the one way that the reader knows."""

import re

from games.gurps_common.readers.written_damage import DICE, SCALING, TYPE

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = f"(?a:{'|'.join(_COUNTS)})"
_DICE = rf"\b(?=\d)(?>{DICE}{SCALING})"
_LOWER_CASE_TYPE = rf"(?-i:{TYPE})"
"""With a capital, such a word may be a name or a label, as in `Crush 2d` or `Fatigue 12`."""
_FORMULA = r"\b(?:thr(?:ust)?|sw(?:ing)?)[+-]\d\d?"
_OR = r"(?: ?/ ?| or )"
_PIERCING = {"small": "pi-", "large": "pi+", "huge": "pi++"}
_EXPLOSION = r"\b(ex|exp|explosion|explosive)[,;]? (?:plus |with |and )?"
_FRAGMENTS = r"frag(?:s|ments|mentation)?\b(?: damage)?"
_FRAGMENT_DICE = rf"({_DICE})(?: cut(?:ting)?\b)?"


def _in_digits(count: str) -> str:
    return str(_COUNTS.get(count.lower(), count))


def _each_beside_its_word(lists: re.Match[str]) -> str:
    figures = lists["figures"].split("/")
    words = lists["words"].split("/")
    if len(figures) != len(words):
        return lists[0]
    return lists["label"] + ", ".join(f"{figure} ({word})" for figure, word in zip(figures, words, strict=True))


_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        # `2 dice` and `one die plus 1` become `2d` and `1d+1`.
        (rf"\b(\d\d?|{_COUNT})[ -]dic?e\b(?: of(?= ))?", lambda dice: f"{_in_digits(dice[1])}d"),
        (
            rf"(?<=\dd) (?:(plus)|minus|less) (\d\d?\b|{_COUNT}(?=[.,;]| {TYPE}))",
            lambda adds: ("+" if adds[1] else "-") + _in_digits(adds[2]),
        ),
        # `(2d+1)x2` loses its brackets.
        (r"\((\d{1,3}d6? ?[+-] ?\d{1,3})\) ?(?=[x*] ?\d)", r"\1"),
        # `6d(2)x3` becomes `6dx3(2)`.
        (r"(?<=\dd)(\([\d.]{1,4}\))(x\d{1,3})\b", r"\2\1"),
        # An armor divisor like `(1/2)` becomes `(0.5)`.
        (r"(?<=\d)(d6?(?:[+-]\d{1,2})?) ?\(1/([25]|10)\)", lambda dice: f"{dice[1]}({1 / int(dice[2]):g})"),
        # `1d+2+1` is added up.
        (
            r"(?<=\dd)([+-]\d\d?)([+-]\d\d?)\b(?![./-]\d| ?(?:pts?|points?|fp|hp|per)\b)",
            lambda adds: f"{int(adds[1]) + int(adds[2]):+}",
        ),
        # Of `sw+2 = 1d+4`, `sw+2 (1d+4)` and `1d+4 (sw+2)`, the dice are kept.
        (rf"{_FORMULA} ?= ?({_DICE})", r"\1"),
        (rf"{_FORMULA} \(({_DICE})\)", r"\1"),
        (rf"({_DICE}) \({_FORMULA}\)", r"\1"),
        # `large piercing` becomes `pi+`.
        (
            rf"({_DICE},?) (?a:(small|large|huge)) piercing\b",
            lambda damage: f"{damage[1]} {_PIERCING[damage[2].lower()]}",
        ),
        # `2d/1d cut/imp` gives each of the dice its type.
        (rf"({_DICE}){_OR}({_DICE}),? ({TYPE}){_OR}({TYPE})", r"\1 \3 or \2 \4"),
        # `2d, cutting`, `2d points of cutting` and `cutting 2d` all become `2d cutting`.
        (rf"({_DICE})(?:,| points?(?: of)?| damage,?) (?=\(?{_LOWER_CASE_TYPE}(?!:? ?\d))", r"\1 "),
        (rf"(: |[,;] | or |\()({_LOWER_CASE_TYPE}) ({_DICE})(?! ?/| ?\(?{TYPE})", r"\1\3 \2"),
        # `explosive crushing` turns round.
        (rf"({_DICE}) explosive ({TYPE})", r"\1 \2 explosive"),
        # An explosion's fragments go in square brackets: `ex [2d]`.
        (rf"{_EXPLOSION}(?:(\()|(\[))?{_FRAGMENT_DICE} {_FRAGMENTS}(?(2)\))(?(3)\])", r"\1 [\4]"),
        (rf"{_EXPLOSION}{_FRAGMENTS}:? {_FRAGMENT_DICE}", r"\1 [\2]"),
        # `Parry and Block: 10` becomes `Parry/Block: 10`.
        (r"\b(?-i:(Parry|Block)(?:,| and| or| &) (Parry|Block))(?=:? \d)", r"\1/\2"),
        # `Parry 11/9 (Rapier/Knife)` puts each figure beside its word.
        (
            r"(?<!/)\b(?P<label>(?:Parry|DR|Move):? )(?P<figures>\w{1,3}(?:/\w{1,3}){1,5})"
            r" \((?P<words>[a-z ]{3,20}(?:/[a-z ]{3,20}){1,5})\)",
            _each_beside_its_word,
        ),
    )
]
"""Each spelling with what it becomes, in the order in which they are rewritten."""


def respelled(text: str) -> str:
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return text
