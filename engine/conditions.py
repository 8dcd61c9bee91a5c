"""Conditions such as prone or muddy, and how they run out."""

from engine.scene import AnyScene
from engine.world import DEAD


def impose(scene: AnyScene, who: int, condition: str, rounds: int = 0) -> None:
    others = {} if condition == DEAD else scene.people[who].conditions
    scene.change(who, conditions={**others, condition: rounds})


def lift(scene: AnyScene, who: int, *conditions: str) -> None:
    held = scene.people[who].conditions
    if any(condition in held for condition in conditions):
        scene.change(who, conditions={name: left for name, left in held.items() if name not in conditions})


def count_down(scene: AnyScene) -> None:
    """At a round's end."""
    for person in scene.world.fighters():
        for condition, left in person.conditions.items():
            if left == 1:
                lift(scene, person.id, condition)
                scene.note("condition ends", person.id, condition=condition)
            elif left:
                impose(scene, person.id, condition, left - 1)
