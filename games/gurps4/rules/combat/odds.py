"""The chances of an attack, summed over every way that the dice can fall through the same stages as play."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from engine.odds import Odds
from games.gurps4.rules.combat import attack, defense, feints, to_hit
from games.gurps4.rules.combat.defense import Defender
from games.gurps4.rules.combat.to_hit import Hits, Try
from games.gurps4.rules.injury.odds import OUT, Chain, Hit, Injuries, Victim
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import PRONE, STUNNED, FourthWorld, Guard, Maneuver
from games.gurps_common.chances import roll_odds, totals

WAYS = {total: int(chance * 216) for total, chance in totals(3).items()}
"""Of the 216 that 3d can fall."""
ALL_WAYS = 216**3
"""For an attack roll and two defense rolls."""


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


def feint_penalties(world: FourthWorld, who: int, target: int, weapon: str, modifier: int = 0) -> dict[int, Fraction]:
    own, foes = (roller.target for roller in feints.rollers(world, who, target, weapon, modifier))
    ways: Counter[int] = Counter()
    for total, its_ways in WAYS.items():
        margin = feints.margin_of_success(world.house, total, own)
        for other, other_ways in WAYS.items():
            ways[max(0, margin - feints.margin_of_success(world.house, other, foes))] += its_ways * other_ways
    return {penalty: Fraction(count, 216**2) for penalty, count in ways.items()}


def attack_odds(
    world: FourthWorld,
    who: int,
    maneuver: Maneuver,
    whole_turn: bool = False,
    injuries: Injuries | None = None,
    with_injury: bool = True,
) -> Odds:
    """Of the first attack, with all its hits.

    With `whole_turn`, the injury is that of all the attacks on the first one's target. The later ones then meet the
    defenses that are left, after stun and reeling, but not after crippling, knockback or the attacker's own fall.
    """
    world, foe = attack.in_position(world, who, maneuver), world.people[maneuver.target]
    house, defender = world.house, defense.defender_in(world, foe.id)
    injuries = injuries or Injuries(house, foe)
    tries = _tries(world, who, maneuver)[: None if whole_turn else 1]
    feinted = (
        feint_penalties(world, who, foe.id, tries[0].weapon.name) if maneuver.style == "feint" else {0: Fraction(1)}
    )
    success, damage, out = Fraction(0), defaultdict[int, float](float), 0.0
    for penalty, likelihood in feinted.items():
        turn = [each._replace(feint=max(each.feint, penalty)) for each in tries]
        first = landings(house, defender, turn[0])
        success += likelihood * Fraction(sum(ways for (hits, _), ways in first.items() if hits.number), ALL_WAYS)
        weight, tiring = float(likelihood), turn[0].damage.type == "fat"
        for ((hp, fp, state), _), chance in _after_turn(injuries, defender, turn, first).items() if with_injury else ():
            damage[foe.fp - fp if tiring else foe.hp - hp] += chance * weight
            out += chance * weight * (state in OUT)
    chances = {points: Fraction(chance) for points, chance in sorted(damage.items())}
    return Odds(success, roll_odds(house, tries[0].target_number).fumble, chances or None, Fraction(round(out, 12)))


def _tries(world: FourthWorld, who: int, maneuver: Maneuver) -> list[Try]:
    """The turn's attacks on the first one's target, as far as there are shots for them."""
    tries, spent = list[Try](), Counter[str]()
    for strike in attack.strikes_of(world.people[who], maneuver):
        lined_up = to_hit.line_up(world, who, strike, maneuver.style, with_aim=not any(t.weapon.ranged for t in tries))
        if not tries or (
            strike.target == maneuver.target and attack.has_shots_for(world, lined_up, spent[lined_up.weapon.item])
        ):
            tries.append(lined_up)
        spent[lined_up.weapon.item] += strike.shots
    return tries


def _after_turn(
    injuries: Injuries, defender: Defender, turn: list[Try], first: Counter[tuple[Hits, Guard]]
) -> dict[tuple[Victim, Guard | None], float]:
    """The guard is None where no more attacks will come."""
    spread: dict[tuple[Victim, Guard | None], float] = {(injuries.start, defender.guard): 1.0}
    for number, lined_up in enumerate(turn):
        found: defaultdict[tuple[Victim, Guard | None], float] = defaultdict(float)
        known: dict[object, list[tuple[Chain, int, Guard | None, float]]] = {}
        for (victim, guard), chance in spread.items():
            hp, fp, state = victim
            if guard is None:
                found[victim, None] += chance
                continue
            # All that a defense depends on and a hit can change.
            if (key := (guard, state, 3 * hp < injuries.sheet.full_hp, fp)) not in known:
                landed = landings(injuries.house, _wounded(defender, victim, guard), lined_up) if number else first
                known[key] = _as_chains(injuries, lined_up, landed, last=number == len(turn) - 1)
            for chain, hits, left, likelihood in known[key]:
                for after, share in chain.after(victim, hits).items():
                    found[after, None if after[2] in OUT else left] += chance * likelihood * share
        spread = found
    return spread


def _as_chains(
    injuries: Injuries, lined_up: Try, landed: Counter[tuple[Hits, Guard]], last: bool
) -> list[tuple[Chain, int, Guard | None, float]]:
    merged: Counter[tuple[Hits, Guard | None]] = Counter()
    for (hits, guard), ways in landed.items():
        merged[to_hit.MISS if lined_up.weapon.grapples else hits._replace(critical=False), None if last else guard] += (
            ways
        )
    chains = []
    for (hits, left), ways in merged.items():
        hit = Hit(attack.places_hit(injuries.sheet, lined_up, hits), lined_up.damage, lined_up.halved, hits.greatest)
        chains.append((injuries.chain(hit), hits.number, left, ways / ALL_WAYS))
    return chains


def _wounded(defender: Defender, victim: Victim, guard: Guard) -> Defender:
    defender, (hp, fp, state) = _as_left(defender, guard), victim
    person, sheet = defender.person, defender.person.sheet
    conditions = {**person.conditions, **({STUNNED: 0, PRONE: 0} if state == "stunned" else {})}
    wounds, fatigue = sheet.full_hp - hp, sheet.full_fp - fp
    return defender._replace(person=replace(person, conditions=conditions, wounds=wounds, fatigue=fatigue))
