"""Moving (T2) and fleeing (T13), and what they mean for reach and for being shot at."""

from collections.abc import Sequence

from engine.dice import DicePort
from engine.events import Happened
from engine.fight import holds, lifecycle, places
from engine.scene import Scene
from games.fusion.rules.body import hindrance
from games.fusion.rules.combat.actions import armed_for, is_possible, live_actions, locked_actions
from games.fusion.rules.events import Occurred
from games.fusion.rules.state import Character, Declared, FusionScene, FusionWorld

STRIDE = 20
MOVING_BEYOND = 5


def stride(person: Character) -> int:
    return STRIDE // 2 if hindrance(max(person.points("right_leg"), person.points("left_leg"))) else STRIDE


def _moves(actions: Sequence[Declared]) -> Declared | None:
    return next((action for action in actions if action.kind == "move"), None)


def cannot_reach(world: FusionWorld, person: Character, actions: Sequence[Declared], action: Declared) -> bool:
    """Whether a melee attack among `actions` will be out of reach, unless its target comes nearer of its own accord."""
    if not (action.kind == "attack" and places.is_out_of_reach(world, person.id, action.target)):
        return False
    armed, own = armed_for(world.house, person, action), _moves(actions)
    if not (armed and armed.melee):
        return False
    if own is None:
        return True
    there = places.reached(world, person.id, own.target, own.place, stride(person))
    return abs(there - (places.place_of(world, action.target) or 0)) > places.REACH and not is_coming(
        world, action.target
    )


def is_coming(world: FusionWorld, who: int) -> bool:
    return who in world.combatants and _moves(world.combatants[who].actions) is not None


def make_moves(scene: FusionScene, movers: Sequence[int]) -> None:
    for who in movers:
        for _, action in live_actions(scene.world, scene.people[who]):
            if action.kind in ("move", "flee") and is_possible(scene.world, scene.people[who], action):
                fleeing, most = action.kind == "flee", stride(scene.people[who])
                covered = 0 if fleeing else places.walk(scene, who, action.target, action.place, most)
                scene.change_combatant(who, is_moving=fleeing or covered > MOVING_BEYOND)
                if fleeing or covered:
                    holds.let_go(scene, who)
                if covered and scene.combatants[who].cover:
                    scene.tell(Occurred(who, "keeps cover", audience="gm"))


def after_moves(world: FusionWorld, *people: int) -> FusionWorld:
    """As it will be once those have made the moves that they have declared."""
    combatants = world.combatants
    movers = [w for w in people if w in combatants and any(a.kind in ("move", "flee") for a in combatants[w].actions)]
    if not movers or (world.fight and world.fight.locked):
        return world
    scene = Scene(world, DicePort())
    make_moves(scene, sorted(movers, key=lambda who: combatants[who].joined))
    return scene.world


def has_arrived(world: FusionWorld, person: Character, action: Declared) -> bool:
    return places.reached(world, person.id, action.target, action.place, STRIDE) == places.place_of(world, person.id)


def let_the_fleeing_go(scene: FusionScene) -> None:
    """At the round's end."""
    for who in [who for who, combatant in scene.combatants.items() if combatant.is_moving]:
        fleeing = any(action.kind == "flee" for _, action in locked_actions(scene.combatants[who]))
        if fleeing and not (scene.world.is_out(scene.people[who]) or holds.holder_of(scene.world, who)):
            scene.tell(Happened(who, "flees"))
            lifecycle.leave(scene, who, fled=True)
