"""Encounters as a GM writes them, and the people that they call for."""

import re
from collections.abc import Iterable
from functools import cache

from msgspec.structs import asdict, replace

from campaigns.sheets import schema, values
from campaigns.sheets.schema import Items, Leaf, Problem, Raw, Table
from campaigns.sheets.sheet_format import BaseFormat, side_name
from engine import limits
from engine.refusal import Refusal
from engine.speech import say
from engine.text import fold, listed, plain_number, quoted, with_suggestion
from engine.world import FOES, PARTY, Arrival, BaseWorld, Encounter, Entrant, Person, Spot

_NO_ENTRANT = Entrant("")


def _spot(value: object) -> Spot:
    if isinstance(value, str) and re.match(r"\s*@?[A-Za-z]{1,2}\d", value):
        from campaigns.sheets.maps import hex_name  # A campaign with no map loads none of it.

        if name := hex_name(value):
            return name
    return values.number(value, -limits.PLACE, limits.PLACE)


def _map(value: object) -> str:
    from campaigns.sheets.maps import read_map

    return read_map(value)


def _check_place(place: Spot | None, ground: str) -> None:
    """Refuses a place that the encounter's map, or its line, does not have."""
    if isinstance(place, str) and not ground:
        raise Refusal(f"the place {place} is a hex, and the encounter has no map")
    if isinstance(place, str):
        from campaigns.sheets.maps import check_place

        check_place(ground, place)
    elif place is not None and ground:
        raise Refusal(f"on a map a place is a hex like D3, not {place:g}")


@cache
def encounter_table(sheets: BaseFormat) -> Table:
    """Returns the schema of an encounter."""
    cover = {"cover": schema.whole("The percent of them that is in cover", 0, 100)} if sheets.has_cover else {}
    entrant = Table(
        "Someone in the encounter",
        {
            "name": Leaf("A character, a template or a stock kind", values.name),
            "count": schema.whole("How many copies of a kind", 1, limits.COMBATANTS, "1"),
            "side": Leaf("Their side in this fight; their own unless told", side_name),
            "hidden": schema.flag("Starts hidden from the players' view"),
            "place": Leaf(f"Where they stand: on the fight's one line ({sheets.unit}), or a hex like D3", _spot),
            **cover,
            "round": schema.whole("The round in which they join by themselves", 1, 999, "1"),
        },
        {"navn": "name", "antal": "count", "skjult": "hidden", "plads": "place", "runde": "round", "dækning": "cover"},
        required=("name",),
    )
    entrants = Items(
        "A name, or a count and a kind: 3 Thug", entrant, lambda text: {"name": text}, limits.COMBATANTS, unique=False
    )
    return Table(
        "A prepared fight",
        {
            "name": Leaf("What you will type after start", values.name),
            "with": entrants,
            "notes": Leaf("Shown to you when the fight starts", values.text),
            "map": Leaf("The ground, with one character to a hex: # . + ' o ~", _map),
            "fog": schema.flag("Players see only what the party does on the map", "yes"),
        },
        {"navn": "name", "med": "with", "noter": "notes", "kort": "map", "kart": "map", "tåge": "fog", "tåke": "fog"},
        required=("name",),
    )


def by_name(people: Iterable[Person]) -> dict[str, Person]:
    """Returns the characters and templates by their folded names, without a fight's copies."""
    return {fold(person.name): person for person in people if not person.kind}


def build_encounter(data: Raw, roster: dict[str, Person], sheets: BaseFormat, problems: list[Problem]) -> Encounter:
    entrants: list[Entrant] = []
    seen: set[str] = set()
    ground = data.get("map", "")
    is_map_refused = any("map" in problem.path[-1:] for problem in problems)
    for position, entry in enumerate(data.get("with", [])):
        try:
            if "name" in entry:
                entrants.append(_entrant(entry, roster, sheets, seen))
                if not is_map_refused:
                    _check_place(entry.get("place"), ground)
        except Refusal as refusal:
            problems.append(Problem(("with", position), str(refusal)))
    if sum(entrant.count for entrant in entrants) > limits.COMBATANTS:
        problems.append(Problem(("with",), f"a fight holds at most {limits.COMBATANTS:,} combatants"))
    return Encounter(data.get("name", ""), tuple(entrants), data.get("notes", ""), ground, data.get("fog", True))


