"""Paying for a spell (U37)."""

from msgspec.structs import replace

from games.gurps4.rules import figures
from games.gurps4.rules.injury import suffering
from games.gurps4.rules.state import FourthScene
from games.gurps_common.success import Outcome


def price_of(outcome: Outcome, cost: int) -> int:
    """Returns what a casting that came out so has cost."""
    if outcome == "critical success":
        return 0
    return min(1, cost) if outcome == "failure" else cost


def pay(scene: FourthScene, who: int, energy: int) -> None:
    """Takes energy from the reserve, and what that lacks from fatigue points."""
    caster = scene.people[who]
    from_the_reserve = min(energy, figures.reserve_left(caster))
    if from_the_reserve:
        scene.change(who, magic=replace(caster.magic, reserve_spent=caster.magic.reserve_spent + from_the_reserve))
    if energy > from_the_reserve:
        suffering.tire(scene, who, energy - from_the_reserve)
