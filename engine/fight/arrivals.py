"""Joining a fight: characters as they are, kinds as numbered copies, and those who come in a later round (T3)."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from engine import limits
from engine.events import CameOrWent
from engine.fight import facing, places
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say
from engine.text import fold
from engine.world import PARTY, Arrival, Entrant, Person


def bring_in(scene: BaseScene, arrivals: Sequence[Arrival[Person]]) -> list[int]:
    """Puts those who are due into the fight, and returns their ids. The others are expected."""
    fight = scene.fight
    coming = sum(arrival.entrant.count for arrival in (*arrivals, *fight.expected))
    if len(fight.combatants) + coming > limits.COMBATANTS:
        raise Refusal(say("A fight holds at most {most:,} combatants", most=limits.COMBATANTS))
    newcomers: list[int] = []
    # The hidden come last, or the numbers of the others would give them away.
    for arrival in sorted(arrivals, key=lambda arrival: arrival.entrant.hidden):
        if arrival.entrant.round > fight.round:
            scene.change_fight(expected=(*scene.fight.expected, arrival))
        else:
            newcomers += _enter(scene, arrival.person, arrival.entrant)
    for who in newcomers:
        facing.face_nearest_foe(scene, who)
    return newcomers


def _enter(scene: BaseScene, person: Person, entrant: Entrant) -> list[int]:
    if person.id in scene.combatants:
        raise Refusal(say("{who} is in the fight already", who=person.name))
    side = entrant.side or person.side
    newcomers = _copies(scene, person, entrant) if person.template else [person.id]
    for who in newcomers:
        is_in_fog = side != PARTY and places.has_fog(scene.world)
        scene.change(who, hidden=entrant.hidden or person.hidden, side=side, fog="unmet" if is_in_fog else "")
        fight = scene.change_fight(arrivals=scene.fight.arrivals + 1)
        scene.combatants[who] = fight.combatant_type(
            joined=fight.arrivals,
            own_side=person.side if entrant.side else "",
            cover=entrant.cover,
        )
        if entrant.place is not None:
            scene.change_combatant(who, place=places.geometry(scene.world).room_at(scene.world, who, entrant.place))
    note_side(scene, side)
    return newcomers


def seat_expected(scene: BaseScene) -> list[int]:
    """Brings in those who are due at a round's start, and returns their ids."""
    fight = scene.fight
    due = [arrival for arrival in fight.expected if arrival.entrant.round <= fight.round]
    if not due:
        return []
    later = tuple(arrival for arrival in fight.expected if arrival.entrant.round > fight.round)
    scene.change_fight(expected=later)
    coming = []
    for arrival in due:
        if person := _still_coming(scene, arrival.person):
            coming.append(replace(arrival, person=person))
    newcomers = bring_in(scene, coming)
    announce(scene, newcomers, joining=True)
    return newcomers


def _still_coming(scene: BaseScene, expected: Person) -> Person | None:
    """Returns them as they are now. A character who has died, retired or joined meanwhile does not come."""
    person = scene.people.get(expected.id)
    if person is None:
        return expected if expected.template else None
    if person.id in scene.combatants or person.dead or person.retired:
        return None
    return person


def announce(scene: BaseScene, people: Sequence[int], joining: bool) -> None:
    """Tells who comes or goes. The hidden get an event of their own, so that players can be told of the others."""
    for hidden in (False, True):
        group = tuple(who for who in people if scene.people[who].hidden == hidden)
        if group:
            scene.tell(CameOrWent(group, joining))


def note_side(scene: BaseScene, side: str) -> None:
    """Remembers that a side has taken part in the fight."""
    if side not in scene.fight.sides:
        scene.change_fight(sides=(*scene.fight.sides, side))


def _copies(scene: BaseScene, template: Person, entrant: Entrant) -> list[int]:
    """Makes copies of a kind. A lone one goes by the kind's name, and a second numbers both."""
    kind = template.name
    present = [person for person in scene.people.values() if person.kind == kind]
    taken = {fold(person.name) for person in scene.people.values() if not person.template}
    last_number = scene.fight.last_numbers.get(kind, 0) if present else 0
    numbers = _free_numbers(kind, taken, after=last_number)
    for lone in (person for person in present if person.name == kind):
        if last_number and fold(f"{kind} 1") not in taken:
            number = 1
        else:
            number = last_number = next(numbers)
        if not entrant.hidden:  # A new number on the one in view would give the hidden one away.
            scene.change(lone.id, name=f"{kind} {number}")
    names = []
    if entrant.count == 1 and not present and fold(kind) not in taken:
        names.append(kind)
    while len(names) < entrant.count:
        last_number = next(numbers)
        names.append(f"{kind} {last_number}")
    scene.change_fight(last_numbers={**scene.fight.last_numbers, kind: last_number})
    return [scene.admit(replace(template, name=name, kind=kind, template=False)).id for name in names]


def _free_numbers(kind: str, taken: set[str], after: int = 0) -> Iterator[int]:
    return (number for number in count(after + 1) if fold(f"{kind} {number}") not in taken)


def free_name(person: Person, taken: set[str]) -> str:
    """Returns a copy's own name, or else its kind with the first number that is free. `taken` holds folded names."""
    if fold(person.name) not in taken:
        return person.name
    return f"{person.kind} {next(_free_numbers(person.kind, taken))}"
