"""What the forms are about, and what saving each one does: always one step of undo."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from campaigns.files.campaign_file import CLOCK, new_world
from campaigns.library import Library
from campaigns.sheets import roster, schema, values
from campaigns.sheets.encounters import ENCOUNTER, build_encounter, by_name, entrant_raw, split_count
from campaigns.sheets.games import GAMES
from campaigns.sheets.schema import Items, Leaf, Path, Problem, Raw, Table
from engine.refusal import Refusal
from engine.scene import AnyScene
from engine.text import fold
from engine.world import PARTY, AnyWorld, Encounter, Person
from referee.language.vocabulary import keywords
from referee.preparing.forms import Subject
from referee.session import Session


def change(referee: Session, did: str, do: Callable[[AnyScene], object]) -> None:
    def logged(scene: AnyScene) -> None:
        do(scene)
        scene.note("told", text=did[0].upper() + did[1:])

    referee.timeline.edit(did, logged)


def _stock(referee: Session) -> dict[str, Any]:
    sheets = referee.game.sheets
    own = sheets.house_raw(referee.world.house)
    return {key: list(dict.fromkeys(raw["name"] for raw in (*own[key], *sheets.stock[key]))) for key in sheets.gear}


def sheet_form(referee: Session, person: Person | None, start: Raw | None = None) -> Subject:
    """For `person`, or for someone new who starts as `start`."""
    world, sheets = referee.world, referee.game.sheets

    def read(raw: Raw, problems: list[Problem]) -> Any:
        edited = sheets.read_character(raw, world.house, problems)
        try:
            roster.check_name_is_free(world, edited, person)
        except Refusal as refusal:
            problems.append(Problem(("name",), str(refusal)))
        return edited

    def save(edited: Person) -> None:
        if person:
            change(referee, f"edit {edited.name}", lambda scene: roster.replace_sheet(scene, person.id, edited, True))
        else:
            change(referee, f"make {edited.name}", lambda scene: roster.add_character(scene, edited))

    def derive(edited: Person) -> dict[Path, str]:
        return {("side",): edited.side, **referee.game.panes.derived(edited, world.house)}

    raw = sheets.character_raw(person, world.house) if person else start or {}
    return Subject(
        person.name if person else "New character", sheets.character, raw, read, save, derive, _stock(referee)
    )


def copy_of(referee: Session, person: Person) -> Raw:
    """Unhurt, and under a free name."""
    taken = {fold(other.name) for other in referee.world.people.values()}
    names = (f"{person.name[:50]} {suffix}" for suffix in ("copy", *(f"copy {n}" for n in range(2, len(taken) + 3))))
    raw = referee.game.sheets.character_raw(person, referee.world.house)
    return {
        **{key: value for key, value in raw.items() if key != "wounds"},
        "name": next(n for n in names if fold(n) not in taken),
    }


def flip(referee: Session, person: Person, key: str) -> None:
    """`key` is template or retired."""
    flipped = not getattr(person, key)
    edited = replace(person, template=flipped) if key == "template" else replace(person, retired=flipped)
    did = f"mark {person.name} as {'' if getattr(edited, key) else 'not '}{key}"
    change(referee, did, lambda scene: roster.replace_sheet(scene, person.id, edited, with_state=False))


def encounter_form(referee: Session, encounter: Encounter | None) -> Subject:
    world, sheets = referee.world, referee.game.sheets
    people = by_name(world.people.values())
    names = list(
        dict.fromkeys([*(person.name for person in people.values() if not person.retired), *sheets.stock_names])
    )
    entrants = ENCOUNTER.fields["with"]
    assert isinstance(entrants, Items)

    def entry(text: str) -> Raw:
        hidden = fold(text) not in people and text.lower().endswith(" hidden")
        name, count = split_count(text[: -len(" hidden")] if hidden else text, people)
        match = keywords(*names).look_up(name.split(), whole=True) or keywords(*names).look_up([name.removesuffix("s")])
        name = next(iter(match.candidates)) if match and len(match.candidates) == 1 else name
        return {"name": name, **({"count": count} if count != 1 else {}), **({"hidden": True} if hidden else {})}

    table = Table(
        "",
        {**ENCOUNTER.fields, "with": Items(entrants.help, entrants.item, entry, entrants.most, False)},
        {},
        ("name",),
    )

    def read(raw: Raw, problems: list[Problem]) -> Encounter:
        edited = build_encounter(table.read(raw, (), problems), people, sheets, problems)
        if roster.encounter_named(world, edited.name) not in (None, encounter):
            problems.append(Problem(("name",), "there is an encounter of that name already"))
        return edited

    def derive(edited: Encounter) -> dict[Path, str]:
        asides: dict[Path, list[str]] = {}
        for entrant in edited.entrants:
            person = people.get(fold(entrant.name)) or sheets.stock_kind(entrant.name, world.house)
            side = entrant.side or (person.side if person else "")
            asides.setdefault(("with", fold(entrant.name)), []).append(
                f"×{entrant.count} {side}" + ", hidden" * entrant.hidden
            )
        return {path: "; ".join(texts) for path, texts in asides.items()}

    def save(edited: Encounter) -> None:
        change(referee, f"prepare {edited.name}", lambda scene: roster.put_encounter(scene, encounter, edited))

    party = [
        {"name": person.name} for person in world.cast() if person.side == PARTY and not (person.kind or person.dead)
    ]
    raw: Raw = {"with": party}
    if encounter:
        raw = {
            "name": encounter.name,
            "with": [entrant_raw(each) for each in encounter.entrants],
            "notes": encounter.notes,
        }
    return Subject(encounter.name if encounter else "New encounter", table, raw, read, save, derive, {"with": names})


def options_form(referee: Session) -> Subject:
    world, sheets = referee.world, referee.game.sheets
    table = Table("", {"clock": CLOCK, "options": sheets.options, **sheets.gear}, required=("clock",))

    def read(raw: Raw, problems: list[Problem]) -> Raw:
        data = table.read(raw, (), problems)
        return {"clock": data.get("clock"), "house": sheets.build_house(data, problems)}

    def save(fields: Raw) -> None:
        change(referee, "change the options", lambda scene: scene.change_world(**fields))

    def derive(fields: Raw) -> dict[Path, str]:
        return {("options", key): node.help for key, node in sheets.options.fields.items()}

    raw = {"clock": str(world.clock), **sheets.house_raw(world.house)}
    return Subject("Options", table, raw, read, save, derive, _stock(referee))


def campaign_form(library: Library, make: Callable[[AnyWorld], object]) -> Subject:
    fields: dict[str, schema.Node] = {
        "name": Leaf("What the campaign is called", lambda name: library.check_new_name(values.name(name))),
        "rules": schema.choice("The game that it is played by", GAMES),
    }
    table = Table("", fields, required=("name",))

    def save(data: Raw) -> None:
        make(new_world(data["name"], data.get("rules", next(iter(GAMES)))))

    return Subject("New campaign", table, {}, lambda raw, problems: table.read(raw, (), problems), save)
