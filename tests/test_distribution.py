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


def test_minus_is_combine_with_subtraction():
    for spread in (1, 1_000):
        taken = dice_total(2).map(lambda total, spread=spread: total * spread)
        assert dice_total(3).minus(taken) == dice_total(3).combine(taken, sub)


def test_minus_is_exact_where_both_skip_numbers():
    hit_points = dice_total(9).map(lambda total: 200 - 8 * total)
    for times in (4, 6, 8):
        taken = dice_total(6).map(lambda total, times=times: total * times - 3)
        assert hit_points.minus(taken) == hit_points.combine(taken, sub)


def test_shares_keep_their_chances_and_mix_into_the_whole():
    shares = dice_total(2).split(lambda total: total > 9)
    assert shares[True].all_as("high") == {"high": Fraction(6, 36)}
    assert Distribution.mixed([(share, Fraction(1)) for share in shares.values()]) == dice_total(2)
    assert Distribution.mixed([(shares[True], Fraction(1, 3))])[12] == Fraction(1, 108)


def test_only_very_long_chances_are_rounded():
    assert dice_total(30).rounded() == dice_total(30)
    exact = dice_total(60)
    rounded = exact.rounded()
    assert 60 not in rounded
    assert all(abs(rounded.get(total, 0) - chance) < 2e-16 for total, chance in exact.items())


def test_minus_is_exact_with_gaps_and_with_ways_of_many_digits():
    hit_points = dice_total(40).split(lambda total: total % 7 > 0)[True].map(lambda total: total - 100)
    taken = dice_total(6).map(lambda total: total * 2)
    assert hit_points.minus(taken) == hit_points.combine(taken, sub)
