"""The words that stat blocks put in front of figures and lists."""

import re
from functools import lru_cache

from campaigns.sheets.imported import Unread
from games.gurps_common.readers.written_damage import DICE, TYPE

_FIGURE_SPELLINGS = {
    "ST": "st|strength",
    "DX": "dx|dexterity",
    "IQ": "iq|intelligence",
    "HT": "ht|health",
    "hp": "hp|hit points|hitpoints|hits",
    "speed": "basic speed|speed|spd",
    "basic move": "basic move",
    "move": "ground move|move|mv",
    "dodge": "dodge",
    "pd": "pd|passive defense",
    "dr": "dr|damage resistance",
    "will": "will|willpower",
    "damage": "basic damage|damage|dmg|dam",
    "thrust": "thrust|thr",
    "swing": "swing|sw",
    "weapon skill": "weapon skill|attack skill|combat skill",
    "per": "per|perception",
    "fp": "fp|fatigue points|fatigue",
    "sm": "sm|size modifier",
    "reserve": "energy reserve",
    "parry": "parry",
    "block": "block",
    "encumbrance": "encumbrance|enc",
    "other": "bl|basic lift|reach|size|weight|wt|habitats|habitat|origin",
}
_SECTION_SPELLINGS = {
    "figures": "egenskaper|egenskaber|attributes|basic attributes|secondary characteristics|"
    "secondary attributes|characteristics|statistics|"
    "stats|typical stats|primary stats|secondary stats|derived stats|game stats|combat stats|stat block|statblock|"
    "defenses|defences|active defenses|defense|defence|combat|movement",
    "traits": "traits|advantages|disadvantages|advantages and disadvantages|ads|disads|perks|quirks|features|"
    "abilities|special abilities|powers|fordeler|fordele|ulemper",
    "skills": "skills|techniques|maneuvers|manoeuvres|skills and techniques|skills and maneuvers|"
    "ferdigheter|færdigheder",
    "spells": "spells|prayers|spell list",
    "gear": "equipment|gear|possessions|armor|armour|weapons and armor|loadout|inventory|items|carries|carried|kit",
    "attacks": "attacks|attack|weapons|weapon|melee|ranged|weaponry|armament|offense|actions|angrep|angreb",
    "notes": "notes|note|description|class|creature type|setting|languages|tactics|appearance|background|ecology|"
    "behavior|behaviour|lore|history|personality|overview|race|player|occupation|source|tags",
    "aside": "variants|variant|variations|lenses|treasure|loot|hoard|drops|reward|rewards|adventure seeds|hooks|"
    "comments|customization notes",
}
BODY_PART = r"(?:torso|body|skull|head|face|neck|eyes?|arms?|legs?|limbs?|hands?|foot|feet|wings?|tail)"
"""The part of the body in `Skull DR 4`."""


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in spellings.items() for word in words.split("|")}


def _any_of(words: dict[str, str]) -> str:
    # ASCII only: otherwise a dotless i or a long s would match and then be missing from the table.
    """Returns a pattern for any of the words, in any case, with a hyphen for a space if need be."""
    return f"(?ai:{'|'.join(sorted(words, key=len, reverse=True)).replace(' ', '[ -]')})"


FIGURES = _by_spelling(_FIGURE_SPELLINGS)
SECTIONS = _by_spelling(_SECTION_SPELLINGS)
FIGURE_NAME = rf"{_any_of(FIGURES)}(?: ?/ ?{_any_of(FIGURES)}){{0,3}}"
"""A figure's label, or up to four with slashes between, like `PD/DR`."""
SECTION_NAME = _any_of(SECTIONS)
# A lone digit and a slash before dice make a fraction of a die, as in `1/2d`.
DICE_IN_TEXT = re.compile(
    rf"(?<![\w.$])(?<!(?<![\w+-])\d/)(?:{DICE}|(?:thr(?:ust)?|sw(?:ing)?)(?= {TYPE}))", re.IGNORECASE | re.ASCII
)
NO_VALUE = r"(?i:-{1,3}(?! ?[\w-])|-{1,3}(?= [A-Z])|n/a|(?-i:NA)\b|n\.a\b|none\b|nil\b|no\b|varies\b|\?)"
"""What stands in place of a value: a dash, `n/a`, `none` and the like."""

