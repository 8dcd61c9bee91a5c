"""Commands that only look: the arithmetic, sheets, notes, odds, forecasts and help."""

from functools import partial

from engine.fight.playout import TARGETING
from engine.refusal import Refusal
from engine.speech import called, say, sayable, term
from engine.text import fold, listed
from engine.world import BaseWorld, Person
from referee import requests
from referee.action import Action
from referee.commands.fight import encounters_of
from referee.commands.mix_ups import mix_ups
from referee.commands.plain_requests import bare
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.language.vocabulary import Vocabulary, keywords
from referee.wording.effects import effect_in_words
from referee.wording.lines import Line
from referee.wording.people import names_of, notes_of
from referee.wording.reading import Reading

_MOST_LINES_OF_NOTES = 5


def _help(call: BaseCall) -> Order:
    call.words.look(keywords(*call.game.topics))
    if topic := call.words.rest():
        return Order(requests.Help(topic), say("Help on {topic}", topic=topic))
    return Order(requests.Help(), say("Keys and commands; help WORD gives a rule in brief"))


def _find(call: BaseCall) -> Order:
    text = call.words.rest(say("what to look for in the log"))
    return Order(requests.Find(text), say("Search the log for {text}", text=text))


def _odds(call: BaseCall) -> Order:
    supposed = call.parse_rest()
    action = supposed.what
    if not isinstance(action, Action):
        raise Refusal(say("odds takes an attack or a check"))
    outlook = partial(action.outlook, call.world, blind=not call.sender.seat.is_gm)
    return Order(requests.ShowOdds(supposed.preview, outlook, action.owners()), supposed.preview)


def _forecast(call: BaseCall) -> Order:
    words = call.words
    encounters = encounters_of(call.world)
    is_named = words.look(encounters) and (words.quoted or words.word.lower() not in TARGETING)
    encounter = None
    if is_named or call.world.fight is None:
        encounter = words.need(encounters, sayable("an encounter"), name=True)
    request = requests.StartForecast(encounter, words.option(*TARGETING) or "random")
    if encounter is None:
        return Order(request, say("Forecast this fight"))
    return Order(
        request,
        ". ".join([say("Forecast {encounter}", encounter=encounter.name), *mix_ups(call.world, encounter.entrants)]),
    )


def kinds_of(world: BaseWorld, stock: list[str]) -> Vocabulary[str]:
    """Returns the names of the stock kinds and the campaign's own, which can be typed in the plural too."""
    templates = [person.name for person in world.people.values() if person.template and not person.retired]
    names = {fold(name): name for name in (*stock, *templates)}
    plurals = [(f"{name}s", name) for name in names.values() if fold(f"{name}s") not in names]
    return Vocabulary([(name, name) for name in names.values()], plurals)


def _balance(call: BaseCall) -> Order:
    encounter = call.words.need(encounters_of(call.world), sayable("an encounter"), name=True)
    kind = call.words.need(
        kinds_of(call.world, call.game.sheets.stock_names), sayable("a template or a stock kind"), name=True
    )
    request = requests.StartForecast(encounter, call.words.option(*TARGETING) or "random", kind)
    return Order(request, say("Chart {encounter} with 1, 2, 3… of {kind}", encounter=encounter.name, kind=kind))


def _recap(call: BaseCall) -> Order:
    everything = bool(call.words.option("all"))
    if everything:
        preview = say("Write a recap for the players of the whole campaign")
    else:
        preview = say("Write a recap for the players of what has happened since the last one")
    return Order(requests.Recap(everything), preview)


def _why(call: BaseCall) -> Order:
    words = call.words
    if words.word.isdigit():
        line = words.number(sayable("a line of the last story"), 1, 9_999)
        return Order(requests.Why(line=line), say("The arithmetic of line {line} of the last story", line=line))
    if words.done:
        call.names.look(words)
        return Order(requests.Why(), say("The arithmetic of the last step; add a name or a line's number for less"))
    people, _ = call.names.people(words, sayable("a name or a line's number"))
    return Order(
        requests.Why(ids(people)), say("The arithmetic of the last that happened to {who}", who=names_of(people))
    )


