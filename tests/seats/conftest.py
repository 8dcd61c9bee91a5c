import pytest

from tests.seats.house import House
from tui.ssh import limits


@pytest.fixture
def house(monkeypatch):
    """Opens the door of a Table: `house(table("fusion"))`. Seats wait for nothing unless a test puts the limit back."""
    monkeypatch.setattr(limits, "SECONDS_A_WRONG_CODE", 0)
    monkeypatch.setattr(limits, "COMMANDS_A_SECOND", 1_000_000)
    monkeypatch.setattr(limits, "SHARE_OF_TIME", 1_000)
    made = []

    def make(game, **options):
        made.append(House(game, **options))
        return made[-1]

    yield make
    for each in made:
        each.close()
        assert not [path.read_text() for path in (each.game.data / "reports").glob("*")]


@pytest.fixture
def duel(house, table):
    home = house(table("fusion", dice=None))
    home.game.do("start trio")
    return home
