from fractions import Fraction
from itertools import product
from operator import sub

from engine.odds import Distribution, dice_total


def test_a_total_of_dice_counts_every_throw():
    assert dice_total(3) == Distribution.uniform(map(sum, product(range(1, 7), repeat=3)))
    assert dice_total(0) == {0: 1}


def test_map_merges_results_that_become_equal():
    assert dice_total(1).map(lambda face: face > 4) == {False: Fraction(2, 3), True: Fraction(1, 3)}


def test_then_weighs_branches_with_different_totals():
    rolled = Distribution.weighted([(0, 1), (1, 2), (2, 1), (3, 0)]).then(dice_total)
    assert rolled[0] == Fraction(1, 4)
    assert rolled[2] == Fraction(1, 2) / 6 + Fraction(1, 4) / 36
    assert max(rolled) == 12
    assert sum(rolled.values()) == 1


def test_combine_chance_and_mean():
    lead = dice_total(1).combine(dice_total(1), sub)
    assert lead.chance(lambda points: points > 0) == Fraction(15, 36)
    assert lead.mean(abs) == Fraction(70, 36)
