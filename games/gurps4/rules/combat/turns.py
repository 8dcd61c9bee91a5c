"""The order of turns (U7), rounds, and the Wait maneuver."""

from engine import conditions
from engine.clock import move_clock
from engine.events import RoundBegan
from engine.fight import arrivals, holds
from engine.refusal import Refusal
from engine.world import NOBODY
from games.gurps4.rules import figures
from games.gurps4.rules.events import Befell
from games.gurps4.rules.injury import suffering
from games.gurps4.rules.state import FRESH_GUARD, Focus, FourthScene

ROUND_SECONDS = 1


def _rank(scene: FourthScene, who: int) -> tuple[float, int, int]:
    sheet = scene.people[who].sheet
    return -sheet.basic_speed, -sheet.scores["DX"], scene.combatants[who].joined


def seat(scene: FourthScene, newcomers: list[int]) -> None:
    """One whose place in this round has passed waits for the next."""
    fight, order = scene.fight, list(scene.fight.order)
    if fight.reordered:
        for who in newcomers:
            order.insert(
                next((i for i, other in enumerate(order) if _rank(scene, who) < _rank(scene, other)), len(order)), who
            )
    else:
        order = sorted((*order, *newcomers), key=lambda who: _rank(scene, who))
    scene.change_fight(order=tuple(order))
    if newcomers:
        begun = [index for index, who in enumerate(order) if scene.combatants[who].began_in == fight.round]
        for who in set(newcomers).intersection(order[: max(begun, default=0)]):
            scene.change_combatant(who, ended_in=fight.round)
        lay_down_the_fallen(scene)


def lay_down_the_fallen(scene: FourthScene) -> None:
    for person in scene.world.fighters():
        if (person.down or figures.cannot_rise(person)) and not person.dead:
            suffering.lay_down(scene, person.id)


def move(scene: FourthScene, who: int, beside: int, before: bool) -> None:
    """Nobody gains or loses a turn by it: the turn goes to the first in the new order who has not had one."""
    order = [other for other in scene.fight.order if other != who]
    order.insert(order.index(beside) + (not before), who)
    scene.change_fight(order=tuple(order), reordered=True, turn=NOBODY)


def release(scene: FourthScene, who: int) -> None:
    fight = scene.fight
    order, acting = (tuple(other for other in each if other != who) for each in (fight.order, fight.acting))
    scene.change_fight(order=order, acting=acting, turn=NOBODY if fight.turn == who else fight.turn)


def act(scene: FourthScene, who: int) -> None:
    if not scene.combatants[who].holding:
        raise Refusal(f"{scene.people[who].name} is not holding a turn; hold, on their turn, keeps it for later")
    scene.change_combatant(who, holding=False)
    scene.change_fight(turn=who, acting=(*scene.fight.acting, who))
    scene.tell(Befell(who, "acts"))


def end_turn(scene: FourthScene, who: int, focus: Focus | None) -> None:
    """A held maneuver is no turn of its own, so shock outlasts it."""
    fight = scene.fight
    if who in fight.acting:
        scene.change_combatant(who, next_only=None, focus=focus)
        scene.change_fight(turn=NOBODY, acting=tuple(other for other in fight.acting if other != who))
    else:
        scene.change_combatant(who, next_only=None, focus=focus, ended_in=fight.round, fresh_injury=0)
        scene.change_fight(turn=NOBODY)


def hand_on(scene: FourthScene, start: int = 0) -> None:
    """Unless someone able has the turn, gives it to the next, in a new round if this one is used up.

    Nobody before the place `start` is due. Knowing that keeps a crowd's round from taking the square of its size.
    """
    while True:
        if scene.fight.holds:
            holds.end_with_the_fallen(scene)
        if scene.fight.until:
            conditions.end_with_the_fallen(scene)
        fight, is_out, people = scene.fight, scene.world.is_out, scene.people
        if fight.turn and not is_out(people[fight.turn]):
            return
        if fight.acting:
            acting = tuple(who for who in fight.acting if not is_out(people[who]))
            scene.change_fight(acting=acting, turn=acting[-1] if acting else NOBODY)
        elif due := _first_due(scene, start):
            scene.change_fight(turn=due)
            _begin_turn(scene, due)
        elif fight.expected or not all(is_out(people[who]) for who in fight.order):
            _next_round(scene)
            start = 0
        else:
            scene.change_fight(turn=NOBODY)
            return


def _first_due(scene: FourthScene, start: int) -> int:
    """The place of someone who is out goes by, so waking later in the round gives no turn out of order."""
    fight = scene.fight
    for who in fight.order[start:]:
        if scene.combatants[who].ended_in < fight.round:
            if not scene.world.is_out(scene.people[who]):
                return who
            scene.change_combatant(who, ended_in=fight.round, holding=False, guard=FRESH_GUARD)
    return NOBODY


def _begin_turn(scene: FourthScene, who: int) -> None:
    """Only once a round, though the turn may come back after a held maneuver."""
    fighter, number = scene.combatants[who], scene.fight.round
    if fighter.began_in == number:
        return
    if fighter.holding:
        scene.tell(Befell(who, "hold lost"))
    scene.change_combatant(who, began_in=number, holding=False, guard=FRESH_GUARD)
    conditions.turn_begins(scene, who)
    suffering.roll_to_stay_up(scene, who)


def _next_round(scene: FourthScene) -> None:
    conditions.count_down(scene)
    move_clock(scene, ROUND_SECONDS)
    scene.tell(RoundBegan(scene.change_fight(round=scene.fight.round + 1, turn=NOBODY).round))
    seat(scene, arrivals.seat_expected(scene))
