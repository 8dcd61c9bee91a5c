"""Plays a share of a forecast's fights, a line of output for each. It ends when nobody reads any more."""

import json
import os
import pickle
import random
import sys
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.sheets.encounters import arrivals
from campaigns.sheets.games import part_of
from campaigns.sheets.sheet_format import format_of
from engine.dice import Dice, PlainDice, Request, showing
from engine.fight import lifecycle
from engine.fight.playout import Ending, play_out
from engine.refusal import Refusal
from engine.scene import Scene
from engine.world import AnyWorld, Encounter


class Order(NamedTuple):
    position: AnyWorld
    unstarted: bool
    targeting: str
    seed: int
    numbers: range


class OwnDice(PlainDice):
    """Draws faces a batch at a time, which is several times faster than one by one."""

    _FACES, _UNEVEN = (b"123456" * 43)[:256], bytes(range(252, 256))

    def __init__(self, generator: random.Random) -> None:
        self._generator, self._drawn = generator, ""

    def roll(self, request: Request) -> Dice:
        while len(self._drawn) < request.count:
            self._drawn += self._generator.randbytes(256).translate(self._FACES, self._UNEVEN).decode()
        faces, self._drawn = self._drawn[: request.count], self._drawn[request.count :]
        return showing(faces)


def opening_position(world: AnyWorld, encounter: Encounter | None) -> AnyWorld:
    """The running fight, or the encounter just before its first roll, with nobody else in the world."""
    rules, scene = part_of("rulebook", world.rules), Scene(world, PlainDice())
    if encounter:
        if world.fight:
            lifecycle.end(scene, rules)
        lifecycle.assemble(
            scene, rules, encounter.name, arrivals(scene.world, format_of(world.rules), encounter.entrants), False
        )
    if len(lifecycle.standing_sides(scene.world, rules)) < 2:
        raise Refusal("A forecast needs two sides that can fight")
    return replace(scene.world, people={person.id: person for person in scene.world.fighters()})


def play(order: Order) -> Iterator[Ending]:
    position = order.position
    rules = part_of("rulebook", position.rules)
    tactics, listed = rules.tactics(), {person.id: person.joined for person in position.fighters()}
    # The order of joining breaks ties, so every other fight has it the other way round.
    mirrored = {
        who: replace(position.people[who], joined=joined)
        for who, joined in zip(listed, reversed(listed.values()), strict=True)
    }
    for number in order.numbers:
        generator = random.Random(f"{order.seed} {number}")
        world = replace(position, people=mirrored) if order.unstarted and number % 2 else position
        scene = Scene(world, OwnDice(generator))
        if order.unstarted:
            rules.welcome(scene, list(listed), opening=True)
        yield play_out(scene, rules, tactics, order.targeting, generator.choice, lambda person: listed[person.id])


if __name__ == "__main__":
    os.nice(10)
    for ending in play(Order(*pickle.load(sys.stdin.buffer))):
        harm = [(name, each) for name, all_of_it in ending.harm.items() for each in all_of_it]
        print(json.dumps([ending.winner, ending.rounds, harm]), flush=True)
