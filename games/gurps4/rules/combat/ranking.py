"""A fighter's ways to attack one foe, each with its odds, for `best`."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.odds import Odds
from engine.refusal import Refusal
from engine.speech import say
from games.gurps4.rules import figures
from games.gurps4.rules.combat import attack, legality
from games.gurps4.rules.combat.odds.attack_odds import attack_odds
from games.gurps4.rules.injury import wounding
from games.gurps4.rules.injury.odds import Injuries
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import RANDOM, FourthWorld, Maneuver, Strike, Style
from games.gurps4.rules.weapons import Weapon, weapons_of

MOST_DECEPTIVE = 6
_STYLES: tuple[Style, ...] = ("", "determined", "strong", "double")


class Option(Struct, frozen=True):
    """One way to attack."""

    maneuver: Maneuver
    target_number: int
    odds: Odds


def distinct_parts(house: House, sheet: Sheet, weapon: Weapon) -> list[str]:
    """Returns the name of one part of each sort that differs to this weapon, the torso first."""
    names: dict[object, str] = {}
    for part in (sheet.torso, *sheet.parts.values()):
        if legality.may_name(house, part, weapon):
            sort = part.kind, wounding.kind_for(sheet, part), part.penalty, sheet.dr_at(part, weapon.damage.type)
            names.setdefault(sort, part.name)
    return list(names.values())


def most_shots(world: FourthWorld, who: int, weapon: Weapon) -> int:
    """Returns the shots that a weapon can fire this turn. A melee attack counts as one."""
    if not weapon.ranged:
        return 1
    left = figures.shots_left(world.people[who].sheet, world.combatants[who], weapon.item)
    return weapon.attack.rof if left is None else min(left, weapon.attack.rof)


def _with_tricks(strike: Strike, weapon: Weapon) -> list[Strike]:
    """Returns a strike as it is, and in melee also as a deceptive attack of each level and as a rapid strike."""
    if weapon.ranged:
        return [strike]
    deceptive = [replace(strike, deceptive=level) for level in range(1, MOST_DECEPTIVE + 1)]
    return [strike, *deceptive, replace(strike, rapid=True)]


def _maneuvers(world: FourthWorld, who: int, target: int) -> Iterator[Maneuver]:
    sheet = world.people[target].sheet
    usual = RANDOM if world.house.locations == RANDOM else sheet.torso.name
    for weapon in weapons_of(world.people[who].sheet).values():
        if weapon.grapples:
            continue
        plain = Strike(weapon.name, target, shots=max(1, most_shots(world, who, weapon)))
        others = [name for name in (*distinct_parts(world.house, sheet, weapon), RANDOM) if name != usual]
        for part in ("", *others):
            for strike in _with_tricks(replace(plain, part=part), weapon):
                yield from (Maneuver("attack", target, (strike,), style) for style in _STYLES)
        yield Maneuver("attack", target, (plain,), "moving")


def options(world: FourthWorld, who: int, target: int) -> list[Option]:
    """Returns every way that can be taken. If there is none, it refuses as the plainest attack would."""
    injuries = Injuries(world.house, world.people[target])
    grappled = figures.is_grappled(world, world.people[who])
    found = []
    first_refusal = None
    for maneuver in _maneuvers(world, who, target):
        try:
            lined_up = attack.checked(world, who, maneuver)
        except Refusal as refusal:
            first_refusal = first_refusal or refusal
            continue
        if grappled and (lined_up.weapon.ranged or maneuver.style == "moving"):
            continue
        chances = attack_odds(world, who, maneuver, whole_turn=True, injuries=injuries)
        found.append(Option(maneuver, lined_up.target_number, chances))
    if not found:
        raise first_refusal or Refusal(say("{who} has no attack that can be made", who=world.people[who].name))
    return found
