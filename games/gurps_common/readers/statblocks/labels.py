"""The words that stat blocks put in front of figures and lists."""

import re

from games.gurps_common.readers.written_damage import DICE, TYPE

_FIGURE_SPELLINGS = {
    "ST": "st|strength",
    "DX": "dx|dexterity",
    "IQ": "iq|intelligence",
    "HT": "ht|health",
    "hp": "hp|hit points|hits",
    "speed": "basic speed|speed|spd",
    "move": "basic move|ground move|move|mv",
    "dodge": "dodge",
    "pd": "pd|passive defense",
    "dr": "dr|damage resistance",
    "will": "will",
    "damage": "basic damage|damage|dmg|dam",
    "thrust": "thrust|thr",
    "swing": "swing|sw",
    "weapon skill": "weapon skill|attack skill|combat skill",
    "Per": "per|perception",
    "FP": "fp|fatigue points",
    "SM": "sm|size modifier",
    "BL": "bl|basic lift",
    "Fatigue": "fatigue",
    "Parry": "parry",
    "Block": "block",
    "Reach": "reach",
    "Size": "size",
    "Weight": "weight|wt",
    "Habitat": "habitats|habitat",
    "Origin": "origin",
}
_SECTION_SPELLINGS = {
    "figures": "attributes|secondary characteristics|secondary attributes|characteristics|statistics|stats|"
    "typical stats|defenses|defences",
    "traits": "traits|advantages|disadvantages|advantages and disadvantages|ads|disads|perks|quirks|features",
    "skills": "skills|combat skills|weapon skills|primary skills|secondary skills|background skills|techniques|spells",
    "gear": "equipment|gear|possessions|armor|armour|weapons and armor|loadout",
    "attacks": "attacks|attack|weapons|weapon|melee|ranged|melee attacks|ranged attacks|melee weapons|ranged weapons",
    "notes": "notes|note|description|class|creature type|setting|languages|tactics|appearance|background",
}


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in spellings.items() for word in words.split("|")}


def _any_of(words: dict[str, str]) -> str:
    # ASCII only: otherwise a dotless i or a long s would match and then be missing from the table.
    return f"(?ai:{'|'.join(sorted(words, key=len, reverse=True))})"


FIGURES = _by_spelling(_FIGURE_SPELLINGS)
SECTIONS = _by_spelling(_SECTION_SPELLINGS)
FIGURE_NAME = rf"{_any_of(FIGURES)}(?: ?/ ?{_any_of(FIGURES)}){{0,3}}"
SECTION_NAME = _any_of(SECTIONS)
DICE_IN_TEXT = re.compile(rf"(?<![\w.])(?:{DICE}|(?:thr(?:ust)?|sw(?:ing)?)(?= {TYPE}))", re.IGNORECASE | re.ASCII)

_LABEL = re.compile(
    rf"(?<![\w/])(?P<label>{FIGURE_NAME})(?: ?\0{{1,30}}(?=:))?(?: ?[:=] ?| ?(?=\d)| (?=[+-]\d|N/A|C\b))"
)
_QUALIFIERS = {
    "ST": ("min", "min.", "minimum", "lifting", "striking", "arm"),
    "move": ("air", "water", "flying", "enhanced"),
    "speed": ("air", "water", "flying"),
    "dodge": ("enhanced",),
    "will": ("strong", "weak"),
}
_GUN_FIGURE = re.compile(r"\b(?:acc|rof|shots|bulk|rcl|ss)\b[^\n]*[,;] $", re.IGNORECASE)
_TYPED_DICE = re.compile(rf"{DICE} ?{TYPE}", re.IGNORECASE)
_WORD_BEFORE = re.compile(r"(?<!basic)(?<!damage)(?<=[a-z]) $", re.IGNORECASE)


def keys_of(label: re.Match[str]) -> list[str]:
    return [FIGURES[word.strip().lower()] for word in label["label"].split("/")]


def figure_labels(mask: str) -> list[re.Match[str]]:
    """The labels in a masked text that introduce one of the creature's own figures."""
    return [label for label in _LABEL.finditer(mask) if _is_own_figure(mask, label)]


def _is_own_figure(mask: str, label: re.Match[str]) -> bool:
    before, key = mask[max(0, label.start() - 40) : label.start()], keys_of(label)[0]
    word_before = before.lower().replace("\n", " \n ").removesuffix(" ").rpartition(" ")[2]
    if word_before in _QUALIFIERS.get(key, ()) or (key == "ST" and _GUN_FIGURE.search(before)):
        return False
    if key in ("thrust", "swing"):
        is_weapon_mode = _WORD_BEFORE.search(before) or _TYPED_DICE.match(mask, label.end())
        return bool(DICE_IN_TEXT.match(mask, label.end())) and not is_weapon_mode
    is_prose = label["label"].islower() and ":" not in label[0] and _WORD_BEFORE.search(before)
    return not is_prose
