"""What a turn is spent on, now or by plan: an attack (G10), moving (T2), getting away (T16, T17) or the rest (G20)."""

from typing import Literal

from msgspec.structs import replace

from engine import conditions
from engine.events import Happened
from engine.fight import holds, lifecycle, places
from engine.refusal import Refusal
from engine.world import NOBODY
from games.rabbits.rules import escape, turns
from games.rabbits.rules.attack import checked_attack, has_seized_already, strike
from games.rabbits.rules.events import ManeuverLapsed, Noted
from games.rabbits.rules.state import PRONE, STUNNED, Creature, Maneuver, Plan, RabbitScene, RabbitWorld, hindrance

Obstacle = Literal["", "held", "stunned", "prone", "nowhere to go"]


def check_able(world: RabbitWorld, person: Creature) -> None:
    if world.is_out(person):
        state = "is dead" if person.dead else "is unconscious" if person.down else "has surrendered"
        raise Refusal(f"{person.name} {state} and cannot act")


def check_plan(world: RabbitWorld, person: Creature, plan: Plan) -> None:
    check_able(world, person)
    checked_attack(world, person, plan)
    name, target = person.name, world.people[plan.target].name
    if has_seized_already(world, person.id, plan):
        raise Refusal(f"{name} holds {target} already; release lets go")
    if not plan.closes_in and places.is_out_of_reach(world, person.id, plan.target):
        gap = places.distance(world, person.id, plan.target)
        raise Refusal(f"{target} is {gap:g} yd away, out of reach; type {name} close {target}")


def plan_attack(scene: RabbitScene, who: int, plan: Plan) -> None:
    check_plan(scene.world, scene.people[who], plan)
    on_the_fallen = scene.world.is_out(scene.people[plan.target])
    scene.change_combatant(who, plan=replace(plan, on_the_fallen=on_the_fallen), maneuver=None)


def check_unhindered(person: Creature) -> None:
    if state := hindrance(person):
        instead = "stand" if PRONE in person.conditions else "wait"
        raise Refusal(f"{person.name} is {state} and cannot attack; type {instead}")


def attack_now(scene: RabbitScene, who: int, plan: Plan) -> None:
    """For a plan that has been checked."""
    if plan.unaware or plan.on_the_fallen:
        scene.change_combatant(who, plan=replace(plan, unaware=False, on_the_fallen=False))
    strike(scene, who, plan)
    turns.end_turn(scene, who)


