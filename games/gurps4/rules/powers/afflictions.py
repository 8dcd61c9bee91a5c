"""Follow-ups (U28) and afflictions (U29) as they are played: the roll to resist, the damage and the effect."""

from contextlib import nullcontext
from datetime import timedelta

from msgspec.structs import replace

from engine.clock import MINUTE
from engine.effects import Effect, Lasting
from engine.events import aside
from engine.table import lasting
from engine.world import DEAD, NOBODY, UNCONSCIOUS
from games.gurps4.rules.events import Befell, Collapsed
from games.gurps4.rules.injury import doses, falls, hits, suffering
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.injury.wounding import Blow
from games.gurps4.rules.powers.named_effects import effect_named
from games.gurps4.rules.state import PRONE, STUNNED, Exposure, FourthScene, FourthWorld
from games.gurps_common.success import success_roll

FOLLOW_UP = "follow-up"
_STUNS = ("", "stun", STUNNED)


def land(scene: FourthScene, who: int, target: int, hit: Hit, label: str, number: int = 0) -> None:
    """Has `who` roll a hit's location and damage, and the target suffer it with all that comes after."""
    blow = hits.roll_blow(scene, who, target, hit, label, number)
    suffering.suffer(scene, target, blow, by=who)
    if hit.linked or hit.follow_up:
        follow_through(scene, who, target, hit, blow, label)


def follow_through(scene: FourthScene, who: int, target: int, hit: Hit, blow: Blow, label: str) -> None:
    """Plays the linked damage and the follow-up of a hit whose own blow has been suffered."""
    linked = hit.linked_hit(blow.part)
    if linked and not scene.people[target].dead:
        suffering.suffer(scene, target, hits.roll_blow(scene, who, target, linked, label, linked=True), by=who)
    if exposure := doses.follow_up_of(hit, blow.part, injured=blow.injury > 0):
        expose(scene, who, target, exposure, label)


def expose(scene: FourthScene, who: int, target: int, exposure: Exposure, label: str) -> None:
    """Plays one cycle of a dose, and keeps the rest for their time. After the first, `who` is NOBODY."""
    if scene.people[target].dead:
        return
    dose = exposure.dose
    with scene.deed("dose", who, target):
        if doses.is_immune(scene.world.house, scene.people[target], exposure):
            scene.tell(Befell(target, "immune"))
            return
        failed_by = _roll_to_resist(scene, who, target, exposure, label)
        if failed_by is None:
            return
        if hit := doses.hit_of(scene.people[target], exposure):
            suffering.suffer(scene, target, hits.roll_blow(scene, who, target, hit, label), by=who)
        if dose.gives or not dose.damage:
            give(scene, target, dose.gives, _span(scene.world, exposure, failed_by), dose.resist)
    if dose.cycles > 1 and not scene.people[target].dead:
        due = (exposure.due or scene.world.clock) + timedelta(seconds=dose.every)
        rest = replace(exposure, dose=replace(dose, cycles=dose.cycles - 1), due=due)
        scene.change(target, exposures=(*scene.people[target].exposures, rest))


def _roll_to_resist(scene: FourthScene, who: int, target: int, exposure: Exposure, label: str) -> int | None:
    """Returns by how much the victim fails, which is 0 where there is no roll. None if they resist."""
    terms = doses.resistance_to(scene.world.house, scene.people[target], exposure)
    if terms is None:
        return 0
    with scene.unasked() if exposure.due else nullcontext():
        roll = success_roll(scene, target, "resist", terms, label, who)
    return None if roll.succeeded else roll.decided_by


def _span(world: FourthWorld, exposure: Exposure, failed_by: int) -> Lasting:
    """Returns how long what a dose gives lasts. A stun lasts until it is shaken off."""
    dose = exposure.dose
    if dose.lasts:
        return dose.lasts
    if dose.gives in _STUNS:
        return Lasting()
    named = effect_named(world, dose.gives)
    if named and named.lasts != Lasting() and not dose.resist:
        return named.lasts
    return Lasting(seconds=max(1, failed_by) * MINUTE)


def has_a_rule(world: FourthWorld, name: str) -> bool:
    """Whether giving that does more than to mark someone with a word."""
    return name in (*_STUNS, PRONE, UNCONSCIOUS, DEAD) or effect_named(world, name) is not None


def give(scene: FourthScene, who: int, name: str, span: Lasting, resist: str = "") -> None:
    """Gives an effect by its name. With none, it is a stun that a roll of `resist` shakes off."""
    if scene.people[who].dead:
        return
    is_fighting = who in scene.combatants
    if span.rounds and not is_fighting:
        span = Lasting(seconds=span.rounds)
    if name in _STUNS:
        if is_fighting and not scene.people[who].down:
            falls.stun(scene, who)
            lasting.give(scene, who, STUNNED, Effect(recovery=resist or "HT"), span)
    elif name == PRONE:
        if is_fighting:
            falls.fall(scene, who)
    elif name == DEAD:
        falls.collapse(scene, Collapsed(who, dead=True, why="unmade"))
    elif name == UNCONSCIOUS:
        if not scene.people[who].down:
            falls.collapse(scene, Collapsed(who, dead=False, why="wounds"))
            lasting.give(scene, who, name, Effect(), span)
    else:
        _give_named(scene, who, name, span)


def _give_named(scene: FourthScene, who: int, name: str, span: Lasting) -> None:
    named = effect_named(scene.world, name)
    if named is None:
        lasting.give(scene, who, name, Effect(), span)
        scene.tell(aside("No rule says what {name} does; an effect of that name under options would", name=name))
        return
    lasting.give(scene, who, named.name, named.effect, span)
    if named.effect.fells and who in scene.combatants:
        falls.fall(scene, who)


def name_of(exposure: Exposure) -> str:
    """Returns what a dose is called once the attack that brought it is past."""
    return doses.POISON if exposure.is_poison else FOLLOW_UP


def seconds_until(world: FourthWorld, exposure: Exposure) -> int:
    return int(((exposure.due or world.clock) - world.clock).total_seconds())


def seconds_to_next_cycle(world: FourthWorld) -> int | None:
    waits = (seconds_until(world, exposure) for person in world.people.values() for exposure in person.exposures)
    return min(waits, default=None)


def catch_up(scene: FourthScene) -> None:
    """Plays the cycles that have come due, now that the clock has moved."""
    for who in [person.id for person in scene.people.values() if person.exposures]:
        while due := [each for each in scene.people[who].exposures if seconds_until(scene.world, each) <= 0]:
            waiting = list(scene.people[who].exposures)
            waiting.remove(due[0])
            scene.change(who, exposures=tuple(waiting))
            expose(scene, NOBODY, who, due[0], name_of(due[0]))


def cure(scene: FourthScene, who: int) -> None:
    """Ends the cycles that are still to come."""
    scene.change(who, exposures=())
    scene.tell(Befell(who, "cured"))
