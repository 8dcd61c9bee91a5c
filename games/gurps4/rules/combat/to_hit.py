"""The first stage of an attack: its target number (U9, U10, U13, U14), and what a roll against it scores."""

from typing import NamedTuple

from engine.events import Modifier, total_of
from engine.fight import places
from engine.refusal import Refusal
from engine.text import counted, fold, suggestion
from games.gurps4.rules import figures
from games.gurps4.rules.body import Place, spoken
from games.gurps4.rules.checks import LEAST_TARGET
from games.gurps4.rules.injury.wounding import PIERCING
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import RANDOM, Character, Fighter, FourthWorld, Strike, Style
from games.gurps4.rules.weapons import Weapon, weapons_of
from games.gurps_common.damage import Damage
from games.gurps_common.success import SUCCESSES, by_the_gm

USUAL_DISTANCE = 2
LEAST_DECEPTIVE_TARGET = 10
HIGHEST_MOVING_TARGET = 9
MOST_SIZE_BONUS = 4
_DISTANCE_STEPS = (2, 3, 5, 7, 10, 15)
_SHOTS_FOR_A_BONUS = (5, 9, 13, 17, 25, *(50 * 2**doublings for doublings in range(15)))
_STRAYING = ("eye", "skull", "face", "neck", "vitals", "groin")


class Try(NamedTuple):
    """One attack, lined up and ready to be rolled."""

    who: int
    strike: Strike
    weapon: Weapon
    places: tuple[Place, ...]
    """Those that the app draws among. Empty for a place that is rolled."""
    terms: list[Modifier]
    target_number: int
    damage: Damage
    halved: bool
    feint: int


class Hits(NamedTuple):
    number: int
    strayed: bool = False
    critical: bool = False
    greatest: bool = False


MISS = Hits(0)


