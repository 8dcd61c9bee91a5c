"""Who holds whom (T12, T16). What a hold costs, and what breaks it, is each game's own."""

from engine.events import Happened
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.world import NOBODY, BaseWorld, Hold


def holder_of(world: BaseWorld, who: int) -> int:
    """The first of them, if there are several."""
    for hold in world.fight.holds if world.fight else ():
        if hold.held == who:
            return hold.holder
    return NOBODY


def held_by(world: BaseWorld, holder: int) -> list[int]:
    return [hold.held for hold in world.fight.holds if hold.holder == holder] if world.fight else []


def check_free(world: BaseWorld, who: int, deed: str) -> None:
    if holder_of(world, who):
        raise Refusal(f"{world.people[who].name} is held and cannot {deed}; break tries to get free")


def check_held(world: BaseWorld, who: int) -> None:
    if not holder_of(world, who):
        raise Refusal(f"Nobody holds {world.people[who].name}")


def take_hold(scene: BaseScene, holder: int, held: int) -> None:
    scene.change_fight(holds=tuple(dict.fromkeys((*scene.fight.holds, Hold(holder, held)))))
    scene.tell(Happened(holder, "holds", other=held))


def end_hold(scene: BaseScene, holder: int, held: int) -> None:
    scene.change_fight(holds=tuple(hold for hold in scene.fight.holds if hold != Hold(holder, held)))


def struggle(scene: BaseScene, held: int, holder: int, won: bool) -> None:
    if won:
        end_hold(scene, holder, held)
    scene.tell(Happened(held, "breaks free" if won else "stays held", other=holder))


def let_go(scene: BaseScene, holder: int) -> None:
    for held in held_by(scene.world, holder):
        end_hold(scene, holder, held)
        scene.tell(Happened(holder, "lets go", other=held))


def end_with_the_fallen(scene: BaseScene, *weakening: str) -> None:
    """A holder lets go when out, or with one of those conditions. Nobody holds the dead."""
    for hold in scene.fight.holds:
        holder = scene.people[hold.holder]
        if scene.people[hold.held].dead:
            end_hold(scene, hold.holder, hold.held)
        elif scene.world.is_out(holder) or not holder.conditions.keys().isdisjoint(weakening):
            let_go(scene, hold.holder)
