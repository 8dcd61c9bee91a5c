"""Commands that only look: the arithmetic, sheets, notes, odds, forecasts and help."""

from engine.fight.playout import TARGETING
from engine.refusal import Refusal
from engine.text import fold
from engine.world import PARTY, BaseWorld, Person
from referee import requests
from referee.action import Action
from referee.commands.fight import encounters_of
from referee.commands.plain_requests import bare
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.language.names import names_of
from referee.language.vocabulary import Vocabulary, keywords
from referee.wording.lines import Line
from referee.wording.reading import Reading


def _help(call: BaseCall) -> Order:
    call.words.look(keywords(*call.game.topics))
    topic = call.words.rest()
    return Order(
        requests.Help(topic), f"Help on {topic}" if topic else "Keys and commands; help WORD gives a rule in brief"
    )


def _find(call: BaseCall) -> Order:
    text = call.words.rest("what to look for in the log")
    return Order(requests.Find(text), f"Search the log for {text}")


def _odds(call: BaseCall) -> Order:
    action, preview, *_ = call.parse_rest()
    if not isinstance(action, Action):
        raise Refusal("odds takes an attack or a check")
    world, blind = call.world, not call.sender.seat.is_gm
    return Order(requests.ShowOdds(preview, lambda: action.outlook(world, blind), action.owners()), preview)


def _forecast(call: BaseCall) -> Order:
    words, world = call.words, call.world
    encounters = encounters_of(world)
    named = words.look(encounters) and (words.quoted or words.word.lower() not in TARGETING)
    encounter = words.need(encounters, "an encounter", name=True) if named or not world.fight else None
    request = requests.StartForecast(encounter, words.option(*TARGETING) or "random")
    return Order(request, f"Forecast {encounter.name if encounter else 'this fight'}")


def kinds_of(world: BaseWorld, stock: list[str]) -> Vocabulary[str]:
    templates = [person.name for person in world.people.values() if person.template and not person.retired]
    names = {fold(name): name for name in (*stock, *templates)}
    return Vocabulary(
        [(n, n) for n in names.values()], [(f"{n}s", n) for n in names.values() if fold(f"{n}s") not in names]
    )


def _balance(call: BaseCall) -> Order:
    encounter = call.words.need(encounters_of(call.world), "an encounter", name=True)
    kind = call.words.need(kinds_of(call.world, call.game.sheets.stock_names), "a template or a stock kind", name=True)
    request = requests.StartForecast(encounter, call.words.option(*TARGETING) or "random", kind)
    return Order(request, f"Chart {encounter.name} with 1, 2, 3… of {kind}")


def _recap(call: BaseCall) -> Order:
    everything = bool(call.words.option("all"))
    span = "the whole campaign" if everything else "what has happened since the last one"
    return Order(requests.Recap(everything), f"Write a recap for the players of {span}")


def _why(call: BaseCall) -> Order:
    words = call.words
    if words.word.isdigit():
        line = words.number("a line of the last story", 1, 9_999)
        return Order(requests.Why(line=line), f"The arithmetic of line {line} of the last story")
    if words.done:
        call.names.look(words)
        return Order(requests.Why(), "The arithmetic of the last step; add a name or a line's number for less")
    people, _ = call.names.people(words, "a name or a line's number")
    return Order(requests.Why(ids(people)), f"The arithmetic of the last that happened to {names_of(people)}")


def _log(call: BaseCall) -> Order:
    full = call.words.need(keywords("full", "story"), "how to show the log") == "full"
    return Order(requests.SetLog(full), "Show all the arithmetic in the log" if full else "Show the story in the log")


def notes_of(world: BaseWorld, people: list[Person], of_the_fight: bool) -> list[Line]:
    titled = [(world.fight.name, world.fight.notes)] if world.fight and of_the_fight else []
    titled += dict.fromkeys((person.kind or person.name, person.notes) for person in people)
    lines: list[Line] = []
    for title, notes in titled:
        for index, text in enumerate(notes.split("\n") if notes else ()):
            lines.append([(f"{title}: " * (not index), "strong"), (text, "")])
    return lines


def _notes(call: BaseCall) -> Order:
    words, world = call.words, call.world
    call.names.look(words)
    people = call.actors or ([] if words.done else call.names.people(words, "a name")[0])
    if not people and not world.fight:
        prepared: list[Line] = [
            [(f"{e.name}: ", "strong"), (e.notes.replace("\n", " "), "")] for e in world.encounters if e.notes
        ]
    else:
        prepared = []
    lines = prepared + notes_of(world, people or world.fighters() or world.cast(), of_the_fight=not people)
    whose = names_of(people) or ("this fight" if world.fight else "the campaign")
    reading = Reading(
        f"Notes: {whose}", lines or [[("None; a sheet and an encounter each have a field for them.", "dim")]]
    )
    return Order(requests.Show(lambda: reading), f"Your notes on {whose}")


def _sheet(call: BaseCall) -> Order:
    person, world, seat = call.actors[0], call.world, call.sender.seat
    if not (seat.is_gm or person.side == PARTY or person.id in seat.characters):
        raise Refusal(f"Only the GM knows the sheet of {person.name}")

    def reading() -> Reading:
        wounds: Line = [(call.game.display.wounds_in_words(world, person), "")]
        return Reading(
            person.name, [*call.game.display.sheet(world, person), wounds, *notes_of(world, [person], False)]
        )

    return Order(requests.Show(reading), f"Show the sheet of {person.name}")


COMMANDS = section(
    "Looking",
    Command("why [WHO|LINE]", "The arithmetic behind the last story, or a part of it", "why {hero}", _why, yields=True),
    Command("log full|story", "Keep the arithmetic open in the log, or not", "log full", _log, yields=True),
    Command("WHO sheet", "Show a sheet", "{hero} sheet", _sheet, yields=True, players=True, outsiders="kinds"),
    Command(
        "[WHO] notes", "Your notes on the encounter, or on someone", "notes", _notes, yields=True, outsiders="kinds"
    ),
    Command(
        "odds COMMAND",
        "The exact chances of an attack or a check",
        "odds {hero} {attack} {foe}",
        _odds,
        players=True,
        outsiders="kinds",
    ),
    Command(
        "forecast [ENCOUNTER] [random|weakest|first]",
        "Play an encounter, or this fight from here, many times",
        "forecast {encounter}",
        _forecast,
    ),
    Command(
        "balance ENCOUNTER KIND",
        "Chart how many of a kind the party can take",
        "balance {encounter} {kind}",
        _balance,
        yields=True,
    ),
    Command("find TEXT", "Search the log", "find {hero}", _find, players=True),
    Command("help [WORD]", "Keys and commands, or one command or rule in brief", "help {topic}", _help, players=True),
    Command("recap [all]", "Write a recap to post to the players, and say where", "recap", _recap),
    bare("state", "Tell how things stand", requests.ShowState(), players=True),
    bare("quit", "Leave; everything is saved already", requests.Quit(), players=True),
)
