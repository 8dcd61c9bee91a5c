"""A stat block's attacks: on lines of their own, after Damage, or among the gear. In doubt, dice stay a note."""

import re
from collections.abc import Iterator
from itertools import pairwise

from campaigns.sheets.imported import Unread
from engine import limits
from engine.text import fold, loose_words
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSheet
from games.gurps_common.readers.powers import add_powers
from games.gurps_common.readers.statblocks.attack_starts import FILLER, STATISTIC, WAY, attack_starts
from games.gurps_common.readers.statblocks.figures import LeftOver
from games.gurps_common.readers.statblocks.handling import missile_of, reach_in, without_figures
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, unread
from games.gurps_common.readers.statblocks.lists import PROSE, list_kind, split_outside_brackets
from games.gurps_common.readers.statblocks.parries import add_own_parry, share_out_parries
from games.gurps_common.readers.statblocks.sections import Passage
from games.gurps_common.readers.statblocks.skills import KICK_PENALTY, SkillIndex, add_skills
from games.gurps_common.readers.statblocks.text import masked
from games.gurps_common.readers.statblocks.weapon_text import (
    UNREMARKABLE,
    WeaponMode,
    WrittenWeapon,
    read_weapon,
    weapons_of_one_level,
)
from games.gurps_common.readers.weapon_words import grip_of, is_natural, is_thrown, weapon_word
from games.gurps_common.readers.written_damage import TYPE

_WEAPON_END = re.compile(r"[;,] |\. |(?: or | and | ?/ ?)(?=[A-Z][a-z]+[ :][^,;/]{0,20}\dd)")
"""What may part two weapons: punctuation, or `or`, `and` or a slash before a name with dice."""
_CONTINUATION = re.compile(
    rf"{STATISTIC}(?::| ?[+x-]?\d| C\b| no\b| T\b)|(?:{FILLER}|{WAY}|plus|follow-up|linked|c|to hit)\b"
    r"(?! (?-i:[A-Z][a-z]))|[+(\[]|d6|\.?\d(?!\d{0,2} (?-i:[A-Z]))",
    re.IGNORECASE,
)
"""The start of a clause that goes on about the same weapon: a figure, a way, more dice."""
_SKILLS_BEHIND = re.compile(r"(?<= )(?!C )(?:[A-Z][a-z]{2,20} ?){1,3}(?:\([^()]{1,30}\))?-\d\d?\b")
"""A skill like `Stealth-13`, where a list of them runs on after an attack."""
_LONE_SKILL = re.compile(r"(?:[A-Z][a-z]{2,20} ?){1,3}(?:\([^()]{1,30}\))?-(?:[89]|[12]\d)[;,. ]*")
"""An item that is nothing but a skill and a likely level."""
_ROLLED_AGAINST = re.compile(r"\b(?:Will|Per|Reach|Dodge|Parry|Block|Bulk|Rcl|Move|Speed|Vision|Fright)\b")
"""What is written like a skill after an attack, as in `Will-2`, and is none."""
_WEAPON_FIGURE = re.compile(rf"\b(?:{STATISTIC}|damage|dmg|dam)\b:? ?[\dC]", re.IGNORECASE)
"""A label and its figure, like `Reach 1`, which only a weapon has."""
_NO_WEAPON = re.compile(
    r"\b(?:potion|poison|venom|trap|number|money|cash|purse|follow|fall|falling)s?\b", re.IGNORECASE
)
"""Things that have dice and are no weapons."""
_LONGEST_NAME = 6
_UNNAMED = "attack"
_SKILL_IN_BRACKETS = re.compile(r"\(([^\d()]{3,40})\)")
"""The skill that a weapon names, as in `Cleaver (Axe/Mace)`."""
_WAY_AT_THE_END = re.compile(rf" (?:{WAY}|throw)$", re.IGNORECASE)
"""What `Spear thrust` has besides the weapon's name."""
_CALIBER = re.compile(r"\d ?mm\b|(?<!\w)\.\d\d|\d ?(?:G|gauge)\b")
_SAYS_NOTHING = {"or", "for", "at", "ranged", "c"}
_FILLERS = re.compile(rf"\b(?:damage|dmg|dam|does|melee|etc)\b|\b{WAY}\b(?! [a-z])", re.IGNORECASE)
_LOOSE_PUNCTUATION = re.compile(r"\([ ,;.]*\)|(?<=[,;.:(])[ ,;.:/]*[,;.:/]|^[ ,;.:/)-]+|[ ,;(]+$")
"""What is left between words that have been taken out."""
_IDLE_FIGURES = re.compile(r"(?:\W*(?:min st|st|ss|malf|wt|weight)\b\W*[\d.]+(?: ?lbs?)?)+\W*", re.IGNORECASE)
"""A weapon's figures that no game here uses."""
_ABOUT_THE_BLOW = re.compile(rf"\d|\b(?:{TYPE}|control|knockback|wounding|(?:feet|ft|miles?|km)\b)", re.IGNORECASE)
"""What, among the words left of an attack, may mean that one of its figures is wrong."""


