"""What `auto` and the forecast do with a turn: the most injury for each turn that it takes to deal it."""

import math
from functools import lru_cache
from typing import NamedTuple, cast

from engine.fight import holds, places
from engine.world import NOBODY
from games.gurps4.rules import figures
from games.gurps4.rules.checks import LEAST_TARGET
from games.gurps4.rules.combat import defense, maneuvers, odds, ranking, to_hit
from games.gurps4.rules.combat.defense import Defender
from games.gurps4.rules.injury import odds as injury_odds
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import STUNNED, Character, FourthWorld, Maneuver, Strike
from games.gurps4.rules.weapons import Weapon, weapons_of

NAMING_MUST_GAIN = 1.25
"""A place is named only where that is clearly better, so that most blows fall as the house rule has them."""
_USUAL_DEFENSE = 9
_STAND = Maneuver("stand")
_BREAK = Maneuver("break")


class Spot(NamedTuple):
    """A place worth going for, with the mean injury of a hit there."""

    name: str
    penalty: int
    worth: float


def _spots(house: House, foe: Character, weapon: Weapon, halved: bool) -> tuple[Spot, ...]:
    """The easiest first, and each worth more than the last."""
    sheet, key = foe.sheet, (weapon.plain_damage, halved, house.locations)
    if key not in sheet.worked_out:
        found = []
        for name in ("", *ranking.distinct_places(sheet, weapon)):
            among = to_hit.places_meant(house, foe, name)
            blows = injury_odds.blows(sheet, injury_odds.Hit(among, weapon.damage, halved))
            # Beyond twice the foe's hit points, more injury wins the fight no sooner.
            mean = sum(min(blow.injury, 2 * sheet.full_hp) * chance for blow, chance in blows)
            found.append(Spot(name, among[0].penalty if among else 0, mean / (NAMING_MUST_GAIN if name else 1)))
        spots = found[:1]
        for spot in sorted(found[1:], key=lambda spot: (-spot.penalty, -spot.worth)):
            spots += [spot] if spot.worth > spots[-1].worth else []
        sheet.worked_out[key] = tuple(spots)
    return cast("tuple[Spot, ...]", sheet.worked_out[key])


@lru_cache(maxsize=4096)
def _mean_hits(house: House, target: int, defended_at: int | None, shots: int, rcl: int) -> float:
    mean = 0
    for total, ways in odds.WAYS.items():
        hits = to_hit.hits_by_margin(house, total, target, shots, rcl)
        if hits.number and not hits.critical and defended_at is not None:
            mean += ways * sum(
                w * defense.hits_left(house, "dodge", hits.number, t, defended_at) for t, w in odds.WAYS.items()
            )
        else:
            mean += ways * 216 * hits.number
    return mean / 216**2


@lru_cache(maxsize=16384)
def _best_blow(
    house: House, spots: tuple[Spot, ...], skill: int, defended_at: int | None, shots: int, rcl: int, melee: bool
) -> tuple[float, str, int]:
    """Its worth, its place and how deceptive it is. `skill` is the target number with no place named."""
    best = (0.0, "", 0)
    for spot in spots:
        number = skill + spot.penalty - spots[0].penalty
        levels = max(0, number - to_hit.LEAST_DECEPTIVE_TARGET) // 2 if melee and defended_at is not None else 0
        for level in range(min(levels, ranking.MOST_DECEPTIVE) + 1) if number >= LEAST_TARGET else ():
            against = None if defended_at is None else defended_at - level
            worth = spot.worth * _mean_hits(house, number - 2 * level, against, shots, rcl)
            best = (worth, spot.name, level) if worth > best[0] else best
    return best


def _shortlist(house: House, person: Character, foe: Character) -> list[Weapon]:
    """The ranged attacks and the best melee one. What changes from turn to turn bears on all melee attacks alike."""
    sheet, key = person.sheet, (id(foe.sheet), house.locations, person.crippled)
    if key not in sheet.worked_out:
        usable = [w for w in weapons_of(sheet).values() if not w.grapples and figures.can_use(person, w.attack.uses)]

        def usual_worth(weapon: Weapon) -> float:
            spots = _spots(house, foe, weapon, False)
            return _best_blow(house, spots, max(LEAST_TARGET, weapon.skill.value), _USUAL_DEFENSE, 1, 1, True)[0]

        melee = sorted((weapon for weapon in usable if not weapon.ranged), key=usual_worth, reverse=True)[:1]
        # The foe's sheet is kept, so that its id is not given to another.
        sheet.worked_out[key] = [*melee, *(weapon for weapon in usable if weapon.ranged)], foe.sheet
    return cast("tuple[list[Weapon], object]", sheet.worked_out[key])[0]