def distance_penalty(yards: float) -> int:
    step = 0
    while yards > _DISTANCE_STEPS[step % 6] * 10 ** (step // 6):
        step += 1
    return -step


def rapid_fire_bonus(shots: int) -> int:
    return sum(shots >= least for least in _SHOTS_FOR_A_BONUS) if shots > 1 else 0


def distance_between(world: FourthWorld, who: int, target: int) -> float:
    yards = places.distance(world, who, target)
    return USUAL_DISTANCE if yards is None else yards


def weapon_named(person: Character, name: str) -> Weapon:
    weapons = weapons_of(person.sheet)
    if weapon := weapons.get(name) or next((each for each in weapons.values() if fold(each.name) == fold(name)), None):
        return weapon
    raise Refusal(f"{person.name} has no attack called {name}{suggestion(name, weapons)}")


def places_meant(house: House, foe: Character, name: str) -> tuple[Place, ...]:
    """Empty for a place that is rolled."""
    if not name or name == RANDOM:
        return () if name or house.locations == RANDOM else (foe.sheet.torso,)
    if found := foe.sheet.places_by_name.get(name):
        return found
    raise Refusal(f"{foe.name} has no {spoken(name)}{suggestion(name, map(spoken, foe.sheet.places))}")


def may_name(place: Place, damage: Damage) -> bool:
    return place.kind not in ("vitals", "eye") or damage.type in (*PIERCING, "burn")


def gained(fighter: Fighter, kind: str, target: int) -> int:
    focus = fighter.focus
    return focus.level if focus and focus.kind == kind and focus.target == target else 0


def line_up(world: FourthWorld, who: int, strike: Strike, style: Style = "", with_aim: bool = True) -> Try:
    person, foe, fighter = world.people[who], world.people[strike.target], world.combatants[who]
    weapon, meant = weapon_named(person, strike.weapon), places_meant(world.house, foe, strike.place)
    place, attack, damage, halved = meant[0] if meant else None, weapon.attack, weapon.damage, False
    # As plain tuples, since most add nothing and a forecast makes a great many.
    parts = [
        ("place", place.penalty if place else 0, spoken(strike.place or "torso")),
        ("shock", figures.shock(person, fighter), ""),
    ]
    if weapon.ranged:
        yards, shots = distance_between(world, who, foe.id), strike.shots * attack.pellets
        aimed = gained(fighter, "aim", foe.id) if with_aim and style != "moving" else 0
        low = figures.posture(foe)
        halved = 0 < attack.half_range <= yards
        parts += [
            ("size", foe.sheet.sm, ""),
            ("distance", distance_penalty(yards), f"{yards:g}"),
            ("low target", -2 if low and _is_sheltered_by_posture(place) else 0, low),
            ("aim", aimed and attack.acc + aimed - 1, ""),
            ("shots", rapid_fire_bonus(shots), str(shots)),
            ("style", min(-2, attack.bulk) if style == "moving" else int(style == "determined"), style),
        ]
    else:
        posture = figures.melee_posture(person)
        parts += [
            ("size", min(MOST_SIZE_BONUS, foe.sheet.sm - person.sheet.sm), ""),
            ("posture", posture.value, posture.detail),
            ("grappled", -4 * figures.is_grappled(world, person), ""),
            ("evaluate", gained(fighter, "evaluate", foe.id), ""),
            ("deceptive", -2 * strike.deceptive, ""),
            ("rapid", -6 * strike.rapid, ""),
            ("style", -4 if style == "moving" else 4 * (style == "determined"), style),
        ]
        if style == "strong":
            damage = damage._replace(adds=damage.adds + max(2, damage.dice))
    terms = [weapon.skill, *[Modifier(*part) for part in parts if part[1]]]
    if strike.modifier:
        terms.append(by_the_gm(strike.modifier))
    number = total_of(terms)
    if style == "moving" and not weapon.ranged and number > HIGHEST_MOVING_TARGET:
        terms.append(Modifier("limit", HIGHEST_MOVING_TARGET - number, str(HIGHEST_MOVING_TARGET)))
        number = HIGHEST_MOVING_TARGET
    feint = 0 if weapon.ranged else gained(fighter, "feint", foe.id)
    return Try(who, strike, weapon, meant, terms, number, damage, halved, feint)


def _is_sheltered_by_posture(place: Place | None) -> bool:
    return place is None or place.kind in ("torso", "vitals", "groin") or place.group == "legs"


def check_hands(person: Character, weapon: Weapon) -> None:
    if not figures.can_use(person, weapon.attack.uses):
        others = [each.name for each in weapons_of(person.sheet).values() if figures.can_use(person, each.attack.uses)]
        advice = f"; try {others[0]}" if others else ""
        raise Refusal(f"{person.name} cannot use {weapon.name} with a crippled arm or hand{advice}")


def check_reach(world: FourthWorld, who: int, target: int) -> None:
    if places.is_out_of_reach(world, who, target):
        foe, yards = world.people[target].name, distance_between(world, who, target) or 0
        # With moving or allout, this is asked after the step that goes with them.
        on_the_way = "; or add moving, if you have not" * (yards - figures.move(world.people[who]) <= places.REACH)
        raise Refusal(f"{foe} would be {yards:g} yd away at the blow, out of reach; type close {foe}{on_the_way}")


def check(world: FourthWorld, lined_up: Try, spent: int = 0) -> None:
    """`spent` are the shots that earlier attacks of the turn take from this weapon."""
    person, weapon, strike = world.people[lined_up.who], lined_up.weapon, lined_up.strike
    foe = world.people[strike.target]
    if foe.dead or foe is person:
        raise Refusal(f"{foe.name} is dead already" if foe.dead else f"{foe.name} cannot be their own target")
    check_hands(person, weapon)
    if lined_up.places and not may_name(lined_up.places[0], lined_up.damage) and strike.place:
        raise Refusal(_cannot_name(person.sheet, weapon, lined_up.places[0]))
    if weapon.ranged:
        _check_shot(world, lined_up, spent)
    elif strike.shots > 1 or strike.distance is not None:
        raise Refusal(f"{weapon.name} is a melee attack; range and shots are for ranged ones")
    else:
        check_reach(world, person.id, foe.id)
    number = lined_up.target_number
    if strike.deceptive and number < LEAST_DECEPTIVE_TARGET:
        unlimited = total_of(term for term in lined_up.terms if term.source not in ("deceptive", "limit"))
        most = (unlimited - LEAST_DECEPTIVE_TARGET) // 2
        advice = f"try deceptive {most}" if 0 < most < strike.deceptive else "leave deceptive out"
        raise Refusal(f"A deceptive attack needs a target of {LEAST_DECEPTIVE_TARGET} or more, not {number}; {advice}")
    if number < LEAST_TARGET:
        worst = min(lined_up.terms[1:], key=lambda term: term.value, default=weapon.skill).source
        advice = _WAYS_TO_DO_BETTER.get(
            worst, "aim first" if weapon.ranged else "evaluate first, or go allout determined"
        )
        raise Refusal(f"{person.name} would roll against {number}, and an attack needs {LEAST_TARGET}; {advice}")


_WAYS_TO_DO_BETTER = {
    "place": "name an easier place, or none",
    "distance": "aim first, or close in",
    "posture": "stand first",
    "rapid": "leave rapid out",
    "grappled": "break free first",
}


def _cannot_name(sheet: Sheet, weapon: Weapon, place: Place) -> str:
    fitting = [each.name for each in weapons_of(sheet).values() if may_name(place, each.damage)]
    advice = fitting[0] if fitting else "at skull" if place.kind == "eye" else "at neck"
    return f"Only imp, pi or burn attacks can go for the {spoken(place.name)}, not {weapon.name}; try {advice}"


def _check_shot(world: FourthWorld, lined_up: Try, spent: int) -> None:
    person, weapon, strike = world.people[lined_up.who], lined_up.weapon, lined_up.strike
    attack, yards = weapon.attack, distance_between(world, person.id, strike.target)
    if strike.deceptive or strike.rapid:
        raise Refusal(f"{weapon.name} is a ranged attack; deceptive and rapid are for melee, and shots N fires more")
    if yards > attack.max_range:
        foe = world.people[strike.target].name
        advice = (
            f"close {foe} moves in" if places.are_placed(world, person.id, strike.target) else "range N gives another"
        )
        raise Refusal(f"{weapon.name} reaches {attack.max_range:g} yd, and the distance is {yards:g}; {advice}")
    if strike.shots > attack.rof:
        raise Refusal(f"{weapon.name} fires at most {counted(attack.rof, 'shot')} a turn; try shots {attack.rof}")
    left = figures.shots_left(person.sheet, world.combatants[person.id], weapon.item)
    if left is not None and strike.shots > left - spent:
        if left == spent:
            raise Refusal(f"{person.name}'s {weapon.item} {'would be' if spent else 'is'} empty; type reload")
        raise Refusal(f"{weapon.item} has {counted(left - spent, 'shot')} left; try shots {left - spent}, or reload")


def hits_by_margin(house: House, total: int, target: int, shots: int, rcl: int) -> Hits:
    outcome = house.judge(total, target)
    if outcome not in SUCCESSES:
        return MISS
    return Hits(min(shots, 1 + max(0, target - total) // rcl), False, outcome == "critical success", total == 3)


def hits_scored(house: House, lined_up: Try, total: int, target: int) -> Hits:
    """For a roll of `total` against `target`, which the GM may have changed at the question."""
    attack, places = lined_up.weapon.attack, lined_up.places
    if (hits := hits_by_margin(house, total, target, lined_up.strike.shots * attack.pellets, attack.rcl)).number:
        return hits
    near = total == target + 1 and places and places[0].kind in _STRAYING and house.judge(total, target) == "failure"
    return Hits(1, strayed=True) if near else MISS
