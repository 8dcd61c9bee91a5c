"""The spells that `auto` and the forecast cast: missiles, healing, and areas that catch more foes than friends."""

import math
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.modifiers import total_of
from engine.refusal import Refusal
from games.gurps4.rules.magic import figures, legality, results
from games.gurps4.rules.powers import blasts, worth
from games.gurps4.rules.spells import Cast, Spell
from games.gurps4.rules.state import Character, FourthWorld
from games.gurps_common.chances import roll_odds

_RADII = (1, 2, 3)
_WORTH_OF_HEALING = 2
"""What a hit point for a friend who is about to drop is worth, beside one that is taken from a foe."""

WeighHeld = Callable[[FourthWorld], float]
"""Returns the mean injury of an attack with the spell that the caster holds in that world."""


def _can_afford(world: FourthWorld, caster: Character, spell: Spell, cast: Cast) -> bool:
    """Whether paying for it would leave a third of their fatigue points."""
    return 3 * (figures.energy_left(caster) - figures.cost_of(world, spell, cast)) >= caster.sheet.full_fp


def _chance(world: FourthWorld, caster: Character, cast: Cast) -> float:
    try:
        legality.check(world, caster.id, cast)
    except Refusal:
        return 0.0
    return float(roll_odds(world.house, total_of(figures.cast_terms(world, caster.id, cast))).success)


def _strongest(world: FourthWorld, caster: Character, spell: Spell, cast: Cast, most: int) -> Cast | None:
    """Returns the cast with as much energy as the caster can spare, up to `most`."""
    least = spell.least_cost or 0
    for energy in range(max(least, most), least - 1, -1):
        if _can_afford(world, caster, spell, stronger := replace(cast, energy=energy)):
            return stronger
    return None


def _missiles(world: FourthWorld, caster: Character, spell: Spell, weigh: WeighHeld) -> Iterator[tuple[float, Cast]]:
    for seconds in range(1, figures.MOST_SECONDS_OF_A_MISSILE + 1):
        if cast := _strongest(world, caster, spell, Cast(spell.name, 0), seconds * (spell.most_cost or 0)):
            magic = replace(caster.magic, held=results.held_as(caster.sheet, spell, cast.energy))
            holding = replace(world, people={**world.people, caster.id: replace(caster, magic=magic)})
            yield weigh(holding) / (figures.seconds_of(spell, cast.energy) + 1), cast


def _healings(world: FourthWorld, caster: Character, spell: Spell) -> Iterator[tuple[float, Cast]]:
    for friend in world.fighters():
        is_in_need = 3 * friend.hp < friend.sheet.full_hp and not world.is_out(friend)
        if friend.side != caster.side or not is_in_need:
            continue
        needed = spell.per * math.ceil(friend.wounds / figures.healing_of(spell, spell.per, friend))
        most = min(needed, spell.most_cost or 0)
        if cast := _strongest(world, caster, spell, Cast(spell.name, 0, (friend.id,)), most):
            points = min(friend.wounds, figures.healing_of(spell, cast.energy, friend))
            yield _WORTH_OF_HEALING * points / figures.seconds_of(spell, cast.energy), cast


def _areas(world: FourthWorld, caster: Character, spell: Spell, target: int) -> Iterator[tuple[float, Cast]]:
    for radius in _RADII:
        cast = _strongest(world, caster, spell, Cast(spell.name, 0, (target,), radius=radius), spell.most_cost or 0)
        if cast is None:
            return
        caught = [world.people[who] for who in figures.caught_by(world, spell, cast)]
        standing = [person for person in caught if not world.is_out(person)]
        friends = sum(person.side == caster.side for person in standing)
        if caster in caught or 2 * friends >= len(standing):
            continue
        hit = results.hit_of(caster.sheet, spell, cast.energy)
        gain = 0.0
        for victim in standing:
            harm = worth.of_hit(world.house, victim, blasts.hit_at(victim, hit, 0) or hit)
            gain += -harm if victim.side == caster.side else harm
        yield gain / figures.seconds_of(spell, cast.energy), cast


def best_cast(world: FourthWorld, who: int, target: int, weigh: WeighHeld) -> tuple[float, Cast | None]:
    """Returns the cast that does the most for each turn that it takes, with that figure."""
    caster = world.people[who]
    best: tuple[float, Cast | None] = 0.0, None
    for spell in caster.sheet.spells:
        if not spell.is_for_auto:
            continue
        if spell.heals:
            casts = _healings(world, caster, spell)
        elif spell.sort == "missile":
            casts = _missiles(world, caster, spell, weigh)
        else:
            casts = _areas(world, caster, spell, target)
        for gain, cast in casts:
            if gain > best[0] and (likely := gain * _chance(world, caster, cast)) > best[0]:
                best = likely, cast
    return best
