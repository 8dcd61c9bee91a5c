"""Commands that bring people into a fight or into the campaign."""

from typing import NamedTuple

from msgspec.structs import replace

from campaigns.sheets import one_liners, roster
from campaigns.sheets.encounters import arrivals, by_name, entrant_text
from campaigns.sheets.schema import Problem, told
from campaigns.sheets.sheet_format import BaseFormat, side_name
from engine import limits
from engine.events import noted_change
from engine.fight import lifecycle, places
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import fold, listed, nearest, quoted
from engine.value import Value
from engine.world import FOES, Encounter, Entrant, Person
from referee.action import Action
from referee.commands.mix_ups import mix_ups, warn_of_mix_ups
from referee.game import Game
from referee.language.amounts import read_spot
from referee.language.command import BaseCall, Command, Order
from referee.language.reader import Reader
from referee.language.vocabulary import Vocabulary


class Add(Action, frozen=True):
    """Brings people into the running fight, or starts one with them."""

    entrants: tuple[Entrant, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        coming = arrivals(scene.world, game.sheets, self.entrants)
        if not coming:
            raise Refusal(f"{self.entrants[0].name} is dead or retired")
        if scene.world.fight:
            lifecycle.join(scene, game.rules, coming)
        else:
            lifecycle.start(scene, game.rules, Encounter(""), coming)
        warn_of_mix_ups(scene, self.entrants)


def _from_figures(sheets: BaseFormat, house: Value, name: str, text: str, template: bool) -> tuple[Person, list[str]]:
    """Returns a foe made from figures in one line, with what there is to say of how they were read."""
    found = sheets.read_figures(text, house)
    problems: list[Problem] = []
    raw = {"side": FOES, **found.raw, "name": name.strip('"“” '), "template": template}
    person = sheets.read_character(raw, house, problems)
    if errors := told(problems, None):
        raise Refusal(errors[0])
    return person, found.notices


class Make(Action, frozen=True):
    """Makes a character from figures in one line. With `entrant` it makes a kind, of which copies join."""

    name: str
    figures: str
    entrant: Entrant | None = None

    def run(self, scene: BaseScene, game: Game) -> None:
        is_kind = self.entrant is not None
        person, notices = _from_figures(game.sheets, scene.world.house, self.name, self.figures, template=is_kind)
        roster.add_character(scene, game.sheets, person)
        sort = "kind" if is_kind else "character"
        for line in (f"New {sort} {person.name}: {game.sheets.outline(person)}", *notices):
            scene.tell(noted_change(line))
        if self.entrant:
            Add((self.entrant,)).run(scene, game)


def _add(call: BaseCall) -> Order:
    words = call.words
    start = words.at
    lead = "Add" if call.world.fight else "Start a fight with"
    count = _count(words)
    name, figures = one_liners.split_name(call.game.sheets, words.line[words.position :])
    if figures:
        words.rest()
        return _add_a_new_kind(call, lead, count, name, figures)
    words.at = start
    entrants = _entrants(call)
    while words.comma():
        entrants += _entrants(call)
    preview = f"{lead} {listed(map(entrant_text, entrants))}"
    return Order(Add(tuple(entrants)), ". ".join([preview, *mix_ups(call.world, entrants)]))


def _add_a_new_kind(call: BaseCall, lead: str, count: int, name: str, figures: str) -> Order:
    sheets = call.game.sheets
    hidden = figures.lower().split()[-1:] == ["hidden"]
    if hidden:
        figures = figures.rstrip()[: -len("hidden")]
    kind, _ = _from_figures(sheets, call.world.house, name, figures, template=True)
    entrant = Entrant(kind.name, count, hidden=hidden)
    return Order(Make(kind.name, figures, entrant), f"{lead} {entrant_text(entrant)}: {sheets.outline(kind)}")


def _count(words: Reader) -> int:
    """Reads how many, if a number comes next."""
    if words.word.isascii() and words.word.isdigit() and not words.quoted:
        return words.number("how many", 1, limits.COMBATANTS)
    return 1


class _Addable(NamedTuple):
    """A name that can follow `add`, with the characters or the kind that it stands for."""

    name: str
    members: tuple[str, ...]


def _addable(call: BaseCall, known: dict[str, Person]) -> dict[str, _Addable]:
    """Returns the campaign's people, the sides of those outside the fight, and the stock, by folded name."""
    addable = {key: _Addable(person.name, (person.name,)) for key, person in known.items()}
    characters = [person for person in known.values() if not (person.template or person.dead)]
    bench = [person for person in characters if person.id not in call.world.combatants]
    for side in dict.fromkeys(person.side for person in bench):
        members = tuple(person.name for person in bench if person.side == side)
        addable.setdefault(fold(side), _Addable(side, members))
    for kind in call.game.sheets.stock_names:
        addable.setdefault(fold(kind), _Addable(kind, (kind,)))
    return addable


def _who_joins(call: BaseCall, known: dict[str, Person]) -> tuple[str, ...]:
    words = call.words
    addable = _addable(call, known)
    plurals = [(f"{name}s", members) for name, members in addable.values() if fold(f"{name}s") not in addable]
    vocabulary = Vocabulary(addable.values(), plurals)
    if not (words.done or vocabulary.look_up(words.word.split())):
        unknown = f"{quoted(words.word)} is not a character or kind"
        if near := nearest(words.word, [each.name for each in addable.values()]):
            raise Refusal(f"{unknown}; did you mean {near}?")
        raise Refusal(f"{unknown}. For a new kind, give figures: {call.game.sheets.one_line_example}")
    fighting = {key for key, person in known.items() if person.id in call.world.combatants}
    outside = [each.name for key, each in addable.items() if key not in fighting]
    return words.need(vocabulary, "who joins", name=True, offer=outside)


def _terms(call: BaseCall, entrant: Entrant) -> Entrant:
    """Reads the terms on which someone joins."""
    words = call.words
    options = ["side", "hidden", "place"]
    if call.game.sheets.has_cover:
        options.append("cover")
    while option := words.option(*options):
        match option:
            case "side":
                side = words.advance() or words.rest("a side, such as party or foes")
                entrant = replace(entrant, side=side_name(side))
            case "hidden":
                entrant = replace(entrant, hidden=True)
            case "place":
                place = read_spot(words, call.world)
                places.geometry(call.world).check_spot(place)
                entrant = replace(entrant, place=place)
            case "cover":
                entrant = replace(entrant, cover=words.number("the percent in cover", 0, 100))
    return entrant


def _entrants(call: BaseCall) -> list[Entrant]:
    """Reads a count, a name and its terms."""
    count = _count(call.words)
    known = by_name(person for person in call.world.people.values() if person.id > 0 and not person.retired)
    names = _who_joins(call, known)
    terms = _terms(call, Entrant("", count))
    for name in names:
        if count > 1 and fold(name) in known and not known[fold(name)].template:
            raise Refusal(f"There is only one {name}; a template or a stock kind can come as many")
    return [replace(terms, name=name) for name in names]


def _meet(call: BaseCall) -> Order:
    sheets = call.game.sheets
    example = sheets.one_line_example.replace("add", "meet", 1)
    name, figures = one_liners.split_name(sheets, call.words.rest(f"a name and figures, like {example}"))
    if not figures.strip():
        raise call.words.missing(f"figures after the name, like {example}")
    person, _ = _from_figures(sheets, call.world.house, name, figures, template=False)
    return Order(Make(person.name, figures), f"Make {person.name}, with no fight: {sheets.outline(person)}")


ADD = Command(
    "add [N] NAME [side SIDE] [hidden] [place N]",
    "Bring in characters, a side or stock kinds, with commas between; figures after a new name make a new kind",
    "add 2 {kind}",
    _add,
)
MEET = Command("meet NAME FIGURES", "Make a character without a fight", "meet Witness {figure} 4", _meet, since=2)
