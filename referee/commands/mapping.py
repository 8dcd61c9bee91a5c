"""Commands that make a map, change it and ask about it. What needs the hexes is loaded when it is used."""

import re

from engine import limits
from engine.events import noted_change
from engine.fight import exploring, facing, places
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say, sayable, term
from engine.text import with_advice
from engine.world import BaseWorld, Person, Spot
from referee import requests
from referee.action import Action
from referee.game import Game
from referee.language.amounts import A_SPOT, read_spot, read_spot_or_person
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.language.goals import MAP_SECTION
from referee.language.vocabulary import keywords
from referee.sketch import Sketch
from referee.wording.narrator import JsonTable
from referee.wording.people import names_of

_SIZE = re.compile(r"(\d{1,6}) ?(?:[x×*]|by) ?(\d{1,6})", re.ASCII | re.IGNORECASE)
_BRUSHES = ("wall", "floor", "door", "low", "rough", "room")
_COMPASS = {
    "e": "e",
    "se": "se",
    "sw": "sw",
    "w": "w",
    "nw": "nw",
    "ne": "ne",
    "east": "e",
    "southeast": "se",
    "southwest": "sw",
    "west": "w",
    "northwest": "nw",
    "northeast": "ne",
}
_NO_SUCH_DIRECTION = ("n", "s", "north", "south")


class LayField(Action, frozen=True):
    """Gives the running fight an open field. Those whose places are not on it lose them."""

    width: int
    height: int

    def run(self, scene: BaseScene, game: Game) -> None:
        from engine.fight.hexes.ground import FLOOR, filled

        scene.change_fight(map=filled(self.width, self.height, FLOOR), explored="")
        for who, combatant in scene.combatants.items():
            if combatant.place is not None:
                places.put_near(scene, who, combatant.place)
        scene.tell(
            noted_change("The fight has an open field of {width} by {height}", width=self.width, height=self.height)
        )


def _map(call: BaseCall) -> Order:
    wanted = say("the field's size, like 20x12")
    size = _SIZE.fullmatch(call.words.rest(wanted))
    if size is None:
        raise Refusal(say("Give {what}", what=wanted))
    width, height = int(size[1]), int(size[2])
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise Refusal(say("A map is from 1 to {most} hexes each way", most=limits.MAP_SIDE))
    preview = say("An open field of {width} by {height} hexes", width=width, height=height)
    if places.has_map(call.world):
        preview += ", " + say("in place of this map")
    elif any(combatant.place is not None for combatant in call.world.combatants.values()):
        preview = with_advice(preview, say("the places on the line are dropped"))
    return Order(LayField(width, height), preview)


class Paint(Action, frozen=True):
    """One stroke on the map. Whoever is walled in by it steps aside."""

    brush: str
    start: str
    end: str

    def run(self, scene: BaseScene, game: Game) -> None:
        from engine.fight.hexes.ground import ground_of
        from engine.fight.hexes.painting import painted

        scene.change_fight(map=painted(ground_of(scene.fight.map), self.brush, self.start, self.end))
        places.make_room(scene)

    def sketch(self, world: BaseWorld) -> Sketch:
        from engine.fight.hexes import grid
        from engine.fight.hexes.ground import ground_of
        from engine.fight.hexes.painting import covered_by

        assert world.fight
        ground = ground_of(world.fight.map)
        covered = filter(ground.has, covered_by(ground, self.brush, self.start, self.end))
        return Sketch(hexes=tuple(map(grid.name_of, covered)))

    def in_words(self) -> str:
        if self.start == self.end:
            return say("Paint {brush} at {hex}", brush=term(self.brush), hex=self.start)
        return say("Paint {brush} from {start} to {end}", brush=term(self.brush), start=self.start, end=self.end)


def _paint(call: BaseCall) -> Order:
    words = call.words
    brush = words.need(keywords(*_BRUSHES), sayable("what to paint"))
    start = end = str(read_spot(words, call.world))
    words.look(A_SPOT)
    if brush == "room" or not words.done:
        end = str(read_spot(words, call.world))
    stroke = Paint(brush, start, end)
    return Order(stroke, stroke.in_words())


class Face(Action, frozen=True):
    """Turns people, at no cost."""

    directions: dict[int, str]

    def run(self, scene: BaseScene, game: Game) -> None:
        for who, direction in self.directions.items():
            scene.change_combatant(who, facing=direction)

    def owners(self) -> tuple[int, ...]:
        return tuple(self.directions)


class Onward(Action, frozen=True):
    """Plays the party's errands for as many rounds as they take."""

    def run(self, scene: BaseScene, game: Game) -> None:
        exploring.go_onward(scene, game.rules)


def _onward(call: BaseCall) -> Order:
    if foes := exploring.foes_in_sight(call.world):
        raise Refusal(say("The party has sight of {who}; next and round play on", who=names_of(foes)))
    if not exploring.explorers(call.world, call.game.rules):
        raise Refusal(say("Nobody in the party is on their way; party go and a hex sends them"))
    preview = say("Play on until the party is done, a foe is in sight or someone is hurt")
    return Order(Onward(), preview, label=say("onward"), quick=False)


