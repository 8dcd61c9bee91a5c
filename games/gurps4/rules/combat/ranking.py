"""A fighter's ways to attack one foe, each with its odds, for `best`."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from engine.odds import Odds
from engine.refusal import Refusal
from games.gurps4.rules import figures
from games.gurps4.rules.combat import attack, odds, to_hit
from games.gurps4.rules.injury import wounding
from games.gurps4.rules.injury.odds import Injuries
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.state import RANDOM, FourthWorld, Maneuver, Strike, Style
from games.gurps4.rules.weapons import Weapon, weapons_of

MOST_DECEPTIVE = 6
_STYLES: tuple[Style, ...] = ("", "determined", "strong", "double")


class Option(NamedTuple):
    maneuver: Maneuver
    target_number: int
    odds: Odds


def distinct_places(sheet: Sheet, weapon: Weapon) -> list[str]:
    """One of each that differs to this weapon, the torso first."""
    names: dict[object, str] = {}
    for place in (sheet.torso, *sheet.places.values()):
        if to_hit.may_name(place, weapon.damage):
            alike = place.kind, wounding.kind_for(sheet, place), place.penalty, sheet.dr_at(place, weapon.damage.type)
            names.setdefault(alike, place.name)
    return list(names.values())


def most_shots(world: FourthWorld, who: int, weapon: Weapon) -> int:
    left = figures.shots_left(world.people[who].sheet, world.combatants[who], weapon.item)
    return weapon.attack.rof if not weapon.ranged or left is None else min(left, weapon.attack.rof)


def _maneuvers(world: FourthWorld, who: int, target: int) -> Iterator[Maneuver]:
    sheet = world.people[target].sheet
    usual = RANDOM if world.house.locations == RANDOM else sheet.torso.name
    for weapon in weapons_of(world.people[who].sheet).values():
        if weapon.grapples:
            continue
        shots, melee = max(1, most_shots(world, who, weapon)) if weapon.ranged else 1, not weapon.ranged
        places = ["", *(name for name in (*distinct_places(sheet, weapon), RANDOM) if name != usual)]
        tricks = [(level, False) for level in range(1 + MOST_DECEPTIVE * melee)] + [(0, True)] * melee
        for place, (deceptive, rapid), style in product(places, tricks, _STYLES):
            strike = Strike(weapon.name, target, place, deceptive=deceptive, rapid=rapid, shots=shots)
            yield Maneuver("attack", target, (strike,), style)
        yield Maneuver("attack", target, (Strike(weapon.name, target, shots=shots),), "moving")


def options(world: FourthWorld, who: int, target: int) -> list[Option]:
    """It refuses, as the plainest attack would, if there is none."""
    injuries, found, first_refusal = Injuries(world.house, world.people[target]), [], None
    grappled = figures.is_grappled(world, world.people[who])
    for maneuver in _maneuvers(world, who, target):
        try:
            lined_up = attack.checked(world, who, maneuver)
        except Refusal as refusal:
            first_refusal = first_refusal or refusal
            continue
        if not (grappled and (lined_up.weapon.ranged or maneuver.style == "moving")):
            found.append(
                Option(maneuver, lined_up.target_number, odds.attack_odds(world, who, maneuver, True, injuries))
            )
    if not found:
        raise first_refusal or Refusal(f"{world.people[who].name} has no attack that can be made")
    return found
