"""What damage does: shock, stun, passing out and death (G15 to G19), and what the part that is hit adds (T18)."""

from engine import conditions
from engine.events import Fell
from engine.world import DEAD, NOBODY, UNCONSCIOUS, Health
from games.gurps_common.success import success_roll
from games.rabbits.rules import body, modifiers
from games.rabbits.rules.events import INJURY, ROUND_START, Hurt, Noted, Slowed, Stunned, label_for_hit_points
from games.rabbits.rules.sheet import Sheet
from games.rabbits.rules.state import PRONE, STUNNED, Creature, RabbitScene

POINTS_BETWEEN_DEATH_ROLLS = 5


def stun_limit(sheet: Sheet) -> int:
    """Returns the most damage in one round that does not stun."""
    return sheet.full_hp // 2


def thresholds_crossed(person: Creature, points: int) -> list[int]:
    """Returns the hit points at which losing that many more calls for a roll against death."""
    marks = range(-person.sheet.full_hp, person.hp - points - 1, -POINTS_BETWEEN_DEATH_ROLLS)
    return [mark for mark in marks if mark < person.hp]


def next_threshold(person: Creature) -> int:
    """Returns the hit points at which the next roll against death comes."""
    first = -person.sheet.full_hp
    passed = max(0, (first - person.hp) // POINTS_BETWEEN_DEATH_ROLLS + 1)
    return first - passed * POINTS_BETWEEN_DEATH_ROLLS


def may_pass_out(person: Creature, points: int = 0) -> bool:
    """Says whether someone must roll to stay conscious each round, once they have lost that many more hit points."""
    return person.hp <= points and not person.down


def health_of(person: Creature) -> Health:
    if person.down:
        return "dead" if person.dead else "down"
    if not person.wounds:
        return "unhurt"
    if person.halvings:
        return "near death" if person.hp <= 0 else "badly hurt"
    return "wounded" if person.wounds * 3 >= person.sheet.full_hp else "scratched"


def _passes_health_roll(scene: RabbitScene, who: int, purpose: str, label: str = "") -> bool:
    return success_roll(scene, who, purpose, modifiers.health_terms(scene.people[who]), label).succeeded


def hurt_by_hand(scene: RabbitScene, who: int, blow: int, part: str) -> None:
    """Deals the damage that the GM has typed."""
    with scene.deed(INJURY, who):
        injure(scene, who, blow, part)


def injure(scene: RabbitScene, who: int, blow: int, part: str = "", by: int = NOBODY) -> None:
    """Takes off the hit points of a blow that is past DR, and makes the rolls that follow. `part` is as typed."""
    if not blow:
        scene.tell(Noted(who, "no damage"))
        return
    before = scene.people[who]
    points = blow
    called = part
    struck = body.part_that_matters(scene.world.house, part)
    if struck:
        part = struck = body.one_of_the_pair(before, struck)
        points = body.most_of_a_blow(before.sheet, struck, blow)
        called = body.called(before.sheet.shape, struck)
    is_crippling = body.cripples(before, struck, points)
    person = _take_wound(scene, before, points, part, is_crippling)
    scene.tell(Hurt(who, points, called, health_of(person), by, person.hp, person.sheet.full_hp, blow))
    if not _survives(scene, before, points):
        return
    if is_crippling:
        scene.tell(Slowed(who, person.move, person.dodge, leg=called))
    if person.reeling and not before.reeling:
        scene.tell(Slowed(who, person.move, person.dodge))
    if who in scene.combatants and not person.down:
        _check_for_stun(scene, person, struck)


def _take_wound(scene: RabbitScene, person: Creature, points: int, part: str, is_crippling: bool) -> Creature:
    parts = person.parts
    if part:
        parts = {**parts, part: parts.get(part, 0) + points}
    crippled = (*person.crippled, part) if is_crippling else person.crippled
    if combatant := scene.combatants.get(person.id):
        scene.change_combatant(person.id, round_damage=combatant.round_damage + points)
    return scene.change(person.id, wounds=person.wounds + points, parts=parts, crippled=crippled, treated=False)


def _survives(scene: RabbitScene, before: Creature, points: int) -> bool:
    for mark in thresholds_crossed(before, points):
        if not _passes_health_roll(scene, before.id, "death", label_for_hit_points(mark)):
            conditions.impose(scene, before.id, DEAD)
            scene.tell(Fell(before.id, dead=True))
            return False
    return True


def _must_shake_off_stun(scene: RabbitScene, who: int) -> bool:
    """Says whether someone has a stun that only a roll ends. One to which the GM gave a duration runs out."""
    return STUNNED in scene.people[who].conditions and not conditions.is_timed(scene.world, who, STUNNED)


def _check_for_stun(scene: RabbitScene, person: Creature, struck: str) -> None:
    """Stuns someone who has taken too much this round, or has been hit on the head and fails a roll."""
    combatant = scene.combatants[person.id]
    if combatant.round_damage > stun_limit(person.sheet) and not combatant.rolled_for_feet:
        _stun(scene, person)
        return
    if struck != body.HEAD or _must_shake_off_stun(scene, person.id):
        return
    if not _passes_health_roll(scene, person.id, "knockdown", label=struck):
        conditions.impose(scene, person.id, STUNNED)
        scene.tell(Stunned(person.id))


def _stun(scene: RabbitScene, person: Creature) -> None:
    standing = PRONE not in person.conditions
    combatant = scene.change_combatant(person.id, rolled_for_feet=standing)
    if standing or not _must_shake_off_stun(scene, person.id):
        conditions.impose(scene, person.id, STUNNED)
        scene.tell(Stunned(person.id, combatant.round_damage, person.sheet.full_hp))
    if standing and not _passes_health_roll(scene, person.id, "knockdown"):
        fall(scene, person.id)


def fall(scene: RabbitScene, who: int) -> None:
    conditions.impose(scene, who, PRONE)
    scene.tell(Noted(who, "falls"))


def has_anything_due(scene: RabbitScene, who: int) -> bool:
    """Says whether `start_of_round` could do anything. For most in a crowd it cannot."""
    person = scene.people[who]
    combatant = scene.combatants[who]
    if combatant.round_damage or combatant.shock:
        return True
    return may_pass_out(person) or (STUNNED in person.conditions and not person.down)


def start_of_round(scene: RabbitScene, who: int) -> None:
    """Turns last round's damage into shock, and rolls to stay conscious and to shake off a stun."""
    person = scene.people[who]
    combatant = scene.combatants[who]
    if combatant.round_damage or combatant.shock:
        scene.change_combatant(who, shock=combatant.round_damage, round_damage=0, rolled_for_feet=False)
    if person.down:
        return
    with scene.deed(ROUND_START, who):
        if may_pass_out(person) and not _stays_conscious(scene, person):
            conditions.impose(scene, who, UNCONSCIOUS)
            scene.tell(Fell(who, dead=False))
        elif _must_shake_off_stun(scene, who) and _passes_health_roll(scene, who, "recover"):
            conditions.end(scene, who, STUNNED)


def _stays_conscious(scene: RabbitScene, person: Creature) -> bool:
    return _passes_health_roll(scene, person.id, "consciousness", label_for_hit_points(person.hp))
