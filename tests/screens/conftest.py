import pytest

from tests.screens.seat import Seat


@pytest.fixture
def seat(tmp_path):
    made = []

    def sit(*argv, size=(80, 24)):
        made.append(Seat(tmp_path / "data", *argv, size=size))
        return made[-1]

    yield sit
    for each in made:
        each.close()
