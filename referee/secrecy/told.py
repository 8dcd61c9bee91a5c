"""What players may know. Everything that leaves for a seat is made from what these functions return."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.saves.journal import Seen, Step
from engine.events import Event, Written
from engine.rules import BaseRules
from engine.text import fold, mentions
from engine.world import PARTY, BaseWorld, Departure, Person
from referee.seat import Seat
from referee.wording.viewpoint import Viewpoint

_NUMBERED = re.compile(r"(.+) (\d{1,9})", re.ASCII)


class Told(NamedTuple):
    """A step as one reader may know it."""

    events: tuple[Event, ...]
    view: Viewpoint
    by: str = ""
    at: int = 0


def _telling_names(people: Iterable[Person | Seen | Departure]) -> set[str]:
    """The names of the hidden, and of each kind of which none is in view."""
    names: defaultdict[bool, set[str]] = defaultdict(set)
    for person in people:
        names[person.hidden] |= {person.name, person.kind}
    return names[True] - names[False] - {""}


def hidden_names(world: BaseWorld, own: tuple[int, ...] = ()) -> set[str]:
    people = [person for person in world.people.values() if not person.template and person.id not in own]
    return _telling_names(people) if any(person.hidden for person in people) else set()


def public_names(world: BaseWorld) -> dict[int, str]:
    """For the copies in view whose number would tell of a hidden one: the name that leaves no gap."""
    departed = world.fight.departed.values() if world.fight else ()
    copies: list[Person | Departure] = [each for each in (*world.people.values(), *departed) if each.kind]
    unseen: defaultdict[str, list[int]] = defaultdict(list)
    for copy in copies:
        if copy.hidden and (number := _number_of(copy)):
            unseen[copy.kind].append(number)
    names = {}
    for kind, numbers in unseen.items():
        seen = [copy for copy in copies if copy.kind == kind and not copy.hidden]
        for copy in seen:
            if isinstance(copy, Person) and (number := _number_of(copy)):
                number -= sum(other < number for other in numbers)
                names[copy.id] = kind if len(seen) == number == 1 else f"{kind} {number}"
    taken = {
        fold(person.name) for person in world.people.values() if not (person.kind or person.template or person.hidden)
    }
    return {who: name for who, name in names.items() if name != world.people[who].name and fold(name) not in taken}


def _number_of(copy: Person | Departure) -> int:
    """0 for one that has been given a name of its own."""
    match = _NUMBERED.fullmatch(copy.name)
    return int(match[2]) if match and match[1] == copy.kind else int(copy.name == copy.kind)


def seen_in(world: BaseWorld, people: Iterable[Person]) -> dict[int, Seen]:
    public = public_names(world)
    return {p.id: Seen(p.name, p.side, p.kind, p.hidden, public.get(p.id, "")) for p in people}


def known_world(world: BaseWorld, rules: BaseRules, seat: Seat) -> BaseWorld:
    """The world without anything that this seat may not know. Its parser, previews and odds see nothing else."""
    if seat.is_gm:
        return world
    public, secret = public_names(world), hidden_names(world, seat.characters)

    def may_show(text: str) -> bool:
        return not any(mentions(text, name) for name in secret)

    people: dict[int, Person] = {}
    for person in world.cast():
        own = person.id in seat.characters
        ours = own or person.side == PARTY
        if own or (not person.hidden and (ours or person.id in world.combatants)):
            conditions = {name: rounds * ours for name, rounds in person.conditions.items() if may_show(name)}
            known = rules.without_text(person, may_show) if ours else rules.disguise(person)
            name = public.get(person.id, person.name)
            people[person.id] = replace(known, name=name, notes="", hidden=False, conditions=conditions)
    fight = world.fight
    if fight:
        combatants = {}
        for who, combatant in fight.combatants.items():
            if who in people:
                ours = who in seat.characters or people[who].side == PARTY
                known_part = rules.plans_without_text(combatant, may_show) if ours else fight.combatant_type()
                distances = {other: length for other, length in combatant.distances.items() if other in people}
                combatants[who] = replace(
                    known_part,
                    joined=combatant.joined,
                    place=combatant.place,
                    cover=combatant.cover,
                    distances=distances,
                )
        fight = replace(
            fight,
            name="",
            notes="",
            combatants=combatants,
            expected=(),
            departed={
                who: replace(gone, name=gone.kind or gone.name)
                for who, gone in fight.departed.items()
                if not gone.hidden
            },
            holds=tuple(hold for hold in fight.holds if hold.held in people and hold.holder in people),
            until=(),
            sides=tuple(dict.fromkeys(people[who].side for who in combatants)),
            last_numbers={},
        )
        fight = rules.as_onlookers_know(fight)
    return replace(world, people=people, fight=fight, encounters=(), parked=(), survivors={})


def viewpoint(world: BaseWorld, seat: Seat) -> Viewpoint:
    """Of those who are in the world now."""
    people = seen_in(world, world.people.values())
    if seat.is_gm:
        return Viewpoint(people)
    shown = {
        w: replace(s, name=s.public_name or s.name) for w, s in people.items() if not s.hidden or w in seat.characters
    }
    return Viewpoint(shown, True, seat.characters)


def told_to(seat: Seat, world: BaseWorld, newest_first: Iterable[Step[Event]], record: bool = False) -> Iterator[Told]:
    """The steps without all that concerns someone who was hidden then, is hidden now, or was when they left the story.

    `record` asks for the GM's exported record, which has notes and figures, but nobody who stayed hidden.
    """
    if seat.is_gm and not record:
        yield from (Told(step.events, Viewpoint(step.people), step.by, step.at) for step in newest_first)
        return
    latest = seen_in(world, [person for person in world.people.values() if not person.template])
    own, secret = seat.characters, hidden_names(world, seat.characters)
    for step in newest_first:
        strangers = {who: seen for who, seen in step.people.items() if who not in latest}
        latest |= strangers
        secret |= _telling_names(strangers.values()) if any(seen.hidden for seen in strangers.values()) else set()
        people = {
            who: seen if record else replace(seen, name=_public_name(seen, latest[who]))
            for who, seen in step.people.items()
            if who in own or not (seen.hidden or latest[who].hidden)
        }
        events = tuple(
            event
            for event in step.events
            if (event.audience == "table" or (record and event.audience == "record"))
            and all(who in people for who in event.subjects() if who)
            and not (secret and (text := event.free_text()) and any(mentions(text, name) for name in secret))
        )
        yield Told(events, Viewpoint(people, not record, own), step.by, step.at)


def _public_name(then: Seen, now: Seen) -> str:
    """A copy goes by its latest number all through, since hiding another may have changed it."""
    seen = now if now.kind and now.name else then
    return seen.public_name or seen.name


def step_of(world: BaseWorld, people: dict[int, Person], events: Iterable[Event]) -> Step[Event]:
    """With everyone whom the events concern as they now are. `people` has those who have left as well."""
    events = tuple(events)
    concerned = {who for event in events for who in (event.who, event.other, *event.subjects(), *event.mentioned())}
    if texts := [event.text for event in events if isinstance(event, Written)]:
        hidden = [person for person in people.values() if person.hidden]
        concerned |= {p.id for p in hidden if any(mentions(text, p.name) for text in texts)}
    return Step(events=events, people=seen_in(world, [people[who] for who in sorted(concerned) if who in people]))
