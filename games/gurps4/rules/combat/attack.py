"""A turn's attacks (U8), played through their stages: to hit, defense, place, damage and injury."""

from collections import Counter

from msgspec.structs import replace

from engine.dice import DicePort, Question
from engine.events import Happened, trait
from engine.fight import holds, places
from engine.refusal import Refusal
from engine.scene import Scene
from engine.text import counted
from games.gurps4.rules import figures
from games.gurps4.rules.body import Place, places_rolled
from games.gurps4.rules.combat import defense, feints, to_hit
from games.gurps4.rules.combat.to_hit import Hits, Try
from games.gurps4.rules.events import AttackBegun, DamageRolled, HitsScored, Located
from games.gurps4.rules.injury import suffering, wounding
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.state import PRONE, Character, FourthScene, FourthWorld, Maneuver, Strike
from games.gurps4.rules.weapons import as_plain_dice, magazines_of
from games.gurps_common.success import roll_total, success_roll

MELEE_ONLY = ("strong", "double", "feint")


def attacks_allowed(person: Character, maneuver: Maneuver) -> int:
    return 1 if maneuver.style == "moving" else 1 + person.sheet.has.extra_attacks + (maneuver.style == "double")


def strikes_of(person: Character, maneuver: Maneuver) -> list[Strike]:
    """Every attack roll of the turn: with the repeats of a lone attack, and both halves of a rapid strike."""
    asked = list(maneuver.strikes)
    if len(asked) == 1 and (repeats := attacks_allowed(person, maneuver) - 1):
        asked += [replace(asked[0], rapid=False)] * repeats
    return [strike for strike in asked for _ in range(1 + strike.rapid)]


def _stride(world: FourthWorld, who: int, maneuver: Maneuver) -> int:
    """How far the attack closes in (T2)."""
    if not maneuver.style or not places.are_placed(world, who, maneuver.target):
        return 0
    person = world.people[who]
    most = 0 if figures.is_grappled(world, person) else figures.move(person) // (1 if maneuver.style == "moving" else 2)
    return most if places.reached(world, who, maneuver.target, 0, most) != places.place_of(world, who) else 0


