"""Active defenses (U15): those that are open against a threat, the one that is offered, and what its roll stops."""

from collections.abc import Hashable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine import effects
from engine.fight import facing, places
from engine.modifiers import Modifier, total_of
from engine.speech import sayable
from engine.world import NOBODY
from games.gurps4.rules import figures, hands, modifiers
from games.gurps4.rules.events import Defenseless
from games.gurps4.rules.hands import Kit
from games.gurps4.rules.modifiers import Threat
from games.gurps4.rules.sheet import House, Memory, Sheet, once_a_sheet
from games.gurps4.rules.state import (
    KNEELING,
    PRONE,
    Character,
    DefenseKind,
    Footwork,
    FourthWorld,
    Guard,
    Preference,
)
from games.gurps_common.success import SUCCESSES

KINDS: tuple[DefenseKind, ...] = get_args(DefenseKind)
_BEST = Preference()
_BEST_WITH_RETREAT = Preference(footwork="retreat")


class Defender(Struct, frozen=True):
    """All about someone that bears on their defenses."""

    person: Character
    guard: Guard
    grappled: bool
    prefers: Preference
    house: House
    kit: Kit


class Defense(Struct, frozen=True):
    """One defense, ready to be rolled."""

    kind: DefenseKind | Literal["cast"]
    footwork: Footwork
    target: int
    terms: list[Modifier]
    item: str = ""
    """What parries, or the blocking spell."""

    @property
    def name(self) -> str:
        return name_of(self.kind, self.footwork)


def name_of(kind: str, footwork: str) -> str:
    """Returns a defense as it is typed, and as its roll's label stores it: `dodge retreat`."""
    return f"{kind} {footwork}" if footwork else kind


def kind_and_footwork(name: str) -> tuple[str, str]:
    """Undoes `name_of`."""
    kind, _, footwork = name.partition(" ")
    return kind, footwork


def defender_in(world: FourthWorld, who: int) -> Defender:
    """Returns that fighter as a defender. One on `auto` retreats, unless they have a standing choice."""
    person = world.people[who]
    fighter = world.combatants[who]
    retreats = fighter.follows and not (world.house.is_full and _is_at_the_edge_of_reach(world, who, fighter.follows))
    prefers = person.prefers or (_BEST_WITH_RETREAT if retreats else _BEST)
    grappled = figures.is_grappled(world, person)
    return Defender(person, fighter.guard, grappled, prefers, world.house, hands.kit_of(world, person))


def _is_at_the_edge_of_reach(world: FourthWorld, who: int, foe: int) -> bool:
    """Whether a yard's retreat along the line would cost them their next attack on that foe."""
    if places.has_map(world) or not places.are_placed(world, who, foe):
        return False
    return 0 <= places.melee_reach(world) - (places.distance(world, who, foe) or 0) < 1


def why_defenseless(defender: Defender, threat: Threat) -> Defenseless | None:
    """Returns why they make no defense at all, if that is so."""
    if defender.person.down:
        return "unconscious"
    if threat.unaware:
        return "unaware"
    if threat.arc == "behind":
        return "behind"
    if effects.is_helpless(defender.person.effects):
        return "helpless"
    if defender.guard.stance == "all-out":
        return "all-out"
    if defender.prefers.defense == "none":
        return "declined"
    return None


def why_not(defender: Defender, threat: Threat, kind: DefenseKind) -> str:
    """Returns why a defense cannot be had, as a sentence whose slot `who` is unfilled. Empty if it can be had."""
    person = defender.person
    if kind == "parry":
        if not threat.parriable:
            return sayable("Only melee and thrown weapons can be parried")
        if defender.guard.stance == "moving":
            return sayable("There is no parry after a Move and Attack")
        if not defender.kit.parries and person.crippled:
            return sayable("{who} has no arm left to parry with")
        if not defender.kit.parries:
            return sayable("{who} has nothing to parry with")
    elif kind == "block":
        if person.sheet.full_block is None:
            return sayable("{who} has no shield to block with")
        if not threat.blockable:
            return sayable("Bullets and beams cannot be blocked")
        if defender.guard.blocked:
            return sayable("{who} has blocked once already")
        held = defender.kit.held
        if held is not None and hands.SHIELD not in held:
            return sayable("{who}'s shield is not in hand")
        if not defender.kit.has_shield:
            return sayable("{who}'s shield arm is crippled")
    return ""


def why_no_footwork(defender: Defender, threat: Threat, kind: DefenseKind, footwork: Footwork) -> str:
    """Like `why_not`, for a retreat or a drop."""
    if footwork == "retreat":
        return _why_no_retreat(defender, threat)
    if footwork == "drop":
        if not threat.ranged or kind != "dodge":
            return sayable("A drop only helps to dodge a ranged attack")
        if PRONE in defender.person.conditions:
            return sayable("{who} is prone already")
    return ""


