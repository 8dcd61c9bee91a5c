"""Which of a GCS sheet's weapons count, and what to call them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.gurps_common.readers.draft import Draft, one_line
from games.gurps_common.readers.gcs.rows import Row, Table, number_at, rows, tables_at, text_at, traits

_STOCK_TRAIT = "natural attacks"
_BODY_PART = re.compile(r"\b(?:natural attacks|teeth|fangs|beak|claws?|talons|hooves)\b", re.IGNORECASE)
_NAMED_IN_BRACKETS = re.compile(r"(?:innate attack|natural weapon|(?:\w+ ){0,2}striker) \(([^()]+)\)", re.IGNORECASE)
_HANDLESS = re.compile(r"quadruped|ichthyoid|vermiform|no (?:fine )?manipulators", re.IGNORECASE)


class Weapon(NamedTuple):
    owner: str
    usage: str
    level: float | None
    damage: str
    is_natural: bool
    has_other_modes: bool

    @property
    def title(self) -> str:
        return f"{self.owner} ({self.usage})" if self.usage else self.owner

    @property
    def is_stock(self) -> bool:
        return self.owner.lower() == _STOCK_TRAIT

    def names(self) -> list[str]:
        """From the easiest to type to the most exact."""
        owner, usage = _shortened(self.owner), _shortened(self.usage)
        with_usage = f"{'Natural' if self.is_stock else owner} {usage.lower()}"
        exact = f"{self.owner} {self.usage.lower()}"
        if self.is_natural and usage:
            return [usage, with_usage, exact]
        return [with_usage, exact] if self.has_other_modes else [owner, with_usage, exact]


def _shortened(name: str) -> str:
    if match := _NAMED_IN_BRACKETS.match(name):
        name = match[1]
    return re.split(r", | ?\(| - ", name)[0].strip() or name


def add_weapons(draft: Draft, sheet: Table) -> None:
    trait_rows = traits(sheet)
    usable = [weapon for row in trait_rows for weapon in _usable(draft, row, is_trait=True)]
    for section in ("equipment", "skills", "spells", "other_equipment"):
        usable += [weapon for row in rows(sheet, section) for weapon in _usable(draft, row, is_trait=False)]
    seen = set()
    # The stock attacks go last, so that real teeth get the name Bite.
    for weapon in sorted(usable, key=lambda weapon: weapon.is_stock):
        identity = (weapon.title, weapon.level, weapon.damage)
        if identity in seen:
            draft.tell(f"{weapon.title} is listed twice and comes in once")
        else:
            seen.add(identity)
            draft.add_attack(weapon.title, weapon.names(), weapon.level, weapon.damage)
    has_stock_punch = any(weapon.is_stock and weapon.usage.lower() == "punch" for weapon in usable)
    if has_stock_punch and any(_HANDLESS.search(row.name) for row in trait_rows if not row.why_unused):
        draft.tell("Punch comes from GCS's stock Natural Attacks and may not suit a creature without hands")


def _usable(draft: Draft, row: Row, is_trait: bool) -> Iterator[Weapon]:
    modes = tables_at(row.fields, "weapons")
    if not modes:
        return
    owner = row.name or "Weapon"
    is_natural = is_trait and bool(_BODY_PART.search(owner))
    has_other_modes = sum(mode.get("hide") is not True for mode in modes) > 1
    for mode in modes:
        level = number_at(mode, "calc", "level")
        weapon = Weapon(
            owner,
            row.filled(text_at(mode, "usage")),
            level if level and level > 0 else None,  # Version 2 writes 0 where later ones write nothing.
            one_line(text_at(mode, "calc", "damage")),
            is_natural,
            has_other_modes,
        )
        if mode.get("hide") is True:
            draft.tell(f"skipped {weapon.title}, as it is hidden on the sheet")
        elif row.why_unused:
            draft.tell(f"skipped {weapon.title}, as {row.why_unused}")
            if not is_trait:
                draft.note_attack(f"Not in use: {weapon.title}", weapon.level, weapon.damage)
        else:
            yield weapon
