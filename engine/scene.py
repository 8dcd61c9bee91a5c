"""The working copy on which one command plays out."""

from typing import Any, Generic

from msgspec.structs import replace

from engine.dice import NOBODY, DicePort
from engine.events import Event, Fact
from engine.refusal import Refusal
from engine.world import F, H, P, World


class Scene(Generic[P, F, H]):
    """Rules change the scene and never the world that it was made from, so a refused command leaves no trace."""

    def __init__(self, world: World[P, F, H], dice: DicePort) -> None:
        self.people = dict(world.people)
        self.world = replace(world, people=self.people)
        self.dice = dice
        self.events: list[Event] = []
        self.departed: dict[int, P] = {}

    @property
    def fight(self) -> F:
        if self.world.fight is None:
            raise Refusal("No fight is running; type start")
        return self.world.fight

    def change(self, who: int, /, **fields: Any) -> P:
        person = self.people[who] = replace(self.people[who], **fields)
        return person

    def change_world(self, **fields: Any) -> World[P, F, H]:
        self.world = replace(self.world, **fields)
        return self.world

    def change_fight(self, **fields: Any) -> F:
        self.change_world(fight=replace(self.fight, **fields))
        return self.fight

    def admit(self, person: P) -> P:
        self.change_world(last_id=self.world.last_id + 1)
        person = self.people[self.world.last_id] = replace(person, id=self.world.last_id)
        return person

    def dismiss(self, who: int) -> None:
        self.departed[who] = self.people.pop(who)

    def note(self, what: str, who: int = NOBODY, other: int = NOBODY, /, **values: Any) -> None:
        self.events.append(Fact(who, other, what, values))


AnyScene = Scene[Any, Any, Any]
