"""The first stage of an attack: lining it up (U9, U10, U13, U14), and what a roll against its target scores."""

from msgspec import Struct
from msgspec.structs import replace

from engine.fight import places
from engine.modifiers import Modifier, total_of
from games.gurps4.rules import footing, modifiers
from games.gurps4.rules.body import Part
from games.gurps4.rules.injury import doses
from games.gurps4.rules.injury.hits import Hit, parts_meant
from games.gurps4.rules.injury.wounding import Delivery
from games.gurps4.rules.modifiers import Threat
from games.gurps4.rules.power_traits import kinds_in
from games.gurps4.rules.powers import slams
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Exposure, FourthWorld, Strike, Style
from games.gurps4.rules.weapons import Weapon, weapon_named
from games.gurps_common.damage import Damage
from games.gurps_common.success import SUCCESSES

_STRAYS_TO_THE_TORSO = ("eye", "skull", "face", "neck", "vitals", "groin")


class Score(Struct, frozen=True):
    """What an attack roll achieves."""

    hits: int
    strayed: bool = False
    critical: bool = False
    greatest: bool = False


MISS = Score(0)


class LinedUp(Struct, frozen=True):
    """One attack, ready to be rolled."""

    who: int
    strike: Strike
    weapon: Weapon
    parts: tuple[Part, ...]
    """Those that the app draws among. Empty where the location is rolled."""
    terms: list[Modifier]
    target_number: int
    damage: Damage
    halved: bool
    threat: Threat

    @property
    def most_hits(self) -> int:
        return self.strike.shots * self.weapon.attack.pellets

    @property
    def can_stray(self) -> bool:
        """Whether a miss by 1 goes to the torso."""
        return bool(self.parts) and self.parts[0].kind in _STRAYS_TO_THE_TORSO

    def after_feint(self, penalty: int) -> "LinedUp":
        """Returns it with a feint made in the same turn, if that is better than an earlier one."""
        if penalty <= self.threat.feint:
            return self
        return replace(self, threat=replace(self.threat, feint=penalty))

    @property
    def kinds(self) -> frozenset[str]:
        """What it is to a Vulnerability."""
        stated = self.strike.counts_as
        return self.weapon.kinds | kinds_in(*stated) if stated else self.weapon.kinds

    def hit(self, among: tuple[Part, ...] = (), greatest: bool = False) -> Hit:
        weapon = self.weapon
        delivery = Delivery(self.kinds, harmless=weapon.shoves)
        return Hit(among, self.damage, self.halved, greatest, delivery, weapon.linked, weapon.follow_up)

    def hit_on(self, sheet: Sheet, score: Score) -> Hit:
        """Returns each of the hits that a score makes on that body."""
        return self.hit((sheet.torso,) if score.strayed else self.parts, score.greatest)

    def afflictions_on(self, sheet: Sheet) -> list[Exposure]:
        """Returns what a hit with an affliction exposes a body to. A follow-up comes as after a hit that DR stops."""
        attack = self.weapon.attack
        if attack.affliction is None:
            return []
        own = doses.affliction_of(attack.affliction, self.kinds, None if attack.ignores_dr else sheet.torso)
        follow_up = doses.follow_up_of(self.hit(), sheet.torso, injured=False)
        return [own, follow_up] if follow_up else [own]


def line_up(world: FourthWorld, who: int, strike: Strike, style: Style = "", with_aim: bool = True) -> LinedUp:
    person = world.people[who]
    weapon = weapon_named(person, strike.weapon)
    if weapon.slams:
        weapon = replace(weapon, damage=slams.damage_at(person.sheet, strike.run_up))
    parts = _parts_meant(world, weapon, strike)
    terms = modifiers.attack_terms(world, who, weapon, strike, parts[0] if parts else None, style, with_aim)
    damage = modifiers.damage_of(person, weapon, style, strike.mighty)
    halved = weapon.ranged and 0 < weapon.attack.half_range <= modifiers.distance_of(world, who, strike)
    threat = _threat_of(world, who, weapon, strike)
    return LinedUp(who, strike, weapon, parts, terms, total_of(terms), damage, halved, threat)


def _parts_meant(world: FourthWorld, weapon: Weapon, strike: Strike) -> tuple[Part, ...]:
    if not strike.target:
        return ()
    foe = world.people[strike.target]
    return (foe.sheet.torso,) if weapon.takes_no_part else parts_meant(world.house, foe, strike.part)


def _threat_of(world: FourthWorld, who: int, weapon: Weapon, strike: Strike) -> Threat:
    parriable = not weapon.ranged or weapon.attack.thrown
    blockable = parriable or weapon.attack.blockable
    if weapon.spell == "jet":
        parriable = False
    feint = 0 if weapon.ranged else world.combatants[who].gained("feint", strike.target)
    threat = Threat(who, weapon.ranged, parriable, blockable, weapon.swung, feint, strike.deceptive, strike.unaware)
    return on_the_map(world, threat, strike.target)


def on_the_map(world: FourthWorld, threat: Threat, target: int) -> Threat:
    """Returns a threat with what follows from where the two stand (M6, M7)."""
    if not (places.has_map(world) and places.are_placed(world, threat.attacker, target)):
        return threat
    leaves_room = threat.ranged or places.retreat_from(world, target, threat.attacker) is not None
    return replace(threat, arc=footing.arc_as_seen(world, threat.attacker, target), leaves_room=leaves_room)


def score_of(house: House, total: int, target: int, most_hits: int, recoil: float, can_stray: bool) -> Score:
    """Judges an attack roll of `total` against `target`, which the GM may have changed at the question."""
    outcome = house.judge(total, target)
    if outcome in SUCCESSES:
        hits = min(most_hits, 1 + int(max(0, target - total) // recoil))
        return Score(hits, critical=outcome == "critical success", greatest=total == 3)
    if can_stray and outcome == "failure" and total == target + 1:
        return Score(1, strayed=True)
    return MISS