def split_count(text: str, roster: dict[str, Person]) -> tuple[str, int]:
    """Returns the name and the count in `3 Thug`, unless someone is really called that."""
    match = None if fold(text) in roster else re.fullmatch(r"(\d{1,9}) ?[x×]? (.+)", text, re.ASCII)
    return (match[2], int(match[1])) if match else (text, 1)


def _entrant(entry: Raw, roster: dict[str, Person], sheets: BaseFormat, seen: set[str]) -> Entrant:
    """Builds one entrant. `seen` gathers the characters so far, each of whom can come only once."""
    name, count = split_count(entry["name"], roster)
    count = values.whole(count, 1, limits.COMBATANTS) * entry.get("count", 1)
    if fold(name) not in {*roster, *map(fold, sheets.stock_names)} and count > 1:
        name = name.removesuffix("s")
    person = roster.get(fold(name))
    stock = {fold(kind): kind for kind in sheets.stock_names}
    known = person.name if person else stock.get(fold(name))
    if known is None:
        choices = [*(person.name for person in roster.values()), *sheets.stock_names]
        raise Refusal(with_suggestion(f"there is no character or kind {quoted(name)}", name, choices))
    if person and not person.template:
        if count > 1 or known in seen:
            raise Refusal(f"there is only one {known}; a template can come as many")
        seen.add(known)
    return Entrant(**{**entry, "name": known, "count": count})


def entrant_raw(entrant: Entrant) -> Raw:
    """Returns the entrant as a file has it, without the defaults."""
    raw = {key: value for key, value in asdict(entrant).items() if value != getattr(_NO_ENTRANT, key)}
    if isinstance(entrant.place, float):
        raw["place"] = plain_number(entrant.place)
    return raw


def entrant_text(entrant: Entrant) -> str:
    return f"{entrant.count} {entrant.name}" if entrant.count > 1 else entrant.name


def entrants_in_words(entrants: Iterable[Entrant]) -> str:
    """Lists them for a preview."""
    return listed(
        say("{count} {kind}", count=each.count, kind=each.name) if each.count > 1 else each.name for each in entrants
    )


def encounter_raw(encounter: Encounter) -> Raw:
    entries = [
        entrant_text(entrant) if entrant == Entrant(entrant.name[:50], entrant.count) else entrant_raw(entrant)
        for entrant in encounter.entrants
    ]
    raw: Raw = {"name": encounter.name, "with": entries}
    if encounter.notes:
        raw["notes"] = encounter.notes
    if not encounter.fog:
        raw["fog"] = False
    if encounter.map:
        raw["map"] = f"{encounter.map}\n"
    return raw


def arrivals(world: BaseWorld, sheets: BaseFormat, entrants: Iterable[Entrant]) -> list[Arrival[Person]]:
    """Returns those who come for the entrants. The dead and the retired stay away."""
    roster = by_name(world.people.values())
    result = []
    for entrant in entrants:
        person = roster.get(fold(entrant.name)) or sheets.stock_kind(entrant.name, world.house)
        if person is None:
            raise Refusal(f"{entrant.name} is no longer in the roster; type encounters to mend the encounter")
        if person.template:
            result.append(Arrival(person, entrant))
        elif not (person.dead or person.retired):
            result.append(Arrival(person, replace(entrant, count=1)))
    return result


def with_count(world: BaseWorld, sheets: BaseFormat, encounter: Encounter, kind: str, count: int) -> Encounter:
    """Returns the encounter with that many of the kind against the party, last, on the terms of the first such."""
    (arrival,) = arrivals(world, sheets, [Entrant(kind)])
    own_side = arrival.person.side
    against = [each for each in encounter.entrants if each.name == kind and (each.side or own_side) != PARTY]
    side = FOES if own_side == PARTY else ""
    entry = against[0] if against else Entrant(kind, side=side)
    others = [entrant for entrant in encounter.entrants if entrant not in against]
    return replace(encounter, entrants=(*others, replace(entry, count=count)))
