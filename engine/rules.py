"""What a game must tell the shared code. The games have no phase engine in common, only these moments."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, Literal

from engine import conditions
from engine.scene import Scene
from engine.world import F, H, P, World

Harm = Literal["knocked out", "maimed", "killed"]


class Tactics(ABC, Generic[P, F, H]):
    """How someone fights when nobody decides for them: the attack with the best expected damage, and no fate."""

    @abstractmethod
    def plan(self, scene: Scene[P, F, H], who: int, target: int) -> None: ...

    @abstractmethod
    def advance(self, scene: Scene[P, F, H], pick_target: Callable[[P], int]) -> None:
        """Plan for whoever is to decide next, and play one step."""


class Rules(ABC, Generic[P, F, H]):
    conditions: tuple[str, ...]
    """The conditions that mean something to the rules."""

    @abstractmethod
    def new_fight(self, name: str, attacking: bool) -> F: ...

    @abstractmethod
    def welcome(self, scene: Scene[P, F, H], newcomers: list[int], opening: bool) -> None:
        """Make the rolls that joining calls for. `opening` is true for those who start the fight."""

    @abstractmethod
    def release(self, scene: Scene[P, F, H], who: int) -> None:
        """Forget what mattered only while `who` was in the fight."""

    def close(self, scene: Scene[P, F, H]) -> None:
        """Whatever else a fight's end brings."""

    @abstractmethod
    def step(self, scene: Scene[P, F, H]) -> bool:
        """False if there was no step to take."""

    def settle(self, scene: Scene[P, F, H]) -> None:
        """Carry on from whatever a command has left, such as a turn whose holder has died."""

    @abstractmethod
    def queue(self, world: World[P, F, H]) -> list[list[P]]:
        """This round's whole order, as groups that act together, without those who are down."""

    def turn(self, world: World[P, F, H]) -> P | None:
        return None

    @abstractmethod
    def move(self, scene: Scene[P, F, H], who: int, beside: int, before: bool) -> None: ...

    @abstractmethod
    def pass_time(self, scene: Scene[P, F, H], seconds: int, harsh: bool) -> None: ...

    def impose(self, scene: Scene[P, F, H], who: int, condition: str, rounds: int) -> None:
        conditions.impose(scene, who, condition, rounds)

    def lift(self, scene: Scene[P, F, H], who: int, condition: str) -> None:
        conditions.lift(scene, who, condition)

    def conditions_of(self, person: P) -> dict[str, int]:
        return person.conditions

    def can_fight(self, world: World[P, F, H], person: P) -> bool:
        return not person.down

    @abstractmethod
    def lost_target(self, world: World[P, F, H]) -> list[tuple[P, int]]:
        """Those who are about to decide and whose target has fallen, each with that target."""

    @abstractmethod
    def retarget(self, scene: Scene[P, F, H], who: int, target: int) -> None: ...

    @abstractmethod
    def hurt_share(self, person: P) -> float:
        """How near to falling, from 0 up."""

    @abstractmethod
    def harm(self, person: P) -> set[Harm]: ...

    @abstractmethod
    def tactics(self) -> Tactics[P, F, H]: ...


AnyRules = Rules[Any, Any, Any]