def _why_no_retreat(defender: Defender, threat: Threat) -> str:
    person = defender.person
    guard = defender.guard
    if threat.ranged:
        return sayable("A retreat only helps in melee")
    if guard.retreated_from == threat.attacker:
        return ""
    if guard.retreated_from:
        return sayable("{who} has retreated from another foe")
    if not threat.leaves_room:
        return sayable("{who} has no free hex to retreat to")
    if guard.stance == "moving":
        return sayable("There is no retreat after a Move and Attack")
    if defender.grappled or figures.defends_as_stunned(person, guard) or KNEELING in person.conditions:
        return sayable("Nobody can retreat while kneeling, stunned or grappled")
    return ""


def defense_of(
    defender: Defender, threat: Threat, kind: DefenseKind, footwork: Footwork, parry_with: str = ""
) -> Defense | None:
    """Returns that defense, without the footwork if that cannot be had. None if the defense itself cannot."""
    if why_not(defender, threat, kind):
        return None
    if footwork and why_no_footwork(defender, threat, kind, footwork):
        footwork = ""
    person = defender.person
    guard = defender.guard
    retreating = not threat.ranged and (footwork == "retreat" or guard.retreated_from == threat.attacker)
    item = ""
    if kind == "dodge":
        dropping = threat.ranged and (footwork == "drop" or guard.dropped_for == threat.attacker)
        own_terms = modifiers.dodge_terms(defender.house, person, defender.kit, threat, retreating, dropping)
    elif kind == "block":
        own_terms = modifiers.block_terms(person, retreating)
    elif best := _best_parry(defender, threat, retreating, parry_with):
        item, own_terms = best
    else:
        return None
    terms = modifiers.defense_terms(person, guard, threat, kind, own_terms, defender.grappled)
    if threat.arc == "side":
        terms.append(Modifier("side", facing.SIDE_PENALTY))
    return Defense(kind, footwork, total_of(terms), terms, item)


def _best_parry(defender: Defender, threat: Threat, retreating: bool, item: str) -> tuple[str, list[Modifier]] | None:
    """Returns what parries best, and its terms. An unbalanced weapon cannot parry once it has attacked."""
    best = None
    highest = 0
    for parry in defender.kit.parries:
        is_spent = parry.unbalanced and parry.item in defender.guard.attacked_with
        if is_spent or (item and parry.item != item):
            continue
        terms = modifiers.parry_terms(
            defender.house, defender.person, defender.kit, defender.guard, parry, threat, retreating
        )
        target = total_of(terms)
        if best is None or target > highest:
            best = parry.item, terms
            highest = target
    return best


def readiness_of(defender: Defender, attacker: int) -> Hashable:
    """Returns all that someone's defenses against that one depend on, apart from their sheet and their effects."""
    body = figures.body_of(defender.house, defender.person)
    guard = defender.guard
    footwork = guard.retreated_from == attacker, guard.retreated_from != NOBODY, guard.dropped_for == attacker
    if guard.retreated_from or guard.dropped_for:
        guard = replace(guard, retreated_from=NOBODY, dropped_for=NOBODY)
    return guard, footwork, defender.grappled, defender.prefers, defender.house.book, defender.kit.held, body


@once_a_sheet
def _remembered_offers(sheet: Sheet) -> dict[object, Defense | None]:
    return Memory()


def offered(defender: Defender, threat: Threat, tried: str = "") -> Defense | None:
    """Returns the standing choice, or else the defense with the highest target. `tried` is a kind that just failed."""
    person = defender.person
    if person.effects:
        return _best_defense(defender, threat, tried)
    # A forecast asks the same few questions all the time.
    key = (replace(threat, attacker=NOBODY), tried, readiness_of(defender, threat.attacker))
    remembered = _remembered_offers(person.sheet)
    if key not in remembered:
        remembered[key] = _best_defense(defender, threat, tried)
    return remembered[key]


def _best_defense(defender: Defender, threat: Threat, tried: str) -> Defense | None:
    if why_defenseless(defender, threat):
        return None
    wanted = defender.prefers.defense
    footwork = defender.prefers.footwork
    best = None
    for kind in KINDS:
        defense = None if kind == tried else defense_of(defender, threat, kind, footwork)
        if defense and kind == wanted:
            return defense
        if defense and (best is None or defense.target > best.target):
            best = defense
    return best


def has_second_try(guard: Guard, tried: str) -> bool:
    """Whether another defense follows if this one fails."""
    return guard.stance == "double" and not tried


def after_defending(guard: Guard, threat: Threat, defense: Defense) -> Guard:
    """Returns the guard that is left once a defense has been rolled."""
    if defense.kind == "parry":
        guard = replace(guard, parried_with=(*guard.parried_with, defense.item))
    elif defense.kind == "block":
        guard = replace(guard, blocked=True)
    elif defense.kind == "cast":
        guard = replace(guard, cast_to_block=True)
    if defense.footwork == "retreat":
        guard = replace(guard, retreated_from=threat.attacker)
    elif defense.footwork == "drop":
        guard = replace(guard, dropped_for=threat.attacker)
    return guard


def hits_left(house: House, kind: str, hits: int, total: int, target: int) -> int:
    """Returns the hits that a defense roll lets past. A dodge avoids one, and one more for each point of margin."""
    outcome = house.judge(total, target)
    if outcome not in SUCCESSES:
        return hits
    if kind == "dodge" and outcome == "success":
        return max(0, hits - 1 - (target - total))
    return 0