def add_attacks(foreign: ForeignSheet, passages: list[Passage], left_over: LeftOver, armor: list[str]) -> None:
    """Adds the attacks, and leaves as unread what is neither one nor among the `armor` that has counted."""
    # All are cut out first, since that finds skills which any of them may use.
    written = [(passage, text[: limits.LINE]) for passage in passages for text in _weapon_texts(foreign, passage)]
    skills = SkillIndex([*foreign.skills, *((spell.name, spell.level) for spell in foreign.spells)])
    parents = {passage.parent for passage in passages if passage.parent and DICE_IN_TEXT.search(passage.text)}
    without_parry = []
    for passage, text in written:
        could_be_weapon = passage.kind == "attack" or DICE_IN_TEXT.search(text)
        weapon = _weapon(passage, text, skills) if could_be_weapon or passage.kind == "damage" else None
        if not weapon:
            if passage.text[:200] in parents:
                _leave_remarks_unread(foreign, text)
            elif could_be_weapon or not any(text in item for item in armor):
                foreign.unread.append(unread(text, passage.text))
            continue
        about = f"{text} {passage.parent}"
        attacks = [_attack(foreign, weapon, mode, skills, left_over) for mode in weapon.modes]
        for attack, mode in zip(attacks, weapon.modes, strict=True):
            is_ranged = passage.is_ranged or " ex" in mode.damage or _is_a_shot(weapon, mode, skills)
            attack.missile = missile_of(foreign, attack.title, mode, about, is_ranged)
            if not attack.missile:
                attack.reach = reach_in(mode.text) or reach_in(about)
                if not add_own_parry(attack, about):
                    without_parry.append(attack)
        _add_remarks(foreign, weapon, attacks, text)
        foreign.attacks += attacks
    share_out_parries(foreign, without_parry, left_over.parries)
    weapons = {fold(attack.weapon) for attack in foreign.attacks}  # The gear often names them again.
    foreign.unread = [piece for piece in foreign.unread if fold(piece.text) not in weapons]


def _weapon_texts(foreign: ForeignSheet, passage: Passage) -> Iterator[str]:
    """Yields the text of each weapon. Skills that run on after one are added to the sheet."""
    if passage.kind in ("skills", "spells", "traits"):
        yield from filter(DICE_IN_TEXT.search, split_outside_brackets(passage.text))
        return
    if passage.kind in ("notes", "aside"):
        return
    may_hold_skills = passage.kind != "attack" and DICE_IN_TEXT.search(passage.text)
    if passage.kind == "attack":
        items = weapons_of_one_level(passage.text)
    else:
        items = [passage.text] if passage.parent else _items(passage.text)
    for item in items:
        if dice := DICE_IN_TEXT.search(item):
            yield from _run_on_weapons(foreign, item, dice)
        elif may_hold_skills and _LONE_SKILL.fullmatch(item):
            add_skills(foreign, [item])
        else:
            yield item.strip(" ;,")


