"""The plans that the program would make for some fighters, in a few words."""

from engine.dice import DicePort
from engine.scene import Scene
from engine.speech import say
from engine.world import NOBODY, BaseWorld, Person
from referee.game import Game

PLANS_SHOWN = 2


def first_plans(texts: list[str], count: int) -> str:
    """Lists the first plans of so many."""
    plans = ", ".join(texts)
    if count > len(texts):
        return say("{plans} and {count} more", plans=plans, count=count - len(texts))
    return plans


def new_plans(world: BaseWorld, game: Game, pairs: list[tuple[Person, Person]]) -> str:
    """Returns what `retarget` would do with those fighters and their next foes."""
    scene = Scene(world, DicePort())
    texts = []
    for person, foe in pairs[:PLANS_SHOWN]:
        game.rules.retarget(scene, person.id, foe.id)
        before = game.display.intent(world, person).acts
        after = game.display.intent(scene.world, scene.people[person.id]).acts
        changed = next((act for act in after if act not in before), after[0])
        only_the_target_is_new = changed.target and any(act.verb == changed.verb for act in before)
        text = person.name if only_the_target_is_new else f"{person.name} {changed.verb}"
        if changed.target != NOBODY:
            text += f" → {world.people[changed.target].name}"
        texts.append(text)
    return first_plans(texts, len(pairs))
