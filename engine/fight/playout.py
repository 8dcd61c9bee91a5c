"""One fight played to its end by simple tactics, through the real rules."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.fight.lifecycle import standing_sides
from engine.rules import AnyRules, Harm, Tactics
from engine.scene import AnyScene
from engine.world import UNCONSCIOUS, Person

ROUND_LIMIT = 50

TARGETING = {
    "random": "each picks a foe at random and stays on it until it falls",
    "weakest": "all go for the most badly hurt foe",
    "first": "all go for the first foe in the list",
}


class Ending(NamedTuple):
    winner: str | None
    rounds: int
    harm: dict[str, set[Harm]]


def play_out(
    scene: AnyScene,
    rules: AnyRules,
    tactics: Tactics[Any, Any, Any],
    targeting: str,
    choose: Callable[[Sequence[Person]], Person],
    listing: Callable[[Person], int],
) -> Ending:
    """`choose` picks at random, and `listing` gives each one's place in the encounter's list."""
    targets: dict[int, int] = {}
    harm: dict[str, set[Harm]] = {person.name: set() for person in scene.world.fighters()}
    first_round = last_round = scene.fight.round

    def pick_target(person: Person) -> int:
        held = scene.people.get(targets.get(person.id, 0))
        if held is None or targeting == "weakest" or not rules.can_fight(scene.world, held):
            others = [p for p in scene.people.values() if p.joined and p.side != person.side]
            foes = [foe for foe in others if rules.can_fight(scene.world, foe)]
            if targeting == "weakest":
                worst = max(map(rules.hurt_share, foes))
                foes = [foe for foe in foes if rules.hurt_share(foe) == worst]
            targets[person.id] = (min(foes, key=listing) if targeting == "first" else choose(foes)).id
        return targets[person.id]

    while len(sides := standing_sides(scene.world, rules)) > 1 and scene.fight.round < first_round + ROUND_LIMIT:
        last_round = scene.fight.round
        tactics.advance(scene, pick_target)
        scene.events.clear()
        for person in scene.people.values():
            if UNCONSCIOUS in person.conditions and person.joined:  # A faint may be over before the fight is.
                harm[person.name].add("knocked out")
    for person in scene.world.fighters():
        harm[person.name] |= rules.harm(person)
    return Ending(sides.pop() if len(sides) == 1 else None, last_round - first_round + 1, harm)