def _run_on_weapons(foreign: ForeignSheet, item: str, first_dice: re.Match[str]) -> Iterator[str]:
    """Cuts an item where another weapon or a list of skills follows with nothing between them."""
    starts = [start for start in attack_starts(item, masked(item)) if start > first_dice.start()]
    for start, end in pairwise([0, *starts, len(item)]):
        text = item[start:end].strip(" ;,")
        past_the_name = 1 if start else first_dice.end()
        if behind := _SKILLS_BEHIND.search(masked(text), past_the_name):
            rest = text[behind.start() :]
            if list_kind(rest) == "skills" and not _ROLLED_AGAINST.search(rest):
                add_skills(foreign, [rest])
                text = text[: behind.start()]
        yield text


def _items(text: str) -> list[str]:
    """Cuts a list into weapons, each with the clauses that go on about it."""
    weapons: list[list[str]] = []
    for clause in split_outside_brackets(text, _WEAPON_END):
        goes_on = _CONTINUATION.match(clause) or (len(weapons) == 1 and _describes(clause, weapons[0]))
        if weapons and goes_on:
            weapons[-1].append(clause)
        else:
            weapons.append([clause])
    return ["".join(clauses) for clauses in weapons]


def _describes(clause: str, weapon: list[str]) -> bool:
    """Says whether a clause is more of the words before the dice, as in `Axe: old, rusty, 2d cut`."""
    awaits_dice = ":" in weapon[0] and not DICE_IN_TEXT.search(weapon[-1])
    return awaits_dice and len(weapon) < 3 and clause[0].islower()


def _weapon(passage: Passage, text: str, skills: SkillIndex) -> WrittenWeapon | None:
    """Reads a text as a weapon, if it clearly is one."""
    weapon = read_weapon(text, passage.kind)
    if not weapon.modes:
        return _affliction(weapon, text) if passage.kind == "attack" else None
    weapon = _without_heading(weapon, text, passage.kind, skills)
    if passage.parent:
        parent = read_weapon(passage.parent, "prose")
        if _is_mode_of(weapon, parent, skills):
            modes = [mode._replace(way=f"{weapon.name} {mode.way}".strip().lower()) for mode in weapon.modes]
            return weapon._replace(name=parent.name, front="", level=weapon.level or parent.level, modes=modes)
    if passage.kind == "attack" or _is_attack(weapon, passage.kind, text, skills):
        return weapon
    return None


def _affliction(weapon: WrittenWeapon, text: str) -> WrittenWeapon | None:
    """Returns an attack with no dice as a weapon, if its words name a roll to resist and what it does."""
    trial = ForeignAttack(weapon.name, [], weapon.level, damage="")
    add_powers(trial, weapon.lead_in)
    if not trial.ailment or DICE_IN_TEXT.search(text):
        return None
    return weapon._replace(modes=[WeaponMode(way="", damage="", type="", text=text)])


def _is_known(name: str, skills: SkillIndex) -> bool:
    """Says whether a name is that of a kind of weapon, or of one of the block's skills."""
    return bool(weapon_word(name) or skills.named(name))


def _is_mode_of(weapon: WrittenWeapon, parent: WrittenWeapon, skills: SkillIndex) -> bool:
    """Says whether an indented line is one way to use the weapon of the line above."""
    is_a_weapon = bool(parent.level) or _is_known(parent.name, skills)
    is_a_mode = weapon.level is None or not weapon_word(weapon.name)
    return is_a_weapon and is_a_mode and len(parent.name.split()) <= _LONGEST_NAME and _could_be_name(weapon)


def _without_heading(weapon: WrittenWeapon, text: str, kind: str, skills: SkillIndex) -> WrittenWeapon:
    """Drops a heading that was taken for the name: `Sidearm: Revolver 2d pi` has one, and `Axe: 2d cut` has not."""
    colon = masked(weapon.front).find(":")
    after_colon = text[colon + 1 :].strip()
    if weapon.name.lower() == "weapon":
        inner = read_weapon(after_colon, "gear")
        if inner.name:
            return weapon._replace(name=inner.name) if _could_be_name(inner) else weapon
    is_plural = weapon.name.endswith("s")
    if colon < 0 or kind == "attack" or (not is_plural and _is_known(weapon.name, skills)):
        return weapon
    inner = read_weapon(after_colon, kind)
    is_named = _is_known(inner.name, skills) or (inner.level and inner.name[:1].isupper())
    if inner.modes and is_named and not re.fullmatch(FILLER, inner.name, re.IGNORECASE):
        return inner
    return weapon


