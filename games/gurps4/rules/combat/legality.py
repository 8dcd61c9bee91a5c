"""Whether one attack can be made (U9, U13, U14). Each refusal says what to try in its place."""

from engine.fight import places
from engine.modifiers import total_of
from engine.refusal import Refusal
from engine.speech import say, say_count, sayable, term
from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.body import Part, spoken
from games.gurps4.rules.checks import LEAST_TARGET
from games.gurps4.rules.combat.to_hit import LinedUp
from games.gurps4.rules.injury.wounding import PIERCING
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.state import Character, FourthWorld
from games.gurps4.rules.weapons import Weapon, weapons_of
from games.gurps_common.damage import Damage

LEAST_DECEPTIVE_TARGET = 10
_ADVICE_BY_WORST_PENALTY = {
    "place": sayable("name an easier place, or none"),
    "distance": sayable("aim first, or close in"),
    "posture": sayable("stand first"),
    "rapid": sayable("leave rapid out"),
    "grappled": sayable("break free first"),
}


def refusal_with(problem: str, advice: str) -> Refusal:
    return Refusal(say("{problem}; {advice}", problem=problem, advice=advice))


def _try(command: str) -> str:
    return say("try {command}", command=command)


def may_name(part: Part, damage: Damage) -> bool:
    """Whether an attack with that damage can go for that part."""
    return part.kind not in ("vitals", "eye") or damage.type in (*PIERCING, "burn")


def check_hands(person: Character, weapon: Weapon) -> None:
    if figures.can_use(person, weapon.attack.uses):
        return
    problem = say("{who} cannot use {weapon} with a crippled arm or hand", who=person.name, weapon=term(weapon.name))
    if usable := figures.usable_weapons(person):
        raise refusal_with(problem, _try(usable[0].name))
    raise Refusal(problem)


def check_reach(world: FourthWorld, who: int, target: int) -> None:
    if not places.is_out_of_reach(world, who, target):
        return
    foe = world.people[target].name
    yards = modifiers.distance_between(world, who, target)
    problem = say("{foe} would be {yards:g} yd away at the blow, out of reach", foe=foe, yards=yards)
    # With moving or allout, this is asked after the stride that goes with them.
    if places.gap_to_reach(world, who, target) <= modifiers.move_of(world.people[who]):
        raise refusal_with(problem, say("type close {foe}; or add moving, if you have not", foe=foe))
    raise refusal_with(problem, say("type close {foe}", foe=foe))


def check(world: FourthWorld, attack: LinedUp, spent: int = 0) -> None:
    """Refuses an attack that cannot be made. `spent` are the shots that the turn's earlier attacks take from it."""
    person = world.people[attack.who]
    strike = attack.strike
    foe = world.people[strike.target]
    if foe.dead:
        raise Refusal(say("{who} is dead already", who=foe.name))
    if foe is person:
        raise Refusal(say("{who} cannot be their own target", who=foe.name))
    check_hands(person, attack.weapon)
    if strike.part and attack.parts and not may_name(attack.parts[0], attack.damage):
        raise _cannot_name(person.sheet, attack.weapon, attack.parts[0])
    if attack.weapon.ranged:
        _check_shot(world, attack)
        _check_ammunition(world, attack, spent)
    else:
        _check_melee(world, attack)
    if attack.target_number < LEAST_TARGET:
        raise _too_hard(person, attack)


def _cannot_name(sheet: Sheet, weapon: Weapon, part: Part) -> Refusal:
    problem = say(
        "Only imp, pi or burn attacks can go for the {part}, not {weapon}",
        part=term(spoken(part.name)),
        weapon=term(weapon.name),
    )
    if fitting := [each.name for each in weapons_of(sheet).values() if may_name(part, each.damage)]:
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
    check_reach(world, attack.who, strike.target)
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
    yards = modifiers.distance_between(world, attack.who, strike.target)
    if yards > stated.max_range:
        problem = say(
            "{weapon} reaches {most:g} yd, and the distance is {yards:g}",
            weapon=name,
            most=stated.max_range,
            yards=yards,
        )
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
    if not attack.weapon.ranged:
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
