"""What a game's rules must tell the shared code. The games have no phase engine in common, only these moments."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from engine import conditions
from engine.dice import Dice, Question
from engine.effects import NamedEffect
from engine.scene import Scene
from engine.table.lasting import Flesh
from engine.text import fold
from engine.value import Value
from engine.world import SURRENDERED, BaseFight, Combatant, Health, Person, World

Harm = Literal["knocked out", "maimed", "killed"]

P = TypeVar("P", bound=Person)
C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=BaseFight)
H = TypeVar("H", bound=Value)


class Rules(ABC, Generic[P, C, F, H]):
    """One game's rules, as the shared code calls on them."""

    conditions: tuple[str, ...]
    """The conditions that mean something to the rules when the GM sets them."""
    held = "held"
    """The condition of someone whom another holds."""
    flesh: Flesh[P, C, F, H]
    own_effects: tuple[str, ...] = ()
    """The names of the effects that the game itself defines."""

    @abstractmethod
    def new_fight(self, attacking: bool) -> F: ...

    @abstractmethod
    def welcome(self, scene: Scene[P, C, F, H], newcomers: list[int], opening: bool) -> None:
        """Makes the rolls that joining calls for. `opening` is true for those who start the fight."""

    def release(self, scene: Scene[P, C, F, H], who: int) -> None:
        """Takes someone who is about to leave out of whatever the fight keeps besides their combatant."""

    def stop_attacking(self, scene: Scene[P, C, F, H], who: int) -> None:
        """Drops the plans against someone who has just given up, if the game would otherwise keep them."""

    @abstractmethod
    def advance(self, scene: Scene[P, C, F, H]) -> bool:
        """Moves the fight on, as Enter does. Returns False if there was nothing to do."""

    @abstractmethod
    def settle(self, scene: Scene[P, C, F, H]) -> None:
        """Carries on from whatever an action has left in a running fight, such as a turn whose holder has died."""

    @abstractmethod
    def queue(self, world: World[P, C, F, H]) -> list[list[P]]:
        """Returns this round's whole order, as groups that act together, without those who are out."""

    def turn(self, world: World[P, C, F, H]) -> P | None:
        """Returns whoever has the turn, in a game that has turns."""
        return None

    def takes_plans(self, world: World[P, C, F, H]) -> bool:
        """Whether plans can be made now. If not, those that were kept for later go on waiting."""
        return True

    @abstractmethod
    def reorder(self, scene: Scene[P, C, F, H], who: int, beside: int, before: bool) -> None: ...

    @abstractmethod
    def pass_time(self, scene: Scene[P, C, F, H], seconds: int, harsh: bool) -> None: ...

    def impose(self, scene: Scene[P, C, F, H], who: int, condition: str, rounds: int) -> None:
        conditions.impose(scene, who, condition, rounds)

    def effect_named(self, world: World[P, C, F, H], name: str, by_is: bool = False) -> NamedEffect | None:
        """Returns the effect that a name stands for. `by_is` asks whether `is` gives it too, and not only `gets`."""
        return next((each for each in world.effects if fold(each.name) == fold(name)), None)

    def lift(self, scene: Scene[P, C, F, H], who: int, condition: str) -> None:
        conditions.lift(scene, who, condition)

    def conditions_of(self, world: World[P, C, F, H], person: P) -> dict[str, int]:
        """Returns someone's own conditions with those that follow from the fight or from wounds, and their rounds."""
        fight = world.fight
        if fight is None or person.dead or not (fight.holds or fight.surrendered):
            return person.conditions
        all_of_them = dict(person.conditions)
        if any(hold.held == person.id for hold in fight.holds):
            all_of_them[self.held] = 0
        if person.id in fight.surrendered:
            all_of_them[SURRENDERED] = 0
        return all_of_them

    def can_fight(self, world: World[P, C, F, H], person: P) -> bool:
        return not world.is_out(person)

    @abstractmethod
    def lost_target(self, world: World[P, C, F, H]) -> list[tuple[P, int]]:
        """Returns those who are about to decide and whose plan can no longer be done, each with its target."""

    @abstractmethod
    def has_errand(self, world: World[P, C, F, H], person: P) -> bool:
        """Whether their plan can be done and ends by itself, as a walk to a hex or the opening of a door does."""

    @abstractmethod
    def retarget(self, scene: Scene[P, C, F, H], who: int, target: int) -> None:
        """Turns someone's plan on a new target."""

    @abstractmethod
    def plan_best(self, scene: Scene[P, C, F, H], who: int, target: int) -> None:
        """Plans as `auto` does: the attack with the best expected damage, or what it takes to get to one."""

    @abstractmethod
    def play_by_itself(self, scene: Scene[P, C, F, H], pick_target: Callable[[P], int]) -> None:
        """Plays on in a forecast, with plans as `auto` makes them for whoever is to decide next.

        It stops at the latest when a round ends, or when someone can no longer fight.
        """

    @abstractmethod
    def hurt_share(self, person: P) -> float:
        """Returns how near someone is to falling, from 0 up."""

    @abstractmethod
    def health(self, person: P) -> Health:
        """Returns how hurt someone is, as an onlooker would put it."""

    @abstractmethod
    def harm(self, person: P) -> set[Harm]: ...

    def left_out(self, world: World[P, C, F, H], person: P) -> list[str]:
        """Returns the names of someone's powers that a forecast does not use."""
        return []

    def roll_with_luck(self, scene: Scene[P, C, F, H], question: Question, first: Dice) -> Dice:
        """Returns the dice that count for a roll on which luck is spent, in a game that has such a thing."""
        return first

    def seconds_to_live(self, world: World[P, C, F, H], person: P) -> int | None:
        """Returns how long someone who is dying has left."""
        return None

    @abstractmethod
    def disguise(self, person: P) -> P:
        """Returns a foe as players know it: with its name, side and looks, and nothing of its sheet or its wounds."""

    def without_text(self, person: P, may_show: Callable[[str], bool]) -> P:
        """Returns someone without any free text that `may_show` refuses. Notes and conditions are dealt with apart."""
        return person

    def plans_without_text(self, combatant: C, may_show: Callable[[str], bool]) -> C:
        """Returns a combatant without any free text in their plans that `may_show` refuses."""
        return combatant

    def as_players_know(self, question: Question, other_is_seen: bool) -> Question:
        """Returns a question to one of the party without the figures of the foe that it is against.

        Its target and its choices leave those out too. If that foe is not seen, their weapon is not named.
        """
        return question

    def as_onlookers_know(self, fight: F) -> F:
        """Returns a fight whose hidden combatants have been taken out, without what else the game keeps on them."""
        return fight


BaseRules = Rules[Person, Combatant, BaseFight, Value]
