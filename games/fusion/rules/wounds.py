"""From a hit to a wound and all that follows: location, soak, fainting and dying (F26 to F31)."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Literal

from msgspec.structs import replace

from engine import conditions
from engine.dice import Question
from engine.events import Modifier
from engine.value import Value
from engine.world import DEAD, NOBODY, UNCONSCIOUS, Health
from games.fusion.rules.arms import Armed, arms_of
from games.fusion.rules.body import DYING_FROM, UNHURT, Level, Part, Wound, capacity, level_of, part_hit
from games.fusion.rules.events import Downed, Healed, Landed, Occurred, Wounded
from games.fusion.rules.modifiers import term
from games.fusion.rules.pools import endurance_pool
from games.fusion.rules.rolls import judge, judged, roll, throw
from games.fusion.rules.state import NO_PURCHASE, Character, FusionScene

TIME_TO_TREAT = timedelta(minutes=15)
STAYING_AWAKE: dict[Level, tuple[Modifier, ...]] = {Level.MAIMED: (), Level.DYING: (term("dying", -1),)}
_HEALTH: tuple[Health, ...] = ("unhurt", "scratched", "wounded", "badly hurt", "near death")


class Injury(Value, frozen=True):
    who: int
    part: Part
    points: int
    by: int = NOBODY


def health_of(person: Character) -> Health:
    return "dead" if person.dead else "down" if person.down else _HEALTH[level_of(person.worst_points)]


def land(scene: FusionScene, who: int, target: int, armed: Armed, sixes: int, shot: int) -> Injury:
    weapon, faces = armed.weapon, ""
    part: Part = "head"
    if weapon.hits != "head":
        faces = scene.dice.roll(Question(who, "location", 2, "faces", weapon.name, target, shot=shot)).faces
        part = part_hit(weapon.hits, int(faces[0]), int(faces[1]))
    if scene.is_kept:
        terms = (term("surplus" if armed.melee else "net", sixes), *armed.damage)
        scene.tell(Landed(who, target, terms, weapon.hits, faces, part))
    amount = sixes + armed.added_damage
    if amount <= 0:
        return Injury(target, part, 0)
    own = arms_of(scene.people[target].sheet, scene.world.house).soaks[part]
    thrown = throw(scene, target, "soak", own.pool, weapon.name, who, NO_PURCHASE, part, shot)
    if scene.is_kept:
        scene.tell(
            judged(scene, target, "soak", own.pool, thrown, own.modifiers, weapon.name, who, part, shot, False, amount)
        )
    soaked, _, _ = judge(thrown.dice.sixes, thrown.dice.ones, own.grades + thrown.grades, None)
    return Injury(target, part, max(0, amount - soaked), who)


def set_wound(scene: FusionScene, who: int, part: Part, wound: Wound) -> None:
    wounds = {**scene.people[who].wounds, part: wound}
    if not wound.points:
        del wounds[part]
    scene.change(who, wounds=wounds)


def level_reached(before: int, after: int) -> Level:
    """The level that a part has newly come to, if any."""
    level = level_of(after)
    return level if level > level_of(before) else Level.UNHURT


def suffer(scene: FusionScene, injuries: Iterable[Injury]) -> None:
    """All the damage of one step is applied first; then each victim rolls once to stay conscious."""
    reached: dict[int, Level] = {}
    for injury in injuries:
        if injury.points:
            reached[injury.who] = max(_wound(scene, injury), reached.get(injury.who, Level.UNHURT))
    if grave := [who for who, level in reached.items() if level in STAYING_AWAKE and not scene.people[who].dead]:
        scene.together(grave, lambda who: _stay_awake_or_faint(scene, who, reached[who]))


def _stay_awake_or_faint(scene: FusionScene, who: int, level: Level) -> None:
    dying = level is Level.DYING
    if not scene.people[who].down:
        if not stays_awake(scene, who, "dying" if dying else "maimed", STAYING_AWAKE[level]):
            faint(scene, who, until_treated=dying)
    elif dying:
        conditions.impose(scene, who, UNCONSCIOUS)  # Whatever duration the GM gave it no longer holds.
        scene.change(who, awaits_treatment=True)


def _wound(scene: FusionScene, injury: Injury) -> Level:
    who, part, points = injury.who, injury.part, injury.points
    person = scene.people[who]
    old = person.wounds.get(part, UNHURT)
    total = old.points + points
    fatal_at = (old.fatal_at or scene.world.clock + TIME_TO_TREAT) if total >= DYING_FROM else None
    if person.dead:
        fatal_at = None
    person = scene.people[who] = replace(person, wounds={**person.wounds, part: Wound(total, False, 0, fatal_at)})
    if combatant := scene.combatants.get(who):
        scene.combatants[who] = replace(combatant, hurt_this_round=True)
    if scene.is_kept:
        scene.tell(Wounded(who, points, part, _HEALTH[level_of(total)], injury.by, total))
    if DEAD in person.conditions:
        return Level.UNHURT
    if total > capacity(part):
        scene.tell(Downed(who, True, "killed", part))
        die(scene, who)
    elif fatal_at and not old.fatal_at:
        scene.tell(Occurred(who, "in danger", part))
    return level_reached(old.points, total)


def stays_awake(
    scene: FusionScene, who: int, why: Literal["maimed", "dying", "acting"], modifiers: Sequence[Modifier]
) -> bool:
    return roll(scene, who, "consciousness", endurance_pool(scene.people[who].sheet), modifiers, why).net > 0


def can_go_on(scene: FusionScene, who: int) -> bool:
    """The roll that the dying make before every action."""
    return not scene.people[who].in_danger or stays_awake(scene, who, "acting", ())


def faint(scene: FusionScene, who: int, until_treated: bool) -> None:
    conditions.impose(scene, who, UNCONSCIOUS)
    scene.change(who, fainted=True, awaits_treatment=until_treated)
    if who in scene.combatants:
        scene.change_combatant(who, fainted_in=scene.fight.round)
    scene.tell(Downed(who, False, "out until treated" if until_treated else "faints"))


def wake(scene: FusionScene, who: int) -> None:
    if UNCONSCIOUS in scene.people[who].conditions:
        scene.tell(Occurred(who, "wakes"))
    conditions.lift(scene, who, UNCONSCIOUS)
    scene.change(who, fainted=False, awaits_treatment=False)


def roll_to_wake(scene: FusionScene, who: int) -> None:
    person = scene.people[who]
    due = scene.combatants[who].fainted_in < scene.fight.round and not person.awaits_treatment
    if due and roll(scene, who, "wake", endurance_pool(person.sheet)).net:
        wake(scene, who)


def end_danger(scene: FusionScene, who: int) -> None:
    wounds = {part: replace(wound, fatal_at=None) for part, wound in scene.people[who].wounds.items()}
    scene.change(who, wounds=wounds, awaits_treatment=False)


def die(scene: FusionScene, who: int) -> None:
    conditions.impose(scene, who, DEAD)
    end_danger(scene, who)
    scene.change(who, fainted=False)


def heal(scene: FusionScene, who: int, part: Part, points: int) -> None:
    old = scene.people[who].wounds.get(part, UNHURT)
    left = max(0, old.points - points)
    set_wound(scene, who, part, Wound(left, old.treated, 0, old.fatal_at if left >= DYING_FROM else None))
    if not scene.people[who].in_danger:
        scene.change(who, awaits_treatment=False)
    scene.tell(Healed(who, old.points - left, part, left))
