"""What a command is: one row of the table that feeds parsing, completion, help and the manual."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, islice
from typing import Generic, Literal, NamedTuple, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from engine import effects
from engine.refusal import Refusal
from engine.speech import as_typed, say, sayable, translated
from engine.value import Value
from engine.world import BaseFight, C, Combatant, F, H, P, Person, World
from referee.action import Action
from referee.game import Game
from referee.language.names import Names
from referee.language.reader import Reader
from referee.language.releases import FIRST_RELEASE
from referee.language.repertoire import Repertoire
from referee.requests import Request
from referee.seat import Sender
from referee.wording.people import names_of


class Order(Struct, frozen=True):
    """What a line has been read as."""

    what: Action | Request
    preview: str
    label: str = ""
    """What undo calls it, if not what was typed."""
    quick: bool = True
    """Whether the preview can afford to try it at every key."""
    states_chance: bool = False
    """Whether the preview has the chance in it already, so that no odds need follow."""


class Parsed(NamedTuple):
    order: Order
    line: str
    """The line spelled in full, with the selection written in."""
    is_rephrased: bool = False
    """Whether that is the plain command for a line that was put otherwise."""


class Call(Struct, Generic[P, C, F, H]):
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
    """Whether it follows `odds`. Then nothing will be done, so no fight is needed."""
    parse_rest: Callable[[], Order]
    """Reads the rest of the line as a command that is only supposed."""
    snapshots: Callable[[], list[str]]

    @property
    def world(self) -> World[P, C, F, H]:
        return self.names.world

    @property
    def who(self) -> str:
        """The actors' names."""
        return names_of(self.actors)

    @property
    def actor(self) -> P:
        """The one actor of a command that is not for several."""
        if len(self.actors) > 1:
            raise Refusal(say("{verb} is for one person, not {who}", verb=as_typed(self.verb), who=self.who))
        return self.actors[0]

    def those(self, able: Callable[[P], object], otherwise: str) -> list[P]:
        """Returns the actors for whom the command makes sense.

        `otherwise` says why it does not for the others, whose names fill its `{}`. It is translated if it is `sayable`.
        """
        people = [person for person in self.actors if able(person)]
        others = [person for person in self.actors if not able(person)]
        if not people or (others and not self.wholesale):
            raise Refusal(translated(otherwise).format(names_of(others)))
        return people

    def standing(self) -> list[P]:
        """Returns the actors who are not out."""
        self.those(lambda person: not person.down, sayable("{} cannot act while dead or unconscious"))
        surrendered = sayable("{} has surrendered; not surrendered takes that back")
        return self.those(lambda person: not self.world.is_out(person), surrendered)

    def check_not_helpless(self) -> None:
        """Refuses a deed that is done at once, by someone whom an effect lets only wait (T20)."""
        if effects.is_helpless(self.actor.effects):
            raise Refusal(say("{who} is helpless and can only wait", who=self.actor.name))

    def those_who_can_try(self, check: Callable[[P], object]) -> tuple[list[P], tuple[int, ...]]:
        """Returns the actors whom `check` does not refuse a roll, and the ids of those passed over (T4)."""
        able = []
        refusals = {}
        for person in self.actors:
            try:
                check(person)
                able.append(person)
            except Refusal as refusal:
                refusals[person.id] = refusal
        if not able:
            raise next(iter(refusals.values()))
        return able, tuple(refusals)

    def in_the_fight(self, person: Person) -> None:
        """Refuses someone who is not in the fight, unless the command is only supposed."""
        could_join = self.supposing and not person.template
        if person.id not in self.world.combatants and not could_join:
            raise not_in_the_fight([person])

    def targets(self, actors: Sequence[Person], what: str = sayable("someone to attack")) -> list[P]:
        """Reads a target for each actor. Several actors are dealt out over a side, or after `spread` over any list."""
        if self.words.keyword("spread"):
            people, _ = self.names.people(self.words, what)
        else:
            people = self._one_or_a_side(actors[0], what)
        if len(people) > 1:
            own = {actor.id for actor in actors}
            people = [person for person in people if not self.world.is_out(person) and person.id not in own] or people
        for person in people:
            self.in_the_fight(person)
        return list(islice(cycle(people), len(actors)))

    def _one_or_a_side(self, actor: Person, what: str) -> list[P]:
        world = self.world
        are_several = len(self.actors) > 1
        foes = [person for person in world.fighters() if person.side != actor.side and not world.is_out(person)]
        sides = dict.fromkeys(foe.side for foe in foes) if are_several else {}
        group = self.names.group(self.words, what, [*sides, *(foe.name for foe in foes)])
        if group.sort == "side" and are_several:
            return [world.people[who] for who in group.ids]
        return [self.names.only(group)]


def not_in_the_fight(people: Sequence[Person]) -> Refusal:
    return Refusal(
        say("{who} is not in the fight; add {first} brings them in", who=names_of(people), first=people[0].name)
    )


BaseCall = Call[Person, Combatant, BaseFight, Value]
GameCall = TypeVar("GameCall", bound=BaseCall)


class Command(Struct, frozen=True):
    """Something that can be typed."""

    usage: str
    """`WHO` first means that it takes actors, and `[WHO]` that it can do without. The next word is the verb."""
    summary: str
    example: str
    parse: Callable[[BaseCall], Order]
    when: Literal["any", "fight", "map"] = "any"
    """What it needs. One that needs a map is not offered without one."""
    since: int = FIRST_RELEASE
    """The release that brought it. Any name, and any line that an earlier release took, comes before it."""
    players: bool = False
    """Whether players are offered it. What they may send is decided by what it parses to."""
    outsiders: Literal["", "kinds", "survivors"] = ""
    """Whom it may name besides the campaign's characters and the fight's copies."""
    section: str = ""

    @property
    def is_newer(self) -> bool:
        """Whether it came after the first release, so that a name comes before it."""
        return self.since > FIRST_RELEASE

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
    """Lets a parser that is written for one game's types stand in the table. It is only called in that game."""
    return cast("Callable[[BaseCall], Order]", parse)


def section(title: str, *commands: Command) -> tuple[Command, ...]:
    """Puts commands under one heading of the help."""
    return tuple(replace(command, section=title) for command in commands)


def ids(people: Sequence[Person]) -> tuple[int, ...]:
    return tuple(person.id for person in people)


class Grammar(Struct, frozen=True):
    """A game with what can be typed in it, besides the shared commands."""

    game: Game
    actions: Mapping[str, type[Action]]
    """Every action that its saves can hold, by class name."""
    commands: tuple[Command, ...]
    attack: Command
    """The command whose verb is the name of a weapon or an attack."""
    repertoire: Repertoire
    reserved: frozenset[str]
    """Keywords that only quotes can make a name of."""
    start_options: tuple[str, ...] = ()
    pointers: tuple[tuple[str, str], ...] = ()
    """Words that someone who knows the game may well type as a verb, each with what to type instead."""
