"""Injury as it is played out: the order of `aftermath`, with dice, and then what moves or distracts the victim."""

from collections.abc import Iterable

from engine import conditions
from engine.world import NOBODY
from games.gurps4.rules import concentration, figures, modifiers
from games.gurps4.rules.events import Befell, Collapsed, Stopped, Tired, Wounded
from games.gurps4.rules.injury import aftermath, falls, knockback
from games.gurps4.rules.injury.aftermath import Toll, Trial, Verdict
from games.gurps4.rules.injury.wounding import Blow
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, FourthScene
from games.gurps_common.success import SuccessRolled, success_roll


def suffer(scene: FourthScene, who: int, blow: Blow, by: int = NOBODY) -> None:
    """Plays out all that follows from a blow."""
    person = scene.people[who]
    if not blow.injury:
        scene.tell(Stopped(who, blow.part.name, blow.rolled, blow.dr))
    toll = aftermath.toll_of(scene.world.house, person.sheet, person.fp, blow)
    _pay(scene, who, toll, by)
    yards = knockback.yards_pushed(person.sheet, blow)
    if yards and who in scene.combatants:
        knockback.knock_back(scene, who, yards, away_from=by)
    if toll.wound:
        _roll_to_keep_aim(scene, who)


def tire(scene: FourthScene, who: int, points: int) -> None:
    """Takes fatigue points that come from no blow."""
    person = scene.people[who]
    toll = aftermath.toll_of_fatigue(scene.world.house, person.sheet, person.fp, points)
    _pay(scene, who, toll, by=NOBODY)
    if toll.wound:
        _roll_to_keep_aim(scene, who)


def _pay(scene: FourthScene, who: int, toll: Toll, by: int) -> None:
    if toll.fatigue is not None:
        person = scene.change(who, fatigue=scene.people[who].fatigue + toll.fatigue)
        scene.tell(Tired(who, toll.fatigue, person.fp, other=by))
    face(scene, who, toll.exhaustion)
    if toll.wound:
        _take_wound(scene, who, toll.wound, by)


def _take_wound(scene: FourthScene, who: int, wound: Blow, by: int) -> None:
    sheet = scene.people[who].sheet
    house = scene.world.house
    before = aftermath.band_of(house, sheet, scene.people[who].hp)
    _mark_wound(scene, who, wound, by)
    concentration.distract(scene, who)
    person = scene.people[who]
    for name, effect in person.effects.items():
        if effect.ended_by_injury:
            conditions.end(scene, who, name)
    after = aftermath.band_of(house, sheet, person.hp)
    is_fighting = who in scene.combatants
    gravity = aftermath.gravity_of(house, sheet, wound, is_fighting)
    face(scene, who, aftermath.trials_of_a_wound(house, person, before, after, gravity))
    if is_fighting and figures.cannot_rise(person) and not scene.people[who].down:
        falls.fall(scene, who)


def can_be_crippled(house: House, person: Character) -> bool:
    return person.hp < 0 or not person.sheet.powers(house).durable


def _mark_wound(scene: FourthScene, who: int, wound: Blow, by: int) -> None:
    """Writes a wound down and tells of it."""
    person = scene.people[who]
    part = wound.part.name
    newly_crippled = wound.cripples and part not in person.crippled and can_be_crippled(scene.world.house, person)
    lasting = wound.injury if wound.is_of_any(person.sheet.powers(scene.world.house).not_regenerated) else 0
    person = scene.change(
        who,
        wounds=person.wounds + wound.injury,
        lasting_wounds=person.lasting_wounds + lasting,
        wounds_by_part={**person.wounds_by_part, part: person.wounds_by_part.get(part, 0) + wound.injury},
        crippled=tuple(sorted((*person.crippled, part))) if newly_crippled else person.crippled,
        treated=False,
        tended=False,
    )
    if fighter := scene.combatants.get(who):
        scene.change_combatant(who, fresh_injury=fighter.fresh_injury + wound.injury)
    scene.tell(
        Wounded(
            who,
            wound.injury,
            part,
            figures.health_of(person),
            by,
            hp=person.hp,
            full_hp=person.sheet.full_hp,
            rolled=wound.rolled,
            damage_type=wound.type,
            dr=wound.dr,
            multiplier=wound.multiplier,
            crippled=newly_crippled,
            vulnerability=wound.vulnerability,
            reduction=wound.reduction,
        )
    )


def _roll_to_keep_aim(scene: FourthScene, who: int) -> None:
    person = scene.people[who]
    if person.down or not falls.is_aiming(scene, who):
        return
    if not success_roll(scene, who, "aim", modifiers.will_terms(person.sheet)).succeeded:
        falls.lose_aim(scene, who)


def face(scene: FourthScene, who: int, trials: Iterable[Trial]) -> None:
    """Puts someone through those of the trials that are still due when their turn comes."""
    for trial in trials:
        if not trial.is_due(aftermath.vitals_of(scene.people[who])):
            continue
        if trial.purpose:
            abide_by_roll(scene, trial, success_roll(scene, who, trial.purpose, trial.terms, shot=trial.number))
        else:
            _abide(scene, who, trial, trial.certain_verdict)


def abide_by_roll(scene: FourthScene, trial: Trial, roll: SuccessRolled) -> None:
    """Applies what a trial's roll has decided."""
    person = scene.people[roll.who]
    vitals = aftermath.vitals_of(person)
    verdict = aftermath.verdict_of(scene.world.house, person.sheet, vitals, trial, roll.dice.total, roll.target)
    _abide(scene, person.id, trial, verdict)


def _abide(scene: FourthScene, who: int, trial: Trial, verdict: Verdict) -> None:
    match verdict:
        case "stunned":
            falls.stun(scene, who)
            falls.lay_down(scene, who)
            scene.tell(Befell(who, "stunned"))
        case "passes out":
            falls.collapse(scene, Collapsed(who, dead=False, why=trial.downfall))
        case "mortal wound":
            falls.collapse(scene, Collapsed(who, dead=False, why="mortal wound"))
        case "dies":
            falls.collapse(scene, Collapsed(who, dead=True, why=trial.downfall))


def roll_to_stay_up(scene: FourthScene, who: int) -> None:
    """Makes the rolls with which the turn of someone at 0 HP or 0 FP begins."""
    for trial in aftermath.trials_of_a_turn(scene.world.house, scene.people[who]):
        with scene.deed("staying up", who):
            face(scene, who, [trial])
