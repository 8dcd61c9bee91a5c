"""Who may know a step of the log: what is noted when it happens, and what a seat is then told of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.saves.journal import Seen, Step
from campaigns.saves.save_file import FORMAT
from engine.events import Event, Written, aside
from engine.text import fold, listed
from engine.world import PARTY, BaseWorld, Person
from referee.seat import Seat
from referee.secrecy.known import as_seen
from referee.secrecy.names import given_away, hidden_names, in_view, names_of_each, secret_names
from referee.secrecy.numbers import public_names
from referee.wording.viewpoint import Viewpoint


class Told(Struct, frozen=True):
    """A step as one reader may know it."""

    events: tuple[Event, ...]
    view: Viewpoint
    by: str = ""
    at: int = 0
    has_causes: bool = True
    """False for a step that an earlier release wrote."""

    def calling(self, names: Mapping[str, str]) -> "Told":
        """Returns the step with other names for some of its people, who are given by their own."""
        if not names:
            return self
        people = {who: replace(seen, name=names.get(seen.name, seen.name)) for who, seen in self.view.people.items()}
        events = tuple(_with_slots_renamed(event, names) for event in self.events)
        return replace(self, events=events, view=replace(self.view, people=people))


def _with_slots_renamed(event: Event, names: Mapping[str, str]) -> Event:
    if not isinstance(event, Written):
        return event
    return replace(event, slots={key: names.get(str(value), value) for key, value in event.slots.items()})


def _concerned(event: Event) -> tuple[int, ...]:
    return event.who, event.other, *event.subjects(), *event.mentioned()


def with_secret_names(event: Event, before: BaseWorld, after: BaseWorld) -> Event:
    """Returns the event with the secret names that its free text gives away, if it has any."""
    return _noting(event, secret_names(before) | secret_names(after), before)


def _noting(event: Event, secret: set[str], before: BaseWorld) -> Event:
    text = event.free_text()
    if not text:
        return event
    names = given_away(text, secret, before.language)
    names.update(event.secret_names, before.held_back.get(text, ()))
    return replace(event, secret_names=tuple(sorted(names)))


def step_of(events: Iterable[Event], before: BaseWorld, after: BaseWorld, people: Mapping[int, Person]) -> Step[Event]:
    """Returns a step with all that decides who may know it. `people` also has those who have left on the way."""
    settled = tuple(events)
    if any(event.free_text() for event in settled):
        secret = secret_names(before) | secret_names(after)
        settled = tuple(_noting(event, secret, before) for event in settled)
    concerned = sorted({who for event in settled for who in _concerned(event) if who in people})
    public = public_names(after)
    if gone := [who for who in concerned if who not in after.people]:
        earlier = public_names(before)
        public |= {who: earlier.get(who, "") for who in gone if who in before.people}
    seen = {who: as_seen(people[who], public.get(who, "")) for who in concerned}
    return Step(events=settled, people=seen, format=FORMAT)


def offer_to_reveal(events: Iterable[Event], people: Mapping[int, Person]) -> Written | None:
    """Returns a word to the GM if the party has just been at the hands of someone hidden."""
    unseen: dict[str, None] = {}
    for event in events:
        subjects = [people[who] for who in event.subjects() if who in people]
        hidden = [person.name for person in subjects if person.hidden]
        reaches_the_party = any(person.side == PARTY and not person.hidden for person in subjects)
        if hidden and reaches_the_party and event.audience == "table" and event.anonymous():
            unseen |= dict.fromkeys(hidden)
    if not unseen:
        return None
    slots = {"who": listed(unseen, most=3), "first": next(iter(unseen))}
    return aside("Players hear of {who} as “someone”; {first} reveal shows who", **slots)


def told_to(seat: Seat, world: BaseWorld, newest_first: Iterable[Step[Event]], record: bool = False) -> Iterator[Told]:
    """Yields the steps as that seat may know them.

    `record` asks for the GM's exported record, which has notes and figures, but nobody who stayed hidden.
    """
    if seat.is_gm and not record:
        for step in newest_first:
            yield Told(step.events, Viewpoint(step.people), step.by, step.at, step.has_causes)
    else:
        yield from map(_Listener(seat, world, record).hear, newest_first)


class _Listener:
    """Someone who is told the log from its newest step backward, and so knows how things turned out.

    They are told nothing of whoever was hidden at the time. `hide` also takes back the earlier steps of that one.
    Fog takes back nothing: it keeps from them only what happened out of the party's sight.
    """

    def __init__(self, seat: Seat, world: BaseWorld, record: bool) -> None:
        self._own = seat.characters
        self._record = record
        self._language = world.language
        self._audiences = ("table", "record") if record else ("table",)
        public = public_names(world)
        cast = [person for person in world.people.values() if not person.template]
        self._latest = {person.id: as_seen(person, public.get(person.id, "")) for person in cast}
        """Everyone as they are now, or as they were when they left the story."""
        own = [person for person in cast if person.id in seat.characters]
        self._names_seen = set(map(fold, names_of_each([*in_view(world), *own])))
        self._names_hidden = hidden_names(world)

    def hear(self, step: Step[Event]) -> Told:
        self._meet(step.people)
        in_the_fog = self._unseen_throughout(step.events)
        present = {who: then for who, then in step.people.items() if who not in in_the_fog}
        people = {who: self._known_as(who, then) for who, then in present.items() if self._sees(who, then)}
        view = Viewpoint(people, for_players=not self._record, own=self._own)
        in_public = [event for event in step.events if event.audience == "table"]
        shown = {who for event in in_public for who in _concerned(event) if who in people}
        self._names_seen.update(map(fold, names_of_each(step.people[who] for who in shown)))
        events = (self._as_heard(event, view, step.has_causes) for event in step.events)
        return Told(tuple(filter(None, events)), view, step.by, step.at, step.has_causes)

    def _unseen_in(self, event: Event) -> set[int]:
        """Returns those in an event whom fog kept from this listener. The GM's record has no fog."""
        return set() if self._record else set(event.unseen) - set(self._own)

    def _unseen_throughout(self, events: Sequence[Event]) -> set[int]:
        unseen = {who for event in events if event.unseen for who in self._unseen_in(event)}
        for event in events if unseen else ():
            unseen -= set(_concerned(event)) - set(event.unseen)
        return unseen

    def _meet(self, people: Mapping[int, Seen]) -> None:
        strangers = {who: seen for who, seen in people.items() if who not in self._latest}
        self._latest |= strangers
        self._names_hidden |= names_of_each(seen for seen in strangers.values() if seen.hidden)

    def _sees(self, who: int, then: Seen) -> bool:
        return who in self._own or not (then.hidden or self._latest[who].hidden)

    def _known_as(self, who: int, then: Seen) -> Seen:
        """Returns someone under the players' name. A copy has its latest number all through."""
        if self._record:
            return then
        now = self._latest[who]
        named = now if now.kind and now.name else then
        return replace(then, name=named.public_name or named.name)

    def _as_heard(self, event: Event, view: Viewpoint, is_settled: bool) -> Event | None:
        if event.audience not in self._audiences or self._gives_away_a_name(event, is_settled):
            return None
        subjects = [who for who in event.subjects() if who]
        if all(map(view.sees, subjects)) and self._unseen_in(event).isdisjoint(subjects):
            return event
        if view.for_players and any(map(view.shows, subjects)):
            return event.anonymous()
        return None

    def _gives_away_a_name(self, event: Event, is_settled: bool) -> bool:
        """An earlier release noted no secret names, so its texts are searched for whoever is known to be hidden."""
        names: Iterable[str] = event.secret_names
        if not is_settled and event.free_text():
            names = given_away(event.free_text(), self._names_hidden, self._language)
        return any(fold(name) not in self._names_seen for name in names)
