"""Gaining fate, and luck (F35 to F37). Spending it is part of every roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.refusal import Refusal
from engine.speech import say
from games.fusion.rules import rolls
from games.fusion.rules.events import ChosenByFate, FateGained, LuckTried, Purpose, TraitSettled
from games.fusion.rules.pools import plain_pool
from games.fusion.rules.rolls import Roll
from games.fusion.rules.sheet import FATE_KINDS, FateKind
from games.fusion.rules.state import FusionScene

_LUCK_ROLLS: dict[FateKind, Purpose] = {"good": "good-luck", "bad": "bad-luck"}


def award(scene: FusionScene, who: int, kind: FateKind, dice: int) -> None:
    """Rolls fate dice. Each six is a point, and any gain calls for talk of a new trait."""
    points = rolls.make(scene, Roll(who, "award", plain_pool("fate dice", dice, kind), kind)).net
    fate = scene.people[who].fate
    total = fate.points(kind) + points
    fate = replace(fate, good=total) if kind == "good" else replace(fate, bad=total)
    if points and kind not in fate.unsettled:
        fate = replace(fate, unsettled=(*fate.unsettled, kind))
    scene.change(who, fate=fate)
    scene.tell(FateGained(who, kind, points, total))


def settle_trait(scene: FusionScene, who: int, kind: FateKind | None, trait: str) -> None:
    """Gives a new trait. With no kind, the table has decided against any."""
    fate = scene.people[who].fate
    unsettled = tuple(other for other in fate.unsettled if other != kind)
    if kind == "good":
        fate = replace(fate, good_traits=(*fate.good_traits, trait), unsettled=unsettled)
    elif kind == "bad":
        fate = replace(fate, bad_traits=(*fate.bad_traits, trait), unsettled=unsettled)
    else:
        fate = replace(fate, unsettled=())
    scene.change(who, fate=fate)
    scene.tell(TraitSettled(who, kind, trait))


def _roll_fate(scene: FusionScene, who: int, kind: FateKind) -> int:
    """Rolls a die for each point of that fate, and returns the sixes."""
    pool = plain_pool("fate points", scene.people[who].fate.points(kind), kind)
    return rolls.make(scene, Roll(who, _LUCK_ROLLS[kind], pool)).net


def choose_by_fate(scene: FusionScene, people: Sequence[int], kind: FateKind) -> None:
    """Finds the luckiest or the unluckiest."""
    if len(people) < 2:
        raise Refusal(say("That compares two or more; name them first, with commas between"))
    sixes = scene.together(people, lambda who: _roll_fate(scene, who, kind))
    chosen = tuple(who for who, own in zip(people, sixes, strict=True) if own == max(sixes))
    scene.tell(ChosenByFate(chosen, kind))


def try_luck(scene: FusionScene, who: int) -> None:
    """Rolls someone's good fate against their bad."""
    good, bad = scene.together(FATE_KINDS, lambda kind: _roll_fate(scene, who, kind))
    if good == bad:
        scene.tell(LuckTried(who, "neutral"))
    else:
        scene.tell(LuckTried(who, "good" if good > bad else "bad"))
