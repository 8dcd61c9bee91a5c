"""What the roster, the encounters and the snapshots list, as plain data, and what can be done to an entry."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from campaigns.sheets import roster
from campaigns.sheets.encounters import entrant_text, with_count
from campaigns.sheets.schema import Raw
from engine.refusal import Refusal
from engine.speech import say, sayable, term
from engine.text import clean, fold, listed
from engine.world import PARTY, BaseWorld, Encounter, Entrant, Person
from referee.preparing.subjects import change, put_encounter
from referee.requests import StartForecast
from referee.seat import GM
from referee.session import Session
from referee.views.fight_view import FightView


class RosterEntry(NamedTuple):
    who: int
    name: str
    party: bool
    template: bool
    retired: bool
    state: str
    outline: Callable[[], str]
    """Worked out only for those in view."""


class EncounterEntry(NamedTuple):
    name: str
    entrants: str
    notes: str
    kind: str
    """The kind of which it has most, or else a usual foe."""


class SnapshotEntry(NamedTuple):
    label: str
    taken: datetime


def _entry(session: Session, person: Person) -> RosterEntry:
    marks = {
        "template": person.template,
        "retired": person.retired,
        "dead": person.dead,
        "real dice": person.dice == "table",
    }
    state = ", ".join([person.side, *(word for word, holds in marks.items() if holds)])
    outline = partial(session.game.sheets.outline, person)
    return RosterEntry(person.id, person.name, person.side == PARTY, person.template, person.retired, state, outline)


def characters(session: Session) -> list[RosterEntry]:
    entries = [_entry(session, person) for person in session.world.people.values() if not person.kind]
    return sorted(entries, key=lambda entry: (entry.retired, entry.template, not entry.party))


def stock_kinds(session: Session) -> list[RosterEntry]:
    return [_entry(session, kind) for kind in session.game.sheets.stock_kinds(session.world.house)]


def from_stock(session: Session, name: str, template: bool) -> Raw:
    sheets = session.game.sheets
    house = session.world.house
    kind = sheets.stock_kind(name, house)
    assert kind
    return {**sheets.character_raw(kind, house), "template": template}


def copy_of(session: Session, who: int) -> Raw:
    """Returns a copy of someone's sheet, unhurt and under a free name."""
    world = session.world
    person = world.people[who]
    raw = session.game.sheets.character_raw(roster.outside_the_fight(world, person), world.house)
    unhurt = {key: value for key, value in raw.items() if key not in session.game.sheets.keys_of_harm}
    return {**unhurt, "name": _free_name(world, f"{person.name[:50]} copy")}


def _free_name(world: BaseWorld, wanted: str) -> str:
    taken = {fold(person.name) for person in world.people.values()}
    name = wanted
    number = 1
    while fold(name) in taken:
        number += 1
        name = f"{wanted} {number}"
    return name


def flip(session: Session, who: int, key: Literal["template", "retired"]) -> None:
    """Makes someone a template or retired, or no longer so."""
    person = roster.outside_the_fight(session.world, session.world.people[who])
    was = getattr(person, key)
    edited = replace(person, template=not was) if key == "template" else replace(person, retired=not was)
    marking = sayable("mark {who} as not {what}") if was else sayable("mark {who} as {what}")
    did = say(marking, who=person.name, what=term(key))
    change(session, did, lambda scene: roster.replace_sheet(scene, session.game.sheets, who, edited, with_state=False))


def delete_character(session: Session, who: int) -> None:
    change(
        session,
        say("delete {name}", name=session.world.people[who].name),
        lambda scene: roster.delete_character(scene, who),
    )


def encounters(session: Session) -> list[EncounterEntry]:
    entries = []
    for encounter in session.world.encounters:
        entrants = ", ".join(map(_entrant_in_words, encounter.entrants))
        entries.append(EncounterEntry(encounter.name, entrants, encounter.notes, _main_kind(session, encounter)))
    return entries


def _entrant_in_words(entrant: Entrant) -> str:
    text = entrant_text(entrant)
    return f"{text} (hidden)" if entrant.hidden else text


def _main_kind(session: Session, encounter: Encounter) -> str:
    fewest_first = sorted(encounter.entrants, key=lambda each: each.count)
    for entrant in reversed(fewest_first):
        person = roster.character_named(session.world, entrant.name)
        if person is None or person.template:
            return entrant.name
    return session.game.sheets.usual_foe


def _encounter(session: Session, name: str) -> Encounter:
    if (encounter := roster.encounter_named(session.world, name)) is None:
        raise Refusal(f"The encounter {name} is gone")
    return encounter


def delete_encounter(session: Session, name: str) -> None:
    change(
        session,
        say("delete {name}", name=name),
        lambda scene: roster.put_encounter(scene, _encounter(session, name), None),
    )


def set_count(session: Session, name: str, kind: str, count: int) -> None:
    old = _encounter(session, name)
    put_encounter(session, old, with_count(session.world, session.game.sheets, old, kind, count))


def snapshots(session: Session) -> list[SnapshotEntry]:
    return [SnapshotEntry(clean(named.label), named.taken) for named in session.store.folder.named()]


def about_snapshot(session: Session, entry: SnapshotEntry) -> str:
    """Returns how things stand in a snapshot, in one line."""
    folder = session.store.folder
    try:
        world = next(folder.read_save(each.path) for each in folder.named() if each.taken == entry.taken).world
    except (Refusal, StopIteration):
        return "This one cannot be read"
    view = FightView(session.games.game(world.rules), world, world, GM)
    people = [f"{row.title} {view.health(row.ids[0])}" for row in view.rows]
    moment = f"round {view.round}, {view.clock}" if view.round else view.clock
    return f"{moment}: {listed(people)}"


def count_in(session: Session, name: str, kind: str) -> int:
    """Returns how many of the kind the encounter has."""
    return sum(each.count for each in _encounter(session, name).entrants if fold(each.name) == fold(kind))


def forecast_request(session: Session, name: str) -> StartForecast:
    return StartForecast(_encounter(session, name), "random")
