"""What a turn is spent on, now or by plan (G10, G20)."""

from msgspec.structs import replace

from engine import conditions
from engine.dice import NOBODY
from engine.fight import lifecycle
from engine.refusal import Refusal
from games.rabbits.rules import turns
from games.rabbits.rules.attack import checked_attack, hindrance, strike
from games.rabbits.rules.state import PRONE, Creature, Maneuver, Plan, RabbitScene, RabbitWorld


def check_able(person: Creature) -> None:
    if person.down:
        raise Refusal(f"{person.name} is {'dead' if person.dead else 'unconscious'} and cannot act")


def plan_attack(scene: RabbitScene, who: int, plan: Plan) -> None:
    check_able(scene.people[who])
    checked_attack(scene.world, scene.people[who], plan)
    scene.change(who, plan=replace(plan, on_the_fallen=scene.people[plan.target].down), maneuver=None)


def attack_now(scene: RabbitScene, who: int, plan: Plan) -> None:
    person = scene.people[who]
    attack = checked_attack(scene.world, person, plan)
    if state := hindrance(person):
        instead = "stand" if PRONE in person.conditions else "wait"
        raise Refusal(f"{person.name} is {state} and cannot attack; type {instead}")
    scene.change(who, plan=replace(plan, unaware=False, on_the_fallen=False))
    strike(scene, who, attack, plan)
    turns.end_turn(scene, who)


def plan_maneuver(scene: RabbitScene, who: int, maneuver: Maneuver) -> None:
    person = scene.people[who]
    check_able(person)
    if maneuver == "stand" and PRONE not in person.conditions:
        raise Refusal(f"{person.name} is standing already")
    scene.change(who, maneuver=maneuver)


def has_lost_target(world: RabbitWorld, plan: Plan) -> bool:
    target = world.fighter(plan.target)
    return target is None or target.dead or (target.down and not plan.on_the_fallen)


def doable_plan(world: RabbitWorld, person: Creature) -> Plan | None:
    if person.plan is None or hindrance(person) or has_lost_target(world, person.plan):
        return None
    try:
        checked_attack(world, person, person.plan)
    except Refusal:
        return None
    return person.plan


def take_turn(scene: RabbitScene) -> None:
    """Carry out the plan of whoever has the turn, or wait if there is none that can be done."""
    who = scene.fight.turn
    person = scene.people[who]
    if person.maneuver is None and (plan := doable_plan(scene.world, person)):
        attack_now(scene, who, plan)
    elif person.maneuver == "hold":
        scene.change(who, holding=True, maneuver=None)
        scene.change_fight(turn=NOBODY)
        scene.note("holds", who)
    elif person.maneuver == "flee":
        scene.note("flees", who)
        turns.end_turn(scene, who)
        turns.release(scene, who)
        lifecycle.leave(scene, who)
    elif person.maneuver == "stand" and PRONE in person.conditions:
        conditions.lift(scene, who, PRONE)
        scene.note("stands", who)
        turns.end_turn(scene, who)
    else:
        state = "" if person.maneuver else hindrance(person)
        scene.note("cannot attack" if state else "waits", who, condition=state)
        turns.end_turn(scene, who)


def act(scene: RabbitScene, who: int) -> None:
    person = scene.people[who]
    check_able(person)
    if not person.holding:
        raise Refusal(f"{person.name} is not holding a turn")
    scene.change_fight(turn=who)
    scene.note("acts", who)


def play_turn(scene: RabbitScene) -> None:
    """Take the turn and hand it on."""
    who = scene.fight.turn
    place = 0 if scene.people[who].holding else scene.fight.order.index(who)
    take_turn(scene)
    turns.hand_on(scene, place)
