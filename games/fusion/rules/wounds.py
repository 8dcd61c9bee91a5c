"""From a hit to a wound and all that follows: location, soak, fainting and dying (F26 to F31)."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from typing import Literal

from msgspec.structs import replace

from engine import conditions
from engine.dice import Question
from engine.events import Cause
from engine.modifiers import Modifier, total_of
from engine.value import Value
from engine.world import DEAD, NOBODY, UNCONSCIOUS, Health
from games.fusion.rules import modifiers, rolls
from games.fusion.rules.arms import Armed
from games.fusion.rules.body import DYING_FROM, UNHURT, Level, Part, Wound, kills, level_of, level_reached, part_hit
from games.fusion.rules.events import Downed, Healed, Landed, Occurred, WhyDown, Wounded, fall_of, injury_to
from games.fusion.rules.modifiers import TO_STAY_AWAKE
from games.fusion.rules.pools import endurance_pool
from games.fusion.rules.rolls import Roll
from games.fusion.rules.sources import due_to
from games.fusion.rules.state import Character, FusionScene
from games.fusion.rules.used_parts import part_reopened

TIME_TO_TREAT = timedelta(minutes=15)
_HEALTH: tuple[Health, ...] = ("unhurt", "scratched", "wounded", "badly hurt", "near death")
"""By the level of the worst wound."""


class Injury(Value, frozen=True):
    """Damage that has got through, and is yet to be applied."""

    who: int
    part: Part
    points: int
    by: int = NOBODY
    cause: Cause | None = None
    """The attack that did it, if one did."""


def health_of(person: Character) -> Health:
    if person.dead:
        return "dead"
    if person.down:
        return "down"
    return _HEALTH[level_of(person.worst_points)]


def gets_through(damage: int, soaked: int) -> int:
    """Returns what is left of the damage, of which each net six of the soak cancels a point."""
    return damage - soaked if damage > soaked else 0


def land(scene: FusionScene, who: int, target: int, armed: Armed, sixes: int, shot: int) -> Injury:
    """Follows a hit with that many sixes through its location and the soak."""
    weapon = armed.weapon
    faces = ""
    part: Part = "head"
    if weapon.hits != "head":
        faces = scene.dice.roll(Question(who, "location", 2, "faces", weapon.name, target, shot=shot)).faces
        part = part_hit(weapon.hits, int(faces[0]), int(faces[1]))
    added = modifiers.for_damage(scene.people[who], armed)
    if scene.is_kept:
        terms = (due_to("surplus" if armed.melee else "net", sixes), *added)
        scene.tell(Landed(who, target, terms, weapon.hits, faces, part))
    damage = sixes + total_of(added)
    if damage <= 0:
        return Injury(target, part, 0)
    soak = modifiers.for_soak(scene.world.house, scene.people[target], part)
    roll = Roll(target, "soak", soak.pool, weapon.name, who, part, shot)
    thrown = rolls.throw(scene, roll)
    if scene.is_kept:
        scene.tell(replace(rolls.judged(scene, roll, thrown, soak.modifiers), against=damage))
    soaked, _, _ = rolls.judge(thrown.dice.sixes, thrown.dice.ones, soak.grades + thrown.grades, None)
    return Injury(target, part, gets_through(damage, soaked), who, scene.cause)


def reopen(scene: FusionScene, who: int, parts: Collection[Part]) -> list[Injury]:
    """Tells of the wound that a fumble with those parts reopens, if it does (F29), and returns that injury."""
    part = part_reopened(scene.people[who], parts)
    if part is None:
        return []
    scene.tell(Occurred(who, "reopens", part))
    return [Injury(who, part, 1)]


def suffer(scene: FusionScene, injuries: Iterable[Injury]) -> None:
    """Applies injuries that come at the same moment. Only then does each victim roll, once, to stay conscious."""
    reached: dict[int, Level] = {}
    last_causes: dict[int, Cause] = {}
    for injury in injuries:
        if injury.points:
            who = injury.who
            last_causes[who] = cause = injury.cause or injury_to(who)
            reached[who] = max(_wound(scene, injury, cause), reached.get(who, Level.UNHURT))
    shaken = [who for who, level in reached.items() if level in TO_STAY_AWAKE and not scene.people[who].dead]
    if shaken:
        scene.together(shaken, lambda who: _stay_awake_or_faint(scene, who, reached[who], last_causes[who]))


def _wound(scene: FusionScene, injury: Injury, cause: Cause) -> Level:
    """Applies one injury, and returns the level that it newly brings the part to."""
    who = injury.who
    part = injury.part
    person = scene.people[who]
    was_dead = DEAD in person.conditions
    old = person.wounds.get(part, UNHURT)
    total = old.points + injury.points
    fatal_at = None
    if total >= DYING_FROM and not was_dead:
        fatal_at = old.fatal_at or scene.world.clock + TIME_TO_TREAT
    scene.people[who] = replace(person, wounds={**person.wounds, part: Wound(total, fatal_at=fatal_at)})
    if combatant := scene.combatants.get(who):
        scene.combatants[who] = replace(combatant, hurt_this_round=True)
    if scene.is_kept:
        scene.tell(Wounded(who, injury.points, part, _HEALTH[level_of(total)], injury.by, total, caused_by=cause))
    if was_dead:
        return Level.UNHURT
    if total >= DYING_FROM and kills(part, total):
        kill(scene, who, "killed", part)
    elif fatal_at and not old.fatal_at:
        scene.tell(Occurred(who, "in danger", part, caused_by=fall_of(who)))
    return level_reached(old.points, total)


def _stay_awake_or_faint(scene: FusionScene, who: int, level: Level, cause: Cause) -> None:
    is_dying = level is Level.DYING
    if scene.people[who].down:
        if is_dying:
            conditions.impose(scene, who, UNCONSCIOUS)  # Whatever duration the GM gave it no longer holds.
            scene.change(who, awaits_treatment=True)
        return
    with scene.because(cause):
        is_awake = _stays_awake(scene, who, "dying" if is_dying else "maimed", TO_STAY_AWAKE[level])
    if not is_awake:
        faint(scene, who, until_treated=is_dying)


def _stays_awake(
    scene: FusionScene, who: int, why: Literal["maimed", "dying", "acting"], grades: Sequence[Modifier] = ()
) -> bool:
    roll = Roll(who, "consciousness", endurance_pool(scene.people[who].sheet), why)
    return rolls.make(scene, roll, grades).net > 0


def can_go_on(scene: FusionScene, who: int) -> bool:
    """Makes the roll that the dying make before every action. Anyone else can go on."""
    return not scene.people[who].in_danger or _stays_awake(scene, who, "acting")


def faint(scene: FusionScene, who: int, until_treated: bool) -> None:
    conditions.impose(scene, who, UNCONSCIOUS)
    scene.change(who, fainted=True, awaits_treatment=until_treated)
    if who in scene.combatants:
        scene.change_combatant(who, fainted_in=scene.fight.round)
    why: WhyDown = "out until treated" if until_treated else "faints"
    scene.tell(Downed(who, dead=False, why=why, caused_by=fall_of(who)))


def wake(scene: FusionScene, who: int) -> None:
    if UNCONSCIOUS in scene.people[who].conditions:
        scene.tell(Occurred(who, "wakes"))
    conditions.lift(scene, who, UNCONSCIOUS)
    scene.change(who, fainted=False, awaits_treatment=False)


def roll_to_wake(scene: FusionScene, who: int) -> None:
    """Makes the roll at a round's end, for someone who fainted in an earlier round and needs no treatment (F30)."""
    person = scene.people[who]
    if person.awaits_treatment or scene.combatants[who].fainted_in >= scene.fight.round:
        return
    if rolls.make(scene, Roll(who, "wake", endurance_pool(person.sheet))).net:
        wake(scene, who)


