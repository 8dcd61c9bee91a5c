"""Turns that go one at a time: the preview of a walk, and the order as it is shown."""

from abc import abstractmethod
from typing import Protocol

from msgspec import Struct

from engine.fight import places
from engine.fight.geometry import Arc
from engine.rules import C, F, H, P
from engine.speech import say
from engine.world import BaseWorld, Spot, World
from referee.display import Display, Status, Turn


def walk_preview(world: BaseWorld, who: int, target: int, goal: Spot, most: float) -> str:
    """Says where someone would get to: toward `target`, or with NOBODY toward the place `goal`."""
    walk = places.planned_walk(world, who, target, goal, most)
    place = walk.end
    length = walk.length
    if not target and places.has_map(world) and place != goal:
        return say("go {length:g} yd, to {place}, and on toward {goal}", length=length, place=place, goal=goal)
    if not target:
        return say("go {length:g} yd, to {place}", length=length, place=places.spot_name(place))
    return say(
        "close {length:g} yd, to {place}, {gap:g} yd from {other}",
        length=length,
        place=places.spot_name(place),
        gap=max(1, places.distance_from(world, place, target) or 0),
        other=world.people[target].name,
    )


def arc_in_words(arc: Arc) -> list[str]:
    """Returns what there is to say of where an attack comes from."""
    if arc == "front":
        return []
    return [say("from behind") if arc == "behind" else say("from the side")]


class TurnOrder(Protocol):
    """What a fight of either game knows about its turns."""

    @property
    def round(self) -> int: ...

    @property
    def order(self) -> tuple[int, ...]: ...

    @property
    def turn(self) -> int: ...


class TurnState(Struct, frozen=True):
    """How one fighter stands in the order."""

    speed: str
    """The figure that their rank comes from, as it is shown."""
    last_round: int
    """The last round whose turn they have used or lost."""
    holding: bool


def _status(turns: TurnOrder, who: int, state: TurnState) -> Status:
    if turns.turn == who:
        return "now"
    if state.holding:
        return "holding"
    if state.last_round >= turns.round:
        return "done"
    return ""


class TurnDisplay(Display[P, C, F, H]):
    """The part of a game's display that shows the order, and whose turn it is."""

    @abstractmethod
    def turn_order(self, world: World[P, C, F, H]) -> TurnOrder | None:
        """Returns the running fight."""

    @abstractmethod
    def turn_state(self, person: P, combatant: C) -> TurnState: ...

    def whose_turn(self, world: World[P, C, F, H]) -> P | None:
        turns = self.turn_order(world)
        return world.fighter(turns.turn) if turns else None

    def phase(self, world: World[P, C, F, H]) -> str:
        if person := self.whose_turn(world):
            return say("{who}'s turn", who=person.name)
        return say("between turns")

    def order(self, world: World[P, C, F, H]) -> list[Turn]:
        turns = self.turn_order(world)
        if turns is None:
            return []
        standing = []
        out = []
        for who in dict.fromkeys((*turns.order, *world.combatants)):
            person = world.people[who]
            if world.is_out(person):
                out.append(Turn(who))
            else:
                state = self.turn_state(person, world.combatants[who])
                standing.append(Turn(who, state.speed, _status(turns, who, state)))
        return standing + out

    def must_decide(self, world: World[P, C, F, H], person: P) -> bool:
        turns = self.turn_order(world)
        return turns is not None and turns.turn == person.id