_LABEL = re.compile(
    rf"(?<![\w/])(?=[A-Za-z]{{2}})(?:(?i:{BODY_PART}) (?=DR))?(?P<label>{FIGURE_NAME})(?: ?\0{{1,30}}(?=:| \d))?"
    rf"(?: ?[:=] ?| ?(?=\d)|(?<=SM)(?=[+-]\d)| (?=[+-]\d|C\b|{NO_VALUE}))"
)
"""A label in a mask, with any brackets after it, and what parts it from a value that follows."""
_QUALIFIERS = {
    "ST": ("min", "min.", "minimum", "lifting", "striking", "arm"),
    "move": ("air", "water", "flying", "enhanced", "swimming", "tunneling"),
    "speed": ("air", "water", "flying", "top"),
    "dodge": ("enhanced", "acrobatic"),
    "parry": ("enhanced",),
    "block": ("enhanced", "mind"),
    "will": ("strong", "weak"),
    "hp": ("extra", "current"),
    "fp": ("extra", "current"),
}
"""Words before a label that make it another figure, as in `Min ST` or `Air Move`."""
_GUN_FIGURE = re.compile(r"\b(?:acc|rof|shots|bulk|rcl|ss)\b[^\n]*[,;] $", re.IGNORECASE)
"""A gun's figures, after which ST is the least that it needs."""
_TYPED_DICE = re.compile(rf"{DICE} ?{TYPE}", re.IGNORECASE)
"""Dice with a type of damage, which basic thrust and swing never have."""
_WORD_BEFORE = re.compile(r"(?<!basic)(?<!damage)(?<=[a-z]) $", re.IGNORECASE)
"""A word right before a label, other than `Basic` or `Damage`."""
_QUALIFIED_SECTION = re.compile(
    r"(?:[^\W\d_]{2,14}[ /-](?:[&/] )?){1,3}(weapons|attacks|skills|spells|techniques|traits|advantages|equipment|gear)"
    r"|(?:melee|ranged|hand|main|primary|secondary|natural) (weapon|attack)",
    re.IGNORECASE | re.ASCII,
)
"""A heading with words in front, like `Hand Weapons` or `Primary Attack`."""
_BETWEEN_HEADINGS = re.compile(r" ?[/+] ?|,? and |, ")
_LIKE_A_FIGURE = re.compile(
    rf"\b(?!(?i:bl|basic lift|size|weight|wt)\b)(?:{FIGURE_NAME}|(?i:acc|range|rof|db))\b:? ?[+-]?\d|\(\d\d?\) ?:"
    rf"|^(?i:{BODY_PART}):? \d"
)
"""A number beside the label of a figure that counts in a fight or a part of the body, or an attack's level."""


def unread(text: str, context: str = "") -> Unread:
    """Returns words that were not understood, with whether they look as if they should have been."""
    text = text.strip(" ,;.")
    return Unread(text, bool(DICE_IN_TEXT.search(text) or _LIKE_A_FIGURE.search(text)), context)


def keys_of(label: str) -> list[str]:
    """Returns the key of each figure that a label names: two for `PD/DR`."""
    return [FIGURES[word.strip().lower().replace("-", " ")] for word in label.split("/")]


@lru_cache(maxsize=256)
def section_kind(heading: str) -> str:
    """Returns the kind of section that a heading opens, like `attacks` for `Hand Weapons`; or nothing."""
    words = " ".join(heading[:80].lower().replace("&", "and").replace("-", " ").split())
    words = words.removeprefix("the ")
    if words in SECTIONS:
        return SECTIONS[words]
    kinds = [SECTIONS.get(part, "") for part in _BETWEEN_HEADINGS.split(words)]
    if all(kinds):
        return next((kind for kind in ("gear", "traits") if kind in kinds), kinds[0])
    qualified = _QUALIFIED_SECTION.fullmatch(words)
    return SECTIONS[qualified[1] or qualified[2]] if qualified else ""


def figure_labels(mask: str) -> list[re.Match[str]]:
    """Returns the labels in a masked text that introduce one of the creature's own figures."""
    return [label for label in _LABEL.finditer(mask) if _is_own_figure(mask, label)]


def opens_with_figure(mask: str) -> bool:
    label = _LABEL.match(mask)
    return label is not None and _is_own_figure(mask, label)


def _is_own_figure(mask: str, label: re.Match[str]) -> bool:
    """Says whether a label is for the creature's figure, and not a weapon's, a trait's or a word of prose."""
    before = mask[max(0, label.start() - 40) : label.start()]
    key = keys_of(label["label"])[0]
    word_before = before.lower().replace("\n", " \n ").removesuffix(" ").rpartition(" ")[2]
    if word_before in _QUALIFIERS.get(key, ()) or (key == "ST" and _GUN_FIGURE.search(before)):
        return False
    if key in ("thrust", "swing"):
        is_weapon_mode = _WORD_BEFORE.search(before) or _TYPED_DICE.match(mask, label.end())
        return bool(DICE_IN_TEXT.match(mask, label.end())) and not is_weapon_mode
    is_prose = label["label"].islower() and ":" not in label[0] and _WORD_BEFORE.search(before)
    return not is_prose
