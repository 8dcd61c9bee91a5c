"""Planning a turn: what may be planned, what stands in its way, and what the turn would go to if it came now."""

from msgspec.structs import replace

from engine import effects
from engine.fight import doors, holds, places, quarry
from engine.refusal import Refusal
from engine.speech import say
from games.rabbits.rules.attack import checked_attack, has_seized_already
from games.rabbits.rules.state import (
    PRONE,
    STUNNED,
    Creature,
    Maneuver,
    Obstacle,
    Plan,
    RabbitScene,
    RabbitWorld,
    hindrance,
)


def check_able(world: RabbitWorld, person: Creature) -> None:
    """Refuses for someone who is out of the fight."""
    if not world.is_out(person):
        return
    if person.dead:
        raise Refusal(say("{who} is dead and cannot act", who=person.name))
    if person.down:
        raise Refusal(say("{who} is unconscious and cannot act", who=person.name))
    raise Refusal(say("{who} has surrendered and cannot act", who=person.name))


def check_plan(world: RabbitWorld, person: Creature, plan: Plan) -> None:
    """Refuses an attack that cannot be planned."""
    check_able(world, person)
    checked_attack(world, person, plan)
    names = {"who": person.name, "target": world.people[plan.target].name}
    if has_seized_already(world, person.id, plan):
        raise Refusal(say("{who} holds {target} already; release lets go", **names))
    if not plan.closes_in and places.is_out_of_reach(world, person.id, plan.target):
        gap = places.distance(world, person.id, plan.target)
        raise Refusal(say("{target} is {gap:g} yd away, out of reach; type {who} close {target}", gap=gap, **names))


def plan_attack(scene: RabbitScene, who: int, plan: Plan) -> None:
    check_plan(scene.world, scene.people[who], plan)
    on_the_fallen = scene.world.is_out(scene.people[plan.target])
    scene.change_combatant(who, plan=replace(plan, on_the_fallen=on_the_fallen), maneuver=None)


def check_unhindered(person: Creature) -> None:
    """Refuses for someone who cannot attack just now."""
    match hindrance(person):
        case "helpless":
            raise Refusal(say("{who} is helpless; type wait", who=person.name))
        case "stunned" if PRONE in person.conditions:
            raise Refusal(say("{who} is stunned and cannot attack; type stand", who=person.name))
        case "stunned":
            raise Refusal(say("{who} is stunned and cannot attack; type wait", who=person.name))
        case "prone":
            raise Refusal(say("{who} is prone and cannot attack; type stand", who=person.name))


def obstacle(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> Obstacle | None:
    """Returns what keeps someone from a maneuver, if anything."""
    if maneuver.kind != "wait" and effects.is_helpless(person.effects):
        return "helpless"
    if maneuver.kind not in ("flee", "close", "go"):
        return None
    if holds.holder_of(world, person.id):
        return "held"
    if maneuver.kind == "flee" and world.house.escape == "free":
        return None
    if PRONE in person.conditions:
        return "prone"
    if maneuver.kind == "flee":
        return "stunned" if STUNNED in person.conditions else None
    return None if places.are_placed(world, person.id, maneuver.target or person.id) else "nowhere to go"


def check_maneuver(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> None:
    """Refuses a maneuver that cannot be planned."""
    check_able(world, person)
    if maneuver.kind == "stand" and PRONE not in person.conditions:
        raise Refusal(say("{who} is standing already", who=person.name))
    if maneuver.kind == "break":
        holds.check_held(world, person.id)
    if maneuver.target == person.id:
        raise Refusal(say("{who} cannot close on themselves; go N goes toward a place", who=person.name))
    if maneuver.kind in doors.VERBS:
        doors.check(world, person.id, maneuver.kind, maneuver.place)
    fleeing = maneuver.kind == "flee"
    match obstacle(world, person, maneuver):
        case "helpless":
            check_unhindered(person)
        case "held":
            holds.check_free(world, person.id, "flee" if fleeing else "move")
        case "nowhere to go":
            places.check_placed(world, person.id, maneuver.target)
        case "stunned":
            raise Refusal(say("{who} is stunned and cannot flee; type wait", who=person.name))
        case "prone" if fleeing:
            raise Refusal(say("{who} is prone and cannot flee; type stand", who=person.name))
        case "prone":
            raise Refusal(say("{who} is prone and cannot move; type stand", who=person.name))
    if maneuver.kind == "go":
        places.check_way(world, person.id, maneuver.place)


def plan_maneuver(scene: RabbitScene, who: int, maneuver: Maneuver) -> None:
    check_maneuver(scene.world, scene.people[who], maneuver)
    scene.change_combatant(who, maneuver=maneuver)


def has_errand(world: RabbitWorld, person: Creature) -> bool:
    maneuver = world.combatants[person.id].maneuver
    if maneuver is None or obstacle(world, person, maneuver):
        return False
    if maneuver.kind == "go":
        return places.can_get_nearer(world, person.id, maneuver.place, person.move)
    return maneuver.kind in doors.VERBS


def has_lost_target(world: RabbitWorld, plan: Plan) -> bool:
    target = world.fighter(plan.target)
    if target is None or target.dead:
        return True
    return world.is_out(target) and not plan.on_the_fallen


def live_plan(world: RabbitWorld, person: Creature) -> Plan | None:
    """Returns their attack, if they can make it and its target is still there to be attacked, however far off."""
    plan = world.combatants[person.id].plan
    if plan is None or hindrance(person) or has_lost_target(world, plan):
        return None
    return plan if plan.attack in person.sheet.ready_attacks else None


def next_deed(world: RabbitWorld, person: Creature) -> Plan | Maneuver | None:
    """Returns what their turn would go to if it came now. With None they would wait."""
    if maneuver := world.combatants[person.id].maneuver:
        return maneuver
    plan = live_plan(world, person)
    if plan is None or has_seized_already(world, person.id, plan):
        return None
    deed = toward(world, person.id, plan)
    return deed if deed is plan or plan.closes_in else None


def toward(world: RabbitWorld, who: int, plan: Plan) -> Plan | Maneuver:
    """Returns the attack, or what it takes to get within its reach."""
    if not places.is_out_of_reach(world, who, plan.target):
        return plan
    if holds.holder_of(world, who):
        return Maneuver("break")
    target = quarry.instead_of(world, who, plan.target)
    if target != plan.target and not places.is_out_of_reach(world, who, target):
        return Plan(plan.attack, target, closes_in=True)
    return Maneuver("close", target)
