"""Healing, first aid (U26), and what passing time brings (U22, U24, U27)."""

from msgspec.structs import asdict

from engine import conditions
from engine.clock import DAY, HOUR, MINUTE, move_clock
from engine.dice import Question
from engine.events import Modifier, trait
from engine.refusal import Refusal
from engine.world import DYING, UNCONSCIOUS
from games.gurps4.rules.events import Befell, Healed, HealingRolled, Mended, Tired
from games.gurps4.rules.figures import ht_terms, points_to_a_step
from games.gurps4.rules.injury import suffering, wounding
from games.gurps4.rules.state import Character, FourthScene, Timers
from games.gurps_common.success import (
    SuccessRolled,
    by_the_gm,
    question_for,
    roll_for,
    roll_total,
    stated,
    success_roll,
)

BOTCHED_AID = 2
_AID_BY_TECH_LEVEL = (-4, -4, -3, -3, -2, -2, -1, -1, 0, 1)


def heal(scene: FourthScene, who: int, points: int) -> None:
    before = scene.people[who]
    person = scene.change(who, wounds=max(0, before.wounds - points))
    scene.tell(Healed(who, before.wounds - person.wounds, person.hp, person.sheet.full_hp))
    if not person.wounds:
        scene.change(who, places={}, treated=False)
        mend(scene, who, person.crippled)
        _stabilize(scene, who)


def mend(scene: FourthScene, who: int, places: tuple[str, ...]) -> None:
    if places:
        scene.change(who, crippled=tuple(name for name in scene.people[who].crippled if name not in places))
        scene.tell(Mended(who, places))


def _stabilize(scene: FourthScene, who: int) -> None:
    if DYING in scene.people[who].conditions:
        conditions.lift(scene, who, DYING)
        scene.tell(Befell(who, "stable"))


def why_no_first_aid(patient: Character) -> str:
    if patient.dead or not (patient.wounds or DYING in patient.conditions):
        return f"{patient.name} is {'dead' if patient.dead else 'not hurt'}"
    return f"{patient.name} has had first aid since the last wound; heal gives hit points by hand" * patient.treated


def first_aid_terms(healer: Character, modifier: int) -> list[Modifier]:
    if healer.down:
        raise Refusal(f"{healer.name} is {'dead' if healer.dead else 'unconscious'} and cannot treat anyone")
    untrained = trait("IQ-4", healer.sheet.scores["IQ"] - 4)
    trained = [trait(name, level) for name, level in healer.sheet.known("First Aid").items()]
    return stated((*trained, untrained)[0], by_the_gm(modifier))


def give_first_aid(scene: FourthScene, who: int, patient: int, modifier: int) -> None:
    terms, sheet = first_aid_terms(scene.people[who], modifier), scene.people[patient].sheet
    roll, points = success_roll(scene, who, "treatment", terms, other=patient), 1
    if roll.succeeded:
        adds, face = _AID_BY_TECH_LEVEL[min(scene.world.house.tech_level, len(_AID_BY_TECH_LEVEL) - 1)], 6
        if not roll.critical:
            dice = roll_total(scene, Question(who, "healing", 1, "total", other=patient))
            scene.tell(HealingRolled(who, patient, dice, adds))
            face = dice.total
        points = max(1, face + adds)
    if roll.outcome == "critical failure":
        suffering.suffer(scene, patient, wounding.plain_blow(sheet, sheet.torso, BOTCHED_AID), who)
    else:
        heal(scene, patient, points * points_to_a_step(sheet))
    if roll.succeeded:
        _stabilize(scene, patient)
    scene.change(patient, treated=bool(scene.people[patient].wounds))


def pass_time(scene: FourthScene, seconds: int, harsh: bool) -> None:
    if scene.world.fight:
        raise Refusal("Time passes between fights; type end first, or park to set this one aside")
    move_clock(scene, seconds)
    for person in scene.world.cast():
        _wait_out(scene, person.id, seconds, harsh)
        if rested := person.fatigue - scene.people[person.id].fatigue:
            scene.tell(Tired(person.id, -rested, scene.people[person.id].fp))


def _periods(person: Character, harsh: bool) -> dict[str, int]:
    """For each of the timers that is running, the seconds after which it is due."""
    if person.dead:
        return {}
    dying, sheet = DYING in person.conditions, person.sheet
    able_to_wake = person.down and not dying and not person.fp <= 0 < sheet.full_fp
    waking = 15 * MINUTE if person.hp > 0 else HOUR if person.hp > -sheet.full_hp else 12 * HOUR
    periods = {
        "death_roll": 30 * MINUTE * dying,
        "fatigue_point": 10 * MINUTE * bool(person.fatigue and not harsh),
        "healing_roll": DAY * bool(person.wounds and not harsh),
        "waking": waking * able_to_wake,
    }
    return {timer: period for timer, period in periods.items() if period}


def _wait_out(scene: FourthScene, who: int, seconds: int, harsh: bool) -> None:
    timers: dict[str, int] = asdict(scene.people[who].timers)
    while periods := _periods(scene.people[who], harsh):
        if due := next((timer for timer, period in periods.items() if timers[timer] >= period), None):
            timers[due] = 0
            _come_due(scene, who, due)
            continue
        if not seconds:
            break
        span = min(seconds, *(period - timers[timer] for timer, period in periods.items()))
        seconds -= span
        for timer in {*periods, *["waking"] * scene.people[who].down}:
            timers[timer] += span
    running = {*_periods(scene.people[who], harsh=False), *["waking"] * scene.people[who].down}
    scene.change(who, timers=Timers(**{timer: passed for timer, passed in timers.items() if timer in running}))


def _come_due(scene: FourthScene, who: int, timer: str) -> None:
    person = scene.people[who]

    def roll(purpose: str, terms: list[Modifier]) -> SuccessRolled:
        return roll_for(scene, question_for(who, purpose, terms), unasked=True)

    if timer == "death_roll":
        suffering.face_death(scene, roll("death", wounding.death_terms(person.sheet)))
    elif timer == "fatigue_point":
        scene.change(who, fatigue=person.fatigue - 1)
    elif timer == "healing_roll":
        if roll("rest", ht_terms(person.sheet)).succeeded:
            heal(scene, who, points_to_a_step(person.sheet))
    elif person.hp > 0 or roll("wake", ht_terms(person.sheet)).succeeded:
        conditions.lift(scene, who, UNCONSCIOUS)
        scene.tell(Befell(who, "wakes"))