def end_danger(scene: FusionScene, who: int) -> None:
    """Stops the clock that runs for the dying."""
    wounds = {part: replace(wound, fatal_at=None) for part, wound in scene.people[who].wounds.items()}
    scene.change(who, wounds=wounds, awaits_treatment=False)


def kill(scene: FusionScene, who: int, why: WhyDown, part: Part = "torso") -> None:
    """Has someone die by the rules, and tells why."""
    scene.tell(Downed(who, dead=True, why=why, part=part, caused_by=fall_of(who)))
    die(scene, who)


def die(scene: FusionScene, who: int) -> None:
    conditions.impose(scene, who, DEAD)
    end_danger(scene, who)
    scene.change(who, fainted=False)


def set_wound(scene: FusionScene, who: int, part: Part, wound: Wound) -> None:
    wounds = {**scene.people[who].wounds, part: wound}
    if not wound.points:
        del wounds[part]
    scene.change(who, wounds=wounds)


def heal(scene: FusionScene, who: int, part: Part, points: int) -> None:
    """Takes points off by the GM's hand."""
    old = scene.people[who].wounds.get(part, UNHURT)
    left = max(0, old.points - points)
    fatal_at = old.fatal_at if left >= DYING_FROM else None
    set_wound(scene, who, part, Wound(left, old.treated, fatal_at=fatal_at))
    if not scene.people[who].in_danger:
        scene.change(who, awaits_treatment=False)
    scene.tell(Healed(who, old.points - left, part, left))
