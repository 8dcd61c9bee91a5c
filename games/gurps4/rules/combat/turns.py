"""The order of turns (U7), rounds, and the Wait maneuver."""

from engine import conditions
from engine.clock import move_clock
from engine.events import RoundBegan
from engine.fight import arrivals, holds
from engine.refusal import Refusal
from engine.speech import say
from engine.table import lasting
from engine.world import NOBODY
from games.gurps4.rules import concentration, figures, recovery
from games.gurps4.rules.events import Befell
from games.gurps4.rules.injury import falls, suffering
from games.gurps4.rules.powers import afflictions
from games.gurps4.rules.powers.flesh import FLESH
from games.gurps4.rules.state import FRESH_GUARD, Focus, FourthScene

ROUND_SECONDS = 1


def _rank(scene: FourthScene, who: int) -> tuple[float, int, int]:
    """Returns what the order is sorted by: the highest Speed, then the highest DX, then who joined first."""
    sheet = scene.people[who].sheet
    return -sheet.basic_speed, -sheet.scores["DX"], scene.combatants[who].joined


def seat(scene: FourthScene, newcomers: list[int]) -> None:
    """Puts newcomers into the order. One whose turn in this round has passed waits for the next."""
    fight = scene.fight
    order = list(fight.order)
    if fight.reordered:
        for who in newcomers:
            slower = [position for position, other in enumerate(order) if _rank(scene, who) < _rank(scene, other)]
            order.insert(min(slower, default=len(order)), who)
    else:
        order = sorted((*order, *newcomers), key=lambda who: _rank(scene, who))
    scene.change_fight(order=tuple(order))
    if newcomers and scene.world.house.is_full and _has_nobody_acted(scene):
        scene.change_fight(turn=NOBODY)
        lay_down_the_fallen(scene)
    elif newcomers:
        begun = [position for position, who in enumerate(order) if scene.combatants[who].began_in == fight.round]
        for who in set(newcomers).intersection(order[: max(begun, default=0)]):
            scene.change_combatant(who, ended_in=fight.round)
        lay_down_the_fallen(scene)


def _has_nobody_acted(scene: FourthScene) -> bool:
    fight = scene.fight
    if fight.round > 1 or any(gone.fled for gone in fight.departed.values()):
        return False
    return not any(fighter.ended_in and fighter.began_in for fighter in scene.combatants.values())


def lay_down_the_fallen(scene: FourthScene) -> None:
    for person in scene.world.fighters():
        if (person.down or figures.cannot_rise(person) or figures.is_felled(person)) and not person.dead:
            falls.lay_down(scene, person.id)


def move(scene: FourthScene, who: int, beside: int, before: bool) -> None:
    """Moves someone in the order. The turn goes to the first in the new order who has not had one."""
    order = [other for other in scene.fight.order if other != who]
    position = order.index(beside)
    order.insert(position if before else position + 1, who)
    scene.change_fight(order=tuple(order), reordered=True, turn=NOBODY)


def release(scene: FourthScene, who: int) -> None:
    """Takes someone who leaves the fight out of the order."""
    fight = scene.fight
    scene.change_fight(
        order=tuple(other for other in fight.order if other != who),
        acting=tuple(other for other in fight.acting if other != who),
        turn=NOBODY if fight.turn == who else fight.turn,
    )


def act(scene: FourthScene, who: int) -> None:
    """Gives the turn to someone who is holding a maneuver."""
    if not scene.combatants[who].holding:
        raise Refusal(
            say("{who} is not holding a turn; hold, on their turn, keeps it for later", who=scene.people[who].name)
        )
    scene.change_combatant(who, holding=False)
    scene.change_fight(turn=who, acting=(*scene.fight.acting, who))
    scene.tell(Befell(who, "acts"))


def end_turn(scene: FourthScene, who: int, focus: Focus | None) -> None:
    """Ends a turn with what it gained. A held maneuver is no turn of its own, so shock outlasts it."""
    fight = scene.fight
    if who in fight.acting:
        scene.change_combatant(who, next_only=None, focus=focus)
        scene.change_fight(turn=NOBODY, acting=tuple(other for other in fight.acting if other != who))
    else:
        scene.change_combatant(who, next_only=None, focus=focus, ended_in=fight.round, fresh_injury=0)
        scene.change_fight(turn=NOBODY)


def hand_on(scene: FourthScene, start: int = 0) -> None:
    """Unless someone able has the turn, gives it to the next, in a new round if this one is used up.

    Nobody before the position `start` is due. Knowing that keeps a crowd's round from taking the square of its size.
    """
    while True:
        if scene.fight.holds:
            holds.end_with_the_fallen(scene)
        if scene.fight.until:
            conditions.end_with_the_fallen(scene)
        fight = scene.fight
        people = scene.people
        is_out = scene.world.is_out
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
    """Returns who is next. The turn of someone who is out goes by, so waking later gives none out of order."""
    fight = scene.fight
    for who in fight.order[start:]:
        if scene.combatants[who].ended_in < fight.round:
            if not scene.world.is_out(scene.people[who]):
                return who
            scene.change_combatant(who, ended_in=fight.round, holding=False, guard=FRESH_GUARD)
            if scene.combatants[who].began_in < fight.round:
                _let_the_body_work(scene, who)
    return NOBODY


def _begin_turn(scene: FourthScene, who: int) -> None:
    """Begins a turn, but only once a round, though it may come back after a held maneuver."""
    fighter = scene.combatants[who]
    number = scene.fight.round
    if fighter.began_in == number:
        return
    if fighter.holding:
        scene.tell(Befell(who, "hold lost"))
    scene.change_combatant(who, began_in=number, holding=False, guard=FRESH_GUARD)
    conditions.turn_begins(scene, who)
    _let_the_body_work(scene, who)
    if not scene.people[who].down:
        suffering.roll_to_stay_up(scene, who)
    concentration.roll_for_the_distracted(scene)


def _let_the_body_work(scene: FourthScene, who: int) -> None:
    """Lets Regeneration and effects act, as they do once a round even for someone who is out."""
    if scene.world.house.is_full:
        recovery.regenerate(scene, who, ROUND_SECONDS)
    lasting.tick_for_the_round(scene, who, FLESH)


def _next_round(scene: FourthScene) -> None:
    conditions.count_down(scene)
    move_clock(scene, ROUND_SECONDS)
    has_spells_running = any(person.magic.running for person in scene.people.values())
    if has_spells_running:
        from games.gurps4.rules.magic import running  # Magic is loaded when it is first used.

        running.catch_up(scene)
    lasting.catch_up(scene, FLESH)
    afflictions.catch_up(scene)
    scene.change_fight(round=scene.fight.round + 1, turn=NOBODY)
    scene.tell(RoundBegan(scene.fight.round))
    if has_spells_running:
        running.warn_of_lapses(scene)
    newcomers = arrivals.seat_expected(scene)
    if newcomers or scene.is_kept:  # In a forecast, no sheet is edited between the rounds.
        seat(scene, newcomers)
