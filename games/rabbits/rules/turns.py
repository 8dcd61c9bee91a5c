"""The order of turns (G9), and rounds."""

from engine import conditions
from engine.clock import move_clock
from engine.dice import NOBODY, Request
from games.rabbits.rules.events import InitiativeRolled
from games.rabbits.rules.injury import start_of_round
from games.rabbits.rules.state import PRONE, STUNNED, Creature, RabbitScene, RabbitWorld

ROUND_SECONDS = 1


def _rank(person: Creature) -> tuple[float, float, int, int]:
    return -person.initiative, -person.sheet.basic_speed, -person.sheet.attribute("DX"), person.joined


def in_order(world: RabbitWorld) -> list[Creature]:
    return [world.people[who] for who in world.fight.order] if world.fight else []


def _roll(scene: RabbitScene, who: int) -> Creature:
    die = scene.dice.roll(Request(who, "initiative", 1, "total")).total
    person = scene.change(who, initiative_die=die)
    scene.events.append(InitiativeRolled(who, NOBODY, person.sheet.basic_speed, die))
    return person


def roll_for_all(scene: RabbitScene) -> None:
    for person in scene.world.fighters():
        if not person.down:
            _roll(scene, person.id)
    rolled = [person for person in scene.world.fighters() if person.initiative_die]
    scene.change_fight(order=tuple(person.id for person in sorted(rolled, key=_rank)))


def seat_latecomers(scene: RabbitScene) -> None:
    """Whoever can act and has no place rolls for one: newcomers, and those who were out cold at the start."""
    # With nobody due, all who stand have had their turn or are holding it.
    due = _first_due(scene)
    reached = {due} if due else {person.id for person in in_order(scene.world) if not person.down}
    for person in scene.world.fighters():
        if person.initiative_die or person.down:
            continue
        rank, order = _rank(_roll(scene, person.id)), in_order(scene.world)
        place = next((index for index, other in enumerate(order) if rank < _rank(other)), len(order))
        if not reached.isdisjoint(scene.fight.order[place:]):
            scene.change(person.id, last_turn_in=scene.fight.round)
            scene.note("place has passed", person.id)
        _place(scene, person.id, place)


def _place(scene: RabbitScene, who: int, place: int) -> None:
    others = [other for other in scene.fight.order if other != who]
    scene.change_fight(order=(*others[:place], who, *others[place:]))


def move(scene: RabbitScene, who: int, beside: int, before: bool) -> None:
    """Nobody gains or loses a turn by it: the turn goes to the first in the new order who has not had one."""
    resumed = scene.people[scene.fight.turn].holding if scene.fight.turn else False
    _place(scene, who, [other for other in scene.fight.order if other != who].index(beside) + (not before))
    if not resumed:
        scene.change_fight(turn=NOBODY)


def _first_due(scene: RabbitScene, start: int = 0) -> int:
    number, people = scene.fight.round, scene.people
    for who in scene.fight.order[start:]:
        if people[who].last_turn_in < number and not (people[who].holding or people[who].down):
            return who
    return NOBODY


def end_turn(scene: RabbitScene, who: int) -> None:
    scene.change(who, last_turn_in=scene.fight.round, holding=False, maneuver=None)
    scene.change_fight(turn=NOBODY)


def hand_on(scene: RabbitScene, start: int = 0) -> None:
    """Unless someone able has the turn, give it to the next, in a new round if this one is used up.

    Nobody before the place `start` is due; knowing that keeps a crowd's round from taking the square of its size.
    """
    holder = scene.world.fighter(scene.fight.turn)
    if holder and not holder.down:
        return
    due = _first_due(scene, start)
    if not due and any(not person.down for person in in_order(scene.world)):
        _next_round(scene)
        due, start = _first_due(scene), 0
    for who in scene.fight.order[start : scene.fight.order.index(due)] if due else ():
        # The place of someone who is down goes by, so waking later in the round gives no turn out of order.
        if scene.people[who].last_turn_in < scene.fight.round and scene.people[who].down:
            scene.change(who, last_turn_in=scene.fight.round, holding=False)
    scene.change_fight(turn=due)


def _next_round(scene: RabbitScene) -> None:
    for person in in_order(scene.world):
        if person.holding:
            scene.change(person.id, holding=False)
            scene.note("hold lost", person.id)
    conditions.count_down(scene)
    move_clock(scene, ROUND_SECONDS)
    scene.change_fight(round=scene.fight.round + 1, turn=NOBODY)
    scene.note("round", round=scene.fight.round)
    if scene.world.house.initiative == "every-round":
        roll_for_all(scene)
    begin_round(scene)


def begin_round(scene: RabbitScene) -> None:
    for person in scene.world.fighters():
        start_of_round(scene, person.id)


def release(scene: RabbitScene, who: int) -> None:
    conditions.lift(scene, who, STUNNED, PRONE)
    scene.change(who, round_damage=0, shock=0, rolled_for_feet=False, initiative_die=0)
    scene.change(who, holding=False, plan=None, maneuver=None)
    scene.change_fight(order=tuple(other for other in scene.fight.order if other != who))
    if scene.fight.turn == who:
        scene.change_fight(turn=NOBODY)
