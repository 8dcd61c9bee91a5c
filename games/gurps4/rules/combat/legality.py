"""Whether one attack can be made (U9, U13, U14). Each refusal says what to try in its place."""

from engine.fight import places
from engine.modifiers import total_of
from engine.refusal import Refusal
from engine.speech import say, say_count, sayable, term
from engine.text import with_advice
from games.gurps4.rules import figures, hands, modifiers
from games.gurps4.rules.body import Part, spoken
from games.gurps4.rules.checks import LEAST_TARGET
from games.gurps4.rules.combat import areas
from games.gurps4.rules.combat.to_hit import LinedUp
from games.gurps4.rules.injury.wounding import PIERCING
from games.gurps4.rules.powers import blasts, effort, readying
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Character, FourthWorld
from games.gurps4.rules.weapons import Weapon, weapons_of

LEAST_DECEPTIVE_TARGET = 10
_HANDICAPS = {
    "crippled": sayable("{who} cannot use {weapon} with a crippled arm or hand"),
    "no such limb": sayable("{who} has no limb for a {weapon}"),
    "not in hand": sayable("{who} does not have {item} in hand"),
    "no free hand": sayable("{who} has no hand free for {weapon}"),
}
_ADVICE_BY_WORST_PENALTY = {
    "place": sayable("name an easier place, or none"),
    "distance": sayable("aim first, or close in"),
    "posture": sayable("stand first"),
    "rapid": sayable("leave rapid out"),
    "grappled": sayable("break free first"),
}


def refusal_with(problem: str, advice: str) -> Refusal:
    return Refusal(with_advice(problem, advice))


def _try(command: str) -> str:
    return say("try {command}", command=command)


def may_name(house: House, part: Part, weapon: Weapon) -> bool:
    """Whether an attack can go for that part."""
    if part.kind not in ("vitals", "eye") or weapon.damage.type in PIERCING:
        return True
    return weapon.damage.type == "burn" and (weapon.attack.beam or not house.is_full)


def check_hands(world: FourthWorld, person: Character, weapon: Weapon) -> None:
    handicap = hands.handicap_now(world, person, weapon)
    if not handicap:
        return
    problem = say(_HANDICAPS[handicap], who=person.name, weapon=term(weapon.name), item=term(weapon.item))
    if handicap in ("not in hand", "no free hand") and not weapon.is_natural:
        raise refusal_with(problem, say("type ready {item}", item=weapon.item))
    if usable := hands.kit_of(world, person).weapons:
        raise refusal_with(problem, _try(usable[0].name))
    raise Refusal(problem)


def check_reach(world: FourthWorld, who: int, target: int, weapon: Weapon) -> None:
    if not places.is_out_of_reach(world, who, target, weapon.attack.greatest_reach):
        return
    places.check_sight(world, who, target)
    foe = world.people[target].name
    yards = modifiers.distance_between(world, who, target)
    problem = say("{foe} would be {yards:g} yd away at the blow, out of reach", foe=foe, yards=yards)
    # With moving or allout, this is asked after the stride that goes with them.
    if places.gap_to_reach(world, who, target) <= modifiers.move_of(world, world.people[who]):
        raise refusal_with(problem, say("type close {foe}; or add moving, if you have not", foe=foe))
    raise refusal_with(problem, say("type close {foe}", foe=foe))


def check(world: FourthWorld, attack: LinedUp, spent: int = 0) -> None:
    """Refuses an attack that cannot be made. `spent` are the shots that the turn's earlier attacks take from it."""
    person = world.people[attack.who]
    strike = attack.strike
    if strike.target and world.people[strike.target].dead:
        raise Refusal(say("{who} is dead already", who=world.people[strike.target].name))
    if strike.target == person.id:
        raise Refusal(say("{who} cannot be their own target", who=person.name))
    check_hands(world, person, attack.weapon)
    _check_shape(world, attack)
    _check_effort(world, attack)
    if strike.part and attack.parts and not may_name(world.house, attack.parts[0], attack.weapon):
        raise _cannot_name(world.house, person.sheet, attack.weapon, attack.parts[0])
    if attack.weapon.ranged:
        _check_shot(world, attack)
        _check_ammunition(world, attack, spent)
    else:
        _check_melee(world, attack)
    if attack.target_number < LEAST_TARGET:
        raise _too_hard(person, attack)


def _check_shape(world: FourthWorld, attack: LinedUp) -> None:
    """Refuses the options that only an area has, and those that it has not."""
    strike = attack.strike
    weapon = attack.weapon
    name = term(weapon.name)
    if strike.part and weapon.takes_no_part:
        raise Refusal(say("{weapon} goes for the whole body; leave the place out", weapon=name))
    if not weapon.spreads:
        if strike.spot is not None or strike.also:
            raise Refusal(say("on and also are for areas, cones and explosions, not {weapon}", weapon=name))
        return
    if strike.shots > 1:
        raise Refusal(say("{weapon} is one shot at a time; leave shots out", weapon=name))
    if strike.spot is not None:
        places.check_placed(world, attack.who)
        if not places.has_sight_of_spot(world, attack.who, strike.spot):
            who = world.people[attack.who].name
            raise Refusal(say("{who} has no sight of {spot}", who=who, spot=places.spot_name(strike.spot)))
    if not weapon.attack.cone or strike.also:
        places.check_area(world, areas.aimed_at(world, attack), strike.also)
    blasts.check_number(areas.caught_on_a_hit(world, attack))


