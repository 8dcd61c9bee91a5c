"""What a blow does (U16, U17), and which rolls it calls for (U19, U21 to U24). Play and the odds both go by this."""

from fractions import Fraction
from typing import Literal, NamedTuple

from engine.events import Modifier, trait
from games.gurps4.rules.body import Kind, Place
from games.gurps4.rules.figures import ht_terms, points_to_a_step
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Character
from games.gurps4.rules.weapons import best_of
from games.gurps_common.damage import Damage
from games.gurps_common.success import SUCCESSES, stated

Ratio = tuple[int, int]
Verdict = Literal["lives", "passes out", "mortal wound", "dies"]

PIERCING = ("pi-", "pi", "pi+", "pi++", "imp")
FATAL_MULTIPLE = 5
ONCE: Ratio = (1, 1)
_TORSO: dict[str, Ratio] = {"pi-": (1, 2), "cut": (3, 2), "pi+": (3, 2), "imp": (2, 1), "pi++": (2, 1)}
_LIMB: dict[str, Ratio] = {"pi-": (1, 2), "cut": (3, 2)}
_BRAIN: dict[str, Ratio] = dict.fromkeys((*PIERCING, "cr", "cor", "burn", "cut"), (4, 1))
_MULTIPLIERS: dict[Kind, dict[str, Ratio]] = {
    "torso": _TORSO,
    "groin": _TORSO,
    "limb": _LIMB,
    "extremity": _LIMB,
    "face": {**_TORSO, "cor": (3, 2)},
    "neck": {**_TORSO, "cr": (3, 2), "cor": (3, 2), "cut": (2, 1)},
    "vitals": {**dict.fromkeys(PIERCING, (3, 1)), "burn": (2, 1), "cut": (3, 2)},
    "skull": _BRAIN,
    "eye": _BRAIN,
}
_UNLIVING: dict[str, Ratio] = {"imp": ONCE, "pi++": ONCE, "pi+": (1, 2), "pi": (1, 3), "pi-": (1, 5)}
_HOMOGENOUS: dict[str, Ratio] = {"imp": (1, 2), "pi++": (1, 2), "pi+": (1, 3), "pi": (1, 5), "pi-": (1, 10)}
_CRIPPLED_ABOVE_ONE_IN = {"limb": 2, "extremity": 3, "eye": 10}
_MAJOR_WOUND_IN = {"face": -5, "vitals": -5, "groin": -5, "skull": -10, "eye": -10}


class Blow(NamedTuple):
    place: Place
    kind: Kind
    """What the place counts as for this body."""
    injury: int
    cripples: bool
    rolled: int
    type: str = ""
    dr: int = 0
    multiplier: Ratio = ONCE


def kind_for(sheet: Sheet, place: Place) -> Kind:
    tolerances, kind = sheet.has.tolerances, place.kind
    if not tolerances:
        return kind
    if "diffuse" in tolerances or ("homogenous" in tolerances and kind not in ("limb", "extremity")):
        return "torso"
    if "no brain" in tolerances and kind in ("skull", "eye"):
        return "face"
    return "torso" if "no vitals" in tolerances and kind in ("vitals", "groin") else kind


def _multiplier(sheet: Sheet, kind: Kind, damage_type: str) -> Ratio:
    usual, tolerances = _MULTIPLIERS[kind].get(damage_type, ONCE), sheet.has.tolerances
    if "homogenous" in tolerances:
        return _HOMOGENOUS.get(damage_type, usual)
    if "unliving" in tolerances and kind not in ("skull", "eye", "vitals"):
        return _UNLIVING.get(damage_type, usual)
    return usual


