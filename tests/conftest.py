import os

import pytest
from hypothesis import HealthCheck, settings

from tests.table import Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def apart_from_the_user(tmp_path, monkeypatch):
    """No test reaches the real data directory, and none but those that start the program waits for the disk."""
    monkeypatch.setenv("HOLMGANG_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    for name in ("NO_COLOR", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(os, "fsync", lambda handle: None)


@pytest.fixture
def table(tmp_path):
    """Makes a Table: `table("fusion", {"Anna.wounds.head": 4}, healing="calendar")`."""
    made = []

    def make(campaign, sheets=None, dice="table", seed=1, **options):
        made.append(Table(tmp_path / f"table{len(made)}", campaign, sheets or {}, options, dice, seed))
        return made[-1]

    yield make
    for each in made:
        each.close()
