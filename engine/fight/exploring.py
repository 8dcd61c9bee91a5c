"""Exploring a map: while no foe is in sight, the party's errands are played without a stop at every turn."""

from engine.events import Fell, Injured
from engine.fight import places
from engine.rules import BaseRules
from engine.scene import BaseScene
from engine.world import PARTY, BaseWorld, Person

MOST_ROUNDS = 60
"""The rounds that one command plays at most."""


def on_errands(world: BaseWorld, rules: BaseRules) -> list[Person]:
    """Returns those on a map who are on their way somewhere, or have some other errand."""
    if not places.has_map(world):
        return []
    standing = (world.people[who] for who in world.standing())
    return [person for person in standing if rules.has_errand(world, person)]


def foes_in_sight(world: BaseWorld) -> list[Person]:
    """Returns the standing foes that the party has sight of. The hidden count too, since they may want to strike."""
    eyes = places.eyes_of_the_party(world)
    foes = (world.people[who] for who in world.standing() if world.people[who].side != PARTY)
    placed = (foe for foe in foes if places.place_of(world, foe.id) is not None)
    return [foe for foe in placed if any(places.has_sight_of_spot(world, foe.id, eye) for eye in eyes)]


def explorers(world: BaseWorld, rules: BaseRules) -> list[Person]:
    """Returns those of the party who have an errand, or nobody if a foe is in sight."""
    busy = [person for person in on_errands(world, rules) if person.side == PARTY]
    return busy if busy and not foes_in_sight(world) else []


def go_onward(scene: BaseScene, rules: BaseRules) -> None:
    """Plays on until the party's errands are done, a foe is in sight or someone is hurt."""
    last_round = scene.fight.round + MOST_ROUNDS
    while scene.fight.round < last_round:
        told = len(scene.events)
        rules.advance(scene)
        if any(isinstance(event, Injured | Fell) for event in scene.events[told:]) or foes_in_sight(scene.world):
            return
        if rules.takes_plans(scene.world) and not explorers(scene.world, rules):
            return
