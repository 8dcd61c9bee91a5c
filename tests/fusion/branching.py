"""Every way that the dice can fall, played through the real rules. Both games' odds are checked against this."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

from engine.dice import DicePort, Unanswered, showing
from engine.scene import Scene

WHAT_MATTERS = {
    "sixes": lambda dice: (dice.sixes, dice.ones),
    "total": lambda dice: dice.total,
    "faces": lambda dice: "".join(sorted(dice.faces)),
}


class Scripted(DicePort):
    def __init__(self, throws):
        self._throws = iter(throws)

    def roll(self, question):
        return next(self._throws, None) or super().roll(question)


@cache
def all_throws(count, reading):
    """One throw for each that a player could report differently, with its chance."""
    groups = defaultdict(list)
    for faces in product("123456", repeat=count):
        dice = showing("".join(faces))
        groups[WHAT_MATTERS[reading](dice)].append(dice)
    return [(group[0], Fraction(len(group), 6**count)) for group in groups.values()]


def chances(world, run, throws_for=lambda question: all_throws(question.count, question.read_as)):
    """The chance of each value that `run(scene)` can return."""
    results, open_paths = Counter(), [((), Fraction(1))]
    while open_paths:
        throws, chance = open_paths.pop()
        try:
            results[run(Scene(world, Scripted(throws)))] += chance
        except Unanswered as need:
            open_paths += [((*throws, dice), chance * share) for dice, share in throws_for(need.question)]
    assert sum(results.values()) == 1
    return results


def summed(results):
    """From outcomes of (landed, fumbled, damage, out) to the shape of `Odds`."""
    damage = Counter()
    for outcome, chance in results.items():
        damage[outcome[2]] += chance
    landed, fumbled, out = (sum(chance for outcome, chance in results.items() if outcome[i]) for i in (0, 1, 3))
    return landed, fumbled, dict(damage), out
