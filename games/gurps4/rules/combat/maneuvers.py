"""What a turn is spent on (U8): whether a maneuver can be made, and making it."""

from msgspec.structs import replace

from engine import conditions
from engine.events import Happened
from engine.fight import holds, lifecycle, places
from engine.refusal import Refusal
from engine.world import NOBODY
from games.gurps4.rules import figures
from games.gurps4.rules.combat import attack, feints, grappling, to_hit, turns
from games.gurps4.rules.events import Maneuvered
from games.gurps4.rules.injury import suffering
from games.gurps4.rules.state import (
    KNEELING,
    PRONE,
    STUNNED,
    Character,
    Focus,
    FourthScene,
    FourthWorld,
    Maneuver,
    Strike,
)
from games.gurps4.rules.weapons import magazines_of, parries_of, weapons_of

WAIT = Maneuver("wait")
MOST_TURNS_OF_FOCUS = 3
_WHILE_GRAPPLED = ("attack", "defend", "ready", "wait", "break")


def plain_attack(weapon: str, target: int) -> Maneuver:
    return Maneuver("attack", target, (Strike(weapon, target),))


def check_able(world: FourthWorld, who: int, maneuver: Maneuver) -> None:
    """For what may have passed by the time that a plan's turn comes."""
    person, kind = world.people[who], maneuver.kind
    if STUNNED in person.conditions and kind != "wait":
        raise Refusal(f"{person.name} is stunned and can only wait, which rolls to recover")
    if figures.is_grappled(world, person):
        ranged = any(to_hit.weapon_named(person, strike.weapon).ranged for strike in maneuver.strikes)
        if kind not in _WHILE_GRAPPLED or ranged or maneuver.style == "moving":
            raise Refusal(f"{person.name} is grappled, and can only attack in melee, defend, ready, wait or break")
    if kind == "hold" and world.fight and who in world.fight.acting:
        raise Refusal(f"{person.name} is taking the held maneuver now; wait gives it up")


def check(world: FourthWorld, who: int, maneuver: Maneuver) -> None:
    person, kind, target = world.people[who], maneuver.kind, maneuver.target
    if kind == "attack":
        attack.checked(world, who, maneuver)
    elif target == who:
        raise Refusal(f"{person.name} cannot be their own target")
    elif kind == "feint":
        feints.feinting_weapon(person, maneuver.weapon)
        to_hit.check_reach(world, who, target)
    elif kind == "aim" and not any(weapon.ranged for weapon in weapons_of(person.sheet).values()):
        raise Refusal(f"{person.name} has no ranged attack to aim; evaluate does the like in melee")
    elif kind == "defend":
        _check_defense(person, maneuver.stance)
    elif kind in ("stand", "kneel", "lie"):
        _check_posture(person, kind)
    elif kind in ("close", "go"):
        places.check_placed(world, who, target)
    elif kind == "break":
        grappling.break_rollers(world, who)
    elif kind == "takedown":
        grappling.takedown_rollers(world, who, target)


def _check_defense(person: Character, stance: str) -> None:
    if stance == "block" and (person.sheet.full_block is None or not figures.can_use_shield(person)):
        raise Refusal(f"{person.name} has no shield to block with; try defend dodge")
    if stance == "parry" and not any(figures.can_use(person, parry.uses) for parry in parries_of(person.sheet)):
        raise Refusal(f"{person.name} has no arm left to parry with; try defend dodge")


def _check_posture(person: Character, kind: str) -> None:
    posture = figures.posture(person)
    if posture == {"stand": "", "kneel": KNEELING, "lie": PRONE}[kind]:
        raise Refusal(f"{person.name} is {posture or 'standing'} already")
    if kind != "lie" and figures.cannot_rise(person):
        raise Refusal(f"{person.name} cannot rise on a crippled leg or foot, but can still attack and defend")


def targets_of(maneuver: Maneuver) -> list[int]:
    return [strike.target for strike in maneuver.strikes] or [maneuver.target] * bool(maneuver.target)


def lost_target(world: FourthWorld, maneuver: Maneuver) -> int:
    """The one who can no longer be its target, or NOBODY."""
    for who in targets_of(maneuver):
        foe = world.fighter(who)
        if foe is None or (not maneuver.on_the_fallen and world.is_out(foe)) or (foe.dead and maneuver.kind != "close"):
            return who
    return NOBODY


def obstacle(world: FourthWorld, who: int, maneuver: Maneuver) -> str:
    """Why a plan cannot be carried out now. Empty if it can."""
    if lost_target(world, maneuver):
        return "The target is out of the fight"
    if maneuver.is_open:
        return "The attack is yet to be chosen"
    try:
        check_able(world, who, maneuver)
        check(world, who, maneuver)
    except Refusal as refusal:
        return str(refusal)
    return ""


