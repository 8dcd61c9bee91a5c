"""Healing, first aid (U26), and what passing time brings (U22, U24, U27)."""

from msgspec.structs import asdict, replace

from engine import conditions
from engine.clock import DAY, HOUR, MINUTE, move_clock
from engine.dice import Question
from engine.events import Cause
from engine.modifiers import Modifier
from engine.refusal import Refusal
from engine.speech import say
from engine.text import fold
from engine.world import DYING, UNCONSCIOUS
from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.events import Befell, Collapsed, Healed, HealingRolled, Mended, Tired
from games.gurps4.rules.injury import aftermath, falls, suffering, wounding
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Character, FourthScene, Timers
from games.gurps_common.success import SuccessRolled, question_for, roll_for, roll_total, success_roll

BOTCHED_AID = 2
RECOVER_ENERGY = "Recover Energy"
_AID_BY_TECH_LEVEL = (-4, -4, -3, -3, -2, -2, -1, -1, 0, 1)
"""What is added to first aid's die."""


def heal(scene: FourthScene, who: int, points: int) -> None:
    """Gives hit points back. At full hit points, all that the wounds brought is gone too."""
    before = scene.people[who]
    wounds = max(0, before.wounds - points)
    person = scene.change(who, wounds=wounds, lasting_wounds=min(wounds, before.lasting_wounds))
    scene.tell(Healed(who, before.wounds - person.wounds, person.hp, person.sheet.full_hp))
    if not person.wounds:
        scene.change(who, wounds_by_part={}, treated=False)
        mend(scene, who, person.crippled)
        _stabilize(scene, who)


def mend(scene: FourthScene, who: int, parts: tuple[str, ...]) -> None:
    """Ends the crippling of those parts."""
    if parts:
        scene.change(who, crippled=tuple(name for name in scene.people[who].crippled if name not in parts))
        scene.tell(Mended(who, parts))


def _stabilize(scene: FourthScene, who: int) -> None:
    if DYING in scene.people[who].conditions:
        conditions.lift(scene, who, DYING)
        scene.tell(Befell(who, "stable"))


def why_no_first_aid(patient: Character) -> str:
    """Returns why someone cannot be treated, or nothing if they can."""
    if patient.dead:
        return say("{who} is dead", who=patient.name)
    if not patient.wounds and DYING not in patient.conditions:
        return say("{who} is not hurt", who=patient.name)
    if patient.treated:
        return say("{who} has had first aid since the last wound; heal gives hit points by hand", who=patient.name)
    return ""


def healers_terms(healer: Character, modifier: int) -> list[Modifier]:
    """Returns what first aid is rolled against, or refuses if the healer cannot give it."""
    if healer.dead:
        raise Refusal(say("{who} is dead and cannot treat anyone", who=healer.name))
    if healer.down:
        raise Refusal(say("{who} is unconscious and cannot treat anyone", who=healer.name))
    return modifiers.first_aid_terms(healer, modifier)


def give_first_aid(scene: FourthScene, who: int, patient: int, modifier: int) -> None:
    sheet = scene.people[patient].sheet
    with scene.deed("first aid", who, patient):
        roll = success_roll(scene, who, "treatment", healers_terms(scene.people[who], modifier), other=patient)
        if roll.outcome == "critical failure":
            with scene.deed("blow", other=patient):
                suffering.suffer(scene, patient, wounding.plain_blow(sheet, sheet.torso, BOTCHED_AID), by=who)
        else:
            heal(scene, patient, _points_of_aid(scene, roll) * figures.hp_scale(sheet))
        if roll.succeeded:
            _stabilize(scene, patient)
            scene.change(patient, tended=scene.world.house.is_full)
    scene.change(patient, treated=bool(scene.people[patient].wounds))


def _points_of_aid(scene: FourthScene, roll: SuccessRolled) -> int:
    """A failure still bandages for 1, and a critical success counts as a 6."""
    if not roll.succeeded:
        return 1
    adds = _AID_BY_TECH_LEVEL[min(scene.world.house.tech_level, len(_AID_BY_TECH_LEVEL) - 1)]
    if roll.critical:
        return 6 + adds
    dice = roll_total(scene, Question(roll.who, "healing", 1, "total", other=roll.other))
    scene.tell(HealingRolled(roll.who, roll.other, dice, adds))
    return max(1, dice.total + adds)


def regenerate(scene: FourthScene, who: int, seconds: int) -> None:
    """Heals what Regeneration does in that time (U34)."""
    person = scene.people[who]
    rate = person.sheet.powers(scene.world.house).regeneration
    mendable = person.wounds - person.lasting_wounds
    if rate is None or person.dead or mendable <= 0:
        return
    times, rest = divmod(person.regenerating + seconds, rate.seconds)
    if times:
        with scene.because(Cause("regeneration", who)):
            heal(scene, who, min(mendable, times * rate.points * figures.hp_scale(person.sheet)))
    scene.change(who, regenerating=rest if scene.people[who].wounds else 0)


def pass_time(scene: FourthScene, seconds: int, harsh: bool) -> None:
    if scene.world.fight:
        raise Refusal(say("Time passes between fights; park sets this one aside until resume, and end finishes it"))
    move_clock(scene, seconds)
    for person in scene.world.cast():
        _wait_out(scene, person.id, seconds, harsh)
        rested = scene.people[person.id]
        if rested.fp != person.fp:
            scene.tell(Tired(person.id, person.fp - rested.fp, rested.fp))


