"""What damage does: shock, stun, passing out and death (G15 to G19), and what its place adds (T18)."""

from engine import conditions
from engine.events import Fell
from engine.world import DEAD, NOBODY, UNCONSCIOUS, Health
from games.rabbits.rules import body
from games.rabbits.rules.events import Hurt, Noted, Slowed, Stunned
from games.rabbits.rules.rolls import health_roll
from games.rabbits.rules.sheet import Sheet
from games.rabbits.rules.state import PRONE, STUNNED, Creature, RabbitScene

POINTS_BETWEEN_DEATH_ROLLS = 5


def stun_limit(sheet: Sheet) -> int:
    """The most damage in one round that does not stun."""
    return sheet.full_hp // 2


def thresholds_crossed(person: Creature, points: int) -> list[int]:
    marks = range(-person.sheet.full_hp, person.hp - points - 1, -POINTS_BETWEEN_DEATH_ROLLS)
    return [mark for mark in marks if mark < person.hp]


def next_threshold(person: Creature) -> int:
    first = -person.sheet.full_hp
    return first - POINTS_BETWEEN_DEATH_ROLLS * max(0, (first - person.hp) // POINTS_BETWEEN_DEATH_ROLLS + 1)


def health_of(person: Creature) -> Health:
    if person.down:
        return "dead" if person.dead else "down"
    if not person.wounds:
        return "unhurt"
    if person.halvings:
        return "near death" if person.hp <= 0 else "badly hurt"
    return "wounded" if person.wounds * 3 >= person.sheet.full_hp else "scratched"


def injure(scene: RabbitScene, who: int, blow: int, place: str = "", by: int = NOBODY) -> None:
    if not blow:
        scene.tell(Noted(who, "no damage"))
        return
    before, combatant = scene.people[who], scene.combatants.get(who)
    sheet, struck = before.sheet, body.place_that_matters(scene.world.house, place)
    points, named, crippled = blow, place, before.crippled
    if struck:
        place = struck = body.one_of_the_pair(before, struck)
        points, named = body.most_of_a_blow(sheet, struck, blow), body.called(sheet.shape, struck)
        if body.cripples(before, struck, points):
            crippled = (*crippled, struck)
    places = {**before.places, place: before.places.get(place, 0) + points} if place else before.places
    person = scene.change(who, wounds=before.wounds + points, places=places, crippled=crippled, treated=False)
    if combatant:
        combatant = scene.change_combatant(who, round_damage=combatant.round_damage + points)
    scene.tell(Hurt(who, points, named, health_of(person), by, person.hp, sheet.full_hp, blow))
    if not _survives(scene, before, points):
        return
    if crippled != before.crippled:
        scene.tell(Slowed(who, person.move, person.dodge, named))
    if person.reeling and not before.reeling:
        scene.tell(Slowed(who, person.move, person.dodge))
    if combatant is None or person.down:
        return
    if combatant.round_damage > stun_limit(sheet) and not combatant.rolled_for_feet:
        _stun(scene, who)
    elif (
        struck == body.HEAD
        and not _must_shake_off_stun(scene, who)
        and not health_roll(scene, who, "knockdown", struck)
    ):
        conditions.impose(scene, who, STUNNED)
        scene.tell(Stunned(who))


def _survives(scene: RabbitScene, before: Creature, points: int) -> bool:
    for mark in thresholds_crossed(before, points):
        if not health_roll(scene, before.id, "death", f"{mark} hit points"):
            conditions.impose(scene, before.id, DEAD)
            scene.tell(Fell(before.id, dead=True))
            return False
    return True


def _must_shake_off_stun(scene: RabbitScene, who: int) -> bool:
    """A stun to which the GM gave a duration runs out by itself."""
    return STUNNED in scene.people[who].conditions and not conditions.is_timed(scene.world, who, STUNNED)


def _stun(scene: RabbitScene, who: int) -> None:
    person = scene.people[who]
    standing = PRONE not in person.conditions
    combatant = scene.change_combatant(who, rolled_for_feet=standing)
    if standing or not _must_shake_off_stun(scene, who):
        conditions.impose(scene, who, STUNNED)
        scene.tell(Stunned(who, combatant.round_damage, person.sheet.full_hp))
    if standing and not health_roll(scene, who, "knockdown"):
        fall(scene, who)


def fall(scene: RabbitScene, who: int) -> None:
    conditions.impose(scene, who, PRONE)
    scene.tell(Noted(who, "falls"))


def has_anything_due(scene: RabbitScene, who: int) -> bool:
    """Whether `start_of_round` could do anything. For most in a crowd it cannot."""
    person, combatant = scene.people[who], scene.combatants[who]
    if combatant.round_damage or combatant.shock:
        return True
    return (person.hp <= 0 or STUNNED in person.conditions) and not person.down


def start_of_round(scene: RabbitScene, who: int) -> None:
    person, combatant = scene.people[who], scene.combatants[who]
    if combatant.round_damage or combatant.shock:
        scene.change_combatant(who, shock=combatant.round_damage, round_damage=0, rolled_for_feet=False)
    if person.down:
        return
    if person.hp <= 0 and not health_roll(scene, who, "consciousness", f"{person.hp} hit points"):
        conditions.impose(scene, who, UNCONSCIOUS)
        scene.tell(Fell(who, dead=False))
    elif _must_shake_off_stun(scene, who) and health_roll(scene, who, "recover"):
        conditions.end(scene, who, STUNNED)
