"""One weapon as a stat block writes it: its name, its level, and the damage of each way to use it."""

import re
from typing import NamedTuple

from games.gurps_common.damage import TYPES
from games.gurps_common.readers.statblocks.attack_starts import FILLER, LEVEL_AND_COLON, STATISTIC, WAY
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT
from games.gurps_common.readers.statblocks.text import masked
from games.gurps_common.readers.written_damage import MULTIPLIER, PER_POINT, TYPE

# Any other figure in brackets after the dice is a level.
_DIVISOR = r"(?: ?\((?:[2-5]|100?|0?\.\d{1,2})\))?"
_DAMAGE = re.compile(
    rf"(?:\b(?P<way>{WAY}):? )?(?P<dice>{DICE_IN_TEXT.pattern}{MULTIPLIER}{_DIVISOR}"
    r"(?: ?\[[^\[\]]{0,9}d[^\[\]]{0,20}\])?)"
    rf"(?: ?\(?(?P<types>{TYPE}(?: ?/ ?{TYPE}){{0,3}})(?:(?<=[a-z])\)(?=[ ,.;]|$))?)?",
    re.IGNORECASE | re.ASCII,
)
_FLAT_DAMAGE = re.compile(rf" ?(?P<way>)(?P<dice>\d{{1,3}})(?: points?| hp)? ?(?P<types>{TYPE}|\.?$)", re.IGNORECASE)
_COUNTED = re.compile(
    r" ?[x*] ?[$\d]| ?[$%]| (?:(?:second|sec|minute|min|turn|round|hour|day|week|month|year|yard|yd|hex|hexe|meter|"
    r"mile|feet|lb|coin|copper|silver|gold|time|dose|use|shot|target|victim)s?\b)",
    re.IGNORECASE,
)
_NOT_HARM = re.compile(
    r"\b(?:heals?|healing|restores?|regains?|regenerates?|recovers?|cures?|summons?)\b", re.IGNORECASE
)
_OF_DAMAGE = re.compile(
    rf"\W*(?:$|\d|(?:{STATISTIC}|{FILLER}|{WAY}|c|"
    r"and|plus|ex|exp|fire|cold|acid|heat|poison|points? of|slashing)\b)"
    r"|[^\w ]",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|fails?|failure|after|afterwards|when|later|follow-?up|linked|no damage)\b", re.I)
_NAME_END = re.compile(
    rf"[(\[:;]|, (?!\.?\d|[A-Z])| - | (?:{STATISTIC}|skill)(?=:| ?[+x-]?\d| C\b)| (?:damage|dmg|dam)\W*$", re.I
)
_LEVEL = re.compile(
    r"\((?:[Ss]kill:? ?)?(\d{1,3})(?:\)|[,;/] ?| vs| or)|\b(?:[Ss]kill|[Ll]evel|[Tt]o hit|at):? ?-?(\d{1,3})\b"
    r"|(?:(?<=[a-z)])|(?<=[A-Z]{4}))(?:-| - )([12]?\d)(?![\w.]\w|\w)"
)
_BARE_LEVEL = re.compile(r"[ :](\d{1,2})(?=[ ,;:-]*+(?:\(|$|[Dd]am|[Dd]mg|for))")
_LEVEL_BEHIND = re.compile(r"\b(?:[Ss]kill|[Ll]evel|[Tt]o hit):? ?-?(\d{1,3})\b|^ ?\((\d\d|[6-9])\)")
_AFTER_A_STATISTIC = re.compile(rf"\b{STATISTIC}\W*$", re.IGNORECASE)
_FOLLOW_UP = re.compile(
    r"\+(?!\d)|\+$|\. |\b(?:plus|follow|followed|linked|and|then|if|per|every|with|vs|against|after|poison|venom|when|"
    r"while|on|to)\b",
    re.IGNORECASE,
)
UNREMARKABLE = re.compile(
    rf"\b{STATISTIC}\b:?(?:[^a-z]|\bC\b|\bx|(?<=\d)[ifu]\b|\bT\b|no\b)*|\b(?:{FILLER}|{WAY}|C)\b|[\W_]", re.IGNORECASE
)
_NAME_BEHIND = re.compile(r" ?\(?([^\W\d_]{3,20})\)?\W*")


