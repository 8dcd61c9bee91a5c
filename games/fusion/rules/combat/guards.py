"""Which of someone's actions defend them: a dodge against shots (F19), and their guard in melee (F24)."""

from games.fusion.rules.combat.actions import Numbered, armed_for, is_possible, live_actions, locked_actions
from games.fusion.rules.state import Character, Declared, FusionWorld

_DEFENSELESS = frozenset({"unaware", "bound", "immobile", "unconscious", "dead"})


def guard_actions(world: FusionWorld, person: Character, with_late: bool = False) -> list[Numbered]:
    """Returns the first melee attack, the parry and the dodge, as far as they are in force.

    A late defense is in force once it is judged. `with_late` counts it beforehand too.
    """
    fight = world.fight
    if fight is None or person.id not in fight.combatants or person.id in fight.surrendered:
        return []
    if not _DEFENSELESS.isdisjoint(person.conditions):
        return []
    actions = locked_actions(fight.combatants[person.id]) if fight.locked else live_actions(world, person)
    guards = []
    has_struck = False
    for index, action in actions:
        armed = armed_for(world.house, person, action)
        if armed and armed.melee and not has_struck:
            has_struck = True
        elif not action.defends:
            continue
        is_due = with_late or not action.late
        if action.net is not None or (is_due and is_possible(world, person, action, armed)):
            guards.append((index, action))
    return guards


def judged_guard(action: Declared, attacker: int) -> int:
    """Returns what an action that is already judged counts against that attacker."""
    net = action.net or 0
    return net if action.target == attacker else max(0, net - action.weakness)


def dodged(world: FusionWorld, target: Character) -> int:
    """Returns the net sixes of the target's dodge, if one is in force."""
    assert world.fight
    for action in world.fight.combatants[target.id].actions:
        if action.kind == "dodge" and any(action is guarding for _, guarding in guard_actions(world, target)):
            return action.net or 0
    return 0
