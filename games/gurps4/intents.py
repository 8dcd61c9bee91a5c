"""A fighter's row in the Actions pane: the maneuver to come, and what the last one and the wounds cost."""

from typing import Literal

from engine.fight import doors, holds, places
from engine.modifiers import total_of
from engine.speech import say, say_count, sayable, term
from games.gurps4.narration import part_in_words
from games.gurps4.rules import figures, footing, hands, modifiers
from games.gurps4.rules.combat import attack, maneuvers, plans
from games.gurps4.rules.combat.odds.maneuver_odds import contest_of
from games.gurps4.rules.powers import readying
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, Fighter, Focus, FourthWorld, Maneuver, Strike, Style
from games.gurps4.rules.weapons import weapons_with_spell
from games.gurps_common.turns import arc_in_words
from games.gurps_common.wording import minus
from referee.display import Act, Intent
from referee.wording.lines import signed

Hindrance = Literal[
    "stunned", "helpless", "crippled", "not in hand", "ammunition", "distance", "sight", "grappled", "other"
]
"""Why a plan cannot be carried out."""

_HINDRANCES: dict[Hindrance, str] = {
    "stunned": sayable("stunned"),
    "helpless": sayable("helpless"),
    "crippled": sayable("crippled"),
    "not in hand": sayable("not in hand"),
    "ammunition": sayable("empty"),
    "distance": sayable("too far"),
    "sight": sayable("no sight"),
    "grappled": sayable("grappled"),
    "other": sayable("cannot"),
}
_STANCES = {
    "all-out": sayable("no defense"),
    "moving": sayable("no parry"),
    "double": sayable("two defenses"),
    "dodge": sayable("dodge +2"),
    "parry": sayable("parry +2"),
    "block": sayable("block +2"),
}


def _aim_bonus(house: House, person: Character, fighter: Fighter, turns: int) -> int:
    """Returns what the aim gives their usual ranged attack, or else their first."""
    ranged = [weapon for weapon in weapons_with_spell(person).values() if weapon.ranged]
    usual = [weapon for weapon in ranged if weapon.spell or weapon.name == fighter.usual_weapon] or ranged
    return modifiers.aim_bonus(house, person.sheet, usual[0], turns) if usual else 0


def _gain(house: House, person: Character, fighter: Fighter, focus: Focus) -> str:
    if focus.kind == "aim":
        return say("aimed +{bonus}", bonus=_aim_bonus(house, person, fighter, focus.level))
    if focus.kind == "feint":
        return say("feint −{penalty}", penalty=focus.level)
    return say("evaluated +{bonus}", bonus=focus.level)


def costs_of(world: FourthWorld, person: Character) -> tuple[str, ...]:
    """Returns what holds for someone just now, the most pressing first."""
    fighter = world.combatants[person.id]
    costs = []
    if fighter.guard.stance:
        costs.append(say(_STANCES[fighter.guard.stance]))
    if figures.defends_as_stunned(person, fighter.guard):
        costs.append(say("defense −4"))
    if shock := figures.shock(world.house, person, fighter):
        costs.append(say("shock {penalty}", penalty=minus(shock)))
    if person.magic.held or person.magic.running:
        from games.gurps4.magic_words import rows  # Magic is loaded when it is first used.

        costs += rows.costs_of(world, person)
    if fighter.focus:
        costs.append(_gain(world.house, person, fighter, fighter.focus))
    posture = modifiers.melee_posture(person)
    if posture.value:
        costs.append(f"{term(posture.detail)} {minus(posture.value)}")
    if held := holds.held_by(world, person.id):
        costs.append(say("holds {foe}", foe=world.people[held[0]].name))
    return tuple(costs)


def _distance(world: FourthWorld, who: int, target: int) -> list[str]:
    """Returns the distance as a detail of an act, if it is beyond reach."""
    if places.is_near(world, who, target):
        return []
    return [say("{yards:g} yd", yards=places.distance(world, who, target))]


def _strike(world: FourthWorld, who: int, strike: Strike, style: Style) -> Act:
    details = []
    if style:
        details.append(say("moving") if style == "moving" else say("all-out"))
    details += _distance(world, who, strike.target)
    if places.has_map(world) and strike.target in world.combatants:
        details += arc_in_words(footing.arc_as_seen(world, who, strike.target))
    if strike.part:
        details.append(part_in_words(strike.part))
    if strike.deceptive:
        details.append(say("deceptive {level}", level=strike.deceptive))
    if strike.rapid:
        details.append(say("rapid"))
    details += [term(option) for option in ("mighty", "flurry", "quick") if getattr(strike, option)]
    if strike.spot is not None:
        details.append(say("on {spot}", spot=places.spot_name(strike.spot)))
    if strike.modifier:
        details.append(signed(strike.modifier))
    if strike.unaware:
        details.append(say("unaware"))
    verb = term(strike.weapon)
    if strike.shots > 1:
        verb += f" ×{strike.shots}"
    return Act(verb, strike.target, tuple(details))


