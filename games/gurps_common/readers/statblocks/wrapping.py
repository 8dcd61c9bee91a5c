"""Joining what belongs on one line: a list that a narrow column has wrapped, or an item and its indented details."""

import re
from dataclasses import dataclass
from typing import Self

from games.gurps_common.readers.statblocks.armor import names_armor
from games.gurps_common.readers.statblocks.attack_starts import LEVEL_AND_COLON, STATISTIC
from games.gurps_common.readers.statblocks.labels import (
    BODY_PART,
    DICE_IN_TEXT,
    FIGURE_NAME,
    NO_VALUE,
    opens_with_figure,
    section_kind,
)
from games.gurps_common.readers.statblocks.lists import PROSE, list_kind
from games.gurps_common.readers.statblocks.text import TextLine, masked
from games.gurps_common.readers.weapon_words import weapon_word
from games.gurps_common.readers.written_damage import MARK, TYPE

_WRAPPED_AT = 40
_TAIL = 400
_LISTS = ("skills", "traits", "gear")
_DETAIL = re.compile(
    rf"(?:damage|dmg|dam|skill|level|to hit|dr|pd|db|locations?|covers|type|cost|(?!st\b){STATISTIC})"
    r"(?::| (?=[\dC+x-]))",
    re.IGNORECASE,
)
"""The label of a figure that a weapon or a piece of armor has."""
_ENDS_WITH_LEVEL = re.compile(r"[^:;,]{1,60}?(?:\(\d\d?\)|[a-z]-\d\d?):?")
"""A line that is only a name and a level, like `Spear (13)`."""
_ITEM_IS_WHOLE = re.compile(r"[)\]\d]$")
"""An end that leaves no item of a list half written."""
_BROKEN_WORD = re.compile(r"[^\W\d_]-$")
_LEVEL_OF_A_SKILL = re.compile(r"\d|(?:DX|IQ|HT|Will|Per)\b(?! [A-Z])")
"""A level or a relative one, at the start of a line."""
_SEPARATOR = re.compile(r"[;,] ")
_ABOUT_THE_BLOW = re.compile(r"dam|dmg|skill|level|reach", re.IGNORECASE)
_ENDS_WITH_LABEL = re.compile(rf"(?:\b(?:{FIGURE_NAME}|(?i:{STATISTIC})):?|\d/|\dd\+)$")
"""The end of a line whose last figure is still to come."""
_VALUE = re.compile(rf"[+-]?\d|C\b|{NO_VALUE}")
_MORE_OF_AN_ATTACK = re.compile(
    rf"(?i:(?!st\b|parry|weight|wt){STATISTIC}:? ?[\dC+x-]|(?:ranged|follow-?up|linked|costs?|plus)\b"
    rf"|\+|{TYPE}(?:[.,;]|$))"
    rf"|(?i:{DICE_IN_TEXT.pattern})|[a-z]+\b[^:(]*$"
)
"""The start of a line that can only go on about the attack above it."""
_MID_SENTENCE = re.compile(rf" (?!(?:{TYPE}|{MARK}|damage|yards?)$)[a-z]+$")
"""A last word with which no attack or sentence would end."""
_DR_OF_A_PART = re.compile(rf"{BODY_PART}[a-z ,/]{{0,30}}:? \d", re.IGNORECASE)
"""A line like `Torso: 5`, in a list under `DR:`."""


@dataclass
class _Joined:
    """A line, and those that have been joined to it so far."""

    first: TextLine
    pieces: list[str]
    tail: str
    """The end of its text, which is all that deciding on the next line needs."""

    @classmethod
    def of(cls, line: TextLine) -> Self:
        return cls(line, [line.text], line.text[-_TAIL:])

    def add(self, joint: str, text: str) -> None:
        if not joint and text[0].islower():  # A word was hyphenated.
            self.pieces[-1] = self.pieces[-1][:-1]
            self.tail = self.tail[:-1]
        self.first = self.first._replace(heading_level=0)
        self.pieces += [joint, text]
        self.tail = (self.tail + joint + text)[-_TAIL:]


def unwrapped(lines: list[TextLine]) -> list[TextLine]:
    """Returns the lines with each that goes on from the last joined to it."""
    joined: list[_Joined] = []
    section = ""
    after_blank = False
    for line in lines:
        if not line.text:
            after_blank = True
            continue
        joint = _joint(joined[-1].first, joined[-1].tail, line, section, after_blank) if joined else None
        if joint is not None:
            joined[-1].add(joint, line.text)
        else:
            if after_blank:
                joined.append(_Joined.of(TextLine("", line.number)))
            if heading := _kind_of_heading(line):
                section = "skills" if heading == "spells" else heading  # Both are lists of names and levels.
            elif after_blank or opens_with_figure(masked(line.text[:_TAIL])):
                section = ""
            joined.append(_Joined.of(line))
        after_blank = False
    return [each.first._replace(text="".join(each.pieces)) for each in joined]


def _kind_of_heading(line: TextLine) -> str:
    return section_kind(line.text.partition(":")[0])