def obstacle(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> Obstacle:
    """What keeps someone from moving or fleeing."""
    if maneuver.kind not in ("flee", "close", "go"):
        return ""
    if holds.holder_of(world, person.id):
        return "held"
    if maneuver.kind == "flee" and world.house.escape == "free":
        return ""
    if PRONE in person.conditions:
        return "prone"
    if maneuver.kind == "flee":
        return "stunned" if STUNNED in person.conditions else ""
    return "" if places.are_placed(world, person.id, maneuver.target or person.id) else "nowhere to go"


def check_maneuver(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> None:
    check_able(world, person)
    kind, deed = maneuver.kind, "flee" if maneuver.kind == "flee" else "move"
    if kind == "stand" and PRONE not in person.conditions:
        raise Refusal(f"{person.name} is standing already")
    if kind == "break":
        holds.check_held(world, person.id)
    if maneuver.target == person.id:
        raise Refusal(f"{person.name} cannot close on themselves; go N goes toward a place")
    if state := obstacle(world, person, maneuver):
        holds.check_free(world, person.id, deed)
        if state == "nowhere to go":
            places.check_placed(world, person.id, maneuver.target)
        raise Refusal(f"{person.name} is {state} and cannot {deed}; type {'stand' if state == PRONE else 'wait'}")


def plan_maneuver(scene: RabbitScene, who: int, maneuver: Maneuver) -> None:
    check_maneuver(scene.world, scene.people[who], maneuver)
    scene.change_combatant(who, maneuver=maneuver)


def has_lost_target(world: RabbitWorld, plan: Plan) -> bool:
    target = world.fighter(plan.target)
    return target is None or target.dead or (world.is_out(target) and not plan.on_the_fallen)


def live_plan(world: RabbitWorld, person: Creature) -> Plan | None:
    """Their attack, if they can make it and its target is still there to be attacked, however far off."""
    plan = world.combatants[person.id].plan
    if (
        plan is None
        or hindrance(person)
        or has_lost_target(world, plan)
        or plan.attack not in person.sheet.ready_attacks
    ):
        return None
    return plan


def next_deed(world: RabbitWorld, person: Creature) -> Plan | Maneuver | None:
    """What their turn would go to if it came now. With None they would wait."""
    if maneuver := world.combatants[person.id].maneuver:
        return maneuver
    plan = live_plan(world, person)
    if plan is None or has_seized_already(world, person.id, plan):
        return None
    deed = toward(world, person.id, plan)
    return deed if deed is plan or plan.closes_in else None


def toward(world: RabbitWorld, who: int, plan: Plan) -> Plan | Maneuver:
    """The attack, or what it takes to get within its reach."""
    if world.combatants[who].place is None or not places.is_out_of_reach(world, who, plan.target):
        return plan
    return Maneuver("break") if holds.holder_of(world, who) else Maneuver("close", plan.target)


def take_turn(scene: RabbitScene, chosen: Plan | Maneuver | None = None) -> None:
    """Whoever has the turn does what is `chosen`, or else their plan, or waits if there is none that can be done."""
    person = scene.people[scene.fight.turn]
    deed = chosen or next_deed(scene.world, person)
    if isinstance(deed, Plan):
        attack_now(scene, person.id, deed)
    elif deed and deed.kind == "hold":
        scene.change_combatant(person.id, holding=True, maneuver=None)
        scene.change_fight(turn=NOBODY)
        scene.tell(Noted(person.id, "puts off the turn"))
    else:
        if deed is None:
            _idle(scene, person)
        gone = deed is not None and _carry_out(scene, person, deed)
        turns.end_turn(scene, person.id)
        if gone:
            turns.release(scene, person.id)
            lifecycle.leave(scene, person.id, fled=True)


def _idle(scene: RabbitScene, person: Creature) -> None:
    if plan := live_plan(scene.world, person):
        holding = has_seized_already(scene.world, person.id, plan)
        who, other = person.id, plan.target
        scene.tell(Noted(who, "keeps hold", other=other) if holding else Happened(who, "out of reach", other=other))
    else:
        state = hindrance(person)
        scene.tell(Noted(person.id, "waits stunned" if state == STUNNED else "waits prone" if state else "waits"))


def _carry_out(scene: RabbitScene, person: Creature, maneuver: Maneuver) -> bool:
    """Whether they have got away."""
    who, kind, world = person.id, maneuver.kind, scene.world
    if state := obstacle(world, person, maneuver):
        scene.tell(ManeuverLapsed(who, kind, state))
    elif kind == "flee":
        holds.let_go(scene, who)
        if not ((chase := escape.chase_of(scene.world, person, maneuver.modifier)) and escape.is_caught(scene, chase)):
            scene.tell(Happened(who, "flees"))
            return True
    elif kind in ("close", "go"):
        if places.walk(scene, who, maneuver.target, maneuver.place, person.move):
            holds.let_go(scene, who)
    elif kind == "break" and (struggle := escape.struggle_of(world, person, maneuver.modifier)):
        escape.try_to_break_free(scene, struggle)
    elif kind == "stand" and PRONE in person.conditions:
        conditions.lift(scene, who, PRONE)
        scene.tell(Noted(who, "stands"))
    else:
        scene.tell(Noted(who, "waits"))
    return False


def act(scene: RabbitScene, who: int) -> None:
    person = scene.people[who]
    check_able(scene.world, person)
    if not scene.combatants[who].holding:
        raise Refusal(f"{person.name} is not holding a turn")
    turns.interrupt(scene, by=who)
    scene.tell(Noted(who, "acts"))


def play_turn(scene: RabbitScene, chosen: Plan | Maneuver | None = None) -> None:
    """Take the turn and hand it on."""
    fight = scene.fight
    place = 0 if scene.combatants[fight.turn].holding else fight.order.index(fight.turn)
    take_turn(scene, chosen)
    turns.hand_on(scene, place)