def _periods(house: House, person: Character, harsh: bool) -> dict[str, int]:
    """Returns the seconds after which each timer is due, for those that can come due."""
    if person.dead:
        return {}
    dying = DYING in person.conditions
    exhausted = person.fp <= 0 < person.sheet.full_fp
    periods = {}
    if dying:
        periods["death_roll"] = 30 * MINUTE
    if person.fatigue and not harsh:
        periods["fatigue_point"] = _time_to_catch_breath(person.sheet)
    if person.magic.reserve_spent:
        periods["reserve_point"] = 10 * MINUTE
    if person.wounds and not harsh:
        periods["healing_roll"] = DAY
    is_kept_alive = _is_sinking(house, person) and person.tended
    if person.down and not (dying or exhausted or is_kept_alive):
        periods["waking"] = _time_to_wake(person)
    return periods


def _time_to_catch_breath(sheet: Sheet) -> int:
    """Returns how long a fatigue point takes to come back, which Recover Energy shortens (U43)."""
    as_a_spell = [spell.level for spell in sheet.spells if fold(spell.name) == fold(RECOVER_ENERGY)]
    level = max(as_a_spell, default=0)
    if level >= 20:
        return 2 * MINUTE
    return 5 * MINUTE if level >= 15 else 10 * MINUTE


def _is_deeply_out(house: House, person: Character) -> bool:
    """Whether they have only one roll to wake (U36)."""
    return house.is_full and person.hp <= -person.sheet.full_hp


def _is_sinking(house: House, person: Character) -> bool:
    return person.missed_waking and _is_deeply_out(house, person)


def _time_to_wake(person: Character) -> int:
    if person.hp > 0:
        return 15 * MINUTE
    if person.hp > -person.sheet.full_hp:
        return HOUR
    return 12 * HOUR


def _running_timers(house: House, person: Character, harsh: bool) -> set[str]:
    """Time spent unconscious counts toward waking, even while one cannot wake."""
    running = set(_periods(house, person, harsh))
    if person.down:
        running.add("waking")
    return running


def _wait_out(scene: FourthScene, who: int, seconds: int, harsh: bool) -> None:
    """Lets time pass for one person, from each timer that comes due to the next."""
    timers: dict[str, int] = asdict(scene.people[who].timers)
    house = scene.world.house
    while periods := _periods(house, scene.people[who], harsh):
        time_left = {timer: period - timers[timer] for timer, period in periods.items()}
        due = [timer for timer, left in time_left.items() if left <= 0]
        if due:
            timers[due[0]] = 0
            _WHEN_DUE[due[0]](scene, scene.people[who])
        elif seconds:
            span = min(seconds, *time_left.values())
            seconds -= span
            for timer in _running_timers(house, scene.people[who], harsh):
                timers[timer] += span
            regenerate(scene, who, span)
        else:
            break
    regenerate(scene, who, seconds)
    kept = _running_timers(house, scene.people[who], harsh=False)
    scene.change(who, timers=Timers(**{timer: timers[timer] for timer in kept}))


def _roll_unasked(scene: FourthScene, who: int, purpose: str, terms: list[Modifier]) -> SuccessRolled:
    return roll_for(scene, question_for(who, purpose, terms), unasked=True)


def _cling_to_life(scene: FourthScene, person: Character) -> None:
    trial = aftermath.death_roll(person.sheet)
    with scene.because(Cause("dying", person.id)):
        suffering.abide_by_roll(scene, trial, _roll_unasked(scene, person.id, trial.purpose, list(trial.terms)))


def _catch_breath(scene: FourthScene, person: Character) -> None:
    scene.change(person.id, fatigue=person.fatigue - 1)


def _refill_reserve(scene: FourthScene, person: Character) -> None:
    spent = min(person.magic.reserve_spent, person.sheet.reserve)
    scene.change(person.id, magic=replace(person.magic, reserve_spent=max(0, spent - 1)))


def _rest_for_a_day(scene: FourthScene, person: Character) -> None:
    with scene.because(Cause("rest", person.id)):
        if _roll_unasked(scene, person.id, "rest", modifiers.ht_terms(person.sheet)).succeeded:
            heal(scene, person.id, figures.hp_scale(person.sheet))


def _sink(scene: FourthScene, person: Character) -> None:
    powers = person.sheet.powers(scene.world.house)
    if powers.unkillable or powers.durable:
        return
    with scene.because(Cause("dying", person.id)):
        if not _roll_unasked(scene, person.id, "death", modifiers.ht_terms(person.sheet)).succeeded:
            falls.collapse(scene, Collapsed(person.id, dead=True, why="sinking"))


def _try_to_wake(scene: FourthScene, person: Character) -> None:
    if _is_sinking(scene.world.house, person):
        _sink(scene, person)
        return
    with scene.because(Cause("waking", person.id)):
        if person.hp > 0 or _roll_unasked(scene, person.id, "wake", modifiers.ht_terms(person.sheet)).succeeded:
            conditions.lift(scene, person.id, UNCONSCIOUS)
            scene.tell(Befell(person.id, "wakes"))
        elif _is_deeply_out(scene.world.house, person):
            scene.change(person.id, missed_waking=True)


_WHEN_DUE = {
    "death_roll": _cling_to_life,
    "fatigue_point": _catch_breath,
    "reserve_point": _refill_reserve,
    "healing_roll": _rest_for_a_day,
    "waking": _try_to_wake,
}