def _log(call: BaseCall) -> Order:
    if call.words.need(keywords("full", "story"), sayable("how to show the log")) == "full":
        return Order(requests.SetLog(full=True), say("Show all the arithmetic in the log"))
    return Order(requests.SetLog(full=False), say("Show the story in the log"))


def _overview(world: BaseWorld, people: list[Person]) -> list[Line]:
    """Returns the notes on several people. Long ones, such as an imported sheet brings, are only pointed to."""
    long_noted = [person for person in people if person.notes.count("\n") >= _MOST_LINES_OF_NOTES]
    lines = notes_of(world, [person for person in people if person not in long_noted], of_the_fight=False)
    if names := dict.fromkeys(person.kind or person.name for person in long_noted):
        lines.append(
            [(say("Longer notes, which notes NAME shows: {names}", names=listed(names, most=len(names))), "dim")]
        )
    return lines


def _notes(call: BaseCall) -> Order:
    world = call.world
    call.names.look(call.words)
    people = call.actors
    if not (people or call.words.done):
        people, _ = call.names.people(call.words, sayable("a name"))
    if people:
        whose = names_of(people)
        lines = notes_of(world, people, of_the_fight=False)
    elif world.fight:
        whose = say("this fight")
        lines = notes_of(world, [], of_the_fight=True) + _overview(world, world.fighters() or world.cast())
    else:
        whose = say("the campaign")
        noted = [encounter for encounter in world.encounters if encounter.notes]
        lines = [[(f"{each.name}: ", "strong"), (each.notes.replace("\n", " "), "")] for each in noted]
        lines += _overview(world, world.cast())
    none: Line = [(say("None; a sheet and an encounter each have a field for them."), "dim")]
    reading = Reading(say("Notes: {text}", text=called(whose)), lines or [none])
    return Order(requests.Show(lambda: reading), say("Your notes on {whose}", whose=whose))


def _sheet(call: BaseCall) -> Order:
    person = call.actors[0]
    if not call.sender.seat.knows_figures_of(person):
        raise Refusal(say("Only the GM knows the sheet of {who}", who=person.name))

    def reading() -> Reading:
        display = call.game.display
        wounds: Line = [(display.wounds_in_words(call.world, person), "")]
        notes = notes_of(call.world, [person], of_the_fight=False)
        effects: list[Line] = [
            [(f"{term(name)}: ", "warn"), (effect_in_words(effect), "")]
            for name, effect in person.effects.items()
            if effect_in_words(effect)
        ]
        return Reading(called(person.name), [*display.sheet(call.world, person), wounds, *effects, *notes])

    return Order(requests.Show(reading), say("Show the sheet of {who}", who=person.name))


COMMANDS = section(
    sayable("Looking"),
    Command("why [WHO|LINE]", "The arithmetic behind the last story, or a part of it", "why {hero}", _why, since=2),
    Command("log full|story", "Keep the arithmetic open in the log, or not", "log full", _log, since=2),
    Command("WHO sheet", sayable("Show a sheet"), "{hero} sheet", _sheet, since=2, players=True, outsiders="kinds"),
    Command("[WHO] notes", "Your notes on the encounter, or on someone", "notes", _notes, since=2, outsiders="kinds"),
    Command(
        "odds COMMAND",
        sayable("The exact chances of an attack or a check"),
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
        since=2,
    ),
    Command("find TEXT", sayable("Search the log"), "find {hero}", _find, players=True),
    Command(
        "help [WORD]",
        sayable("Keys and commands, or one command or rule in brief"),
        "help {topic}",
        _help,
        players=True,
    ),
    Command("recap [all]", "Write a recap to post to the players, and say where", "recap", _recap),
    bare("state", sayable("Tell how things stand"), requests.ShowState(), players=True),
    bare("quit", sayable("Leave; everything is saved already"), requests.Quit(), players=True),
)
