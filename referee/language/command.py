"""What a command is: one row of the table that feeds parsing, completion, help and the manual."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from engine.odds import Odds
from engine.refusal import Refusal
from engine.scene import AnyScene
from engine.world import AnyWorld
from referee.language.names import Names, names_of
from referee.language.reader import Reader

if TYPE_CHECKING:
    from referee.game import Game


class Outlook(NamedTuple):
    odds: Odds
    with_fate: Callable[[], dict[str, Odds]] = dict
    """The same roll with a fate point spent in each way."""


class Deed(NamedTuple):
    """A command that changes the world."""

    preview: str
    run: Callable[[AnyScene], object]
    outlook: Callable[[], Outlook | None] | None = None
    label: str = ""
    """What undo calls it, if not what was typed."""
    quick: bool = True
    """Whether the preview can afford to try it at every key."""


class Control(NamedTuple):
    """A command about the session: the referee or the screen carries it out."""

    name: str
    preview: str
    argument: Any = None


@dataclass
class Call:
    """What a command's parser has to go on."""

    words: Reader
    cast: Names
    game: "Game"
    verb: str
    actors: list[Any]
    named: bool
    """Whether the actors were typed, and not just selected."""
    wholesale: bool
    """Whether they came as a kind or a side, in which case those who cannot are passed over."""
    supposing: bool
    """For `odds`: nothing will be done, so no fight is needed."""
    parse_rest: Callable[[], Deed | Control]
    snapshots: Callable[[], list[str]]

    @property
    def world(self) -> AnyWorld:
        return self.cast.world

    @property
    def names(self) -> str:
        return names_of(self.actors)

    @property
    def actor(self) -> Any:
        if len(self.actors) > 1:
            raise Refusal(f"{self.verb} is for one person, not {self.names}")
        return self.actors[0]

    def those(self, able: Callable[[Any], object], otherwise: str) -> list[Any]:
        """The actors for whom the command makes sense. `otherwise` says of the others why not."""
        people = [person for person in self.actors if able(person)]
        if not people or (len(people) < len(self.actors) and not self.wholesale):
            raise Refusal(otherwise.format(names_of([person for person in self.actors if not able(person)])))
        return people

    def standing(self) -> list[Any]:
        return self.those(lambda person: not person.down, "{} cannot act while dead or unconscious")

    def targets(self, actors: Sequence[Any]) -> list[Any]:
        """One for each actor. Several actors are dealt out over a side, or after `spread` over any list."""
        if self.words.keyword("spread"):
            people, _ = self.cast.people(self.words, "someone to attack")
        else:
            foes = [p for p in self.world.fighters() if p.side != actors[0].side and not p.down]
            sides = dict.fromkeys(foe.side for foe in foes if len(self.actors) > 1)
            group = self.cast.group(self.words, "someone to attack", [*sides, *(foe.name for foe in foes)])
            spread = group.sort == "side" and len(self.actors) > 1
            people = [self.world.people[who] for who in group.ids] if spread else [self.cast.only(group)]
        if len(people) > 1:
            own = {actor.id for actor in actors}
            people = [person for person in people if not person.down and person.id not in own] or people
        for person in people:
            if not (person.joined or self.supposing):
                raise Refusal(f"{person.name} is not in the fight; add {person.name} brings them in")
        return [target for _, target in zip(actors, cycle(people))]


ParseRest = Callable[[Call], Deed | Control]


class Command(NamedTuple):
    usage: str
    """`WHO` first means that it takes actors, and `[WHO]` that it can do without. The next word is the verb."""
    summary: str
    example: str
    parse: ParseRest
    when: Literal["any", "fight", "peace"] = "any"
    section: str = ""

    @property
    def verb(self) -> str:
        return self.usage.removeprefix("WHO ").removeprefix("[WHO] ").partition(" ")[0]

    @property
    def takes_actors(self) -> bool:
        return self.usage.startswith(("WHO ", "[WHO] "))

    @property
    def needs_actors(self) -> bool:
        return self.usage.startswith("WHO ")


def section(title: str, *commands: Command) -> tuple[Command, ...]:
    return tuple(command._replace(section=title) for command in commands)


def for_each(people: Sequence[Any], do: Callable[[AnyScene, int], object]) -> Callable[[AnyScene], None]:
    def run(scene: AnyScene) -> None:
        for person in people:
            do(scene, person.id)

    return run
