"""What time does: wounds heal (F33), and the dying run out of minutes (F31)."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta

from msgspec.structs import replace

from engine.clock import DAY, HOUR, WEEK, move_clock
from engine.world import UNCONSCIOUS
from games.fusion.rules.body import Level, Wound, level_of
from games.fusion.rules.events import Downed, Healed
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character, FusionScene
from games.fusion.rules.wounds import die, wake

SECONDS_PER_POINT = {Level.BUFFER: 8 * HOUR, Level.WOUNDED: DAY, Level.MAIMED: WEEK, Level.DYING: 30 * DAY}
MORNING = time(6)


def seconds_to_next_point(house: House, wound: Wound, now: datetime) -> int:
    level = level_of(wound.points)
    if house.healing == "elapsed" or level is Level.BUFFER:
        return max(0, SECONDS_PER_POINT[level] - wound.mending)
    morning = datetime.combine(now.date(), MORNING)
    while morning <= now or not _heals_on(level, morning):
        morning += timedelta(days=1)
    return int((morning - now).total_seconds())


def _heals_on(level: Level, morning: datetime) -> bool:
    return morning.weekday() == 0 if level is Level.MAIMED else morning.day == 1 if level is Level.DYING else True


def mend(house: House, wound: Wound, now: datetime, seconds: int, harsh: bool) -> Wound:
    while wound.points and not wound.fatal_at and not (harsh and level_of(wound.points) is Level.BUFFER):
        wait = seconds_to_next_point(house, wound, now)
        if wait > seconds:
            return replace(wound, mending=wound.mending + seconds)
        wound = replace(wound, points=wound.points - 1, mending=0)
        now, seconds = now + timedelta(seconds=wait), seconds - wait
    return wound


def seconds_to_live(person: Character, now: datetime) -> int | None:
    ends = [wound.fatal_at for wound in person.wounds.values() if wound.fatal_at]
    return max(0, int((min(ends) - now).total_seconds())) if ends else None


def _mend_wounds(scene: FusionScene, person: Character, now: datetime, seconds: int, harsh: bool) -> None:
    wounds = {part: mend(scene.world.house, wound, now, seconds, harsh) for part, wound in person.wounds.items()}
    if wounds != person.wounds:
        scene.change(person.id, wounds={part: wound for part, wound in wounds.items() if wound.points})
        for part, wound in wounds.items():
            if points := person.wounds[part].points - wound.points:
                scene.tell(Healed(person.id, points, part, wound.points))


def _out_of_time(scene: FusionScene) -> Iterable[Character]:
    now, people = scene.world.clock, scene.people.values()
    return {p.id: p for p in people for wound in p.wounds.values() if wound.fatal_at and wound.fatal_at <= now}.values()


def let_time_pass(scene: FusionScene, seconds: int, harsh: bool) -> None:
    now = scene.world.clock
    move_clock(scene, seconds)
    # A forecast's few minutes heal nothing worth the reckoning.
    for person in list(scene.people.values()) if scene.is_kept else _out_of_time(scene):
        if not person.wounds or person.template or person.dead:
            continue
        left = seconds_to_live(person, now) if person.in_danger else None
        _mend_wounds(scene, person, now, seconds if left is None else min(seconds, left), harsh)
        if left is not None and left <= seconds:
            scene.tell(Downed(person.id, True, "untreated"))
            die(scene, person.id)


def pass_time(scene: FusionScene, seconds: int, harsh: bool) -> None:
    """Outside a fight, time also wakes whoever has fainted."""
    let_time_pass(scene, seconds, harsh)
    for person in scene.world.cast():
        if UNCONSCIOUS in person.conditions and not (person.id in scene.combatants or person.awaits_treatment):
            wake(scene, person.id)
