"""One weapon as a stat block writes it: its name, its level, and the damage of each way to use it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.text import loose_words
from games.gurps_common.damage import TYPES
from games.gurps_common.readers.statblocks.attack_starts import FILLER, LEVEL_AND_COLON, STATISTIC, WAY
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, section_kind
from games.gurps_common.readers.statblocks.lists import split_outside_brackets
from games.gurps_common.readers.statblocks.text import HIDDEN, masked
from games.gurps_common.readers.weapon_words import weapon_word
from games.gurps_common.readers.written_damage import MARK, MULTIPLIER, NOT_INJURY, PER_POINT, TYPE

# Any other figure in brackets after the dice is a level.
_DIVISOR = r"(?: ?\((?:[2-5]|100?|0?\.\d{1,2})\))?"
_OR = r"(?: ?/ ?|,? or )"
_DAMAGE = re.compile(
    rf"(?:\b(?P<way>{WAY}):? )?(?P<dice>{DICE_IN_TEXT.pattern}{MULTIPLIER}{_DIVISOR}"
    r"(?: ?\[[^\[\]]{0,9}d[^\[\]]{0,20}\])?)"
    rf"(?: ?\(?(?P<types>{TYPE}(?:{_OR}{TYPE}){{0,3}})(?:(?<=[a-z])\)(?=[ ,.;]|$))?)?"
    rf"(?P<marks>(?: ?{MARK}){{0,3}})",
    re.IGNORECASE | re.ASCII,
)
"""Any way to use it, the dice with their scaling and fragments, any types, and any marks: `swing 2d+1 cut/cr`."""
_FLAT_DAMAGE = re.compile(
    rf" ?(?P<way>)(?P<dice>\d{{1,3}})(?: points?| hp)? ?(?P<types>{TYPE}|\.?$)(?P<marks>)", re.IGNORECASE
)
"""Damage with no dice, like `1 point cut`. It has the same groups as the pattern above."""
_COUNTED = re.compile(
    r" ?[x*] ?[$\d]| ?[$%]| (?:(?:second|sec|minute|min|turn|round|hour|day|week|month|year|yard|yd|hex|hexe|meter|"
    r"mile|feet|lb|coin|copper|silver|gold|time|dose|use|shot|target|victim)s?\b)",
    re.IGNORECASE,
)
"""What follows dice that count money, time, distance or things."""
_NOT_HARM = re.compile(
    r"\b(?:heals?|healing|restores?|regains?|regenerates?|recovers?|cures?|summons?)\b|\bcosts? $", re.IGNORECASE
)
"""A word before dice that do no damage."""
_GRAPPLING = re.compile(r"\b(?:control|ctrl|cp|grapples? for):? $", re.IGNORECASE)
"""A word right before dice that makes them a grapple's points of control."""
_OF_DAMAGE = re.compile(
    rf"\W*(?:$|\d|(?:{STATISTIC}|{FILLER}|{WAY}|c|"
    r"and|plus|ex|exp|fire|cold|acid|heat|poison|points? of|slashing)\b)"
    r"|[^\w ]",
    re.IGNORECASE,
)
"""What may follow dice that are damage, where they have no type."""
_CONDITION = re.compile(r"\b(?:if|fails?|failure|after|afterwards|when|later|follow-?up|linked|no damage)\b", re.I)
"""A word before dice that makes them follow from something else than a hit."""
_NAME_END = re.compile(
    rf"[(\[:;]|, (?!\.?\d|[A-Z])| - | (?:{STATISTIC}|skill)(?=:| ?[+x-]?\d| C\b)| (?:damage|dmg|dam)\W*$", re.I
)
"""What ends a weapon's name: a bracket, punctuation, or the label of a figure."""
_LEVEL = re.compile(
    r"\((?:[Ss]kill:? ?)?(\d{1,3})(?:\)|[,;/] ?| vs| or)|\b(?:[Ss]kill|[Ll]evel|[Tt]o hit|at):? ?-?(\d{1,3})\b"
    r"|(?:(?<=[a-z)])|(?<=[A-Z]{4}))(?:-| - )([12]?\d)(?![\w.]\w|\w)"
)
"""A level before the dice: `(14)`, `skill 14` or `Bite-14`."""
_BARE_LEVEL = re.compile(r"[ :](\d{1,2})(?=[ ,;:-]*+(?:\(|$|[Dd]am|[Dd]mg|for))")
"""The level in `Bite 14`, with nothing to mark it."""
_LEVEL_BEHIND = re.compile(r"\b(?:[Ss]kill|[Ll]evel|[Tt]o hit):? ?-?(\d{1,3})\b|^ ?\((\d\d|[6-9])\)")
"""A level after the dice."""
_AFTER_A_STATISTIC = re.compile(rf"\b{STATISTIC}\W*$", re.IGNORECASE)
_FOLLOW_UP = re.compile(
    r"\+(?!\d)|\+$|\. |\b(?:plus|follow|followed|linked|and|then|if|per|every|with|vs|against|after|poison|venom|when|"
    r"while|on|to)\b",
    re.IGNORECASE,
)
"""What shows that the next dice come on top of the last, and are not another way to attack."""
_NAMED_FOLLOW_UP = re.compile(r"\W{1,2}(?:follow[- ]?up|linked)(?! ?:? ?\d)", re.IGNORECASE)
"""The word after dice, as in `2d tox follow-up`."""
UNREMARKABLE = re.compile(
    rf"\b{STATISTIC}\b:?(?:[^a-z]|\bC\b|\bx|(?<=\d)[ifu]\b|\bT\b|no\b)*|\b(?:{FILLER}|{WAY}|C)\b|[\W_]", re.IGNORECASE
)
"""What may stand beside dice and needs no note: a weapon's figures, fillers and punctuation."""
_NAME_BEHIND = re.compile(r" ?\(?([^\W\d_]{3,20})\)?\W*")
"""One word after the dice, which names them, as in `1d cut (bite)`."""
_AROUND_A_NAME = re.compile(r"^(?:\d{1,2}x?|a|an|and|or) | (?:for|does|x\d)$")
"""A count or a small word before or after a name."""
_SENTENCE_END = re.compile(r"\. ")
_CHOICE = re.compile(r" ?(?:(?:any )?one of|either|choose|pick one):?(?= )", re.IGNORECASE)
"""Words that open a list of weapons."""
_LISTED_NAME = r"(?!or |and |etc)[^\W\d_]{2,20}(?:[ -][^\W\d_]{2,20}){0,2}?"
_LISTED_WEAPON = re.compile(rf" ?(?:\w+ly )?(?:an? )?({_LISTED_NAME})(?: for)?[:,]? (\(?(?:{DICE_IN_TEXT.pattern}).*)")
"""A name and then its dice, as one item of a list."""
_BEFORE_LISTED_WEAPON = re.compile(rf"(?:[;,] (?:or |and )?| or )(?=(?:an? )?{_LISTED_NAME}[:,]? (?:\0|\d\d?d))")


