"""The chances of an attack, summed over every way that the dice can fall through the same stages as play."""

from collections import Counter, defaultdict
from fractions import Fraction

from msgspec.structs import replace

from engine.modifiers import total_of
from engine.odds import CERTAIN, Distribution, Odds, dice_total
from games.gurps4.rules.combat import attack, defense, feints, legality, to_hit
from games.gurps4.rules.combat.defense import Defender
from games.gurps4.rules.combat.landings import Landing, landings, with_guard
from games.gurps4.rules.combat.odds import area_odds
from games.gurps4.rules.combat.to_hit import LinedUp, Score
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.injury.odds import Injuries, Prospects, Share, hp_in, standings_in
from games.gurps4.rules.powers import readying
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import PRONE, STUNNED, FourthWorld, Guard, Maneuver
from games.gurps_common.chances import roll_odds

_Scores = tuple[tuple[Score, Fraction], ...]

_DIGITS_OF_OUT = 12
"""Fewer than a long burst's chances are rounded to, so that what is certain or impossible is shown as such."""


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
    Nor do they count a retreat's yard, or an effect that the earlier ones give or end. An area is summed alone.
    """
    maneuver = attack.with_run_up(world, who, maneuver)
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
    is_made = chance_of_being_made(world, first)
    if first.weapon.spreads:
        fates = penalties.then(lambda penalty: area_odds.fates(world, defender, first.after_feint(penalty)))
        success = is_made * fates.chance(lambda fate: fate.is_struck)
    else:
        landed = penalties.then(lambda penalty: landings(house, defender, first.after_feint(penalty)))
        success = is_made * landed.chance(lambda landing: landing.score.hits)
    fumble = is_made * roll_odds(house, first.target_number).fumble
    if not with_injury:
        return Odds(success, fumble)
    injuries = injuries or Injuries(house, foe)
    shares = injuries.start.shares(1 - is_made) if is_made < 1 else []
    if first.weapon.spreads:
        for fate, chance in fates.items():
            shares += area_odds.after_fate(injuries, first, fate, is_made * chance)
    else:
        for penalty, chance in penalties.items():
            feinted = [each.after_feint(penalty) for each in attacks]
            shares += _after_turn(injuries, defender, feinted, is_made * chance)
    standings = standings_in(shares)
    if first.damage.type == "fat":
        damage = standings.map(lambda standing: foe.fp - standing.fp)
    else:
        damage = hp_in(shares).map(lambda hp: foe.hp - hp)
    out = standings.chance(lambda standing: standing.vitals.down)
    return Odds(success, fumble, damage, round(out, _DIGITS_OF_OUT))


def chance_of_being_made(world: FourthWorld, first: LinedUp) -> Fraction:
    """Returns the chance that the attack roll comes about, which for a quick shot takes two rolls before it."""
    chance = CERTAIN
    if first.strike.quick:
        for terms in readying.quick_shot_rolls(world, first.who, first.weapon):
            chance *= roll_odds(world.house, total_of(terms)).success
    return chance


def _attacks_on_first_target(world: FourthWorld, who: int, maneuver: Maneuver) -> list[LinedUp]:
    """Lines them up as far as there are shots for them. Only the first shot has the aim."""
    attacks: list[LinedUp] = []
    spent = Counter[str]()
    for strike in attack.strikes_of(world.people[who], maneuver):
        has_shot = any(each.weapon.ranged for each in attacks)
        lined_up = to_hit.line_up(world, who, strike, maneuver.style, with_aim=not has_shot)
        item = lined_up.weapon.item
        has_left_the_hand = world.house.hands and lined_up.weapon.attack.thrown and spent[item]
        is_at_them = strike.target == maneuver.target and not (lined_up.weapon.spreads or has_left_the_hand)
        if not attacks or (is_at_them and legality.has_shots_for(world, lined_up, spent[item])):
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
        elif lined_up.weapon.attack.affliction:
            afflicted = prospects
            for _ in range(score.hits):
                afflicted = area_odds.after_affliction(injuries, afflicted, lined_up)
            shares += afflicted.shares(chance)
        else:
            numbers[lined_up.hit_on(injuries.victim.sheet, score)][score.hits] = chance
    for hit, its_numbers in numbers.items():
        shares += injuries.after_hits(prospects, hit, its_numbers)
    return shares


def _as_wounded(defender: Defender, guard: Guard, alike: Prospects) -> Defender:
    """Returns the defender in any one of those prospects, which all defend alike."""
    defender = with_guard(defender, guard)
    person = defender.person
    standing, hp = next(iter(alike.hp_by_standing.items()))
    person = replace(person, wounds=person.sheet.full_hp - max(hp), fatigue=person.sheet.full_fp - standing.fp)
    if standing.vitals.knocked_down:
        person = replace(person, conditions={**person.conditions, STUNNED: 0, PRONE: 0})
    return replace(defender, person=person)
