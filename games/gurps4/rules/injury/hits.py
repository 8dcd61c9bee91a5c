"""A hit that has got past the defense: where it lands, and the damage that is rolled for it (U16)."""

from functools import partial

from msgspec import Struct

from engine.dice import Dice, Question
from engine.odds import Distribution, dice_total
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import suggestion
from games.gurps4.rules.body import Part, parts_rolled, spoken
from games.gurps4.rules.events import DamageRolled, Located
from games.gurps4.rules.injury import suffering, wounding
from games.gurps4.rules.injury.wounding import Blow
from games.gurps4.rules.sheet import House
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

    @property
    def has_roll(self) -> bool:
        return bool(self.damage.dice) and not self.greatest

    def blow(self, victim: Character, part: Part, total: int) -> Blow:
        """Returns what it does to that part when its dice show `total`."""
        rolled = wounding.rolled_damage(self.damage, total, self.halved)
        return wounding.blow_through_armor(victim, part, rolled, self.damage)


def parts_meant(house: House, victim: Character, name: str) -> tuple[Part, ...]:
    """Returns the parts that a name may mean. It is empty where the location is rolled."""
    if name == RANDOM or (not name and house.locations == RANDOM):
        return ()
    if not name:
        return (victim.sheet.torso,)
    if found := victim.sheet.parts_by_name.get(name):
        return found
    refusal = say("{who} has no {part}", who=victim.name, part=term(spoken(name)))
    raise Refusal(refusal + suggestion(name, map(spoken, victim.sheet.parts)))


def blows_of(victim: Character, hit: Hit) -> Distribution[Blow]:
    """Returns every blow that `land` can make of a hit."""
    if hit.among:
        parts = Distribution.uniform(hit.among)
    else:
        parts = dice_total(3).then(lambda total: Distribution.uniform(parts_rolled(victim.sheet.whole_body, total)))
    totals = dice_total(hit.damage.dice) if hit.has_roll else Distribution.certain(6 * hit.damage.dice)
    return parts.combine(totals, partial(hit.blow, victim))


def land(scene: FourthScene, who: int, target: int, hit: Hit, label: str, number: int = 0) -> Blow:
    """Has `who` roll a hit's location and damage, and the target suffer it. `number` tells apart a burst's hits."""
    part = choose_part(scene, who, target, hit.among, number)
    dice: Dice | None = None
    total = 6 * hit.damage.dice
    if hit.has_roll:
        question = Question(who, "damage", hit.damage.dice, "total", label, target, part=part.name, shot=number)
        dice = roll_total(scene, question)
        total = dice.total
    blow = hit.blow(scene.people[target], part, total)
    if scene.is_kept:
        scene.tell(DamageRolled(who, target, as_plain_dice(hit.damage), dice, blow.rolled, hit.halved, hit.greatest))
    suffering.suffer(scene, target, blow, by=who)
    return blow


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
