"""A turn's attacks (U8), played through their stages: to hit, defense, location, damage and injury."""

from collections import Counter

from msgspec.structs import replace

from engine.dice import DicePort
from engine.events import Happened, aside
from engine.fight import facing, holds, places
from engine.fight.geometry import Walk
from engine.refusal import Refusal
from engine.scene import Scene
from engine.speech import say, say_count, term
from engine.world import NOBODY
from games.gurps4.rules import concentration, figures, footing, hands, modifiers
from games.gurps4.rules.combat import areas, defending, feints, legality, to_hit
from games.gurps4.rules.combat.to_hit import LinedUp, Score
from games.gurps4.rules.events import AttackBegun, HitsScored
from games.gurps4.rules.powers import afflictions, effort, readying, slams
from games.gurps4.rules.state import Character, FourthScene, FourthWorld, Maneuver, Stance, Strike
from games.gurps4.rules.weapons import SLAM, magazines_of, public_name, weapon_named
from games.gurps_common.success import success_roll

MELEE_ONLY = ("strong", "double", "feint")


def attacks_allowed(person: Character, maneuver: Maneuver) -> int:
    if maneuver.style == "moving":
        return 1
    usual = 1 + person.sheet.has.extra_attacks
    return usual + 1 if maneuver.style == "double" else usual


def strikes_of(person: Character, maneuver: Maneuver) -> list[Strike]:
    """Returns every attack roll of the turn: with the repeats of a lone attack, and both halves of a rapid strike."""
    strikes = []
    for strike in maneuver.strikes:
        strikes += [strike, _second_blow(strike)] if strike.rapid else [strike]
    repeats = attacks_allowed(person, maneuver) - 1 if len(maneuver.strikes) == 1 else 0
    if repeats and not weapon_named(person, strikes[0].weapon).is_once_a_turn:
        strikes += [replace(strikes[0], rapid=False, flurry=False, quick=False) for _ in range(repeats)]
    return strikes


def _second_blow(strike: Strike) -> Strike:
    return replace(strike, target=strike.second or strike.target, is_paid_for=True)


def opens_with_a_slam(person: Character, maneuver: Maneuver) -> bool:
    name = maneuver.strikes[0].weapon
    return name == SLAM and weapon_named(person, name).slams


def with_run_up(world: FourthWorld, who: int, maneuver: Maneuver) -> Maneuver:
    """Returns a maneuver with the speed of its slam, if it opens with one: the yards covered, or else Move (U32)."""
    person = world.people[who]
    if not opens_with_a_slam(person, maneuver):
        return maneuver
    speed: float = _longest_stride(world, who, maneuver)
    if places.are_placed(world, who, maneuver.target):
        speed = speed and places.planned_walk(world, who, maneuver.target, 0, speed).length
    slam, *others = maneuver.strikes
    return replace(maneuver, strikes=(replace(slam, run_up=max(1, speed)), *others))


def _longest_stride(world: FourthWorld, who: int, maneuver: Maneuver) -> int:
    person = world.people[who]
    is_slam = opens_with_a_slam(person, maneuver)
    if not (maneuver.style or is_slam) or figures.is_grappled(world, person):
        return 0
    move = modifiers.move_of(world, person)
    return move if is_slam or maneuver.style == "moving" else move // 2


def approach_of(world: FourthWorld, who: int, maneuver: Maneuver) -> Walk | None:
    """Returns how the attack closes in (T2), or steps in (M6). None if it goes nowhere."""
    most = _longest_stride(world, who, maneuver)
    if most and places.would_move(world, who, maneuver.target, most):
        return places.planned_walk(world, who, maneuver.target, 0, most)
    return _step_for(world, who, maneuver.strikes[0]) if places.has_map(world) else None


def _step_for(world: FourthWorld, who: int, strike: Strike) -> Walk | None:
    weapon = weapon_named(world.people[who], strike.weapon)
    return None if weapon.ranged else footing.step_into_reach(world, who, strike.target, weapon.attack.greatest_reach)


def _approach(scene: FourthScene, who: int, target: int, walk: Walk) -> None:
    if walk.way:
        scene.change_combatant(who, came_from=str(scene.combatants[who].place))
    places.take_walk(scene, who, walk, target)
    holds.let_go(scene, who)


