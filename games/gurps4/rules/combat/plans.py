"""What a fighter will do when the turn comes, and doing it."""

from msgspec.structs import replace

from engine.events import Happened
from engine.fight import places
from engine.world import NOBODY
from games.gurps4.rules import footing, modifiers
from games.gurps4.rules.combat import maneuvers, tactics, turns
from games.gurps4.rules.state import RANDOM, Character, FourthScene, FourthWorld, Maneuver, Strike
from games.gurps4.rules.weapons import SHOVE, SLAM, Weapon, weapon_named, weapons_with_spell

_ERRANDS = ("go", "open", "shut", "cast")


def plan_of(world: FourthWorld, who: int) -> Maneuver | None:
    """Returns someone's plan, which may be one that cannot be carried out."""
    fighter = world.combatants[who]
    if fighter.casting and not fighter.next_only:
        return maneuvers.casting_under_way(fighter)
    if fighter.next_only or fighter.last_attack or not fighter.follows:
        return fighter.next_only or fighter.last_attack
    foe = world.fighter(fighter.follows)
    if foe is None or world.is_out(foe):
        return Maneuver("attack", fighter.follows)
    return tactics.best_maneuver(world, who, foe.id)


def doable_plan(world: FourthWorld, who: int) -> Maneuver | None:
    plan = plan_of(world, who)
    return plan if plan and not maneuvers.is_blocked(world, who, plan) else None


def has_errand(world: FourthWorld, person: Character) -> bool:
    fighter = world.combatants[person.id]
    plan = fighter.next_only or maneuvers.casting_under_way(fighter)
    if plan is None or plan.kind not in _ERRANDS or maneuvers.is_blocked(world, person.id, plan):
        return False
    return plan.kind != "go" or places.can_get_nearer(world, person.id, plan.goal, modifiers.move_of(world, person))


def first_weapon(person: Character, plan: Maneuver) -> Weapon | None:
    """Returns the weapon of a plan's first attack, if it has one and the sheet still does."""
    name = plan.strikes[0].weapon if plan.strikes else ""
    return weapon_named(person, name) if name in (SLAM, SHOVE) else weapons_with_spell(person).get(name)


def is_out_of_reach(world: FourthWorld, who: int, plan: Maneuver) -> bool:
    weapon = first_weapon(world.people[who], plan)
    in_melee = plan.kind == "feint" or (weapon is not None and not weapon.ranged)
    if not places.has_sight(world, who, plan.target):
        return in_melee or weapon is not None or plan.kind == "aim"
    if weapon is None:
        return in_melee and places.is_out_of_reach(world, who, plan.target)
    return in_melee and footing.is_beyond_a_step(world, who, plan.target, weapon.attack.greatest_reach)


def take_turn(scene: FourthScene) -> None:
    """Whoever has the turn carries out their plan, or waits if it cannot be done. Then the turn is handed on."""
    fight = scene.fight
    world = scene.world
    who = fight.turn
    plan = plan_of(world, who)
    fighter = world.combatants[who]
    just_chosen = fighter.follows and not (fighter.next_only or fighter.casting) and plan and not plan.is_open
    if plan and not just_chosen and maneuvers.is_blocked(world, who, plan):
        if is_out_of_reach(world, who, plan) and not maneuvers.lost_target(world, plan):
            has_sight = places.has_sight(world, who, plan.target)
            scene.tell(Happened(who, "out of reach" if has_sight else "no sight", other=plan.target))
        plan = None
    position = 0 if fight.acting or fight.reordered else fight.order.index(who)
    maneuvers.make(scene, who, plan or maneuvers.WAIT)
    turns.hand_on(scene, position)


def follow(scene: FourthScene, who: int, target: int) -> None:
    """Puts someone on `auto` against that foe."""
    scene.change_combatant(who, follows=target, last_attack=None, next_only=None)


def lost_target(world: FourthWorld, who: int) -> int:
    plan = plan_of(world, who)
    return maneuvers.lost_target(world, plan) if plan else NOBODY


def _turned(world: FourthWorld, strike: Strike, target: int) -> Strike:
    """Turns a strike on a new target, if its own is out."""
    second = world.fighter(strike.second)
    if second is None or world.is_out(second):
        strike = replace(strike, second=NOBODY)
    foe = world.fighter(strike.target)
    if strike.spot is not None or (foe and not world.is_out(foe)):
        return strike
    can_keep_part = strike.part == RANDOM or strike.part in world.people[target].sheet.parts_by_name
    return replace(strike, target=target, part=strike.part if can_keep_part else "", unaware=False)


def retarget(scene: FourthScene, who: int, target: int) -> None:
    """Turns a plan on a new foe. One that does not suit that foe gives way to `auto`, unless it is a player's."""
    world = scene.world
    fighter = scene.combatants[who]
    plan = plan_of(world, who)
    if plan is None or (fighter.follows and not fighter.next_only):
        follow(scene, who, target)
        return
    strikes = tuple(_turned(world, strike, target) for strike in plan.strikes)
    plan = replace(plan, strikes=strikes, target=strikes[0].target if strikes else target, on_the_fallen=False)
    is_unsuited = maneuvers.is_blocked(world, who, plan) and not is_out_of_reach(world, who, plan)
    if is_unsuited and scene.people[who].dice == "app":
        follow(scene, who, target)
    elif strikes:
        scene.change_combatant(who, last_attack=plan)
    else:
        scene.change_combatant(who, next_only=plan)
