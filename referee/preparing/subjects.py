"""What the forms are about, and what saving each one does: always one step of undo."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from campaigns.files.campaign_file import CLOCK, language_key
from campaigns.sheets import own_rules, roster, schema, values
from campaigns.sheets.encounters import (
    build_encounter,
    by_name,
    encounter_raw,
    encounter_table,
    entrant_raw,
    split_count,
)
from campaigns.sheets.schema import Items, KeyPath, Leaf, Problem, Raw, Table
from campaigns.sheets.sheet_format import BaseFormat
from campaigns.translations.catalogs import names_of
from engine.events import Written
from engine.fight import places
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say
from engine.text import fold
from engine.world import ENGLISH, PARTY, Encounter, Entrant, Person
from referee.host import Host
from referee.language.vocabulary import keywords
from referee.preparing.forms import FormReading, Subject
from referee.session import Session
from referee.wording.lines import capitalized


def change(session: Session, did: str, do: Callable[[BaseScene], object]) -> None:
    """Makes a change as one step of undo, and logs it for the GM."""

    def logged(scene: BaseScene) -> None:
        do(scene)
        scene.tell(Written("change", capitalized(did), audience="gm"))

    session.edit(did, logged)


def _stock(session: Session) -> dict[str, Sequence[str]]:
    """Returns the names that Tab offers for each list of gear."""
    sheets = session.game.sheets
    own = sheets.house_raw(session.world.house)
    return {key: list(dict.fromkeys(raw["name"] for raw in (*own[key], *sheets.stock[key]))) for key in sheets.gear}


def sheet_form(session: Session, who: int | None, start: Raw | None = None) -> Subject:
    """Returns the form for someone's sheet, or for someone new who starts as `start`."""
    world = session.world
    sheets = session.game.sheets
    person = world.people[who] if who else None

    def read(raw: Raw, problems: list[Problem]) -> FormReading:
        edited = sheets.read_character(raw, world.house, problems)
        try:
            roster.check_name_is_free(world, edited, person)
        except Refusal as refusal:
            problems.append(Problem(("name",), str(refusal)))

        def put(scene: BaseScene) -> None:
            if person is None:
                roster.add_character(scene, sheets, edited)
            elif scene.people.get(person.id) != person:
                raise Refusal(
                    f"{person.name} has changed in play since this form was opened; leave it and open it again"
                )
            else:
                roster.replace_sheet(scene, sheets, person.id, edited, with_state=True)

        derived: dict[KeyPath, str] = {("side",): edited.side, **session.game.display.derived(edited, world.house)}
        did = say("edit {who}", who=edited.name) if person else say("make {who}", who=edited.name)
        return FormReading(lambda: change(session, did, put), derived)

    raw = sheets.character_raw(roster.outside_the_fight(world, person), world.house) if person else start or {}
    return Subject(person.name if person else "New character", sheets.character, raw, read, _stock(session))


def _terms(entrant: Entrant, side: str, unit: str) -> str:
    """Returns an entrant's count, side and other terms in words."""
    terms = {
        f"×{entrant.count} {side}": True,
        "hidden": entrant.hidden,
        f"at {entrant.place}": isinstance(entrant.place, str),
        f"at {places.spot_name(entrant.place or 0)} {unit}": isinstance(entrant.place, float),
        f"cover {entrant.cover}%": entrant.cover,
        f"from round {entrant.round}": entrant.round > 1,
    }
    return ", ".join(text for text, holds in terms.items() if holds)


def _typed_entrant(text: str, people: dict[str, Person], names: list[str], keys: Collection[str]) -> Raw:
    """Reads an entry like `3 thug place 15 cover 50 hidden`. `keys` are the terms that take a figure."""
    terms: Raw = {}
    words = text.split()
    while len(words) > 1 and fold(" ".join(words)) not in people:
        if words[-1].lower() == "hidden":
            words.pop()
            terms["hidden"] = True
        elif len(words) > 2 and words[-2].lower() in keys:
            *words, key, figure = words
            terms[key.lower()] = figure
        elif len(words) > 2 and words[-2].lower() == "at" and words[-1][-1].isdigit():  # As its row shows it.
            *words, _, terms["place"] = words
        else:
            break
    name, count = split_count(" ".join(words), people)
    known = keywords(*names)
    match = known.look_up(name.split(), whole=True) or known.look_up([name.removesuffix("s")])
    entry: Raw = {"name": name}
    if match and len(match.candidates) == 1:
        entry["name"] = next(iter(match.candidates))
    if count != 1:
        entry["count"] = count
    return entry | terms


def _give_terms(people: dict[str, Person], raw: Raw, new: Raw) -> bool:
    """Applies `Anna place 2` or `party place 0` to characters in the list already. Returns whether there were any."""
    meant = fold(new["name"])
    characters = [key for key, person in people.items() if not person.template and meant in (key, person.side)]
    there = [each for each in raw.get("with", ()) if fold(str(each.get("name", ""))) in characters]
    for each in there:
        each.update(new, name=each["name"])
    return bool(there)


