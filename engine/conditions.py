"""Conditions such as prone or muddy, and how they run out."""

from engine.events import ConditionEnded
from engine.scene import BaseScene
from engine.world import DEAD, BaseWorld, Until


def impose(scene: BaseScene, who: int, condition: str, rounds: int = 0) -> None:
    """Gives someone a condition, in place of any duration that it had. Death ends all the others."""
    if condition == DEAD:
        scene.change(who, conditions={DEAD: rounds}, effects={})
    else:
        scene.change(who, conditions={**scene.people[who].conditions, condition: rounds})
    _forget_until(scene, who, (condition,))


def lift(scene: BaseScene, who: int, *conditions: str) -> None:
    """Takes those conditions off someone, with their effects, and tells nobody."""
    person = scene.people[who]
    if not person.conditions or person.conditions.keys().isdisjoint(conditions):
        return
    scene.change(
        who,
        conditions={name: rounds for name, rounds in person.conditions.items() if name not in conditions},
        effects={name: effect for name, effect in person.effects.items() if name not in conditions},
    )
    _forget_until(scene, who, conditions)


def end(scene: BaseScene, who: int, condition: str) -> None:
    """Lifts a condition and says so, if they have it."""
    if condition in scene.people[who].conditions:
        effect = scene.people[who].effects.get(condition)
        lift(scene, who, condition)
        scene.tell(ConditionEnded(who, condition, effect if effect and effect.is_spell else None))


def _forget_until(scene: BaseScene, who: int, conditions: tuple[str, ...]) -> None:
    fight = scene.world.fight
    if fight and fight.until:
        others = (each for each in fight.until if each.who != who or each.condition not in conditions)
        scene.change_fight(until=tuple(others))


def count_down(scene: BaseScene) -> None:
    """Takes a round off each condition that lasts for rounds, at a round's end."""
    for who in scene.combatants:
        for condition, rounds in scene.people[who].conditions.items():
            if rounds == 1:
                end(scene, who, condition)
            elif rounds:
                impose(scene, who, condition, rounds - 1)


def last_until(scene: BaseScene, who: int, condition: str, turn_of: int) -> None:
    """Makes a condition that has just been imposed end when someone's next turn begins (T7)."""
    scene.change_fight(until=(*scene.fight.until, Until(who, condition, turn_of)))


def is_timed(world: BaseWorld, who: int, condition: str) -> bool:
    """Whether the GM has said in which round or turn a condition ends."""
    if world.people[who].conditions.get(condition):
        return True
    until = world.fight.until if world.fight else ()
    return any(each.who == who and each.condition == condition for each in until)


def turn_begins(scene: BaseScene, who: int) -> None:
    """Ends the conditions that last until that one's turn."""
    for each in scene.fight.until:
        if each.turn_of == who:
            end(scene, each.who, each.condition)


def end_with_the_fallen(scene: BaseScene) -> None:
    """Ends the conditions that wait for the turn of someone who will have none."""
    for each in scene.fight.until:
        person = scene.world.fighter(each.turn_of)
        if person is None or scene.world.is_out(person):
            end(scene, each.who, each.condition)
