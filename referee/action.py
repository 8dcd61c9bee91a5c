"""What a command that changes the world parses to: data that can be saved, previewed and checked for who may do it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, Self, cast

import msgspec
from msgspec import Struct

from campaigns.saves.save import Stored
from engine.odds import Odds
from engine.refusal import Refusal
from engine.rules import C, F, H, P
from engine.scene import BaseScene, Scene
from engine.value import Tagged
from engine.world import BaseWorld, World
from referee.game import Game
from referee.sketch import Sketch


class Outlook(Struct, frozen=True):
    """The odds of an action."""

    odds: Odds
    with_fate: Callable[[], dict[str, Odds]] = dict
    """The same roll with a fate point spent in each way."""


class Action(Tagged, frozen=True, kw_only=True):
    """Something to do to the world. It holds ids and no people, so it can be saved and run again."""

    visitors: dict[int, str] = {}
    """Kinds that take part without joining (T4), by the ids below 0 that they go by meanwhile."""
    secret: bool = False
    """Whether the app rolls and players are told nothing (T5)."""

    def run(self, scene: BaseScene, game: Game) -> None:
        raise NotImplementedError

    def outlook(self, world: BaseWorld, blind: bool) -> Outlook | None:
        """Returns its odds, if it has a roll. If `blind`, they are of the actor's own roll alone."""
        return None

    def sketch(self, world: BaseWorld) -> Sketch:
        """Returns what it would do on the map. It is asked only in a fight that has one."""
        return Sketch()

    def owners(self) -> tuple[int, ...]:
        """Returns the characters that a player must have to send it. With none, it is the GM's alone."""
        return ()

    def involved(self) -> tuple[int, ...]:
        """Returns those who must still be in the fight when it is taken up as a plan."""
        return ()

    def for_later(self, world: BaseWorld) -> Self | None:
        """Returns the same as a mere plan, if it can be kept while questions are open."""
        return None


class GameAction(Action, Generic[P, C, F, H], frozen=True):
    """An action of one game, written for that game's own types."""

    def play(self, scene: Scene[P, C, F, H]) -> None:
        raise NotImplementedError

    def chances(self, world: World[P, C, F, H], blind: bool) -> Outlook | None:
        return None

    def drawn(self, world: World[P, C, F, H]) -> Sketch:
        return Sketch()

    def sketch(self, world: BaseWorld) -> Sketch:
        return self.drawn(cast("World[P, C, F, H]", world))

    def run(self, scene: BaseScene, game: Game) -> None:
        self.play(cast("Scene[P, C, F, H]", scene))

    def outlook(self, world: BaseWorld, blind: bool) -> Outlook | None:
        return self.chances(cast("World[P, C, F, H]", world), blind)


def stored(value: Tagged) -> Stored:
    """Returns an action or an event as a plain table."""
    table: Stored = msgspec.to_builtins(value, str_keys=True)
    return table


def by_class_name(actions: Iterable[type[Action]]) -> dict[str, type[Action]]:
    return {action.__name__: action for action in actions}


def revived(table: Stored, actions: Mapping[str, type[Action]]) -> Action:
    """Returns the action that a plain table stands for."""
    try:
        return msgspec.convert(table, actions[str(table["type"])], str_keys=True)
    except (KeyError, msgspec.ValidationError) as error:
        raise Refusal(f"this holmgang cannot read the command that asked it ({error})") from None
