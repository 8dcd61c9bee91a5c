"""What damage does: shock, stun, passing out and death (G15 to G19)."""

from engine import conditions
from engine.world import DEAD, UNCONSCIOUS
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
    return thresholds_crossed(person, person.sheet.full_hp + max(0, person.hp) + POINTS_BETWEEN_DEATH_ROLLS)[0]


def injure(scene: RabbitScene, who: int, points: int, place: str = "") -> None:
    before = scene.people[who]
    if not points:
        scene.note("no damage", who)
        return
    places = {**before.places, place: before.places.get(place, 0) + points} if place else before.places
    round_damage = before.round_damage + points if before.joined else 0
    person = scene.change(who, wounds=before.wounds + points, places=places, round_damage=round_damage)
    scene.note(
        "injured at" if place else "injured", who, points=points, place=place, hp=person.hp, full=person.sheet.full_hp
    )
    for mark in thresholds_crossed(before, points):
        if not health_roll(scene, who, "death", f"{mark} hit points"):
            conditions.impose(scene, who, DEAD)
            scene.note("dies", who)
            return
    if person.reeling and not before.reeling:
        scene.note("reels", who, move=person.move, dodge=person.dodge)
    if round_damage > stun_limit(person.sheet) and not (person.down or person.rolled_for_feet):
        _stun(scene, who)


def _stun(scene: RabbitScene, who: int) -> None:
    standing = PRONE not in scene.people[who].conditions
    person = scene.change(who, rolled_for_feet=standing)
    if standing or person.conditions.get(STUNNED) != 0:
        conditions.impose(scene, who, STUNNED)
        scene.note("stunned", who, points=person.round_damage, full=person.sheet.full_hp)
    if standing and not health_roll(scene, who, "knockdown"):
        fall(scene, who)


def fall(scene: RabbitScene, who: int) -> None:
    conditions.impose(scene, who, PRONE)
    scene.note("falls", who)


def heal(scene: RabbitScene, who: int, points: int, place: str = "") -> None:
    before = scene.people[who]
    wounds = max(0, before.wounds - points)
    tally = {name: left - points if name == place else left for name, left in before.places.items()}
    person = scene.change(
        who, wounds=wounds, places={n: min(left, wounds) for n, left in tally.items() if left > 0 < wounds}
    )
    scene.note("healed", who, points=before.wounds - wounds, hp=person.hp, full=person.sheet.full_hp)
    if UNCONSCIOUS in person.conditions and person.hp > 0:
        scene.note("may wake", who)


def start_of_round(scene: RabbitScene, who: int) -> None:
    person = scene.people[who]
    if person.round_damage or person.shock:
        scene.change(who, shock=person.round_damage, round_damage=0, rolled_for_feet=False)
    if person.down:
        return
    if person.hp <= 0 and not health_roll(scene, who, "consciousness", f"{person.hp} hit points"):
        conditions.impose(scene, who, UNCONSCIOUS)
        scene.note("passes out", who)
    # A stun to which the GM gave a duration runs out by itself.
    elif person.conditions.get(STUNNED) == 0 and health_roll(scene, who, "recover"):
        conditions.lift(scene, who, STUNNED)
        scene.note("condition ends", who, condition=STUNNED)
