"""What the party sees on a map, and what it remembers (M9)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.events import CameOrWent, Event, FightBegan, FightEnded, FightSwitched, Moved, Sighted
from engine.fight import places
from engine.fight.hexes import grid, sight
from engine.fight.hexes.grid import Hex
from engine.fight.hexes.ground import UNKNOWN, filled, ground_of
from engine.world import NOBODY, PARTY, BaseFight, BaseWorld, Person, Spot


def explored_of(fight: BaseFight) -> str:
    """Returns the map as the party knows it."""
    ground = ground_of(fight.map)
    return fight.explored or filled(ground.width, ground.height, UNKNOWN)


def _explored_from(eyes: Iterable[Spot], real: str, explored: str) -> str:
    """Returns the party's map once they have looked from those hexes."""
    if explored == real:
        return explored
    ground = ground_of(real)
    known = ground_of(explored)
    news: dict[Hex, str] = {}
    for eye in eyes:
        in_sight = sight.field_of_view(ground, grid.hex_named(str(eye)))
        news |= {at: ground.cells[at] for at in in_sight if known.cells[at] != ground.cells[at]}
    return known.text_with(news) if news else explored


def _unseen(world: BaseWorld) -> set[int]:
    return {who for who in world.combatants if not places.is_in_the_partys_sight(world, who)}


def _with_fog(person: Person, is_unseen: bool, was_glimpsed: bool) -> Person:
    if not is_unseen:
        return replace(person, fog="") if person.fog else person
    if person.fog == "lost" or (person.fog == "unmet" and not was_glimpsed):
        return person
    return replace(person, fog="lost")


class Lookout:
    """What the party sees in the course of one action."""

    def __init__(self) -> None:
        self._explored = ""
        self._is_unseen: dict[int, bool] = {}
        """As of the last look."""
        self._glimpsed: set[int] = set()
        self._standpoints: object = None
        """All that the last look turned on."""
        self._is_over = False

    def witness(self, event: Event, world: BaseWorld) -> tuple[Event, list[Event]]:
        """Returns the event with those in it who are unseen, and any events of coming into view or going out of it."""
        assert world.fight
        sightings = self.sightings(world)
        if isinstance(event, FightBegan | FightSwitched) or (isinstance(event, CameOrWent) and event.joining):
            sightings = []
        elif isinstance(event, FightEnded):
            self._is_over = True  # They leave one by one, which must not change who saw what.
        elif isinstance(event, Moved):
            event = self._followed(event, world)
        concerned = (event.who, event.other, *event.subjects(), *event.mentioned())
        unseen = sorted({who for who in concerned if self._is_unseen.get(who)})
        return replace(event, unseen=tuple(unseen)), sightings

    def _followed(self, move: Moved, world: BaseWorld) -> Moved:
        """Has one of the party look about them on the way. The log keeps no way, and no goal that nobody sees."""
        assert world.fight
        if world.people[move.who].side == PARTY:
            self._explored = _explored_from(move.way, world.fight.map, self._explored)
        is_toward_the_unseen = self._is_unseen.get(move.other) and not self._is_unseen.get(move.who)
        return replace(move, way=(), other=NOBODY if is_toward_the_unseen else move.other)

    def sightings(self, world: BaseWorld) -> list[Event]:
        """Has the party look, and returns the events for what has changed since they last did."""
        assert world.fight
        eyes = places.eyes_of_the_party(world)
        fighters = [(who, each.place, world.people[who].side) for who, each in world.combatants.items()]
        standpoints = (world.fight.map, eyes, fighters)
        if self._is_over or standpoints == self._standpoints:
            return []
        self._standpoints = standpoints
        self._explored = _explored_from(eyes, world.fight.map, self._explored or explored_of(world.fight))
        before = {person.id: self._is_unseen.get(person.id, bool(person.fog)) for person in world.fighters()}
        unseen = _unseen(world)
        self._is_unseen |= {who: who in unseen for who in before}
        self._glimpsed |= before.keys() - unseen
        changed = [who for who in before if before[who] != (who in unseen) and not world.people[who].hidden]
        come = tuple(who for who in changed if who not in unseen)
        gone = tuple(who for who in changed if who in unseen)
        return [event for event in (Sighted(come), Sighted(gone, is_lost=True)) if event.people]

    def remembered(self, world: BaseWorld) -> BaseWorld:
        """Returns the world with what the party has seen so far, and sees now, noted in it."""
        assert world.fight
        eyes = places.eyes_of_the_party(world)
        explored = _explored_from(eyes, world.fight.map, self._explored or explored_of(world.fight))
        unseen = _unseen(world)
        fighters = {each.id: _with_fog(each, each.id in unseen, each.id in self._glimpsed) for each in world.fighters()}
        return replace(world, people=world.people | fighters, fight=replace(world.fight, explored=explored))