def rolled_damage(damage: Damage, total: int, halved: bool) -> int:
    """For dice that show `total`."""
    return max(damage.rolled(total) // (1 + halved), 0 if damage.type == "cr" else 1)


def _divided(dr: int, divisor: Fraction) -> int:
    above, below = divisor.numerator, divisor.denominator
    return dr * below // above if dr or above >= below else 1


def blow_through_armor(sheet: Sheet, place: Place, rolled: int, damage: Damage) -> Blow:
    kind, dr = kind_for(sheet, place), _divided(sheet.dr_at(place, damage.type), damage.divisor)
    times, over = multiplier = _multiplier(sheet, kind, damage.type)
    injury = max(1, (rolled - dr) * times // over) if rolled > dr else 0
    if "diffuse" in sheet.has.tolerances:
        injury = min(injury, 1 if damage.type in PIERCING else 2)
    injury, cripples = (injury, False) if damage.type == "fat" else _crippling(sheet, kind, injury)
    return Blow(place, kind, injury, cripples, rolled, damage.type, dr, multiplier)


def plain_blow(sheet: Sheet, place: Place, points: int) -> Blow:
    """Injury that is past DR and multipliers already."""
    kind = kind_for(sheet, place)
    return Blow(place, kind, *_crippling(sheet, kind, points), points)


def _crippling(sheet: Sheet, kind: Kind, injury: int) -> tuple[int, bool]:
    if kind not in _CRIPPLED_ABOVE_ONE_IN:
        return injury, False
    least = sheet.full_hp // _CRIPPLED_ABOVE_ONE_IN[kind] + 1
    return injury if kind == "eye" else min(injury, least), injury >= least


def pain_terms(sheet: Sheet, *more: Modifier) -> list[Modifier]:
    """For the rolls of U19."""
    high, low = sheet.has.high_pain_threshold, sheet.has.low_pain_threshold
    return ht_terms(sheet, trait("High Pain Threshold", 3 * high), trait("Low Pain Threshold", -4 * low), *more)


def knockdown_terms(sheet: Sheet, blow: Blow) -> list[Modifier] | None:
    """None if the blow calls for no roll."""
    if blow.cripples or 2 * blow.injury > sheet.full_hp:
        return pain_terms(sheet, Modifier("major wound", _MAJOR_WOUND_IN.get(blow.kind, 0), blow.kind))
    shocking = blow.kind in ("skull", "eye", "face", "vitals") and blow.injury >= points_to_a_step(sheet)
    return pain_terms(sheet) if shocking else None


def knockdown_verdict(house: House, total: int, target: int) -> Literal["stands", "stunned", "passes out"]:
    outcome = house.judge(total, target)
    if outcome in SUCCESSES:
        return "stands"
    return "passes out" if outcome == "critical failure" or total - target >= 5 else "stunned"


def multiples_below_zero(sheet: Sheet, hp: int) -> int:
    return max(0, -hp // sheet.full_hp)


def drops_at_zero(house: House, person: Character) -> bool:
    return house.extras == "drop" and bool(person.kind or person.template)


def consciousness_terms(person: Character) -> list[Modifier]:
    sheet, multiples = person.sheet, multiples_below_zero(person.sheet, person.hp)
    return ht_terms(sheet, trait("Hard to Subdue", sheet.has.hard_to_subdue), Modifier("below zero", -multiples))


def death_terms(sheet: Sheet) -> list[Modifier]:
    return ht_terms(sheet, trait("Hard to Kill", sheet.has.hard_to_kill))


def death_verdict(house: House, hard_to_kill: int, total: int, target: int, dying: bool) -> Verdict:
    if house.judge(total, target) in SUCCESSES:
        return "lives" if house.judge(total, target - hard_to_kill) in SUCCESSES else "passes out"
    return "dies" if dying or total - target > 2 else "mortal wound"


def knockback_yards(sheet: Sheet, blow: Blow) -> int:
    pushes = blow.type == "cr" or (blow.type == "cut" and not blow.injury)
    return blow.rolled // max(1, sheet.scores["ST"] - 2) if pushes else 0


def knockback_terms(sheet: Sheet, yards: int) -> list[Modifier]:
    return stated(best_of(sheet, "DX", "Acrobatics", "Judo"), Modifier("knockback", 1 - yards, str(yards)))


def fatigue_lost(sheet: Sheet, fp: int, points: int) -> tuple[int, int]:
    """The fatigue points that are lost, and how many of them are injury too."""
    left = max(-sheet.full_fp, fp - points)
    return fp - left, min(0, fp) - min(0, left)


def is_spent(sheet: Sheet, fp: int) -> bool:
    return fp <= -sheet.full_fp < 0