def plan(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    check(scene.world, who, maneuver)
    attack.set_distances(scene, who, maneuver)
    strikes = tuple(replace(strike, distance=None) for strike in maneuver.strikes)
    fallen = any(scene.world.is_out(scene.people[target]) for target in targets_of(maneuver))
    maneuver = replace(maneuver, strikes=strikes, distance=None, on_the_fallen=fallen)
    if strikes:
        scene.change_combatant(who, last_attack=maneuver, next_only=None, follows=NOBODY)
    else:
        scene.change_combatant(who, next_only=maneuver)


def make_now(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    check_able(scene.world, who, maneuver)
    check(scene.world, who, maneuver)
    if maneuver.strikes:
        scene.change_combatant(who, follows=NOBODY)
    make(scene, who, maneuver)


def make(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    """A maneuver that has been checked, by whoever has the turn."""
    kind, target, focus = maneuver.kind, maneuver.target, None
    if kind == "attack":
        if not scene.combatants[who].follows:
            strikes = tuple(replace(strike, unaware=False, distance=None) for strike in maneuver.strikes)
            scene.change_combatant(who, last_attack=replace(maneuver, strikes=strikes, on_the_fallen=False))
        attack.make_attacks(scene, who, maneuver)
    elif kind == "feint":
        penalty = feints.feint(scene, who, target, maneuver.weapon, maneuver.modifier)
        focus = Focus(kind, target, penalty) if penalty else None
    elif kind in ("evaluate", "aim"):
        attack.set_distances(scene, who, maneuver)
        level = min(MOST_TURNS_OF_FOCUS, to_hit.gained(scene.combatants[who], kind, target) + 1)
        focus = Focus("aim" if kind == "aim" else "evaluate", target, level)
        scene.tell(Maneuvered(who, kind, turns=level, other=target))
    elif kind in ("stand", "kneel", "lie"):
        _change_posture(scene, who, kind)
    elif kind == "ready":
        _ready(scene, who, maneuver.weapon)
    elif kind in ("close", "go"):
        if places.walk(scene, who, target, maneuver.goal, figures.move(scene.people[who])):
            holds.let_go(scene, who)
    elif kind == "break":
        grappling.break_free(scene, who)
    elif kind == "takedown":
        grappling.take_down(scene, who, target)
    elif kind == "flee":
        scene.tell(Happened(who, "flees"))
        turns.release(scene, who)
        lifecycle.leave(scene, who, fled=True)
        return
    else:
        _stay(scene, who, maneuver)
    turns.end_turn(scene, who, focus)


def _stay(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    if STUNNED in scene.people[who].conditions:
        suffering.roll_to_recover(scene, who)
        return
    guard = replace(scene.combatants[who].guard, stance=maneuver.stance)
    scene.change_combatant(who, guard=guard, holding=maneuver.kind == "hold")
    scene.tell(Maneuvered(who, maneuver.kind, maneuver.stance))


def _change_posture(scene: FourthScene, who: int, kind: str) -> None:
    kneels = kind == "kneel" or (kind == "stand" and PRONE in scene.people[who].conditions)
    conditions.lift(scene, who, PRONE, KNEELING)
    if kneels or kind == "lie":
        conditions.impose(scene, who, KNEELING if kneels else PRONE)
    scene.tell(Maneuvered(who, "kneel" if kneels else "lie" if kind == "lie" else "stand"))


def reloaded_by(world: FourthWorld, who: int, item: str) -> tuple[str, int]:
    """The weapon that a Ready reloads, if any, and the turns that it still takes, this one included."""
    fighter, magazines = world.combatants[who], magazines_of(world.people[who].sheet)
    item = item or next(reversed(fighter.fired), "")
    if item not in fighter.fired or item not in magazines:
        return "", 0
    return item, max(1, magazines[item].reload - fighter.reloading.get(item, 0))


def _ready(scene: FourthScene, who: int, named: str) -> None:
    fighter, (item, needed) = scene.combatants[who], reloaded_by(scene.world, who, named)
    if needed > 1:
        scene.change_combatant(who, reloading={**fighter.reloading, item: fighter.reloading.get(item, 0) + 1})
    elif item:
        fired, reloading = (
            {name: n for name, n in each.items() if name != item} for each in (fighter.fired, fighter.reloading)
        )
        scene.change_combatant(who, fired=fired, reloading=reloading)
    scene.tell(Maneuvered(who, "ready", turns=max(0, needed - 1), weapon=item))