def _could_be_name(weapon: WrittenWeapon) -> bool:
    name = weapon.name
    is_sentence = len(name.split()) > _LONGEST_NAME or PROSE.search(name[:1].lower() + name[1:])
    is_something_else = _NO_WEAPON.search(name) and not weapon_word(name) and weapon.level is None
    return not is_sentence and not is_something_else


def _is_wordy(weapon: WrittenWeapon) -> bool:
    """Says whether prose stands between the name and the dice."""
    lead_in = UNREMARKABLE.sub(" ", masked(weapon.front)[len(weapon.name) :]).split()
    return sum(word.isalpha() for word in lead_in) > 2 or bool(PROSE.search(" ".join(lead_in)))


def _is_attack(weapon: WrittenWeapon, kind: str, text: str, skills: SkillIndex) -> bool:
    """Says whether dice are an attack's. Outside the lines meant for attacks, something besides them must show it."""
    if not _could_be_name(weapon):
        return False
    if kind in ("attacks", "damage"):
        return True
    if not weapon.name:
        return False
    is_typed = any(mode.type for mode in weapon.modes)
    is_known = _is_known(weapon.name, skills)
    dice_begin_a_clause = weapon.front.rstrip().endswith((".", ","))
    if _is_wordy(weapon) and not (is_known and is_typed and dice_begin_a_clause):
        return False
    if _WEAPON_FIGURE.search(text):
        return True
    if weapon.level is not None and (is_typed or is_known or kind != "gear"):
        return True
    is_bare = not UNREMARKABLE.sub("", weapon.remark)
    if is_known:
        is_sentence = kind == "prose" and not is_bare and ":" not in weapon.front and "(" not in weapon.front
        if is_sentence:
            return is_typed and len(weapon.name.split()) < 3
        return is_typed or is_bare
    if kind == "traits":
        return False  # Spines and auras have dice too, but nobody attacks with them.
    is_headline = all(word[0].isupper() for word in weapon.name.split())
    return is_typed and is_bare and (kind != "prose" or ":" in weapon.front or is_headline)


def _is_a_shot(weapon: WrittenWeapon, mode: WeaponMode, skills: SkillIndex) -> bool:
    """Says whether a weapon of an unknown kind shoots: by its caliber, or by its damage and a skill to shoot."""
    if weapon_word(weapon.name):
        return False
    levels = [skills.levels[skill] for skill in skills.for_shooting()]
    if mode.type.startswith("pi"):
        return bool(levels or _CALIBER.search(weapon.front))
    if mode.type == "imp":
        bows = filter(None, map(skills.named, ("bow", "crossbow")))
        return weapon.level in [skills.levels[bow] for bow in bows]
    return mode.type == "burn" and weapon.level in levels


def _add_remarks(foreign: ForeignSheet, weapon: WrittenWeapon, attacks: list[ForeignAttack], text: str) -> None:
    """Reads the words around a weapon's dice as its powers. Whatever is left of them is unread."""
    if not weapon.name:
        foreign.tell(f"the damage {weapon.modes[0].damage} has no name, so it is called {_UNNAMED}")
    is_ranged = any(attack.missile for attack in attacks)
    sides = [_FILLERS.sub("", without_figures(side, is_ranged)) for side in (weapon.lead_in, weapon.remark)]
    remarks = "; ".join(_tidied(side) for side in sides if set(loose_words(side)) - _SAYS_NOTHING)
    remarks = remarks.replace(".;", ".")
    for attack, mode in zip(attacks, weapon.modes, strict=True):
        for piece in add_powers(attack, remarks):
            foreign.unread.append(_unread_remark(piece, mode, text))
        attack.is_natural |= _is_a_power(attack, mode)
        is_placed = attack.missile or attack.reach or weapon_word(attack.title)
        if mode.type.startswith("pi") and not is_placed:
            foreign.tell(f"{attack.title} states no range, so it is taken to be a melee attack")


