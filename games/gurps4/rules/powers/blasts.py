"""Damage that is rolled once for many: areas (U30), explosions and their fragments (U31)."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from engine.fight import places
from engine.modifiers import Modifier
from engine.refusal import Refusal
from engine.speech import say
from engine.world import NOBODY, Spot
from games.gurps4.rules import modifiers
from games.gurps4.rules.injury import hits, suffering
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.injury.wounding import Delivery
from games.gurps4.rules.powers import afflictions
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, FourthScene, FourthWorld
from games.gurps_common.damage import Damage, parse_damage
from games.gurps_common.success import SUCCESSES, stated, success_roll

Caught = Mapping[int, float]
"""Those who are caught, each with their yards from the center. Whoever is at 0 takes it all."""

MOST_CAUGHT = 200
FRAGMENTS = "fragments"
_FRAGMENT_SKILL = 15
_MEAN_OF_A_DIE = 3.5


def check_number(caught: Caught) -> None:
    if len(caught) > MOST_CAUGHT:
        raise Refusal(say("That would catch {number:,}, and the limit is {most}", number=len(caught), most=MOST_CAUGHT))


def blast_reach(damage: Damage) -> int:
    """Returns twice the dice. Damage that has been rolled already counts as the dice that would give it."""
    dice = damage.dice or round(damage.adds / _MEAN_OF_A_DIE)
    return 2 * dice * damage.times


def fragment_reach(damage: Damage) -> int:
    if not damage.fragments:
        return 0
    fragments = parse_damage(damage.fragments)
    return 5 * fragments.dice * fragments.times


def radius_of(damage: Damage) -> float:
    """Returns the radius of the area, in whole hexes, that an explosion or its fragments reach."""
    return max(blast_reach(damage), fragment_reach(damage)) + 1


def within_reach(world: FourthWorld, damage: Damage, center: Spot) -> dict[int, float]:
    """Returns the living whom an explosion or its fragments can reach."""
    reach = max(blast_reach(damage), fragment_reach(damage))
    caught = {}
    for who in places.caught_in_area(world, center, reach + 1):
        yards = places.distance_from(world, center, who) or 0
        if yards <= reach and not world.people[who].dead:
            caught[who] = yards
    return caught


def hit_at(victim: Character, hit: Hit, yards: float) -> Hit | None:
    """Returns the hit as it reaches someone so far from the center, if it does. It pushes nobody."""
    damage = replace(hit.damage, knockback=0)
    hit = replace(hit, among=(victim.sheet.torso,), damage=damage, delivery=replace(hit.delivery, engulfs=True))
    if not yards:
        return hit
    if yards > blast_reach(damage):
        return None
    share = 1 / (3 * Fraction(str(max(1, yards))))
    return replace(hit, damage=replace(damage, divisor=Fraction(1)), share=share)


def engulf(scene: FourthScene, who: int, hit: Hit, caught: Caught, label: str) -> None:
    """Has `who` roll damage once for all who are caught, and then the app roll for any fragments."""
    check_number(caught)
    before = {victim: scene.people[victim] for victim in caught}
    reaching = {victim: its for victim, yards in caught.items() if (its := hit_at(before[victim], hit, yards))}
    if reaching:
        total = hits.roll_damage(scene, who, NOBODY, hit, label)
        scene.together(reaching, lambda victim: _suffer(scene, who, victim, reaching[victim], total, label))
    for victim, yards in caught.items():
        if terms := fragment_terms(before[victim], hit.damage, yards):
            _pelt(scene, who, victim, fragment_hit(hit), terms)


def _suffer(scene: FourthScene, who: int, victim: int, hit: Hit, total: int, label: str) -> None:
    blow = hit.blow(scene.world.house, scene.people[victim], hit.among[0], total)
    with scene.deed("engulfed", who, victim):
        suffering.suffer(scene, victim, blow, by=who)
        afflictions.follow_through(scene, who, victim, hit, blow, label)


def fragment_terms(victim: Character, damage: Damage, yards: float) -> list[Modifier]:
    """Returns what fragments roll against to hit someone as they stood. It is empty if none reach them."""
    if not damage.fragments or yards > fragment_reach(damage):
        return []
    return stated(Modifier("fragments", _FRAGMENT_SKILL), *modifiers.size_and_distance(victim, yards))


def fragment_hit(hit: Hit) -> Hit:
    damage = replace(parse_damage(hit.damage.fragments), type="cut", knockback=0)
    return Hit((), damage, delivery=Delivery(hit.delivery.kinds))


def fragments_that_hit(house: House, total: int, target: int) -> int:
    if house.judge(total, target) not in SUCCESSES:
        return 0
    return 1 + max(0, target - total) // 3


def _pelt(scene: FourthScene, who: int, victim: int, hit: Hit, terms: list[Modifier]) -> None:
    if scene.people[victim].dead:
        return
    with scene.deed(FRAGMENTS, who, victim):
        roll = success_roll(scene, NOBODY, FRAGMENTS, terms, other=victim)
        for number in range(fragments_that_hit(scene.world.house, roll.dice.total, roll.target)):
            if not scene.people[victim].dead:
                blow = hits.roll_blow(scene, NOBODY, victim, hit, FRAGMENTS, number)
                suffering.suffer(scene, victim, blow, by=who)
