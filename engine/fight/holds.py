"""Who holds whom (T12, T16). What a hold costs, and what breaks it, is each game's own."""

from engine.events import Happened
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say, sayable
from engine.world import NOBODY, BaseWorld, Hold

_CANNOT = {
    "flee": sayable("{who} is held and cannot flee; break tries to get free"),
    "move": sayable("{who} is held and cannot move; break tries to get free"),
}


def holder_of(world: BaseWorld, who: int) -> int:
    """Returns who holds that one: the first of them if there are several, and otherwise NOBODY."""
    for hold in world.fight.holds if world.fight else ():
        if hold.held == who:
            return hold.holder
    return NOBODY


def held_by(world: BaseWorld, holder: int) -> list[int]:
    """Returns all whom that one holds."""
    if world.fight is None:
        return []
    return [hold.held for hold in world.fight.holds if hold.holder == holder]


def check_free(world: BaseWorld, who: int, deed: str) -> None:
    """Refuses a deed to someone who is held."""
    if holder_of(world, who):
        raise Refusal(say(_CANNOT[deed], who=world.people[who].name))


def check_held(world: BaseWorld, who: int) -> None:
    if not holder_of(world, who):
        raise Refusal(say("Nobody holds {who}", who=world.people[who].name))


def take_hold(scene: BaseScene, holder: int, held: int) -> None:
    hold = Hold(holder, held)
    if hold not in scene.fight.holds:
        scene.change_fight(holds=(*scene.fight.holds, hold))
    scene.tell(Happened(holder, "holds", other=held))


def end_hold(scene: BaseScene, holder: int, held: int) -> None:
    """Ends one hold, and tells nobody."""
    scene.change_fight(holds=tuple(hold for hold in scene.fight.holds if hold != Hold(holder, held)))


def struggle(scene: BaseScene, held: int, holder: int, won: bool) -> None:
    """Settles a try to break free."""
    if won:
        end_hold(scene, holder, held)
    scene.tell(Happened(held, "breaks free" if won else "stays held", other=holder))


def let_go(scene: BaseScene, holder: int) -> None:
    """Ends all of that one's holds, and says so."""
    for held in held_by(scene.world, holder):
        end_hold(scene, holder, held)
        scene.tell(Happened(holder, "lets go", other=held))


def end_with_the_fallen(scene: BaseScene, *weakening: str) -> None:
    """Ends the holds of whoever is out or has one of those conditions, and the holds on the dead."""
    for hold in scene.fight.holds:
        holder = scene.people[hold.holder]
        is_weakened = any(condition in holder.conditions for condition in weakening)
        if scene.people[hold.held].dead:
            end_hold(scene, hold.holder, hold.held)
        elif is_weakened or scene.world.is_out(holder):
            let_go(scene, hold.holder)
