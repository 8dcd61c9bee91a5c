"""Spells that last: starting one, keeping it up, and its end (U39)."""

from collections.abc import Callable
from datetime import timedelta

from msgspec.structs import replace

from engine import conditions, limits
from engine.events import Cause
from engine.refusal import Refusal
from engine.speech import say
from games.gurps4.rules import figures as vitals
from games.gurps4.rules.magic import figures
from games.gurps4.rules.magic.paying import pay
from games.gurps4.rules.spell_events import SpellChanged
from games.gurps4.rules.spells import Running
from games.gurps4.rules.state import Character, FourthScene

UPKEEP = "upkeep"
"""The kind of cause that keeping spells up is."""
_MOST_PAYMENTS = 4 * limits.TICKS


def _keep(scene: FourthScene, who: int, spells: list[Running]) -> None:
    scene.change(who, magic=replace(scene.people[who].magic, running=tuple(spells)))


def _replace(scene: FourthScene, who: int, old: Running, new: Running | None) -> None:
    spells = [new if each == old else each for each in scene.people[who].magic.running]
    _keep(scene, who, [each for each in spells if each])


def _conditions_of(caster: Character, running: Running) -> list[str]:
    spell = caster.sheet.spells_by_name.get(running.spell)
    return [running.spell.lower(), *([spell.gives] if spell and spell.gives else [])]


def start(scene: FourthScene, who: int, new: Running) -> None:
    """Adds a running spell. It takes its subjects over from any earlier casting of it."""
    spells = []
    for each in figures.running_spells(scene.world, scene.people[who]):
        others = tuple(subject for subject in each.subjects if subject not in new.subjects)
        if each.spell != new.spell or not each.subjects:
            spells.append(each)
        elif others:
            spells.append(replace(each, subjects=others))
    _keep(scene, who, [*spells, new])


def end(scene: FourthScene, who: int, running: Running) -> None:
    """Takes a spell off its caster and off its subjects."""
    for subject in running.subjects:
        for name in _conditions_of(scene.people[who], running):
            effect = scene.people[subject].effects.get(name) if subject in scene.people else None
            if effect and effect.source == who:
                conditions.end(scene, subject, name)
    _replace(scene, who, running, None)


def maintain(scene: FourthScene, who: int, running: Running) -> None:
    """Has a spell kept up from now on. Its effects then end only with it, and no longer by the clock."""
    _replace(scene, who, running, replace(running, maintained=True))
    names = _conditions_of(scene.people[who], running)
    for subject in running.subjects:
        if subject in scene.people:
            effects = dict(scene.people[subject].effects)
            for name in effects.keys() & names:
                effects[name] = replace(effects[name], ends_at=None)
            scene.change(subject, effects=effects)


def _can_keep_up(scene: FourthScene, caster: Character, running: Running) -> bool:
    if not running.maintained or scene.world.is_out(caster):
        return False
    from_fatigue = (running.upkeep or 0) - vitals.reserve_left(caster)
    return from_fatigue <= 0 or from_fatigue < caster.fp


def _renew_or_end(scene: FourthScene, who: int, running: Running) -> None:
    """Deals with a spell whose span is over. One that costs nothing is renewed for all the spans that have passed."""
    caster = scene.people[who]
    spell = caster.sheet.spells_by_name.get(running.spell)
    if not (spell and spell.lasts and _can_keep_up(scene, caster, running)):
        if running.maintained or not running.subjects:  # Otherwise the end of its effect says it all.
            scene.tell(SpellChanged(who, running.spell, "lapsed"))
        end(scene, who, running)
        return
    span = timedelta(seconds=spell.lasts)
    spans = 1 if running.upkeep else (scene.world.clock - running.ends_at) // span + 1
    _replace(scene, who, running, replace(running, ends_at=running.ends_at + spans * span))
    if running.upkeep:
        with scene.because(Cause(UPKEEP, who)):
            scene.tell(SpellChanged(who, running.spell, "kept up", paid=running.upkeep))
            pay(scene, who, running.upkeep)


def casters_in(scene: FourthScene) -> list[int]:
    return [who for who, person in scene.people.items() if person.magic.running]


def catch_up(scene: FourthScene) -> None:
    """Renews or ends the spells whose span is over, now that the clock has moved."""
    for who in casters_in(scene):
        _keep(scene, who, figures.running_spells(scene.world, scene.people[who]))
        while due := [each for each in scene.people[who].magic.running if each.ends_at <= scene.world.clock]:
            _renew_or_end(scene, who, due[0])


def warn_of_lapses(scene: FourthScene) -> None:
    """Tells, as a round begins, of the spells that will not outlast it."""
    next_round = scene.world.clock + timedelta(seconds=1)
    for who in casters_in(scene):
        caster = scene.people[who]
        for running in caster.magic.running:
            if running.ends_at <= next_round and not _can_keep_up(scene, caster, running):
                scene.tell(SpellChanged(who, running.spell, "lapses soon"))


def _seconds_to_the_next_stop(scene: FourthScene) -> int | None:
    """Returns when the next spell must be paid for or ends. One that is kept up for nothing needs no stop."""
    ends = [
        running.ends_at
        for who in casters_in(scene)
        for running in scene.people[who].magic.running
        if running.upkeep or not _can_keep_up(scene, scene.people[who], running)
    ]
    return max(1, int((min(ends) - scene.world.clock).total_seconds())) if ends else None


def pass_time(scene: FourthScene, seconds: int, wait: Callable[[int], None]) -> None:
    """Lets time pass between fights, with a stop wherever a spell is paid for or ends. `wait` moves the clock."""
    for _ in range(_MOST_PAYMENTS):
        stretch = min(seconds, _seconds_to_the_next_stop(scene) or seconds)
        wait(stretch)
        catch_up(scene)
        seconds -= stretch
        if not seconds:
            return
    raise Refusal(
        say(
            "Spells would be kept up over {most:,} times in that time; let less pass, or cancel them",
            most=_MOST_PAYMENTS,
        )
    )
