"""Rolling on the group's own tables (T22)."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from engine.events import Event, TableRolled
from engine.scene import BaseScene
from engine.table import loose_dice
from engine.text import fold
from engine.world import BaseWorld, RollTable


def table_named(world: BaseWorld, name: str) -> RollTable | None:
    return next((table for table in world.tables if fold(table.name) == fold(name)), None)


def row_for(table: RollTable, total: int) -> str:
    """Returns the row that a total gives. One past either end gives the row at that end, and a gap gives nothing."""
    total = max(table.rows[0].low, min(total, table.rows[-1].high))
    return next((row.text for row in table.rows if row.low <= total <= row.high), "")


def roll_on(scene: BaseScene, table: RollTable) -> None:
    total, faces = loose_dice.throw(scene, table.dice)
    scene.tell(TableRolled(table.name, faces, total, row_for(table, total)))


def with_tables_rolled(
    world: BaseWorld, told: Sequence[Event], throw: Callable[[int, int], str]
) -> tuple[BaseWorld, list[Event]]:
    """Returns the events with a roll after each that calls for one of the campaign's tables.

    `throw` gives the faces for the how-manieth such roll of the campaign, and for so many dice. They are a stream of
    their own, so that a table changes no other roll.
    """
    events = []
    for event in told:
        events.append(event)
        for table, bonus in _called_for(world, event):
            faces = throw(world.table_rolls, table.dice.dice)
            world = replace(world, table_rolls=world.table_rolls + 1)
            total = table.dice.total(sum(map(int, faces))) + bonus
            row = row_for(table, total)
            events.append(TableRolled(table.name, faces, total, row, bonus, who=event.who, audience=event.audience))
    return world, events


def _called_for(world: BaseWorld, event: Event) -> Iterator[tuple[RollTable, int]]:
    for name, bonus in event.tables_called_for().items():
        if table := table_named(world, name):
            yield table, bonus
