"""Starting, joining, leaving and ending a fight, which work alike in every game."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine import conditions, limits
from engine.refusal import Refusal
from engine.rules import AnyRules
from engine.scene import AnyScene
from engine.text import fold
from engine.world import AnyWorld, Person


class Arrival(NamedTuple):
    """A character who joins, or a template of which `copies` do."""

    person: Person
    copies: int = 1
    side: str = ""
    hidden: bool = False


def start(scene: AnyScene, rules: AnyRules, name: str, arrivals: Sequence[Arrival], attacking: bool = False) -> None:
    rules.welcome(scene, assemble(scene, rules, name, arrivals, attacking), opening=True)


def assemble(scene: AnyScene, rules: AnyRules, name: str, arrivals: Sequence[Arrival], attacking: bool) -> list[int]:
    """A new fight, up to its first roll."""
    if scene.world.fight is not None:
        raise Refusal("A fight is running; type end first, or add to bring someone into it")
    if not arrivals:
        raise Refusal("There is nobody to fight; type add to bring in stock kinds, or roster to make characters")
    scene.change_world(fight=rules.new_fight(name, attacking))
    # An encounter's name may well tell who lies in wait.
    concealing = any(arrival.hidden or arrival.person.hidden for arrival in arrivals)
    scene.note("encounter starts" if name and not concealing else "fight starts", name=name)
    return _seat(scene, arrivals)


def join(scene: AnyScene, rules: AnyRules, arrivals: Sequence[Arrival]) -> None:
    newcomers = _seat(scene, arrivals)
    _announce(scene, newcomers, "joins", "join")
    rules.welcome(scene, newcomers, opening=False)


def remove(scene: AnyScene, rules: AnyRules, people: list[int]) -> None:
    _announce(scene, people, "leaves", "leave")
    for who in people:
        rules.release(scene, who)
        leave(scene, who)


def _announce(scene: AnyScene, people: list[int], one: str, several: str) -> None:
    """The hidden apart from the others, so that players can be told of those."""
    for hidden in (False, True):
        if group := tuple(who for who in people if scene.people[who].hidden == hidden):
            scene.note(one if len(group) == 1 else several, people=group)


def _seat(scene: AnyScene, arrivals: Sequence[Arrival]) -> list[int]:
    if len(scene.world.fighters()) + sum(arrival.copies for arrival in arrivals) > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS:,} combatants")
    seated: list[int] = []
    # The hidden come last, or the numbers of the others would give them away.
    for person, count, side, hidden in sorted(arrivals, key=lambda arrival: arrival.hidden):
        if not person.template and scene.people[person.id].joined:
            raise Refusal(f"{person.name} is in the fight already")
        for who in _copies(scene, person, count, hidden) if person.template else [person.id]:
            order = scene.fight.arrivals + 1
            scene.change(who, joined=order, hidden=hidden or person.hidden)
            if side:
                scene.change(who, side=side, own_side=person.side)
            scene.change_fight(arrivals=order)
            seated.append(who)
        note_side(scene, side or person.side)
    return seated


def note_side(scene: AnyScene, side: str) -> None:
    if side not in scene.fight.sides:
        scene.change_fight(sides=(*scene.fight.sides, side))


def _copies(scene: AnyScene, template: Person, count: int, hidden: bool) -> list[int]:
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


def leave(scene: AnyScene, who: int) -> None:
    """After the game's `release`."""
    person = scene.people[who]
    conditions.lift(scene, who, *[name for name, left in person.conditions.items() if left])
    if person.kind:
        scene.dismiss(who)
    else:
        scene.change(who, joined=0, side=person.own_side or person.side, own_side="")


def end(scene: AnyScene, rules: AnyRules) -> None:
    fighters = scene.world.fighters()
    scene.note("fight ends", round=scene.fight.round)
    for person in fighters:
        if person.down:
            scene.note("lies dead" if person.dead else "lies unconscious", person.id)
        rules.release(scene, person.id)
        leave(scene, person.id)
    rules.close(scene)
    scene.change_world(fight=None)


def finish_round(scene: AnyScene, rules: AnyRules) -> None:
    number = scene.fight.round
    while rules.step(scene) and scene.fight.round == number:
        pass


def standing_sides(world: AnyWorld, rules: AnyRules) -> set[str]:
    sides: set[str] = set()
    for person in world.people.values():
        if person.joined and person.side not in sides and rules.can_fight(world, person):
            sides.add(person.side)
    return sides


def is_decided(world: AnyWorld, rules: AnyRules) -> bool:
    return world.fight is not None and len(standing_sides(world, rules)) < min(2, len(world.fight.sides))


def next_foes(world: AnyWorld, rules: AnyRules) -> list[tuple[Person, Person]]:
    """A standing foe for everyone whose target has fallen: the next in line, dealt out so as not to pile up."""
    lost = rules.lost_target(world)
    if not lost:
        return []
    standing = [person for person in world.fighters() if rules.can_fight(world, person)]
    lines: dict[tuple[str, int], list[Person]] = {}
    pairs: list[tuple[Person, Person]] = []
    for person, fallen in lost:
        if (person.side, fallen) not in lines:
            place = world.people[fallen].joined if fallen in world.people else 0
            foes = [foe for foe in standing if foe.side != person.side]
            lines[person.side, fallen] = sorted(foes, key=lambda foe: (foe.hidden, foe.joined < place))
        if line := lines[person.side, fallen]:
            pairs.append((person, line[0]))
            line.append(line.pop(0))
    return pairs
