"""Plays batches of a forecast's fights: a line of input asks for one, and a line of output sums it up."""

import gc
import os
import pickle
import random
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine.dice import DicePort
from engine.fight import doors, lifecycle, progress
from engine.fight.playout import Ending, play_out
from engine.refusal import Refusal
from engine.rules import BaseRules
from engine.scene import BaseScene, Scene
from engine.world import Arrival, BaseWorld, Encounter, Person
from referee.forecast.dice import OwnDice
from referee.forecast.tally import Tally


class Job(NamedTuple):
    """What a worker needs to know to play the fights."""

    rules: BaseRules
    world: BaseWorld
    coming: list[Arrival[Person]] | None
    """None for the running fight."""
    targeting: str
    seed: int
    varied: Arrival[Person] | None = None
    """A kind that comes in as many copies as each batch says."""
    map: str = ""
    """The ground of the encounter that is coming."""


class Played(NamedTuple):
    """One fight that is over."""

    ending: Ending
    world: BaseWorld
    luck: Mapping[str, int]


def opening_position(job: Job, count: int = 0) -> BaseWorld:
    """Returns the running fight, or the encounter just before its first roll, with nobody else in the world."""
    scene: BaseScene = Scene(job.world, DicePort())
    if job.coming is not None:
        if job.world.fight:
            lifecycle.end(scene, job.rules)
        varied = [replace(job.varied, entrant=replace(job.varied.entrant, count=count))] if job.varied else []
        lifecycle.assemble(
            scene, job.rules, Encounter("", map=job.map, fog=False), [*job.coming, *varied], attacking=False
        )
    if len(progress.standing_sides(scene.world, job.rules)) < 2:
        raise Refusal("A forecast needs two sides that can fight")
    doors.open_between_everyone(scene)
    needed = [*scene.combatants, *(arrival.person.id for arrival in scene.fight.expected)]
    return replace(scene.world, people={who: scene.people[who] for who in needed if who in scene.people}, parked=())


def note_on_doors(job: Job, opening: BaseWorld) -> str:
    """Returns a sentence with a space before it if the opening position has opened doors, or else nothing."""
    assert opening.fight
    as_given = job.world.fight.map if job.coming is None and job.world.fight else job.map
    return "" if opening.fight.map == as_given else " The doors between the fighters count as open."


def _weigh_luck(dice: OwnDice, scene: BaseScene, first_side: set[int]) -> None:
    standing = scene.world.standing()
    ours = len(first_side.intersection(standing))
    all_others = len(scene.combatants.keys() - first_side)
    dice.weigh_by(ours / len(first_side), (len(standing) - ours) / max(1, all_others))


def play(job: Job, opening: BaseWorld, numbers: range, count: int = 0) -> Iterator[Played]:
    """Plays the fights with those numbers. Each has dice of its own, so it is the same whichever worker plays it."""
    assert opening.fight
    listed = {who: combatant.joined for who, combatant in opening.combatants.items()}
    # The order of joining breaks ties, so every other fight has it the other way round.
    others = zip(reversed(opening.combatants.items()), listed.values(), strict=True)
    mirrored = replace(opening.fight, combatants={who: replace(each, joined=joined) for (who, each), joined in others})
    unstarted = job.coming is not None
    fighters = opening.fighters()
    first_side = {person.id for person in fighters if person.side == fighters[0].side}
    for number in numbers:
        generator = random.Random(f"{job.seed} {count} {number}")
        world = replace(opening, fight=mirrored) if unstarted and number % 2 else opening
        dice = OwnDice(generator, first_side)
        scene = Scene(world, dice, is_kept=False)
        if unstarted:
            job.rules.welcome(scene, list(listed), opening=True)
        on_fall = partial(_weigh_luck, dice, scene, first_side)
        ending = play_out(scene, job.rules, job.targeting, generator.choice, listed, on_fall)
        yield Played(ending, scene.world, dice.luck)


def _work(handle: int) -> None:
    """Plays the job in that open file, until the input ends or nobody reads any more."""
    job = Job(*pickle.loads(os.pread(handle, os.fstat(handle).st_size, 0)))
    openings: dict[int, BaseWorld] = {}
    for batch, line in enumerate(sys.stdin):
        if batch == 1:  # The first figures are waited for. The rest must not slow anything else.
            os.nice(10)
        count, first, last = map(int, line.split())
        if count not in openings:
            openings[count] = opening_position(job, count)
        tally = Tally()
        for fight in play(job, openings[count], range(first, last), count):
            tally.count(*fight)
        print(count, tally.as_line(), flush=True)


if __name__ == "__main__":
    gc.set_threshold(50_000)  # Fights leave next to no cycles to look for.
    _work(int(sys.argv[1]))