def _spot_of(call: BaseCall, named: Spot | Person) -> Spot:
    if not isinstance(named, Person):
        return named
    call.in_the_fight(named)
    places.check_placed(call.world, named.id)
    return places.place_of(call.world, named.id) or 0


def _directions(call: BaseCall) -> dict[int, str]:
    """Reads a direction, or someone or somewhere to face."""
    words = call.words
    name = call.names.look(words)
    word = "" if words.quoted or (name and name.exact) else words.word.lower()
    if word in _NO_SUCH_DIRECTION or words.done:
        raise words.missing(say("someone, or one of e, se, sw, w, nw and ne"))
    if word in _COMPASS:
        words.advance()
        return dict.fromkeys(ids(call.actors), _COMPASS[word])
    spot = _spot_of(call, read_spot_or_person(words, call.names))
    directions = {who: facing.toward(call.world, who, spot) for who in ids(call.actors)}
    if not any(directions.values()):
        raise Refusal(say("{who} is standing there", who=call.who))
    return {who: direction for who, direction in directions.items() if direction}


def _face(call: BaseCall) -> Order:
    world = call.world
    if not facing.has_facing(world):
        raise Refusal(say("This game has no facing"))
    places.check_placed(world, *ids(call.actors))
    if not call.sender.seat.is_gm and call.actors != [call.game.rules.turn(world)]:
        raise Refusal(say("{who} can turn only on their own turn", who=call.who))
    directions = _directions(call)
    first = next(iter(directions.values()))
    return Order(Face(directions), say("{who}: face {direction}, at no cost", who=call.who, direction=first))


def _measured(world: BaseWorld, origin: Spot, target: Spot, unit: str, is_given_cover: bool) -> tuple[str, JsonTable]:
    """Returns the distance, sight and cover between two spots, in words and for `run --json`."""
    space = places.geometry(world)
    distance = space.between(origin, target)
    has_sight = space.has_sight(origin, target)
    obstruction = space.obstruction(world, origin, target)
    facts = [f"{distance:g} {unit}", say("in sight") if has_sight else say("no sight")]
    has_cover = obstruction.cover or is_given_cover
    if has_cover:
        facts.append(say("in cover"))
    if obstruction.fighters:
        facts.append(say("{count} in the way", count=obstruction.fighters))
    figure = int(distance) if distance == int(distance) else distance
    return ", ".join(facts), {"distance": figure, "sight": has_sight, "cover": has_cover}


def _measure(call: BaseCall) -> Order:
    words = call.words
    first = read_spot_or_person(words, call.names)
    words.comma()
    second = read_spot_or_person(words, call.names)
    origin = _spot_of(call, first)
    target = _spot_of(call, second)
    is_given_cover = isinstance(second, Person) and call.world.combatants[second.id].cover > 0
    facts, result = _measured(call.world, origin, target, call.game.sheets.unit, is_given_cover)
    one, other = (end.name if isinstance(end, Person) else places.spot_name(end) for end in (first, second))
    text = say("{one} to {other}: {facts}", one=one, other=other, facts=facts)
    return Order(requests.Measure(text, result, origin, target), text)


def _look(call: BaseCall) -> Order:
    from referee.wording.surroundings import surroundings

    call.names.look(call.words)
    people = call.actors
    if not (people or call.words.done):
        people = [call.names.one(call.words, say("someone"))]
    onlooker = people[0] if people else _usual_onlooker(call)
    call.in_the_fight(onlooker)
    places.check_placed(call.world, onlooker.id)
    reading = requests.Show(lambda: surroundings(call.world, onlooker, call.game.sheets.unit))
    return Order(reading, say("What is around {who}, in words", who=onlooker.name))


def _usual_onlooker(call: BaseCall) -> Person:
    """Returns whoever is selected, or else the first who is placed."""
    placed = [person for person in call.world.fighters() if places.are_placed(call.world, person.id, person.id)]
    if not placed:
        raise Refusal(say("Nobody is on the map yet"))
    return next((person for person in placed if person.name == call.sender.selected), placed[0])


COMMANDS = section(
    MAP_SECTION,
    Command("map WIDTHxHEIGHT", "Give the fight an open field of hexes", "map 20x12", _map, when="fight", since=3),
    Command(
        "paint wall|floor|door|low|rough|room HEX [HEX]",
        "Draw a hex or a line, or with room four walls",
        "paint wall C2 C5",
        _paint,
        when="map",
        since=3,
    ),
    Command(
        "WHO face WHO|DIRECTION",
        sayable("Turn, at no cost; the directions are e, se, sw, w, nw and ne"),
        "{hero} face {foe}",
        _face,
        when="map",
        since=3,
        players=True,
    ),
    Command(
        "onward",
        "Walk on while no foe is in sight",
        "onward",
        _onward,
        when="map",
        since=3,
    ),
    Command(
        "measure A B",
        sayable("The distance, sight and cover from one fighter or hex to another"),
        "measure {hero} {foe}",
        _measure,
        when="map",
        since=3,
        players=True,
    ),
    Command("[WHO] look", sayable("The map in words"), "look", _look, when="map", since=3, players=True),
)
