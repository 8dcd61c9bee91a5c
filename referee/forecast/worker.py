"""Plays batches of a forecast's fights: a line of input asks for one, and a line of output sums it up."""

import gc
import io
import json
import os
import pickle
import random
import sys
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.dice import Dice, DicePort, Question, showing
from engine.fight import doors, lifecycle, progress
from engine.fight.playout import Ending, play_out
from engine.refusal import Refusal
from engine.rules import BaseRules
from engine.scene import BaseScene, Scene
from engine.world import PARTY, Arrival, BaseWorld, Encounter, Person

DRAW = ""
"""Stands for the winning side where there is none."""
TOOK_PART = ""
"""Stands for a harm, to count the fights that someone was in."""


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


class OwnDice(DicePort):
    """Draws faces a batch at a time, which is several times faster than one by one."""

    _FACES = bytes(ord("1") + byte % 6 for byte in range(256))
    _UNEVEN = bytes(range(252, 256))
    """The bytes that are thrown away, since they would favor the low faces."""

    def __init__(self, generator: random.Random) -> None:
        self._generator = generator
        self._drawn = io.StringIO()

    def _draw_more(self, count: int) -> str:
        self._drawn = io.StringIO(self._generator.randbytes(1024).translate(self._FACES, self._UNEVEN).decode())
        return self._drawn.read(count)

    def throw(self, count: int) -> Dice:
        faces = self._drawn.read(count)
        if len(faces) < count:
            faces = self._draw_more(count)
        return Dice(faces, faces.count("6"), faces.count("1"))

    def roll(self, question: Question) -> Dice:
        faces = self._drawn.read(question.count)
        return showing(faces if len(faces) == question.count else self._draw_more(question.count))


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


def play(job: Job, opening: BaseWorld, numbers: range, count: int = 0) -> Iterator[tuple[Ending, BaseWorld]]:
    """Plays the fights with those numbers. Each has dice of its own, so it is the same whichever worker plays it."""
    assert opening.fight
    listed = {who: combatant.joined for who, combatant in opening.combatants.items()}
    # The order of joining breaks ties, so every other fight has it the other way round.
    others = zip(reversed(opening.combatants.items()), listed.values(), strict=True)
    mirrored = replace(opening.fight, combatants={who: replace(each, joined=joined) for (who, each), joined in others})
    unstarted = job.coming is not None
    for number in numbers:
        generator = random.Random(f"{job.seed} {count} {number}")
        world = replace(opening, fight=mirrored) if unstarted and number % 2 else opening
        scene = Scene(world, OwnDice(generator), is_kept=False)
        if unstarted:
            job.rules.welcome(scene, list(listed), opening=True)
        yield play_out(scene, job.rules, job.targeting, generator.choice, listed), scene.world


def _summed(job: Job, opening: BaseWorld, numbers: range, count: int) -> str:
    """Plays a batch, and returns its sums as a line of JSON."""
    wins: Counter[str] = Counter()
    rounds: Counter[int] = Counter()
    harm: Counter[tuple[str, str, str]] = Counter()
    deaths = 0
    for ending, world in play(job, opening, numbers, count):
        wins[ending.winner or DRAW] += 1
        rounds[ending.rounds] += 1
        people = [(world.people[who], suffered) for who, suffered in ending.harm.items()]
        for person, suffered in people:
            for each in (*suffered, TOOK_PART):
                harm[person.name, person.kind, each] += 1
        deaths += any(person.side == PARTY and person.dead for person, _ in people)
    return json.dumps([count, wins, list(rounds.items()), list(harm.items()), deaths])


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
        print(_summed(job, openings[count], range(first, last), count), flush=True)


if __name__ == "__main__":
    gc.set_threshold(50_000)  # Fights leave next to no cycles to look for.
    _work(int(sys.argv[1]))