class WeaponMode(NamedTuple):
    """One way to use a weapon."""

    way: str
    """Swing, thrust, thrown, or whatever else the source calls it."""
    damage: str
    type: str
    text: str
    """From its dice to the next one's, with the reach or the range that belongs to it."""


class WrittenWeapon(NamedTuple):
    """What a text says of one weapon. `remark` is whatever was left over after its dice."""

    name: str
    front: str
    """All that stands before the first dice."""
    level: int | None
    modes: list[WeaponMode]
    remark: str
    lead_in: str = ""
    """What stands between its name and its first dice, other than the level."""


def read_weapon(text: str, kind: str) -> WrittenWeapon:
    """Reads one weapon from a passage of that kind. It has no modes if no dice in the text are damage."""
    head = LEVEL_AND_COLON.search(text) if kind == "attack" else None
    start = head.end() if head else 0
    damages = _damages_in(text, start, kind)
    front = text[: damages[0].start()] if damages else text
    level = _level_in_front(front, head, kind)
    name = _name_in_front(front, ends=(level, head or _NAME_END.search(front)))
    modes: list[WeaponMode] = []
    remark = ""
    if damages and not _CONDITION.search(front, start):
        modes, remark = _read_modes(text, damages)
    if not level:
        level = _LEVEL_BEHIND.search(remark)
        if level:
            remark = remark.replace(level[0], "", 1)
    behind = _NAME_BEHIND.fullmatch(remark)
    if behind and not name.strip():
        name = behind[1]
        remark = ""
    lead_in = front[len(name) :]
    if level:
        lead_in = lead_in.replace(level[0], " ", 1)
    name = _AROUND_A_NAME.sub("", name.strip(" -.,"))
    if not level or kind == "traits":  # A number beside a trait is its self-control roll or its levels.
        return WrittenWeapon(name, front, None, modes, remark, lead_in)
    return WrittenWeapon(name, front, _number_in(level), modes, remark, lead_in)


def weapons_of_one_level(line: str) -> list[str]:
    """Returns a line for each weapon of `Weapon (13): axe (1d cut) or club (1d cr). Reach 1`, or else the line."""
    head = LEVEL_AND_COLON.search(line)
    if not head:
        return [line]
    choice = _CHOICE.match(line, head.end())
    sentence, *rest = split_outside_brackets(line[(choice or head).end() :], _SENTENCE_END) or [""]
    items = [_LISTED_WEAPON.match(item) for item in split_outside_brackets(sentence, _BEFORE_LISTED_WEAPON)]
    weapons = [item for item in items if item and not re.fullmatch(WAY, item[1], re.IGNORECASE)]
    is_general = choice or section_kind(line[: head.start()]) or all(weapon_word(weapon[1]) for weapon in weapons)
    if len(weapons) < max(2, len(items)) or not is_general:
        return [line]
    shared = "".join(rest)
    return [f"{weapon[1]} {head[0]} {weapon[2].removesuffix(' or ').rstrip(' ,;.')}. {shared}" for weapon in weapons]


