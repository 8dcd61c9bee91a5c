"""All that counts on a check, on damage, on a soak and on a move. For declared actions, see combat/modifiers.py."""

from collections.abc import Collection
from functools import lru_cache

from engine import effects
from engine.effects import Figure
from engine.modifiers import Modifier
from games.fusion.rules.arms import Armed, Soak, Toughness, arms_of, toughness_of
from games.fusion.rules.body import LEGS, PARTS, WOUNDED_FROM, Level, Part, hindrance, level_of, part_name
from games.fusion.rules.pools import with_more_dice
from games.fusion.rules.sheet import House
from games.fusion.rules.sources import due_to
from games.fusion.rules.state import BYSTANDER, Character, FusionWorld, Options

STRIDE = 20
"""The meters that a move covers in a round (T2)."""
TO_STAY_AWAKE: dict[Level, tuple[Modifier, ...]] = {Level.MAIMED: (), Level.DYING: (due_to("dying", -1),)}
"""The levels whose reaching calls for a roll to stay conscious, with the grades on that roll (F30, F31)."""


def from_the_gm(options: Options) -> list[Modifier]:
    return [due_to("gm", -options.harder)] if options.harder else []


@lru_cache(maxsize=128)
def _for_wound(part: Part, points: int) -> Modifier:
    is_maimed = level_of(points) >= Level.MAIMED
    return due_to("maimed" if is_maimed else "wounded", -hindrance(points), part_name(part))


def for_any_roll(
    person: Character, figure: Figure, parts: Collection[Part], options: Options, hurt_this_round: bool
) -> list[Modifier]:
    """Returns the grades on any roll with those parts: from the GM, wounds (F14, F28) and effects."""
    modifiers = from_the_gm(options) if options.harder else []
    if hurt_this_round:
        modifiers.append(due_to("hurt", -1))
    for part, wound in person.wounds.items():
        if wound.points >= WOUNDED_FROM and part in parts:
            modifiers.append(_for_wound(part, wound.points))
    if person.effects:
        modifiers += effects.modifiers(person.effects, figure)
    return modifiers


def for_check(world: FusionWorld, person: Character, parts: Collection[Part], options: Options) -> list[Modifier]:
    """Returns the grades on a roll that is made on the spot."""
    combatant = world.combatants.get(person.id, BYSTANDER)
    return for_any_roll(person, "check", parts, options, combatant.hurt_this_round)


def for_damage(person: Character, armed: Armed) -> tuple[Modifier, ...]:
    """Returns what is added to the sixes of a hit."""
    if not person.effects:
        return armed.damage
    return (*armed.damage, *effects.modifiers(person.effects, "damage"))


def for_soak(house: House, person: Character, part: Part) -> Soak:
    """Returns the dice and the grades with which the part soaks."""
    soak = arms_of(person.sheet, house).soaks[part]
    if not person.effects:
        return soak
    pool = with_more_dice(soak.pool, effects.modifiers(person.effects, "armor"))
    return Soak(pool, soak.modifiers, soak.grades)


def toughness(house: House, person: Character) -> Toughness:
    """Returns `for_soak` of every part, in a form that can key a cache."""
    if not person.effects:
        return arms_of(person.sheet, house).toughness
    return toughness_of([for_soak(house, person, part) for part in PARTS])


def stride(person: Character) -> int:
    """Returns the meters that they cover in a round, which a wounded leg halves."""
    limps = any(person.points(leg) >= WOUNDED_FROM for leg in LEGS)
    meters = STRIDE // 2 if limps else STRIDE
    return max(0, meters + effects.total(person.effects, "move"))
