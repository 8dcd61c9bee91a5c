"""What comes of a tier's rolls: hits and holds, tasks and treatment, and the wounds that fumbles reopen."""

from collections.abc import Sequence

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
    causes = AttackCauses(scene.fight.round) if scene.is_kept else None

    def follow_attack(action: Declared, armed: Armed, result: Judged) -> None:
        if result.melee and result.net:
            result = replace(result, guard=melee.guard(scene, action.target, result.who))
        if scene.is_kept:
            scene.tell(result)
        sixes = surplus(result.net, result.guard)
        if sixes and action.weapon:
            injuries.append(land(scene, result.who, action.target, armed, sixes, result.shot))
        elif sixes:
            grabs.append((result, scene.cause))

    def follow(judged: JudgedAction) -> None:
        action, armed, result = judged
        if armed is None:
            _follow_other(scene, action, result, done)
        elif causes:
            with scene.because(causes.of(result)):
                follow_attack(action, armed, result)
        else:
            follow_attack(action, armed, result)
        if result.fumble:
            parts = parts_of(scene.world.house, scene.people[result.who], action)
            injuries.extend(reopen(scene, result.who, parts))

    scene.together(done, follow)
    for grab, cause in grabs:
        with scene.because(cause):
            holds.take_hold(scene, grab.who, grab.other)
    return injuries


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
