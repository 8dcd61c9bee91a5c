"""Effects in time: giving one, its ticks of harm or healing, and its end by the clock (T20)."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from engine import conditions, limits
from engine.effects import Effect, Lasting, Tick
from engine.events import ConditionSet, EffectActed
from engine.refusal import Refusal
from engine.scene import BaseScene, Scene
from engine.speech import say
from engine.table import loose_dice
from engine.world import BaseWorld, C, F, H, P, Person


class Flesh(Struct, Generic[P, C, F, H], frozen=True):
    """How one game's bodies take a tick. Each function is given the scene, the bearer, the points and the tick."""

    hurt: Callable[[Scene[P, C, F, H], int, int, Tick], None]
    heal: Callable[[Scene[P, C, F, H], int, int, Tick], None]
    has_wound: Callable[[P, str], bool]
    """Whether there is anything to heal in that part."""


def give(scene: BaseScene, who: int, name: str, effect: Effect, lasting: Lasting) -> None:
    """Gives someone a condition with that effect, in place of any of its name, and says so."""
    scene.tell(ConditionSet(who, name, lasting.rounds, seconds=lasting.seconds, effect=effect))
    conditions.impose(scene, who, name, lasting.rounds)
    attach(scene, who, name, effect, lasting.seconds)


def attach(scene: BaseScene, who: int, name: str, effect: Effect, seconds: int) -> None:
    """Puts an effect on a condition that has just been imposed, and starts its time."""
    person = scene.people[who]
    now = scene.world.clock
    ticks = tuple(replace(tick, due=_after(now, tick.every)) for tick in effect.ticks)
    started = replace(effect, ticks=ticks, ends_at=_after(now, seconds))
    others = {other: each for other, each in person.effects.items() if other != name}
    if name in person.conditions and started != Effect():
        others[name] = started
    scene.change(who, effects=others)


def _after(moment: datetime, seconds: int) -> datetime | None:
    return moment + timedelta(seconds=seconds) if seconds else None


def seconds_left(world: BaseWorld, effect: Effect) -> int | None:
    """Returns how long an effect that follows the clock has left."""
    if effect.ends_at is None:
        return None
    return max(0, int((effect.ends_at - world.clock).total_seconds()))


def _is_idle(person: P, tick: Tick, flesh: Flesh[P, C, F, H]) -> bool:  # type: ignore[misc]
    return person.dead or (tick.heals and not flesh.has_wound(person, tick.part))


def _act(scene: Scene[P, C, F, H], who: int, name: str, tick: Tick, flesh: Flesh[P, C, F, H]) -> None:
    """Lets one tick hurt or heal."""
    if _is_idle(scene.people[who], tick, flesh):
        return
    total, faces = loose_dice.throw(scene, tick.amount)
    points = loose_dice.as_points(total)
    is_secret = scene.people[who].effects[name].is_secret
    scene.tell(EffectActed(who, name, points, faces, heals=tick.heals, is_secret=is_secret))
    if points or tick.damage:  # Damage of a type may have a least figure.
        (flesh.heal if tick.heals else flesh.hurt)(scene, who, points, tick)


def tick_for_the_round(scene: Scene[P, C, F, H], who: int, flesh: Flesh[P, C, F, H]) -> None:
    """Lets those of someone's effects act that do so every round, unless they have in this one."""
    if not scene.people[who].effects or scene.combatants[who].ticked_in == scene.fight.round:
        return
    scene.change_combatant(who, ticked_in=scene.fight.round)
    for name, effect in scene.people[who].effects.items():
        for tick in effect.ticks:
            if not tick.every and name in scene.people[who].effects:
                _act(scene, who, name, tick, flesh)


def _bearers(scene: Scene[P, C, F, H]) -> list[P]:
    return [person for person in scene.people.values() if person.effects and not person.template]


def catch_up(scene: Scene[P, C, F, H], flesh: Flesh[P, C, F, H]) -> None:
    """Does what the effects call for now that the clock has moved: the ticks that are due, and then the ends."""
    for person in _bearers(scene):
        for name, effect in person.effects.items():
            for index in range(len(effect.ticks)):
                _tick_until_now(scene, person.id, name, index, flesh)
            if effect.ends_at and effect.ends_at <= scene.world.clock:
                conditions.end(scene, person.id, name)


def _tick_until_now(scene: Scene[P, C, F, H], who: int, name: str, index: int, flesh: Flesh[P, C, F, H]) -> None:
    """Lets one tick act as often as it has come due, and sets its next time."""
    effect = scene.people[who].effects.get(name)
    if effect is None:
        return
    tick = effect.ticks[index]
    until = min(scene.world.clock, effect.ends_at or scene.world.clock)
    if tick.due is None or tick.due > until:
        return
    times = (until - tick.due) // timedelta(seconds=tick.every) + 1
    ticks = list(effect.ticks)
    ticks[index] = replace(tick, due=_after(tick.due, times * tick.every))
    scene.change(who, effects={**scene.people[who].effects, name: replace(effect, ticks=tuple(ticks))})
    if times > 1 and not tick.amount.dice:  # As after a long round, or in a fight that has been parked.
        _act(scene, who, name, replace(tick, amount=replace(tick.amount, adds=times * tick.amount.adds)), flesh)
        return
    for _ in range(min(times, limits.TICKS)):
        if name in scene.people[who].effects:
            _act(scene, who, name, tick, flesh)


def _moments(person: P, flesh: Flesh[P, C, F, H]) -> Iterator[datetime]:  # type: ignore[misc]
    """Yields when something next comes of each of someone's effects."""
    for effect in person.effects.values():
        if effect.ends_at:
            yield effect.ends_at
        yield from (tick.due for tick in effect.ticks if tick.due and not _is_idle(person, tick, flesh))


def pass_time(scene: Scene[P, C, F, H], seconds: int, flesh: Flesh[P, C, F, H], wait: Callable[[int], None]) -> None:
    """Lets time pass, with a stop wherever an effect ticks or ends. `wait` moves the clock by the game's rules."""
    for _ in range(limits.TICKS + 1):
        now = scene.world.clock
        moments = [moment for person in _bearers(scene) for moment in _moments(person, flesh)]
        stretch = min([seconds, *(max(1, int((moment - now).total_seconds())) for moment in moments)])
        wait(stretch)
        catch_up(scene, flesh)
        seconds -= stretch
        if not seconds:
            return
    raise Refusal(
        say(
            "Effects would act more than {most:,} times in that time; let less pass, or lift them first",
            most=limits.TICKS,
        )
    )


def waiting_for_rounds(person: Person) -> list[str]:
    """Returns those of someone's effects that act only in a fight's rounds, and so not as time passes."""
    return [name for name, effect in person.effects.items() if any(not tick.every for tick in effect.ticks)]
