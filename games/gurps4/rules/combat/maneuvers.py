"""What a turn is spent on (U8): whether a maneuver can be made, and making it."""

from msgspec.structs import replace

from engine import conditions, effects
from engine.events import Happened
from engine.fight import doors, facing, holds, lifecycle, places
from engine.refusal import Refusal
from engine.speech import say, term
from engine.world import NOBODY
from games.gurps4.rules import concentration, figures, hands, modifiers
from games.gurps4.rules.combat import attack, feints, grappling, legality, turns
from games.gurps4.rules.events import Maneuvered
from games.gurps4.rules.injury import falls
from games.gurps4.rules.powers import readying
from games.gurps4.rules.state import (
    KNEELING,
    MOST_TURNS_OF_FOCUS,
    PRONE,
    Character,
    Fighter,
    Focus,
    FourthScene,
    FourthWorld,
    Maneuver,
    ManeuverKind,
    Strike,
)
from games.gurps4.rules.weapons import weapon_named, weapons_with_spell

WAIT = Maneuver("wait")
_POSTURE_TAKEN = {"stand": "", "kneel": KNEELING, "lie": PRONE}
_WHILE_GRAPPLED = ("attack", "defend", "ready", "draw", "wait", "break")


def plain_attack(weapon: str, target: int) -> Maneuver:
    return Maneuver("attack", target, (Strike(weapon, target),))


def casting_under_way(fighter: Fighter) -> Maneuver | None:
    """Returns the maneuver that takes someone's casting a second further."""
    return Maneuver("cast", cast=fighter.casting.cast) if fighter.casting else None


def check_able(world: FourthWorld, who: int, maneuver: Maneuver) -> None:
    """Refuses for what holds just now, and may have passed by the time that a plan's turn comes."""
    person = world.people[who]
    kind = maneuver.kind
    if kind != "wait" and (stun := figures.stun_of(person)):
        raise Refusal(
            say("{who} is {state} and can only wait, which rolls to recover", who=person.name, state=term(stun))
        )
    if effects.is_helpless(person.effects) and kind != "wait":
        raise Refusal(say("{who} is helpless and can only wait", who=person.name))
    if kind != "wait" and (effect := figures.idled_by(person)):
        raise Refusal(say("{who} is {state} and can only wait", who=person.name, state=term(effect)))
    if figures.is_grappled(world, person):
        ranged = any(weapon_named(person, strike.weapon).ranged for strike in maneuver.strikes)
        if kind not in _WHILE_GRAPPLED or ranged or maneuver.style == "moving":
            raise Refusal(
                say("{who} is grappled, and can only attack in melee, defend, ready, wait or break", who=person.name)
            )
    if kind == "hold" and world.fight and who in world.fight.acting:
        raise Refusal(say("{who} is taking the held maneuver now; wait gives it up", who=person.name))


def check(world: FourthWorld, who: int, maneuver: Maneuver) -> None:
    """Refuses a maneuver that can be neither made nor planned."""
    person = world.people[who]
    kind = maneuver.kind
    target = maneuver.target
    if kind == "attack":
        attack.checked(world, who, maneuver)
    elif maneuver.cast:
        from games.gurps4.rules.magic import legality as of_magic  # Magic is loaded when it is first used.

        of_magic.check(world, who, maneuver.cast)
    elif target == who:
        raise Refusal(say("{who} cannot be their own target", who=person.name))
    elif kind == "feint":
        legality.check_reach(world, who, target, feints.feinting_weapon(world, person, maneuver.weapon))
    elif kind == "aim" and not any(weapon.ranged for weapon in weapons_with_spell(person).values()):
        raise Refusal(say("{who} has no ranged attack to aim; evaluate does the like in melee", who=person.name))
    elif kind == "aim":
        places.check_sight(world, who, target)
    elif kind in doors.VERBS:
        doors.check(world, who, kind, maneuver.goal)
    elif kind == "defend":
        _check_defense(person, hands.kit_of(world, person), maneuver.stance)
    elif kind == "draw":
        readying.checked_draw(world, who, maneuver.weapon)
    elif kind in ("stand", "kneel", "lie"):
        _check_posture(person, kind)
    elif kind == "close":
        places.check_placed(world, who, target)
    elif kind == "go":
        places.check_way(world, who, maneuver.goal)
    elif kind == "break":
        grappling.break_rollers(world, who)
    elif kind == "takedown":
        grappling.takedown_rollers(world, who, target)


