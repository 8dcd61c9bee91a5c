"""Picking the attack with the best expected damage, or what it takes to get to one.

It weighs armor, wounds, effects, cover, distance and ammunition, but not what the target declares, which nobody knows.
"""

from functools import lru_cache

from msgspec.structs import replace

from engine import effects
from engine.fight import holds, places, quarry
from engine.modifiers import total_of
from engine.value import Value
from games.fusion.rules import pools
from games.fusion.rules.arms import Arms, Toughness, arms_of
from games.fusion.rules.body import DYING_FROM, WOUNDED_FROM, Part, hindrance
from games.fusion.rules.combat import movement
from games.fusion.rules.combat.actions import is_possible
from games.fusion.rules.combat.ammunition import shots_left
from games.fusion.rules.combat.modifiers import cover_against, for_circumstances
from games.fusion.rules.modifiers import stride, toughness
from games.fusion.rules.odds.damage import mean_damage
from games.fusion.rules.odds.throws import terms_for
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character, Declared, FusionWorld
from games.fusion.rules.used_parts import useless_part

_TOO_FAR_TO_STRIKE = 3
"""With a range but no places, melee is the last resort beyond so many meters."""
_CLOSING_IS_WORTH = 10
"""How many times a shot's damage a blow must promise before it is worth closing in."""
_USELESS = hindrance(DYING_FROM)
_WAIT = (Declared("wait"),)

_Hindered = frozenset[tuple[Part, int]]
"""The parts whose wounds hinder, each with its grades."""
_UNHINDERED: _Hindered = frozenset()


class Candidate(Value, frozen=True):
    """An attack that could be declared, with the damage that it does on average."""

    weapon: str
    shots: int
    melee: bool
    damage: float


class _Chances(Value, frozen=True, cache_hash=True):
    """The attacks that someone can make just now. Many wounds and distances come to the same."""

    attacks: tuple[tuple[str, int, int], ...]
    """Each one's weapon, shots and grades."""
    is_far: bool


class _Ranking(Value, frozen=True):
    """Those attacks against one target, the best first."""

    candidates: list[Candidate]
    best: Candidate
    best_at_a_distance: Candidate


def can_attack(house: House, person: Character) -> bool:
    """Whether their wounds leave them any weapon."""
    for wound in person.wounds.values():
        if wound.points >= DYING_FROM:
            weapons = arms_of(person.sheet, house).weapons.values()
            return any(useless_part(person, armed.parts) is None for armed in weapons)
    return True


def best_declaration(world: FusionWorld, person: Character, target: Character) -> tuple[Declared, ...]:
    """Returns what `auto` declares. On a map, someone who can shoot turns from a target that is screened."""
    fight = world.fight
    assert fight
    added_grades = added_damage = 0
    if person.effects:
        if effects.is_helpless(person.effects):
            return _WAIT
        added_grades = effects.total(person.effects, "attack")
        added_damage = effects.total(person.effects, "damage")
    hindered = _UNHINDERED
    for part, wound in person.wounds.items():
        if wound.points >= WOUNDED_FROM:
            hindered = _also_hindered(hindered, part, wound.points)
    arms = arms_of(person.sheet, world.house)
    if fight.map and arms.can_shoot:
        target = world.people[quarry.clearest_shot(world, person.id, target.id)]
        cover, in_the_way = cover_against(world, person.id, target.id)
    else:
        cover = fight.combatants[target.id].cover
        in_the_way = 0
    own = fight.combatants[person.id]
    # This saves a forecast the question.
    may_have_distance = own.place is not None or own.distances or fight.combatants[target.id].distances
    distance = places.distance(world, person.id, target.id) if may_have_distance else None
    chances = _chances(arms, hindered, added_grades, cover, in_the_way, distance)
    ranking = _ranked(arms, chances, added_damage, toughness(world.house, target))
    if ranking is None:
        return _WAIT
    if distance is None and not own.fired:
        return (Declared("attack", target.id, ranking.best.weapon, ranking.best.shots),)
    return _with_reach_and_shots(world, person, target.id, ranking)


@lru_cache(maxsize=8192)
def _also_hindered(hindered: _Hindered, part: Part, points: int) -> _Hindered:
    return hindered | {(part, hindrance(points))}


