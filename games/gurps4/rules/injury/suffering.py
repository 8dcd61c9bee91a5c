"""Injury as it is played out (U16 to U24): the wound, and each roll that follows from it."""

from msgspec.structs import replace

from engine import conditions
from engine.events import trait
from engine.fight import places
from engine.world import DEAD, DYING, NOBODY, UNCONSCIOUS
from games.gurps4.rules import figures
from games.gurps4.rules.events import Befell, Collapsed, KnockedBack, Stopped, Tired, Wounded
from games.gurps4.rules.injury import wounding
from games.gurps4.rules.injury.wounding import Blow
from games.gurps4.rules.state import KNEELING, PRONE, STUNNED, FourthScene
from games.gurps_common.success import SuccessRolled, success_roll


def lay_down(scene: FourthScene, who: int) -> None:
    if who in scene.combatants and PRONE not in scene.people[who].conditions:
        conditions.lift(scene, who, KNEELING)
        conditions.impose(scene, who, PRONE)


def fall(scene: FourthScene, who: int) -> None:
    if PRONE not in scene.people[who].conditions:
        lay_down(scene, who)
        scene.tell(Befell(who, "falls"))


def lose_aim(scene: FourthScene, who: int) -> None:
    if is_aiming(scene, who):
        scene.change_combatant(who, focus=None)
        scene.tell(Befell(who, "loses aim"))


def is_aiming(scene: FourthScene, who: int) -> bool:
    focus = scene.combatants[who].focus if who in scene.combatants else None
    return focus is not None and focus.kind == "aim"


def stun(scene: FourthScene, who: int, rounds: int = 0) -> None:
    conditions.impose(scene, who, STUNNED, rounds)
    if who in scene.combatants:
        scene.change_combatant(who, holding=False, focus=None if is_aiming(scene, who) else scene.combatants[who].focus)


def black_out(scene: FourthScene, who: int, rounds: int = 0) -> None:
    conditions.lift(scene, who, STUNNED)
    conditions.impose(scene, who, UNCONSCIOUS, rounds)
    scene.change(who, timers=replace(scene.people[who].timers, waking=0))
    lay_down(scene, who)
    if who in scene.combatants:
        scene.change_combatant(who, holding=False, focus=None, fresh_injury=0)


def collapse(scene: FourthScene, fell: Collapsed) -> None:
    who = fell.who
    if fell.dead:
        conditions.impose(scene, who, DEAD)
    elif fell.why == "mortal wound":
        conditions.impose(scene, who, DYING)
    elif scene.people[who].down:
        return
    if not scene.people[who].down:
        black_out(scene, who)
    scene.tell(fell)


def suffer(scene: FourthScene, who: int, blow: Blow, by: int = NOBODY) -> None:
    if not blow.injury:
        scene.tell(Stopped(who, blow.place.name, blow.rolled, blow.dr))
    elif blow.type == "fat":
        tire(scene, who, blow.injury, by)
        return
    else:
        _wound(scene, who, blow, by)
    if who not in scene.combatants:
        return
    _knock_back(scene, who, blow, by)
    if blow.injury and is_aiming(scene, who) and not scene.people[who].down:
        will = trait("Will", scene.people[who].sheet.scores["Will"])
        if not success_roll(scene, who, "aim", [will]).succeeded:
            lose_aim(scene, who)


def _wound(scene: FourthScene, who: int, blow: Blow, by: int) -> None:
    before, place = scene.people[who], blow.place.name
    sheet, newly_crippled = before.sheet, blow.cripples and place not in before.crippled
    person = scene.change(
        who,
        wounds=before.wounds + blow.injury,
        places={**before.places, place: before.places.get(place, 0) + blow.injury},
        crippled=tuple(sorted((*before.crippled, place))) if newly_crippled else before.crippled,
        treated=False,
    )
    working = (blow.rolled, blow.type, blow.dr, blow.multiplier, newly_crippled)
    scene.tell(Wounded(who, blow.injury, place, figures.health_of(person), by, person.hp, sheet.full_hp, *working))
    if fighter := scene.combatants.get(who):
        scene.change_combatant(who, fresh_injury=fighter.fresh_injury + blow.injury)
    multiples = wounding.multiples_below_zero(sheet, person.hp)
    if multiples >= wounding.FATAL_MULTIPLE:
        collapse(scene, Collapsed(who, True, "destroyed"))
    elif person.hp <= 0 and wounding.drops_at_zero(scene.world.house, person):
        collapse(scene, Collapsed(who, False, "wounds"))
    else:
        for number in range(multiples - wounding.multiples_below_zero(sheet, before.hp)):
            if not scene.people[who].dead:
                face_death(scene, success_roll(scene, who, "death", wounding.death_terms(sheet), shot=number))
    if fighter and not scene.people[who].down:
        _knock_down(scene, who, blow)
        if figures.cannot_rise(person):
            fall(scene, who)