def _check_defense(person: Character, kit: hands.Kit, stance: str) -> None:
    if stance == "block" and not hands.can_block(person, kit):
        raise Refusal(say("{who} has no shield to block with; try defend dodge", who=person.name))
    if stance == "parry" and not kit.parries:
        raise Refusal(say("{who} has no arm left to parry with; try defend dodge", who=person.name))


def _check_posture(person: Character, kind: str) -> None:
    posture = figures.posture(person)
    if posture == _POSTURE_TAKEN[kind]:
        raise Refusal(say("{who} is {posture} already", who=person.name, posture=term(posture or "standing")))
    if kind != "lie" and figures.cannot_rise(person):
        raise Refusal(
            say("{who} cannot rise on a crippled leg or foot, but can still attack and defend", who=person.name)
        )


def targets_of(maneuver: Maneuver) -> list[int]:
    if maneuver.strikes:
        return [who for strike in maneuver.strikes for who in (strike.target, strike.second) if who]
    return [maneuver.target] if maneuver.target else []


def lost_target(world: FourthWorld, maneuver: Maneuver) -> int:
    """Returns the one who can no longer be its target, or NOBODY."""
    for who in targets_of(maneuver):
        foe = world.fighter(who)
        if foe is None or (world.is_out(foe) and not maneuver.on_the_fallen):
            return who
        if foe.dead and maneuver.kind != "close":
            return who
    return NOBODY


def is_blocked(world: FourthWorld, who: int, maneuver: Maneuver) -> bool:
    """Whether a plan cannot be carried out now."""
    if lost_target(world, maneuver) or maneuver.is_open:
        return True
    try:
        check_able(world, who, maneuver)
        check(world, who, maneuver)
    except Refusal:
        return True
    return False


