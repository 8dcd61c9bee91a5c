"""Throwing a pool and judging it: difficulty (F3), fumbles (F4), fate spent (F34) and grades given for it (T6)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.dice import DICE_PER_FATE_POINT, Adjustment, Dice, Purchase, Question, Ruling
from engine.events import Modifier
from engine.refusal import Refusal
from engine.text import counted
from engine.world import NOBODY
from games.fusion.rules.events import FateSpent, Judged
from games.fusion.rules.modifiers import term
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


def terms_of(pool: Pool, bought: Purchase) -> tuple[Modifier, ...]:
    return (*pool.terms, term("fate", DICE_PER_FATE_POINT * bought.dice)) if bought.dice else pool.terms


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
    part: str = "",
    shot: int = 0,
) -> Throw:
    if not scene.is_kept and planned is NO_PURCHASE and pool.size:  # No question is read, so none is spelled out.
        return Throw(scene.dice.throw(pool.size))
    bought, eased, port = NO_PURCHASE, 0, scene.dice
    if planned.points:
        bought = _pay(scene, who, _affordable(scene.people[who], planned), bought)
    while count := dice_in(pool, bought):
        fate, terms = scene.people[who].fate.good if who else None, terms_of(pool, bought)
        question = Question(who, purpose, count, "sixes", label, other, None, terms, fate, True, part, shot)
        amendment = port.amendment(question) if port.may_ask else None
        if isinstance(amendment, Purchase):
            bought = _pay(scene, who, amendment, bought)
        elif isinstance(amendment, Adjustment):
            eased += amendment.by
        else:
            return Throw(port.roll(question), bought, eased)
    return Throw(Dice(), bought)


def _affordable(person: Character, planned: Purchase) -> Purchase:
    """Points that a declaration counted on may have gone to a soak since."""
    grades = min(planned.grades, person.fate.good)
    return Purchase(grades, min(planned.dice, person.fate.good - grades))


def _pay(scene: FusionScene, who: int, purchase: Purchase, so_far: Purchase) -> Purchase:
    fate = scene.people[who].fate
    left = fate.good - purchase.points
    scene.change(who, fate=replace(fate, good=left))
    for each in (Purchase(grades=purchase.grades), Purchase(dice=purchase.dice)):
        if each.points:
            scene.tell(FateSpent(who, each, left))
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
    part: str = "",
    shot: int = 0,
    melee: bool = False,
    against: int | None = None,
) -> Judged:
    """The event is the caller's to report, since a melee blow's outcome waits for the other side's roll."""
    if thrown.eased:
        modifiers = [*modifiers, term("gm", thrown.eased)]
    if thrown.bought.grades:
        modifiers = [*modifiers, term("fate", thrown.bought.grades)]
    grades = 0
    for modifier in modifiers:
        grades += modifier.value
    dice, weakest = thrown.dice, pool.weakest
    net, ones, fumble = judge(dice.sixes, dice.ones, grades, None if weakest is None else weakest.value)
    both = fumble and net > 0
    if both:
        net, fumble = keep(net, fumble, scene.dice.ruling(who) or house_ruling(scene.world.house))
    told = tuple(modifiers)
    return Judged(
        who, other, purpose, label, pool, thrown, told, net, ones, fumble, both, part, shot, melee, None, against
    )


def roll(
    scene: FusionScene,
    who: int,
    purpose: str,
    pool: Pool,
    modifiers: Sequence[Modifier] = (),
    label: str = "",
    other: int = NOBODY,
    planned: Purchase = NO_PURCHASE,
    part: str = "",
) -> Judged:
    thrown = throw(scene, who, purpose, pool, label, other, planned, part)
    event = judged(scene, who, purpose, pool, thrown, modifiers, label, other, part)
    scene.tell(event)
    return event
