"""The scene on which a real action plays out. Under fog, it notes of each event who was unseen when it happened."""

from functools import cached_property
from typing import TYPE_CHECKING

from engine.events import Event
from engine.fight import places
from engine.scene import BaseScene
from engine.world import BaseWorld

if TYPE_CHECKING:
    from referee.secrecy.fog import Lookout


class WitnessedScene(BaseScene):
    """A scene that the party is watching (M9)."""

    @cached_property
    def _lookout(self) -> "Lookout":
        from referee.secrecy.fog import Lookout  # A fight with no map loads none of it.

        return Lookout()

    def tell(self, event: Event) -> None:
        if not places.has_fog(self.world):
            super().tell(event)
            return
        witnessed, sightings = self._lookout.witness(event, self.world)
        super().tell(witnessed)
        self.events += sightings

    def look_around(self) -> None:
        """Tells of those who have come into view, or gone out of it, since the last event."""
        if places.has_fog(self.world):
            self.events += self._lookout.sightings(self.world)

    def remembered(self, world: BaseWorld) -> BaseWorld:
        """Returns the world with all that the party has seen on the way."""
        return self._lookout.remembered(world) if places.has_fog(world) else world
