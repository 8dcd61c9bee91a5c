"""The defenses that an attack may meet. Whether a late one is in force depends on who turns out faster."""

from msgspec import Struct

from engine.modifiers import total_of
from engine.odds import Distribution
from games.fusion.rules.combat import melee
from games.fusion.rules.combat.actions import Numbered, pool_of
from games.fusion.rules.combat.guards import guard_actions, judged_guard
from games.fusion.rules.combat.initiative import first_rolled
from games.fusion.rules.combat.modifiers import for_guard
from games.fusion.rules.odds.throws import Result, results_of
from games.fusion.rules.state import Character, Declared, FusionWorld


class Defense(Struct, frozen=True):
    """The net sixes of the target's best guard, which is None if they have none, and of their dodge."""

    guard: int | None = None
    dodged: int = 0


class Meeting(Struct, frozen=True):
    """A defense, with the attack's own sixes if the defense depends on them."""

    defense: Defense
    own_sixes: int | None = None


class _Race(Struct, frozen=True):
    """The defense so far, while the target's guards are added in turn."""

    is_in_time: bool
    """That the target acts no later than the attacker, so that a late defense counts."""
    defense: Defense = Defense()


def meetings(world: FusionWorld, attacker: Character, index: int, target: Character) -> Distribution[Meeting]:
    """Returns what the attack with that index in the declaration may meet."""
    guards = guard_actions(world, target, with_late=True)
    has_late_guard = any(_is_yet_to_come(action) for _, action in guards)
    first = first_rolled(world, attacker)
    combatant = world.combatants[attacker.id]
    if first is None or not has_late_guard or _act_together(world, attacker, target):
        return _defenses(world, target, attacker, guards, None).map(Meeting)
    if combatant.initiative is not None:
        return _defenses(world, target, attacker, guards, combatant.tier).map(Meeting)
    first_index, first_action = first

    def met_at(sixes: int) -> Distribution[Meeting]:
        own_sixes = sixes if first_index == index else None
        return _defenses(world, target, attacker, guards, sixes).map(lambda defense: Meeting(defense, own_sixes))

    return _initiatives(world, attacker, first_action).then(met_at)


def _is_yet_to_come(action: Declared) -> bool:
    return action.late and action.net is None


def _act_together(world: FusionWorld, one: Character, other: Character) -> bool:
    return other.id in melee.melee_targets(world, one) and one.id in melee.melee_targets(world, other)


def _initiatives(world: FusionWorld, person: Character, first: Declared) -> Distribution[int]:
    pool = pool_of(world, person, first)
    assert pool
    return results_of(world.house, first, pool, 0).map(lambda result: result.sixes)


def _defenses(
    world: FusionWorld, target: Character, attacker: Character, guards: list[Numbered], tier: float | None
) -> Distribution[Defense]:
    """Returns the defense against an attacker in that tier. With no tier, late defenses are sure to be in force."""
    combatant = world.combatants[target.id]
    races = Distribution.certain(_Race(is_in_time=tier is None or combatant.tier >= tier))
    deciding = None  # The index of the guard whose dice give the target's initiative, if one's do.
    first = first_rolled(world, target)
    if tier is not None and first and combatant.initiative is None:
        first_index, first_action = first
        if first_index in dict(guards):
            deciding = first_index
        else:
            races = _initiatives(world, target, first_action).map(lambda sixes: _Race(is_in_time=sixes >= tier))
    for index, action in guards:
        rolled = _guard_results(world, target, action, attacker)
        races = _with_guard(races, action, rolled, tier if index == deciding else None)
    return races.map(lambda race: race.defense)


def _with_guard(
    races: Distribution[_Race], action: Declared, rolled: Distribution[Result], tier_to_match: float | None
) -> Distribution[_Race]:
    """Adds one guard. With `tier_to_match`, its sixes also settle whether the target is in time."""

    def add(race: _Race, result: Result) -> _Race:
        is_in_time = race.is_in_time if tier_to_match is None else result.sixes >= tier_to_match
        if _is_yet_to_come(action) and not is_in_time:
            return _Race(is_in_time, race.defense)
        guard = max(race.defense.guard or 0, result.net)
        dodged = result.net if action.kind == "dodge" else race.defense.dodged
        return _Race(is_in_time, Defense(guard, dodged))

    return races.combine(rolled, add)


def _guard_results(
    world: FusionWorld, target: Character, action: Declared, attacker: Character
) -> Distribution[Result]:
    pool = pool_of(world, target, action)
    if action.net is not None or pool is None:
        return Distribution.certain(Result(0, judged_guard(action, attacker.id), fumble=False))
    return results_of(world.house, action, pool, total_of(for_guard(world, target, action, attacker)))
