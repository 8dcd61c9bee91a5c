"""Rolls made on the spot: plain, opposed (F6), extended (F7) and treatment (F32)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.events import CheckedTogether, Contested, Modifier
from engine.refusal import Refusal
from engine.value import Value
from engine.world import NOBODY
from games.fusion.rules.body import Part, Wound, part_name
from games.fusion.rules.events import Downed, Healed, Occurred, TaskWorked
from games.fusion.rules.healing import pass_time
from games.fusion.rules.modifiers import PHYSICAL, check_possible, part_reopened, parts_used, personal_modifiers, term
from games.fusion.rules.pools import Pool, plain_pool, trait_pool, treatment_traits
from games.fusion.rules.rolls import check_purchase, dice_in, roll
from games.fusion.rules.state import BYSTANDER, NO_OPTIONS, NO_PURCHASE, FusionScene, FusionWorld, Options, Task
from games.fusion.rules.wounds import Injury, can_go_on, die, faint, set_wound, suffer, wake


class Check(Value, frozen=True):
    who: int
    """NOBODY for a bare pool (T4)."""
    traits: tuple[str, ...] = ()
    options: Options = NO_OPTIONS
    bare: int = 0


def prepare(world: FusionWorld, check: Check) -> tuple[Pool, list[Modifier], frozenset[Part]]:
    """The pool, the grades and the parts in use, or a refusal if the check cannot be made."""
    if check.who == NOBODY:
        if check.options.fate.points:
            raise Refusal("A bare pool has no fate to spend")
        return (
            plain_pool("bare", check.bare),
            [term("gm", -check.options.harder)] * bool(check.options.harder),
            frozenset(),
        )
    person = world.people[check.who]
    if person.down:
        raise Refusal(f"{person.name} is {'dead' if person.dead else 'unconscious'} and cannot roll")
    parts = parts_used(world.house, check.options.using, physical=not PHYSICAL.isdisjoint(check.traits))
    check_possible(person, parts, "roll that")
    pool = trait_pool(person.sheet, check.traits)
    check_purchase(person, check.options.fate.points, dice_in(pool, check.options.fate))
    hurt = world.combatants.get(person.id, BYSTANDER).hurt_this_round
    return pool, personal_modifiers(person, hurt, parts, check.options), parts


def attempt(
    scene: FusionScene, check: Check, purpose: str = "check", label: str = "", other: int = NOBODY, part: str = ""
) -> int | None:
    """The net sixes; None if the roller is dying and passes out first."""
    pool, modifiers, parts = prepare(scene.world, check)
    if check.who and not can_go_on(scene, check.who):
        faint(scene, check.who, until_treated=True)
        return None
    result = roll(scene, check.who, purpose, pool, modifiers, label, other, check.options.fate, part)
    if result.fumble and (reopened := part_reopened(scene.people[check.who], parts)):
        scene.tell(Occurred(check.who, "reopens", reopened))
        suffer(scene, [Injury(check.who, reopened, 1)])
    return result.net


def attempt_each(
    scene: FusionScene, checks: Sequence[Check], passed_over: tuple[int, ...] = (), against: Check | None = None
) -> None:
    """`against` is rolled once, and opposes each of the others (F6)."""
    if against:
        if against.who > 0 and any(check.who == against.who for check in checks):
            raise Refusal("An opposed roll needs two different people")
        prepare(scene.world, against)
    nets = scene.together([*checks, against] if against else checks, lambda check: attempt(scene, check) or 0)
    to_beat = nets.pop() if against else 0
    if against:
        for check, net in zip(checks, nets, strict=True):
            winner, loser = (check, against) if net >= to_beat else (against, check)
            scene.tell(Contested(winner.who, loser.who, abs(net - to_beat), net == to_beat))
    if len(checks) + len(passed_over) > 1:
        made = tuple(check.who for check, net in zip(checks, nets, strict=True) if net > to_beat)
        scene.tell(CheckedTogether(made, tuple(check.who for check in checks if check.who not in made), passed_over))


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
    scene.tell(TaskWorked(who, task.text, task.every - task.unrolled - seconds))


def credit_task(scene: FusionScene, who: int, task: Task, net: int) -> None:
    task = replace(task, got=task.got + net, spent=task.spent + task.every, unrolled=0)
    if task.got < task.needs:
        _keep_task(scene, who, task)
    else:
        drop_task(scene, who, task)
    scene.tell(TaskWorked(who, task.text, task.spent, task.got, task.needs))


def drop_task(scene: FusionScene, who: int, task: Task) -> None:
    scene.change(who, tasks=tuple(other for other in scene.people[who].tasks if other.text != task.text))


def _keep_task(scene: FusionScene, who: int, task: Task) -> None:
    drop_task(scene, who, task)
    scene.change(who, tasks=(*scene.people[who].tasks, task))


def why_not_treatable(world: FusionWorld, patient: int, part: Part) -> str:
    person, name = world.people.get(patient), part_name(part)
    if person is None or person.dead:
        return f"{person.name} is dead and past treatment" if person else "The patient is gone"
    if not person.points(part):
        return f"{person.name}'s {name} is not hurt"
    if person.wounds[part].treated:
        return f"{person.name}'s {name} has had its one treatment; heal takes points off by hand"
    return ""


def treatment(world: FusionWorld, who: int, patient: int, part: Part, options: Options) -> Check:
    if reason := why_not_treatable(world, patient, part):
        raise Refusal(reason)
    return Check(who, treatment_traits(world.people[who].sheet), options)


def treat(scene: FusionScene, check: Check, patient: int, part: Part) -> None:
    points = scene.people[patient].points(part)
    net = attempt(scene, check, "treatment", other=patient, part=part)
    # Their own fumble may have reopened it, and a new hurt gets an attempt of its own.
    if net or (net is not None and scene.people[patient].points(part) <= points):
        apply_treatment(scene, patient, part, net)


def apply_treatment(scene: FusionScene, patient: int, part: Part, net: int) -> None:
    wound = scene.people[patient].wounds[part]
    if not net:
        set_wound(scene, patient, part, replace(wound, treated=True))
        if wound.fatal_at:
            scene.tell(Downed(patient, True, "treatment failed"))
            die(scene, patient)
        return
    set_wound(scene, patient, part, Wound(wound.points - 1, treated=True))
    scene.tell(Healed(patient, 1, part, wound.points - 1))
    if not scene.people[patient].in_danger:
        if wound.fatal_at:
            scene.tell(Occurred(patient, "out of danger"))
        wake(scene, patient)
