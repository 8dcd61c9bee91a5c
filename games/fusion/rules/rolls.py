"""Throwing a pool and judging it: difficulty (F3), fumbles (F4), fate spent (F34) and grades given for it (T6)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.dice import DICE_PER_FATE_POINT, Adjustment, Dice, Purchase, Question, Ruling
from engine.modifiers import Modifier, total_of
from engine.refusal import Refusal
from engine.speech import say, say_count
from engine.value import Value
from engine.world import NOBODY
from games.fusion.rules.events import FateSpent, Judged, Purpose
from games.fusion.rules.pools import Pool
from games.fusion.rules.sheet import House
from games.fusion.rules.sources import due_to
from games.fusion.rules.state import NO_PURCHASE, Character, FusionScene, Throw


class Roll(Value, frozen=True):
    """A roll that is called for: whose it is, what it is for and its dice."""

    who: int
    purpose: Purpose
    pool: Pool
    label: str = ""
    """The weapon, the task or the reason."""
    other: int = NOBODY
    part: str = ""
    shot: int = 0
    """Which shot of several, from 0."""
    grades: int | None = None
    """By how much it is easier, where that is known before it is thrown."""


def judge(sixes: int, ones: int, grades: int, fumble_above: int | None) -> tuple[int, int, bool]:
    """Returns the net sixes, the ones and whether it is a fumble. `grades` is positive for easier."""
    net = sixes + grades
    if net < 0:  # With no six left to take away, each grade harder adds a one.
        ones -= net
        net = 0
    return net, ones, fumble_above is not None and ones > fumble_above


def house_ruling(house: House) -> Ruling:
    """Returns what stands of a roll that both succeeds and fumbles, unless the GM overrules."""
    return "fumble" if house.fumble_spoils_success else "both"


def keep(net: int, fumble: bool, ruling: Ruling) -> tuple[int, bool]:
    """Returns the net sixes and the fumble that stand under the ruling."""
    if not (net and fumble) or ruling == "both":
        return net, fumble
    return (0, True) if ruling == "fumble" else (net, False)


def judge_by_ruling(sixes: int, ones: int, grades: int, fumble_above: int | None, ruling: Ruling) -> tuple[int, bool]:
    """Returns the net sixes and the fumble that stand of a throw."""
    net, _, fumble = judge(sixes, ones, grades, fumble_above)
    return keep(net, fumble, ruling)


def fumble_limit(pool: Pool) -> int | None:
    """Returns the most ones that are not a fumble, or None if the pool cannot fumble."""
    return None if pool.weakest is None else pool.weakest.value


def dice_in(pool: Pool, bought: Purchase) -> int:
    return pool.size + DICE_PER_FATE_POINT * bought.dice


def terms_of(pool: Pool, bought: Purchase) -> tuple[Modifier, ...]:
    """Returns what the dice are the sum of, with any that fate has bought."""
    if not bought.dice:
        return pool.terms
    return (*pool.terms, due_to("fate", DICE_PER_FATE_POINT * bought.dice))


def check_fate_left(person: Character, points: int) -> None:
    if points > person.fate.good:
        reason = say_count(
            "{who} has {count} good fate point, not {wanted}",
            "{who} has {count} good fate points, not {wanted}",
            person.fate.good,
            who=person.name,
            wanted=points,
        )
        raise Refusal(reason)


def check_size(pool: Pool, bought: Purchase) -> None:
    dice = dice_in(pool, bought)
    if dice > limits.DICE:
        raise Refusal(say("A roll is at most {most} dice, and that would be {dice}", most=limits.DICE, dice=dice))


def throw(scene: FusionScene, roll: Roll, planned: Purchase = NO_PURCHASE) -> Throw:
    """Pays for the fate that was planned and asks for the dice, again each time that the roller changes the roll."""
    if not scene.is_kept and planned is NO_PURCHASE and roll.pool.size:  # No question is read, so none is spelled out.
        return Throw(scene.dice.throw(roll.who, roll.purpose, roll.pool.size))
    bought = NO_PURCHASE
    eased = 0
    if planned.points:
        bought = _pay(scene, roll.who, _affordable(scene.people[roll.who], planned), bought)
    while dice_in(roll.pool, bought):
        question = _question(scene, roll, bought, eased)
        amendment = scene.dice.amendment(question) if scene.dice.may_ask else None
        if isinstance(amendment, Purchase):
            bought = _pay(scene, roll.who, amendment, bought)
        elif isinstance(amendment, Adjustment):
            eased += amendment.by
        else:
            return Throw(scene.dice.roll(question), bought, eased)
    return Throw(Dice(), bought)


def _question(scene: FusionScene, roll: Roll, bought: Purchase, eased: int) -> Question:
    return Question(
        who=roll.who,
        purpose=roll.purpose,
        count=dice_in(roll.pool, bought),
        read_as="sixes",
        label=roll.label,
        other=roll.other,
        terms=terms_of(roll.pool, bought),
        fate=scene.people[roll.who].fate.good if roll.who else None,
        adjustable=True,
        part=roll.part,
        shot=roll.shot,
        grades=0 if roll.grades is None else roll.grades + eased + bought.grades,
        ones_matter=fumble_limit(roll.pool) is not None,
    )


def _affordable(person: Character, planned: Purchase) -> Purchase:
    """Returns what they can still pay for. Points that a declaration counted on may have gone to a soak since."""
    grades = min(planned.grades, person.fate.good)
    return Purchase(grades, min(planned.dice, person.fate.good - grades))


def _pay(scene: FusionScene, who: int, purchase: Purchase, so_far: Purchase) -> Purchase:
    """Spends the points, and returns all that has now been bought for the roll."""
    fate = scene.people[who].fate
    left = fate.good - purchase.points
    scene.change(who, fate=replace(fate, good=left))
    if purchase.grades:
        scene.tell(FateSpent(who, Purchase(grades=purchase.grades), left))
    if purchase.dice:
        scene.tell(FateSpent(who, Purchase(dice=purchase.dice), left))
    return Purchase(so_far.grades + purchase.grades, so_far.dice + purchase.dice)


def judged(scene: FusionScene, roll: Roll, thrown: Throw, modifiers: Sequence[Modifier], melee: bool = False) -> Judged:
    """Returns how the throw came out. It is the caller's to tell, since a blow waits for the other side's roll."""
    counted = tuple(modifiers)
    if thrown.eased:
        counted += (due_to("gm", thrown.eased),)
    if thrown.bought.grades:
        counted += (due_to("fate", thrown.bought.grades),)
    grades = total_of(counted) if counted else 0
    net, ones, fumble = judge(thrown.dice.sixes, thrown.dice.ones, grades, fumble_limit(roll.pool))
    both = fumble and net > 0
    if both:
        net, fumble = keep(net, fumble, scene.dice.ruling(roll.who) or house_ruling(scene.world.house))
    return Judged(
        roll.who,
        roll.other,
        roll.purpose,
        roll.label,
        roll.pool,
        thrown,
        counted,
        net,
        ones,
        fumble,
        both,
        roll.part,
        roll.shot,
        melee,
    )


def make(scene: FusionScene, roll: Roll, modifiers: Sequence[Modifier] = (), planned: Purchase = NO_PURCHASE) -> Judged:
    """Throws a roll, judges it and tells of it."""
    result = judged(scene, roll, throw(scene, roll, planned), modifiers)
    scene.tell(result)
    return result
