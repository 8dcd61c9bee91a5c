"""What time does: wounds heal (F33), and the dying run out of minutes (F31)."""

from datetime import datetime, time, timedelta
from typing import cast

from msgspec.structs import replace

from engine.clock import DAY, HOUR, WEEK, move_clock
from engine.effects import Tick
from engine.table.lasting import Flesh
from engine.world import UNCONSCIOUS
from games.fusion.rules.body import Level, Part, Wound, level_of
from games.fusion.rules.events import Healed
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character, FusionScene
from games.fusion.rules.wounds import Injury, heal, kill, suffer, wake

SECONDS_PER_POINT = {Level.BUFFER: 8 * HOUR, Level.WOUNDED: DAY, Level.MAIMED: WEEK, Level.DYING: 30 * DAY}
MORNING = time(6)
_MONDAY = 0


def seconds_to_next_point(house: House, wound: Wound, now: datetime) -> int:
    """Returns how long it is until the wound's top point heals."""
    level = level_of(wound.points)
    if house.healing == "elapsed" or level is Level.BUFFER:
        return max(0, SECONDS_PER_POINT[level] - wound.mending)
    morning = datetime.combine(now.date(), MORNING)
    while morning <= now or not _heals_on(level, morning):
        morning += timedelta(days=1)
    return int((morning - now).total_seconds())


def _heals_on(level: Level, morning: datetime) -> bool:
    """Whether, by the calendar, a wound of that level heals a point that morning."""
    if level is Level.DYING:
        return morning.day == 1
    if level is Level.MAIMED:
        return morning.weekday() == _MONDAY
    return True


def _can_mend(wound: Wound, harsh: bool) -> bool:
    if not wound.points or wound.fatal_at:
        return False
    return not (harsh and level_of(wound.points) is Level.BUFFER)


def mend(house: House, wound: Wound, now: datetime, seconds: int, harsh: bool) -> Wound:
    """Returns the wound as it is that many seconds from now. Under hardship the buffer does not heal."""
    while _can_mend(wound, harsh):
        wait = seconds_to_next_point(house, wound, now)
        if wait > seconds:
            return replace(wound, mending=wound.mending + seconds)
        wound = replace(wound, points=wound.points - 1, mending=0)
        now += timedelta(seconds=wait)
        seconds -= wait
    return wound


def seconds_to_live(person: Character, now: datetime) -> int | None:
    """Returns how long someone who is dying has left, or None for anyone else."""
    ends = [wound.fatal_at for wound in person.wounds.values() if wound.fatal_at]
    if not ends:
        return None
    return max(0, int((min(ends) - now).total_seconds()))


def _mend_wounds(scene: FusionScene, person: Character, now: datetime, seconds: int, harsh: bool) -> None:
    wounds = {part: mend(scene.world.house, wound, now, seconds, harsh) for part, wound in person.wounds.items()}
    if wounds == person.wounds:
        return
    scene.change(person.id, wounds={part: wound for part, wound in wounds.items() if wound.points})
    for part, wound in wounds.items():
        if healed := person.wounds[part].points - wound.points:
            scene.tell(Healed(person.id, healed, part, wound.points))


def _out_of_time(scene: FusionScene) -> list[Character]:
    """Returns the dying whose minutes are up."""
    now = scene.world.clock
    overdue = []
    for person in scene.people.values():
        for wound in person.wounds.values():
            if wound.fatal_at and wound.fatal_at <= now:
                overdue.append(person)
                break
    return overdue


def let_time_pass(scene: FusionScene, seconds: int, harsh: bool) -> None:
    """Moves the clock, with what that does to wounds."""
    start = scene.world.clock
    move_clock(scene, seconds)
    # A forecast's few minutes heal nothing worth the reckoning.
    people = list(scene.people.values()) if scene.is_kept else _out_of_time(scene)
    for person in people:
        if not person.wounds or person.template or person.dead:
            continue
        left = seconds_to_live(person, start)
        if left is None or left > seconds:
            _mend_wounds(scene, person, start, seconds, harsh)
        else:
            _mend_wounds(scene, person, start, left, harsh)
            kill(scene, person.id, "untreated")


def pass_time(scene: FusionScene, seconds: int, harsh: bool) -> None:
    """Lets time pass between rounds, which also wakes whoever has fainted outside a fight."""
    let_time_pass(scene, seconds, harsh)
    for person in scene.world.cast():
        stays_out = person.id in scene.combatants or person.awaits_treatment
        if UNCONSCIOUS in person.conditions and not stays_out:
            wake(scene, person.id)


def _part_of(name: str) -> Part:
    return cast(Part, name or "torso")


def _hurt_by_tick(scene: FusionScene, who: int, points: int, tick: Tick) -> None:
    suffer(scene, [Injury(who, _part_of(tick.part), points)])


def _heal_by_tick(scene: FusionScene, who: int, points: int, tick: Tick) -> None:
    heal(scene, who, _part_of(tick.part), points)


def _has_wound(person: Character, part: str) -> bool:
    return person.points(_part_of(part)) > 0


FLESH = Flesh(_hurt_by_tick, _heal_by_tick, _has_wound)
