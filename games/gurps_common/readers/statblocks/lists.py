"""Lists of skills and traits: their items, and telling such a list from prose where it has no heading."""

import re
from itertools import pairwise

from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT
from games.gurps_common.readers.statblocks.text import masked

ITEM_END = re.compile(r"[;,] ?|\. (?![a-z])")
PROSE = re.compile(r"\b(?:it|its|he|she|they|is|are|was|has|have|can|will|takes?|deals?|if|when|in|per)\b")
"""In lower case only, as Will and Per are names in a list."""
_BASE = r"(?:ST|DX|IQ|HT|Will|Per)"
_DIFFICULTY = r"(?:E|A|H|VH|WC|Easy|Average|Hard|Very Hard)"
_BOOKKEEPING = re.compile(
    rf"\[[^\[\]]{{0,20}}\]|\((?:(?:{_BASE}|[MP])/)?{_DIFFICULTY}\)|\b(?:{_BASE}|[MP])/{_DIFFICULTY}\b|/TL ?\d{{0,2}}\^?"
    r"|\b\d{1,3} ?(?:pts?|points?|cp)\b\.?|\bB\d{3}\b"
)
_RELATIVE = re.compile(rf"(?<=\S) \(?({_BASE})(\+\d\d?|-\d)?(?![\w/])\)?(?= *+(?:[-\d=:;,.(]|$))")
_SKILL = re.compile(
    r" ?(?:and )?(?P<name>[^\W\d_](?:[^\d()]|\(\d*+[^\d()][^()]*+\))*?)"
    r"(?: ?\(\d\d?\)(?= ?[-=:] ?\d))?(?P<joint>[ :=@-]*+\(?)(?P<level>\d{1,3})"
    r"(?![\w%/]|\.\d| [a-z]++\b(?!(?: [a-z]++)?:?[ -]\d))\)?"
    r"(?: ?\(-?\d\d?\))?"
)
_TRAIT = re.compile(r"(?:[A-Z0-9\0][^ ]*+(?: (?:of|to|and|the|vs\.?|\+\d))? ?){1,6}")
_LONGEST_ITEM = 200
_LONGEST_NAME = 6
_LEAST_BARE_LEVEL = 8
"""Under no heading, `Night Vision 5` is a trait and `Stealth 12` a skill."""


def split_outside_brackets(text: str, separator: re.Pattern[str] = ITEM_END) -> list[str]:
    """The items of a list, each with the separator that ended it."""
    cuts = [0, *(match.end() for match in separator.finditer(masked(text))), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if text[start:end].strip()]


def skills_in(item: str) -> tuple[list[re.Match[str]], str]:
    """The names and levels in one item of a list, and what is left of it. Costs and difficulties are passed over."""
    rest = _RELATIVE.sub(" ", _without_bookkeeping(item))
    skills = []
    while (skill := _SKILL.match(rest)) and _is_name(skill["name"]):
        skills.append(skill)
        rest = rest[skill.end() :]
    return skills, rest.strip(" ;,.") + item[_LONGEST_ITEM:]


def relative_skill(item: str) -> tuple[str, str, int] | None:
    """The name, attribute and offset of `Spear (A) DX+1 [4]`, which states no level."""
    text = _without_bookkeeping(item).rstrip(" ;,.")
    match = _RELATIVE.search(text)
    if match and match.end() == len(text) and _is_name(name := text[: match.start()].strip(" :-")):
        return name, match[1], int(match[2] or 0)
    return None


def _without_bookkeeping(item: str) -> str:
    return " ".join(_BOOKKEEPING.sub(" ", item[:_LONGEST_ITEM]).split())


def _is_name(text: str) -> bool:
    return len(masked(text).split()) <= _LONGEST_NAME and not PROSE.search(masked(text).replace("He ", "he "))


def list_kind(text: str) -> str:
    """`skills` or `traits` if a line under no heading is laid out as such a list."""
    if not re.search(r"[\d;,]", text) or DICE_IN_TEXT.search(text) or re.search(r": ?[^\d ]", masked(text)):
        return ""
    items = [item.strip(" ;,.") for item in split_outside_brackets(text)]
    read = [skills_in(item) for item in items]
    skills = [skill for found, _ in read for skill in found]
    hyphenated = sum("-" in skill["joint"] and int(skill["level"]) > 2 for skill in skills)
    plausible = [skill["joint"] == " " and _LEAST_BARE_LEVEL <= int(skill["level"]) <= 25 for skill in skills]
    is_capitalized = all(skill["name"][0].isupper() for skill in skills)
    is_title_case = not any(word.islower() and len(word) > 3 for skill in skills for word in skill["name"].split())
    whole = sum(bool(found) and not rest for found, rest in read)
    if hyphenated and 2 * whole > len(items) and (is_capitalized or hyphenated > 1):
        return "skills"
    if len(skills) > 1 and all(plausible) and is_capitalized and is_title_case and whole == len(items):
        return "skills"
    return "traits" if len(items) > 1 and all(_TRAIT.fullmatch(masked(item[:_LONGEST_ITEM])) for item in items) else ""
