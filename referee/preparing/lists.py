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
from engine.text import clean, fold, listed
from engine.world import PARTY, Encounter, Person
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
    state = ", ".join([person.side, *(word for word, true in marks.items() if true)])
    outline = partial(session.game.sheets.outline, person)
    return RosterEntry(person.id, person.name, person.side == PARTY, person.template, person.retired, state, outline)


def characters(session: Session) -> list[RosterEntry]:
    entries = [_entry(session, person) for person in session.world.people.values() if not person.kind]
    return sorted(entries, key=lambda entry: (entry.retired, entry.template, not entry.party))


def stock_kinds(session: Session) -> list[RosterEntry]:
    return [_entry(session, kind) for kind in session.game.sheets.stock_kinds(session.world.house)]


def from_stock(session: Session, name: str, template: bool) -> Raw:
    sheets, house = session.game.sheets, session.world.house
    kind = sheets.stock_kind(name, house)
    assert kind
    return {**sheets.character_raw(kind, house), "template": template}


def copy_of(session: Session, who: int) -> Raw:
    """Unhurt, and under a free name."""
    world, person = session.world, session.world.people[who]
    taken = {fold(other.name) for other in world.people.values()}
    names = (f"{person.name[:50]} {suffix}" for suffix in ("copy", *(f"copy {n}" for n in range(2, len(taken) + 3))))
    raw = session.game.sheets.character_raw(roster.outside_the_fight(world, person), world.house)
    unhurt = {key: value for key, value in raw.items() if key not in session.game.sheets.keys_of_harm}
    return {**unhurt, "name": next(name for name in names if fold(name) not in taken)}


def flip(session: Session, who: int, key: Literal["template", "retired"]) -> None:
    person = roster.outside_the_fight(session.world, session.world.people[who])
    now = not (person.template if key == "template" else person.retired)
    edited = replace(person, template=now) if key == "template" else replace(person, retired=now)
    did = f"mark {person.name} as {'' if now else 'not '}{key}"
    change(session, did, lambda scene: roster.replace_sheet(scene, session.game.sheets, who, edited, with_state=False))


def delete_character(session: Session, who: int) -> None:
    change(session, f"delete {session.world.people[who].name}", lambda scene: roster.delete_character(scene, who))


def encounters(session: Session) -> list[EncounterEntry]:
    world, entries = session.world, []
    for encounter in world.encounters:
        who = ", ".join(entrant_text(entrant) + " (hidden)" * entrant.hidden for entrant in encounter.entrants)
        kinds = [
            e.name
            for e in sorted(encounter.entrants, key=lambda each: each.count)
            if not (p := roster.character_named(world, e.name)) or p.template
        ]
        entries.append(
            EncounterEntry(encounter.name, who, encounter.notes, (kinds or [session.game.sheets.usual_foe])[-1])
        )
    return entries


def _encounter(session: Session, name: str) -> Encounter:
    if (encounter := roster.encounter_named(session.world, name)) is None:
        raise Refusal(f"The encounter {name} is gone")
    return encounter


def delete_encounter(session: Session, name: str) -> None:
    change(session, f"delete {name}", lambda scene: roster.put_encounter(scene, _encounter(session, name), None))


def set_count(session: Session, name: str, kind: str, count: int) -> None:
    old = _encounter(session, name)
    put_encounter(session, old, with_count(session.world, session.game.sheets, old, kind, count))


def snapshots(session: Session) -> list[SnapshotEntry]:
    return [SnapshotEntry(clean(named.label), named.taken) for named in session.store.folder.named()]


def about_snapshot(session: Session, entry: SnapshotEntry) -> str:
    folder = session.store.folder
    try:
        world = next(folder.read_save(each.path) for each in folder.named() if each.taken == entry.taken).world
    except (Refusal, StopIteration):
        return "This one cannot be read"
    view = FightView(session.games.grammar(world.rules).game, world, world, GM)
    people = [f"{row.title} {view.health(row.ids[0])[0]}" for row in view.rows]
    return f"{f'round {view.round}, ' * bool(view.round)}{view.clock}: {listed(people)}"


def count_in(session: Session, name: str, kind: str) -> int:
    return sum(each.count for each in _encounter(session, name).entrants if fold(each.name) == fold(kind))


def forecast_request(session: Session, name: str) -> StartForecast:
    return StartForecast(_encounter(session, name), "random")
