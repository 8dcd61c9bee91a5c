"""What a maneuver would do, in a line."""

from engine.fight import places
from engine.text import counted
from engine.world import PARTY
from games.gurps4.rules import modifiers
from games.gurps4.rules.body import spoken
from games.gurps4.rules.combat import attack, defense, maneuvers
from games.gurps4.rules.combat.maneuver_odds import contest_of
from games.gurps4.rules.state import PRONE, RANDOM, STUNNED, FourthWorld, Maneuver
from games.gurps4.rules.weapons import as_plain_dice
from games.gurps_common.turns import walk_preview
from games.gurps_common.wording import minus
from referee.seat import Seat

_PLAIN = {
    "kneel": "kneel: −2 to attack in melee and to defend",
    "lie": "lie down: −4 to attack in melee, −3 to defend",
    "run": "Move; close and go cover ground",
    "concentrate": "Concentrate",
    "hold": "Wait: act takes one maneuver later, before the next turn",
    "flee": "leave the fight",
}


def preview_of(world: FourthWorld, who: int, maneuver: Maneuver, seat: Seat) -> str:
    person, kind = world.people[who], maneuver.kind
    foe = world.people[maneuver.target].name if maneuver.target else ""
    if kind == "attack":
        return _attack(world, who, maneuver, seat)
    if contest := contest_of(world, who, maneuver):
        own, theirs = contest
        deed = {"feint": "feint →", "break": "break free of", "takedown": "take down"}[kind]
        against = f" against {minus(theirs.target)}" * seat.is_gm
        return f"{deed} {world.people[theirs.who].name} at {minus(own.target)}{against}"
    if kind in ("aim", "evaluate"):
        turns = maneuvers.turns_in_a_row(world.combatants[who], maneuver)
        bonus = f"+{turns}" if kind == "evaluate" else "Acc" + f"+{turns - 1}" * (turns > 1)
        return f"{kind} → {foe}: {bonus} next turn"
    if kind == "defend":
        gain = "a second defense when one fails" if maneuver.stance == "double" else f"+2 to {maneuver.stance}"
        return f"All-Out Defense: {gain}"
    if kind == "ready":
        item, turns = maneuvers.reloaded_by(world, who, maneuver.weapon)
        left = "full again" if turns == 1 else f"{counted(turns - 1, 'more turn')} after this"
        return f"reload {item}: {left}" if item else "Ready; nothing needs loading"
    if kind in ("close", "go"):
        return walk_preview(world, who, maneuver.target, maneuver.goal, modifiers.move_of(person))
    if kind == "stand":
        return "get up as far as kneeling" if PRONE in person.conditions else "stand up"
    return _PLAIN.get(kind) or ("roll HT to recover from the stun" if STUNNED in person.conditions else "Do Nothing")


def _attack(world: FourthWorld, who: int, maneuver: Maneuver, seat: Seat) -> str:
    first, foe = attack.checked(world, who, maneuver), world.people[maneuver.target]
    weapon, strike, there = first.weapon, first.strike, attack.in_position(world, who, maneuver)
    place = "" if strike.part in ("", RANDOM) else f"'s {spoken(strike.part)}"
    rolls = len(attack.strikes_of(world.people[who], maneuver))
    parts = [f"{weapon.name} → {foe.name}{place} at {first.target_number}"]
    if not weapon.grapples:
        parts.append(as_plain_dice(first.damage) + " halved" * first.halved)
    if seat.is_gm or foe.side == PARTY:
        offered = defense.offered(defense.defender_in(there, foe.id), first.threat)
        parts.append(f"{offered.name} {minus(offered.target)}" if offered else "undefended")
    parts += [f"{rolls} attacks"] * (rolls > 1)
    if maneuver.style:
        parts.append("then no parry" if maneuver.style == "moving" else "then no defense")
    unmeasured = weapon.ranged and places.lacks_distance(there, who, foe.id)
    return ", ".join(parts) + f"; NO DISTANCE, so {modifiers.USUAL_DISTANCE} yd: add range N" * unmeasured
