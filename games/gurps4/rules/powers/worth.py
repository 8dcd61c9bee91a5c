"""What powers are worth to `auto`, in points of injury, and those that it leaves out."""

from engine.modifiers import total_of
from games.gurps4.rules import figures, traits
from games.gurps4.rules.body import Part
from games.gurps4.rules.injury import doses
from games.gurps4.rules.injury.hits import Hit, blows_of, mean_injury
from games.gurps4.rules.injury.wounding import Blow
from games.gurps4.rules.power_traits import needs_the_full_book, power_in
from games.gurps4.rules.powers import afflictions
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, Exposure, FourthWorld
from games.gurps4.rules.weapons import Weapon, weapons_of
from games.gurps_common.chances import roll_odds

_SHARE_OF_HP_FOR_AN_EFFECT = 1 / 3


def of_exposure(house: House, foe: Character, exposure: Exposure | None) -> float:
    if exposure is None or doses.is_immune(house, foe, exposure):
        return 0.0
    hit = doses.hit_of(foe, exposure)
    worth = of_hit(house, foe, hit) if hit else 0.0
    if exposure.dose.gives or not hit:
        worth += _SHARE_OF_HP_FOR_AN_EFFECT * foe.sheet.full_hp
    terms = doses.resistance_to(house, foe, exposure)
    return worth * float(1 - roll_odds(house, total_of(terms)).success) if terms else worth


def of_hit(house: House, foe: Character, hit: Hit) -> float:
    """Returns the mean injury of a hit, with what comes after it."""
    enough = 2 * foe.sheet.full_hp  # More injury than this wins the fight no sooner.
    worth = mean_injury(house, foe, hit, most=enough)
    if hit.linked or hit.follow_up:
        for (part, injured), chance in blows_of(house, foe, hit).map(_part_and_injured).items():
            linked = hit.linked_hit(part)
            sequel = of_exposure(house, foe, doses.follow_up_of(hit, part, injured))
            worth += float(chance) * (sequel + (of_hit(house, foe, linked) if linked else 0))
    return worth


def _part_and_injured(blow: Blow) -> tuple[Part, bool]:
    return blow.part, blow.injury > 0


def would_tell(world: FourthWorld, foe: Character, weapon: Weapon) -> bool:
    """Whether the attack is anything but an affliction that would change nothing for that foe."""
    dose = weapon.attack.affliction
    if dose is None:
        return True
    has_it = dose.gives in foe.conditions or figures.stun_of(foe) or figures.idled_by(foe)
    return afflictions.has_a_rule(world, dose.gives) and not has_it


def can_afford(person: Character, weapon: Weapon) -> bool:
    """Whether paying for it would leave a third of their fatigue points."""
    full = person.sheet.full_fp
    return not (weapon.attack.cost and full) or 3 * (person.fp - weapon.attack.cost) >= full


def _is_left_out(house: House, trait: str) -> bool:
    from games.gurps4.rules.powers.mundane import is_mundane  # Its long pattern would slow the start.

    if needs_the_full_book(trait):
        return not house.is_full or power_in(trait).lucky
    return not (traits.counts(trait) or is_mundane(trait))


def left_out(world: FourthWorld, person: Character) -> list[str]:
    """Returns the names of those of someone's powers that a fight played by itself does not use."""
    names = []
    for weapon in weapons_of(person.sheet).values():
        given = [dose.gives for dose in (weapon.attack.affliction, weapon.follow_up) if dose]
        names += [f"{name} from {weapon.name}" for name in given if not afflictions.has_a_rule(world, name)]
        if weapon.attack.notes:
            names.append(f"the notes of {weapon.name}")
    names += [trait for trait in person.sheet.traits if _is_left_out(world.house, trait)]
    return names + [spell.name for spell in person.sheet.spells if not spell.is_for_auto]
