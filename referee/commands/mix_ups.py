"""Warning the GM who brings in a stock kind, and may have meant a character of their own with a like name."""

from collections.abc import Iterable

from campaigns.sheets import roster
from engine.events import Written
from engine.scene import BaseScene
from engine.speech import say
from engine.text import listed
from engine.world import BaseWorld, Entrant


def mix_ups(world: BaseWorld, entrants: Iterable[Entrant]) -> list[str]:
    """Returns a warning for each such kind, unless that character comes too."""
    coming = dict.fromkeys(entrant.name for entrant in entrants)
    warnings = []
    for name in coming:
        if left_behind := [own for own in roster.mistaken_for(world, name) if own not in coming]:
            warnings.append(say("{kind} is the stock kind, not your {own}", kind=name, own=listed(left_behind, "or")))
    return warnings


def warn_of_mix_ups(scene: BaseScene, entrants: Iterable[Entrant]) -> None:
    for warning in mix_ups(scene.world, entrants):
        scene.tell(Written("aside", warning, audience="gm"))