def best_maneuver(world: FourthWorld, who: int, target: int) -> Maneuver:
    """Nobody runs past a foe in reach to get at another."""
    maneuver = _against(world, who, target)
    if maneuver.kind == "close" and (nearest := _foe_in_reach(world, who)):
        return _against(world, who, nearest)
    return maneuver


def _foe_in_reach(world: FourthWorld, who: int) -> int:
    side = world.people[who].side
    for foe in world.fighters():
        in_sight = foe.side != side and not (foe.hidden or world.is_out(foe))
        if in_sight and to_hit.distance_between(world, who, foe.id) <= places.REACH:
            return foe.id
    return NOBODY


def _against(world: FourthWorld, who: int, target: int) -> Maneuver:
    person = world.people[who]
    if STUNNED in person.conditions:
        return maneuvers.WAIT
    holder, grappled = holds.holder_of(world, who), figures.is_grappled(world, person)
    target = holder if holder and not world.is_out(world.people[holder]) else target
    weapons = [each for each in _shortlist(world.house, person, world.people[target]) if not (grappled and each.ranged)]
    best, highest, in_melee = None, 0.0, True
    if len(weapons) == 1 and not (weapons[0].ranged or grappled) and places.is_out_of_reach(world, who, target):
        weapons = []  # There is nothing to weigh against closing in.
    for weapon in weapons:
        worth, maneuver = _with_weapon(world, who, defense.defender_in(world, target), weapon)
        if worth > highest and not (grappled and maneuver.kind == "close"):
            best, highest, in_melee = maneuver, worth, not weapon.ranged
    if in_melee and figures.posture(person) and not (grappled or figures.cannot_rise(person)):
        return _STAND
    if best is None and holder:
        return _BREAK
    if best is None and not grappled:
        can_close = places.is_out_of_reach(world, who, target) and figures.move(person)
        return Maneuver("close", target) if can_close else Maneuver("defend", stance="dodge")
    return best or maneuvers.WAIT


def _with_weapon(world: FourthWorld, who: int, defender: Defender, weapon: Weapon) -> tuple[float, Maneuver]:
    """The mean injury for each turn, counting those spent on getting ready, and what to do first."""
    target, attack, move = defender.person.id, weapon.attack, figures.move(world.people[who])
    loaded = ranking.most_shots(world, who, weapon) if weapon.ranged else 1
    lined_up = to_hit.line_up(world, who, Strike(weapon.name, target, shots=loaded or 1))
    offered = defense.offered(defender, lined_up)
    defended_at, spots = (
        offered.target if offered else None,
        _spots(world.house, defender.person, weapon, lined_up.halved),
    )

    def weigh(bonus: int, shots: int) -> tuple[float, str, int]:
        number = lined_up.target_number + bonus
        return _best_blow(
            world.house, spots, number, defended_at, shots * attack.pellets, attack.rcl, not weapon.ranged
        )

    worth, place, deceptive = weigh(0, loaded or 1)
    if not weapon.ranged:
        if places.is_out_of_reach(world, who, target):
            gap = to_hit.distance_between(world, who, target) - places.REACH
            return (worth / (1 + math.ceil(gap / move)) if move else 0.0), Maneuver("close", target)
    elif to_hit.distance_between(world, who, target) > attack.max_range:
        return 0.0, maneuvers.WAIT
    elif not loaded:
        _, turns = maneuvers.reloaded_by(world, who, weapon.item)
        return weigh(attack.acc, min(attack.rof, attack.shots or 1))[0] / (2 + turns), Maneuver(
            "ready", weapon=weapon.item
        )
    elif (aimed := to_hit.gained(world.combatants[who], "aim", target)) < maneuvers.MOST_TURNS_OF_FOCUS:
        # Each shot of a slow weapon costs its reloading too, which makes a turn of aim cheap.
        turns = 1 + aimed + (attack.reload if attack.shots == 1 else 0)
        with_aim = weigh(1 if aimed else attack.acc, loaded)[0] * turns / (turns + 1)
        # A foe in reach would spoil the aim each turn, so it is tried only where there is no shot without it.
        if with_aim > worth and not (worth and _foe_in_reach(world, who)):
            return with_aim, Maneuver("aim", target)
    return worth, Maneuver("attack", target, (Strike(weapon.name, target, place, deceptive=deceptive, shots=loaded),))
