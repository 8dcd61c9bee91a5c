"""Commands for who takes part in a fight: where they stand, letting go, giving up and leaving."""

from engine.events import Moved
from engine.fight import facing, holds, lifecycle, places
from engine.fight.geometry import Walk
from engine.scene import BaseScene
from engine.speech import say, sayable
from engine.world import BaseWorld, Spot
from referee.action import Action
from referee.commands.adding import ADD, MEET
from referee.game import Game
from referee.language.amounts import read_spot
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.secrecy.numbers import public_names
from referee.sketch import Sketch
from referee.wording.people import names_of


class Remove(Action, frozen=True):
    people: tuple[int, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        lifecycle.remove(scene, game.rules, self.people)


def _remove(call: BaseCall) -> Order:
    return Order(Remove(ids(call.actors)), say("Take {who} out of the fight", who=call.who))


class Put(Action, frozen=True):
    """Puts people at a place by the GM's hand, which ends any hold that is then out of reach."""

    people: tuple[int, ...]
    place: Spot

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            place = places.put_near(scene, who, self.place)
            facing.face_nearest_foe(scene, who)
            scene.tell(Moved(who, self.place if place is None else place))
        for hold in scene.fight.holds:
            if places.is_out_of_reach(scene.world, hold.holder, hold.held):
                holds.let_go(scene, hold.holder)

    def sketch(self, world: BaseWorld) -> Sketch:
        return Sketch(walk=Walk(self.place, 0, (str(self.place),)))


def _place(call: BaseCall) -> Order:
    place = read_spot(call.words, call.world)
    if isinstance(place, str):
        places.geometry(call.world).check_spot(place)
        return Order(
            Put(ids(call.actors), place), say("{who}: at {place}, or the nearest free hex", who=call.who, place=place)
        )
    return Order(
        Put(ids(call.actors), place),
        say("{who}: at {place:g} {unit} on the line", who=call.who, place=place, unit=call.game.sheets.unit),
    )


class Surrender(Action, frozen=True):
    people: tuple[int, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            lifecycle.surrender(scene, who)
            game.rules.stop_attacking(scene, who)

    def owners(self) -> tuple[int, ...]:
        return self.people


def _surrender(call: BaseCall) -> Order:
    people = call.standing()
    return Order(Surrender(ids(people)), say("{who}: out of the order, and nobody's target", who=names_of(people)))


class Spare(Action, frozen=True):
    people: tuple[int, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        known_as = public_names(scene.world)
        for who in self.people:
            lifecycle.spare(scene, who, known_as.get(who, ""))


def _spare(call: BaseCall) -> Order:
    people = call.those(
        lambda person: person.kind, sayable("spare is for copies of a kind; the campaign keeps {} anyway")
    )
    if any(person.id in public_names(call.world) for person in people):
        preview = say("Keep {who} in the campaign, wounds and all, under the players' number", who=names_of(people))
    else:
        preview = say("Keep {who} in the campaign, wounds and all", who=names_of(people))
    return Order(Spare(ids(people)), preview)


class LetGo(Action, frozen=True):
    people: tuple[int, ...]

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            holds.let_go(scene, who)

    def owners(self) -> tuple[int, ...]:
        return self.people


def _release(call: BaseCall) -> Order:
    world = call.world
    people = call.those(lambda person: holds.held_by(world, person.id), sayable("{} holds nobody"))
    held = [world.people[who] for person in people for who in holds.held_by(world, person.id)]
    preview = say("{who}: let go of {held}, at no cost", who=names_of(people), held=names_of(held))
    return Order(LetGo(ids(people)), preview)


COMMANDS = section(
    sayable("Who takes part"),
    ADD,
    Command("WHO remove", "Take out of the fight", "{foe} remove", _remove, when="fight"),
    Command(
        "WHO place N",
        "Put on the line or on a hex, from which all distances follow",
        "{foe} place 15",
        _place,
        when="fight",
        since=2,
    ),
    Command(
        "WHO release",
        sayable("Let go of whoever they hold"),
        "{hero} release",
        _release,
        when="fight",
        since=2,
        players=True,
    ),
    Command(
        "WHO surrender",
        sayable("Give up: no more turns, and no longer a target"),
        "{foe} surrender",
        _surrender,
        when="fight",
        since=2,
        players=True,
    ),
    Command(
        "WHO spare",
        "Keep a copy as a character, with its wounds; also after end, until the next start",
        "{kind} spare",
        _spare,
        since=2,
        outsiders="survivors",
    ),
    MEET,
)
