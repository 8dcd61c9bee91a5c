"""The working copy on which one action plays out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from typing import Generic, TypeVar, cast

from msgspec.structs import replace

from engine.dice import AppsDice, DicePort, Unanswered
from engine.events import Cause, Event
from engine.refusal import Refusal
from engine.speech import say
from engine.value import Value
from engine.world import NOBODY, BaseFight, C, Combatant, F, H, P, Person, World

Item = TypeVar("Item")
Result = TypeVar("Result")


class Scene(Generic[P, C, F, H]):
    """The working copy of a world, with the dice that an action rolls and the events that it tells.

    Rules change the scene and never the world that it was made from, so a refused command leaves no trace.
    mypy checks the fields of the four `change` methods against the value that each returns.
    """

    def __init__(self, world: World[P, C, F, H], dice: DicePort, is_kept: bool = True) -> None:
        self.is_kept = is_kept
        """False in a forecast, where only who falls and how the fight ends will be looked at."""
        self.people = dict(world.people)
        self.combatants: dict[int, C] = {}
        self.world = replace(world, people=self.people)
        self.set_fight(world.fight)
        self.dice = dice
        self.events: list[Event] = []
        self.dismissed: dict[int, P] = {}
        self.cause: Cause | None = None
        """The cause of whatever is told now."""
        self._causes_made = 0

    def tell(self, event: Event) -> None:
        """Adds an event to the log. Unless it names a cause, it gets the present one."""
        if self.cause is not None and event.caused_by is None:
            event = replace(event, caused_by=self.cause)
        self.events.append(event)

    def because(self, cause: Cause | None) -> AbstractContextManager[None]:
        """Gives that cause to all that is told within the `with` block."""
        return _Because(self, cause) if self.is_kept else _NO_CAUSE

    def deed(self, kind: str, who: int = NOBODY, other: int = NOBODY) -> AbstractContextManager[None]:
        """Like `because`, with a new cause that differs from all the earlier ones."""
        if not self.is_kept:
            return _NO_CAUSE
        self._causes_made += 1
        return _Because(self, Cause(kind, who, other, self._causes_made))

    @contextmanager
    def unasked(self) -> Iterator[None]:
        """Has the app make the rolls within the `with` block, whoever's they are."""
        port = self.dice
        self.dice = AppsDice(port)
        try:
            yield
        finally:
            self.dice = port

    @cached_property
    def fight(self) -> F:
        """The running fight. While there is one, a plain attribute hides this, since the rules ask all the time."""
        raise Refusal(say("No fight is running; type start"))

    def set_fight(self, fight: BaseFight | None) -> None:
        """Makes a working copy of that fight the running one."""
        if fight is None:
            self.combatants = {}
            vars(self).pop("fight", None)
            self.change_world(fight=None)
            return
        combatants = dict(fight.combatants)
        self.combatants = cast("dict[int, C]", combatants)
        self.fight = cast("F", replace(fight, combatants=combatants))
        self.change_world(fight=self.fight)

    def change(self, who: int, /, **fields: object) -> P:
        person = self.people[who] = replace(self.people[who], **fields)  # type: ignore[arg-type]
        return person

    def change_combatant(self, who: int, /, **fields: object) -> C:
        combatant = self.combatants[who] = replace(self.combatants[who], **fields)  # type: ignore[arg-type]
        return combatant

    def change_world(self, **fields: object) -> World[P, C, F, H]:
        self.world = replace(self.world, **fields)  # type: ignore[arg-type]
        return self.world

    def change_fight(self, **fields: object) -> F:
        fight = self.fight = replace(self.fight, **fields)  # type: ignore[arg-type]
        self.world = replace(self.world, fight=fight)
        return fight

    def admit(self, person: Person) -> P:
        """Adds someone to the world, under a new id."""
        who = self.change_world(last_id=self.world.last_id + 1).last_id
        self.people[who] = cast("P", replace(person, id=who))
        return self.people[who]

    def dismiss(self, who: int) -> None:
        """Takes someone out of the world. The log can still name them."""
        self.dismissed[who] = self.people.pop(who)

    def together(self, items: Iterable[Item], act: Callable[[Item], Result]) -> list[Result]:
        """Acts on each item in turn. Their rolls do not depend on each other, so all that are missing are asked for."""
        if not self.is_kept:
            return list(map(act, items))
        results: list[Result] = []
        first: Unanswered | None = None
        for item in items:
            try:
                results.append(act(item))
            except Unanswered as unanswered:
                first = first or unanswered
            except Refusal:
                if first is None:  # Past a missing roll, the scene is only a guess at what will be asked.
                    raise
        if first:
            raise first
        return results


BaseScene = Scene[Person, Combatant, BaseFight, Value]

_NO_CAUSE = nullcontext()


class _Because:
    """Sets a scene's cause for the length of a `with` block."""

    def __init__(self, scene: BaseScene, cause: Cause | None) -> None:
        self._scene = scene
        self._inner = cause
        self._outer = scene.cause

    def __enter__(self) -> None:
        self._scene.cause = self._inner

    def __exit__(self, *_: object) -> None:
        self._scene.cause = self._outer
