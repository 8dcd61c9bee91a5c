"""Someone's figures as they stand now: after crippling (U17), shock (U18), reeling (U20) and fatigue (U24)."""

from collections.abc import Hashable

from engine.fight import holds
from engine.world import DYING, Health
from games.gurps4.rules.sheet import Hands, House, Sheet
from games.gurps4.rules.state import GRAPPLED, KNEELING, PRONE, STUNNED, Character, Fighter, FourthWorld, Guard
from games.gurps4.rules.weapons import magazines_of

MOST_SHOCK = 4


def hp_scale(sheet: Sheet) -> int:
    """Returns the injury that makes −1 of shock, which is also how many times healing counts."""
    return max(1, sheet.full_hp // 10)


def reserve_left(person: Character) -> int:
    return max(0, person.sheet.reserve - person.magic.reserve_spent)


def shock(house: House, person: Character, fighter: Fighter) -> int:
    """Returns the penalty for the injury since their last turn."""
    has = person.sheet.has
    if not fighter.fresh_injury or has.high_pain_threshold or person.sheet.powers(house).durable:
        return 0
    penalty = -min(MOST_SHOCK, fighter.fresh_injury // hp_scale(person.sheet))
    return 2 * penalty if has.low_pain_threshold else penalty


def is_badly_hurt(person: Character) -> bool:
    return 3 * person.hp < person.sheet.full_hp


def reels_at(house: House, sheet: Sheet, hp: int) -> bool:
    return 3 * hp < sheet.full_hp and (hp < 0 or not sheet.powers(house).durable)


def is_reeling(house: House, person: Character) -> bool:
    return reels_at(house, person.sheet, person.hp)


def is_tired(person: Character) -> bool:
    return 3 * person.fp < person.sheet.full_fp


def slowed(house: House, person: Character, figure: int) -> int:
    """Halves Move or Dodge for reeling and again for tiredness, rounding up."""
    if person.wounds and is_reeling(house, person):
        figure = (figure + 1) // 2
    if person.fatigue and is_tired(person):
        figure = (figure + 1) // 2
    return figure


def body_of(house: House, person: Character) -> Hashable:
    """Returns all of someone's harm that bears on their figures, as a key to remember them by."""
    reels = person.wounds > 0 and reels_at(house, person.sheet, person.hp)
    return tuple(person.conditions), person.crippled, reels, person.fatigue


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


def posture(person: Character) -> str:
    """Returns PRONE or KNEELING, or nothing for someone who stands."""
    if PRONE in person.conditions:
        return PRONE
    if KNEELING in person.conditions:
        return KNEELING
    return ""


def stun_of(person: Character) -> str:
    """Returns the condition that stuns them, such as `surprised`, or nothing."""
    if STUNNED in person.conditions:
        return STUNNED
    if not person.effects:
        return ""
    return next((name for name, effect in person.effects.items() if effect.recovery), "")


def idled_by(person: Character) -> str:
    """Returns the effect that leaves them nothing but to wait, or nothing."""
    if not person.effects:
        return ""
    return next((name for name, effect in person.effects.items() if effect.idle or effect.helpless), "")


def is_felled(person: Character) -> bool:
    """Whether an effect keeps them on the ground."""
    return bool(person.effects) and any(effect.fells for effect in person.effects.values())


def defends_as_stunned(person: Character, guard: Guard) -> bool:
    """Whether they are stunned, or have recovered only since their turn began."""
    return guard.just_recovered or bool(stun_of(person))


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
    if is_badly_hurt(person) or person.crippled:
        return "badly hurt"
    if 4 * person.wounds > person.sheet.full_hp:
        return "wounded"
    return "scratched" if person.wounds else "unhurt"
