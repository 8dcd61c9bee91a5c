"""A stat block's attacks: on lines of their own, after Damage, or among the gear."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine import limits
from engine.text import quoted
from games.gurps_common.damage import TYPES
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT
from games.gurps_common.readers.statblocks.sections import Parts, Passage, split_outside_brackets
from games.gurps_common.readers.statblocks.skills import ITEM_END, SkillIndex
from games.gurps_common.readers.draft import Draft
from games.gurps_common.readers.written_damage import PER_POINT, SCALING, TYPE, read_damage

_WAY = r"(?:swing|swung|sw|thrust|thr|thrown)"
_STATISTIC = r"(?:reach|acc|range|rof|shots|bulk|rcl|ss|min st|st|parry|1/2d(?:am)?|max|wt|weight|malf)"
_FILLER = r"(?:damage|dmg|dam|or|for|does|at|skill|level)"
_DAMAGE = re.compile(
    rf"(?:\b(?P<way>{_WAY}):? )?(?P<dice>{DICE_IN_TEXT.pattern}{SCALING}(?: ?\[[^\[\]]{{1,30}}\])?)"
    rf"(?: ?(?P<types>{TYPE}(?: ?/ ?{TYPE}){{0,3}}))?",
    re.IGNORECASE | re.ASCII,
)
_FLAT_DAMAGE = re.compile(rf"(?P<way>)(?P<dice>\d{{1,3}})(?: points?| hp)? ?(?P<types>{TYPE}|\.?$)", re.IGNORECASE)
_WEAPON_END = re.compile(r"[;,] |\. |(?: or | and | ?/ ?)(?=[A-Z][a-z]+[ :][^,;/]{0,20}\dd)")
_CONTINUATION = re.compile(
    rf"(?:(?:{_STATISTIC}|{_FILLER}|{_WAY}|plus|follow-up|linked|c)\b|[+(\[]|\.?\d(?!\d{{0,2}} (?-i:[A-Z])))",
    re.IGNORECASE,
)
_NAME_END = re.compile(rf"[(\[:,;]| - | (?:{_STATISTIC}|damage|dmg|dam|skill)\b", re.IGNORECASE)
_LEVEL = re.compile(
    r"\((\d{1,3})(?:\)|[,;/] ?| vs| or)|\b(?:[Ss]kill|[Ll]evel|at):? ?-?(\d{1,3})\b|(?<=[a-z)])-([12]?\d)\b"
)
_BARE_LEVEL = re.compile(r"[ :](\d{1,2})(?=[ ,;:]*(?:\(|$))")
_PROSE = re.compile(r"\b(?:it|its|he|she|they|is|are|has|have|can|will|takes?|deals?|if|when|in|per)\b", re.IGNORECASE)
_FOLLOW_UP = re.compile(
    r"\+|\. |\b(?:plus|follow|followed|linked|and|then|if|per|every|with|vs|against|after|poison|venom)\b",
    re.IGNORECASE,
)
_UNREMARKABLE = re.compile(rf"\b{_STATISTIC}\b:?(?:[^a-z]|\bC\b|\bx)*|\b(?:{_FILLER}|{_WAY})\b|[\W_]", re.IGNORECASE)
_NAME_BEHIND = re.compile(r" ?\(([^\W\d_]{3,20})\)\W*")
_LONGEST_NAME = 6
_UNNAMED = "attack"


class Mode(NamedTuple):
    way: str
    damage: str
    type: str


class Weapon(NamedTuple):
    name: str
    level: int | None
    modes: list[Mode]
    remark: str


def add_attacks(draft: Draft, parts: Parts, weapon_skill: float | None) -> None:
    skills = SkillIndex(draft.skills)
    for passage in parts.passages:
        for text in _weapon_texts(passage):
            weapon = _read_weapon(text[: limits.LINE], passage.kind)
            if weapon and weapon.modes:
                _add_weapon(draft, weapon, skills, weapon_skill)
            elif passage.kind in ("attack", "attacks", "damage"):
                draft.tell(f"{quoted(text)} is kept as a note, as it has no damage that can be rolled")
            elif DICE_IN_TEXT.search(text):
                draft.tell(f"{quoted(text)} is kept as a note, as its dice are not laid out as an attack")


def _weapon_texts(passage: Passage) -> Iterator[str]:
    if passage.kind == "attack":
        yield passage.text
    elif passage.kind in ("skills", "traits"):
        yield from filter(DICE_IN_TEXT.search, split_outside_brackets(passage.text, ITEM_END))
    elif passage.kind != "notes":
        weapons: list[list[str]] = []
        for item in split_outside_brackets(passage.text, _WEAPON_END):
            if weapons and _CONTINUATION.match(item):
                weapons[-1].append(item)
            else:
                weapons.append([item])
        yield from ("".join(items).strip(" ;,") for items in weapons)


def _read_weapon(text: str, kind: str) -> Weapon | None:
    after_colon = text.find("):") + 1 if kind == "attack" else 0
    found = list(_DAMAGE.finditer(text, after_colon))
    if not found and kind in ("attack", "damage"):
        flat = _FLAT_DAMAGE.match(text, after_colon + 2 if after_colon else 0)
        found = [flat] if flat else []
    if not found:
        return None
    front = text[: found[0].start()]
    level = _LEVEL.search(front) or (None if kind == "gear" else _BARE_LEVEL.search(front))
    name_end = _NAME_END.search(front)
    name = front[: min(match.start() if match else len(front) for match in (level, name_end))]
    if kind == "traits":
        level = None  # A number beside a trait is its self-control roll or its levels.
    if kind != "attack" and (len(name.split()) > _LONGEST_NAME or _PROSE.search(name)):
        return None
    if kind == "prose" and (not name.strip() or (not found[0]["types"] and not level and ":" not in front)):
        return None
    modes, remark = _read_modes(text, found)
    if not level and (level := re.search(r"\b[Ss]kill:? ?-?(\d{1,3})\b", remark)):
        remark = remark.replace(level[0], "")
    if not name.strip() and (behind := _NAME_BEHIND.fullmatch(remark)):
        name, remark = behind[1], ""
    name = re.sub(r"^\d{1,2} | (?:for|does)$", "", name.strip(" -.")) or _UNNAMED
    return Weapon(name, int(level[level.lastindex or 0]) if level else None, modes, remark)


def _read_modes(text: str, found: list[re.Match[str]]) -> tuple[list[Mode], str]:
    """The ways to use a weapon, and the words left over. Dice that follow up on a hit are not another way."""
    modes: list[Mode] = []
    remark, position = "", found[0].start()
    for match in found:
        between = text[position : match.start()]
        if _FOLLOW_UP.search(between) or between.count("(") > between.count(")"):
            break
        per_point = PER_POINT.search(text, match.end(), match.end() + 16)
        way = (match["way"] or "").lower()
        for written in (match["types"] or "").strip(".").split("/"):
            damage = f"{match['dice']} {written.strip()} {per_point[0] if per_point else ''}".strip()
            modes.append(Mode(way, damage, TYPES.get(written.strip().lower(), "")))
        remark, position = remark + between, match.end()
    return modes, remark + text[position:]


def _add_weapon(draft: Draft, weapon: Weapon, skills: SkillIndex, weapon_skill: float | None) -> None:
    if weapon.name == _UNNAMED:
        draft.tell(f"the damage {weapon.modes[0].damage} has no name, so it is called {_UNNAMED}")
    for mode in weapon.modes:
        level = weapon_skill if weapon.level is None else weapon.level
        names = [f"{weapon.name} {mode.way or mode.type}", f"{weapon.name} {mode.type}"]
        draft.add_attack(
            weapon.name,
            names if len(weapon.modes) > 1 else [weapon.name, *names],
            _likely_level(draft, weapon.name, mode, skills) if level is None else level,
            mode.damage,
        )
    if _UNREMARKABLE.sub("", weapon.remark) and not any(read_damage(mode.damage).problem for mode in weapon.modes):
        draft.tell(f"{weapon.name}: {quoted(weapon.remark.strip(' ,;.'))} has no rule here and is in the notes")


def _likely_level(draft: Draft, name: str, mode: Mode, skills: SkillIndex) -> int | str:
    if skill := skills.skill_for("bite" if name == _UNNAMED else name, mode.way == "thrown"):
        draft.tell(f"{name} has no level of its own and uses {skill} {draft.skills[skill]}")
        return draft.skills[skill]
    draft.tell(f"{name} has no level and matches no skill, so it uses DX")
    return "DX"
