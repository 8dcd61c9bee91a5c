"""What a map adds to an attack and to the defense against it: a step, cover, and where it comes from (M4, M6, M7)."""

from engine.fight import facing, places
from engine.fight.geometry import Arc, Walk
from engine.modifiers import Modifier
from games.gurps4.rules import figures
from games.gurps4.rules.state import FourthWorld

_LOW_COVER = -2
_EACH_IN_THE_WAY = -4
_WITH_PERIPHERAL_VISION: dict[Arc, Arc] = {"front": "front", "side": "front", "behind": "side"}


def step_into_reach(world: FourthWorld, who: int, target: int, reach: int) -> Walk | None:
    """Returns the step that brings a target within reach, if one is needed and will do."""
    if not places.has_map(world) or not places.is_out_of_reach(world, who, target, reach):
        return None
    return _step(world, who, target, reach)


def _step(world: FourthWorld, who: int, target: int, reach: int) -> Walk | None:
    if figures.is_grappled(world, world.people[who]):
        return None
    return places.step_into_reach(world, who, target, reach)


def is_beyond_a_step(world: FourthWorld, who: int, target: int, reach: int) -> bool:
    """Whether a melee attack cannot reach the target, even with its step."""
    if not places.is_out_of_reach(world, who, target, reach):
        return False
    return not (places.has_map(world) and _step(world, who, target, reach))


def in_the_line_of_fire(world: FourthWorld, who: int, target: int) -> list[Modifier]:
    obstruction = places.obstruction(world, who, target)
    found = [Modifier("cover", _LOW_COVER)] if obstruction.cover else []
    if obstruction.fighters:
        found.append(Modifier("in the way", _EACH_IN_THE_WAY * obstruction.fighters))
    return found


def arc_as_seen(world: FourthWorld, attacker: int, target: int) -> Arc:
    """Returns from where an attack comes, for the eyes that its target has."""
    has = world.people[target].sheet.has
    if has.all_round_vision:
        return "front"
    arc = facing.arc_of(world, attacker, target)
    return _WITH_PERIPHERAL_VISION[arc] if has.peripheral_vision else arc
