"""A turn's attacks (U8), played through their stages: to hit, defense, location, damage and injury."""

from collections import Counter

from msgspec.structs import replace

from engine.dice import DicePort
from engine.events import Happened
from engine.fight import holds, places
from engine.modifiers import trait
from engine.refusal import Refusal
from engine.scene import Scene
from engine.speech import say, say_count
from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.combat import defending, feints, legality, to_hit
from games.gurps4.rules.combat.to_hit import LinedUp
from games.gurps4.rules.events import AttackBegun, HitsScored
from games.gurps4.rules.injury import falls, hits
from games.gurps4.rules.state import PRONE, Character, FourthScene, FourthWorld, Maneuver, Stance, Strike
from games.gurps4.rules.weapons import magazines_of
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
        strikes += [strike, strike] if strike.rapid else [strike]
    if len(maneuver.strikes) == 1:
        repeats = range(attacks_allowed(person, maneuver) - 1)
        strikes += [replace(strikes[0], rapid=False) for _ in repeats]
    return strikes


def _stride(world: FourthWorld, who: int, maneuver: Maneuver) -> int:
    """Returns how far the attack may close in (T2), or 0 if it goes nowhere."""
    person = world.people[who]
    if not maneuver.style or figures.is_grappled(world, person):
        return 0
    move = modifiers.move_of(person)
    most = move if maneuver.style == "moving" else move // 2
    return most if places.would_move(world, who, maneuver.target, most) else 0


def set_distances(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    """Keeps the ranges that were given with a maneuver."""
    asked: list[Maneuver | Strike] = [maneuver, *maneuver.strikes]
    for given in asked:
        if given.distance is not None and given.target != who:
            places.set_distance(scene, who, given.target, given.distance)


def _take_position(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    if stride := _stride(scene.world, who, maneuver):
        places.walk(scene, who, maneuver.target, 0, stride)
        holds.let_go(scene, who)
    set_distances(scene, who, maneuver)


def in_position(world: FourthWorld, who: int, maneuver: Maneuver) -> FourthWorld:
    """Returns the world as it will be when the first die is thrown."""
    if not _stride(world, who, maneuver) and all(strike.distance is None for strike in maneuver.strikes):
        return world
    scene = Scene(world, DicePort())
    _take_position(scene, who, maneuver)
    return scene.world


def checked(world: FourthWorld, who: int, maneuver: Maneuver) -> LinedUp:
    """Returns the first attack if all that were asked for can be made, and otherwise refuses."""
    _check_number(world.people[who], maneuver)
    world = in_position(world, who, maneuver)
    attacks = [to_hit.line_up(world, who, strike, maneuver.style) for strike in maneuver.strikes]
    spent = Counter[str]()
    for attack in attacks:
        if attack.weapon.ranged and maneuver.style in MELEE_ONLY:
            raise Refusal(say("allout {style} is for melee; at range, try allout determined", style=maneuver.style))
        legality.check(world, attack, spent[attack.weapon.item])
        spent[attack.weapon.item] += attack.strike.shots
    return attacks[0]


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
    style = maneuver.style
    if style:
        stance: Stance = "moving" if style == "moving" else "all-out"
        scene.change_combatant(who, guard=replace(scene.combatants[who].guard, stance=stance))
    _take_position(scene, who, maneuver)
    feint = feints.feint(scene, who, maneuver.target, maneuver.strikes[0].weapon) if style == "feint" else 0
    shot_at = set[int]()
    for number, strike in enumerate(strikes_of(scene.people[who], maneuver)):
        if number and scene.people[strike.target].down:
            continue
        attack = to_hit.line_up(scene.world, who, strike, style, with_aim=strike.target not in shot_at)
        if number and not _is_still_possible(scene, attack):
            continue
        if attack.weapon.ranged:
            shot_at.add(strike.target)
        if feint and strike.target == maneuver.target:
            attack = attack.after_feint(feint)
        with scene.deed("attack", who, strike.target):
            scene.tell(AttackBegun(who, strike.target, attack.weapon.name, style, strike.shots))
            _strike(scene, attack, number)


def _is_still_possible(scene: FourthScene, attack: LinedUp) -> bool:
    if not attack.weapon.ranged and places.is_out_of_reach(scene.world, attack.who, attack.strike.target):
        scene.tell(Happened(attack.who, "out of reach", other=attack.strike.target))
        return False
    return legality.has_shots_for(scene.world, attack)


def _strike(scene: FourthScene, attack: LinedUp, number: int) -> None:
    """Plays one attack roll and all that comes of it."""
    who = attack.who
    target = attack.strike.target
    weapon = attack.weapon
    roll = success_roll(scene, who, "attack", attack.terms, weapon.name, target, attack.strike.part, number)
    _use_weapon(scene, attack)
    house = scene.world.house
    score = to_hit.score_of(house, roll.dice.total, roll.target, attack.most_hits, weapon.attack.rcl, attack.can_stray)
    if not score.hits:
        if weapon.kicks:
            _keep_balance(scene, scene.people[who])
        return
    if score.hits > 1 or score.strayed:
        scene.tell(HitsScored(who, target, score.hits, score.strayed))
    for hit_number in range(defending.defend(scene, target, attack.threat, weapon.name, score)):
        foe = scene.people[target]
        if weapon.grapples:
            holds.take_hold(scene, who, target)
        elif not foe.dead:
            hits.land(scene, who, target, attack.hit_on(foe.sheet, score), weapon.name, hit_number)


def _use_weapon(scene: FourthScene, attack: LinedUp) -> None:
    """Notes that the weapon has attacked, and spends its shots."""
    fighter = scene.combatants[attack.who]
    item = attack.weapon.item
    guard = replace(fighter.guard, attacked_with=(*fighter.guard.attacked_with, item))
    scene.change_combatant(attack.who, guard=guard)
    if attack.weapon.ranged and item in magazines_of(scene.people[attack.who].sheet):
        fired = dict(fighter.fired)
        fired[item] = fired.pop(item, 0) + attack.strike.shots
        reloading = {name: turns for name, turns in fighter.reloading.items() if name != item}
        scene.change_combatant(attack.who, fired=fired, reloading=reloading)


def _keep_balance(scene: FourthScene, person: Character) -> None:
    """Rolls to stay up after a missed kick (U10)."""
    if PRONE in person.conditions:
        return
    if not success_roll(scene, person.id, "balance", [trait("DX", person.sheet.scores["DX"])]).succeeded:
        falls.fall(scene, person.id)
