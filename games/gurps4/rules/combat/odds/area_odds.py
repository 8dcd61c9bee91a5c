"""The chances of an area or an explosion for its target, through the same stages as `areas`."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from engine.modifiers import total_of
from engine.odds import Distribution, dice_total
from games.gurps4.rules.combat import areas, to_hit
from games.gurps4.rules.combat.defense import Defender
from games.gurps4.rules.combat.landings import defended
from games.gurps4.rules.combat.to_hit import LinedUp, Score
from games.gurps4.rules.injury.odds import Injuries, Prospects, Share
from games.gurps4.rules.modifiers import Threat
from games.gurps4.rules.powers import blasts
from games.gurps4.rules.state import PRONE, FourthWorld


class Fate(Struct, frozen=True):
    """Where the target is when it goes off."""

    yards: float | None
    """From the center. None if they are not caught."""
    is_struck: bool = False
    """The attack roll has succeeded, and has not been defended."""
    greatest: bool = False
    has_dropped: bool = False


_CLEAR = Fate(None)


def fates(world: FourthWorld, defender: Defender, attack: LinedUp) -> Distribution[Fate]:
    explodes = attack.damage.explosive
    bullet = areas.as_a_bullet(attack.who, attack.strike.unaware)

    def avoiding(threat: Threat, score: Score, caught: Fate, yards_if_avoided: float | None) -> Distribution[Fate]:
        def fate(hits: int, dropped_for: int) -> Fate:
            result = caught if hits else Fate(yards_if_avoided)
            return replace(result, has_dropped=dropped_for != defender.guard.dropped_for)

        return defended(world.house, defender, threat, score).map(lambda by: fate(by.score.hits, by.guard.dropped_for))

    def after_scatter(die: int, yards_off: int) -> Distribution[Fate]:
        caught = areas.caught_around(world, attack, areas.landing_of(world, attack, die, yards_off))
        yards = caught.get(attack.strike.target)
        if yards is None or (explodes and not areas.dives(defender)):
            return Distribution.certain(Fate(yards))
        return avoiding(bullet, areas.ONE_HIT, Fate(yards), yards + 1 if explodes else None)

    def after_roll(total: int) -> Distribution[Fate]:
        score = to_hit.score_of(world.house, total, attack.target_number, most_hits=1, recoil=1, can_stray=False)
        if score.hits:
            struck = Fate(0, is_struck=True, greatest=score.greatest)
            return avoiding(attack.threat, score, struck, 1) if explodes else avoiding(bullet, score, struck, None)
        yards_off = areas.yards_off(world, attack, total - attack.target_number)
        if yards_off is None:
            return Distribution.certain(_CLEAR)
        return dice_total(1).then(lambda die: after_scatter(die, yards_off))

    return dice_total(3).then(after_roll)


def after_affliction(injuries: Injuries, prospects: Prospects, attack: LinedUp) -> Prospects:
    """Returns what comes of one hit with an affliction."""
    sheet = injuries.victim.sheet
    if linked := attack.hit().linked_hit(sheet.torso):
        prospects = injuries.after_hit(prospects, linked)
    for exposure in attack.afflictions_on(sheet):
        prospects = injuries.after_exposure(prospects, exposure)
    return prospects


def after_fate(injuries: Injuries, attack: LinedUp, fate: Fate, chance: Fraction) -> list[Share]:
    prospects = injuries.start
    victim = injuries.victim
    if fate.yards is None:
        return prospects.shares(chance)
    if attack.weapon.attack.affliction:
        return after_affliction(injuries, prospects, attack).shares(chance)
    hit = attack.hit(greatest=fate.greatest)
    if reaching := blasts.hit_at(victim, hit, fate.yards):
        prospects = injuries.after_hit(prospects, reaching)
    if fate.has_dropped:
        victim = replace(victim, conditions={**victim.conditions, PRONE: 0})
    terms = blasts.fragment_terms(victim, hit.damage, fate.yards)
    if not terms:
        return prospects.shares(chance)
    hits = dice_total(3).map(lambda total: blasts.fragments_that_hit(injuries.house, total, total_of(terms)))
    numbers = {number: chance * its_chance for number, its_chance in hits.items()}
    return prospects.shares(numbers[0]) + injuries.after_hits(prospects, blasts.fragment_hit(hit), numbers)
