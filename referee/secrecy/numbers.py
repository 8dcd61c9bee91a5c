"""The numbers by which players know copies. A gap in them would tell of one that is hidden."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from engine.text import fold
from engine.world import BaseWorld, Departure, Person

_NUMBERED = re.compile(r"(.+) (\d{1,9})", re.ASCII)


def public_names(world: BaseWorld) -> dict[int, str]:
    """Returns the players' name for each copy in view whose own number would tell of a hidden one."""
    departed = world.fight.departed.values() if world.fight else ()
    names = _without_gaps([*world.people.values(), *departed]) | _without_gaps(world.survivors.values())
    if not names:
        return names
    characters = (person for person in world.people.values() if not (person.kind or person.template))
    taken = {fold(person.name) for person in characters if not person.is_secret}
    return {who: name for who, name in names.items() if fold(name) not in taken}


def _without_gaps(people: Iterable[Person | Departure]) -> dict[int, str]:
    kinds: defaultdict[str, list[Person | Departure]] = defaultdict(list)
    for person in people:
        if person.kind:
            kinds[person.kind].append(person)
    names: dict[int, str] = {}
    for kind, copies in kinds.items():
        names |= _renumbered(kind, copies)
    return names


def _renumbered(kind: str, copies: Sequence[Person | Departure]) -> dict[int, str]:
    """Returns the names that change when the hidden copies of one kind are not counted."""
    unseen = [_number_of(copy) for copy in copies if copy.is_secret and _number_of(copy)]
    if not unseen:
        return {}
    seen = [copy for copy in copies if not copy.is_secret]
    names = {}
    for copy in seen:
        own_number = _number_of(copy)
        if isinstance(copy, Departure) or not own_number:
            continue
        number = own_number - sum(other < own_number for other in unseen)
        is_alone = len(seen) == 1 and number == 1
        name = kind if is_alone else f"{kind} {number}"
        if name != copy.name:
            names[copy.id] = name
    return names


def _number_of(copy: Person | Departure) -> int:
    """Returns a copy's number, which is 1 for a lone one and 0 for one that has been given a name of its own."""
    if copy.name == copy.kind:
        return 1
    match = _NUMBERED.fullmatch(copy.name)
    return int(match[2]) if match and match[1] == copy.kind else 0
