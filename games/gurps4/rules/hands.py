"""What is in hand (U35): the things that can be held, and which of them go together."""

from collections.abc import Iterable

from engine.refusal import Refusal
from engine.text import fold, listed, quoted, suggestion
from games.gurps4.rules.sheet import Hands, Sheet, once_a_sheet
from games.gurps4.rules.weapons import weapons_of

SHIELD = "shield"
BOTH_HANDS = frozenset({"right", "left"})


@once_a_sheet
def holdable(sheet: Sheet) -> dict[str, Hands]:
    """Returns each thing that can be held, with the fewest hands that it takes. A shield comes last."""
    found: dict[str, Hands] = {}
    for weapon in weapons_of(sheet).values():
        if not weapon.is_natural and found.get(weapon.item, "both") == "both":
            found[weapon.item] = weapon.attack.uses
    if sheet.shield or sheet.block is not None:
        found[SHIELD] = sheet.shield.uses if sheet.shield else "left"
    return found


def free_hands(sheet: Sheet, held: Iterable[str], usable: frozenset[str] = BOTH_HANDS) -> frozenset[str] | None:
    """Returns those of the usable hands that holding all of it leaves free, or None if it cannot all be held."""
    grips = [holdable(sheet)[item] for item in held]
    sides = [side for side in sorted(BOTH_HANDS) for grip in grips if grip in (side, "both")]
    spare = BOTH_HANDS.difference(sides)
    in_either = grips.count("either")
    if len(set(sides)) < len(sides) or in_either > len(spare):
        return None
    return frozenset(sorted(spare & usable)[in_either:])


def with_in_hand(sheet: Sheet, held: Iterable[str], item: str) -> tuple[str, ...]:
    """Returns what is held once the item is, without whatever is in its way."""
    kept = [item]
    for other in held:
        if other != item and free_hands(sheet, [*kept, other]) is not None:
            kept.append(other)
    return tuple(sorted(kept))


@once_a_sheet
def held_at_first(sheet: Sheet) -> tuple[str, ...]:
    """Returns what a fight is begun with: the sheet's choice or its first weapon, and a shield if its arm is free."""
    weapons = [item for item in holdable(sheet) if item != SHIELD]
    held = set(weapons[:1] if sheet.in_hand is None else sheet.in_hand)
    if SHIELD in holdable(sheet) and free_hands(sheet, held | {SHIELD}) is not None:
        held.add(SHIELD)
    return tuple(sorted(held))


def names_of_holdable(sheet: Sheet) -> dict[str, str]:
    """Returns the thing that each name stands for: its own, and those of its attacks."""
    weapons = [weapon for weapon in weapons_of(sheet).values() if not weapon.is_natural]
    by_attack = {name: weapon.item for weapon in weapons for name in (weapon.attack.name, weapon.name)}
    return by_attack | {item: item for item in holdable(sheet)}


def as_held(sheet: Sheet, names: Iterable[str]) -> tuple[str, ...]:
    """Returns the things that those names stand for, or refuses if they cannot all be held."""
    known = names_of_holdable(sheet)
    by_spelling = {fold(name): item for name, item in known.items()}
    held: dict[str, None] = {}
    for name in names:
        if fold(name) not in by_spelling:
            raise Refusal(f"{quoted(name)} is not one of this sheet's weapons{suggestion(name, known)}")
        held[by_spelling[fold(name)]] = None
    if free_hands(sheet, held) is None:
        raise Refusal(f"{listed(held)} cannot be held at once; uses says which hand each takes")
    return tuple(held)
