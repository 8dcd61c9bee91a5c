"""How a fight stands and moves on: who is left, whom they turn to next, and playing out a round."""

from collections import deque
from collections.abc import Callable
from operator import itemgetter

from engine.fight import places, quarry
from engine.rules import BaseRules
from engine.scene import BaseScene
from engine.world import BaseWorld, Person


def standing_sides(world: BaseWorld, rules: BaseRules) -> set[str]:
    """Returns the sides that have someone who can fight, or someone who is yet to come."""
    sides = set()
    for arrival in world.fight.expected if world.fight else ():
        sides.add(arrival.entrant.side or arrival.person.side)
    people = world.people
    for who in world.combatants:
        person = people[who]
        if person.side not in sides and rules.can_fight(world, person):
            sides.add(person.side)
    return sides


def is_decided(world: BaseWorld, rules: BaseRules) -> bool:
    """Whether at most one side is left. A sparring match within one side goes on until nobody stands."""
    if world.fight is None:
        return False
    sides_needed = min(2, len(world.fight.sides))
    return len(standing_sides(world, rules)) < sides_needed


def next_foes(world: BaseWorld, rules: BaseRules) -> list[tuple[Person, Person]]:
    """Pairs everyone who has lost their target with a standing foe, dealt out so that they do not pile up."""
    queues: dict[tuple[str, int], deque[Person]] = {}
    pairs = []
    for person, fallen in rules.lost_target(world):
        if (person.side, fallen) not in queues:
            queues[person.side, fallen] = deque(_foes_after(world, rules, person.side, fallen))
        queue = queues[person.side, fallen]
        if queue and places.has_map(world):
            in_the_open = [foe for foe in queue if not foe.hidden] or list(queue)
            pairs.append((person, quarry.at_hand(world, person.id, in_the_open, pick=itemgetter(0))))
        elif queue:
            pairs.append((person, queue[0]))
            queue.rotate(-1)
    return pairs


def _foes_after(world: BaseWorld, rules: BaseRules, side: str, fallen: int) -> list[Person]:
    """Returns a side's standing foes: first those who joined after the fallen one, and the hidden last."""
    combatants = world.combatants
    joined = combatants[fallen].joined if fallen in combatants else 0
    foes = [foe for foe in world.fighters() if foe.side != side and rules.can_fight(world, foe)]
    return sorted(foes, key=lambda foe: (foe.hidden, combatants[foe.id].joined < joined))


def finish_round(scene: BaseScene, rules: BaseRules, should_stop: Callable[[], object] = lambda: False) -> None:
    """Plays the rest of the round. `should_stop` is asked between its steps."""
    number = scene.fight.round
    while rules.advance(scene) and scene.fight.round == number:
        if should_stop():
            return
