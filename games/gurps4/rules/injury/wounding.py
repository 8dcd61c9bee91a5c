"""What a blow does (U16, U17): damage, less DR, times the multiplier of the part, up to what a limb can take."""

import math
from fractions import Fraction

from msgspec import Struct

from games.gurps4.rules import modifiers
from games.gurps4.rules.body import Part, PartKind
from games.gurps4.rules.power_traits import NO_POWERS, Powers, kinds_in
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Character
from games.gurps_common.damage import Damage

Ratio = tuple[int, int]

PIERCING = ("pi-", "pi", "pi+", "pi++", "imp")
ONCE: Ratio = (1, 1)
_TORSO: dict[str, Ratio] = {"pi-": (1, 2), "cut": (3, 2), "pi+": (3, 2), "imp": (2, 1), "pi++": (2, 1)}
_LIMB: dict[str, Ratio] = {"pi-": (1, 2), "cut": (3, 2)}
_BRAIN: dict[str, Ratio] = dict.fromkeys((*PIERCING, "cr", "cor", "burn", "cut"), (4, 1))
_MULTIPLIERS: dict[PartKind, dict[str, Ratio]] = {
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
_HP_DIVISOR_TO_CRIPPLE = {"limb": 2, "extremity": 3, "eye": 10}


class Blow(Struct, frozen=True):
    """Damage as it reaches one part of one body, whatever it came from."""

    part: Part
    kind: PartKind
    """What the part counts as for this body."""
    injury: int
    cripples: bool
    rolled: int
    type: str = ""
    """Empty for injury that was given past DR and multipliers."""
    dr: int = 0
    multiplier: Ratio = ONCE
    knockback: int = 1
    """How many times knockback counts."""
    vulnerability: int = 1
    reduction: int = 1
    kinds: frozenset[str] = frozenset()
    """What it is to a body with powers, such as fire or silver."""

    def is_of_any(self, banes: tuple[frozenset[str], ...]) -> bool:
        return any(bane <= self.kinds for bane in banes)


class Delivery(Struct, frozen=True):
    """How damage comes at a body, where that differs from a plain blow."""

    kinds: frozenset[str] = frozenset()
    """What it is to a Vulnerability, besides its type."""
    ignores_dr: bool = False
    armor: Part | None = None
    """The part whose DR counts, if not the one that takes the injury."""
    engulfs: bool = False
    """It is an area or an explosion, which the Diffuse take in full."""
    harmless: bool = False
    """It only pushes."""


PLAIN = Delivery()


def kind_for(sheet: Sheet, part: Part) -> PartKind:
    """Returns what a part counts as after Injury Tolerance."""
    tolerances = sheet.has.tolerances
    kind = part.kind
    if not tolerances:
        return kind
    if "diffuse" in tolerances:
        return "torso"
    if "homogenous" in tolerances and kind not in ("limb", "extremity"):
        return "torso"
    if "no brain" in tolerances and kind in ("skull", "eye"):
        return "face"
    if "no vitals" in tolerances and kind in ("vitals", "groin"):
        return "torso"
    return kind


def _multiplier(sheet: Sheet, kind: PartKind, damage_type: str) -> Ratio:
    usual = _MULTIPLIERS[kind].get(damage_type, ONCE)
    tolerances = sheet.has.tolerances
    if "homogenous" in tolerances:
        return _HOMOGENOUS.get(damage_type, usual)
    if "unliving" in tolerances and kind not in ("skull", "eye", "vitals"):
        return _UNLIVING.get(damage_type, usual)
    return usual


def rolled_damage(damage: Damage, total: int, halved: bool = False) -> int:
    """Returns the damage of dice that show `total`. Only crushing can be 0."""
    points = damage.rolled(total)
    if halved:
        points //= 2
    return max(points, 0 if damage.type == "cr" else 1)


def _divided(dr: int, divisor: Fraction) -> int:
    """Applies an armor divisor. Against one below 1, bare skin has DR 1."""
    if not dr and divisor.numerator < divisor.denominator:
        return 1
    return dr * divisor.denominator // divisor.numerator


def _vulnerability(powers: Powers, kinds: frozenset[str]) -> int:
    return max((each.times for each in powers.vulnerabilities if each.kind <= kinds), default=1)


class InjuryScale(Struct, frozen=True):
    """The figures that turn damage into injury. Many parts and bodies have the same."""

    dr: int = 0
    multiplier: Ratio = ONCE
    most_injury: int | None = None
    vulnerability: int = 1
    reduction: int = 1
    crippling_injury: int | None = None
    stops_at_crippling: bool = False
    """Whether injury beyond the crippling is lost. An eye has the brain behind it, so there it is not."""

    def injury(self, rolled: int) -> int:
        """Returns the injury that the part takes of so much damage."""
        if rolled <= self.dr:
            return 0
        times, over = self.multiplier
        injury = (rolled - self.dr) * times // over or 1
        if self.most_injury is not None:
            injury = min(injury, self.most_injury)
        injury = math.ceil(injury * self.vulnerability / self.reduction)
        if self.stops_at_crippling and self.crippling_injury is not None:
            return min(injury, self.crippling_injury)
        return injury

    def cripples(self, injury: int) -> bool:
        return self.crippling_injury is not None and injury >= self.crippling_injury


class Penetration(Struct, frozen=True, eq=False):
    """What one kind of damage meets at one part of one body, however much of it is rolled."""

    part: Part
    kind: PartKind
    damage: Damage
    scale: InjuryScale
    kinds: frozenset[str]

    def blow(self, rolled: int) -> Blow:
        damage = self.damage
        scale = self.scale
        injury = scale.injury(rolled)
        working = (rolled, damage.type, scale.dr, scale.multiplier, damage.knockback)
        powers = (scale.vulnerability, scale.reduction, self.kinds)
        return Blow(self.part, self.kind, injury, scale.cripples(injury), *working, *powers)


def penetration_of(
    house: House, person: Character, part: Part, damage: Damage, delivery: Delivery = PLAIN
) -> Penetration:
    sheet = person.sheet
    kind = kind_for(sheet, part)
    powers = sheet.powers(house)
    kinds = delivery.kinds if powers is NO_POWERS else delivery.kinds | kinds_in(damage.type)
    dr = 0
    if not delivery.ignores_dr:
        dr = modifiers.dr_of(person, delivery.armor or part, damage.type)
        for gap in powers.gaps_in_dr:
            if gap.kind <= kinds:
                dr = max(0, dr - gap.points)
        dr = _divided(dr, damage.divisor)
    most_injury = None
    if delivery.harmless or (powers.immune_to_poison and damage.type == "tox"):
        most_injury = 0
    elif "diffuse" in sheet.has.tolerances and not delivery.engulfs:
        most_injury = 1 if damage.type in PIERCING else 2
    vulnerability = 1 if powers is NO_POWERS else _vulnerability(powers, kinds)
    multiplier = _multiplier(sheet, kind, damage.type)
    crippling_injury = None if damage.type == "fat" else _crippling_injury(sheet, kind)
    scale = InjuryScale(
        dr, multiplier, most_injury, vulnerability, powers.damage_reduction, crippling_injury, kind != "eye"
    )
    return Penetration(part, kind, damage, scale, kinds)


def blow_through_armor(
    house: House, person: Character, part: Part, rolled: int, damage: Damage, delivery: Delivery = PLAIN
) -> Blow:
    return penetration_of(house, person, part, damage, delivery).blow(rolled)


def plain_blow(sheet: Sheet, part: Part, points: int) -> Blow:
    """Returns the blow for injury that is past DR and multipliers already."""
    kind = kind_for(sheet, part)
    scale = InjuryScale(crippling_injury=_crippling_injury(sheet, kind), stops_at_crippling=kind != "eye")
    injury = scale.injury(points)
    return Blow(part, kind, injury, scale.cripples(injury), points)


def _crippling_injury(sheet: Sheet, kind: PartKind) -> int | None:
    """Returns the least injury that cripples such a part, if any does."""
    return sheet.full_hp // _HP_DIVISOR_TO_CRIPPLE[kind] + 1 if kind in _HP_DIVISOR_TO_CRIPPLE else None
