"""One fight played to its end by simple tactics, through the real rules."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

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
    fainted: set[int] = set()
    people, can_fight = scene.people, rules.can_fight
    first_round = last_round = scene.fight.round

    def pick_target(person: Person) -> int:
        held = people.get(targets.get(person.id, NOBODY))
        if held is None or targeting == "weakest" or not can_fight(scene.world, held):
            foes = [foe for foe in people.values() if foe.side != person.side and foe.id in scene.combatants]
            if not (foes := [foe for foe in foes if can_fight(scene.world, foe)]):
                return NOBODY  # More are on their way.
            if targeting == "weakest":
                worst = max(map(rules.hurt_share, foes))
                foes = [foe for foe in foes if rules.hurt_share(foe) == worst]
            first = targeting == "first"
            targets[person.id] = (min(foes, key=lambda foe: listing.get(foe.id, foe.id)) if first else choose(foes)).id
        return targets[person.id]

    sides = standing_sides(scene.world, rules)
    while len(sides) > 1 and (now := scene.fight.round) < first_round + ROUND_LIMIT:
        last_round, before = now, (scene.world.fight, *people.values())
        rules.step_by_itself(scene, pick_target)
        scene.events.clear()
        if before != (scene.world.fight, *people.values()):
            sides = standing_sides(scene.world, rules)
            for person in people.values():  # A faint may be over before the fight is.
                if UNCONSCIOUS in person.conditions:
                    fainted.add(person.id)
    harm = {who: rules.harm(people[who]) for who in scene.combatants}
    for who in fainted & harm.keys():
        harm[who].add("knocked out")
    return Ending(sides.pop() if len(sides) == 1 else None, last_round - first_round + 1, harm)
