"""Gaining fate, and luck (F35 to F37). Spending it is part of every roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.refusal import Refusal
from games.fusion.rules.events import ChosenByFate, FateGained, FateKind, LuckTried, TraitSettled
from games.fusion.rules.pools import plain_pool
from games.fusion.rules.rolls import roll
from games.fusion.rules.state import FusionScene

_BOTH: tuple[FateKind, ...] = ("good", "bad")


def award(scene: FusionScene, who: int, kind: FateKind, dice: int) -> None:
    points = roll(scene, who, "award", plain_pool("fate dice", dice, kind), label=kind).net
    fate = scene.people[who].fate
    fate = replace(fate, good=fate.good + points) if kind == "good" else replace(fate, bad=fate.bad + points)
    scene.change(who, fate=replace(fate, unsettled=tuple(dict.fromkeys((*fate.unsettled, kind)))) if points else fate)
    scene.tell(FateGained(who, kind, points, fate.good if kind == "good" else fate.bad))


def settle_trait(scene: FusionScene, who: int, kind: FateKind | None, trait: str) -> None:
    """With no kind, the table has decided against a new trait."""
    fate = scene.people[who].fate
    fate = replace(fate, unsettled=tuple(other for other in fate.unsettled if kind and other != kind))
    if kind == "good":
        fate = replace(fate, good_traits=(*fate.good_traits, trait))
    elif kind == "bad":
        fate = replace(fate, bad_traits=(*fate.bad_traits, trait))
    scene.change(who, fate=fate)
    scene.tell(TraitSettled(who, kind, trait))


def _roll_fate(scene: FusionScene, who: int, kind: FateKind) -> int:
    fate = scene.people[who].fate
    return roll(
        scene, who, f"{kind}-luck", plain_pool("fate points", fate.good if kind == "good" else fate.bad, kind)
    ).net


def choose_by_fate(scene: FusionScene, people: Sequence[int], kind: FateKind) -> None:
    if len(people) < 2:
        raise Refusal("That compares two or more; name them first, with commas between")
    sixes = scene.together(people, lambda who: _roll_fate(scene, who, kind))
    scene.tell(ChosenByFate(tuple(who for who, own in zip(people, sixes, strict=True) if own == max(sixes)), kind))


def try_luck(scene: FusionScene, who: int) -> None:
    good, bad = scene.together(_BOTH, lambda kind: _roll_fate(scene, who, kind))
    scene.tell(LuckTried(who, "good" if good > bad else "bad" if good < bad else "neutral"))
