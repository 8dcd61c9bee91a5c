"""The sheet keys that both GURPS games fill alike from a foreign sheet. They come out valid, and changes are told."""

import math
from collections.abc import Collection, Sequence
from itertools import chain, count

from campaigns.sheets.imported import Imported, Unread
from campaigns.sheets.schema import Raw
from engine import limits
from engine.text import clean_lines, counted, fold, listed, quoted
from games.gurps_common.damage import Damage, parse_damage
from games.gurps_common.readers.foreign_sheet import ATTRIBUTES, ForeignAttack, ForeignSheet, one_line
from games.gurps_common.readers.written_damage import DamageReading, read_damage

MOST_ATTACKS = 100
MOST_SKILLS = 500
_MOST_NOTICES = 200
_PIECES_A_NOTICE = 8
_LEVELS = (-99, 999)
_SHARED_VERBS = frozenset(
    {"plan", "hurt", "heal", "is", "not", "auto", "fold", "unfold", "remove", "hide", "reveal", "set", "rename"}
    | {"side", "dice", "move", "reroll", "edit", "stand", "wait", "flee", "hold", "act", "check", "fear"}
)
"""An attack is typed as a verb, so it cannot share a word with the commands that follow a name."""
_FIGURES = {
    **{name: (name, 0, 1000) for name in ATTRIBUTES},
    **{key: (key.capitalize(), 0, limits.POINTS) for key in ("will", "per", "move", "dodge", "parry", "block")},
    **{key: (key.upper(), 0, limits.POINTS) for key in ("fp", "pd", "dr")},
    "hp": ("hit points", 1, limits.POINTS),
    "speed": ("Speed", 0, 1000),
    "sm": ("SM", -30, 30),
    "reserve": ("Energy Reserve", 0, limits.POINTS),
    "db": ("DB", 0, 9),
    "encumbrance": ("encumbrance", 0, 4),
}
"""What each figure is called in a notice, and its lowest and highest value."""


def as_name(text: str) -> str:
    """Returns the text as a valid name, or nothing if no name is left of it."""
    name = one_line(text.replace('"', "'"), limits.NAME)
    return name if fold(name) else ""


