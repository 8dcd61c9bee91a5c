"""Opening and shutting the doors of a map (M5). What each costs in time is the game's own."""

from engine.events import DoorMoved
from engine.fight import places
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say
from engine.world import BaseWorld, Spot

VERBS = ("open", "shut")


def is_next_to(world: BaseWorld, spot: Spot | None, door: Spot) -> bool:
    """Whether the door, or any leaf of a double one, can be reached from there."""
    space = places.geometry(world)
    if spot is None or space.is_door_open(door) is None:
        return False
    return any(space.between(spot, leaf) <= 1 for leaf in space.leaves_of(door))


def _too_far(world: BaseWorld, who: int, door: Spot) -> str:
    """Says that someone is not next to a door, and where to go if there is a way to it."""
    slots = {"who": world.people[who].name, "hex": door}
    here = places.place_of(world, who)
    near = None if here is None else places.geometry(world).threshold(here, door)
    if near is None:
        return say("{who} is not next to the door at {hex}", **slots)
    return say("{who} is not next to the door at {hex}; go {near} first", near=near, **slots)


def why_not(world: BaseWorld, who: int, verb: str, door: Spot, standing_at: Spot | None = None) -> str:
    """Returns why someone cannot open or shut the door, from where they stand or will, or else nothing."""
    here = standing_at or places.place_of(world, who)
    is_open = places.geometry(world).is_door_open(door)
    if is_open is None:
        return say("There is no door at {hex}", hex=door)
    if is_open and verb == "open":
        return say("The door at {hex} is open already", hex=door)
    if not is_open and verb == "shut":
        return say("The door at {hex} is shut already", hex=door)
    if not is_next_to(world, here, door):
        return _too_far(world, who, door)
    leaves = places.geometry(world).leaves_of(door)
    for other in world.combatants:
        if (here if other == who else places.place_of(world, other)) in leaves:
            return say("{who} is in the doorway", who=world.people[other].name)
    return ""


def check(world: BaseWorld, who: int, verb: str, door: Spot, standing_at: Spot | None = None) -> None:
    if reason := why_not(world, who, verb, door, standing_at):
        raise Refusal(reason)


def use(scene: BaseScene, who: int, verb: str, door: Spot) -> None:
    """Opens or shuts a door, or tells that this can no longer be done."""
    opens = verb == "open"
    if why_not(scene.world, who, verb, door):
        scene.tell(DoorMoved(who, str(door), opens, fails=True))
        return
    scene.change_fight(map=places.geometry(scene.world).map_with_door(door, opens))
    scene.tell(DoorMoved(who, str(door), opens))


def open_between_everyone(scene: BaseScene) -> None:
    """Opens the doors that keep any two fighters apart, for a fight that plays itself and so would open none."""
    spots = [spot for who in scene.world.standing() if (spot := places.place_of(scene.world, who)) is not None]
    for spot in spots[1:]:
        for door in places.geometry(scene.world).shut_doors_between(spots[0], spot):
            scene.change_fight(map=places.geometry(scene.world).map_with_door(door, is_open=True))


def in_words(verb: str, door: Spot) -> str:
    """Returns the deed as a plan."""
    return say("open {hex}", hex=door) if verb == "open" else say("shut {hex}", hex=door)