def plan(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    """Keeps an attack for every turn to come, and any other maneuver for the next."""
    check(scene.world, who, maneuver)
    if not maneuver.cast:
        concentration.drop_planned(scene, who)
    attack.set_distances(scene, who, maneuver)
    strikes = tuple(replace(strike, distance=None) for strike in maneuver.strikes)
    fallen = any(scene.world.is_out(scene.people[target]) for target in targets_of(maneuver))
    maneuver = replace(maneuver, strikes=strikes, distance=None, on_the_fallen=fallen)
    if strikes and maneuver.target and not scene.combatants[who].casting:
        scene.change_combatant(who, last_attack=maneuver, next_only=None, follows=NOBODY)
    else:
        scene.change_combatant(who, next_only=maneuver)


def make_now(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    check_able(scene.world, who, maneuver)
    check(scene.world, who, maneuver)
    if not maneuver.cast:
        concentration.drop_planned(scene, who)
    if maneuver.strikes:
        scene.change_combatant(who, follows=NOBODY)
    make(scene, who, maneuver)


def make(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    """Makes a maneuver that has been checked, and ends the turn, unless Fast-Draw has saved it."""
    target = maneuver.target
    focus = None
    casting = scene.combatants[who].casting
    if casting and casting.cast != maneuver.cast:
        concentration.break_off(scene, who)
    match maneuver.kind:
        case "cast" if maneuver.cast:
            from games.gurps4.rules.magic.casting import concentrate

            concentrate(scene, who, maneuver.cast)
            concentration.roll_for_the_distracted(scene)
        case "attack":
            _remember_attack(scene, who, maneuver)
            attack.make_attacks(scene, who, maneuver)
        case "feint":
            facing.face_target(scene, who, target)
            if penalty := feints.feint(scene, who, target, maneuver.weapon, maneuver.modifier):
                focus = Focus("feint", target, penalty)
        case "evaluate" | "aim" as kind:
            attack.set_distances(scene, who, maneuver)
            focus = Focus(kind, target, turns_in_a_row(scene.combatants[who], maneuver))
            scene.tell(Maneuvered(who, kind, turns=focus.level, other=target))
        case "stand" | "kneel" | "lie":
            _change_posture(scene, who, maneuver.kind)
        case "ready" | "draw":
            get_ready = readying.ready if maneuver.kind == "ready" else readying.draw
            if not get_ready(scene, who, maneuver.weapon):
                scene.change_combatant(who, next_only=None)
                return
        case "close" | "go":
            if places.walk(scene, who, target, maneuver.goal, modifiers.move_of(scene.world, scene.people[who])):
                holds.let_go(scene, who)
        case "open" | "shut":
            doors.use(scene, who, maneuver.kind, maneuver.goal)
        case "break":
            grappling.break_free(scene, who)
        case "takedown":
            grappling.take_down(scene, who, target)
        case "flee":
            scene.tell(Happened(who, "flees"))
            turns.release(scene, who)
            lifecycle.leave(scene, who, fled=True)
            return
        case _:
            _stay(scene, who, maneuver)
    turns.end_turn(scene, who, focus)
    if maneuver.kind == "go" and places.is_on_the_way(scene.world, who, maneuver.goal):
        scene.change_combatant(who, next_only=maneuver)


def turns_in_a_row(fighter: Fighter, maneuver: Maneuver) -> int:
    """Returns the turns of Aim or Evaluate that count once this one is made."""
    return min(MOST_TURNS_OF_FOCUS, fighter.gained(maneuver.kind, maneuver.target) + 1)


def _remember_attack(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    """Makes an attack of their own choosing the plan for later turns, without what held only for this one."""
    if maneuver.target and not scene.combatants[who].follows:
        strikes = tuple(map(_for_later_turns, maneuver.strikes))
        style = "" if _is_a_charge_on_a_map(scene.world, who, maneuver) else maneuver.style
        scene.change_combatant(who, last_attack=replace(maneuver, strikes=strikes, style=style, on_the_fallen=False))


def _is_a_charge_on_a_map(world: FourthWorld, who: int, maneuver: Maneuver) -> bool:
    """Whether it is a Move and Attack in melee, which ends within reach. On the line, it stays in the plan."""
    if maneuver.style != "moving" or not places.has_map(world):
        return False
    return not weapon_named(world.people[who], maneuver.strikes[0].weapon).ranged


def _for_later_turns(strike: Strike) -> Strike:
    return replace(strike, unaware=False, distance=None, mighty=False, flurry=False, second=NOBODY)


def _stay(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    """Makes a maneuver that changes nothing but one's own guard. The stunned roll to recover."""
    if figures.stun_of(scene.people[who]):
        falls.roll_to_recover(scene, who)
        return
    guard = replace(scene.combatants[who].guard, stance=maneuver.stance)
    scene.change_combatant(who, guard=guard, holding=maneuver.kind == "hold")
    scene.tell(Maneuvered(who, maneuver.kind, maneuver.stance))


def _change_posture(scene: FourthScene, who: int, kind: ManeuverKind) -> None:
    """Someone who is prone gets only as far as kneeling."""
    if kind == "stand" and PRONE in scene.people[who].conditions:
        kind = "kneel"
    conditions.lift(scene, who, PRONE, KNEELING)
    if posture := _POSTURE_TAKEN[kind]:
        conditions.impose(scene, who, posture)
    scene.tell(Maneuvered(who, kind))
