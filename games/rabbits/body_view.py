"""A creature's body for the Damage pane: where it hurts, and what that costs now."""

from collections import Counter
from collections.abc import Iterator

from engine.speech import say, term
from games.gurps_common.wording import minus
from games.rabbits.rules import body
from games.rabbits.rules.injury import may_pass_out, next_threshold, stun_limit
from games.rabbits.rules.state import Creature, RabbitWorld, combatant_of
from referee.display import Body, BodyPart
from referee.wording.lines import Line, Span

_NECK = "neck"
"""The figure has one, though no rule does."""
_DRAWN = (body.HEAD, "ear", _NECK, body.BODY, *body.LEGS, "tail")


def severity(person: Creature) -> int:
    """Returns how badly hurt someone is, from 0 to 4."""
    if not person.wounds:
        return 0
    if person.hp <= 0:
        return 4
    if person.reeling:
        return 3
    return 2 if person.wounds * 3 >= person.sheet.full_hp else 1


def _severity_of_part(share: float, crippled: bool) -> int:
    """Returns how badly hurt a part is that has taken that share of the full hit points."""
    if share >= 1:
        return 4
    if crippled or share > 1 / 2:
        return 3
    if share >= 1 / 3:
        return 2
    return 1 if share else 0


def _tally(person: Creature) -> tuple[Counter[str], dict[str, int]]:
    """Returns the points at each part of the figure, and at those that it has no room for. The rest is the body's."""
    drawn: Counter[str] = Counter()
    others = {}
    for written, points in person.parts.items():
        part = _NECK if written == _NECK else body.known_part(written)
        if part in body.PAIRS:
            part = body.PAIRS[part][0]
        if part:
            drawn[part] += points
        else:
            others[written] = points
    drawn[body.BODY] += max(0, person.wounds - sum(person.parts.values()))
    return drawn, others


def _drawn_part(person: Creature, part: str, points: int) -> BodyPart:
    name = body.called(person.sheet.shape, part)
    slot = "torso" if part == body.BODY else name.replace(" ", "_")
    crippled = part in person.crippled
    return BodyPart(slot, term(name), points, _severity_of_part(points / person.sheet.full_hp, crippled), crippled)


def _slowing(person: Creature) -> str:
    figures = {"move": person.move, "dodge": person.dodge}
    if person.crippled and person.reeling:
        return say("crippled, reels: Move {move}, Dodge {dodge}", **figures)
    if person.crippled:
        return say("crippled: Move {move}, Dodge {dodge}", **figures)
    return say("reels: Move {move}, Dodge {dodge}", **figures)


def _costs(world: RabbitWorld, person: Creature) -> Iterator[Span]:
    """Yields what the wounds cost now, the worst first."""
    if person.dead:
        yield term("dead"), "loud"
        return
    if person.hp <= 0:
        yield say("death roll at {hp}", hp=minus(next_threshold(person))), "loud"
    if may_pass_out(person):
        yield say("rolls to stay conscious"), "bad"
    if person.crippled or person.reeling:
        yield _slowing(person), "bad"
    combatant = combatant_of(world, person.id)
    if combatant.shock:
        yield say("shock: attack −{points}", points=combatant.shock), "warn"
    if combatant.round_damage:
        yield say("next round: attack −{points}", points=combatant.round_damage), "warn"
    to_stun = stun_limit(person.sheet) + 1 - combatant.round_damage
    if to_stun > 0 and person.id in world.combatants and not person.down:
        if combatant.round_damage:
            yield say("{points} more would stun", points=to_stun), "dim"
        else:
            yield say("{points} damage would stun", points=to_stun), "dim"
    if person.treated:
        yield say("has had first aid"), "dim"


def body_of(world: RabbitWorld, person: Creature) -> Body:
    drawn, others = _tally(person)
    only_if_hurt = (_NECK,) if person.sheet.shape == "quadruped" else (_NECK, "ear", "tail")
    parts = tuple(_drawn_part(person, part, drawn[part]) for part in _DRAWN if drawn[part] or part not in only_if_hurt)
    lines: list[Line] = []
    if others:
        lines.append([(", ".join(f"{term(part)} {points}" for part, points in others.items()), "warn")])
    lines += [[cost] for cost in _costs(world, person)]
    return Body(person.sheet.shape, parts, lines)