def _check_effort(world: FourthWorld, attack: LinedUp) -> None:
    strike = attack.strike
    weapon = attack.weapon
    if strike.mighty or strike.flurry:
        if weapon.ranged or weapon.grapples or weapon.attack.affliction:
            raise Refusal(say("mighty and flurry are for melee attacks that do damage"))
        if reason := effort.why_no_effort(world.people[attack.who]):
            raise Refusal(reason)
    if strike.rapid and weapon.is_once_a_turn:
        raise once_a_turn(weapon)
    if strike.quick and (reason := readying.why_no_quick_shot(world, attack.who, weapon)):
        raise Refusal(reason)


def once_a_turn(weapon: Weapon) -> Refusal:
    return Refusal(say("{weapon} can be used only once a turn", weapon=term(weapon.name)))


def _cannot_name(house: House, sheet: Sheet, weapon: Weapon, part: Part) -> Refusal:
    names = {"part": term(spoken(part.name)), "weapon": term(weapon.name)}
    if house.is_full:
        problem = say("Only imp or pi attacks and beams can go for the {part}, not {weapon}", **names)
    else:
        problem = say("Only imp, pi or burn attacks can go for the {part}, not {weapon}", **names)
    if fitting := [each.name for each in weapons_of(sheet).values() if may_name(house, part, each)]:
        return refusal_with(problem, _try(fitting[0]))
    return refusal_with(problem, _try("at skull" if part.kind == "eye" else "at neck"))


def _too_hard(person: Character, attack: LinedUp) -> Refusal:
    problem = say(
        "{who} would roll against {target}, and an attack needs {least}",
        who=person.name,
        target=attack.target_number,
        least=LEAST_TARGET,
    )
    worst = min(attack.terms[1:], key=lambda modifier: modifier.value, default=attack.weapon.skill)
    if worst.source in _ADVICE_BY_WORST_PENALTY:
        return refusal_with(problem, say(_ADVICE_BY_WORST_PENALTY[worst.source]))
    if attack.weapon.ranged:
        return refusal_with(problem, say("aim first"))
    return refusal_with(problem, say("evaluate first, or go allout determined"))


def _check_melee(world: FourthWorld, attack: LinedUp) -> None:
    strike = attack.strike
    if strike.shots > 1 or strike.distance is not None:
        weapon = term(attack.weapon.name)
        raise Refusal(say("{weapon} is a melee attack; range and shots are for ranged ones", weapon=weapon))
    check_reach(world, attack.who, strike.target, attack.weapon)
    if strike.deceptive and attack.target_number < LEAST_DECEPTIVE_TARGET:
        raise _too_deceptive(attack)


def _too_deceptive(attack: LinedUp) -> Refusal:
    problem = say(
        "A deceptive attack needs a target of {least} or more, not {target}",
        least=LEAST_DECEPTIVE_TARGET,
        target=attack.target_number,
    )
    undeceptive = total_of(each for each in attack.terms if each.source not in ("deceptive", "limit"))
    most = (undeceptive - LEAST_DECEPTIVE_TARGET) // 2
    if 0 < most < attack.strike.deceptive:
        return refusal_with(problem, _try(f"deceptive {most}"))
    return refusal_with(problem, say("leave deceptive out"))


def _check_shot(world: FourthWorld, attack: LinedUp) -> None:
    strike = attack.strike
    stated = attack.weapon.attack
    name = term(attack.weapon.name)
    if strike.deceptive or strike.rapid:
        raise Refusal(
            say("{weapon} is a ranged attack; deceptive and rapid are for melee, and shots N fires more", weapon=name)
        )
    places.check_sight(world, attack.who, strike.target)
    yards = modifiers.distance_of(world, attack.who, strike)
    if yards > stated.max_range:
        problem = say(
            "{weapon} reaches {most:g} yd, and the distance is {yards:g}",
            weapon=name,
            most=stated.max_range,
            yards=yards,
        )
        if strike.spot is not None:
            raise Refusal(problem)
        if places.are_placed(world, attack.who, strike.target):
            raise refusal_with(problem, say("close {foe} moves in", foe=world.people[strike.target].name))
        raise refusal_with(problem, say("range N gives another"))
    if strike.shots > stated.rof:
        problem = say_count(
            "{weapon} fires at most {count} shot a turn",
            "{weapon} fires at most {count} shots a turn",
            stated.rof,
            weapon=name,
        )
        raise refusal_with(problem, _try(f"shots {stated.rof}"))


def has_shots_for(world: FourthWorld, attack: LinedUp, spent: int = 0) -> bool:
    if not attack.weapon.ranged or attack.strike.quick:
        return True
    left = _shots_left(world, attack)
    return left is None or attack.strike.shots + spent <= left


def _shots_left(world: FourthWorld, attack: LinedUp) -> int | None:
    return figures.shots_left(world.people[attack.who].sheet, world.combatants[attack.who], attack.weapon.item)


def _check_ammunition(world: FourthWorld, attack: LinedUp, spent: int) -> None:
    if has_shots_for(world, attack, spent):
        return
    who = world.people[attack.who].name
    item = term(attack.weapon.item)
    if left := (_shots_left(world, attack) or 0) - spent:
        raise Refusal(
            say_count(
                "{weapon} has {count} shot left; try shots {count}, or reload",
                "{weapon} has {count} shots left; try shots {count}, or reload",
                left,
                weapon=item,
            )
        )
    if spent:
        raise Refusal(say("{who}'s {weapon} would be empty; type reload", who=who, weapon=item))
    raise Refusal(say("{who}'s {weapon} is empty; type reload", who=who, weapon=item))
