"""Gaining fate, and luck (F35 to F37). Spending it is part of every roll."""

from msgspec.structs import replace

from engine.refusal import Refusal
from games.fusion.rules.pools import plain_pool
from games.fusion.rules.rolls import roll
from games.fusion.rules.state import FusionScene


def award(scene: FusionScene, who: int, kind: str, dice: int) -> None:
    """`kind` is good or bad."""
    points = roll(scene, who, "award", plain_pool(f"{kind} fate dice", dice), label=f"{kind} fate").net
    fate = scene.people[who].fate
    total = getattr(fate, kind) + points
    unsettled = tuple(dict.fromkeys((*fate.unsettled, kind))) if points else fate.unsettled
    scene.change(who, fate=replace(fate, unsettled=unsettled, **{kind: total}))
    scene.note("gains fate" if points else "gains no fate", who, kind=kind, points=points, total=total)


def settle_trait(scene: FusionScene, who: int, kind: str, trait: str) -> None:
    """With no kind, the table has decided against a new trait."""
    fate = scene.people[who].fate
    if kind:
        fate = replace(fate, unsettled=tuple(k for k in fate.unsettled if k != kind))
        good, bad = (*fate.good_traits, trait), (*fate.bad_traits, trait)
        scene.change(who, fate=replace(fate, good_traits=good) if kind == "good" else replace(fate, bad_traits=bad))
    else:
        scene.change(who, fate=replace(fate, unsettled=()))
    scene.note("new trait" if kind else "no new trait", who, kind=kind, text=trait)


def _roll_fate(scene: FusionScene, who: int, kind: str) -> int:
    return roll(scene, who, f"{kind}-luck", plain_pool(f"{kind} fate", getattr(scene.people[who].fate, kind))).net


def choose_by_fate(scene: FusionScene, people: list[int], kind: str) -> None:
    if len(people) < 2:
        raise Refusal("That compares two or more; name them first, with commas between")
    sixes = {who: _roll_fate(scene, who, kind) for who in people}
    chosen = tuple(who for who in people if sixes[who] == max(sixes.values()))
    scene.note(
        "chosen" if len(chosen) == 1 else "chosen tie",
        people=chosen,
        most="luckiest" if kind == "good" else "unluckiest",
    )


def try_luck(scene: FusionScene, who: int) -> None:
    margin = _roll_fate(scene, who, "good") - _roll_fate(scene, who, "bad")
    scene.note("luck", who, luck="good" if margin > 0 else "bad" if margin < 0 else "neutral")
