"""Joining a fight: characters as they are, kinds as numbered copies, and those who come in a later round (T3)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.events import CameOrWent
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import fold
from engine.world import Arrival, Person


def seat(scene: BaseScene, arrivals: Sequence[Arrival[Person]]) -> list[int]:
    """Returns those who have joined now. The others are expected."""
    fight = scene.fight
    coming = sum(arrival.entrant.count for arrival in (*arrivals, *fight.expected))
    if len(fight.combatants) + coming > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS:,} combatants")
    seated: list[int] = []
    # The hidden come last, or the numbers of the others would give them away.
    for arrival in sorted(arrivals, key=lambda arrival: arrival.entrant.hidden):
        person, entrant = arrival.person, arrival.entrant
        if entrant.round > fight.round:
            scene.change_fight(expected=(*scene.fight.expected, arrival))
            continue
        if person.id in scene.combatants:
            raise Refusal(f"{person.name} is in the fight already")
        for who in _copies(scene, person, entrant.count, entrant.hidden) if person.template else [person.id]:
            scene.change(who, hidden=entrant.hidden or person.hidden, side=entrant.side or person.side)
            scene.combatants[who] = fight.combatant_type(
                joined=scene.change_fight(arrivals=scene.fight.arrivals + 1).arrivals,
                own_side=person.side if entrant.side else "",
                place=entrant.place,
                cover=entrant.cover,
            )
            seated.append(who)
        note_side(scene, entrant.side or person.side)
    return seated


def seat_expected(scene: BaseScene) -> list[int]:
    """At a round's start. A character who has died or joined meanwhile does not come."""
    fight = scene.fight
    due = [arrival for arrival in fight.expected if arrival.entrant.round <= fight.round]
    if not due:
        return []
    scene.change_fight(expected=tuple(arrival for arrival in fight.expected if arrival.entrant.round > fight.round))
    coming = []
    for arrival in due:
        person = scene.people.get(arrival.person.id, arrival.person if arrival.person.template else None)
        if person and not (person.id in scene.combatants or person.dead or person.retired):
            coming.append(replace(arrival, person=person))
    newcomers = seat(scene, coming)
    announce(scene, newcomers, joining=True)
    return newcomers


def announce(scene: BaseScene, people: Sequence[int], joining: bool) -> None:
    """The hidden apart from the others, so that players can be told of those."""
    for hidden in (False, True):
        if group := tuple(who for who in people if scene.people[who].hidden == hidden):
            scene.tell(CameOrWent(group, joining))


def note_side(scene: BaseScene, side: str) -> None:
    if side not in scene.fight.sides:
        scene.change_fight(sides=(*scene.fight.sides, side))


def _copies(scene: BaseScene, template: Person, count: int, hidden: bool) -> list[int]:
    """One of a kind goes by the kind's name; a second numbers both. A number is not used twice."""
    kind = template.name
    present = [person for person in scene.people.values() if person.kind == kind]
    taken = {fold(person.name) for person in scene.people.values() if not person.template}
    number = scene.fight.last_numbers.get(kind, 0) if present else 0

    def numbered() -> str:
        nonlocal number
        number += 1
        while fold(f"{kind} {number}") in taken:
            number += 1
        return f"{kind} {number}"

    for person in present:
        if person.name == kind:
            first = f"{kind} 1" if number and fold(f"{kind} 1") not in taken else numbered()
            if not hidden:  # A new number on the one in view would give the hidden one away.
                scene.change(person.id, name=first)
    alone = count == 1 and not present and fold(kind) not in taken
    names = [kind] if alone else [numbered() for _ in range(count)]
    scene.change_fight(last_numbers={**scene.fight.last_numbers, kind: number})
    return [scene.admit(replace(template, name=name, kind=kind, template=False)).id for name in names]


def free_name(person: Person, taken: set[str]) -> str:
    """A copy's own name, or else its kind with the first number that is free. `taken` holds folded names."""
    names = (person.name, *(f"{person.kind} {number}" for number in range(1, len(taken) + 2)))
    return next(name for name in names if fold(name) not in taken)
