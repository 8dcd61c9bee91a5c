"""A character as it is being read: whatever is put in comes out valid, and every change is told."""

import math
from collections.abc import Sequence
from itertools import chain, count
from typing import Any

from campaigns.sheets.imported import Imported
from engine import limits
from engine.text import clean, clean_lines, counted, fold, listed, loose_words, quoted
from games.gurps_common.damage import BY_STRENGTH, Damage, parse_damage
from games.gurps_common.readers.written_damage import read_damage

ATTRIBUTES = ("ST", "DX", "IQ", "HT")
FOURTH_EDITION_DODGE = 3
MOST_ATTACKS = 100
MOST_SKILLS = 500
_MOST_NOTICES = 200
_LEVELS = (-99, 999)
_FIGURES = {
    **{name: (name, 0, 1000) for name in ATTRIBUTES},
    "hp": ("hit points", 1, limits.POINTS),
    "speed": ("Speed", 0, 1000),
    "move": ("Move", 0, limits.POINTS),
    "dodge": ("Dodge", 0, limits.POINTS),
    "pd": ("PD", 0, limits.POINTS),
    "dr": ("DR", 0, limits.POINTS),
    "will": ("Will above IQ", -limits.MODIFIER, limits.MODIFIER),
}
# An attack is typed as a verb, so it cannot share a word with another command.
_COMMAND_WORDS = frozenset({"stand", "wait", "flee", "hold", "act", "check", "fear", "will"})


def one_line(text: str, most: int = 200) -> str:
    return " ".join(clean(text[: limits.LINE]).split())[:most].rstrip()


def as_name(text: str) -> str:
    name = one_line(text.replace('"', "'"), limits.NAME)
    return name if fold(name) else ""


