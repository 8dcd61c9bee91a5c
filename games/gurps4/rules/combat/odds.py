"""The chances of an attack, summed over every way that the dice can fall through the same stages as play."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.events import total_of
from engine.odds import Odds
from engine.world import DYING
from games.gurps4.rules import wounding
from games.gurps4.rules.body import Place, places_rolled
from games.gurps4.rules.combat import attack, defense, feints, to_hit
from games.gurps4.rules.combat.defense import Defender
from games.gurps4.rules.combat.to_hit import Hits, Try
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import PRONE, STUNNED, Character, FourthWorld, Guard, Maneuver
from games.gurps4.rules.wounding import Blow
from games.gurps_common.chances import roll_odds, totals
from games.gurps_common.damage import Damage

WAYS = {total: int(chance * 216) for total, chance in totals(3).items()}
"""Of the 216 that 3d can fall."""
ALL_WAYS = 216**3
"""For an attack roll and two defense rolls."""
State = Literal["up", "stunned", "unconscious", "dying", "dead"]


class Victim(NamedTuple):
    hp: int
    fp: int
    state: State

    @property
    def out(self) -> bool:
        return self.state not in ("up", "stunned")


Spread = dict[Victim, float]


@cache
def _chances_of(dice: int) -> list[tuple[int, float]]:
    return [(total, float(chance)) for total, chance in totals(dice).items()]


def blows(sheet: Sheet, among: tuple[Place, ...], damage: Damage, halved: bool, greatest: bool) -> dict[Blow, float]:
    """What one hit may do. With no places to draw among, the place is rolled."""
    places: defaultdict[Place, float] = defaultdict(float)
    for total, chance in [(0, 1.0)] if among else _chances_of(3):
        for place in (drawn := among or places_rolled(tuple(sheet.places.values()), total)):
            places[place] += chance / len(drawn)
    found: defaultdict[Blow, float] = defaultdict(float)
    for total, chance in [(6 * damage.dice, 1.0)] if greatest else _chances_of(damage.dice):
        rolled = wounding.rolled_damage(damage, total, halved)
        for place, share in places.items():
            blow = wounding.blow_through_armor(sheet, place, rolled, damage)
            found[Blow(sheet.torso, blow.kind, blow.injury, blow.cripples, 0, blow.type)] += chance * share
    return found


def landings(house: House, defender: Defender, lined_up: Try) -> Counter[tuple[Hits, Guard]]:
    """The hits that get past the defense, and the guard that is left, each with its share of ALL_WAYS."""
    scored: Counter[Hits] = Counter()
    for total, ways in WAYS.items():
        scored[to_hit.hits_scored(house, lined_up, total, lined_up.target_number)] += ways
    found: Counter[tuple[Hits, Guard]] = Counter()
    for hits, ways in scored.items():
        if hits.critical or not hits.number:
            found[hits, defender.guard] += ways * 216**2
        else:
            for left, guard, its_ways in _defended(house, defender, lined_up, hits.number):
                found[hits._replace(number=left) if left else to_hit.MISS, guard] += ways * its_ways
    return found


def _defended(
    house: House, defender: Defender, lined_up: Try, hits: int, tried: str = ""
) -> Iterator[tuple[int, Guard, int]]:
    rolls_after = 1 if tried else 216
    if (chosen := defense.offered(defender, lined_up, tried)) is None:
        yield hits, defender.guard, 216 * rolls_after
        return
    guard, results = defense.after_defending(defender, lined_up, chosen), Counter[int]()
    for total, ways in WAYS.items():
        results[defense.hits_left(house, chosen.kind, hits, total, chosen.target)] += ways
    for left, ways in results.items():
        if left == hits and guard.stance == "double" and not tried:
            again = _as_left(defender, guard)
            yield from ((n, g, ways * w) for n, g, w in _defended(house, again, lined_up, hits, chosen.kind))
        else:
            yield left, guard, ways * rolls_after


def _as_left(defender: Defender, guard: Guard) -> Defender:
    person = defender.person
    if guard.dropped_for != defender.guard.dropped_for:
        person = replace(person, conditions={**person.conditions, PRONE: 0})
    return defender._replace(person=person, guard=guard)


class Injuries:
    """What hits do to one foe. It remembers its sums, since the options of a turn have most of them in common."""

    def __init__(self, house: House, foe: Character) -> None:
        self.house, self.sheet, self.drops = house, foe.sheet, wounding.drops_at_zero(house, foe)
        state: State = "dying" if DYING in foe.conditions and foe.down else "unconscious" if foe.down else "up"
        self.start, self._dying = Victim(foe.hp, foe.fp, state), DYING in foe.conditions
        self._blows = cache(lambda *how: blows(foe.sheet, *how))
        self._after_blow = cache(self._after_blow_anew)
        self._after_hit = cache(self._after_hit_anew)
        self._after_hits = cache(self._after_hits_anew)

    def after(self, victim: Victim, lined_up: Try, hits: Hits) -> Spread:
        if not hits.number or lined_up.weapon.grapples:
            return {victim: 1.0}
        among = attack.places_hit(self.sheet, lined_up, hits)
        return self._after_hits(victim, hits.number, (among, lined_up.damage, lined_up.halved, hits.greatest))

    def _after_hits_anew(self, victim: Victim, count: int, how: tuple[object, ...]) -> Spread:
        spread = {victim: 1.0} if count == 1 else self._after_hits(victim, count - 1, how)
        found: defaultdict[Victim, float] = defaultdict(float)
        for before, chance in spread.items():
            for after, share in self._after_hit(before, how).items():
                found[after] += chance * share
        return found

    def _after_hit_anew(self, victim: Victim, how: tuple[object, ...]) -> Spread:
        if victim.state == "dead":
            return {victim: 1.0}
        found: defaultdict[Victim, float] = defaultdict(float)
        for blow, chance in self._blows(*how).items():
            for after, share in self._after_blow(victim, blow).items():
                found[after] += chance * share
        return found

    def _after_blow_anew(self, victim: Victim, blow: Blow) -> Spread:
        sheet, (hp, fp, state) = self.sheet, victim
        if blow.type == "fat":
            lost, points = wounding.fatigue_lost(sheet, fp, blow.injury)
            fp, blow = fp - lost, wounding.plain_blow(sheet, sheet.torso, points)
            state = "unconscious" if wounding.is_spent(sheet, fp) and not victim.out else state
        if not blow.injury:
            return {Victim(hp, fp, state): 1.0}
        hp -= blow.injury
        multiples = wounding.multiples_below_zero(sheet, hp)
        if multiples >= wounding.FATAL_MULTIPLE or (hp <= 0 and self.drops):
            return {Victim(hp, fp, "dead" if multiples >= wounding.FATAL_MULTIPLE else "unconscious"): 1.0}
        terms = wounding.knockdown_terms(sheet, blow)
        rolls = multiples - wounding.multiples_below_zero(sheet, victim.hp)
        states = _after_rolls(
            self.house,
            sheet.has.hard_to_kill,
            total_of(wounding.death_terms(sheet)) if rolls else 0,
            rolls,
            total_of(terms) if terms else None,
            state,
            self._dying,
        )
        return {Victim(hp, fp, each): chance for each, chance in states.items()}


@cache
def _after_rolls(
    house: House, hard_to_kill: int, death: int, death_rolls: int, knockdown: int | None, state: State, dying: bool
) -> dict[State, float]:
    """`death` and `knockdown` are the targets of those rolls."""
    if state == "dead" or not (death_rolls or (knockdown is not None and state in ("up", "stunned"))):
        return {state: 1.0}
    found: defaultdict[State, float] = defaultdict(float)
    for total, chance in _chances_of(3):
        if death_rolls:
            verdict = wounding.death_verdict(house, hard_to_kill, total, death, dying or state == "dying")
            after = state if state == "dying" and verdict != "dies" else _STATE_AFTER.get(verdict, state)
            for each, share in _after_rolls(
                house, hard_to_kill, death, death_rolls - 1, knockdown, after, dying
            ).items():
                found[each] += chance * share
        else:
            found[_STATE_AFTER.get(wounding.knockdown_verdict(house, total, knockdown or 0), state)] += chance
    return found


_STATE_AFTER: dict[str, State] = {
    "stunned": "stunned",
    "passes out": "unconscious",
    "mortal wound": "dying",
    "dies": "dead",
}


def feint_penalties(world: FourthWorld, who: int, target: int, weapon: str, modifier: int = 0) -> dict[int, Fraction]:
    own, foes = (roller.target for roller in feints.rollers(world, who, target, weapon, modifier))
    ways: Counter[int] = Counter()
    for total, its_ways in WAYS.items():
        margin = feints.margin_of_success(world.house, total, own)
        for other, other_ways in WAYS.items():
            ways[max(0, margin - feints.margin_of_success(world.house, other, foes))] += its_ways * other_ways
    return {penalty: Fraction(count, 216**2) for penalty, count in ways.items()}


def attack_odds(
    world: FourthWorld, who: int, maneuver: Maneuver, whole_turn: bool = False, injuries: Injuries | None = None
) -> Odds:
    """Of the first attack, with all its hits.

    With `whole_turn`, the injury is that of all the attacks on the first one's target. The later ones then meet the
    defenses that are left, after stun and reeling, but not after crippling, knockback or the attacker's own fall.
    """
    world, foe = attack.in_position(world, who, maneuver), world.people[maneuver.target]
    house, defender = world.house, defense.defender_in(world, foe.id)
    injuries = injuries or Injuries(house, foe)
    strikes = [s for s in attack.strikes_of(world.people[who], maneuver) if s.target == foe.id][
        : None if whole_turn else 1
    ]
    tries, spent = list[Try](), Counter[str]()
    for strike in strikes:
        lined_up = to_hit.line_up(world, who, strike, maneuver.style, with_aim=not any(t.weapon.ranged for t in tries))
        if attack.has_shots_for(world, lined_up, spent[lined_up.weapon.item]) or not tries:
            tries.append(lined_up)
            spent[lined_up.weapon.item] += strike.shots
    feinted = feint_penalties(world, who, foe.id, strikes[0].weapon) if maneuver.style == "feint" else {0: Fraction(1)}
    success, damage, out = Fraction(0), defaultdict[int, float](float), 0.0
    for penalty, likelihood in feinted.items():
        turn = [each._replace(feint=max(each.feint, penalty)) for each in tries]
        first = landings(house, defender, turn[0])
        success += likelihood * Fraction(sum(ways for (hits, _), ways in first.items() if hits.number), ALL_WAYS)
        for victim, chance in _after_turn(injuries, defender, turn, first):
            lost = foe.fp - victim.fp if turn[0].damage.type == "fat" else foe.hp - victim.hp
            damage[lost] += chance * float(likelihood)
            out += chance * float(likelihood) * victim.out
    chances = {points: Fraction(chance) for points, chance in sorted(damage.items())}
    return Odds(success, roll_odds(house, tries[0].target_number).fumble, chances, Fraction(round(out, 12)))


def _after_turn(
    injuries: Injuries, defender: Defender, turn: list[Try], first: Counter[tuple[Hits, Guard]]
) -> list[tuple[Victim, float]]:
    spread = {(injuries.start, defender.guard): 1.0}
    for number, lined_up in enumerate(turn):
        found: defaultdict[tuple[Victim, Guard], float] = defaultdict(float)
        known: dict[object, Counter[tuple[Hits, Guard]]] = {}
        for (victim, guard), chance in spread.items():
            if number and victim.out:
                found[victim, defender.guard] += chance
                continue
            key = (guard, victim.state, 3 * victim.hp < injuries.sheet.full_hp, victim.fp)
            if key not in known:
                known[key] = landings(injuries.house, _wounded(defender, victim, guard), lined_up) if number else first
            for (hits, left), ways in known[key].items():
                for after, share in injuries.after(victim, lined_up, hits).items():
                    found[after, left] += chance * share * ways / ALL_WAYS
        spread = found
    return [(victim, chance) for (victim, _), chance in spread.items()]


def _wounded(defender: Defender, victim: Victim, guard: Guard) -> Defender:
    defender = _as_left(defender, guard)
    person, sheet = defender.person, defender.person.sheet
    conditions = {**person.conditions, **({STUNNED: 0, PRONE: 0} if victim.state == "stunned" else {})}
    wounds, fatigue = sheet.full_hp - victim.hp, sheet.full_fp - victim.fp
    return defender._replace(person=replace(person, conditions=conditions, wounds=wounds, fatigue=fatigue))
