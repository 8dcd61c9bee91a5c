"""Commands that bring people into a fight or into the campaign."""

from typing import NamedTuple

from msgspec.structs import replace

from campaigns.sheets import one_liners, roster
from campaigns.sheets.encounters import arrivals, by_name, entrants_in_words
from campaigns.sheets.schema import Problem, told
from campaigns.sheets.sheet_format import BaseFormat
from engine import limits
from engine.events import noted_change
from engine.fight import lifecycle, places
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import as_typed, called, say, sayable, term
from engine.text import did_you_mean, fold, nearest, quoted, with_advice
from engine.value import Value
from engine.world import FOES, Encounter, Entrant, Person
from referee.action import Action
from referee.commands.mix_ups import mix_ups, warn_of_mix_ups
from referee.game import Game
from referee.language.amounts import read_spot
from referee.language.command import BaseCall, Command, Order
from referee.language.reader import Reader
from referee.language.sides import side_meant
from referee.language.vocabulary import Vocabulary


class Add(Action, frozen=True):
    """Brings people into the running fight, or starts one with them."""

    entrants: tuple[Entrant, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        coming = arrivals(scene.world, game.sheets, self.entrants)
        if not coming:
            raise Refusal(say("{who} is dead or retired", who=self.entrants[0].name))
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
        news = sayable("New kind {who}: {figures}") if is_kind else sayable("New character {who}: {figures}")
        scene.tell(noted_change(news, who=person.name, figures=game.sheets.outline(person)))
        for notice in notices:
            scene.tell(noted_change(notice))
        if not is_kind and person.side == FOES:
            scene.tell(noted_change("{who} is a foe; {who} side party changes that", who=person.name))
        if self.entrant:
            Add((self.entrant,)).run(scene, game)


def _joining(call: BaseCall, entrants: list[Entrant]) -> str:
    who = entrants_in_words(entrants)
    return say("Add {who}", who=who) if call.world.fight else say("Start a fight with {who}", who=who)


def _add(call: BaseCall) -> Order:
    words = call.words
    start = words.at
    count = _count(words)
    name, figures = one_liners.split_name(call.game.sheets, words.line[words.position :])
    if figures:
        words.rest()
        return _add_a_new_kind(call, count, name, figures)
    words.at = start
    entrants = _entrants(call)
    while words.comma():
        entrants += _entrants(call)
    preview = _joining(call, entrants)
    return Order(Add(tuple(entrants)), ". ".join([preview, *mix_ups(call.world, entrants)]))


def _add_a_new_kind(call: BaseCall, count: int, name: str, figures: str) -> Order:
    sheets = call.game.sheets
    hidden = figures.lower().split()[-1:] == ["hidden"]
    if hidden:
        figures = figures.rstrip()[: -len("hidden")]
    kind, _ = _from_figures(sheets, call.world.house, name, figures, template=True)
    entrant = Entrant(kind.name, count, hidden=hidden)
    return Order(Make(kind.name, figures, entrant), f"{_joining(call, [entrant])}: {sheets.outline(kind)}")


def _count(words: Reader) -> int:
    """Reads how many, if a number comes next."""
    if words.word.isascii() and words.word.isdigit() and not words.quoted:
        return words.number(sayable("how many"), 1, limits.COMBATANTS)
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


def _example(call: BaseCall, verb: str) -> str:
    """Returns a command that makes someone from figures."""
    return f"{as_typed(verb)} {as_typed(call.game.sheets.one_line_example.removeprefix('add '))}"


def _who_joins(call: BaseCall, known: dict[str, Person]) -> tuple[str, ...]:
    words = call.words
    addable = _addable(call, known)
    plurals = [(f"{name}s", members) for name, members in addable.values() if fold(f"{name}s") not in addable]
    vocabulary = Vocabulary(addable.values(), plurals)
    if not vocabulary.look_up(words.word.split()):  # Only then, so that `b` is still Bo and never Bølle.
        as_shown = [(called(name) if members == (name,) else term(name), members) for name, members in addable.values()]
        vocabulary = Vocabulary(addable.values(), [*plurals, *as_shown])
    if not (words.done or vocabulary.look_up(words.word.split())):
        unknown = say("{typed} is not a character or kind", typed=quoted(words.word))
        if near := nearest(words.word, [called(each.name) for each in addable.values()]):
            raise Refusal(with_advice(unknown, did_you_mean(near)))
        advice = say("For a new kind, give figures: {example}", example=_example(call, "add"))
        raise Refusal(f"{unknown}. {advice}")
    fighting = {key for key, person in known.items() if person.id in call.world.combatants}
    outside = [each.name for key, each in addable.items() if key not in fighting]
    return words.need(vocabulary, sayable("who joins"), name=True, offer=outside)


def _terms(call: BaseCall, entrant: Entrant) -> Entrant:
    """Reads the terms on which someone joins."""
    words = call.words
    options = ["side", "hidden", "place"]
    if call.game.sheets.has_cover:
        options.append("cover")
    while option := words.option(*options):
        match option:
            case "side":
                side = words.advance() or words.rest(sayable("a side, such as party or foes"))
                entrant = replace(entrant, side=side_meant(side, call.world))
            case "hidden":
                entrant = replace(entrant, hidden=True)
            case "place":
                place = read_spot(words, call.world)
                places.geometry(call.world).check_spot(place)
                entrant = replace(entrant, place=place)
            case "cover":
                entrant = replace(entrant, cover=words.number(sayable("the percent in cover"), 0, 100))
    return entrant


def _entrants(call: BaseCall) -> list[Entrant]:
    """Reads a count, a name and its terms."""
    count = _count(call.words)
    known = by_name(person for person in call.world.people.values() if person.id > 0 and not person.retired)
    names = _who_joins(call, known)
    terms = _terms(call, Entrant("", count))
    for name in names:
        if count > 1 and fold(name) in known and not known[fold(name)].template:
            raise Refusal(say("There is only one {who}; a template or a stock kind can come as many", who=name))
    return [replace(terms, name=name) for name in names]


def _meet(call: BaseCall) -> Order:
    sheets = call.game.sheets
    example = _example(call, "meet")
    name, figures = one_liners.split_name(
        sheets, call.words.rest(say("a name and figures, like {example}", example=example))
    )
    if not figures.strip():
        raise call.words.missing(say("figures after the name, like {example}", example=example))
    person, _ = _from_figures(sheets, call.world.house, name, figures, template=False)
    if (side := side_meant(person.side, call.world)) != person.side:
        figures = f"{figures}, side {side}"
        person = replace(person, side=side)
    slots = {"who": person.name, "figures": sheets.outline(person)}
    if person.side == FOES:
        return Order(Make(person.name, figures), say("Make {who} a foe, unless you add side party: {figures}", **slots))
    return Order(Make(person.name, figures), say("Make {who}, with no fight: {figures}", **slots))


ADD = Command(
    "add [N] NAME [side SIDE] [hidden] [place N]",
    "Bring in characters, a side or stock kinds, with commas between; figures after a new name make a new kind",
    "add 2 {kind}",
    _add,
)
MEET = Command(
    "meet NAME FIGURES",
    "Make a foe without a fight, or with side party a friend",
    "meet Witness {figure} 4",
    _meet,
    since=2,
)
