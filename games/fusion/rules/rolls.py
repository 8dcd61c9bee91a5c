"""Throwing a pool and judging it: difficulty (F3), fumbles (F4) and fate spent on it (F34)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.dice import DICE_PER_FATE_POINT, NOBODY, Dice, Purchase, Request, Ruling
from engine.events import Modifier
from engine.refusal import Refusal
from engine.text import counted
from games.fusion.rules.events import Judged
from games.fusion.rules.pools import Pool
from games.fusion.rules.sheet import House
from games.fusion.rules.state import NO_PURCHASE, Character, FusionScene, Throw


def judge(sixes: int, ones: int, grades: int, fumble_above: int | None) -> tuple[int, int, bool]:
    """Net sixes, ones and whether it is a fumble. `grades` is positive for easier."""
    net = sixes + grades
    if net < 0:
        net, ones = 0, ones - net
    return net, ones, fumble_above is not None and ones > fumble_above


def house_ruling(house: House) -> Ruling:
    return "fumble" if house.fumble_spoils_success else "both"


def keep(net: int, fumble: bool, ruling: Ruling) -> tuple[int, bool]:
    if not (net and fumble):
        return net, fumble
    return (0 if ruling == "fumble" else net), ruling != "success"


def fumble_limit(pool: Pool) -> int | None:
    return None if pool.weakest is None else pool.weakest.value


def dice_in(pool: Pool, bought: Purchase) -> int:
    return pool.size + DICE_PER_FATE_POINT * bought.dice


def check_purchase(person: Character, points: int, dice: int) -> None:
    if points > person.fate.good:
        raise Refusal(f"{person.name} has {counted(person.fate.good, 'good fate point')}, not {points}")
    if dice > limits.DICE:
        raise Refusal(f"A roll is at most {limits.DICE} dice, and that would be {dice}")


def throw(
    scene: FusionScene,
    who: int,
    purpose: str,
    pool: Pool,
    label: str = "",
    other: int = NOBODY,
    planned: Purchase = NO_PURCHASE,
) -> Throw:
    bought = _pay(scene, who, _affordable(scene.people[who], planned), NO_PURCHASE) if planned.points else NO_PURCHASE
    while count := dice_in(pool, bought):
        request = Request(who, purpose, count, "sixes", label, other, None, scene.people[who].fate.good)
        more = scene.dice.purchase(request)
        if more is None:
            return Throw(scene.dice.roll(request), bought)
        bought = _pay(scene, who, more, bought)
    return Throw(Dice(), bought)


def _affordable(person: Character, planned: Purchase) -> Purchase:
    """Points that a declaration counted on may have gone to a soak since."""
    grades = min(planned.grades, person.fate.good)
    return Purchase(grades, min(planned.dice, person.fate.good - grades))


def _pay(scene: FusionScene, who: int, purchase: Purchase, so_far: Purchase) -> Purchase:
    fate = scene.people[who].fate
    left = fate.good - purchase.points
    scene.change(who, fate=replace(fate, good=left))
    if purchase.grades:
        scene.note("buys grades", who, points=purchase.grades, left=left)
    if purchase.dice:
        scene.note("buys dice", who, points=purchase.dice, dice=purchase.dice * DICE_PER_FATE_POINT, left=left)
    return Purchase(so_far.grades + purchase.grades, so_far.dice + purchase.dice)


def judged(
    scene: FusionScene,
    who: int,
    purpose: str,
    pool: Pool,
    thrown: Throw,
    modifiers: Sequence[Modifier],
    label: str = "",
    other: int = NOBODY,
) -> Judged:
    """The event is the caller's to report, since a melee blow's outcome waits for the other side's roll."""
    if thrown.bought.grades:
        modifiers = [*modifiers, Modifier("fate", thrown.bought.grades)]
    grades = sum([modifier.value for modifier in modifiers])
    net, ones, fumble = judge(thrown.dice.sixes, thrown.dice.ones, grades, fumble_limit(pool))
    both = fumble and net > 0
    if both:
        net, fumble = keep(net, fumble, scene.dice.ruling(who) or house_ruling(scene.world.house))
    return Judged(who, other, purpose, label, pool, thrown, tuple(modifiers), net, ones, fumble, both)


def roll(
    scene: FusionScene,
    who: int,
    purpose: str,
    pool: Pool,
    modifiers: Sequence[Modifier] = (),
    label: str = "",
    other: int = NOBODY,
    planned: Purchase = NO_PURCHASE,
) -> Judged:
    thrown = throw(scene, who, purpose, pool, label, other, planned)
    event = judged(scene, who, purpose, pool, thrown, modifiers, label, other)
    scene.events.append(event)
    return event
