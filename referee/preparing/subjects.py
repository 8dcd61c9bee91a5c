"""What the forms are about, and what saving each one does: always one step of undo."""

from collections.abc import Callable, Sequence

from campaigns.files.campaign_file import CLOCK
from campaigns.sheets import roster, schema, values
from campaigns.sheets.encounters import build_encounter, by_name, encounter_table, entrant_raw, split_count
from campaigns.sheets.schema import Items, Leaf, Path, Problem, Raw, Table
from engine.events import Written
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import fold
from engine.world import PARTY, Encounter, Entrant
from referee.host import Host
from referee.language.vocabulary import keywords
from referee.preparing.forms import Draft, Subject
from referee.session import Session
from referee.wording.narrator import capitalized


def change(session: Session, did: str, do: Callable[[BaseScene], object]) -> None:
    def logged(scene: BaseScene) -> None:
        do(scene)
        scene.tell(Written("change", capitalized(did), audience="gm"))

    session.edit(did, logged)


def _stock(session: Session) -> dict[str, Sequence[str]]:
    sheets = session.game.sheets
    own = sheets.house_raw(session.world.house)
    return {key: list(dict.fromkeys(raw["name"] for raw in (*own[key], *sheets.stock[key]))) for key in sheets.gear}


def sheet_form(session: Session, who: int | None, start: Raw | None = None) -> Subject:
    """For that one, or for someone new who starts as `start`."""
    world, sheets = session.world, session.game.sheets
    person = world.people[who] if who else None

    def read(raw: Raw, problems: list[Problem]) -> Draft:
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

        derived: dict[Path, str] = {("side",): edited.side, **session.game.display.derived(edited, world.house)}
        return Draft(lambda: change(session, f"{'edit' if person else 'make'} {edited.name}", put), derived)

    raw = sheets.character_raw(roster.outside_the_fight(world, person), world.house) if person else start or {}
    return Subject(person.name if person else "New character", sheets.character, raw, read, _stock(session))


def _terms(entrant: Entrant, side: str, unit: str) -> str:
    terms = {
        f"×{entrant.count} {side}": True,
        "hidden": entrant.hidden,
        f"at {entrant.place or 0:g} {unit}": entrant.place is not None,
        f"cover {entrant.cover}%": entrant.cover,
        f"from round {entrant.round}": entrant.round > 1,
    }
    return ", ".join(text for text, holds in terms.items() if holds)


def encounter_form(session: Session, name: str | None) -> Subject:
    world, sheets = session.world, session.game.sheets
    encounter, people = roster.encounter_named(world, name) if name else None, by_name(world.people.values())
    names = list(dict.fromkeys([*(p.name for p in people.values() if not p.retired), *sheets.stock_names]))
    entrants = encounter_table(sheets).fields["with"]
    assert isinstance(entrants, Items)

    def entry(text: str) -> Raw:
        """`3 thug place 15 cover 50 hidden`."""
        terms: Raw = {}
        words = text.split()
        while len(words) > 1 and fold(" ".join(words)) not in people:
            if words[-1].lower() == "hidden":
                terms[words.pop().lower()] = True
            elif len(words) > 2 and words[-2].lower() in entrants.item.fields.keys() - {"name", "hidden"}:
                terms[words[-2].lower()], words = words[-1], words[:-2]
            else:
                break
        name, count = split_count(" ".join(words), people)
        match = keywords(*names).look_up(name.split(), whole=True) or keywords(*names).look_up([name.removesuffix("s")])
        name = next(iter(match.candidates)) if match and len(match.candidates) == 1 else name
        return {"name": name, **({"count": count} if count != 1 else {}), **terms}

    def absorb(raw: Raw, new: Raw) -> bool:
        """`Anna place 2`, or `party place 0`, gives terms to characters who are in the list already."""
        meant = fold(new["name"])
        characters = [key for key, person in people.items() if not person.template and meant in (key, person.side)]
        there = [each for each in raw.get("with", ()) if fold(str(each.get("name", ""))) in characters]
        for each in there:
            each.update(new, name=each["name"])
        return bool(there)

    adding = "A name, or a count and a kind, with any terms: 3 Thug place 15 hidden"
    fields = {**encounter_table(sheets).fields, "with": Items(adding, entrants.item, entry, entrants.most, False)}
    table = Table("", fields, {}, ("name",))

    def read(raw: Raw, problems: list[Problem]) -> Draft:
        edited = build_encounter(table.read(raw, (), problems), people, sheets, problems)
        if roster.encounter_named(world, edited.name) not in (None, encounter):
            problems.append(Problem(("name",), "there is an encounter of that name already"))
        asides: dict[Path, list[str]] = {}
        for entrant in edited.entrants:
            person = people.get(fold(entrant.name)) or sheets.stock_kind(entrant.name, world.house)
            side = entrant.side or (person.side if person else "")
            asides.setdefault(("with", fold(entrant.name)), []).append(_terms(entrant, side, sheets.unit))
        return Draft(lambda: put_encounter(session, encounter, edited), {p: "; ".join(t) for p, t in asides.items()})

    party = [person for person in world.cast() if person.side == PARTY and not (person.kind or person.dead)]
    raw: Raw = {"with": [{"name": person.name} for person in party]}
    if encounter:
        raw = {"name": encounter.name, "with": list(map(entrant_raw, encounter.entrants)), "notes": encounter.notes}
    return Subject(encounter.name if encounter else "New encounter", table, raw, read, {"with": names}, absorb)


def put_encounter(session: Session, old: Encounter | None, new: Encounter) -> None:
    change(session, f"prepare {new.name}", lambda scene: roster.put_encounter(scene, old, new))


def options_form(session: Session) -> Subject:
    world, sheets = session.world, session.game.sheets
    table = Table("", {"clock": CLOCK, "options": sheets.options, **sheets.gear}, required=("clock",))

    def read(raw: Raw, problems: list[Problem]) -> Draft:
        data = table.read(raw, (), problems)
        house = sheets.build_house(data, problems)
        return Draft(
            lambda: change(session, "change the options", lambda s: s.change_world(clock=data["clock"], house=house)),
            {("options", key): node.help for key, node in sheets.options.fields.items()},
        )

    raw = {"clock": str(world.clock), **sheets.house_raw(world.house)}
    return Subject("Options", table, raw, read, _stock(session))


def campaign_form(host: Host, make: Callable[[str, str], object]) -> Subject:
    """`make` is given the name and the game."""
    titles = host.games.titles
    fields: dict[str, schema.Node] = {
        "name": Leaf("What the campaign is called", lambda name: host.library.check_new_name(values.name(name))),
        "rules": schema.choice("The game that it is played by", titles),
    }
    table = Table("", fields, required=("name",))

    def read(raw: Raw, problems: list[Problem]) -> Draft:
        data = table.read(raw, (), problems)
        game = data.get("rules", next(iter(titles)))
        return Draft(lambda: make(data["name"], game), {}, {("rules",): ": ".join(titles[game])})

    return Subject("New campaign", table, {}, read)
