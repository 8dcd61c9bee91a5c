"""From a hit to a wound and all that follows: location, soak, fainting and dying (F26 to F31)."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from engine import conditions
from engine.dice import Request
from engine.events import Modifier, total_of
from engine.world import DEAD, UNCONSCIOUS
from games.fusion.rules.body import UNHURT, Level, Part, Wound, capacity, level_of, part_hit, part_name
from games.fusion.rules.events import Landed
from games.fusion.rules.pools import endurance_pool, soak_pool
from games.fusion.rules.rolls import judged, roll, throw
from games.fusion.rules.sheet import Sheet, Weapon
from games.fusion.rules.state import FusionScene

TIME_TO_TREAT = timedelta(minutes=15)
STAYING_AWAKE = {Level.MAIMED: [], Level.DYING: [Modifier("dying", -1)]}


class Injury(NamedTuple):
    who: int
    part: Part
    points: int


def damage_terms(sheet: Sheet, weapon: Weapon, sixes: int) -> list[Modifier]:
    terms = [Modifier("surplus" if weapon.kind == "melee" else "net", sixes)]
    if weapon.strength_divisor:
        share = sheet.attributes.get("STY", 0) // weapon.strength_divisor
        terms.append(Modifier(f"STY/{weapon.strength_divisor}", share))
    if weapon.damage:
        terms.append(Modifier(weapon.name, weapon.damage))
    return terms


def soak_modifiers(sheet: Sheet, part: Part) -> list[Modifier]:
    armor = sheet.armor.get(part)
    return [Modifier("armor", armor.easier)] if armor and armor.easier else []


def land(scene: FusionScene, who: int, target: int, weapon: Weapon, sixes: int) -> Injury:
    terms = damage_terms(scene.people[who].sheet, weapon, sixes)
    faces, part = "", part_hit("head", 0, 0)
    if weapon.hits != "head":
        faces = scene.dice.roll(Request(who, "location", 2, "faces", weapon.name, target)).faces
        part = part_hit(weapon.hits, int(faces[0]), int(faces[1]))
    scene.events.append(Landed(who, target, tuple(terms), weapon.hits, faces, part))
    amount = total_of(terms)
    if amount <= 0:
        return Injury(target, part, 0)
    sheet = scene.people[target].sheet
    pool, label = soak_pool(sheet, part), f"{weapon.name}, {part_name(part)}"
    thrown = throw(scene, target, "soak", pool, label, who)
    soak = judged(scene, target, "soak", pool, thrown, soak_modifiers(sheet, part), label, who)
    scene.events.append(replace(soak, against=amount))
    return Injury(target, part, max(0, amount - soak.net))


def set_wound(scene: FusionScene, who: int, part: Part, wound: Wound) -> None:
    wounds = {**scene.people[who].wounds, part: wound}
    scene.change(who, wounds={name: kept for name, kept in wounds.items() if kept.points})


def level_reached(before: int, after: int) -> Level:
    """The level that a part has newly come to, if any."""
    return level_of(after) if level_of(after) > level_of(before) else Level.UNHURT


def suffer(scene: FusionScene, injuries: Iterable[Injury]) -> None:
    """All the damage of one step is applied first; then each victim rolls once to stay conscious."""
    reached: dict[int, Level] = {}
    for who, part, points in injuries:
        if points:
            reached[who] = max(reached.get(who, Level.UNHURT), _wound(scene, who, part, points))
    for who, level in reached.items():
        person = scene.people[who]
        if person.dead or level not in STAYING_AWAKE:
            continue
        dying = level is Level.DYING
        if not person.down:
            if not stays_awake(scene, who, level.name.lower(), STAYING_AWAKE[level]):
                faint(scene, who, until_treated=dying)
        elif dying:
            conditions.impose(scene, who, UNCONSCIOUS)  # Whatever duration the GM gave it no longer holds.
            scene.change(who, awaits_treatment=True)


def _wound(scene: FusionScene, who: int, part: Part, points: int) -> Level:
    person = scene.people[who]
    old = person.wounds.get(part, UNHURT)
    total = old.points + points
    fatal_at = (old.fatal_at or scene.world.clock + TIME_TO_TREAT) if level_of(total) is Level.DYING else None
    scene.change(
        who, wounds={**person.wounds, part: Wound(total, fatal_at=fatal_at)}, hurt_this_round=person.joined > 0
    )
    level = level_of(total).name.lower()
    scene.note("wounded", who, points=points, part=part_name(part), total=total, level=level)
    if person.dead:
        return Level.UNHURT
    if total > capacity(part):
        scene.note("killed", who, part=part_name(part), most=capacity(part))
        die(scene, who)
    elif fatal_at and not old.fatal_at:
        scene.note("in danger", who, part=part_name(part))
    return level_reached(old.points, total)


def stays_awake(scene: FusionScene, who: int, why: str, modifiers: list[Modifier]) -> bool:
    return roll(scene, who, "consciousness", endurance_pool(scene.people[who].sheet), modifiers, why).net > 0


def can_go_on(scene: FusionScene, who: int) -> bool:
    """The roll that the dying make before every action."""
    return not scene.people[who].in_danger or stays_awake(scene, who, "to act while dying", [])


def faint(scene: FusionScene, who: int, until_treated: bool) -> None:
    fight = scene.world.fight
    conditions.impose(scene, who, UNCONSCIOUS)
    scene.change(who, fainted_in=fight.round if fight and scene.people[who].joined else 0)
    scene.change(who, awaits_treatment=until_treated)
    scene.note("out until treated" if until_treated else "faints", who)


def wake(scene: FusionScene, who: int) -> None:
    if UNCONSCIOUS in scene.people[who].conditions:
        scene.note("wakes", who)
    conditions.lift(scene, who, UNCONSCIOUS)
    scene.change(who, fainted_in=None, awaits_treatment=False)


def roll_to_wake(scene: FusionScene, who: int) -> None:
    person = scene.people[who]
    if person.fainted_in is None or person.fainted_in >= scene.fight.round or person.awaits_treatment:
        return
    if roll(scene, who, "wake", endurance_pool(person.sheet)).net:
        wake(scene, who)


def end_danger(scene: FusionScene, who: int) -> None:
    wounds = {part: replace(wound, fatal_at=None) for part, wound in scene.people[who].wounds.items()}
    scene.change(who, wounds=wounds, awaits_treatment=False)


def die(scene: FusionScene, who: int) -> None:
    conditions.impose(scene, who, DEAD)
    end_danger(scene, who)
    scene.change(who, fainted_in=None)


def heal(scene: FusionScene, who: int, part: Part, points: int) -> None:
    old = scene.people[who].wounds.get(part, UNHURT)
    left = max(0, old.points - points)
    set_wound(scene, who, part, Wound(left, old.treated, 0, old.fatal_at if level_of(left) is Level.DYING else None))
    if not scene.people[who].in_danger:
        scene.change(who, awaits_treatment=False)
    level = level_of(left).name.lower()
    scene.note("healed", who, points=old.points - left, part=part_name(part), total=left, level=level)
