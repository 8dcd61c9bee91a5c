"""One fight played to its end by simple tactics, through the real rules."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.events import Fell
from engine.fight.progress import standing_sides
from engine.rules import BaseRules, Harm
from engine.scene import BaseScene
from engine.world import NOBODY, UNCONSCIOUS, Person

ROUND_LIMIT = 50
TARGETING = {
    "random": "each picks a foe at random and stays on it until it falls",
    "weakest": "all go for the most badly hurt foe",
    "first": "all go for the first foe in the list",
}


class Ending(NamedTuple):
    winner: str | None
    rounds: int
    harm: dict[int, set[Harm]]


def play_out(
    scene: BaseScene,
    rules: BaseRules,
    targeting: str,
    choose: Callable[[Sequence[Person]], Person],
    listing: dict[int, int],
) -> Ending:
    """`choose` picks at random, and `listing` gives each one's place in the encounter's list."""
    targets: dict[int, int] = {}
    fainted = {person.id for person in scene.people.values() if UNCONSCIOUS in person.conditions}
    people, combatants, events = scene.people, scene.combatants, scene.events
    first_round = last_round = scene.fight.round

    able: dict[int, Person] = {}

    def stands(who: int) -> bool:
        """Nobody surrenders here, so whoever could fight still can, unless they have changed or left."""
        if who not in combatants:
            return False
        if able.get(who) is not people[who]:
            if not rules.can_fight(scene.world, people[who]):
                return False
            able[who] = people[who]
        return True

    def pick_target(person: Person) -> int:
        if targeting == "weakest" or not stands(targets.get(person.id, NOBODY)):
            if not (foes := [foe for foe in people.values() if foe.side != person.side and stands(foe.id)]):
                return NOBODY  # More are on their way.
            if targeting == "weakest":
                worst = max(map(rules.hurt_share, foes))
                foes = [foe for foe in foes if rules.hurt_share(foe) == worst]
            first = targeting == "first"
            targets[person.id] = (min(foes, key=lambda foe: listing.get(foe.id, foe.id)) if first else choose(foes)).id
        return targets[person.id]

    rivals: list[int] = []

    def goes_on() -> bool:
        """It is enough that the same two rivals still stand, which saves looking at everyone after each step."""
        if rivals and stands(rivals[0]) and stands(rivals[1]):
            return True
        standing = {person.side: person.id for person in people.values() if stands(person.id)}
        rivals[:] = list(standing.values())[:2] if len(standing) > 1 else ()
        return len(standing_sides(scene.world, rules)) > 1

    while goes_on() and (now := scene.fight.round) < first_round + ROUND_LIMIT:
        last_round = now
        rules.step_by_itself(scene, pick_target)
        for event in events:
            if isinstance(event, Fell) and UNCONSCIOUS in people[event.who].conditions:
                fainted.add(event.who)  # A faint may be over before the fight is.
        events.clear()
    sides = standing_sides(scene.world, rules)
    harm = {who: rules.harm(people[who]) for who in scene.combatants}
    for who in fainted & harm.keys():
        harm[who].add("knocked out")
    return Ending(sides.pop() if len(sides) == 1 else None, last_round - first_round + 1, harm)