def _ready(world: FourthWorld, who: int, plan: Maneuver) -> Act:
    item, turns = readying.reloaded_by(world, who, plan.weapon)
    if plan.kind == "draw" or readying.held_after(world, who, plan.weapon or item):
        return Act(f"{term(plan.kind)} {term(plan.weapon or item)}")
    if not item:
        return Act(term("ready"))
    details = (say_count("{count} turn", "{count} turns", turns),) if turns > 1 else ()
    return Act(say("reload {weapon}", weapon=term(item)), details=details)


def acts_of(world: FourthWorld, who: int, plan: Maneuver) -> tuple[Act, ...]:
    if plan.strikes:
        first, *others = plan.strikes
        return _strike(world, who, first, plan.style), *(_strike(world, who, each, style="") for each in others)
    if plan.cast:
        from games.gurps4.magic_words import rows

        return (rows.act_of(world, who, plan.cast),)
    if plan.kind in ("ready", "draw"):
        return (_ready(world, who, plan),)
    if plan.kind == "wait" and figures.stun_of(world.people[who]):
        return (Act(say("recover")),)
    if plan.kind == "go":
        verb = say("go to {place}", place=places.spot_name(plan.goal))
    elif plan.kind in doors.VERBS:
        verb = doors.in_words(plan.kind, plan.goal)
    elif plan.stance:
        verb = say("defend {stance}", stance=term(plan.stance))
    else:
        verb = term(plan.kind)
    return (Act(verb, plan.target, tuple(_distance(world, who, plan.target))),)


def _shots_left(world: FourthWorld, person: Character, plan: Maneuver) -> int | None:
    weapon = plans.first_weapon(person, plan)
    if weapon is None or not weapon.ranged:
        return None
    return figures.shots_left(person.sheet, world.combatants[person.id], weapon.item)


def hindrance_of(world: FourthWorld, person: Character, plan: Maneuver) -> Hindrance:
    """Returns what stands in the way of a plan that is blocked."""
    weapon = plans.first_weapon(person, plan)
    left = _shots_left(world, person, plan)
    if figures.stun_of(person):
        return "stunned"
    if figures.idled_by(person):
        return "helpless"
    if weapon and (handicap := hands.handicap_now(world, person, weapon)):
        return "crippled" if handicap == "crippled" else "not in hand"
    if left is not None and left < plan.strikes[0].shots:
        return "ammunition"
    if not places.has_sight(world, person.id, plan.target):
        return "sight"
    if weapon and weapon.ranged and modifiers.distance_between(world, person.id, plan.target) > weapon.attack.max_range:
        return "distance"
    if plans.is_out_of_reach(world, person.id, plan):
        return "distance"
    return "grappled" if figures.is_grappled(world, person) else "other"


def hindrance_in_words(world: FourthWorld, person: Character, plan: Maneuver) -> str:
    hindrance = hindrance_of(world, person, plan)
    left = _shots_left(world, person, plan)
    if hindrance == "ammunition" and left:
        return say("{shots} left", shots=left)
    return say(_HINDRANCES[hindrance])


def _target_number(world: FourthWorld, who: int, plan: Maneuver) -> int | None:
    if plan.strikes:
        return attack.checked(world, who, plan).target_number
    if plan.cast:
        from games.gurps4.rules.magic.figures import cast_terms

        return total_of(cast_terms(world, who, plan.cast))
    contest = contest_of(world, who, plan)
    return contest[0].target if contest else None


def intent_of(world: FourthWorld, person: Character) -> Intent:
    who = person.id
    costs = costs_of(world, person)
    plan = plans.plan_of(world, who)
    if plan is None:
        verb = say("recover") if figures.stun_of(person) else say("no plan")
        return Intent((Act(verb),), tone="dim", costs=costs)
    acts = acts_of(world, who, plan)
    if maneuvers.lost_target(world, plan):
        return Intent(acts, say("target down"), "warn", costs, lost_target=True)
    if plan.is_open:
        return Intent((Act(say("best attack"), plan.target),), costs=costs)
    if maneuvers.is_blocked(world, who, plan):
        return Intent(acts, hindrance_in_words(world, person, plan), "warn", costs)
    target = _target_number(world, who, plan)
    if target is None:
        return Intent(acts, costs=costs)
    return Intent(acts, say("vs {target}", target=minus(target)), costs=costs)
