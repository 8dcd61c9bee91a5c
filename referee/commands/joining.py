"""Commands that bring people into a fight or the campaign, place them, and take them out."""

from collections.abc import Iterator

from campaigns.sheets import one_liners, roster
from campaigns.sheets.encounters import arrivals, by_name, entrant_text
from campaigns.sheets.schema import Problem, told
from campaigns.sheets.sheet_format import BaseFormat, side_name
from engine import limits
from engine.events import Moved, Written
from engine.fight import holds, lifecycle, places
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import fold, listed, nearest, quoted
from engine.value import Value
from engine.world import FOES, BaseWorld, Encounter, Entrant, Person
from referee.action import Action
from referee.game import Game
from referee.language.amounts import read_place
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.language.names import names_of
from referee.language.vocabulary import Vocabulary


class Add(Action, frozen=True):
    entrants: tuple[Entrant, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        if not (coming := arrivals(scene.world, game.sheets, self.entrants)):
            raise Refusal(f"{self.entrants[0].name} is dead or retired")
        if scene.world.fight:
            lifecycle.join(scene, game.rules, coming)
        else:
            lifecycle.start(scene, game.rules, Encounter(""), coming)


def _from_figures(sheets: BaseFormat, house: Value, name: str, text: str, template: bool) -> tuple[Person, list[str]]:
    found = sheets.read_figures(text, house)
    problems: list[Problem] = []
    person = sheets.read_character({"side": FOES, **found.raw, "name": name, "template": template}, house, problems)
    if errors := told(problems, None):
        raise Refusal(errors[0])
    return person, found.notices


class Make(Action, frozen=True):
    """A character from figures in one line; or with `entrant` a new kind, of which copies join."""

    name: str
    figures: str
    entrant: Entrant | None = None

    def run(self, scene: BaseScene, game: Game) -> None:
        sheets = game.sheets
        person, notices = _from_figures(sheets, scene.world.house, self.name, self.figures, bool(self.entrant))
        roster.add_character(scene, sheets, person)
        for line in (
            f"New {'kind' if self.entrant else 'character'} {person.name}: {sheets.outline(person)}",
            *notices,
        ):
            scene.tell(Written("change", line, audience="gm"))
        if self.entrant:
            Add((self.entrant,)).run(scene, game)


def _add(call: BaseCall) -> Order:
    words, sheets = call.words, call.game.sheets
    start, count = words.at, _count(call)
    name, figures = one_liners.split_name(sheets, words.line[words.position :])
    lead = "Add" if call.world.fight else "Start a fight with"
    if figures:
        words.rest()
        hidden = figures.lower().split()[-1:] == ["hidden"]
        figures = figures.rstrip()[: -len("hidden")] if hidden else figures
        kind, _ = _from_figures(sheets, call.world.house, name.strip('"“” '), figures, template=True)
        entrant = Entrant(kind.name, count, hidden=hidden)
        return Order(Make(kind.name, figures, entrant), f"{lead} {entrant_text(entrant)}: {sheets.outline(kind)}")
    words.at = start
    entrants = list(_entrants(call))
    while words.comma():
        entrants += _entrants(call)
    return Order(Add(tuple(entrants)), f"{lead} {listed(map(entrant_text, entrants))}")


def _count(call: BaseCall) -> int:
    words = call.words
    counting = words.word.isascii() and words.word.isdigit() and not words.quoted
    return words.number("how many", 1, limits.COMBATANTS) if counting else 1


def _entrants(call: BaseCall) -> Iterator[Entrant]:
    words, count, sheets, fighting = call.words, _count(call), call.game.sheets, call.world.combatants
    known = by_name(person for person in call.world.people.values() if person.id > 0 and not person.retired)
    choices: dict[str, tuple[str, tuple[str, ...]]] = {key: (p.name, (p.name,)) for key, p in known.items()}
    bench = [person for person in known.values() if not (person.template or person.id in fighting or person.dead)]
    for side in dict.fromkeys(person.side for person in bench):
        choices.setdefault(fold(side), (side, tuple(person.name for person in bench if person.side == side)))
    for kind in sheets.stock_names:
        choices.setdefault(fold(kind), (kind, (kind,)))
    plurals = [(f"{name}s", names) for name, names in choices.values() if fold(f"{name}s") not in choices]
    vocabulary = Vocabulary(choices.values(), plurals)
    if not (words.done or vocabulary.look_up(words.word.split())):
        near = nearest(words.word, [name for name, _ in choices.values()])
        own = f"; did you mean {near}?" if near else f". For a new kind, give figures: {sheets.one_line_example}"
        raise Refusal(f"{quoted(words.word)} is not a character or kind{own}")
    outside = [name for key, (name, _) in choices.items() if key not in known or known[key].id not in fighting]
    names = words.need(vocabulary, "who joins", name=True, offer=outside)
    side, hidden, place, cover = "", False, None, 0
    while option := words.option("side", "hidden", "place", *["cover"] * sheets.has_cover):
        if option == "side":
            side = side_name(words.advance() or words.rest("a side, such as party or foes"))
        elif option == "place":
            place = read_place(words)
        elif option == "cover":
            cover = words.number("the percent in cover", 0, 100)
        hidden |= option == "hidden"
    for name in names:
        if count > 1 and fold(name) in known and not known[fold(name)].template:
            raise Refusal(f"There is only one {name}; a template or a stock kind can come as many")
        yield Entrant(name, count, side, hidden, place, cover)


def _meet(call: BaseCall) -> Order:
    sheets = call.game.sheets
    example = sheets.one_line_example.replace("add", "meet", 1)
    name, figures = one_liners.split_name(sheets, call.words.rest(f"a name and figures, like {example}"))
    if not figures.strip():
        raise call.words.missing(f"figures after the name, like {example}")
    person, _ = _from_figures(sheets, call.world.house, name.strip('"“” '), figures, template=False)
    return Order(Make(person.name, figures), f"Make {person.name}, with no fight: {sheets.outline(person)}")


class Remove(Action, frozen=True):
    people: tuple[int, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        lifecycle.remove(scene, game.rules, self.people)


def _remove(call: BaseCall) -> Order:
    return Order(Remove(ids(call.actors)), f"Take {call.who} out of the fight")


class Put(Action, frozen=True):
    people: tuple[int, ...]
    place: float

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            places.put(scene, who, self.place)
            scene.tell(Moved(who, self.place))
        for hold in scene.fight.holds:
            if places.is_out_of_reach(scene.world, hold.holder, hold.held):
                holds.let_go(scene, hold.holder)


def _place(call: BaseCall) -> Order:
    place = read_place(call.words)
    return Order(Put(ids(call.actors), place), f"{call.who}: at {place:g} {call.game.sheets.unit} on the line")


class Surrender(Action, frozen=True):
    people: tuple[int, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            lifecycle.surrender(scene, who)
            game.rules.stop_attacking(scene, who)

    def owners(self) -> tuple[int, ...]:
        return self.people


def _surrender(call: BaseCall) -> Order:
    people = call.standing()
    return Order(Surrender(ids(people)), f"{names_of(people)}: out of the order, and nobody's target")


class Spare(Action, frozen=True):
    people: tuple[int, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            lifecycle.spare(scene, who)


def _spare(call: BaseCall) -> Order:
    people = call.those(lambda person: person.kind, "spare is for copies of a kind; the campaign keeps {} anyway")
    return Order(Spare(ids(people)), f"Keep {names_of(people)} in the campaign, wounds and all")


class LetGo(Action, frozen=True):
    people: tuple[int, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            holds.let_go(scene, who)

    def owners(self) -> tuple[int, ...]:
        return self.people


def _release(call: BaseCall) -> Order:
    world: BaseWorld = call.world
    people = call.those(lambda person: holds.held_by(world, person.id), "{} holds nobody")
    held = [world.people[who] for person in people for who in holds.held_by(world, person.id)]
    return Order(LetGo(ids(people)), f"{names_of(people)}: let go of {names_of(held)}, at no cost")


COMMANDS = section(
    "Who takes part",
    Command(
        "add [N] NAME [side SIDE] [hidden] [place N]",
        "Bring in characters, a side or stock kinds, with commas between; figures after a new name make a new kind",
        "add 2 {kind}",
        _add,
    ),
    Command("WHO remove", "Take out of the fight", "{foe} remove", _remove, "fight"),
    Command("WHO place N", "Put on the line, from which all distances follow", "{foe} place 15", _place, "fight", True),
    Command("WHO release", "Let go of whoever they hold", "{hero} release", _release, "fight", True, players=True),
    Command(
        "WHO surrender",
        "Give up: no more turns, and no longer a target",
        "{foe} surrender",
        _surrender,
        "fight",
        True,
        True,
    ),
    Command(
        "WHO spare",
        "Keep a copy as a character, with its wounds; also after end, until the next start",
        "{kind} spare",
        _spare,
        yields=True,
        outsiders="survivors",
    ),
    Command("meet NAME FIGURES", "Make a character without a fight", "meet Witness {figure} 4", _meet, yields=True),
)
