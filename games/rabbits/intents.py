"""A fighter's row in the Actions pane: what their next turn would go to, and what their wounds cost."""

from msgspec.structs import replace

from engine.fight import doors, facing, places
from engine.modifiers import total_of
from engine.speech import say, sayable, term
from games.gurps_common.turns import arc_in_words
from games.gurps_common.wording import minus
from games.rabbits.rules import body, escape, modifiers, plans
from games.rabbits.rules.attack import has_seized_already
from games.rabbits.rules.state import Creature, Maneuver, Obstacle, Plan, RabbitWorld, combatant_of, hindrance
from referee.display import Act, Intent
from referee.wording.lines import signed

_OBSTACLES: dict[Obstacle, str] = {
    "helpless": sayable("helpless"),
    "held": sayable("held"),
    "stunned": sayable("stunned"),
    "prone": sayable("prone"),
    "nowhere to go": sayable("nowhere to go"),
}


def _distance(world: RabbitWorld, who: int, target: int) -> tuple[str, ...]:
    """Returns the distance as a detail, if it is too great for an attack."""
    if places.is_out_of_reach(world, who, target):
        return (say("{length:g} yd", length=places.distance(world, who, target)),)
    return ()


def _against(target: int) -> str:
    return say("vs {target}", target=minus(target))


def _maneuver_intent(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> Intent:
    if maneuver.kind == "go":
        act = Act(say("go to {place}", place=places.spot_name(maneuver.place)))
    elif maneuver.kind in doors.VERBS:
        act = Act(doors.in_words(maneuver.kind, maneuver.place))
    else:
        act = Act(term(maneuver.kind), maneuver.target, _distance(world, person.id, maneuver.target))
    if obstacle := plans.obstacle(world, person, maneuver):
        return Intent((act,), say(_OBSTACLES[obstacle]), "warn", lost_target=obstacle == "nowhere to go")
    if pursuit := escape.pursuit_for(world, person, maneuver):
        return Intent((act,), _against(pursuit.quarry.target))
    return Intent((act,))


def _details(world: RabbitWorld, person: Creature, plan: Plan) -> tuple[str, ...]:
    details = list(_distance(world, person.id, plan.target))
    details += arc_in_words(facing.arc_of(world, person.id, plan.target))
    if plan.part:
        target = world.people.get(plan.target)
        is_known_part = world.house.locations == "effects"
        part = body.called(target.sheet.shape, plan.part) if target and is_known_part else plan.part
        details.append(term(part))
    if plan.modifier:
        details.append(signed(plan.modifier))
    if plan.unaware:
        details.append(term("unaware"))
    return tuple(details)


def _attack_intent(world: RabbitWorld, person: Creature, plan: Plan) -> Intent:
    acts = (Act(term(plan.label), plan.target, _details(world, person, plan)),)
    if plans.has_lost_target(world, plan):
        return Intent(acts, say("target down"), "warn", lost_target=True)
    if hindered := hindrance(person):
        return Intent(acts, say(_OBSTACLES[hindered]), "warn")
    if places.is_out_of_reach(world, person.id, plan.target):
        return Intent(acts, say("too far"), "warn")
    if has_seized_already(world, person.id, plan):
        return Intent((Act(say("keep hold"), plan.target),))
    ready = person.sheet.ready_attacks[plan.attack]
    return Intent(acts, _against(total_of(modifiers.attack_terms(world, person, ready, plan))))


def _costs(world: RabbitWorld, person: Creature) -> tuple[str, ...]:
    costs = []
    if shock := combatant_of(world, person.id).shock:
        costs.append(say("shock −{points}", points=shock))
    if person.crippled:
        costs.append(say("crippled"))
    return tuple(costs)


def deed_of(world: RabbitWorld, person: Creature) -> Plan | Maneuver | None:
    """Returns what someone's next turn would go to, if they are in the fight."""
    return plans.next_deed(world, person) if person.id in world.combatants else None


def intent_of(world: RabbitWorld, person: Creature) -> Intent:
    deed = deed_of(world, person)
    plan = combatant_of(world, person.id).plan
    if isinstance(deed, Maneuver):
        intent = _maneuver_intent(world, person, deed)
    elif plan and plan.attack in person.sheet.ready_attacks:
        intent = _attack_intent(world, person, plan)
    else:
        hindered = hindrance(person)
        intent = Intent((Act(say("no plan")),), say(_OBSTACLES[hindered]) if hindered else "", "dim")
    return replace(intent, costs=_costs(world, person))
