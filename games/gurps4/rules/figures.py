"""Someone's figures as they stand now: after crippling (U17), shock (U18), reeling (U20) and fatigue (U24)."""

from engine.fight import holds
from engine.world import DYING, Health
from games.gurps4.rules.sheet import Hands, Sheet
from games.gurps4.rules.state import GRAPPLED, KNEELING, PRONE, STUNNED, Character, Fighter, FourthWorld, Guard
from games.gurps4.rules.weapons import Parry, Weapon, magazines_of, parries_of, weapons_of

MOST_SHOCK = 4


def hp_scale(sheet: Sheet) -> int:
    """Returns the injury that makes −1 of shock, which is also how many times healing counts."""
    return max(1, sheet.full_hp // 10)


def shock(person: Character, fighter: Fighter) -> int:
    """Returns the penalty for the injury since their last turn."""
    has = person.sheet.has
    if not fighter.fresh_injury or has.high_pain_threshold:
        return 0
    penalty = -min(MOST_SHOCK, fighter.fresh_injury // hp_scale(person.sheet))
    return 2 * penalty if has.low_pain_threshold else penalty


def reels_at(sheet: Sheet, hp: int) -> bool:
    return 3 * hp < sheet.full_hp


def is_reeling(person: Character) -> bool:
    return reels_at(person.sheet, person.hp)


def is_tired(person: Character) -> bool:
    return 3 * person.fp < person.sheet.full_fp


def slowed(person: Character, figure: int) -> int:
    """Halves Move or Dodge for reeling and again for tiredness, rounding up."""
    if person.wounds and is_reeling(person):
        figure = (figure + 1) // 2
    if person.fatigue and is_tired(person):
        figure = (figure + 1) // 2
    return figure


def _crippled_sides(person: Character, *groups: str) -> set[str]:
    """Returns the sides on which a part of those groups is crippled. A part with no side counts as the right."""
    parts = [person.sheet.parts[name] for name in person.crippled]
    return {part.side or "right" for part in parts if part.group in groups}


def cannot_rise(person: Character) -> bool:
    return bool(person.crippled and _crippled_sides(person, "legs", "feet"))


def can_use(person: Character, hands: Hands) -> bool:
    if not person.crippled or hands == "none":
        return True
    lost = _crippled_sides(person, "arms", "hands")
    if hands == "either":
        return len(lost) < 2
    if hands == "both":
        return not lost
    return hands not in lost


def usable_weapons(person: Character) -> list[Weapon]:
    return [weapon for weapon in weapons_of(person.sheet).values() if can_use(person, weapon.attack.uses)]


def usable_parries(person: Character) -> list[Parry]:
    parries = parries_of(person.sheet)
    if not person.crippled:
        return parries
    return [parry for parry in parries if can_use(person, parry.uses)]


def can_use_shield(person: Character) -> bool:
    shield = person.sheet.shield
    return can_use(person, shield.uses if shield else "left")


def can_block(person: Character) -> bool:
    return person.sheet.full_block is not None and can_use_shield(person)


def lost_db(person: Character) -> int:
    """Returns the Defense Bonus that a crippled shield arm no longer gives."""
    if person.crippled and not can_use_shield(person):
        return person.sheet.db
    return 0


def dodge(person: Character) -> int:
    return slowed(person, person.sheet.full_dodge - lost_db(person))


def posture(person: Character) -> str:
    """Returns PRONE or KNEELING, or nothing for someone who stands."""
    if PRONE in person.conditions:
        return PRONE
    if KNEELING in person.conditions:
        return KNEELING
    return ""


def defends_as_stunned(person: Character, guard: Guard) -> bool:
    """Whether they are stunned, or have recovered only since their turn began."""
    return guard.just_recovered or STUNNED in person.conditions


def is_grappled(world: FourthWorld, person: Character) -> bool:
    return GRAPPLED in person.conditions or bool(holds.holder_of(world, person.id))


def shots_left(sheet: Sheet, fighter: Fighter, item: str) -> int | None:
    """Returns the shots in a weapon, or None if they are not counted."""
    magazine = magazines_of(sheet).get(item)
    if magazine is None:
        return None
    return max(0, magazine.shots - fighter.fired.get(item, 0))


def health_of(person: Character) -> Health:
    if person.dead:
        return "dead"
    if person.down or DYING in person.conditions:
        return "down"
    if person.hp <= 0:
        return "near death"
    if is_reeling(person) or person.crippled:
        return "badly hurt"
    if 4 * person.wounds > person.sheet.full_hp:
        return "wounded"
    return "scratched" if person.wounds else "unhurt"