def _damages_in(text: str, start: int, kind: str) -> list[re.Match[str]]:
    if damages := [match for match in _DAMAGE.finditer(text, start) if _is_damage(match, kind)]:
        return damages
    flat = _FLAT_DAMAGE.match(text, start)
    return [flat] if flat and kind in ("attack", "damage") else []


def _level_in_front(front: str, head: re.Match[str] | None, kind: str) -> re.Match[str] | None:
    """Finds the level before the dice. `head` is the `(14):` of an attack's line, if it has one."""
    level = _LEVEL.search(front, head.start() if head else 0)
    if not level and kind != "gear":
        level = _BARE_LEVEL.search(front)
    if level and (head or _is_level(level, kind)):
        return level
    return None


def _name_in_front(front: str, ends: tuple[re.Match[str] | None, ...]) -> str:
    """Returns the text up to the first of `ends`, and up to any bracket."""
    name = front[: min((end.start() for end in ends if end), default=len(front))]
    return masked(name).partition(HIDDEN)[0] or name


def _number_in(level: re.Match[str]) -> int:
    return int(level[level.lastindex or 0])


def _comes_after(match: re.Match[str], length: int, pattern: re.Pattern[str]) -> bool:
    """Says whether the pattern is found within that many characters before a match."""
    return bool(pattern.search(match.string, max(0, match.start() - length), match.start()))


def _is_damage(match: re.Match[str], kind: str) -> bool:
    """Says whether dice are for damage, and not for money, time, healing or a number of things."""
    if match["types"]:
        return not _comes_after(match, 20, _NOT_HARM)
    after = match.string[match.end() : match.end() + 30]
    if _COUNTED.match(after) or NOT_INJURY.match(after) or _comes_after(match, 30, _NOT_HARM):
        return False
    if _comes_after(match, 20, _GRAPPLING):
        return False
    return kind in ("attack", "damage") or bool(_OF_DAMAGE.match(after))


def _is_level(level: re.Match[str], kind: str) -> bool:
    """Says whether a number is a level, and not a reach or a count as in `Javelins (3)`."""
    least = 7 if kind == "gear" else 3
    return _number_in(level) >= least and not _comes_after(level, 12, _AFTER_A_STATISTIC)


def _read_modes(text: str, damages: list[re.Match[str]]) -> tuple[list[WeaponMode], str]:
    """Returns the ways to use a weapon, and the words left over. Dice that follow up on a hit are not another way."""
    taken = [damages[0]]
    labels = [""]
    remark = ""
    for damage in damages[1:]:
        between = text[taken[-1].end() : damage.start()]
        words = [word for word in UNREMARKABLE.sub(" ", between).split() if word.isalpha()]
        is_in_brackets = between.count("(") + between.count("[") > between.count(")") + between.count("]")
        is_follow_up = _FOLLOW_UP.search(between) or _NAMED_FOLLOW_UP.match(text, damage.end())
        if is_follow_up or _is_venom(damage, between) or is_in_brackets or len(words) > 2:
            break
        taken.append(damage)
        labels.append(" ".join(words))
        if not words:
            remark += between
    modes: list[WeaponMode] = []
    spans = pairwise([0, *(damage.start() for damage in taken[1:]), len(text)])
    for damage, label, (start, end) in zip(taken, labels, spans, strict=True):
        modes += _one_mode_a_type(damage, label, text[start:end])
    return modes, remark + text[taken[-1].end() :]


def _is_venom(damage: re.Match[str], between: str) -> bool:
    """Says whether later dice are toxic or tiring and offered as no choice, as in `1d imp, 2d toxic`."""
    words = loose_words(f"{between} {damage['types'] or ''}")
    return len(words) == 1 and TYPES.get(words[0]) in ("tox", "fat")


def _one_mode_a_type(damage: re.Match[str], label: str, text: str) -> Iterator[WeaponMode]:
    """Yields a mode for each type of `2d cut/cr`. `label` is the words before the dice."""
    way = (damage["way"] or label).lower()
    per_point = PER_POINT.search(damage.string, damage.end(), damage.end() + 16)
    rate = per_point[0] if per_point else ""
    for written in re.split(_OR, (damage["types"] or "").strip("."), flags=re.IGNORECASE):
        kind = written.strip()
        yield WeaponMode(
            way, f"{damage['dice']} {kind}{damage['marks']} {rate}".strip(), TYPES.get(kind.lower(), ""), text
        )
