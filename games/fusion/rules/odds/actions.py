"""The odds of a declared action."""

from functools import cache

from engine.fight import holds, places
from engine.modifiers import total_of
from engine.odds import NEVER, Distribution, Odds
from games.fusion.rules.arms import Armed
from games.fusion.rules.combat import melee
from games.fusion.rules.combat.actions import armed_for, live_actions, pool_of
from games.fusion.rules.combat.modifiers import for_action, for_blow, for_shot
from games.fusion.rules.combat.movement import after_moves
from games.fusion.rules.events import surplus
from games.fusion.rules.modifiers import for_damage
from games.fusion.rules.odds import throws
from games.fusion.rules.odds.damage import harm
from games.fusion.rules.odds.defenses import Defense, Meeting, meetings
from games.fusion.rules.odds.throws import Result
from games.fusion.rules.pools import Pool
from games.fusion.rules.state import Character, Declared, FusionWorld

_UNSEEN_DEFENSE = Defense(guard=0)
"""What a player's odds take a foe to put up: enough not to be undefended, and no more."""


def action_odds(world: FusionWorld, person: Character, index: int, blind: bool = False) -> Odds | None:
    """Returns the odds of a declared action, or of its first shot. None if it takes no roll.

    If `blind`, they are those of the actor's own roll, before whatever opposes it.
    """
    action = world.combatants[person.id].actions[index]
    pool = pool_of(world, person, action)
    if pool is None or (action.target and action.target not in world.combatants):
        return None
    world = after_moves(world, person.id, action.target)
    armed = armed_for(world.house, person, action)
    if armed is None:
        return _unarmed_odds(world, person, index, pool, blind)
    if armed.melee and places.is_out_of_reach(world, person.id, action.target):
        return Odds(NEVER, NEVER)
    if not places.has_sight(world, person.id, action.target):
        return Odds(NEVER, NEVER)
    if not blind:
        return _attack_odds(world, person, index, armed)
    grades = total_of(for_action(world, person, action)) + _grades_against(
        world, person, action, armed, _UNSEEN_DEFENSE
    )
    rolled = throws.results_of(world.house, action, pool, grades)
    return throws.plain_odds(throws.only_if(_gets_to_it(world, person, index), rolled))


def _gets_to_it(world: FusionWorld, person: Character, index: int) -> Distribution[bool]:
    """Returns whether they are still conscious when that action comes."""
    earlier = sum(action.shots for position, action in live_actions(world, person) if position < index)
    return throws.goes_on(world.house, person, earlier + 1)


def _unarmed_odds(world: FusionWorld, person: Character, index: int, pool: Pool, blind: bool) -> Odds:
    """Returns the odds of an action that is no attack."""
    action = world.combatants[person.id].actions[index]
    rolled = throws.results_of(world.house, action, pool, total_of(for_action(world, person, action)))
    if not action.defends:
        rolled = throws.only_if(_gets_to_it(world, person, index), rolled)
    holder = holds.holder_of(world, person.id)
    if action.kind == "break" and holder and not blind:
        their_pool, modifiers = melee.resistance(world, holder)
        resisted = throws.results(throws.terms_for(world.house, their_pool, total_of(modifiers)))
        return throws.odds_of_beating(rolled, resisted)
    return throws.plain_odds(rolled)


def _grades_against(world: FusionWorld, person: Character, action: Declared, armed: Armed, defense: Defense) -> int:
    """Returns the grades that come from the target and the circumstances."""
    if armed.melee:
        return total_of(for_blow(world, world.people[action.target], is_guarded=defense.guard is not None))
    return total_of(for_shot(world, person, action, armed, defense.dodged))


def _attack_odds(world: FusionWorld, person: Character, index: int, armed: Armed) -> Odds:
    action = world.combatants[person.id].actions[index]
    attacks = throws.only_if(_gets_to_it(world, person, index), _past_the_defense(world, person, index, armed))
    odds = throws.plain_odds(attacks)
    if not action.weapon:  # A grab does no damage.
        return odds
    added = total_of(for_damage(person, armed))
    damage = attacks.map(lambda attack: attack.net + added if attack.net else 0)
    through, out = harm(world.house, damage, armed.weapon.hits, world.people[action.target])
    return odds._replace(damage=through, out=out)


def _past_the_defense(world: FusionWorld, person: Character, index: int, armed: Armed) -> Distribution[Result]:
    """Returns the attack's results, with only the sixes that land as their net."""
    action = world.combatants[person.id].actions[index]
    own_grades = total_of(for_action(world, person, action))

    @cache
    def rolled(grades: int, sixes: int | None) -> Distribution[Result]:
        results = throws.results_of(world.house, action, armed.pool, own_grades + grades)
        if sixes is None:
            return results
        return Distribution.weighted((result, ways) for result, ways in results.ways.items() if result.sixes == sixes)

    def against(meeting: Meeting) -> Distribution[Result]:
        guard = meeting.defense.guard if armed.melee else None
        results = rolled(_grades_against(world, person, action, armed, meeting.defense), meeting.own_sixes)
        return results.map(lambda result: Result(0, surplus(result.net, guard), result.fumble))

    return meetings(world, person, index, world.people[action.target]).then(against)
