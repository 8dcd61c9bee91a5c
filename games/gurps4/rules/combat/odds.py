"""The chances of an attack, summed over every way that the dice can fall through the same stages as play."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.odds import CERTAIN, Distribution, Odds, dice_total
from games.gurps4.rules.combat import attack, defense, feints, legality, to_hit
from games.gurps4.rules.combat.defense import Defender
from games.gurps4.rules.combat.to_hit import MISS, LinedUp, Score
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.injury.odds import Injuries, Prospects, Share, hp_in, standings_in
from games.gurps4.rules.modifiers import Threat
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import PRONE, STUNNED, DefenseKind, FourthWorld, Guard, Maneuver
from games.gurps_common.chances import roll_odds

_Scores = tuple[tuple[Score, Fraction], ...]

_DIGITS_OF_OUT = 12
"""Fewer than a long burst's chances are rounded to, so that what is certain or impossible is shown as such."""


class Landing(NamedTuple):
    """What gets past the defense, and the guard that is left."""

    score: Score
    guard: Guard


@lru_cache(maxsize=1024)
def scores(house: House, target: int, most_hits: int, recoil: float, can_stray: bool) -> Distribution[Score]:
    return dice_total(3).map(lambda total: to_hit.score_of(house, total, target, most_hits, recoil, can_stray))


@lru_cache(maxsize=1024)
def hits_past(house: House, kind: DefenseKind, hits: int, target: int) -> Distribution[int]:
    """Returns the hits that one defense roll lets past."""
    return dice_total(3).map(lambda total: defense.hits_left(house, kind, hits, total, target))


def landings(house: House, defender: Defender, lined_up: LinedUp) -> Distribution[Landing]:
    def after_defense(score: Score) -> Distribution[Landing]:
        if score.critical or not score.hits:
            return Distribution.certain(Landing(score, defender.guard))
        return _defended(house, defender, lined_up.threat, score)

    recoil = lined_up.weapon.attack.rcl
    return scores(house, lined_up.target_number, lined_up.most_hits, recoil, lined_up.can_stray).then(after_defense)


def _defended(house: House, defender: Defender, threat: Threat, score: Score, tried: str = "") -> Distribution[Landing]:
    chosen = defense.offered(defender, threat, tried)
    if chosen is None:
        return Distribution.certain(Landing(score, defender.guard))
    guard = defense.after_defending(defender.guard, threat, chosen)

    def after_roll(hits: int) -> Distribution[Landing]:
        if hits == score.hits and defense.has_second_try(guard, tried):
            return _defended(house, _with_guard(defender, guard), threat, score, chosen.kind)
        return Distribution.certain(Landing(score._replace(hits=hits) if hits else MISS, guard))

    return hits_past(house, chosen.kind, score.hits, chosen.target).then(after_roll)


def _with_guard(defender: Defender, guard: Guard) -> Defender:
    """Returns the defender as a defense has left them. A drop leaves them prone."""
    person = defender.person
    if guard.dropped_for != defender.guard.dropped_for:
        person = replace(person, conditions={**person.conditions, PRONE: 0})
    return defender._replace(person=person, guard=guard)


def feint_penalties(world: FourthWorld, who: int, target: int, weapon: str, modifier: int = 0) -> Distribution[int]:
    own, foes = feints.rollers(world, who, target, weapon, modifier)
    return _margins(world.house, own.target).combine(_margins(world.house, foes.target), feints.penalty_of)


def _margins(house: House, target: int) -> Distribution[int]:
    return dice_total(3).map(lambda total: feints.margin_of_success(house, total, target))


def attack_odds(
    world: FourthWorld,
    who: int,
    maneuver: Maneuver,
    *,
    whole_turn: bool = False,
    injuries: Injuries | None = None,
    with_injury: bool = True,
) -> Odds:
    """Returns the odds of the first attack, with all its hits.

    With `whole_turn`, the injury is that of all the attacks on the first one's target. The later ones then meet the
    defenses that are left, after stun and reeling, but not after crippling, knockback or the attacker's own fall.
    """
    world = attack.in_position(world, who, maneuver)
    house = world.house
    defender = defense.defender_in(world, maneuver.target)
    foe = defender.person
    attacks = _attacks_on_first_target(world, who, maneuver)
    if not whole_turn:
        attacks = attacks[:1]
    first = attacks[0]
    penalties = Distribution.certain(0)
    if maneuver.style == "feint":
        penalties = feint_penalties(world, who, foe.id, first.weapon.name)
    landed = penalties.then(lambda penalty: landings(house, defender, first.after_feint(penalty)))
    success = landed.chance(lambda landing: landing.score.hits)
    fumble = roll_odds(house, first.target_number).fumble
    if not with_injury:
        return Odds(success, fumble)
    injuries = injuries or Injuries(house, foe)
    shares: list[Share] = []
    for penalty, chance in penalties.items():
        shares += _after_turn(injuries, defender, [each.after_feint(penalty) for each in attacks], chance)
    standings = standings_in(shares)
    if first.damage.type == "fat":
        damage = standings.map(lambda standing: foe.fp - standing.fp)
    else:
        damage = hp_in(shares).map(lambda hp: foe.hp - hp)
    out = standings.chance(lambda standing: standing.vitals.down)
    return Odds(success, fumble, damage, round(out, _DIGITS_OF_OUT))


