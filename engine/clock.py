"""The campaign clock."""

from datetime import timedelta

from engine import limits
from engine.refusal import Refusal
from engine.scene import BaseScene

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY


def move_clock(scene: BaseScene, seconds: int) -> None:
    """Moves the campaign clock forward, and nothing else."""
    later = scene.world.clock + timedelta(seconds=seconds)
    if later.year > limits.LAST_YEAR:
        raise Refusal(f"The clock stops at the year {limits.LAST_YEAR}; set it back under options")
    scene.change_world(clock=later)
