"""The type checker holds changes of state to the fields that exist."""

import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = """
from engine.scene import BaseScene

def change(scene: BaseScene) -> None:
    scene.change(1, hidden=True)
    scene.change(1, hiden=True)
    scene.change(1, hidden="very")
    scene.change_fight(ruond=2)
    scene.change_combatant(1, cover=[])
    scene.people[1].nonsense
"""


def test_a_misspelt_field_or_a_wrong_value_fails_mypy(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "probe.py").write_text(SOURCE)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", tmp_path / "probe.py"]
    told = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, text=True, timeout=300).stdout
    assert sorted({int(line.split(":")[1]) for line in told.splitlines() if ": error:" in line}) == [6, 7, 8, 9, 10]
