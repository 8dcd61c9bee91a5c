"""What comes of a tier's rolls: hits and holds, tasks and treatment, and the wounds that fumbles reopen."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.events import Cause
from engine.fight import holds
from games.fusion.rules import rolls, tasks, treatment
from games.fusion.rules.arms import Armed
from games.fusion.rules.combat import melee
from games.fusion.rules.combat.actions import parts_of, task_for
from games.fusion.rules.combat.causes import AttackCauses
from games.fusion.rules.events import Judged, surplus
from games.fusion.rules.rolls import Roll
from games.fusion.rules.state import Declared, FusionScene
from games.fusion.rules.wounds import Injury, land, reopen

JudgedAction = tuple[Declared, Armed | None, Judged]
"""An action with its weapon, and one of its rolls."""


def follow_up(scene: FusionScene, done: Sequence[JudgedAction]) -> list[Injury]:
    """Tells each roll and what it leads to. Returns the injuries, which are not yet applied."""
    injuries: list[Injury] = []
    grabs: list[tuple[Judged, Cause | None]] = []

    def follow(judged: JudgedAction) -> None:
        action, armed, result = judged
        who = result.who
        if armed is None:
            _follow_other(scene, action, result, done)
        else:
            if result.melee and result.net:
                result = replace(result, guard=melee.guard(scene, action.target, who))
            if scene.is_kept:
                scene.tell(result)
            sixes = surplus(result.net, result.guard) if result.net else 0
            if sixes and action.weapon:
                injuries.append(land(scene, who, action.target, armed, sixes, result.shot))
            elif sixes:
                grabs.append((result, scene.cause))
        if result.fumble:
            injuries.extend(reopen(scene, who, parts_of(scene.world.house, scene.people[who], action)))

    if scene.is_kept:
        _follow_with_causes(scene, done, follow)
    else:
        for judged in done:
            follow(judged)
    for grab, cause in grabs:
        with scene.because(cause):
            holds.take_hold(scene, grab.who, grab.other)
    return injuries


def _follow_with_causes(
    scene: FusionScene, done: Sequence[JudgedAction], follow: Callable[[JudgedAction], None]
) -> None:
    """Follows each roll, so that all that is told of an attack names it as the cause."""
    causes = AttackCauses(scene.fight.round)

    def follow_with_cause(judged: JudgedAction) -> None:
        _, armed, result = judged
        with scene.because(causes.of(result) if armed else None):
            follow(judged)

    scene.together(done, follow_with_cause)


def _follow_other(scene: FusionScene, action: Declared, result: Judged, done: Sequence[JudgedAction]) -> None:
    """Tells a roll that is no attack, and carries out what it does."""
    who = result.who
    if scene.is_kept:
        scene.tell(result)
    if action.kind == "work" and (task := task_for(scene.people[who], action)):
        tasks.credit_task(scene, who, task, result.net)
    elif action.kind == "treat" and _treatment_counts(scene, action, result, done):
        treatment.apply_treatment(scene, action.patient, action.part, result.net)
    elif action.kind == "break" and (holder := holds.holder_of(scene.world, who)):
        pool, modifiers = melee.resistance(scene.world, holder)
        resisted = rolls.make(scene, Roll(holder, "resist", pool, other=who), modifiers)
        holds.struggle(scene, who, holder, won=result.net > resisted.net)


def _treatment_counts(scene: FusionScene, action: Declared, result: Judged, done: Sequence[JudgedAction]) -> bool:
    """Whether this is the part's one attempt. Of two in the same tier, a success counts before a failure."""
    if treatment.why_not_treatable(scene.world, action.patient, action.part):
        return False
    wound = action.patient, action.part
    nets = [roll.net for other, _, roll in done if other.kind == "treat" and (other.patient, other.part) == wound]
    return result.net > 0 or not any(nets)