class Mode(NamedTuple):
    way: str
    """Swing, thrust, thrown, or whatever else the source calls it."""
    damage: str
    type: str
    text: str
    """From its dice to the next one's, with the reach or the range that belongs to it."""


class Weapon(NamedTuple):
    name: str
    front: str
    """All that stands before the first dice."""
    level: int | None
    modes: list[Mode]
    remark: str


def read_weapon(text: str, kind: str) -> Weapon:
    """It has no modes if no dice in the text are damage. `kind` is that of the passage."""
    head = LEVEL_AND_COLON.search(text) if kind == "attack" else None
    start = head.end() if head else 0
    found = [match for match in _DAMAGE.finditer(text, start) if _is_damage(match, kind)]
    if not found and kind in ("attack", "damage") and (flat := _FLAT_DAMAGE.match(text, start)):
        found = [flat]
    front = text[: found[0].start()] if found else text
    if _CONDITION.search(front, start):
        found = []
    level = _LEVEL.search(front, head.start() if head else 0) or (None if kind == "gear" else _BARE_LEVEL.search(front))
    if level and not head and not _is_level(level, kind):
        level = None
    name_end = head or _NAME_END.search(front)
    name = front[: min(match.start() if match else len(front) for match in (level, name_end))]
    name = masked(name).partition("\0")[0] or name
    modes, remark = _read_modes(text, found) if found else ([], "")
    if not level and (level := _LEVEL_BEHIND.search(remark)):
        remark = remark.replace(level[0], "", 1)
    if not name.strip() and (behind := _NAME_BEHIND.fullmatch(remark)):
        name, remark = behind[1], ""
    name = re.sub(r"^(?:\d{1,2}x?|a|an|and|or) | (?:for|does|x\d)$", "", name.strip(" -.,"))
    # A number beside a trait is its self-control roll or its levels.
    return Weapon(name, front, int(level[level.lastindex or 0]) if level and kind != "traits" else None, modes, remark)


def _is_damage(match: re.Match[str], kind: str) -> bool:
    """As against dice for money, time, healing or a number of things."""
    if match["types"]:
        return not _NOT_HARM.search(match.string, max(0, match.start() - 20), match.start())
    after = match.string[match.end() : match.end() + 30]
    if _COUNTED.match(after) or _NOT_HARM.search(match.string, max(0, match.start() - 30), match.start()):
        return False
    return kind in ("attack", "damage") or bool(_OF_DAMAGE.match(after))


def _is_level(level: re.Match[str], kind: str) -> bool:
    """As against a count, as in `Javelins (3)`, or a weapon's reach."""
    is_a_statistic = _AFTER_A_STATISTIC.search(level.string, max(0, level.start() - 12), level.start())
    return int(level[level.lastindex or 0]) >= (7 if kind == "gear" else 3) and not is_a_statistic


def _read_modes(text: str, found: list[re.Match[str]]) -> tuple[list[Mode], str]:
    """The ways to use a weapon, and the words left over. Dice that follow up on a hit are not another way."""
    taken, labels = [found[0]], [""]
    remark = ""
    for match in found[1:]:
        between = text[taken[-1].end() : match.start()]
        words = [word for word in UNREMARKABLE.sub(" ", between).split() if word.isalpha()]
        if _FOLLOW_UP.search(between) or between.count("(") > between.count(")") or len(words) > 2:
            break
        taken.append(match)
        labels.append(" ".join(words))
        remark += "" if words else between
    modes: list[Mode] = []
    starts = [0, *(match.start() for match in taken[1:]), len(text)]
    for match, label, start, end in zip(taken, labels, starts, starts[1:], strict=False):
        per_point = PER_POINT.search(text, match.end(), match.end() + 16)
        for written in (match["types"] or "").strip(".").split("/"):
            damage = f"{match['dice']} {written.strip()} {per_point[0] if per_point else ''}".strip()
            way = (match["way"] or label).lower()
            modes.append(Mode(way, damage, TYPES.get(written.strip().lower(), ""), text[start:end]))
    return modes, remark + text[taken[-1].end() :]
