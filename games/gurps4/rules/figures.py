"""Someone's figures as they stand now: after crippling (U17), shock (U18), reeling (U20) and fatigue (U24)."""

from engine.events import Modifier, trait
from engine.fight import holds
from engine.world import DYING, Health
from games.gurps4.rules.sheet import Hands, Sheet
from games.gurps4.rules.state import GRAPPLED, KNEELING, PRONE, Character, Fighter, FourthWorld
from games.gurps4.rules.weapons import magazines_of

MOST_SHOCK = 4


def points_to_a_step(sheet: Sheet) -> int:
    """The injury that makes −1 of shock, which is also how many times healing counts."""
    return max(1, sheet.full_hp // 10)


def shock(person: Character, fighter: Fighter) -> int:
    has = person.sheet.has
    if not fighter.fresh_injury or has.high_pain_threshold:
        return 0
    return -min(MOST_SHOCK, fighter.fresh_injury // points_to_a_step(person.sheet)) * (1 + has.low_pain_threshold)


def is_reeling(person: Character) -> bool:
    return 3 * person.hp < person.sheet.full_hp


def is_tired(person: Character) -> bool:
    return 3 * person.fp < person.sheet.full_fp


def _slowed(person: Character, figure: int) -> int:
    for _ in range(is_reeling(person) + is_tired(person)):
        figure = (figure + 1) // 2
    return figure


def _crippled_in(person: Character, *groups: str) -> list[str]:
    """The sides of those places. One with no side counts as the right."""
    places = [person.sheet.places[name] for name in person.crippled]
    return [place.side or "right" for place in places if place.group in groups]


def cannot_rise(person: Character) -> bool:
    return bool(person.crippled and _crippled_in(person, "legs", "feet"))


def can_use(person: Character, hands: Hands) -> bool:
    if not person.crippled or hands == "none":
        return True
    lost = set(_crippled_in(person, "arms", "hands"))
    return len(lost) < 2 if hands == "either" else not lost if hands == "both" else hands not in lost


def can_use_shield(person: Character) -> bool:
    return can_use(person, person.sheet.shield.uses if person.sheet.shield else "left")


def lost_db(person: Character) -> int:
    return 0 if not person.crippled or can_use_shield(person) else person.sheet.db


def move(person: Character) -> int:
    return _slowed(person, person.sheet.full_move)


def dodge(person: Character) -> int:
    return _slowed(person, person.sheet.full_dodge - lost_db(person))


def posture(person: Character) -> str:
    """Empty for someone who stands."""
    return PRONE if PRONE in person.conditions else KNEELING if KNEELING in person.conditions else ""


def melee_posture(person: Character) -> Modifier:
    lying = posture(person)
    return Modifier("posture", -4 if lying == PRONE else -2 if lying else 0, lying)


def is_grappled(world: FourthWorld, person: Character) -> bool:
    return GRAPPLED in person.conditions or bool(holds.holder_of(world, person.id))


def shots_left(sheet: Sheet, fighter: Fighter, item: str) -> int | None:
    """None if they are not counted."""
    magazine = magazines_of(sheet).get(item)
    return max(0, magazine.shots - fighter.fired.get(item, 0)) if magazine else None


def ht_terms(sheet: Sheet, *more: Modifier) -> list[Modifier]:
    """For every roll of HT."""
    fitness = trait("Very Fit" if sheet.has.fitness > 1 else "Fit", sheet.has.fitness)
    return [trait("HT", sheet.scores["HT"]), *[term for term in (fitness, *more) if term.value]]


def health_of(person: Character) -> Health:
    if person.down or DYING in person.conditions:
        return "dead" if person.dead else "down"
    if person.hp <= 0:
        return "near death"
    if is_reeling(person) or person.crippled:
        return "badly hurt"
    return "wounded" if 4 * person.wounds > person.sheet.full_hp else "scratched" if person.wounds else "unhurt"
