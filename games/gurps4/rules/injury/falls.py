"""Falling, stun, lost aim and going down: what each does to a fighter, whatever brought it on."""

from msgspec.structs import replace

from engine import conditions
from engine.modifiers import Modifier, trait
from engine.world import DEAD, DYING, UNCONSCIOUS
from games.gurps4.rules import concentration, figures, modifiers
from games.gurps4.rules.events import Befell, Collapsed
from games.gurps4.rules.state import KNEELING, PRONE, STUNNED, SURPRISED, Character, FourthScene
from games.gurps_common.success import success_roll


def lay_down(scene: FourthScene, who: int) -> None:
    """Makes a fighter prone, without telling of it."""
    if who in scene.combatants and PRONE not in scene.people[who].conditions:
        conditions.lift(scene, who, KNEELING)
        conditions.impose(scene, who, PRONE)


def fall(scene: FourthScene, who: int) -> None:
    if PRONE not in scene.people[who].conditions:
        lay_down(scene, who)
        scene.tell(Befell(who, "falls"))


def is_aiming(scene: FourthScene, who: int) -> bool:
    if who not in scene.combatants:
        return False
    focus = scene.combatants[who].focus
    return focus is not None and focus.kind == "aim"


def lose_aim(scene: FourthScene, who: int) -> None:
    if is_aiming(scene, who):
        scene.change_combatant(who, focus=None)
        scene.tell(Befell(who, "loses aim"))


def stun(scene: FourthScene, who: int, rounds: int = 0) -> None:
    conditions.impose(scene, who, STUNNED, rounds)
    concentration.break_off(scene, who)
    if who in scene.combatants:
        scene.change_combatant(who, holding=False)
    if is_aiming(scene, who):
        scene.change_combatant(who, focus=None)


def recovery_terms(person: Character) -> list[Modifier]:
    """Returns what is rolled to shake off whatever stuns them."""
    stun = figures.stun_of(person)
    effect = person.effects.get(stun)
    terms = modifiers.resistance_terms(person.sheet, effect.recovery if effect and effect.recovery else "HT", "pain")
    if stun == SURPRISED and person.sheet.has.combat_reflexes:
        terms.append(trait("Combat Reflexes", 6))
    return terms


def roll_to_recover(scene: FourthScene, who: int) -> None:
    """Rolls to shake off a stun (U19, U29)."""
    person = scene.people[who]
    with scene.deed("recovery", who):
        if success_roll(scene, who, "recover", recovery_terms(person)).succeeded:
            conditions.lift(scene, who, figures.stun_of(person))
            scene.change_combatant(who, guard=replace(scene.combatants[who].guard, just_recovered=True))
            scene.tell(Befell(who, "recovers"))


def black_out(scene: FourthScene, who: int, rounds: int = 0) -> None:
    while stun := figures.stun_of(scene.people[who]):
        conditions.lift(scene, who, stun)
    conditions.impose(scene, who, UNCONSCIOUS, rounds)
    concentration.break_off(scene, who)
    concentration.let_go(scene, who)
    scene.change(who, timers=replace(scene.people[who].timers, waking=0), missed_waking=False)
    lay_down(scene, who)
    if who in scene.combatants:
        scene.change_combatant(who, holding=False, focus=None, fresh_injury=0)


def collapse(scene: FourthScene, fell: Collapsed) -> None:
    """Puts someone down and tells of it, unless it makes them no worse off."""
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
