"""Opening and shutting the doors of a map (M5). What each costs in time is the game's own."""

from engine.events import DoorMoved
from engine.fight import places
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say
from engine.world import BaseWorld, Spot

VERBS = ("open", "shut")


def why_not(world: BaseWorld, who: int, verb: str, door: Spot, standing_at: Spot | None = None) -> str:
    """Returns why someone cannot open or shut the door, from where they stand or will, or else nothing."""
    here = standing_at or places.place_of(world, who)
    name = world.people[who].name
    is_open = places.geometry(world).is_door_open(door)
    if is_open is None:
        return say("There is no door at {hex}", hex=door)
    if is_open and verb == "open":
        return say("The door at {hex} is open already", hex=door)
    if not is_open and verb == "shut":
        return say("The door at {hex} is shut already", hex=door)
    if here is None or places.geometry(world).between(here, door) > 1:
        return say("{who} is not next to the door at {hex}", who=name, hex=door)
    for other in world.combatants:
        if (here if other == who else places.place_of(world, other)) == door:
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
