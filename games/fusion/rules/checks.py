"""Rolls made on the spot: plain, opposed (F6), extended (F7) and treatment (F32)."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.dice import NOBODY
from engine.events import Modifier
from engine.refusal import Refusal
from games.fusion.rules.body import Part, Wound, level_of, part_name
from games.fusion.rules.healing import pass_time
from games.fusion.rules.hindrance import PHYSICAL, check_possible, part_reopened, parts_used, personal_modifiers
from games.fusion.rules.pools import Pool, trait_pool, treatment_traits
from games.fusion.rules.rolls import check_purchase, dice_in, roll
from games.fusion.rules.state import NO_PURCHASE, FusionScene, FusionWorld, Options, Task
from games.fusion.rules.wounds import Injury, can_go_on, die, faint, set_wound, suffer, wake


class Check(NamedTuple):
    who: int
    traits: tuple[str, ...]
    options: Options


def prepare(world: FusionWorld, check: Check) -> tuple[Pool, list[Modifier], set[Part]]:
    """The pool, the grades and the parts in use, or a refusal if the check cannot be made."""
    person = world.people[check.who]
    if person.down:
        raise Refusal(f"{person.name} is {'dead' if person.dead else 'unconscious'} and cannot roll")
    parts = parts_used(world.house, check.options.using, physical=not PHYSICAL.isdisjoint(check.traits))
    check_possible(person, parts, "roll that")
    pool = trait_pool(person.sheet, check.traits)
    check_purchase(person, check.options.fate.points, dice_in(pool, check.options.fate))
    return pool, personal_modifiers(person, parts, check.options), parts


def attempt(
    scene: FusionScene, check: Check, purpose: str = "check", label: str = "", other: int = NOBODY
) -> int | None:
    """The net sixes; None if the roller is dying and passes out first."""
    pool, modifiers, parts = prepare(scene.world, check)
    if not can_go_on(scene, check.who):
        faint(scene, check.who, until_treated=True)
        return None
    result = roll(scene, check.who, purpose, pool, modifiers, label, other, check.options.fate)
    if result.fumble and (part := part_reopened(scene.people[check.who], parts)):
        scene.note("reopens", check.who, part=part_name(part))
        suffer(scene, [Injury(check.who, part, 1)])
    return result.net


def oppose(scene: FusionScene, one: Check, other: Check) -> None:
    if one.who == other.who:
        raise Refusal("An opposed roll needs two different people")
    prepare(scene.world, other)
    margin = (attempt(scene, one) or 0) - (attempt(scene, other) or 0)
    winner, loser = (one, other) if margin >= 0 else (other, one)
    scene.note("wins" if margin else "tie", winner.who, loser.who, margin=abs(margin))


def roll_task(scene: FusionScene, who: int, task: Task, options: Options) -> None:
    task = replace(task, options=replace(options, fate=NO_PURCHASE))
    _keep_task(scene, who, task)
    net = attempt(scene, Check(who, task.pool, options), label=task.text)
    if net is not None:
        credit_task(scene, who, task, net)
        if scene.world.fight is None:
            pass_time(scene, task.every, harsh=False)


def work_on(scene: FusionScene, who: int, task: Task, seconds: int) -> None:
    _keep_task(scene, who, replace(task, unrolled=task.unrolled + seconds))
    scene.note("works", who, text=task.text, seconds=task.every - task.unrolled - seconds)


def credit_task(scene: FusionScene, who: int, task: Task, net: int) -> None:
    task = replace(task, got=task.got + net, spent=task.spent + task.every, unrolled=0)
    remaining = max(0, task.needs - task.got)
    if remaining:
        _keep_task(scene, who, task)
    else:
        drop_task(scene, who, task)
    what = "task goes on" if remaining else "task done"
    scene.note(what, who, text=task.text, got=task.got, needs=task.needs, seconds=task.spent, remaining=remaining)


def drop_task(scene: FusionScene, who: int, task: Task) -> None:
    scene.change(who, tasks=tuple(other for other in scene.people[who].tasks if other.text != task.text))


def _keep_task(scene: FusionScene, who: int, task: Task) -> None:
    drop_task(scene, who, task)
    scene.change(who, tasks=(*scene.people[who].tasks, task))


def treatment(world: FusionWorld, who: int, patient: int, part: Part, options: Options) -> Check:
    person, name = world.people[patient], part_name(part)
    if person.dead:
        raise Refusal(f"{person.name} is dead and past treatment")
    if not person.points(part):
        raise Refusal(f"{person.name}'s {name} is not hurt")
    if person.wounds[part].treated:
        raise Refusal(f"{person.name}'s {name} has had its one treatment; heal takes points off by hand")
    return Check(who, treatment_traits(world.people[who].sheet), options)


def treat(scene: FusionScene, check: Check, patient: int, part: Part) -> None:
    points = scene.people[patient].points(part)
    net = attempt(scene, check, "treatment", part_name(part), patient)
    if net is None:
        return
    wound = scene.people[patient].wounds[part]
    if not net:
        if wound.points > points:  # Their own fumble reopened it, and a new hurt gets an attempt of its own.
            return
        set_wound(scene, patient, part, replace(wound, treated=True))
        if wound.fatal_at:
            scene.note("dies under treatment", patient)
            die(scene, patient)
        return
    left = wound.points - 1
    set_wound(scene, patient, part, Wound(left, treated=True))
    scene.note("healed", patient, points=1, part=part_name(part), total=left, level=level_of(left).name.lower())
    if not scene.people[patient].in_danger:
        if wound.fatal_at:
            scene.note("out of danger", patient)
        wake(scene, patient)
