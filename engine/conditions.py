"""Conditions such as prone or muddy, and how they run out."""

from engine.events import ConditionEnded
from engine.scene import BaseScene
from engine.world import DEAD, BaseWorld, Until


def impose(scene: BaseScene, who: int, condition: str, rounds: int = 0) -> None:
    """It replaces any duration that the condition had."""
    others = {} if condition == DEAD else scene.people[who].conditions
    scene.change(who, conditions={**others, condition: rounds})
    _forget_until(scene, who, (condition,))


def lift(scene: BaseScene, who: int, *conditions: str) -> None:
    held = scene.people[who].conditions
    if held and not held.keys().isdisjoint(conditions):
        scene.change(who, conditions={name: left for name, left in held.items() if name not in conditions})
        _forget_until(scene, who, conditions)


def end(scene: BaseScene, who: int, condition: str) -> None:
    """Lifts it and says so, if they have it."""
    if condition in scene.people[who].conditions:
        lift(scene, who, condition)
        scene.tell(ConditionEnded(who, condition))


def _forget_until(scene: BaseScene, who: int, conditions: tuple[str, ...]) -> None:
    if (fight := scene.world.fight) and fight.until:
        scene.change_fight(until=tuple(u for u in fight.until if u.who != who or u.condition not in conditions))


def count_down(scene: BaseScene) -> None:
    """At a round's end."""
    for who in scene.combatants:
        for condition, left in scene.people[who].conditions.items():
            if left == 1:
                end(scene, who, condition)
            elif left:
                impose(scene, who, condition, left - 1)


def last_until(scene: BaseScene, who: int, condition: str, turn_of: int) -> None:
    """T7, for a condition that has just been imposed."""
    scene.change_fight(until=(*scene.fight.until, Until(who, condition, turn_of)))


def is_timed(world: BaseWorld, who: int, condition: str) -> bool:
    """Whether the GM has said when it ends."""
    until = world.fight.until if world.fight else ()
    return bool(world.people[who].conditions.get(condition)) or any(
        (each.who, each.condition) == (who, condition) for each in until
    )


def turn_begins(scene: BaseScene, who: int) -> None:
    for each in scene.fight.until:
        if each.turn_of == who:
            end(scene, each.who, each.condition)


def end_with_the_fallen(scene: BaseScene) -> None:
    """Ends those that wait for the turn of someone who will have none."""
    for each in scene.fight.until:
        person = scene.world.fighter(each.turn_of)
        if person is None or scene.world.is_out(person):
            end(scene, each.who, each.condition)