def _encounter_form_table(sheets: BaseFormat, people: dict[str, Person], names: list[str]) -> Table:
    """Returns an encounter's schema, with a shorthand for entrants that takes their terms too."""
    fields = encounter_table(sheets).fields
    entrants = fields["with"]
    assert isinstance(entrants, Items)
    keys = entrants.item.fields.keys() - {"name", "hidden"}
    shorthand = partial(_typed_entrant, people=people, names=names, keys=keys)
    adding = "A name, or a count and a kind, with any terms: 3 Thug place 15 hidden"
    with_terms = Items(adding, entrants.item, shorthand, entrants.most, unique=False)
    return Table("", {**fields, "with": with_terms}, required=("name",))


def encounter_form(session: Session, name: str | None) -> Subject:
    """Returns the form for that encounter, or for a new one that starts with the party."""
    world = session.world
    sheets = session.game.sheets
    encounter = roster.encounter_named(world, name) if name else None
    people = by_name(world.people.values())
    active = [person.name for person in people.values() if not person.retired]
    names = list(dict.fromkeys([*active, *sheets.stock_names]))
    table = _encounter_form_table(sheets, people, names)

    def read(raw: Raw, problems: list[Problem]) -> FormReading:
        edited = build_encounter(table.read(raw, (), problems), people, sheets, problems)
        if roster.encounter_named(world, edited.name) not in (None, encounter):
            problems.append(Problem(("name",), "there is an encounter of that name already"))
        asides: dict[KeyPath, list[str]] = {}
        for entrant in edited.entrants:
            person = people.get(fold(entrant.name)) or sheets.stock_kind(entrant.name, world.house)
            side = entrant.side or (person.side if person else "")
            terms = asides.setdefault(("with", fold(entrant.name)), [])
            if own := roster.mistaken_for(world, entrant.name):
                terms.append(f"STOCK, not {own[0]}")
            terms.append(_terms(entrant, side, sheets.unit))
        derived = {path: "; ".join(terms) for path, terms in asides.items()}
        return FormReading(lambda: put_encounter(session, encounter, edited), derived)

    party = [person for person in world.cast() if person.side == PARTY and not (person.kind or person.dead)]
    raw: Raw = {"with": [{"name": person.name} for person in party]}
    if encounter:
        entrants = list(map(entrant_raw, encounter.entrants))
        raw = {**encounter_raw(encounter), "with": entrants, "notes": encounter.notes}
    title = encounter.name if encounter else "New encounter"
    return Subject(title, table, raw, read, offers={"with": names}, absorb=partial(_give_terms, people))


def names_of_the_party(session: Session) -> set[str]:
    return {person.name for person in session.world.people.values() if person.side == PARTY}


def put_encounter(session: Session, old: Encounter | None, new: Encounter) -> None:
    change(session, say("prepare {encounter}", encounter=new.name), lambda scene: roster.put_encounter(scene, old, new))


def options_form(session: Session) -> Subject:
    world = session.world
    sheets = session.game.sheets
    fields = {
        "language": language_key(),
        "clock": CLOCK,
        "options": sheets.options,
        **sheets.gear,
        **own_rules.schema_of(sheets),
    }
    table = Table("", fields, required=("clock",))

    def read(raw: Raw, problems: list[Problem]) -> FormReading:
        data = table.read(raw, (), problems)
        house = sheets.build_house(data, problems)

        def put(scene: BaseScene) -> None:
            effects = own_rules.effects_of(data)
            scene.change_world(clock=data["clock"], house=house, effects=effects, tables=own_rules.tables_of(data))
            scene.change_world(language=data.get("language", ENGLISH))
            for person in list(scene.people.values()):
                scene.change(person.id, sheet=sheets.under_house_rules(person, house).sheet)

        helps: dict[KeyPath, str] = {("options", key): node.help for key, node in sheets.options.fields.items()}
        return FormReading(lambda: change(session, say("change the options"), put), helps)

    raw = {
        "clock": str(world.clock),
        "language": world.language,
        **sheets.house_raw(world.house),
        **own_rules.raw_of(world, rows_as_text=True),
    }
    return Subject("Options", table, raw, read, _stock(session), first=("clock",))


def campaign_form(host: Host, make: Callable[[str, str, str], object]) -> Subject:
    """Returns the form for a new campaign. `make` is given the name, the game and the language."""
    titles = host.games.titles
    fields: dict[str, schema.Node] = {
        "language": language_key(host.usual_language),
        "name": Leaf("What the campaign is called", lambda name: host.library.check_new_name(values.name(name))),
        "rules": schema.choice("The game that it is played by", titles),
    }
    table = Table("", fields, required=("name",))

    def read(raw: Raw, problems: list[Problem]) -> FormReading:
        data = table.read(raw, (), problems)
        game = data.get("rules", next(iter(titles)))
        language = data.get("language", host.usual_language)
        remarks: dict[KeyPath, str] = {("rules",): ": ".join(titles[game]), ("language",): names_of(language)[0]}
        return FormReading(lambda: make(data["name"], game, language), {}, remarks)

    return Subject("New campaign", table, {}, read, first=("name",))