def _unread_remark(piece: str, mode: WeaponMode, text: str) -> Unread:
    """Returns words of an attack that have no rule. Beside dice with no type, any word may have been meant as one."""
    if _IDLE_FIGURES.fullmatch(piece):
        return Unread(piece, context=text)
    lacks_type = bool(mode.damage) and not mode.type
    is_suspect = lacks_type or bool(_ABOUT_THE_BLOW.search(piece))
    return Unread(piece.strip(" ,;."), is_suspect, text)


def _is_a_power(attack: ForeignAttack, mode: WeaponMode) -> bool:
    """Says whether an attack that names no kind of weapon is the creature's own, and needs nothing in hand."""
    has_ammunition = attack.missile and "shots" in attack.missile.figures
    if weapon_word(attack.title) or has_ammunition:
        return False
    return bool(attack.cost or attack.cone) or attack.reach == "C" or mode.type in ("burn", "cor", "tox", "fat", "")


def _leave_remarks_unread(foreign: ForeignSheet, parent: str) -> None:
    """Accounts for a line that only gives the name, the level and the figures of the modes under it."""
    remarks = _tidied(without_figures(read_weapon(parent, "prose").lead_in, is_ranged=True))
    if set(loose_words(remarks)) - _SAYS_NOTHING:
        foreign.unread.append(unread(remarks, parent))


def _tidied(remark: str) -> str:
    """Returns a remark without the punctuation and the half brackets that its figures left behind."""
    tidied = " ".join(_LOOSE_PUNCTUATION.sub("", remark).split())
    if tidied.count("(") != tidied.count(")"):
        return tidied.replace("(", "").replace(")", "")
    return tidied


def _attack(
    foreign: ForeignSheet, weapon: WrittenWeapon, mode: WeaponMode, skills: SkillIndex, left_over: LeftOver
) -> ForeignAttack:
    """Returns the attack for one way to use a weapon."""
    name = weapon.name or _UNNAMED
    level: float | str | None = weapon.level
    if level is None:
        level = left_over.weapon_skill
    if level is None:
        level = _likely_level(foreign, weapon, mode, skills)
    names = [f"{name} {mode.way or mode.type}", f"{name} {mode.way} {mode.type}"]
    is_one_of_several = len(weapon.modes) > 1 or (not weapon.front and bool(weapon.name and mode.way))
    grip = grip_of(f"{name} {mode.way}") if weapon.name else "no hands"
    cuts_with_a_blade = not mode.way and mode.type == "cut" and grip in ("one hand", "two hands")
    return ForeignAttack(
        title=f"{name} {mode.way}" if is_one_of_several and mode.way else name,
        names=names if is_one_of_several else [name, *names],
        level=level,
        damage=mode.damage,
        weapon=_WAY_AT_THE_END.sub("", name),
        grip=grip,
        is_natural=not weapon.name or is_natural(name),
        swung=mode.way.startswith("sw") or cuts_with_a_blade,
    )


def _likely_level(foreign: ForeignSheet, weapon: WrittenWeapon, mode: WeaponMode, skills: SkillIndex) -> float | str:
    """Guesses the level of a weapon that states none, and tells how."""
    name = weapon.name or _UNNAMED
    named_way = mode.way if weapon_word(mode.way) else ""
    whole_name = f"{weapon.name or 'bite'} {named_way}"
    skill = None
    if in_brackets := _SKILL_IN_BRACKETS.search(weapon.front):
        skill = skills.named(in_brackets[1])
    if not skill and named_way:
        skill = skills.named(named_way)
    if not skill:
        skill = skills.likeliest(whole_name, is_thrown(f"{name} {mode.way}"))
    if not skill and _is_a_shot(weapon, mode, skills):
        skill = next(iter(skills.for_shooting()), None)
    is_a_kick = weapon_word(whole_name) == "kick" and "kick" not in (skill or "").lower()
    less = f", less {KICK_PENALTY} for a kick" if is_a_kick else ""
    if not skill:
        foreign.tell(f"{name} has no level and matches no skill, so it uses DX{less}")
        return f"DX-{KICK_PENALTY}" if is_a_kick else "DX"
    level = skills.levels[skill]
    foreign.tell(f"{name} has no level of its own and uses {skill} {level:g}{less}")
    return level - KICK_PENALTY if is_a_kick else level