def face_death(scene: FourthScene, roll: SuccessRolled) -> None:
    person = scene.people[roll.who]
    dying = DYING in person.conditions
    verdict = wounding.death_verdict(
        scene.world.house, person.sheet.has.hard_to_kill, roll.dice.total, roll.target, dying
    )
    if verdict != "lives":
        collapse(scene, Collapsed(person.id, verdict == "dies", verdict if verdict == "mortal wound" else "death roll"))


def _knock_down(scene: FourthScene, who: int, blow: Blow) -> None:
    if (terms := wounding.knockdown_terms(scene.people[who].sheet, blow)) is None:
        return
    roll = success_roll(scene, who, "knockdown", terms)
    verdict = wounding.knockdown_verdict(scene.world.house, roll.dice.total, roll.target)
    if verdict == "passes out":
        collapse(scene, Collapsed(who, False, "knockdown"))
    elif verdict == "stunned":
        stun(scene, who)
        lay_down(scene, who)
        scene.tell(Befell(who, "stunned"))


def _knock_back(scene: FourthScene, who: int, blow: Blow, by: int) -> None:
    person = scene.people[who]
    if not (yards := wounding.knockback_yards(person.sheet, blow)):
        return
    scene.tell(KnockedBack(who, yards))
    here, there = places.place_of(scene.world, who), places.place_of(scene.world, by)
    if here is not None and there is not None:
        places.put(scene, who, round(here + (yards if here >= there else -yards), 3))
    if person.down or PRONE in person.conditions:
        return
    if not success_roll(scene, who, "knockback", wounding.knockback_terms(person.sheet, yards)).succeeded:
        fall(scene, who)


def tire(scene: FourthScene, who: int, points: int, by: int = NOBODY) -> None:
    person = scene.people[who]
    lost, injury = wounding.fatigue_lost(person.sheet, person.fp, points)
    person = scene.change(who, fatigue=person.fatigue + lost)
    scene.tell(Tired(who, lost, person.fp, other=by))
    if wounding.is_spent(person.sheet, person.fp):
        collapse(scene, Collapsed(who, False, "fatigue"))
    if injury:
        suffer(scene, who, wounding.plain_blow(person.sheet, person.sheet.torso, injury), by)


def roll_to_stay_up(scene: FourthScene, who: int) -> None:
    """At the start of a turn: U21, and then U24."""
    person = scene.people[who]
    if person.hp <= 0 and (
        wounding.drops_at_zero(scene.world.house, person)
        or not success_roll(scene, who, "consciousness", wounding.consciousness_terms(person)).succeeded
    ):
        collapse(scene, Collapsed(who, False, "wounds"))
    elif person.fp <= 0 < person.sheet.full_fp and (
        wounding.is_spent(person.sheet, person.fp)
        or not success_roll(scene, who, "fatigue", [trait("Will", person.sheet.scores["Will"])]).succeeded
    ):
        collapse(scene, Collapsed(who, False, "fatigue"))


def roll_to_recover(scene: FourthScene, who: int) -> None:
    if success_roll(scene, who, "recover", wounding.pain_terms(scene.people[who].sheet)).succeeded:
        conditions.lift(scene, who, STUNNED)
        scene.change_combatant(who, guard=replace(scene.combatants[who].guard, just_recovered=True))
        scene.tell(Befell(who, "recovers"))
