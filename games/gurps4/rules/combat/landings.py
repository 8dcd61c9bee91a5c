"""The chances that an attack roll hits, and that it gets past the defense."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.odds import Distribution, dice_total
from games.gurps4.rules.combat import defense, to_hit
from games.gurps4.rules.combat.defense import Defender
from games.gurps4.rules.combat.to_hit import MISS, LinedUp, Score
from games.gurps4.rules.modifiers import Threat
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import PRONE, DefenseKind, Guard


class Landing(Struct, frozen=True):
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
        return defended(house, defender, lined_up.threat, score)

    recoil = lined_up.weapon.attack.rcl
    return scores(house, lined_up.target_number, lined_up.most_hits, recoil, lined_up.can_stray).then(after_defense)


def defended(house: House, defender: Defender, threat: Threat, score: Score, tried: str = "") -> Distribution[Landing]:
    chosen = defense.offered(defender, threat, tried) if score.hits and not score.critical else None
    if chosen is None:
        return Distribution.certain(Landing(score, defender.guard))
    guard = defense.after_defending(defender.guard, threat, chosen)

    def after_roll(hits: int) -> Distribution[Landing]:
        if hits == score.hits and defense.has_second_try(guard, tried):
            return defended(house, with_guard(defender, guard), threat, score, chosen.kind)
        return Distribution.certain(Landing(replace(score, hits=hits) if hits else MISS, guard))

    return hits_past(house, chosen.kind, score.hits, chosen.target).then(after_roll)


def with_guard(defender: Defender, guard: Guard) -> Defender:
    """Returns the defender as a defense has left them. A drop leaves them prone."""
    person = defender.person
    if guard.dropped_for != defender.guard.dropped_for:
        person = replace(person, conditions={**person.conditions, PRONE: 0})
    return replace(defender, person=person, guard=guard)
