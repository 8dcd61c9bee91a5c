"""A character as its source states it, before any game's rules or limits apply."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from campaigns.sheets.imported import Unread
from engine import limits
from engine.text import clean, loose_words

ATTRIBUTES = ("ST", "DX", "IQ", "HT")
FOURTH_EDITION_DODGE = 3
"""What the fourth edition adds to Speed, and the third does not."""
ALL = "all"

Armor = dict[str, dict[str, float]]
"""DR by part of the body, and then by type of damage. `all` stands for the rest of either."""
Grip = Literal["one hand", "two hands", "shield", "bare hands", "no hands"]


class Missile(NamedTuple):
    """What makes an attack a ranged one."""

    kind: Literal["thrown", "arrow", "other"]
    figures: dict[str, str]
    """Any of range, acc, rof, shots, bulk and rcl, as written."""


class Ailment(NamedTuple):
    """What a hit does besides its own damage, or in place of it. Any part may be empty."""

    damage: str = ""
    resist: str = ""
    gives: str = ""
    lasts: str = ""
    cycles: int = 0
    every: str = ""


@dataclass
class ForeignAttack:
    """One way to attack, as the source states it."""

    title: str
    """What the source calls it."""
    names: list[str]
    """What the GM might type for it, the best first."""
    level: float | str | None
    damage: str
    weapon: str = ""
    grip: Grip = "one hand"
    swung: bool = False
    parry: str = ""
    """The weapon's bonus with its letter, like `0U`. Empty if it cannot parry, or nothing is known."""
    whole_parry: int | None = None
    missile: Missile | None = None
    reach: str = ""
    is_natural: bool = False
    ailment: Ailment | None = None
    """A follow-up if the attack has damage, and otherwise an affliction."""
    linked: str = ""
    cone: int = 0
    area: int = 0
    cost: int = 0
    remarks: str = ""
    """All that the source says of it in words, including what the fields above were read from."""
    has_unread_remarks: bool = False


@dataclass
class ForeignSpell:
    """A spell, with its figures as written and before any discount for skill."""

    name: str
    level: float
    kind: str = ""
    cost: str = ""
    upkeep: str = ""
    time: str = ""
    lasts: str = ""
    resist: str = ""
    attack: ForeignAttack | None = None
    """How it hits and harms, if it does."""


class BodyRow(NamedTuple):
    """A row of a hit-location table."""

    name: str
    roll: str
    penalty: float


@dataclass
class ForeignSheet:
    """A character in no game's terms. Every reader makes one, and each game makes its own sheet of it."""

    name: str = ""
    edition: Literal[3, 4] | None = None
    figures: dict[str, float] = field(default_factory=dict)
    """Any of ST, DX, IQ, HT, hp, fp, will, per, sm, speed, move, dodge, parry, block, db, pd, encumbrance, reserve.

    Will is the whole score. Move and Dodge are those at the load carried.
    """
    basic_damage: dict[str, str] = field(default_factory=dict)
    """Thrust and swing, as written."""
    skills: list[tuple[str, float]] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    attacks: list[ForeignAttack] = field(default_factory=list)
    spells: list[ForeignSpell] = field(default_factory=list)
    tech_level: int | None = None
    dr: Armor = field(default_factory=dict)
    plainest_damage: str = ALL
    """The type whose DR a game with only one figure takes."""
    body: list[BodyRow] = field(default_factory=list)
    """With a body, `dr` has its names, and holds the bone of the skull."""
    body_name: str = ""
    has_shield: bool = False
    lacks_parry: bool = False
    """The source has a dash or `N/A` where its Parry would be."""
    carnivore_because: str = ""
    notes: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """A line for everything that was guessed, converted or left out."""
    source: str = ""
    unread: list[Unread] = field(default_factory=list)

    def tell(self, notice: str) -> None:
        self.notices.append(notice)

    def note(self, text: str) -> None:
        if text := text.strip():
            self.notes.append(text)


def one_line(text: str, most: int = 200) -> str:
    """Returns the start of a text as one clean line."""
    return " ".join(clean(text[: limits.LINE]).split())[:most].rstrip()


def tech_level_in(text: str) -> int | None:
    """Returns the level that `3` or `4+1^` begins with."""
    match = re.match(r" ?(\d\d?)(?!\d)", text, re.ASCII)
    return int(match[1]) if match else None


def is_combat_reflexes(trait: str) -> bool:
    return loose_words(trait)[:2] == ("combat", "reflexes")


def move_under_load(basic_move: float, encumbrance: float) -> float:
    """Returns Move less a fifth for each level of encumbrance, and at least 1 for whoever can move."""
    return max(min(1, basic_move), basic_move * (5 - encumbrance) // 5)
