"""A hit that has got past the defense: where it lands, and the damage that is rolled for it (U16)."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Dice, Question
from engine.odds import Distribution, dice_total
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import with_suggestion
from games.gurps4.rules.body import Part, parts_rolled, spoken
from games.gurps4.rules.events import DamageRolled, Located
from games.gurps4.rules.injury import wounding
from games.gurps4.rules.injury.wounding import PLAIN, Blow, Delivery, InjuryScale, Penetration
from games.gurps4.rules.sheet import Dose, House
from games.gurps4.rules.state import RANDOM, Character, FourthScene
from games.gurps4.rules.weapons import as_plain_dice
from games.gurps_common.damage import Damage
from games.gurps_common.success import roll_total


class Hit(Struct, frozen=True, cache_hash=True):
    """Damage on its way to someone, before its dice are thrown. It need not come from a weapon."""

    among: tuple[Part, ...]
    """The parts that are drawn among. With none, the location is rolled."""
    damage: Damage
    halved: bool = False
    greatest: bool = False
    """Every die counts as a 6."""
    delivery: Delivery = PLAIN
    linked: Damage | None = None
    follow_up: Dose | None = None
    share: Fraction | None = None
    """How much of the damage reaches someone who is off an explosion's center."""

    @property
    def has_roll(self) -> bool:
        return bool(self.damage.dice) and not self.greatest

    def points(self, total: int) -> int:
        """Returns the damage that arrives when its dice show `total`."""
        rolled = wounding.rolled_damage(self.damage, total, self.halved)
        return rolled if self.share is None else int(rolled * self.share)

    def blow(self, house: House, victim: Character, part: Part, total: int) -> Blow:
        """Returns what it does to that part when its dice show `total`."""
        return wounding.blow_through_armor(house, victim, part, self.points(total), self.damage, self.delivery)

    def linked_hit(self, part: Part) -> "Hit | None":
        """Returns the second blow that comes with it (U28), once it has landed on that part."""
        if self.linked is None:
            return None
        linked = replace(self.linked, knockback=0) if self.delivery.engulfs else self.linked
        return Hit((part,), linked, self.halved, delivery=self.delivery, share=self.share)


def parts_meant(house: House, victim: Character, name: str) -> tuple[Part, ...]:
    """Returns the parts that a name may mean. It is empty where the location is rolled."""
    if name == RANDOM or (not name and house.locations == RANDOM):
        return ()
    if not name:
        return (victim.sheet.torso,)
    if found := victim.sheet.parts_by_name.get(name):
        return found
    refusal = say("{who} has no {part}", who=victim.name, part=term(spoken(name)))
    raise Refusal(with_suggestion(refusal, name, map(spoken, victim.sheet.parts)))


def parts_hit(victim: Character, hit: Hit) -> Distribution[Part]:
    if hit.among:
        return Distribution.uniform(hit.among)
    return _parts_by_the_dice(victim.sheet.whole_body)


@lru_cache(maxsize=16)
def _parts_by_the_dice(body: tuple[Part, ...]) -> Distribution[Part]:
    return dice_total(3).then(lambda total: Distribution.uniform(parts_rolled(body, total)))


def _penetrations(house: House, victim: Character, hit: Hit) -> Distribution[Penetration]:
    return parts_hit(victim, hit).map(
        lambda part: wounding.penetration_of(house, victim, part, hit.damage, hit.delivery)
    )


@lru_cache(maxsize=32)
def _points(hit: Hit) -> Distribution[int]:
    totals = dice_total(hit.damage.dice) if hit.has_roll else Distribution.certain(6 * hit.damage.dice)
    return totals.map(hit.points)


def blows_of(house: House, victim: Character, hit: Hit) -> Distribution[Blow]:
    """Returns every blow that `roll_blow` can make of a hit."""
    return _penetrations(house, victim, hit).combine(_points(hit), Penetration.blow)


def mean_injury(house: House, victim: Character, hit: Hit, most: int) -> float:
    """Returns the mean injury of those blows, where none counts for more than `most`."""
    scales = _penetrations(house, victim, hit).map(lambda penetration: penetration.scale)
    dice_alone = Hit((), hit.damage, hit.halved, hit.greatest, share=hit.share)
    summed = sum(ways * _summed_injury(scale, dice_alone, most) for scale, ways in scales.ways.items())
    return summed / (scales.total * _points(dice_alone).total)


@lru_cache(maxsize=2048)
def _summed_injury(scale: InjuryScale, hit: Hit, most: int) -> int:
    return sum([ways * min(scale.injury(points), most) for points, ways in _points(hit).ways.items()])


def roll_damage(
    scene: FourthScene,
    who: int,
    target: int,
    hit: Hit,
    label: str,
    part: str = "",
    number: int = 0,
    linked: bool = False,
) -> int:
    """Has `who` roll a hit's damage, tells of it, and returns what the dice show."""
    dice: Dice | None = None
    total = 6 * hit.damage.dice
    if hit.has_roll:
        question = Question(who, "damage", hit.damage.dice, "total", label, target, part=part, shot=number)
        dice = roll_total(scene, question)
        total = dice.total
    if scene.is_kept:
        points = wounding.rolled_damage(hit.damage, total, hit.halved)
        scene.tell(DamageRolled(who, target, as_plain_dice(hit.damage), dice, points, hit.halved, hit.greatest, linked))
    return total


def roll_blow(
    scene: FourthScene, who: int, target: int, hit: Hit, label: str, number: int = 0, linked: bool = False
) -> Blow:
    """Has `who` roll a hit's location and damage. `number` tells apart a burst's hits."""
    part = choose_part(scene, who, target, hit.among, number)
    total = roll_damage(scene, who, target, hit, label, part.name, number, linked)
    return hit.blow(scene.world.house, scene.people[target], part, total)


def choose_part(scene: FourthScene, who: int, target: int, among: tuple[Part, ...], number: int = 0) -> Part:
    """Draws one of the parts. With none to draw among, `who` rolls for the location."""
    if among:
        return _drawn(scene, who, among)
    dice = scene.dice.roll(Question(who, "location", 3, "total", other=target, shot=number))
    part = _drawn(scene, who, parts_rolled(scene.people[target].sheet.whole_body, dice.total))
    scene.tell(Located(who, target, dice, part.name))
    return part


def _drawn(scene: FourthScene, who: int, among: tuple[Part, ...]) -> Part:
    """Draws fairly: the faces are read as a number in base 6, and an uneven rest is thrown again."""
    if len(among) == 1:
        return among[0]
    dice = 1 if 6 % len(among) == 0 else 3
    fair_numbers = 6**dice - 6**dice % len(among)
    while True:
        number = 0
        for face in scene.dice.roll_unasked(Question(who, "side", dice, "faces")).faces:
            number = 6 * number + int(face) - 1
        if number < fair_numbers:
            return among[number % len(among)]
