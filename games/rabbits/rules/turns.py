"""The order of turns (G9), and rounds."""

from collections.abc import Sequence

from engine import conditions
from engine.clock import move_clock
from engine.dice import Question
from engine.events import Cause, RoundBegan
from engine.fight import arrivals, holds
from engine.table import lasting
from engine.world import NOBODY
from games.gurps_common.success import roll_total
from games.rabbits.rules.care import FLESH
from games.rabbits.rules.events import INITIATIVE, InitiativeRolled, Noted
from games.rabbits.rules.fear import meet_carnivores
from games.rabbits.rules.injury import has_anything_due, start_of_round
from games.rabbits.rules.state import STUNNED, Creature, RabbitScene, RabbitWorld

ROUND_SECONDS = 1


def initiative_key(speed: float, die: int, dexterity: int) -> tuple[float, float, int]:
    """Returns a key that sorts the highest initiative first. Ties go to Speed, and then to DX."""
    return -(speed + die), -speed, -dexterity


def _rank(scene: RabbitScene, who: int) -> tuple[tuple[float, float, int], int]:
    """Returns a key that sorts by initiative, and last by who joined first."""
    sheet = scene.people[who].sheet
    combatant = scene.combatants[who]
    return initiative_key(sheet.basic_speed, combatant.initiative_die, sheet.attribute("DX")), combatant.joined


def in_order(world: RabbitWorld) -> list[Creature]:
    return [world.people[who] for who in world.fight.order] if world.fight else []


def _is_out(scene: RabbitScene, who: int) -> bool:
    return scene.world.is_out(scene.people[who])


def _roll_initiative(scene: RabbitScene, people: Sequence[int]) -> None:
    def roll(who: int) -> None:
        die = roll_total(scene, Question(who, "initiative", 1, "total")).total
        die = max(1, die)  # Whatever the GM has taken off, since 0 stands for no roll.
        scene.change_combatant(who, initiative_die=die)
        sheet = scene.people[who].sheet
        scene.tell(InitiativeRolled(who, sheet.basic_speed, die, sheet.attribute("DX")))

    with scene.because(Cause(INITIATIVE, number=scene.fight.round)):
        scene.together(people, roll)


def _roll_for_all(scene: RabbitScene) -> None:
    _roll_initiative(scene, [who for who in scene.combatants if not _is_out(scene, who)])
    rolled = [who for who, combatant in scene.combatants.items() if combatant.initiative_die]
    scene.change_fight(order=tuple(sorted(rolled, key=lambda who: _rank(scene, who))))


def seat_latecomers(scene: RabbitScene, mid_round: bool = True) -> None:
    """Rolls for whoever can act and is not in the order: newcomers, and those who were out cold at the start."""
    late = [who for who, combatant in scene.combatants.items() if not (combatant.initiative_die or _is_out(scene, who))]
    if not late:
        return
    # With nobody due, all who stand have had their turn or are holding it.
    due = _first_due(scene)
    reached = {due} if due else {who for who in scene.fight.order if not _is_out(scene, who)}
    _roll_initiative(scene, late)
    ranks = {who: _rank(scene, who) for who in (*scene.fight.order, *late)}
    for who in late:
        order = scene.fight.order
        slower = (position for position, other in enumerate(order) if ranks[who] < ranks[other])
        position = next(slower, len(order))
        if mid_round and not reached.isdisjoint(order[position:]):
            scene.change_combatant(who, last_turn_in=scene.fight.round)
            scene.tell(Noted(who, "place has passed"))
        _put_in_order(scene, who, position)


def _put_in_order(scene: RabbitScene, who: int, position: int) -> None:
    others = [other for other in scene.fight.order if other != who]
    scene.change_fight(order=(*others[:position], who, *others[position:]))


def interrupt(scene: RabbitScene, by: int = NOBODY) -> None:
    """Takes the turn from whoever has it, who will get it back."""
    if holder := scene.fight.turn:
        scene.change_combatant(holder, interrupted_in=scene.fight.round)
    scene.change_fight(turn=by)


def reorder(scene: RabbitScene, who: int, beside: int, before: bool) -> None:
    """Moves someone in the order. The turn goes to the first in the new order who has not had one."""
    is_on_held_turn = scene.fight.turn and scene.combatants[scene.fight.turn].holding
    position = [other for other in scene.fight.order if other != who].index(beside)
    _put_in_order(scene, who, position if before else position + 1)
    if not is_on_held_turn:
        interrupt(scene)


