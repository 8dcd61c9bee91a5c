"""What a game's rules must tell the shared code. The games have no phase engine in common, only these moments."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from engine import conditions
from engine.dice import Question
from engine.scene import Scene
from engine.value import Value
from engine.world import SURRENDERED, BaseFight, Combatant, Health, Person, World

Harm = Literal["knocked out", "maimed", "killed"]

P = TypeVar("P", bound=Person)
C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=BaseFight)
H = TypeVar("H", bound=Value)


class Rules(ABC, Generic[P, C, F, H]):
    conditions: tuple[str, ...]
    """The conditions that mean something to the rules when the GM sets them."""
    held = "held"
    """The condition of someone whom another holds."""

    @abstractmethod
    def new_fight(self, attacking: bool) -> F: ...

    @abstractmethod
    def welcome(self, scene: Scene[P, C, F, H], newcomers: list[int], opening: bool) -> None:
        """Make the rolls that joining calls for. `opening` is true for those who start the fight."""

    def release(self, scene: Scene[P, C, F, H], who: int) -> None:
        """Take someone who is about to leave out of whatever the fight keeps besides their combatant."""

    def stop_attacking(self, scene: Scene[P, C, F, H], who: int) -> None:
        """Drop the plans against someone who has just given up, if the game would otherwise keep them."""

    @abstractmethod
    def step(self, scene: Scene[P, C, F, H]) -> bool:
        """False if there was no step to take."""

    @abstractmethod
    def settle(self, scene: Scene[P, C, F, H]) -> None:
        """Carry on from whatever an action has left in a running fight, such as a turn whose holder has died."""

    @abstractmethod
    def queue(self, world: World[P, C, F, H]) -> list[list[P]]:
        """This round's whole order, as groups that act together, without those who are out."""

    def turn(self, world: World[P, C, F, H]) -> P | None:
        return None

    def takes_plans(self, world: World[P, C, F, H]) -> bool:
        """False while a plan that was kept for later must go on waiting."""
        return True

    @abstractmethod
    def reorder(self, scene: Scene[P, C, F, H], who: int, beside: int, before: bool) -> None: ...

    @abstractmethod
    def pass_time(self, scene: Scene[P, C, F, H], seconds: int, harsh: bool) -> None: ...

    def impose(self, scene: Scene[P, C, F, H], who: int, condition: str, rounds: int) -> None:
        conditions.impose(scene, who, condition, rounds)

    def lift(self, scene: Scene[P, C, F, H], who: int, condition: str) -> None:
        conditions.lift(scene, who, condition)

    def conditions_of(self, world: World[P, C, F, H], person: P) -> dict[str, int]:
        """Those on the person, and those that follow from the fight or from wounds."""
        fight, own = world.fight, person.conditions
        if fight is None or person.dead or not (fight.holds or fight.surrendered):
            return own
        held = {self.held: 0} if any(hold.held == person.id for hold in fight.holds) else {}
        return {**own, **held, **({SURRENDERED: 0} if person.id in fight.surrendered else {})}

    def can_fight(self, world: World[P, C, F, H], person: P) -> bool:
        return not world.is_out(person)

    @abstractmethod
    def lost_target(self, world: World[P, C, F, H]) -> list[tuple[P, int]]:
        """Those who are about to decide and whose plan can no longer be done, each with its target."""

    @abstractmethod
    def retarget(self, scene: Scene[P, C, F, H], who: int, target: int) -> None: ...

    @abstractmethod
    def plan_best(self, scene: Scene[P, C, F, H], who: int, target: int) -> None:
        """`auto`: the attack with the best expected damage, or what it takes to get to one."""

    @abstractmethod
    def step_by_itself(self, scene: Scene[P, C, F, H], pick_target: Callable[[P], int]) -> None:
        """For a forecast: plan as `auto` does for whoever is to decide next, and play a step or more.

        It stops at the latest when a round ends, or when someone can no longer fight.
        """

    @abstractmethod
    def hurt_share(self, person: P) -> float:
        """How near to falling, from 0 up."""

    @abstractmethod
    def health(self, person: P) -> Health:
        """As an onlooker would put it."""

    @abstractmethod
    def harm(self, person: P) -> set[Harm]: ...

    def seconds_to_live(self, world: World[P, C, F, H], person: P) -> int | None:
        return None

    @abstractmethod
    def disguise(self, person: P) -> P:
        """A foe as players know it: with its name, side and looks, and nothing of its sheet or its wounds."""

    def without_text(self, person: P, may_show: Callable[[str], bool]) -> P:
        """Without the GM's free text on them that `may_show` refuses. Notes and conditions are dealt with apart."""
        return person

    def plans_without_text(self, combatant: C, may_show: Callable[[str], bool]) -> C:
        return combatant

    def as_players_know(self, question: Question, other_is_seen: bool) -> Question:
        """Returns a question to one of the party without the figures of the foe that it is against.

        Its target and its choices leave those out too. If that foe is not seen, their weapon is not named.
        """
        return question

    def as_onlookers_know(self, fight: F) -> F:
        """Without what else the game keeps on a fight whose hidden combatants have been taken out."""
        return fight


BaseRules = Rules[Person, Combatant, BaseFight, Value]
