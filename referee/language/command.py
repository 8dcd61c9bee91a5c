"""What a command is: one row of the table that feeds parsing, completion, help and the manual."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Generic, Literal, NamedTuple, TypeVar, cast

from campaigns.sheets.games import Games
from campaigns.sheets.sheet_format import BaseFormat
from engine.refusal import Refusal
from engine.value import Value
from engine.world import BaseFight, C, Combatant, F, H, P, Person, World
from referee.action import Action
from referee.game import Game
from referee.language.names import Names, names_of
from referee.language.reader import Reader
from referee.requests import Request
from referee.seat import Seat


class Order(NamedTuple):
    """What a line has been read as."""

    what: Action | Request
    preview: str
    label: str = ""
    """What undo calls it, if not what was typed."""
    quick: bool = True
    """Whether the preview can afford to try it at every key."""


class Sender(NamedTuple):
    """Who is typing, and where."""

    seat: Seat
    selected: str = ""
    """Whoever acts when the line names nobody."""
    on_screen: bool = False
    seated: tuple[int, ...] = ()
    """The characters whose players are here."""


@dataclass
class Call(Generic[P, C, F, H]):
    """What a command's parser has to go on."""

    words: Reader
    names: Names[P, C, F, H]
    game: Game
    sender: Sender
    verb: str
    actors: list[P]
    named: bool
    """Whether the actors were typed, and not just selected."""
    wholesale: bool
    """Whether they came as a kind or a side, in which case those who cannot are passed over."""
    supposing: bool
    """For `odds`: nothing will be done, so no fight is needed."""
    parse_rest: Callable[[], Order]
    snapshots: Callable[[], list[str]]

    @property
    def world(self) -> World[P, C, F, H]:
        return self.names.world

    @property
    def who(self) -> str:
        return names_of(self.actors)

    @property
    def actor(self) -> P:
        if len(self.actors) > 1:
            raise Refusal(f"{self.verb} is for one person, not {self.who}")
        return self.actors[0]

    def those(self, able: Callable[[P], object], otherwise: str) -> list[P]:
        """The actors for whom the command makes sense. `otherwise` says of the others why not."""
        people = [person for person in self.actors if able(person)]
        if not people or (len(people) < len(self.actors) and not self.wholesale):
            raise Refusal(otherwise.format(names_of([person for person in self.actors if not able(person)])))
        return people

    def standing(self) -> list[P]:
        self.those(lambda person: not person.down, "{} cannot act while dead or unconscious")
        return self.those(lambda p: not self.world.is_out(p), "{} has surrendered; not surrendered takes that back")

    def those_who_can_try(self, check: Callable[[P], object]) -> tuple[list[P], tuple[int, ...]]:
        """For a check (T4): those whom `check` does not refuse, and the ids of those passed over."""
        able, passed_over, reasons = [], [], []
        for person in self.actors:
            try:
                check(person)
                able.append(person)
            except Refusal as refusal:
                passed_over.append(person.id)
                reasons.append(refusal)
        if not able:
            raise reasons[0]
        return able, tuple(passed_over)

    def in_the_fight(self, person: Person) -> None:
        if not (person.id in self.world.combatants or (self.supposing and not person.template)):
            raise Refusal(f"{person.name} is not in the fight; add {person.name} brings them in")

    def targets(self, actors: Sequence[Person], what: str = "someone to attack") -> list[P]:
        """One for each actor. Several actors are dealt out over a side, or after `spread` over any list."""
        world = self.world
        if self.words.keyword("spread"):
            people, _ = self.names.people(self.words, what)
        else:
            foes = [p for p in world.fighters() if p.side != actors[0].side and not world.is_out(p)]
            sides = dict.fromkeys(foe.side for foe in foes if len(self.actors) > 1)
            group = self.names.group(self.words, what, [*sides, *(foe.name for foe in foes)])
            spread = group.sort == "side" and len(self.actors) > 1
            people = [world.people[who] for who in group.ids] if spread else [self.names.only(group)]
        if len(people) > 1:
            own = {actor.id for actor in actors}
            people = [person for person in people if not world.is_out(person) and person.id not in own] or people
        for person in people:
            self.in_the_fight(person)
        return [target for _, target in zip(actors, cycle(people))]


BaseCall = Call[Person, Combatant, BaseFight, Value]
GameCall = TypeVar("GameCall", bound=BaseCall)


class Command(NamedTuple):
    usage: str
    """`WHO` first means that it takes actors, and `[WHO]` that it can do without. The next word is the verb."""
    summary: str
    example: str
    parse: Callable[[BaseCall], Order]
    when: Literal["any", "fight"] = "any"
    yields: bool = False
    """It is newer than the first release, so any name, or anything that was a command then, comes before it."""
    players: bool = False
    """Whether players are offered it. What they may send is decided by what it parses to."""
    outsiders: Literal["", "kinds", "survivors"] = ""
    """Whom it may name besides the campaign's characters and the fight's copies."""
    section: str = ""
    since: int = 1
    """The release that brought it, counted from 1."""

    @property
    def verb(self) -> str:
        return self.usage.removeprefix("WHO ").removeprefix("[WHO] ").partition(" ")[0]

    @property
    def takes_actors(self) -> bool:
        return self.usage.startswith(("WHO ", "[WHO] "))

    @property
    def needs_actors(self) -> bool:
        return self.usage.startswith("WHO ")


def own(parse: Callable[[GameCall], Order]) -> Callable[[BaseCall], Order]:
    """A parser that is written for one game's types, and is only ever called in that game."""
    return cast("Callable[[BaseCall], Order]", parse)


def section(title: str, *commands: Command) -> tuple[Command, ...]:
    return tuple(command._replace(section=title, yields=command.yields or command.since > 1) for command in commands)


def ids(people: Sequence[Person]) -> tuple[int, ...]:
    return tuple(person.id for person in people)


class Grammar(NamedTuple):
    """A game with what can be typed in it, besides the shared commands."""

    game: Game
    commands: tuple[Command, ...]
    attack: Command
    """The command whose verb is the name of a weapon or an attack."""
    reserved: frozenset[str]
    """Keywords that only quotes can make a name of."""
    start_options: tuple[str, ...] = ()
    pointers: tuple[tuple[str, str], ...] = ()
    """Words that someone who knows the game may well type as a verb, each with what to type instead."""


class Registry(Games):
    """The games that the program plays. The way in hands it down, so that no layer imports a game."""

    @abstractmethod
    def grammar(self, game: str) -> Grammar: ...

    def sheets(self, game: str) -> BaseFormat:
        return self.grammar(game).game.sheets