def _first_due(scene: RabbitScene, start: int = 0) -> int:
    """Returns the first from that position on who is yet to have a turn, or NOBODY."""
    fight = scene.fight
    for who in fight.order[start:]:
        combatant = scene.combatants[who]
        if combatant.last_turn_in < fight.round and not (combatant.holding or scene.world.is_out(scene.people[who])):
            return who
    return NOBODY


def end_turn(scene: RabbitScene, who: int) -> None:
    scene.change_combatant(who, last_turn_in=scene.fight.round, holding=False, maneuver=None)
    scene.change_fight(turn=NOBODY)


def _end_what_needs_the_fallen(scene: RabbitScene) -> None:
    fight = scene.fight
    if fight.holds or fight.until:
        holds.end_with_the_fallen(scene, STUNNED)
        conditions.end_with_the_fallen(scene)


def hand_on(scene: RabbitScene, start: int = 0) -> None:
    """Unless someone able has the turn, gives it to the next, in a new round if this one is used up.

    Nobody before the position `start` is due. Knowing that keeps a crowd's round from taking the square of its size.
    """
    _end_what_needs_the_fallen(scene)
    if scene.fight.turn and not _is_out(scene, scene.fight.turn):
        return
    due = _first_due(scene, start)
    if not due and not all(_is_out(scene, who) for who in scene.fight.order):
        next_round(scene)
        start = 0
        due = _first_due(scene)
    fight = scene.change_fight(turn=due)
    if not due:
        return
    for who in fight.order[start : fight.order.index(due, start)]:
        # The turn of someone who is out goes by, so waking later in the round gives none out of order.
        if scene.combatants[who].last_turn_in < fight.round and _is_out(scene, who):
            scene.change_combatant(who, last_turn_in=fight.round, holding=False)
            lasting.tick_for_the_round(scene, who, FLESH)
    if scene.combatants[due].interrupted_in < fight.round:
        _begin_turn(scene, due)


def _begin_turn(scene: RabbitScene, who: int) -> None:
    """Ends what lasts until this turn, and lets effects act. If those fell the holder, the turn goes on."""
    if scene.fight.until:
        conditions.turn_begins(scene, who)
    if scene.people[who].effects:
        lasting.tick_for_the_round(scene, who, FLESH)
        if _is_out(scene, who):
            hand_on(scene)


def first_round(scene: RabbitScene, newcomers: list[int]) -> None:
    _roll_for_all(scene)
    meet_carnivores(scene, newcomers)
    scene.tell(RoundBegan(1))
    _make_the_rounds_rolls(scene)


def next_round(scene: RabbitScene) -> None:
    for who in scene.fight.order:
        if scene.combatants[who].last_turn_in < scene.fight.round:  # They are out, and last in the order.
            lasting.tick_for_the_round(scene, who, FLESH)
        if scene.combatants[who].holding:
            scene.change_combatant(who, holding=False)
            scene.tell(Noted(who, "hold lost"))
    conditions.count_down(scene)
    move_clock(scene, ROUND_SECONDS)
    lasting.catch_up(scene, FLESH)
    fight = scene.change_fight(round=scene.fight.round + 1, turn=NOBODY)
    scene.tell(RoundBegan(fight.round))
    newcomers = arrivals.seat_expected(scene)
    if scene.world.house.initiative == "every-round":
        _roll_for_all(scene)
    elif newcomers:
        seat_latecomers(scene, mid_round=False)
    if newcomers:
        meet_carnivores(scene, newcomers)
    _make_the_rounds_rolls(scene)


def _make_the_rounds_rolls(scene: RabbitScene) -> None:
    concerned = [who for who in scene.combatants if has_anything_due(scene, who)]
    scene.together(concerned, lambda who: start_of_round(scene, who))
    _end_what_needs_the_fallen(scene)


def take_back(scene: RabbitScene, newcomers: list[int]) -> None:
    """Keeps those who left and came back in one round from having a second turn in it."""
    for who in newcomers:
        if last_turn_in := scene.fight.last_turns_of_departed.get(who):
            scene.change_combatant(who, last_turn_in=last_turn_in)


def release(scene: RabbitScene, who: int) -> None:
    """Takes someone who is leaving out of the order."""
    fight = scene.fight
    last_turn_in = scene.combatants[who].last_turn_in
    if last_turn_in == fight.round and not scene.people[who].kind:
        scene.change_fight(last_turns_of_departed={**fight.last_turns_of_departed, who: last_turn_in})
    order = tuple(other for other in fight.order if other != who)
    scene.change_fight(order=order, turn=NOBODY if fight.turn == who else fight.turn)