def _attacks_on_first_target(world: FourthWorld, who: int, maneuver: Maneuver) -> list[LinedUp]:
    """Lines them up as far as there are shots for them. Only the first shot has the aim."""
    attacks: list[LinedUp] = []
    spent = Counter[str]()
    for strike in attack.strikes_of(world.people[who], maneuver):
        has_shot = any(each.weapon.ranged for each in attacks)
        lined_up = to_hit.line_up(world, who, strike, maneuver.style, with_aim=not has_shot)
        item = lined_up.weapon.item
        if not attacks or (strike.target == maneuver.target and legality.has_shots_for(world, lined_up, spent[item])):
            attacks.append(lined_up)
        spent[item] += strike.shots
    return attacks


def _after_turn(injuries: Injuries, defender: Defender, attacks: list[LinedUp], chance: Fraction) -> list[Share]:
    """Returns how the defender comes out of attacks that have that chance to be made. They stop at one who is down."""
    finished: list[Share] = []
    facing = [(defender, injuries.start)]
    for lined_up in attacks[:-1]:
        by_guard: defaultdict[Guard, list[Share]] = defaultdict(list)
        for wounded, prospects in facing:
            for guard, landed in landings(injuries.house, wounded, lined_up).split(lambda each: each.guard).items():
                by_guard[guard] += _after_scores(injuries, prospects, lined_up, _scores_in(landed))
        facing = []
        for guard, shares in by_guard.items():
            fallen, still_up = Prospects.gathered(shares).fallen_and_still_up()
            finished += fallen.shares(chance)
            facing += [(_as_wounded(defender, guard, alike), alike) for alike in still_up]
    # The guard that the last attack leaves does not matter, so all who fare alike against it are summed as one.
    by_scores: defaultdict[_Scores, list[Prospects]] = defaultdict(list)
    for wounded, prospects in facing:
        by_scores[_scores_in(landings(injuries.house, wounded, attacks[-1]), chance)].append(prospects)
    for landed_scores, group in by_scores.items():
        finished += _after_scores(injuries, Prospects.together(group), attacks[-1], landed_scores)
    return finished


def _scores_in(landed: Distribution[Landing], chance: Fraction = CERTAIN) -> _Scores:
    """Returns each score with its chance, times the one given. Past the defense, a critical hit is like any other."""
    merged = landed.map(
        lambda landing: Score(landing.score.hits, landing.score.strayed, greatest=landing.score.greatest)
    )
    return tuple(Distribution.mixed([(merged, chance)]).items())


def _after_scores(injuries: Injuries, prospects: Prospects, lined_up: LinedUp, landed: _Scores) -> list[Share]:
    numbers: defaultdict[Hit, dict[int, Fraction]] = defaultdict(dict)
    shares: list[Share] = []
    for score, chance in landed:
        if lined_up.weapon.grapples or not score.hits:
            shares += prospects.shares(chance)
        else:
            numbers[lined_up.hit_on(injuries.victim.sheet, score)][score.hits] = chance
    for hit, its_numbers in numbers.items():
        shares += injuries.after_hits(prospects, hit, its_numbers)
    return shares


def _as_wounded(defender: Defender, guard: Guard, alike: Prospects) -> Defender:
    """Returns the defender in any one of those prospects, which all defend alike."""
    defender = _with_guard(defender, guard)
    person = defender.person
    standing, hp = next(iter(alike.hp_by_standing.items()))
    person = replace(person, wounds=person.sheet.full_hp - max(hp), fatigue=person.sheet.full_fp - standing.fp)
    if standing.vitals.knocked_down:
        person = replace(person, conditions={**person.conditions, STUNNED: 0, PRONE: 0})
    return defender._replace(person=person)
