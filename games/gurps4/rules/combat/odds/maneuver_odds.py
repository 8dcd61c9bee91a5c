"""The odds of any maneuver that has a roll."""

from engine.fight import holds
from engine.odds import Odds
from games.gurps4.rules.combat import attack, feints, grappling
from games.gurps4.rules.combat.odds.attack_odds import attack_odds, chance_of_being_made, feint_penalties
from games.gurps4.rules.powers import readying
from games.gurps4.rules.state import FourthWorld, Maneuver
from games.gurps4.rules.weapons import weapon_named
from games.gurps_common.chances import roll_odds
from games.gurps_common.contests import Roller, contest_odds

_MOST_LIKELY_HITS = 15
_QUICK_UP_TO = 400
"""Further hits times hit points."""


def contest_of(world: FourthWorld, who: int, maneuver: Maneuver) -> tuple[Roller, Roller] | None:
    """Returns the fighter's side and the foe's, if the maneuver is a contest."""
    if maneuver.kind == "feint":
        return feints.rollers(world, who, maneuver.target, maneuver.weapon, maneuver.modifier)
    if maneuver.kind == "takedown":
        return grappling.takedown_rollers(world, who, maneuver.target)
    if maneuver.kind == "break" and holds.holder_of(world, who):
        return grappling.break_rollers(world, who)
    return None


def _is_slow_to_sum(world: FourthWorld, who: int, maneuver: Maneuver) -> bool:
    """Whether the attack is a long burst at a great beast."""
    strike = maneuver.strikes[0]
    weapon = weapon_named(world.people[who], strike.weapon)
    shots = _MOST_LIKELY_HITS if weapon.damage.fragments else strike.shots * weapon.attack.pellets
    further_hits = min(shots, _MOST_LIKELY_HITS) - 1
    return further_hits * world.people[strike.target].sheet.full_hp > _QUICK_UP_TO


def maneuver_odds(world: FourthWorld, who: int, maneuver: Maneuver, blind: bool, quick: bool = False) -> Odds | None:
    """Returns the odds, or None if nothing is rolled. A feint succeeds if it lowers the foe's defenses at all.

    If `blind`, they are of the fighter's own roll alone. If `quick`, injury that is slow to sum is left out.
    """
    if maneuver.kind == "attack":
        if blind or not maneuver.target:
            first = attack.checked(world, who, maneuver)
            own_roll = roll_odds(world.house, first.target_number)
            is_made = chance_of_being_made(world, first)
            return Odds(is_made * own_roll.success, is_made * own_roll.fumble)
        leaves_out_injury = quick and _is_slow_to_sum(world, who, maneuver)
        return attack_odds(world, who, maneuver, with_injury=not leaves_out_injury)
    if maneuver.cast:
        from games.gurps4.rules.magic.casting import cast_odds  # Magic is loaded when it is first used.

        return cast_odds(world, who, maneuver.cast, blind)
    if maneuver.kind == "draw":
        return roll_odds(world.house, readying.checked_draw(world, who, maneuver.weapon).value)
    contest = contest_of(world, who, maneuver)
    if contest is None:
        return None
    own, foes = contest
    if blind:
        return roll_odds(world.house, own.target)
    if maneuver.kind != "feint":
        return contest_odds(world.house, own.target, foes.target)
    penalties = feint_penalties(world, who, maneuver.target, maneuver.weapon, maneuver.modifier)
    return Odds(penalties.chance(lambda penalty: penalty > 0), roll_odds(world.house, own.target).fumble)
