"""A stat block's attacks: on lines of their own, after Damage, or among the gear. In doubt, dice stay a note."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine import limits
from engine.text import quoted
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSheet
from games.gurps_common.readers.statblocks.attack_starts import FILLER, STATISTIC, WAY, attack_starts
from games.gurps_common.readers.statblocks.figures import LeftOver
from games.gurps_common.readers.statblocks.handling import add_own_parry, missile_of, share_out_parry
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT
from games.gurps_common.readers.statblocks.lists import PROSE, list_kind, split_outside_brackets
from games.gurps_common.readers.statblocks.sections import Passage
from games.gurps_common.readers.statblocks.skills import KICK_PENALTY, SkillIndex, add_skills
from games.gurps_common.readers.statblocks.text import masked
from games.gurps_common.readers.statblocks.weapon_text import UNREMARKABLE, Mode, Weapon, read_weapon
from games.gurps_common.readers.weapon_words import grip_of, is_thrown, weapon_word
from games.gurps_common.readers.written_damage import read_damage

_WEAPON_END = re.compile(r"[;,] |\. |(?: or | and | ?/ ?)(?=[A-Z][a-z]+[ :][^,;/]{0,20}\dd)")
_CONTINUATION = re.compile(
    rf"{STATISTIC}(?::| ?[+x-]?\d| C\b| no\b| T\b)|(?:{FILLER}|{WAY}|plus|follow-up|linked|c|to hit)\b"
    r"(?! (?-i:[A-Z][a-z]))|[+(\[]|d6|\.?\d(?!\d{0,2} (?-i:[A-Z]))",
    re.IGNORECASE,
)
_SKILLS_BEHIND = re.compile(r"(?<= )(?!C )(?:[A-Z][a-z]{2,20} ?){1,3}(?:\([^()]{1,30}\))?-\d\d?\b")
_LONE_SKILL = re.compile(r"(?:[A-Z][a-z]{2,20} ?){1,3}(?:\([^()]{1,30}\))?-(?:[89]|[12]\d)[;,. ]*")
_ROLLED_AGAINST = re.compile(r"\b(?:Will|Per|Reach|Dodge|Parry|Block|Bulk|Rcl|Move|Speed|Vision|Fright)\b")
_WEAPON_FIGURE = re.compile(rf"\b(?:{STATISTIC}|damage|dmg|dam)\b:? ?[\dC]", re.IGNORECASE)
_NO_WEAPON = re.compile(
    r"\b(?:potion|poison|venom|trap|number|money|cash|purse|follow|fall|falling)s?\b", re.IGNORECASE
)
_LONGEST_NAME = 6
_UNNAMED = "attack"


def add_attacks(foreign: ForeignSheet, passages: list[Passage], left_over: LeftOver) -> None:
    written = [(passage, text[: limits.LINE]) for passage in passages for text in _weapon_texts(foreign, passage)]
    skills = SkillIndex(foreign.skills)
    parents = {passage.parent for passage in passages if passage.parent and DICE_IN_TEXT.search(passage.text)}
    without_parry = []
    for passage, text in written:
        if passage.kind in ("prose", "gear") and not DICE_IN_TEXT.search(text):
            continue
        weapon = _weapon(passage, text, skills)
        if weapon:
            for attack, mode in zip(_attacks(foreign, weapon, skills, left_over), weapon.modes, strict=True):
                about = f"{text} {passage.parent}"
                attack.missile = missile_of(foreign, attack.title, mode, about, passage.is_ranged)
                if not attack.missile and not add_own_parry(attack, about):
                    without_parry.append(attack)
                foreign.attacks.append(attack)
        elif DICE_IN_TEXT.search(text):
            foreign.tell(f"{quoted(text.strip(' ,;'))} is kept as a note, as its dice are not clearly an attack's")
        elif passage.kind in ("attack", "attacks", "damage") and passage.text[:200] not in parents:
            foreign.tell(f"{quoted(text)} is kept as a note, as it has no damage that can be rolled")
    share_out_parry(foreign, without_parry, left_over.parry)


def _weapon_texts(foreign: ForeignSheet, passage: Passage) -> Iterator[str]:
    """The text of each weapon. Skills that run on after one are added to the record."""
    if passage.kind in ("skills", "traits"):
        yield from filter(DICE_IN_TEXT.search, split_outside_brackets(passage.text))
        return
    if passage.kind in ("notes", "aside"):
        return
    has_dice = bool(DICE_IN_TEXT.search(passage.text))
    for text in [passage.text] if passage.kind == "attack" or passage.parent else _items(passage.text):
        dice = DICE_IN_TEXT.search(text)
        if passage.kind != "attack" and not dice and _LONE_SKILL.fullmatch(text) and has_dice:
            add_skills(foreign, [text])
            continue
        starts = [start for start in attack_starts(text, masked(text)) if dice and start > dice.start()]
        for start, end in pairwise([0, *starts, len(text)]):
            piece = text[start:end].strip(" ;,")
            behind = _SKILLS_BEHIND.search(masked(piece), dice.end() if dice and not start else 1) if dice else None
            rest = piece[behind.start() :] if behind else ""
            if behind and list_kind(rest) == "skills" and not _ROLLED_AGAINST.search(rest):
                add_skills(foreign, [rest])
                piece = piece[: behind.start()]
            yield piece


def _items(text: str) -> list[str]:
    weapons: list[list[str]] = []
    for item in split_outside_brackets(text, _WEAPON_END):
        is_described = len(weapons) == 1 and ":" in weapons[0][0] and not DICE_IN_TEXT.search(weapons[0][-1])
        if weapons and (_CONTINUATION.match(item) or (is_described and len(weapons[0]) < 3 and item[0].islower())):
            weapons[-1].append(item)
        else:
            weapons.append([item])
    return ["".join(items) for items in weapons]


def _weapon(passage: Passage, text: str, skills: SkillIndex) -> Weapon | None:
    weapon = read_weapon(text, passage.kind)
    if not weapon.modes:
        return None
    weapon = _without_heading(weapon, text, passage.kind, skills)
    if passage.parent:
        parent = read_weapon(passage.parent, "prose")
        is_a_weapon = parent.level or weapon_word(parent.name) or skills.named(parent.name)
        is_a_mode = weapon.level is None or not weapon_word(weapon.name)
        if is_a_weapon and is_a_mode and len(parent.name.split()) <= _LONGEST_NAME and _could_be_name(weapon):
            modes = [mode._replace(way=f"{weapon.name} {mode.way}".strip().lower()) for mode in weapon.modes]
            return weapon._replace(name=parent.name, front="", level=weapon.level or parent.level, modes=modes)
    return weapon if passage.kind == "attack" or _is_attack(weapon, passage.kind, text, skills) else None


def _without_heading(weapon: Weapon, text: str, kind: str, skills: SkillIndex) -> Weapon:
    """In `Sidearm: Revolver 2d pi` the weapon comes after the colon, and in `Axe: swing 2d cut` before it."""
    colon = masked(weapon.front).find(":")
    if weapon.name.lower() == "weapon" and (inner := read_weapon(text[colon + 1 :].strip(), "gear")).name:
        return weapon._replace(name=inner.name) if _could_be_name(inner) else weapon
    is_plural = weapon.name.endswith("s")
    if colon < 0 or kind == "attack" or (not is_plural and (weapon_word(weapon.name) or skills.named(weapon.name))):
        return weapon
    inner = read_weapon(text[colon + 1 :].strip(), kind)
    is_named = weapon_word(inner.name) or skills.named(inner.name) or (inner.level and inner.name[:1].isupper())
    return inner if inner.modes and is_named and not re.fullmatch(FILLER, inner.name, re.IGNORECASE) else weapon


def _could_be_name(weapon: Weapon) -> bool:
    name = weapon.name
    is_sentence = len(name.split()) > _LONGEST_NAME or PROSE.search(name[:1].lower() + name[1:])
    return not is_sentence and not (_NO_WEAPON.search(name) and not weapon_word(name) and weapon.level is None)


def _is_attack(weapon: Weapon, kind: str, text: str, skills: SkillIndex) -> bool:
    """Outside the lines that are meant for attacks, something besides the dice must show that it is one."""
    if not _could_be_name(weapon):
        return False
    if kind in ("attacks", "damage"):
        return True
    is_typed = any(mode.type for mode in weapon.modes)
    is_known = bool(weapon_word(weapon.name) or skills.named(weapon.name))
    lead_in = UNREMARKABLE.sub(" ", masked(weapon.front)[len(weapon.name) :]).split()
    is_wordy = sum(word.isalpha() for word in lead_in) > 2 or PROSE.search(" ".join(lead_in))
    if not weapon.name or (is_wordy and not (is_known and is_typed and weapon.front.rstrip().endswith((".", ",")))):
        return False
    if _WEAPON_FIGURE.search(text) or (weapon.level is not None and (is_typed or is_known or kind != "gear")):
        return True
    is_bare = not UNREMARKABLE.sub("", weapon.remark)
    is_sentence = kind == "prose" and not is_bare and not re.search(r"[:(]", weapon.front)
    if is_known:
        return is_typed or is_bare if not is_sentence else is_typed and len(weapon.name.split()) < 3
    if kind == "traits":
        return False  # Spines and auras have dice too, but nobody attacks with them.
    is_headline = all(word[0].isupper() for word in weapon.name.split())
    return is_typed and is_bare and (kind != "prose" or ":" in weapon.front or is_headline)


def _attacks(foreign: ForeignSheet, weapon: Weapon, skills: SkillIndex, left_over: LeftOver) -> Iterator[ForeignAttack]:
    name = weapon.name or _UNNAMED
    if not weapon.name:
        foreign.tell(f"the damage {weapon.modes[0].damage} has no name, so it is called {_UNNAMED}")
    if UNREMARKABLE.sub("", weapon.remark) and not any(read_damage(mode.damage).problem for mode in weapon.modes):
        foreign.tell(f"{name}: {quoted(weapon.remark.strip(' ,;.'))} has no rule here and is in the notes")
    for mode in weapon.modes:
        level = left_over.weapon_skill if weapon.level is None else weapon.level
        names = [f"{name} {mode.way or mode.type}", f"{name} {mode.way} {mode.type}"]
        is_one_of_several = len(weapon.modes) > 1 or (not weapon.front and bool(weapon.name and mode.way))
        grip = grip_of(f"{name} {mode.way}") if weapon.name else "no hands"
        yield ForeignAttack(
            title=f"{name} {mode.way}" if is_one_of_several and mode.way else name,
            names=names if is_one_of_several else [name, *names],
            level=_likely_level(foreign, weapon, mode, skills) if level is None else level,
            damage=mode.damage,
            weapon=re.sub(rf"(?i) (?:{WAY}|throw)$", "", name),
            grip=grip,
            swung=mode.way.startswith("sw")
            or (not mode.way and mode.type == "cut" and grip in ("one hand", "two hands")),
        )


def _likely_level(foreign: ForeignSheet, weapon: Weapon, mode: Mode, skills: SkillIndex) -> float | str:
    name = weapon.name or _UNNAMED
    in_brackets = re.search(r"\(([^\d()]{3,40})\)", weapon.front)
    skill = skills.named(in_brackets[1]) if in_brackets else None
    skill = skill or (skills.named(mode.way) if weapon_word(mode.way) else None)
    whole_name = f"{weapon.name or 'bite'} {mode.way if weapon_word(mode.way) else ''}"
    skill = skill or skills.likeliest(whole_name, is_thrown(f"{name} {mode.way}"))
    is_a_kick = weapon_word(whole_name) == "kick" and "kick" not in (skill or "").lower()
    less = f", less {KICK_PENALTY} for a kick" * is_a_kick
    if not skill:
        foreign.tell(f"{name} has no level and matches no skill, so it uses DX{less}")
        return f"DX-{KICK_PENALTY}" if is_a_kick else "DX"
    foreign.tell(f"{name} has no level of its own and uses {skill} {skills.levels[skill]:g}{less}")
    return skills.levels[skill] - KICK_PENALTY * is_a_kick
