"""The odds of any maneuver that has a roll."""

from engine.fight import holds
from engine.odds import CERTAIN, NEVER, Odds
from games.gurps4.rules.combat import attack, feints, grappling, odds, to_hit
from games.gurps4.rules.state import FourthWorld, Maneuver
from games.gurps_common.chances import roll_odds
from games.gurps_common.contests import Roller, contest_odds

_MOST_LIKELY_HITS = 15
_QUICK_UP_TO = 400
"""Further hits times hit points."""


def contest_of(world: FourthWorld, who: int, maneuver: Maneuver) -> tuple[Roller, Roller] | None:
    if maneuver.kind == "feint":
        return feints.rollers(world, who, maneuver.target, maneuver.weapon, maneuver.modifier)
    if maneuver.kind == "takedown":
        return grappling.takedown_rollers(world, who, maneuver.target)
    return grappling.break_rollers(world, who) if maneuver.kind == "break" and holds.holder_of(world, who) else None


def maneuver_odds(world: FourthWorld, who: int, maneuver: Maneuver, blind: bool, quick: bool = False) -> Odds | None:
    """If `blind`, of the fighter's own roll alone. A feint succeeds if it lowers the foe's defenses at all.

    If `quick`, the injury of a long burst at a great beast is left out, since summing it takes seconds.
    """
    if maneuver.kind == "attack":
        if blind:
            return roll_odds(world.house, attack.checked(world, who, maneuver).target_number)
        strike = maneuver.strikes[0]
        shots = strike.shots * to_hit.weapon_named(world.people[who], strike.weapon).attack.pellets
        slow = (min(shots, _MOST_LIKELY_HITS) - 1) * world.people[strike.target].sheet.full_hp > _QUICK_UP_TO
        return odds.attack_odds(world, who, maneuver, with_injury=not (quick and slow))
    if (contest := contest_of(world, who, maneuver)) is None:
        return None
    own, foes = (roller.target for roller in contest)
    if blind:
        return roll_odds(world.house, own)
    if maneuver.kind != "feint":
        return contest_odds(world.house, own, foes)
    penalties = odds.feint_penalties(world, who, maneuver.target, maneuver.weapon, maneuver.modifier)
    return Odds(CERTAIN - penalties.get(0, NEVER), roll_odds(world.house, own).fumble)
