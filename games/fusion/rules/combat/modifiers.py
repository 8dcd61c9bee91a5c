"""All that makes a declared action harder or easier: any action (F13), a shot (F16 to F22) and a blow (F24).

Play, the odds, the previews and the tactics all take their grades from here.
"""

from functools import lru_cache
from math import ceil

from engine import effects
from engine.effects import Figure
from engine.fight import holds, places
from engine.modifiers import Modifier
from games.fusion.rules.arms import Armed
from games.fusion.rules.body import Part
from games.fusion.rules.combat.actions import armed_for, live_actions, parts_of
from games.fusion.rules.combat.guards import guard_actions
from games.fusion.rules.modifiers import for_any_roll
from games.fusion.rules.sheet import House
from games.fusion.rules.sources import due_to
from games.fusion.rules.state import BYSTANDER, ActionKind, Character, Declared, FusionWorld

WEAKNESSES = {"prone": 1, "dazed": 1, "unaware": 2, "held": 2, "bound": 3, "immobile": 3, "unconscious": 3}
"""The grades by which each condition makes someone easier to strike."""
MOST_MOVING = 2
"""The most grades that a target's movement or dodge can cost a shot."""
_LOW_COVER = 50
_COVER_LEVELS = (50, 75, 90)
_FIGURES: dict[ActionKind, Figure] = {"attack": "attack", "dodge": "defense", "parry": "defense"}
"""Which figure of an effect counts on each kind of action. On any other, that for checks does."""
_NO_PARTS: frozenset[Part] = frozenset()


def for_action(world: FusionWorld, person: Character, action: Declared, armed: Armed | None = None) -> list[Modifier]:
    """Returns the grades that come from the actor. `armed` saves looking up what an attack is made with."""
    assert world.fight
    combatant = world.fight.combatants[person.id]
    if not person.wounds:
        parts = _NO_PARTS  # Then it makes no difference which are used.
    elif armed and not action.options.using:
        parts = armed.parts
    else:
        parts = parts_of(world.house, person, action)
    figure = _FIGURES.get(action.kind, "check")
    modifiers = for_any_roll(person, figure, parts, action.options, combatant.hurt_this_round)
    if len(combatant.actions) > 1:
        count = len(live_actions(world, person))
        if count > 1:
            modifiers.insert(0, due_to("actions", 1 - count, str(count)))
    return modifiers


def for_blow(world: FusionWorld, target: Character, is_guarded: bool) -> list[Modifier]:
    """Returns what the target's weakness adds to a melee attack. Only the greatest counts."""
    best = None if is_guarded else due_to("undefended", 1)
    states = list(target.conditions)
    if target.effects and effects.is_helpless(target.effects):
        states.append("dazed")
    if world.fight and world.fight.holds and holds.holder_of(world, target.id):
        states.append("held")
    for state in reversed(states):  # Of two that are as great, the earlier is named.
        if state in WEAKNESSES and (best is None or WEAKNESSES[state] >= best.value):
            best = due_to("weakened", WEAKNESSES[state], state)
    return [best] if best else []


def for_guard(world: FusionWorld, person: Character, action: Declared, attacker: Character) -> list[Modifier]:
    """Returns the grades on a guard that is not yet judged. The attacker's weakness counts if it is the target."""
    modifiers = for_action(world, person, action)
    if action.target == attacker.id:
        modifiers += for_blow(world, attacker, is_guarded=bool(guard_actions(world, attacker)))
    return modifiers


def for_shot(
    world: FusionWorld, shooter: Character, action: Declared, armed: Armed, dodged: int = 0, shot: int = 0
) -> list[Modifier]:
    """Returns what the circumstances add to a shot or a throw, at a target whose dodge has `dodged` net sixes."""
    assert world.fight
    combatants = world.fight.combatants
    target = combatants.get(action.target, BYSTANDER)
    distance = places.distance(world, shooter.id, action.target)
    moving = action.moving or int(target.is_moving)
    cover, in_the_way = cover_against(world, shooter.id, action.target) if world.fight.map else (target.cover, 0)
    modifiers = [*for_circumstances(world.house, armed, action.shots, cover, distance, moving, dodged)]
    if in_the_way:
        modifiers.append(due_to("in the way", -in_the_way))
    has_aimed = combatants[shooter.id].aimed_at == action.target
    if has_aimed and shot == 0 and _is_first_shooting(world, shooter, action):
        modifiers.append(due_to("aim", 1))
    return modifiers


def cover_against(world: FusionWorld, shooter: int, target: int) -> tuple[int, int]:
    """Returns the percent of the target that is in cover, and how many fighters stand in the way (M4)."""
    given = world.combatants.get(target, BYSTANDER).cover
    obstruction = places.obstruction(world, shooter, target)
    return max(given, _LOW_COVER) if obstruction.cover else given, obstruction.fighters


@lru_cache(maxsize=4096)
def for_circumstances(
    house: House, armed: Armed, shots: int, cover: int, distance: float | None, moving: int = 0, dodged: int = 0
) -> tuple[Modifier, ...]:
    """Returns the part of `for_shot` that follows from plain figures, without a look at the fight."""
    weapon = armed.weapon
    modifiers = []
    if cover >= _COVER_LEVELS[0]:
        modifiers.append(due_to("cover", -_cover_grades(cover), str(cover)))
    is_evading = moving or dodged
    if is_evading:
        modifiers.append(_for_evasion(moving, dodged))
    if distance is not None:
        if weapon.point_blank and distance <= weapon.point_blank and not is_evading:
            modifiers.append(due_to("point blank", 1))
        grades = _range_grades(house, distance, weapon.range)
        if grades:
            modifiers.append(due_to("range", -grades, f"{distance:g}"))
    if armed.strength_lacking:
        modifiers.append(due_to("strength", -armed.strength_lacking, str(weapon.strength)))
    if shots > 1:
        modifiers.append(due_to("shots", 1 - shots, str(shots)))
    return tuple(modifiers)


def _cover_grades(percent: int) -> int:
    return sum(percent >= level for level in _COVER_LEVELS)


def _for_evasion(moving: int, dodged: int) -> Modifier:
    """Returns the greater of the target's movement and its dodge."""
    dodging = min(dodged, MOST_MOVING)
    return due_to("dodge", -dodging) if dodging > moving else due_to("moving", -moving)


def _range_grades(house: House, distance: float, weapon_range: float) -> int:
    if not weapon_range:
        return 0
    multiples_beyond = max(0, ceil(round(distance / weapon_range, 9)) - 1)
    if house.range_steps == "doubling":
        return multiples_beyond.bit_length()
    return multiples_beyond


def _is_first_shooting(world: FusionWorld, shooter: Character, action: Declared) -> bool:
    for _, earlier in live_actions(world, shooter):
        armed = armed_for(world.house, shooter, earlier)
        if armed and not armed.melee:
            return earlier is action
    return False