class Draft:
    def __init__(self, name: str, fallback_name: str) -> None:
        self.figures: dict[str, Any] = {}
        self.skills: dict[str, int] = {}
        self._skill_keys: dict[str, str] = {}
        self._attacks: dict[str, dict[str, Any]] = {}
        self._notes: list[str] = []
        self._notices: dict[str, None] = {}
        self.name = as_name(name) or as_name(fallback_name) or "Unnamed"
        if not as_name(name):
            self.tell(f"it has no name, so it is called {self.name}")
        elif self.name != one_line(name):
            self.tell(f"named {self.name}, as a name has at most {limits.NAME} characters and no double quotes")

    def tell(self, notice: str) -> None:
        self._notices[one_line(notice, 400)] = None

    def note(self, text: str) -> None:
        if text := text.strip():
            self._notes.append(text)

    def set_figure(self, key: str, value: float) -> None:
        label, lowest, highest = _FIGURES[key]
        self.figures[key] = self._fitted(label, value, lowest, highest, whole=key != "speed")

    def _fitted(self, label: str, value: float, lowest: int, highest: int, whole: bool = True) -> float:
        fitted = min(max(value, lowest), highest)
        if fitted != value:
            self.tell(f"{label} {value:g} became {fitted}, as it must be from {lowest} to {highest:,}")
        elif whole and fitted % 1:
            self.tell(f"{label} {value:g} was rounded down to a whole number")
        return math.floor(fitted) if whole or not fitted % 1 else fitted

    def set_will(self, will: float) -> None:
        if offset := will - self.figures.get("IQ", 10):
            self.set_figure("will", offset)
            self.tell(f"Will {will:g} is kept as IQ{self.figures['will']:+}")

    def set_fourth_edition_dodge(self, dodge: float, keep_dodge: bool) -> None:
        if keep_dodge:
            self.set_figure("dodge", dodge)
            self.tell(f"Dodge {dodge:g} is kept as asked, with the 3 that the fourth edition adds")
        else:
            self.set_figure("dodge", max(0, dodge - FOURTH_EDITION_DODGE))
            self.tell(f"Dodge {dodge:g} became {self.figures['dodge']}, as the fourth edition adds 3")

    def set_basic_damage(self, key: str, written: str) -> None:
        """`key` is thrust or swing."""
        reading = read_damage(written)
        stated = parse_damage(reading.damage) if reading.damage and not reading.rider else None
        dice = stated and read_damage(str(Damage(dice=stated.dice * stated.times, adds=stated.adds * stated.times)))
        if not stated or not dice or stated.base or dice.problem:
            self.tell(f"{key} {quoted(written)} is not plain dice, so it follows from ST")
            return
        self.figures[key] = dice.damage
        if stated.times != 1:
            self.tell(f"{key} {written} became {dice.damage}, as it must be plain dice")

    def add_skill(self, written: str, level: float) -> None:
        name = as_name(written)
        if not name or fold(name) in map(fold, ATTRIBUTES):
            self.tell(f"skipped the skill {quoted(written)}, as a skill needs a name of its own")
        elif known := self._skill_keys.get(fold(name)):
            self.skills[known] = max(self.skills[known], int(self._fitted(name, level, *_LEVELS)))
            self.tell(f"the skill {known} is listed twice; the higher level counts")
        elif len(self.skills) >= MOST_SKILLS:
            self.tell(f"skipped the skills after the first {MOST_SKILLS}")
        else:
            if name != one_line(written):
                self.tell(f"the skill {quoted(written)} became {name}, to make a valid name")
            self._skill_keys[fold(name)] = name
            self.skills[name] = int(self._fitted(name, level, *_LEVELS))

    def add_attack(self, title: str, names: Sequence[str], level: float | str | None, written: str) -> None:
        """`title` is what the source calls it; the first of `names` that is still free is what the GM will type."""
        reading = read_damage(written)
        problem = reading.problem or ("it has no skill level" if level is None else "")
        if not problem and len(self._attacks) >= MOST_ATTACKS:
            problem = f"{MOST_ATTACKS} attacks were read already"
        if problem or level is None:
            self.note_attack(title, level, written)
            self.tell(f"{title} is kept as a note, as {problem}" + (f" ({one_line(written, 60)})" if written else ""))
            return
        name = self._free_attack_name(names)
        skill = level if isinstance(level, str) else self._fitted(f"{name}'s level", level, *_LEVELS)
        attack = self._attacks[fold(name)] = {"name": name, "skill": skill, "damage": reading.damage}
        if {"kick", "kicks", "kicking"} & set(loose_words(title)):
            attack["kick"] = True
        if reading.rider:
            self.note_attack(name, level, written)
            self.tell(f"{name} rolls {reading.damage}; {quoted(reading.rider)} has no rule here and is in the notes")

    def note_attack(self, title: str, level: float | str | None, written: str) -> None:
        shown = level if level is None or isinstance(level, str) else f"{level:g}"
        self.note(title + (f" ({shown})" if shown else "") + (f": {one_line(written)}" if written else ""))

    def _free_attack_name(self, names: Sequence[str]) -> str:
        wanted = [name for name in map(as_name, names) if name] or ["attack"]
        wanted = [f"{name} attack" if fold(name) in _COMMAND_WORDS else name for name in wanted]
        numbered = (f"{wanted[0][: limits.NAME - 4].rstrip()} {number}" for number in count(2))
        return next(name for name in chain(wanted, numbered) if fold(name) not in self._attacks)

    def finish(self) -> Imported:
        self._estimate_great_strength()
        self._tell_of_plain_types()
        attributes = {name: self.figures[name] for name in ATTRIBUTES if name in self.figures}
        if missing := [name for name in ATTRIBUTES if name not in attributes]:
            self.tell(f"no figure for {listed(missing)}, so 10 counts")
        raw: dict[str, Any] = {"name": self.name, "attributes": attributes}
        raw |= {key: value for key, value in self.figures.items() if key not in attributes}
        lists = {"skills": self.skills, "attacks": list(self._attacks.values()), "notes": self._fitted_notes()}
        notices = list(self._notices)
        if len(notices) > _MOST_NOTICES:
            notices[_MOST_NOTICES:] = [f"and {counted(len(notices) - _MOST_NOTICES, 'more notice')}"]
        return Imported(raw | {key: value for key, value in lists.items() if value}, notices)

    def _estimate_great_strength(self) -> None:
        """The table ends at ST 40, and the attacks that everyone has need thrust and swing."""
        strength = self.figures.get("ST", 10)
        for key, extra_dice in (("thrust", 1), ("swing", 3)):
            if strength >= len(BY_STRENGTH) and key not in self.figures:
                self.figures[key] = f"{strength // 10 + extra_dice}d"
                self.tell(f"{key} is estimated as {self.figures[key]}, as ST {strength} is beyond the table")

    def _tell_of_plain_types(self) -> None:
        types = {parse_damage(attack["damage"]).type for attack in self._attacks.values()}
        if plain := sorted(types - {"", "cr", "cut", "imp"}):
            self.tell(f"{listed(plain, most=8)} damage counts once here, as crushing does")

    def _fitted_notes(self) -> str:
        whole = "\n".join(self._notes).replace("\r\n", "\n").replace("\r", "\n")
        notes = clean_lines(whole[: limits.TEXT])
        if max(len(whole), len(notes)) > limits.TEXT:
            self.tell(f"the notes were cut at {limits.TEXT:,} characters")
        return notes[: limits.TEXT].strip()
