"""A creature's body for the Damage pane: where it hurts, and what that costs now."""

from collections import Counter

from games.gurps_common.wording import minus
from games.rabbits.rules import body
from games.rabbits.rules.injury import next_threshold, stun_limit
from games.rabbits.rules.state import Creature, RabbitWorld, combatant_of
from referee.display import Body, BodyPart
from referee.wording.lines import Line


def severity(person: Creature) -> int:
    if not person.wounds:
        return 0
    return 4 if person.hp <= 0 else 3 if person.reeling else 2 if person.wounds * 3 >= person.sheet.full_hp else 1


def _tally(person: Creature) -> tuple[Counter[str], dict[str, int]]:
    """The points at each place of the figure, and at those that it has no room for. The rest is the body's."""
    known, others = Counter[str](), {}
    for written, points in person.places.items():
        place = body.known_place(written) or "neck" * (written == "neck")
        if place:
            known[body.PAIRS.get(place, (place,))[0]] += points
        else:
            others[written] = points
    known[body.BODY] += max(0, person.wounds - sum(person.places.values()))
    return known, others


def _part(person: Creature, place: str, points: int) -> BodyPart:
    name, crippled = body.called(person.sheet.shape, place), place in person.crippled
    share = points / person.sheet.full_hp
    level = 4 if share >= 1 else 3 if crippled or share > 1 / 2 else 2 if share >= 1 / 3 else int(points > 0)
    return BodyPart("torso" if place == body.BODY else name.replace(" ", "_"), name, points, level, crippled)


def _effects(world: RabbitWorld, person: Creature) -> list[Line]:
    if person.dead:
        return [[("dead", "loud")]]
    combatant, sheet = combatant_of(world, person.id), person.sheet
    damage, limit = combatant.round_damage, stun_limit(sheet)
    slowed = ", ".join(["crippled"] * bool(person.crippled) + ["reels"] * person.reeling)
    may_be_stunned = damage <= limit and person.id in world.combatants and not person.down
    effects = [
        (f"death roll at {minus(next_threshold(person))}" * (person.hp <= 0), "loud"),
        ("rolls to stay conscious" * (person.hp <= 0 and not person.down), "bad"),
        (f"{slowed}: Move {person.move}, Dodge {person.dodge}" * bool(slowed), "bad"),
        (f"shock: attack −{combatant.shock}" * bool(combatant.shock), "warn"),
        (f"next round: attack −{damage}" * bool(damage), "warn"),
        (f"{limit - damage + 1} {'more' if damage else 'damage'} would stun" * may_be_stunned, "dim"),
        ("has had first aid" * person.treated, "dim"),
    ]
    return [[effect] for effect in effects if effect[0]]


def body_of(world: RabbitWorld, person: Creature) -> Body:
    known, others = _tally(person)
    places = [body.HEAD, "ear", *["neck"] * bool(known["neck"]), body.BODY, *body.LEGS, "tail"]
    if person.sheet.shape != "quadruped":
        places = [place for place in places if known[place] or place not in ("ear", "tail")]
    parts = tuple(_part(person, place, known[place]) for place in places)
    elsewhere: list[Line] = [[(", ".join(f"{place} {points}" for place, points in others.items()), "warn")]]
    return Body(person.sheet.shape, parts, elsewhere * bool(others) + _effects(world, person))