class Draft:
    """A sheet in the making, with the notes and notices that gather on the way."""

    def __init__(self, foreign: ForeignSheet, verbs: Collection[str], scores: Collection[str] = ATTRIBUTES) -> None:
        """No attack may be called like one of the game's own `verbs`, and no skill like one of its `scores`."""
        self.foreign = foreign
        self._verbs = {*_SHARED_VERBS, *verbs}
        self._scores = {fold(score) for score in scores}
        self.raw: Raw = {"name": as_name(foreign.name)}
        self.attacks: dict[str, Raw] = {}
        self._unused = dict(foreign.figures)
        self._notes: list[str] = []
        self._notices = [*_unread_notices(foreign.unread), *foreign.notices]
        if self.raw["name"] != one_line(foreign.name):
            self.tell(f"named {self.raw['name']}, as a name has at most {limits.NAME} characters and no double quotes")
        self.raw["attributes"] = self._take_all(ATTRIBUTES)
        if missing := [name for name in ATTRIBUTES if name not in foreign.figures]:
            self.tell(f"no figure for {listed(missing)}, so 10 counts")
        for key, written in foreign.basic_damage.items():
            self._set_basic_damage(key, written)
        self._add_skills()

    def tell(self, notice: str) -> None:
        """Adds a line to the import's report."""
        self._notices.append(notice)

    def note(self, text: str) -> None:
        """Adds a line to the sheet's notes."""
        self._notes.append(text)

    def take(self, key: str) -> float | None:
        """Returns one of the foreign sheet's figures, within its limits. Those never taken go to the notes."""
        if key not in self._unused:
            return None
        return self.fitted(key, self._unused.pop(key))

    def _take_all(self, keys: Sequence[str]) -> dict[str, float]:
        taken = {key: self.take(key) for key in keys}
        return {key: figure for key, figure in taken.items() if figure is not None}

    def copy(self, *keys: str) -> None:
        """Takes those figures into the sheet under the same keys."""
        self.raw |= self._take_all(keys)

    def fitted(self, key: str, value: float) -> float:
        """Returns the value within the limits of that figure."""
        label, lowest, highest = _FIGURES[key]
        return self.within(label, value, lowest, highest, whole=key != "speed")

    def within(self, label: str, value: float, lowest: int, highest: int, whole: bool = True) -> float:
        """Returns the value within those limits, and tells if that changed it."""
        fitted = min(max(value, lowest), highest)
        has_fraction = fitted % 1 != 0
        if fitted != value:
            self.tell(f"{label} {value:g} became {fitted}, as it must be from {lowest} to {highest:,}")
        elif whole and has_fraction:
            self.tell(f"{label} {value:g} was rounded down to a whole number")
        if has_fraction and not whole:
            return fitted
        return math.floor(fitted)

    def _set_basic_damage(self, key: str, written: str) -> None:
        """Sets thrust or swing."""
        reading = read_damage(written)
        if reading.damage and not reading.rider:
            stated = parse_damage(reading.damage)
            multiplied_out = Damage(dice=stated.dice * stated.times, adds=stated.rolled(0))
            plain = read_damage(str(multiplied_out))
            if not stated.base and not plain.problem:
                self.raw[key] = plain.damage
                if stated.times != 1:
                    self.tell(f"{key} {written} became {plain.damage}, as it must be plain dice")
                return
        self.tell(f"{key} {quoted(written)} is not plain dice, so it follows from ST")

    def _add_skills(self) -> None:
        skills: dict[str, float] = {}
        spellings: dict[str, str] = {}
        for written, level in self.foreign.skills:
            name = as_name(written)
            if not name or fold(name) in self._scores:
                self.tell(f"skipped the skill {quoted(written)}, as a skill needs a name of its own")
            elif known := spellings.get(fold(name)):
                skills[known] = max(skills[known], self.within(name, level, *_LEVELS))
                self.tell(f"the skill {known} is listed twice; the higher level counts")
            elif len(skills) >= MOST_SKILLS:
                self.tell(f"skipped the skills after the first {MOST_SKILLS}")
            else:
                if name != one_line(written):
                    self.tell(f"the skill {quoted(written)} became {name}, to make a valid name")
                spellings[fold(name)] = name
                skills[name] = self.within(name, level, *_LEVELS)
        self.raw["skills"] = skills

    def add_attack(self, attack: ForeignAttack, reading: DamageReading) -> Raw | None:
        """Adds an attack with the damage that the game reads in it, and returns its keys for the game to add to.

        Returns None if it could only become a note.
        """
        if reading.problem:
            self._keep_as_note(attack, reading.problem)
        elif attack.level is None:
            self._keep_as_note(attack, "it has no skill level")
        elif len(self.attacks) >= MOST_ATTACKS:
            self._keep_as_note(attack, f"{MOST_ATTACKS} attacks were read already")
        else:
            name = self._free_attack_name(attack.names)
            level = attack.level
            if not isinstance(level, str):
                level = self.within(f"{name}'s level", level, *_LEVELS)
            self.attacks[fold(name)] = {"name": name, "skill": level, "damage": reading.damage}
            return self.attacks[fold(name)]
        return None

    def is_free_for_an_attack(self, name: str) -> bool:
        shorts = {fold(attack.get("short", "")) for attack in self.attacks.values()}
        return fold(name) not in {*self._verbs, *self.attacks, *shorts}

    def _keep_as_note(self, attack: ForeignAttack, problem: str) -> None:
        self.note(attack_as_text(attack))
        notice = f"{attack.title} is kept as a note, as {problem}"
        if written := one_line(attack.damage, 60):
            notice += f" ({written})"
        self.tell(notice)

    def _free_attack_name(self, names: Sequence[str]) -> str:
        """Returns the first of the names that no attack or command has, or else the first with a number."""
        wanted = [name for name in map(as_name, names) if name] or ["attack"]
        wanted = [f"{name} attack" if fold(name) in self._verbs else name for name in wanted]
        stem = wanted[0][: limits.NAME - 4].rstrip()
        numbered = (f"{stem} {number}" for number in count(2))
        return next(name for name in chain(wanted, numbered) if fold(name) not in self.attacks)

    def finish(self) -> Imported:
        """Returns the sheet's keys, with the figures that nobody took in its notes."""
        if unused := [f"{_FIGURES[key][0]} {value:g}" for key, value in self._unused.items()]:
            self.note("; ".join(unused))
            self.tell(f"the notes keep what this game has no rule for: {listed(unused, most=10)}")
        raw = self.raw | {"attacks": list(self.attacks.values()), "notes": self._fitted_notes()}
        notices = [one_line(notice, 400) for notice in dict.fromkeys(self._notices)]
        if len(notices) > _MOST_NOTICES:
            notices[_MOST_NOTICES:] = [f"and {counted(len(notices) - _MOST_NOTICES, 'more notice')}"]
        stated = {key: value for key, value in raw.items() if value not in ("", [], {})}
        return Imported(stated, notices, source=self.foreign.source, unread=self.foreign.unread)

    def _fitted_notes(self) -> str:
        whole = "\n".join([*self._notes, *self.foreign.notes]).replace("\r\n", "\n").replace("\r", "\n")
        notes = clean_lines(whole[: limits.TEXT])
        if max(len(whole), len(notes)) > limits.TEXT:
            self.tell(f"the notes were cut at {limits.TEXT:,} characters")
        return notes[: limits.TEXT].strip()


def _unread_notices(unread: Sequence[Unread]) -> list[str]:
    """Names what was not understood. Each piece that looks like a figure has a line of its own."""
    figures = [one_line(piece.text, 120) for piece in unread if piece.looks_like_figure]
    notices = [f"NOT UNDERSTOOD, and kept as a note: {text}" for text in figures]
    others = list(dict.fromkeys(quoted(piece.text) for piece in unread if piece.text and not piece.looks_like_figure))
    for start in range(0, len(others), _PIECES_A_NOTICE):
        notices.append(f"only words, with no effect: {', '.join(others[start : start + _PIECES_A_NOTICE])}")
    return notices


def attack_as_text(attack: ForeignAttack) -> str:
    """Writes an attack for the notes, like `Bite (14): 1d-1 cut`."""
    text = attack.title
    if isinstance(attack.level, int | float):
        text += f" ({attack.level:g})"
    elif attack.level:
        text += f" ({attack.level})"
    if attack.damage:
        text += f": {one_line(attack.damage)}"
    if attack.remarks:
        text += f"; {attack.remarks}"
    return text