def _joint(first: TextLine, tail: str, line: TextLine, section: str, after_blank: bool) -> str | None:
    """Returns what goes between the text so far and this line, or None if the line stands by itself."""
    if line.heading_level and not tail.endswith(","):
        return None
    if not after_blank and not line.is_bullet and _awaits_figure(tail, line.text):
        return "" if tail.endswith(("/", "+")) else " "
    if first.text.startswith("DR:") and _DR_OF_A_PART.match(line.text) and not DICE_IN_TEXT.search(line.text):
        return _joint_before_detail(tail)
    if _is_detail(first, line, section):
        return _joint_before_detail(tail)
    if line.is_bullet and section == "skills" and line.text[0].isdigit():
        return "-"  # The dash before a level was taken for a bullet.
    if line.is_bullet or first.heading_level or _kind_of_heading(line) or section_kind(tail.rstrip(":")):
        return None
    if _BROKEN_WORD.search(tail[-2:]):
        return ""
    return " " if _is_wrapped(first, tail, line, section, after_blank) else None


def _awaits_figure(tail: str, text: str) -> bool:
    """Says whether a line break has parted a label from its figure, or the two words of a label."""
    if tail.endswith(" Basic"):
        return opens_with_figure(text[:_TAIL])
    return bool(_ENDS_WITH_LABEL.search(tail[-30:]) and _VALUE.match(text))


def _joint_before_detail(tail: str) -> str:
    if tail.endswith((":", ",", ".")):
        return " "
    return ", " if ":" in tail else ": "


def _is_wrapped(first: TextLine, tail: str, line: TextLine, section: str, after_blank: bool) -> bool:
    """Says whether a line goes on with the text that ends in `tail`."""
    start = line.text[:_TAIL]
    is_open = tail.rfind("(") > tail.rfind(")") or tail.endswith(",")
    if after_blank:
        return section in _LISTS and (is_open or start[0] in "([")
    if is_open or tail.endswith((" or", ") -", "] -", ")-", "]-")):
        return True
    if level := LEVEL_AND_COLON.search(start[:80]):
        return level.start() == 0
    if _goes_on_about_attack(first, tail, start) or _goes_on_with_sentence(tail, start):
        return True
    if tail.endswith(".") or opens_with_figure(masked(start)):
        return False
    if tail.endswith("):") and line.depth <= first.depth:
        return True
    if _starts_mid_item(tail, start, section):
        return True
    if _ITEM_IS_WHOLE.search(tail) or ":" in masked(start) or tail.endswith(":"):
        return False
    has_run_in_heading = bool(_kind_of_heading(first)) and ":" in first.text
    if section in _LISTS and not first.is_bullet and _is_running_list(tail, section, has_run_in_heading):
        return True
    return ";" in tail[-60:] and tail[-1].isalpha() and ";" in start


def _goes_on_about_attack(first: TextLine, tail: str, start: str) -> bool:
    if not LEVEL_AND_COLON.search(first.text[:80]):
        return False
    if _MORE_OF_AN_ATTACK.match(start):
        return True
    is_something_new = ":" in start or list_kind(start) or opens_with_figure(masked(start))
    return bool(_MID_SENTENCE.search(tail[-30:])) and not is_something_new


def _goes_on_with_sentence(tail: str, start: str) -> bool:
    """Says whether a line that opens with a DR is the rest of a sentence, and so no figure of the creature's."""
    sentence = tail.rpartition(". ")[2]
    is_unfinished = _MID_SENTENCE.search(sentence[-30:]) and PROSE.search(sentence)
    return bool(is_unfinished) and start.startswith("DR ") and any(word.islower() for word in start.split())


def _starts_mid_item(tail: str, start: str, section: str) -> bool:
    """Says whether a line starts as no item would: with a bracket, in lower case, or with a skill's level."""
    if start[0] in "([":
        return True
    if start[0].islower() and len(tail) > _WRAPPED_AT:
        return True
    if section != "skills":
        return False
    if start[0].islower():
        return not _ITEM_IS_WHOLE.search(tail)
    return start[0] == "-" or bool(_LEVEL_OF_A_SKILL.match(start))


def _is_running_list(tail: str, section: str, has_run_in_heading: bool) -> bool:
    """Says whether a list runs on from line to line. In one with an item to a line, a comma is part of the item."""
    signs = len(_SEPARATOR.findall(masked(tail))) + int(has_run_in_heading) + int(section == "skills")
    return signs >= 2


def _is_detail(first: TextLine, line: TextLine, section: str) -> bool:
    """Says whether a line is like `Damage: 1d cut` under `Spear (13)`, or `DR 2` under `Boots`."""
    starts_with_dice = DICE_IN_TEXT.match(line.text)
    if not (starts_with_dice or _DETAIL.match(line.text)) or opens_with_figure(masked(first.text[:_TAIL])):
        return False
    heading, _, rest = first.text[:_TAIL].partition(":")
    if section_kind(heading) and not (section == "attacks" and rest.strip()):
        return False
    is_about_the_blow = starts_with_dice or _ABOUT_THE_BLOW.match(line.text)
    if _ENDS_WITH_LEVEL.fullmatch(first.text) and is_about_the_blow and section != "skills":
        return True
    if line.depth > first.depth or first.heading_level:
        has_level = LEVEL_AND_COLON.search(first.text[:_TAIL])
        return section in ("gear", "attacks") or bool(has_level or weapon_word(heading) or names_armor(heading))
    return section == "attacks" and bool(is_about_the_blow) and not DICE_IN_TEXT.search(first.text[:_TAIL])
