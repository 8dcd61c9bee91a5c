"""How a fight stands and moves on: who is left, whom they turn to next, and playing out a round."""

from collections.abc import Callable

from engine.rules import BaseRules
from engine.scene import BaseScene
from engine.world import BaseWorld, Person


def standing_sides(world: BaseWorld, rules: BaseRules) -> set[str]:
    """Also those of which someone is yet to come."""
    expected = world.fight.expected if world.fight else ()
    sides = {each.entrant.side or each.person.side for each in expected} if expected else set()
    people = world.people
    for who in world.combatants:
        person = people[who]
        if person.side not in sides and rules.can_fight(world, person):
            sides.add(person.side)
    return sides


def is_decided(world: BaseWorld, rules: BaseRules) -> bool:
    return world.fight is not None and len(standing_sides(world, rules)) < min(2, len(world.fight.sides))


def next_foes(world: BaseWorld, rules: BaseRules) -> list[tuple[Person, Person]]:
    """A standing foe for everyone whose plan has failed: the next in line, dealt out so as not to pile up."""
    lost = rules.lost_target(world)
    if not lost:
        return []
    combatants = world.combatants
    standing = [person for person in world.fighters() if rules.can_fight(world, person)]
    lines: dict[tuple[str, int], list[Person]] = {}
    pairs: list[tuple[Person, Person]] = []
    for person, fallen in lost:
        if (person.side, fallen) not in lines:
            place = combatants[fallen].joined if fallen in combatants else 0
            foes = [foe for foe in standing if foe.side != person.side]
            lines[person.side, fallen] = sorted(foes, key=lambda foe: (foe.hidden, combatants[foe.id].joined < place))
        if line := lines[person.side, fallen]:
            pairs.append((person, line[0]))
            line.append(line.pop(0))
    return pairs


def finish_round(scene: BaseScene, rules: BaseRules, should_stop: Callable[[], object] = lambda: False) -> None:
    """`should_stop` is asked between the steps."""
    number = scene.fight.round
    while rules.step(scene) and scene.fight.round == number:
        if should_stop():
            return
