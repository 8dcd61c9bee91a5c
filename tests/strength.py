"""How hard a seeded test tries: a little in every run, and at full strength under the `slow` mark."""

import pytest


def seeds(quick, in_all):
    """Runs a test with each of `in_all` seeds, of which all but the first `quick` are slow."""
    slow = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, in_all)]
    return pytest.mark.parametrize("seed", [*range(quick), *slow])


def amounts(name, quick, full):
    """Runs a test with a small amount of work under that name, and as a slow test with the full amount."""
    return pytest.mark.parametrize(name, [quick, pytest.param(full, marks=pytest.mark.slow)])
