"""What is in hand (U35): what can be held together, and what someone can fight with just now."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from engine.refusal import Refusal
from engine.text import fold, listed, quoted, with_suggestion
from games.gurps4.rules import figures
from games.gurps4.rules.sheet import Hands, House, Sheet, once_a_sheet
from games.gurps4.rules.state import BYSTANDER, Character, FourthWorld
from games.gurps4.rules.weapons import BARE_HANDS, Parry, Weapon, parries_of, weapons_of

SHIELD = "shield"
BOTH_HANDS = frozenset({"right", "left"})

Handicap = Literal["", "no such limb", "crippled", "not in hand", "no free hand"]
"""Why an attack cannot be made with the body and the hands as they are."""


class Kit(Struct, frozen=True):
    """What someone can fight with just now."""

    held: tuple[str, ...] | None
    """None where the house rules have everything at hand."""
    weapons: list[Weapon]
    parries: list[Parry]
    has_shield: bool
    lost_db: int
    """The Defense Bonus of a shield that is put away, or on a crippled arm."""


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
    return _hands_left(tuple([holdable(sheet)[item] for item in held]), usable)


@lru_cache(maxsize=256)
def _hands_left(grips: tuple[Hands, ...], usable: frozenset[str]) -> frozenset[str] | None:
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
            raise Refusal(with_suggestion(f"{quoted(name)} is not one of this sheet's weapons", name, known))
        held[by_spelling[fold(name)]] = None
    if free_hands(sheet, held) is None:
        raise Refusal(f"{listed(held)} cannot be held at once; uses says which hand each takes")
    return tuple(held)


def _has_the_limb(house: House, sheet: Sheet, weapon: Weapon) -> bool:
    if weapon.on_the_sheet:
        return True
    powers = sheet.powers(house)
    if weapon.kicks:
        return not powers.legless
    return weapon.attack.uses == "none" or not powers.handless


def attacks_of(house: House, sheet: Sheet) -> list[Weapon]:
    """Returns someone's attacks, without those of everyone's for which they have no limb (U34)."""
    return [weapon for weapon in weapons_of(sheet).values() if _has_the_limb(house, sheet, weapon)]


def _has_room(person: Character, held: Iterable[str], uses: Hands) -> bool:
    """Whether holding all of that leaves them the sound hands for something more."""
    sound = BOTH_HANDS
    if person.crippled:
        sound = frozenset(side for side in ("right", "left") if figures.can_use(person, side))
    free = free_hands(person.sheet, held, sound) or frozenset()
    if uses == "either":
        return bool(free)
    return free == BOTH_HANDS if uses == "both" else uses in (*free, "none")


def _handicap_of_grip(person: Character, held: tuple[str, ...] | None, item: str, uses: Hands) -> Handicap:
    """Judges the use of something that is held, or with BARE_HANDS of the hands alone."""
    if not figures.can_use(person, uses):
        return "crippled"
    if held is None:
        return ""
    if item not in (*held, BARE_HANDS):
        return "not in hand"
    others = [other for other in held if other != item]
    return "" if _has_room(person, others, uses) else "no free hand"


def handicap_of(house: House, person: Character, held: tuple[str, ...] | None, weapon: Weapon) -> Handicap:
    attack = weapon.attack
    if not _has_the_limb(house, person.sheet, weapon):
        return "no such limb"
    if attack.unarmed:
        return _handicap_of_grip(person, held, BARE_HANDS, attack.uses)
    return _handicap_of_grip(person, None if weapon.is_natural else held, weapon.item, attack.uses)


def _can_parry(house: House, person: Character, held: tuple[str, ...] | None, parry: Parry) -> bool:
    powers = person.sheet.powers(house)
    if powers.cannot_parry or (powers.handless and not parry.on_the_sheet):
        return False
    is_natural = parry.item != BARE_HANDS and parry.item not in holdable(person.sheet)
    return not _handicap_of_grip(person, None if is_natural else held, parry.item, parry.uses)


def _make_kit(house: House, person: Character, in_hand: tuple[str, ...] | None) -> Kit:
    sheet = person.sheet
    held = None
    if house.hands and in_hand is None:
        held = held_at_first(sheet)
    elif house.hands:
        held = tuple(item for item in in_hand or () if item in holdable(sheet))  # The sheet may have been edited.
    has_shield = not _handicap_of_grip(person, held, SHIELD, holdable(sheet).get(SHIELD, "left"))
    return Kit(
        held,
        weapons=[weapon for weapon in weapons_of(sheet).values() if not handicap_of(house, person, held, weapon)],
        parries=[parry for parry in parries_of(sheet) if _can_parry(house, person, held, parry)],
        has_shield=has_shield and SHIELD in holdable(sheet),
        lost_db=0 if has_shield else sheet.db,
    )


def kit_of(world: FourthWorld, person: Character) -> Kit:
    house = world.house
    in_hand = world.combatants.get(person.id, BYSTANDER).in_hand if house.hands else None
    remembered = person.sheet.worked_out
    key = (house.book, house.hands, person.crippled, in_hand)
    kit: Kit | None = remembered.get(key)
    if kit is None:
        kit = remembered[key] = _make_kit(house, person, in_hand)
    return kit


def handicap_now(world: FourthWorld, person: Character, weapon: Weapon) -> Handicap:
    kit = kit_of(world, person)
    return "" if weapon in kit.weapons else handicap_of(world.house, person, kit.held, weapon)


def can_block(person: Character, kit: Kit) -> bool:
    return kit.has_shield and person.sheet.full_block is not None