def set_distances(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    """Keeps the ranges that were given with a maneuver."""
    asked: list[Maneuver | Strike] = [maneuver, *maneuver.strikes]
    for given in asked:
        if given.distance is not None and given.target != who:
            places.set_distance(scene, who, given.target, given.distance)


def _take_position(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    if walk := approach_of(scene.world, who, maneuver):
        _approach(scene, who, maneuver.target, walk)
    set_distances(scene, who, maneuver)


def in_position(world: FourthWorld, who: int, maneuver: Maneuver) -> FourthWorld:
    """Returns the world as it will be when the first die is thrown."""
    if not approach_of(world, who, maneuver) and all(strike.distance is None for strike in maneuver.strikes):
        return world
    scene = Scene(world, DicePort())
    _take_position(scene, who, maneuver)
    return scene.world


def checked(world: FourthWorld, who: int, maneuver: Maneuver) -> LinedUp:
    """Returns the first attack if all that were asked for can be made, and otherwise refuses."""
    _check_number(world.people[who], maneuver)
    _check_spots(world.people[who], maneuver)
    maneuver = with_run_up(world, who, maneuver)
    world = in_position(world, who, maneuver)
    attacks = [to_hit.line_up(world, who, strike, maneuver.style) for strike in maneuver.strikes]
    spent = Counter[str]()
    for attack in attacks:
        if attack.weapon.ranged and maneuver.style in MELEE_ONLY:
            raise Refusal(say("allout {style} is for melee; at range, try allout determined", style=maneuver.style))
        legality.check(world, attack, spent[attack.weapon.item])
        spent[attack.weapon.item] += attack.strike.shots
        if attack.strike.second:
            legality.check(world, to_hit.line_up(world, who, _second_blow(attack.strike), maneuver.style))
    _check_later_attacks(attacks)
    if maneuver.style == "double" and len(attacks) == 1 and attacks[0].weapon.is_once_a_turn:
        raise legality.once_a_turn(attacks[0].weapon)
    return attacks[0]


def _check_spots(person: Character, maneuver: Maneuver) -> None:
    """Refuses what needs a target and has only a spot."""
    for strike in maneuver.strikes:
        if strike.spot is not None and not weapon_named(person, strike.weapon).ranged:
            raise Refusal(say("{weapon} has no range, so it needs a target", weapon=term(strike.weapon)))


def _check_later_attacks(attacks: list[LinedUp]) -> None:
    for position, attack in enumerate(attacks[1:], start=1):
        if attack.strike.quick:
            raise Refusal(say("Only a turn's first attack can be quick"))
        if attack.weapon.is_once_a_turn and attack.weapon.name in [each.weapon.name for each in attacks[:position]]:
            raise legality.once_a_turn(attack.weapon)


def _check_number(person: Character, maneuver: Maneuver) -> None:
    allowed = attacks_allowed(person, maneuver)
    if len(maneuver.strikes) > allowed:
        problem = say_count(
            "{who} has {count} attack this turn, not {asked}",
            "{who} has {count} attacks this turn, not {asked}",
            allowed,
            who=person.name,
            asked=len(maneuver.strikes),
        )
        if maneuver.style in ("moving", "double"):
            raise Refusal(problem)
        raise legality.refusal_with(problem, say("allout double gives one more, and rapid splits one"))
    if sum(strike.rapid for strike in maneuver.strikes) > 1:
        raise Refusal(say("Only one attack a turn can be a rapid strike"))


def make_attacks(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    """Plays a maneuver that has been checked. Its later attacks lapse if the earlier ones have made them impossible."""
    first = maneuver.strikes[0]
    if first.quick and not readying.nock_quickly(scene, who, weapon_named(scene.people[who], first.weapon)):
        return
    maneuver = with_run_up(scene.world, who, maneuver)
    style = maneuver.style
    if style:
        stance: Stance = "moving" if style == "moving" else "all-out"
        scene.change_combatant(who, guard=replace(scene.combatants[who].guard, stance=stance))
    _take_position(scene, who, maneuver)
    feint = feints.feint(scene, who, maneuver.target, maneuver.strikes[0].weapon) if style == "feint" else 0
    shot_at = set[int]()
    on_a_map = places.has_map(scene.world)
    for number, strike in enumerate(strikes_of(scene.people[who], maneuver)):
        if number and any(scene.people[each].down for each in (who, strike.target) if each != NOBODY):
            continue
        if number and on_a_map and not scene.combatants[who].came_from:
            _step_if_needed(scene, who, strike)
        attack = to_hit.line_up(scene.world, who, strike, style, with_aim=strike.target not in shot_at)
        if number and not _is_still_possible(scene, attack):
            continue
        if attack.weapon.ranged:
            shot_at.add(strike.target)
        if feint and strike.target == maneuver.target:
            attack = attack.after_feint(feint)
        if on_a_map:
            facing.face_spot(scene, who, areas.aimed_at(scene.world, attack))
        if attack.weapon.spell:
            name = public_name(scene.people[who], attack.weapon.name)
            attack = replace(attack, weapon=replace(attack.weapon, name=name))
        with scene.deed("attack", who, strike.target):
            is_spell = bool(attack.weapon.spell)
            scene.tell(AttackBegun(who, strike.target, attack.weapon.name, style, strike.shots, is_spell))
            _strike(scene, attack, number)
        concentration.roll_for_the_distracted(scene)
        if cost := effort.cost_of(attack.weapon, strike):
            effort.pay(scene, who, cost)
        if attack.weapon.attack.notes and not number:
            scene.tell(aside("{name}: {text}", name=attack.weapon.name, text=attack.weapon.attack.notes))
    if scene.combatants[who].came_from:
        scene.change_combatant(who, came_from="")


def _step_if_needed(scene: FourthScene, who: int, strike: Strike) -> None:
    """Lets a later attack take the turn's step, such as after a foe who has retreated."""
    if step := _step_for(scene.world, who, strike):
        _approach(scene, who, strike.target, step)


def _is_still_possible(scene: FourthScene, attack: LinedUp) -> bool:
    if not places.has_sight(scene.world, attack.who, attack.strike.target):
        scene.tell(Happened(attack.who, "no sight", other=attack.strike.target))
        return False
    reach = attack.weapon.attack.greatest_reach
    if not attack.weapon.ranged and places.is_out_of_reach(scene.world, attack.who, attack.strike.target, reach):
        scene.tell(Happened(attack.who, "out of reach", other=attack.strike.target))
        return False
    handicap = hands.handicap_now(scene.world, scene.people[attack.who], attack.weapon)
    return not handicap and legality.has_shots_for(scene.world, attack)


def _strike(scene: FourthScene, attack: LinedUp, number: int) -> None:
    """Plays one attack roll and all that comes of it."""
    who = attack.who
    target = attack.strike.target
    weapon = attack.weapon
    spot = attack.strike.spot
    aimed_at = attack.strike.part if spot is None else places.spot_name(spot)
    roll = success_roll(scene, who, "attack", attack.terms, weapon.name, target, aimed_at, number)
    _use_weapon(scene, attack)
    house = scene.world.house
    score = to_hit.score_of(house, roll.dice.total, roll.target, attack.most_hits, weapon.attack.rcl, attack.can_stray)
    if weapon.spreads:
        areas.play(scene, attack, replace(score, hits=min(1, score.hits)), roll.decided_by)
        return
    if not score.hits:
        if weapon.kicks:
            slams.keep_balance(scene, who)
        return
    if score.hits > 1 or score.strayed:
        scene.tell(HitsScored(who, target, score.hits, score.strayed))
    for hit_number in range(defending.defend(scene, target, attack.threat, weapon.name, score)):
        if not scene.people[target].dead:
            _land(scene, attack, score, hit_number)


def _land(scene: FourthScene, attack: LinedUp, score: Score, number: int) -> None:
    """Plays one hit that has got past the defense."""
    who = attack.who
    foe = scene.people[attack.strike.target]
    weapon = attack.weapon
    if weapon.spell:
        concentration.let_go(scene, who)
    if weapon.grapples:
        holds.take_hold(scene, who, foe.id)
    elif weapon.attack.affliction:
        areas.afflict(scene, attack, foe.id)
    elif weapon.slams:
        slams.collide(scene, who, foe.id, attack.hit_on(foe.sheet, score), attack.strike.run_up)
    else:
        afflictions.land(scene, who, foe.id, attack.hit_on(foe.sheet, score), weapon.name, number)


def _use_weapon(scene: FourthScene, attack: LinedUp) -> None:
    """Notes that the weapon has attacked, and spends its shots."""
    fighter = scene.combatants[attack.who]
    item = attack.weapon.item
    guard = replace(fighter.guard, attacked_with=(*fighter.guard.attacked_with, item))
    scene.change_combatant(attack.who, guard=guard)
    if attack.weapon.spell == "missile":
        concentration.let_go(scene, attack.who)
    if attack.weapon.attack.thrown:
        readying.let_fly(scene, attack.who, item)
    if attack.weapon.ranged and item in magazines_of(scene.people[attack.who].sheet):
        fired = dict(fighter.fired)
        fired[item] = fired.pop(item, 0) + attack.strike.shots
        reloading = {name: turns for name, turns in fighter.reloading.items() if name != item}
        scene.change_combatant(attack.who, fired=fired, reloading=reloading)
