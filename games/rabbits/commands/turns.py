"""The commands that spend a turn on anything but an attack: at once on someone's own turn, and otherwise later."""

from collections.abc import Callable
from typing import Self, get_args

from engine.fight import doors, places
from engine.refusal import Refusal
from engine.speech import say, sayable, term
from engine.world import BaseWorld
from games.gurps_common.checks import read_modifiers
from games.gurps_common.turn_commands import HeldTurn, act_command
from games.gurps_common.turns import walk_preview
from games.rabbits.commands.pieces import RabbitAction, RabbitCall, whose_turn
from games.rabbits.rules import escape, maneuvers, plans
from games.rabbits.rules.odds import maneuver_odds
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import (
    Creature,
    Maneuver,
    ManeuverKind,
    RabbitCombatant,
    RabbitFight,
    RabbitScene,
    RabbitWorld,
)
from referee.action import Outlook
from referee.language.command import Command, Order, ids, own, section
from referee.language.goals import map_moves, read_door, read_goal
from referee.sketch import Sketch
from referee.wording.people import names_of

_KINDS: dict[str, ManeuverKind] = {kind: kind for kind in get_args(ManeuverKind)}


class PlanManeuver(RabbitAction, frozen=True):
    """Gives some fighters a maneuver for their next turn."""

    people: tuple[int, ...]
    maneuver: Maneuver
    now: bool = False
    """One of them has the turn, and takes it."""

    def play(self, scene: RabbitScene) -> None:
        for who in self.people:
            plans.plan_maneuver(scene, who, self.maneuver)
        if self.now:
            maneuvers.take_turn(scene)

    def chances(self, world: RabbitWorld, blind: bool) -> Outlook | None:
        odds = maneuver_odds(world, world.people[self.people[0]], self.maneuver, blind)
        return Outlook(odds) if odds else None

    def drawn(self, world: RabbitWorld) -> Sketch:
        person = world.people[self.people[0]]
        maneuver = self.maneuver
        if maneuver.kind in ("close", "go"):
            return Sketch(
                person.id, places.planned_walk(world, person.id, maneuver.target, maneuver.place, person.move)
            )
        return Sketch(aim=maneuver.place) if maneuver.kind in doors.VERBS else Sketch()

    def owners(self) -> tuple[int, ...]:
        return () if self.maneuver.modifier else self.people

    def involved(self) -> tuple[int, ...]:
        return (*self.people, self.maneuver.target) if self.maneuver.target else self.people

    def for_later(self, world: BaseWorld) -> Self | None:
        return None if self.now else self


def _can(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> bool:
    try:
        plans.check_maneuver(world, person, maneuver)
    except Refusal:
        return False
    return True


def _pursuit_preview(call: RabbitCall, maneuver: Maneuver, pursuit: escape.Pursuit) -> str:
    """Says what is rolled to get away. Only the GM is told the other side's level."""
    slots = {"other": call.world.people[pursuit.captor.who].name, "target": pursuit.quarry.target}
    if call.sender.seat.is_gm:
        slots["level"] = pursuit.captor.target
        if maneuver.kind == "break":
            return say("break free of {other} at {level}, rolling against {target}", **slots)
        return say("flee, chased by {other} at {level}, rolling against {target}", **slots)
    if maneuver.kind == "break":
        return say("break free of {other}, rolling against {target}", **slots)
    return say("flee, chased by {other}, rolling against {target}", **slots)


def _maneuver_preview(call: RabbitCall, actors: list[Creature], maneuver: Maneuver) -> str:
    """Says what a maneuver would come to, with figures if it is for one person."""
    if len(actors) == 1:
        person = actors[0]
        if maneuver.kind in ("close", "go"):
            return walk_preview(call.world, person.id, maneuver.target, maneuver.place, person.move)
        if maneuver.kind in doors.VERBS:
            return doors.in_words(maneuver.kind, maneuver.place)
        if pursuit := escape.pursuit_for(call.world, person, maneuver):
            return _pursuit_preview(call, maneuver, pursuit)
    return term(maneuver.kind)


def _order(call: RabbitCall, maneuver: Maneuver) -> Order:
    """Returns the order for a maneuver. Of a kind or a side, those who cannot make it are passed over."""
    actors = call.standing()
    if call.wholesale:
        actors = [actor for actor in actors if _can(call.world, actor, maneuver)] or actors
    for actor in actors:
        plans.check_maneuver(call.world, actor, maneuver)
    action = PlanManeuver(ids(actors), maneuver, now=whose_turn(call.world) in ids(actors))
    slots = {"who": names_of(actors), "maneuver": _maneuver_preview(call, actors, maneuver)}
    if action.now or call.supposing:
        return Order(action, say("{who}: {maneuver}", **slots))
    return Order(action, say("{who}: {maneuver}, when the turn comes", **slots))


def _plain(call: RabbitCall) -> Order:
    return _order(call, Maneuver(_KINDS[call.verb]))


def _get_away(call: RabbitCall) -> Order:
    modifier, _ = read_modifiers(call)
    return _order(call, Maneuver(_KINDS[call.verb], modifier=modifier))


def _close(call: RabbitCall) -> Order:
    world = call.world
    side = call.actors[0].side
    foes = [person.name for person in world.fighters() if person.side != side and not world.is_out(person)]
    target = call.names.only(call.names.group(call.words, say("someone to go toward"), foes))
    call.in_the_fight(target)
    return _order(call, Maneuver("close", target.id))


def _go(call: RabbitCall) -> Order:
    return _order(call, Maneuver("go", place=read_goal(call, call.verb)))


def _use_door(call: RabbitCall) -> Order:
    return _order(call, Maneuver(_KINDS[call.verb], place=read_door(call, call.verb)))


class TakeHeldTurn(HeldTurn[Creature, RabbitCombatant, RabbitFight, House], frozen=True):
    def play(self, scene: RabbitScene) -> None:
        maneuvers.act(scene, self.who)


def _act(call: RabbitCall) -> Order:
    return Order(TakeHeldTurn(call.actor.id), say("{who} takes the held turn now", who=call.actor.name))


def _command(usage: str, summary: str, example: str, parse: Callable[[RabbitCall], Order], since: int = 1) -> Command:
    return Command(usage, summary, example, own(parse), when="fight", since=since, players=True)


COMMANDS = section(
    sayable("A turn"),
    _command("WHO break [+N|-N]", sayable("Spend the turn getting free of a hold"), "{hero} break", _get_away, since=2),
    _command(
        "WHO close TARGET",
        sayable("Spend the turn going toward someone, up to Move"),
        "{hero} close {foe}",
        _close,
        since=2,
    ),
    _command("WHO go N", sayable("Spend the turn going toward a place, up to Move"), "{hero} go 10", _go, since=2),
    _command("WHO stand", sayable("Spend the turn getting up"), "{hero} stand", _plain),
    _command("WHO wait", sayable("Let the turn pass"), "{hero} wait", _plain),
    _command("WHO flee [+N|-N]", sayable("Leave the fight, unless a chaser stops them"), "{foe} flee", _get_away),
    _command("WHO hold", sayable("Act later this round, or lose the turn"), "{hero} hold", _plain),
    act_command("Take a held turn now", _act),
)
COMMANDS += map_moves(_go, _use_door)
