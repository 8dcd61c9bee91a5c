"""Lists of skills and traits: their items, and telling such a list from prose where it has no heading."""

import re
from itertools import pairwise

from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT
from games.gurps_common.readers.statblocks.text import masked

ITEM_END = re.compile(r"[;,] ?|\. (?![a-z])")
PROSE = re.compile(r"\b(?:it|its|he|she|they|is|are|was|has|have|can|will|takes?|deals?|if|when|in|per)\b")
"""Words that only a sentence has. In lower case only, as Will and Per are names in a list."""
_BASE = r"(?:ST|DX|IQ|HT|Will|Per)"
_DIFFICULTY = r"(?:E|A|H|VH|WC|Easy|Average|Hard|Very Hard)"
_BOOKKEEPING = re.compile(
    rf"\[[^\[\]]{{0,20}}\]|\((?:(?:{_BASE}|[MP])/)?{_DIFFICULTY}\)|\b(?:{_BASE}|[MP])/{_DIFFICULTY}\b|/TL ?\d{{0,2}}\^?"
    r"|\b\d{1,3} ?(?:pts?|points?|cp)\b\.?|\bB\d{3}\b"
)
"""What a list says of a skill besides its level: cost, difficulty, tech level and page."""
_RELATIVE = re.compile(rf"(?<=\S) \(?({_BASE})(\+\d\d?|-\d)?(?![\w/])\)?(?= *+(?:[-\d=:;,.(]|$))")
"""A level relative to an attribute, like ` DX+1`."""
_SKILL = re.compile(
    r" ?(?:and |or )?(?P<name>[^\W\d_](?:[^\d()]|\(\d*+[^\d()][^()]*+\))*?)"
    r"(?: ?\(\d\d?\)(?= ?[-=:] ?\d))?(?P<joint>[ :=@-]*+\(?)(?P<level>\d{1,3})"
    r"(?![\w%/]|\.\d| (?!or [A-Z])[a-z]++\b(?!(?: [a-z]++)?:?[ -]\d))\)?"
    r"(?: ?\(-?\d\d?\))?"
)
"""A name, what joins it to its level, and the level: `Stealth-13`, `Guns (Pistol): 12`."""
_TRAIT = re.compile(r"(?:[A-Z0-9\0][^ ]*+(?: (?:of|to|and|the|vs\.?|\+\d))? ?){1,6}")
"""Up to six capitalized words, in a mask."""
_SIGN_OF_A_LIST = re.compile(r"[\d;,]")
_COLON_BEFORE_WORDS = re.compile(r": ?[^\d ]")
_LONGEST_ITEM = 200
_LONGEST_NAME = 6
_LEAST_BARE_LEVEL = 8
"""Under no heading, `Night Vision 5` is a trait and `Stealth 12` a skill."""


def split_outside_brackets(text: str, separator: re.Pattern[str] = ITEM_END) -> list[str]:
    """Returns the items of a list, each with the separator that ended it."""
    cuts = [0, *(match.end() for match in separator.finditer(masked(text))), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if text[start:end].strip()]


def skills_in(item: str) -> tuple[list[re.Match[str]], str]:
    """Returns the names and levels in one item of a list, and what is left of it. Bookkeeping is passed over."""
    rest = _RELATIVE.sub(" ", _without_bookkeeping(item))
    skills = []
    while skill := _SKILL.match(rest):
        if not _is_name(skill["name"]):
            break
        skills.append(skill)
        rest = rest[skill.end() :]
    return skills, rest.strip(" ;,.") + item[_LONGEST_ITEM:]


def relative_skill(item: str) -> tuple[str, str, int] | None:
    """Returns the name, attribute and offset of `Spear (A) DX+1 [4]`, which states no level."""
    text = _without_bookkeeping(item).rstrip(" ;,.")
    match = _RELATIVE.search(text)
    if not match or match.end() < len(text):
        return None
    name = text[: match.start()].strip(" :-")
    if not _is_name(name):
        return None
    return name, match[1], int(match[2] or 0)


def _without_bookkeeping(item: str) -> str:
    return " ".join(_BOOKKEEPING.sub(" ", item[:_LONGEST_ITEM]).split())


def _is_name(text: str) -> bool:
    return len(masked(text).split()) <= _LONGEST_NAME and not PROSE.search(masked(text).replace("He ", "he "))


def list_kind(text: str) -> str:
    """Returns `skills` or `traits` if a line under no heading is laid out as such a list, and otherwise nothing."""
    if not _SIGN_OF_A_LIST.search(text) or DICE_IN_TEXT.search(text) or _COLON_BEFORE_WORDS.search(masked(text)):
        return ""
    items = [item.strip(" ;,.") for item in split_outside_brackets(text)]
    if _are_skills(items):
        return "skills"
    if len(items) > 1 and all(_TRAIT.fullmatch(masked(item[:_LONGEST_ITEM])) for item in items):
        return "traits"
    return ""


def _are_skills(items: list[str]) -> bool:
    """Says whether most items are like `Stealth-13`, or like `Stealth 13` with nothing but names between."""
    read = [skills_in(item) for item in items]
    skills = [skill for found, _ in read for skill in found]
    read_whole = sum(1 for found, rest in read if found and not rest)
    hyphenated = sum(1 for skill in skills if "-" in skill["joint"] and int(skill["level"]) > 2)
    is_capitalized = all(skill["name"][0].isupper() for skill in skills)
    if hyphenated and 2 * read_whole > len(items) and (is_capitalized or hyphenated > 1):
        return True
    are_mostly_skills = len(skills) > 1 and 2 * read_whole > len(items) and all(map(is_title_case, items))
    return are_mostly_skills and is_capitalized and all(map(_is_bare_skill, skills))


def _is_bare_skill(skill: re.Match[str]) -> bool:
    has_likely_level = _LEAST_BARE_LEVEL <= int(skill["level"]) <= 25
    return skill["joint"] == " " and has_likely_level and is_title_case(skill["name"])


def is_title_case(text: str) -> bool:
    """Says whether only short words, like `of` and `the`, are all in lower case."""
    return not any(word.islower() and len(word) > 3 for word in text.split())
