"""Treating a wound (F32): one attempt, which takes off a point and ends the danger, or kills the dying."""

from msgspec.structs import replace

from engine.refusal import Refusal
from engine.speech import say
from games.fusion.rules.body import Part, Wound, part_word
from games.fusion.rules.checks import Check, attempt
from games.fusion.rules.events import Healed, Occurred
from games.fusion.rules.pools import treatment_traits
from games.fusion.rules.state import FusionScene, FusionWorld, Options
from games.fusion.rules.wounds import kill, set_wound, wake


def why_not_treatable(world: FusionWorld, patient: int, part: Part) -> str:
    """Returns the reason, or nothing if the part can be treated."""
    person = world.people.get(patient)
    if person is None:
        return say("The patient is gone")
    who = person.name
    if person.dead:
        return say("{who} is dead and past treatment", who=who)
    if not person.points(part):
        return say("{who}'s {part} is not hurt", who=who, part=part_word(part))
    if person.wounds[part].treated:
        return say(
            "{who}'s {part} has had its one treatment; heal takes points off by hand", who=who, part=part_word(part)
        )
    return ""


def treatment_check(world: FusionWorld, medic: int, patient: int, part: Part, options: Options) -> Check:
    if reason := why_not_treatable(world, patient, part):
        raise Refusal(reason)
    return Check(medic, treatment_traits(world.people[medic].sheet), options)


def treat(scene: FusionScene, check: Check, patient: int, part: Part) -> None:
    before = scene.people[patient].points(part)
    net = attempt(scene, check, "treatment", other=patient, part=part)
    if net is None:
        return
    # Their own fumble may have reopened it, and a new hurt gets an attempt of its own.
    was_reopened = scene.people[patient].points(part) > before
    if net or not was_reopened:
        apply_treatment(scene, patient, part, net)


def apply_treatment(scene: FusionScene, patient: int, part: Part, net: int) -> None:
    """Carries out what a treatment roll with that many net sixes does."""
    wound = scene.people[patient].wounds[part]
    if not net:
        set_wound(scene, patient, part, replace(wound, treated=True))
        if wound.fatal_at:
            kill(scene, patient, "treatment failed")
        return
    left = wound.points - 1
    set_wound(scene, patient, part, Wound(left, treated=True))
    scene.tell(Healed(patient, 1, part, left))
    if not scene.people[patient].in_danger:
        if wound.fatal_at:
            scene.tell(Occurred(patient, "out of danger"))
        wake(scene, patient)
