"""Joining what belongs on one line: a list that a narrow column has wrapped, or an item and its indented details."""

import re

from games.gurps_common.readers.statblocks.armor import names_armor
from games.gurps_common.readers.statblocks.attack_starts import LEVEL_AND_COLON, STATISTIC
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, opens_with_figure, section_kind
from games.gurps_common.readers.statblocks.text import Line, masked
from games.gurps_common.readers.weapon_words import weapon_word

_WRAPPED_AT = 40
_TAIL = 400
_LISTS = ("skills", "traits", "gear")
_DETAIL = re.compile(
    rf"(?:damage|dmg|dam|skill|level|to hit|dr|pd|db|locations?|covers|type|cost|(?!st\b){STATISTIC})"
    r"(?::| (?=[\dC+x-]))",
    re.IGNORECASE,
)
_ENDS_WITH_LEVEL = re.compile(r"[^:;,]{1,60}?(?:\(\d\d?\)|[a-z]-\d\d?):?")
_ITEM_IS_WHOLE = re.compile(r"[)\]\d]$")


def unwrapped(lines: list[Line]) -> list[Line]:
    firsts: list[Line] = []
    texts: list[list[str]] = []
    section, tail, after_blank = "", "", False
    for line in lines:
        if not line.text:
            after_blank = True
            continue
        joint = _joint(firsts[-1], tail, line, section, after_blank) if firsts else None
        if joint is None:
            if after_blank:
                firsts.append(Line("", line.number))
                texts.append([])
            heading = section_kind(line.text.partition(":")[0])
            section = heading or ("" if opens_with_figure(masked(line.text[:_TAIL])) or after_blank else section)
            firsts.append(line)
            texts.append([line.text])
            tail = line.text[-_TAIL:]
        else:
            if joint == "" and line.text[0].islower():
                texts[-1][-1], tail = texts[-1][-1][:-1], tail[:-1]  # A word was hyphenated.
            firsts[-1] = firsts[-1]._replace(rank=0)
            texts[-1] += [joint, line.text]
            tail = (tail + joint + line.text)[-_TAIL:]
        after_blank = False
    return [first._replace(text="".join(parts)) for first, parts in zip(firsts, texts, strict=True)]


def _joint(first: Line, tail: str, line: Line, section: str, after_blank: bool) -> str | None:
    """What goes between the text so far and this line, or None if the line stands by itself."""
    if line.rank and not tail.endswith(","):
        return None
    if _is_detail(first, line, section):
        return " " if tail.endswith((":", ",", ".")) else ", " if ":" in tail else ": "
    if line.is_bullet and section == "skills" and line.text[0].isdigit():
        return "-"  # The dash before a level was taken for a bullet.
    if line.is_bullet or first.rank or section_kind(line.text.partition(":")[0]):
        return None
    if section_kind(tail.rstrip(":")):
        return None
    if re.search(r"[^\W\d_]-$", tail[-2:]):
        return ""
    is_open = tail.rfind("(") > tail.rfind(")") or tail.endswith(",")
    if after_blank:
        return " " if section in _LISTS and (is_open or line.text[0] in "([") else None
    if is_open or tail.endswith((" or", ") -", "] -", ")-", "]-")):
        return " "
    start = line.text[:_TAIL]
    if tail.endswith(".") or LEVEL_AND_COLON.search(start[:80]) or opens_with_figure(masked(start)):
        return None
    if tail.endswith("):") and line.depth <= first.depth:
        return " "
    goes_on = start[0].islower() or start[0] in "([" or (start[0] in "-0123456789" and section == "skills")
    if goes_on and (
        len(tail) > _WRAPPED_AT or (section == "skills" and not _ITEM_IS_WHOLE.search(tail)) or start[0] in "([-"
    ):
        return " "
    if section == "skills" and re.match(r"\d|(?:DX|IQ|HT|Will|Per)\b(?! [A-Z])", start):
        return " "
    if _ITEM_IS_WHOLE.search(tail) or ":" in masked(start) or tail.endswith(":"):
        return None
    has_run_in_heading = bool(section_kind(first.text.partition(":")[0])) and ":" in first.text
    is_running_list = section in _LISTS and not first.is_bullet and _is_running_list(tail, section, has_run_in_heading)
    return " " if is_running_list or (";" in tail[-60:] and tail[-1].isalpha() and ";" in start) else None


def _is_running_list(tail: str, section: str, has_run_in_heading: bool) -> bool:
    """As against a list with an item to a line, where a comma is part of the item."""
    separators = len(re.findall(r"[;,] ", masked(tail)))
    return separators + has_run_in_heading + (section == "skills") >= 2


def _is_detail(first: Line, line: Line, section: str) -> bool:
    """`Damage: 1d cut` under `Spear (13)`, or `DR 2` under `Boots`."""
    starts_with_dice = DICE_IN_TEXT.match(line.text)
    if not (starts_with_dice or _DETAIL.match(line.text)) or opens_with_figure(masked(first.text[:_TAIL])):
        return False
    heading, _, rest = first.text[:_TAIL].partition(":")
    if section_kind(heading) and not (section == "attacks" and rest.strip()):
        return False
    is_about_the_blow = starts_with_dice or re.match(r"(?i)dam|dmg|skill|level|reach", line.text)
    if _ENDS_WITH_LEVEL.fullmatch(first.text) and is_about_the_blow and section != "skills":
        return True
    if line.depth > first.depth or first.rank:
        has_level = LEVEL_AND_COLON.search(first.text[:_TAIL])
        return section in ("gear", "attacks") or bool(has_level or weapon_word(heading) or names_armor(heading))
    return section == "attacks" and bool(is_about_the_blow) and not DICE_IN_TEXT.search(first.text[:_TAIL])
