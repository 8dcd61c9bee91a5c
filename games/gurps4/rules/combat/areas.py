"""Attacks that catch many (U30, U31): whom they catch, where a miss lands, and who gets out of the way."""

import math

from engine.dice import Question
from engine.fight import places
from engine.world import NOBODY, Spot
from games.gurps4.rules.combat import defending, defense
from games.gurps4.rules.combat.defense import Defender
from games.gurps4.rules.combat.to_hit import LinedUp, Score
from games.gurps4.rules.events import Engulfed, Scattered
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.modifiers import Threat, distance_of
from games.gurps4.rules.powers import afflictions, blasts
from games.gurps4.rules.state import PRONE, FourthScene, FourthWorld
from games.gurps_common.damage import Damage

ONE_HIT = Score(1)


def as_a_bullet(attacker: int, unaware: bool = False) -> Threat:
    """Returns the threat that an area is to whoever it catches."""
    return Threat(attacker, ranged=True, parriable=False, blockable=False, unaware=unaware)


def aimed_at(world: FourthWorld, attack: LinedUp) -> Spot | None:
    strike = attack.strike
    return places.place_of(world, strike.target) if strike.spot is None else strike.spot


def _living(world: FourthWorld, people: list[int]) -> list[int]:
    return [who for who in people if who in world.combatants and not world.people[who].dead]


def caught_in_a_blast(
    world: FourthWorld, damage: Damage, center: Spot | None, struck: int = NOBODY, also: tuple[int, ...] = ()
) -> dict[int, float]:
    """Returns whom an explosion reaches. Where it strikes someone, nobody else is nearer than a yard."""
    around = {} if center is None else blasts.within_reach(world, damage, center)
    caught: dict[int, float] = dict.fromkeys(_living(world, list(also)), 1) | around
    if not struck:
        return caught
    return {struck: 0} | {who: max(1, yards) for who, yards in caught.items() if who != struck}


def caught_around(world: FourthWorld, attack: LinedUp, center: Spot) -> dict[int, float]:
    """Returns whom an area or an explosion catches when it lands on a spot."""
    if attack.damage.explosive:
        return caught_in_a_blast(world, attack.damage, center)
    return dict.fromkeys(_living(world, places.caught_in_area(world, center, attack.weapon.attack.area)), 0)


def caught_on_a_hit(world: FourthWorld, attack: LinedUp) -> dict[int, float]:
    """Returns whom it catches if it lands where it is aimed, each with their yards from an explosion."""
    strike = attack.strike
    stated = attack.weapon.attack
    center = aimed_at(world, attack)
    if attack.damage.explosive:
        return caught_in_a_blast(world, attack.damage, center, strike.target, strike.also)
    around: list[int] = []
    if stated.cone:
        around = places.caught_in_cone(world, attack.who, strike.target, stated.max_range, stated.cone, strike.spot)
    elif center is not None:
        around = places.caught_in_area(world, center, stated.area)
    return dict.fromkeys(_living(world, [strike.target, *around, *strike.also]), 0)


def yards_off(world: FourthWorld, attack: LinedUp, failed_by: int) -> int | None:
    """Returns how far off a miss lands, or None if it catches no one."""
    is_placed = places.place_of(world, attack.who) is not None and aimed_at(world, attack) is not None
    if attack.weapon.attack.cone or not is_placed:
        return None
    return min(max(1, failed_by), math.ceil(distance_of(world, attack.who, attack.strike) / 2))


def landing_of(world: FourthWorld, attack: LinedUp, die: int, yards: int) -> Spot:
    center = aimed_at(world, attack)
    assert center is not None, "only what is placed scatters"
    return places.scattered(world, attack.who, center, die, yards)


def dives(defender: Defender) -> bool:
    """Whether someone tries to drop away from an explosion."""
    return defender.prefers.footwork == "drop" and PRONE not in defender.person.conditions


def play(scene: FourthScene, attack: LinedUp, score: Score, failed_by: int) -> None:
    """Plays all that comes of the attack roll."""
    who = attack.who
    name = attack.weapon.name
    caught = caught_on_a_hit(scene.world, attack) if score.hits else _scatter(scene, attack, failed_by)
    blasts.check_number(caught)
    scene.tell(Engulfed(who, tuple(caught)))
    hit = attack.hit(greatest=score.greatest)
    threat = as_a_bullet(who, attack.strike.unaware)
    if attack.damage.explosive:
        struck = attack.strike.target if score.hits else NOBODY
        if struck and not _fails_to_avoid(scene, struck, attack.threat, name, score):
            caught[struck] = 1
        explode(scene, hit, caught, threat, name, has_defended=struck)
        return
    against = score if score.hits else ONE_HIT
    failed = scene.together(caught, lambda victim: _fails_to_avoid(scene, victim, threat, name, against))
    victims = [victim for victim, has_failed in zip(caught, failed, strict=True) if has_failed]
    if attack.weapon.attack.affliction:
        scene.together(victims, lambda victim: afflict(scene, attack, victim))
    else:
        blasts.engulf(scene, who, hit, dict.fromkeys(victims, 0), name)


def afflict(scene: FourthScene, attack: LinedUp, victim: int) -> None:
    """Plays the hit of an affliction, whether it has an area or not."""
    sheet = scene.people[victim].sheet
    if linked := attack.hit().linked_hit(sheet.torso):
        with scene.deed("blow", attack.who, victim):
            afflictions.land(scene, attack.who, victim, linked, attack.weapon.name)
    for exposure in attack.afflictions_on(sheet):
        afflictions.expose(scene, attack.who, victim, exposure, attack.weapon.name)


def _scatter(scene: FourthScene, attack: LinedUp, failed_by: int) -> dict[int, float]:
    yards = yards_off(scene.world, attack, failed_by)
    if yards is None:
        return {}
    dice = scene.dice.roll(Question(attack.who, "scatter", 1, "total", attack.weapon.name))
    landing = landing_of(scene.world, attack, dice.total, yards)
    aim = aimed_at(scene.world, attack)
    if aim is not None and places.has_map(scene.world):
        yards = int(places.geometry(scene.world).between(aim, landing))  # A wall may have stopped it.
    scene.tell(Scattered(attack.who, dice, yards, places.spot_name(landing)))
    return caught_around(scene.world, attack, landing)


def _fails_to_avoid(scene: FourthScene, who: int, threat: Threat, name: str, score: Score) -> bool:
    with scene.deed("avoiding", threat.attacker, who):
        return bool(defending.defend(scene, who, threat, name, score))


def explode(
    scene: FourthScene, hit: Hit, caught: dict[int, float], threat: Threat, name: str, has_defended: int = NOBODY
) -> None:
    """Lets those who will drop away from an explosion, and has all suffer it."""
    divers = [who for who in caught if who != has_defended and dives(defense.defender_in(scene.world, who))]
    failed = scene.together(divers, lambda who: _fails_to_avoid(scene, who, threat, name, ONE_HIT))
    further = {who: caught[who] + 1 for who, has_failed in zip(divers, failed, strict=True) if not has_failed}
    blasts.engulf(scene, threat.attacker, hit, caught | further, name)
