"""A fighter's row in the Actions pane: the maneuver to come, and what the last one and the wounds cost."""

from engine.fight import holds, places
from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.body import spoken
from games.gurps4.rules.combat import attack, maneuvers, plans
from games.gurps4.rules.combat.maneuver_odds import contest_of
from games.gurps4.rules.state import STUNNED, Character, FourthWorld, Maneuver, Strike
from games.gurps4.rules.weapons import weapons_of
from games.gurps_common.wording import minus
from referee.display import Act, Intent
from referee.wording.lines import signed

_STANCES = {"all-out": "no defense", "moving": "no parry", "double": "two defenses"}


def costs_of(world: FourthWorld, person: Character) -> tuple[str, ...]:
    """The most pressing first."""
    fighter = world.combatants[person.id]
    guard, focus, shock, posture = (
        fighter.guard,
        fighter.focus,
        figures.shock(person, fighter),
        modifiers.melee_posture(person),
    )
    gain = ""
    if focus and focus.kind == "aim":
        last = fighter.usual_weapon
        ranged = [weapon for weapon in weapons_of(person.sheet).values() if weapon.ranged]
        acc = next((w.attack.acc for w in ranged if w.name == last), ranged[0].attack.acc if ranged else 0)
        gain = f"aimed +{acc + focus.level - 1}"
    elif focus:
        gain = f"feint −{focus.level}" if focus.kind == "feint" else f"evaluated +{focus.level}"
    held = [world.people[who].name for who in holds.held_by(world, person.id)]
    costs = [
        _STANCES.get(guard.stance, guard.stance and f"{guard.stance} +2"),
        "defense −4" * (guard.just_recovered or STUNNED in person.conditions),
        f"shock {minus(shock)}" * bool(shock),
        gain,
        f"{posture.detail} {minus(posture.value)}" * bool(posture.value),
        f"holds {held[0]}" if held else "",
    ]
    return tuple(filter(None, costs))


def _distance(world: FourthWorld, who: int, target: int) -> str:
    yards = places.distance(world, who, target)
    return f"{yards:g} yd" if yards and yards > places.REACH else ""


def _strike(world: FourthWorld, who: int, strike: Strike, style: str) -> Act:
    details = (
        style if style in ("", "moving") else "all-out",
        _distance(world, who, strike.target),
        spoken(strike.part),
        f"deceptive {strike.deceptive}" * bool(strike.deceptive),
        "rapid" * strike.rapid,
        signed(strike.modifier) * bool(strike.modifier),
        "unaware" * strike.unaware,
    )
    return Act(strike.weapon + f" ×{strike.shots}" * (strike.shots > 1), strike.target, tuple(filter(None, details)))


def acts_of(world: FourthWorld, who: int, plan: Maneuver) -> tuple[Act, ...]:
    if plan.strikes:
        return tuple(
            _strike(world, who, each, "" if number else plan.style) for number, each in enumerate(plan.strikes)
        )
    if plan.kind == "ready":
        item, turns = maneuvers.reloaded_by(world, who, plan.weapon)
        return (Act(f"reload {item}", details=(f"{turns} turns",) * (turns > 1)) if item else Act("ready"),)
    if plan.kind == "wait" and STUNNED in world.people[who].conditions:
        return (Act("recover"),)
    verb = f"go to {minus(plan.goal)}" if plan.kind == "go" else f"{plan.kind} {plan.stance}".strip()
    return (Act(verb, plan.target, tuple(filter(None, [_distance(world, who, plan.target)]))),)


def hindrance(world: FourthWorld, person: Character, plan: Maneuver) -> str:
    """In a word or two, why a plan that has an obstacle cannot be carried out."""
    fighter, weapons = world.combatants[person.id], weapons_of(person.sheet)
    weapon = weapons.get(plan.strikes[0].weapon) if plan.strikes else None
    if STUNNED in person.conditions:
        return STUNNED
    if weapon and not figures.can_use(person, weapon.attack.uses):
        return "crippled"
    if weapon and weapon.ranged:
        left = figures.shots_left(person.sheet, fighter, weapon.item)
        if left is not None and left < plan.strikes[0].shots:
            return f"{left} left" if left else "empty"
        if modifiers.distance_between(world, person.id, plan.target) > weapon.attack.max_range:
            return "too far"
    if plans.is_out_of_reach(world, person.id, plan):
        return "too far"
    return "grappled" if figures.is_grappled(world, person) else "cannot"


def intent_of(world: FourthWorld, person: Character) -> Intent:
    who, costs = person.id, costs_of(world, person)
    if (plan := plans.plan_of(world, who)) is None:
        return Intent((Act("recover" if STUNNED in person.conditions else "no plan"),), "", "dim", costs)
    acts = acts_of(world, who, plan)
    if maneuvers.lost_target(world, plan):
        return Intent(acts, "target down", "warn", costs, lost_target=True)
    if plan.is_open:
        return Intent((Act("best attack", plan.target),), costs=costs)
    if maneuvers.is_blocked(world, who, plan):
        return Intent(acts, hindrance(world, person, plan), "warn", costs)
    contest = contest_of(world, who, plan)
    number = attack.checked(world, who, plan).target_number if plan.strikes else contest[0].target if contest else None
    return Intent(acts, "" if number is None else f"vs {minus(number)}", "", costs)
