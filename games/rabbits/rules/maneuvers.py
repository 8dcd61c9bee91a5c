"""Spending a turn: on an attack (G10), moving (T2), getting away (T16, T17) or the rest (G20)."""

from msgspec.structs import replace

from engine import conditions
from engine.events import Happened
from engine.fight import doors, holds, lifecycle, places
from engine.refusal import Refusal
from engine.speech import say
from engine.world import NOBODY
from games.rabbits.rules import escape, plans, turns
from games.rabbits.rules.attack import has_seized_already, strike
from games.rabbits.rules.events import ManeuverLapsed, Noted
from games.rabbits.rules.state import PRONE, STUNNED, Creature, Maneuver, Plan, RabbitScene, hindrance


def play_turn(scene: RabbitScene, chosen: Plan | Maneuver | None = None) -> None:
    """Takes the turn and hands it on."""
    fight = scene.fight
    is_out_of_order = scene.combatants[fight.turn].holding
    position = 0 if is_out_of_order else fight.order.index(fight.turn)
    take_turn(scene, chosen)
    turns.hand_on(scene, position)


def take_turn(scene: RabbitScene, chosen: Plan | Maneuver | None = None) -> None:
    """Has whoever's turn it is do what is `chosen`, or else their plan, or wait if there is none that can be done."""
    person = scene.people[scene.fight.turn]
    deed = chosen or plans.next_deed(scene.world, person)
    if isinstance(deed, Plan):
        attack_now(scene, person.id, deed)
    elif deed is None:
        _idle(scene, person)
        turns.end_turn(scene, person.id)
    elif obstacle := plans.obstacle(scene.world, person, deed):
        scene.tell(ManeuverLapsed(person.id, deed.kind, obstacle))
        turns.end_turn(scene, person.id)
    elif deed.kind == "hold":
        _put_off_turn(scene, person.id)
    elif deed.kind == "flee":
        _flee(scene, person, deed)
    else:
        _carry_out(scene, person, deed)
        turns.end_turn(scene, person.id)
        if deed.kind == "go" and places.is_on_the_way(scene.world, person.id, deed.place):
            scene.change_combatant(person.id, maneuver=deed)


def attack_now(scene: RabbitScene, who: int, plan: Plan) -> None:
    """Spends the turn on a plan that has been checked."""
    if plan.unaware or plan.on_the_fallen:  # Both hold for this attack only.
        scene.change_combatant(who, plan=replace(plan, unaware=False, on_the_fallen=False))
    strike(scene, who, plan)
    turns.end_turn(scene, who)


def _idle(scene: RabbitScene, person: Creature) -> None:
    """Tells why a turn goes by unused."""
    plan = plans.live_plan(scene.world, person)
    if plan and has_seized_already(scene.world, person.id, plan):
        scene.tell(Noted(person.id, "keeps hold", other=plan.target))
    elif plan:
        scene.tell(Happened(person.id, "out of reach", other=plan.target))
    elif hindrance(person) == STUNNED:
        scene.tell(Noted(person.id, "waits stunned"))
    elif hindrance(person) == PRONE:
        scene.tell(Noted(person.id, "waits prone"))
    else:
        scene.tell(Noted(person.id, "waits"))


def _flee(scene: RabbitScene, person: Creature, maneuver: Maneuver) -> None:
    got_away = escape.flee(scene, person, maneuver.modifier)
    turns.end_turn(scene, person.id)
    if got_away:
        turns.release(scene, person.id)
        lifecycle.leave(scene, person.id, fled=True)


def _carry_out(scene: RabbitScene, person: Creature, maneuver: Maneuver) -> None:
    """Moves, uses a door, struggles or stands up. If there is no longer any need to, they wait."""
    if maneuver.kind in ("close", "go"):
        if places.walk(scene, person.id, maneuver.target, maneuver.place, person.move):
            holds.let_go(scene, person.id)
    elif maneuver.kind in doors.VERBS:
        doors.use(scene, person.id, maneuver.kind, maneuver.place)
    elif struggle := escape.pursuit_for(scene.world, person, maneuver):
        escape.try_to_break_free(scene, struggle)
    elif maneuver.kind == "stand" and PRONE in person.conditions:
        conditions.lift(scene, person.id, PRONE)
        scene.tell(Noted(person.id, "stands"))
    else:
        scene.tell(Noted(person.id, "waits"))


def _put_off_turn(scene: RabbitScene, who: int) -> None:
    scene.change_combatant(who, holding=True, maneuver=None)
    scene.change_fight(turn=NOBODY)
    scene.tell(Noted(who, "puts off the turn"))


def act(scene: RabbitScene, who: int) -> None:
    """Gives the turn to someone who has put theirs off."""
    person = scene.people[who]
    plans.check_able(scene.world, person)
    if not scene.combatants[who].holding:
        raise Refusal(say("{who} is not holding a turn", who=person.name))
    turns.interrupt(scene, by=who)
    scene.tell(Noted(who, "acts"))