@lru_cache(maxsize=8192)
def _chances(
    arms: Arms, hindered: _Hindered, added_grades: int, cover: int, in_the_way: int, distance: float | None
) -> _Chances:
    """Returns every attack that can be made. It sees only its arguments, which key its cache."""
    attacks = []
    for name, armed in arms.weapons.items():
        hindrances = [grades for part, grades in hindered if part in armed.parts]
        if _USELESS in hindrances:
            continue
        for shots in range(1, armed.weapon.shots + 1):
            grades = added_grades - sum(hindrances)
            if not armed.melee:
                grades += total_of(for_circumstances(arms.house, armed, shots, cover, distance)) - in_the_way
            attacks.append((name, shots, grades))
    return _Chances(tuple(attacks), is_far=distance is not None and distance > _TOO_FAR_TO_STRIKE)


@lru_cache(maxsize=8192)
def _ranked(arms: Arms, chances: _Chances, added_damage: int, target: Toughness) -> _Ranking | None:
    """Weighs the attacks against one target. None if there are none."""
    candidates = []
    for name, shots, grades in chances.attacks:
        armed = arms.weapons[name]
        terms = terms_for(arms.house, armed.pool, grades)
        damage = mean_damage(terms, armed.added_damage + added_damage, armed.weapon.hits, target, shots)
        candidates.append(Candidate(name, shots, armed.melee, damage))
    candidates.sort(key=lambda candidate: candidate.damage, reverse=True)
    if chances.is_far:
        candidates.sort(key=lambda candidate: candidate.melee)
    return _Ranking(candidates, candidates[0], _at_a_distance(candidates)) if candidates else None


def _with_reach_and_shots(
    world: FusionWorld, person: Character, target: int, ranking: _Ranking
) -> tuple[Declared, ...]:
    """Returns the best of the candidates, after a move if it needs one, or else a reload."""
    out_of_reach = places.is_out_of_reach(world, person.id, target)
    if out_of_reach and not places.has_sight(world, person.id, target):
        return _without_sight(world, person, target, ranking)
    best = ranking.best_at_a_distance if out_of_reach else ranking.best
    left = shots_left(world, person) if world.combatants[person.id].fired else {}
    if not _is_loaded(best, left):
        usable = (each for each in ranking.candidates if _is_loaded(each, left) and not (each.melee and out_of_reach))
        second = next(usable, None)
        is_empty = not left[best.weapon]
        if second is None or (is_empty and second.damage < best.damage / 2):
            return (Declared("reload", weapon=best.weapon),)
        best = second
    attack = Declared("attack", target, best.weapon, best.shots)
    if best.melee and out_of_reach:
        return _closing_in(world, person, attack)
    return (attack,)


def _without_sight(world: FusionWorld, person: Character, target: int, ranking: _Ranking) -> tuple[Declared, ...]:
    """Returns the move toward a target that is behind a wall: as far as a shot takes, or else up to a blow."""
    shot = ranking.best_at_a_distance
    if not shot.melee and is_possible(world, person, Declared("move", target)):
        spot = quarry.first_spot_with_sight(world, person.id, target, stride(person))
        if spot is not None and _is_loaded(shot, shots_left(world, person)):
            return Declared("move", place=spot), Declared("attack", target, shot.weapon)
    blow = next((candidate for candidate in ranking.candidates if candidate.melee), None)
    actions = _closing_in(world, person, Declared("attack", target, blow.weapon if blow else ""))
    return actions if blow else actions[:1]


def _is_loaded(candidate: Candidate, left: dict[str, int]) -> bool:
    return candidate.weapon not in left or candidate.shots <= left[candidate.weapon]


def _at_a_distance(candidates: list[Candidate]) -> Candidate:
    """Returns the best shot, unless that is next to hopeless beside what closing in would bring."""
    shot = next((candidate for candidate in candidates if not candidate.melee), None)
    blow = next((candidate for candidate in candidates if candidate.melee), None)
    if shot is None or blow is None:
        return candidates[0]
    return shot if shot.damage * _CLOSING_IS_WORTH >= blow.damage else blow


def _closing_in(world: FusionWorld, person: Character, attack: Declared) -> tuple[Declared, ...]:
    if holds.holder_of(world, person.id):
        struggle = Declared("break", pool=pools.STRUGGLE)
        return (struggle,) if is_possible(world, person, struggle) else _WAIT
    target = quarry.instead_of(world, person.id, attack.target)
    if target != attack.target:
        attack = replace(attack, target=target)
        if not places.is_out_of_reach(world, person.id, target):
            return (attack,)
    move = Declared("move", attack.target)
    if not is_possible(world, person, move):
        return _WAIT
    if movement.can_close_in(world, person, attack.target):
        return move, attack
    return (move,)