def set_distances(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    given = [(maneuver.target, maneuver.distance), *((strike.target, strike.distance) for strike in maneuver.strikes)]
    for target, yards in given:
        if yards is not None and target != who:
            places.set_distance(scene, who, target, yards)


def _take_position(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    if stride := _stride(scene.world, who, maneuver):
        places.walk(scene, who, maneuver.target, 0, stride)
        holds.let_go(scene, who)
    set_distances(scene, who, maneuver)


def in_position(world: FourthWorld, who: int, maneuver: Maneuver) -> FourthWorld:
    """The world as it will be when the first die is thrown."""
    if not _stride(world, who, maneuver) and all(strike.distance is None for strike in maneuver.strikes):
        return world
    scene = Scene(world, DicePort())
    _take_position(scene, who, maneuver)
    return scene.world


def checked(world: FourthWorld, who: int, maneuver: Maneuver) -> Try:
    """The first attack, if all that were asked for can be made."""
    person, strikes = world.people[who], maneuver.strikes
    if len(strikes) > (allowed := attacks_allowed(person, maneuver)):
        advice = (
            "" if maneuver.style in ("moving", "double") else "; allout double gives one more, and rapid splits one"
        )
        raise Refusal(f"{person.name} has {counted(allowed, 'attack')} this turn, not {len(strikes)}{advice}")
    if sum(strike.rapid for strike in strikes) > 1:
        raise Refusal("Only one attack a turn can be a rapid strike")
    world, spent = in_position(world, who, maneuver), Counter[str]()
    tries = [to_hit.line_up(world, who, strike, maneuver.style) for strike in strikes]
    for each in tries:
        if each.weapon.ranged and maneuver.style in MELEE_ONLY:
            raise Refusal(f"allout {maneuver.style} is for melee; at range, try allout determined")
        to_hit.check(world, each, spent[each.weapon.item])
        spent[each.weapon.item] += each.strike.shots
    return tries[0]


def make_attacks(scene: FourthScene, who: int, maneuver: Maneuver) -> None:
    style, shot_at = maneuver.style, set[int]()
    if style:
        guard = replace(scene.combatants[who].guard, stance="moving" if style == "moving" else "all-out")
        scene.change_combatant(who, guard=guard)
    _take_position(scene, who, maneuver)
    feinted = feints.feint(scene, who, maneuver.target, maneuver.strikes[0].weapon) if style == "feint" else 0
    for number, strike in enumerate(strikes_of(scene.people[who], maneuver)):
        if number and scene.people[strike.target].down:
            continue
        attack = to_hit.line_up(scene.world, who, strike, style, with_aim=strike.target not in shot_at)
        if number and not _is_still_possible(scene, attack):
            continue
        if attack.weapon.ranged:
            shot_at.add(strike.target)
        if feinted > attack.feint and strike.target == maneuver.target:
            attack = attack._replace(feint=feinted)
        scene.tell(AttackBegun(who, strike.target, attack.weapon.name, style, strike.shots))
        _strike(scene, attack, number)


def has_shots_for(world: FourthWorld, attack: Try, spent: int = 0) -> bool:
    left = figures.shots_left(world.people[attack.who].sheet, world.combatants[attack.who], attack.weapon.item)
    return left is None or not attack.weapon.ranged or attack.strike.shots + spent <= left


def _is_still_possible(scene: FourthScene, attack: Try) -> bool:
    if not attack.weapon.ranged and places.is_out_of_reach(scene.world, attack.who, attack.strike.target):
        scene.tell(Happened(attack.who, "out of reach", other=attack.strike.target))
        return False
    return has_shots_for(scene.world, attack)


def _use_weapon(scene: FourthScene, attack: Try) -> None:
    fighter, item, sheet = scene.combatants[attack.who], attack.weapon.item, scene.people[attack.who].sheet
    guard = replace(fighter.guard, attacked_with=(*fighter.guard.attacked_with, item))
    scene.change_combatant(attack.who, guard=guard)
    if attack.weapon.ranged and item in magazines_of(sheet):
        fired, reloading = (
            dict(fighter.fired),
            {name: turns for name, turns in fighter.reloading.items() if name != item},
        )
        fired[item] = fired.pop(item, 0) + attack.strike.shots
        scene.change_combatant(attack.who, fired=fired, reloading=reloading)


def _strike(scene: FourthScene, attack: Try, number: int) -> None:
    who, target, weapon = attack.who, attack.strike.target, attack.weapon
    roll = success_roll(scene, who, "attack", attack.terms, weapon.name, target, attack.strike.place, number)
    _use_weapon(scene, attack)
    hits = to_hit.hits_scored(scene.world.house, attack, roll.dice.total, roll.target)
    if not hits.number:
        if weapon.kicks:
            _keep_balance(scene, scene.people[who])
        return
    if hits.number > 1 or hits.strayed:
        scene.tell(HitsScored(who, target, hits.number, hits.strayed))
    for hit in range(defense.defend(scene, attack, hits)):
        if weapon.grapples:
            holds.take_hold(scene, who, target)
        elif not scene.people[target].dead:
            _land(scene, attack, hits, hit)


def _keep_balance(scene: FourthScene, person: Character) -> None:
    terms = [trait("DX", person.sheet.scores["DX"])]
    if PRONE not in person.conditions and not success_roll(scene, person.id, "balance", terms).succeeded:
        suffering.fall(scene, person.id)


def places_hit(sheet: Sheet, attack: Try, hits: Hits) -> tuple[Place, ...]:
    """Empty if the place is to be rolled."""
    return (sheet.torso,) if hits.strayed else attack.places


def _land(scene: FourthScene, attack: Try, hits: Hits, number: int) -> None:
    who, target, damage = attack.who, attack.strike.target, attack.damage
    sheet, dice = scene.people[target].sheet, None
    place = choose_place(scene, who, target, places_hit(sheet, attack, hits), number)
    if damage.dice and not hits.greatest:
        dice = roll_total(
            scene,
            Question(who, "damage", damage.dice, "total", attack.weapon.name, target, part=place.name, shot=number),
        )
    rolled = wounding.rolled_damage(damage, dice.total if dice else 6 * damage.dice, attack.halved)
    notation = attack.weapon.plain_damage if damage is attack.weapon.damage else as_plain_dice(damage)
    scene.tell(DamageRolled(who, target, notation, dice, rolled, attack.halved, hits.greatest))
    suffering.suffer(scene, target, wounding.blow_through_armor(sheet, place, rolled, damage), who)


def choose_place(scene: FourthScene, who: int, target: int, among: tuple[Place, ...], number: int = 0) -> Place:
    """With none to choose among, `who` rolls for it."""
    if among:
        return _drawn(scene, who, among)
    dice = scene.dice.roll(Question(who, "location", 3, "total", other=target, shot=number))
    place = _drawn(scene, who, places_rolled(tuple(scene.people[target].sheet.places.values()), dice.total))
    scene.tell(Located(who, target, dice, place.name))
    return place


def _drawn(scene: FourthScene, who: int, among: tuple[Place, ...]) -> Place:
    """Each is as likely as the next: the faces are read as a number, and an uneven rest is thrown again."""
    if len(among) == 1:
        return among[0]
    count = 1 if 6 % len(among) == 0 else 3
    while True:
        number = 0
        for face in scene.dice.roll_unasked(Question(who, "side", count, "faces")).faces:
            number = 6 * number + int(face) - 1
        if number < 6**count - 6**count % len(among):
            return among[number % len(among)]
