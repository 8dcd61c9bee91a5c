"""The commands for the GM's own explosion, for darkness and for Luck."""

from msgspec.structs import replace

from engine.fight import places
from engine.refusal import Refusal
from engine.speech import say, sayable
from engine.text import listed
from engine.world import NOBODY, Spot
from games.gurps4.commands.pieces import FourthAction, FourthCall, read_also
from games.gurps4.rules.combat import areas
from games.gurps4.rules.events import Darkened, Engulfed
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.power_traits import TOTAL_DARKNESS
from games.gurps4.rules.powers import blasts, effort
from games.gurps4.rules.state import Character, FourthScene, FourthWorld
from games.gurps_common.damage import Damage, parse_marked_damage
from referee.language.amounts import read_spot_or_person
from referee.language.command import Command, Order, own, section
from referee.requests import Lucky
from referee.sketch import Sketch

BLAST = "blast"


class Blast(FourthAction, frozen=True):
    """An explosion with no attack roll, on a spot or on someone."""

    damage: str
    spot: Spot | None = None
    struck: int = NOBODY
    also: tuple[int, ...] = ()

    def caught(self, world: FourthWorld) -> dict[int, float]:
        center = places.place_of(world, self.struck) if self.spot is None else self.spot
        places.check_area(world, center, self.also)
        caught = areas.caught_in_a_blast(world, parse_marked_damage(self.damage), center, self.struck, self.also)
        blasts.check_number(caught)
        return caught

    def drawn(self, world: FourthWorld) -> Sketch:
        center = places.place_of(world, self.struck) if self.spot is None else self.spot
        return Sketch(aim=center, radius=blasts.radius_of(parse_marked_damage(self.damage)))

    def play(self, scene: FourthScene) -> None:
        caught = self.caught(scene.world)
        with scene.deed(BLAST):
            scene.tell(Engulfed(NOBODY, tuple(caught)))
            areas.explode(scene, Hit((), parse_marked_damage(self.damage)), caught, areas.as_a_bullet(NOBODY), BLAST)


def _read_explosion(call: FourthCall) -> Damage:
    written = call.words.text(sayable("the damage, like 3d cr ex [2d]"), until=lambda word: word.lower() == "on")
    damage = parse_marked_damage(f"{written} ex")
    if damage.base:
        raise Refusal(say("A blast has no thrust or swing; give plain dice, like 3d cr"))
    return replace(damage, type=damage.type or "cr")


def _blast(call: FourthCall) -> Order:
    damage = _read_explosion(call)
    if not call.words.keyword("on"):
        raise call.words.missing(sayable("on, and a place or someone"))
    aim = read_spot_or_person(call.words, call.names)
    also = read_also(call) if call.words.option("also") else ()
    if isinstance(aim, Character):
        call.in_the_fight(aim)
        if aim.dead:
            raise Refusal(say("{who} is dead; name a place, or someone else", who=aim.name))
        blast = Blast(str(damage), struck=aim.id, also=also)
    else:
        blast = Blast(str(damage), spot=aim, also=also)
    names = [call.world.people[who].name for who in blast.caught(call.world)]
    if not names:
        raise Refusal(say("That would reach nobody; name someone after on, or give places first"))
    return Order(blast, say("{damage}: reaches {who}", damage=damage, who=listed(names, most=8)))


class SetDarkness(FourthAction, frozen=True):
    level: int

    def play(self, scene: FourthScene) -> None:
        scene.change_fight(darkness=self.level)
        scene.tell(Darkened(self.level))


def _darkness(call: FourthCall) -> Order:
    stated = call.words.signed(TOTAL_DARKNESS)
    level = call.words.number(sayable("how dark"), 0, TOTAL_DARKNESS) if stated is None else abs(stated)
    preview = say("−{level} to all attacks in this fight", level=level) if level else say("Light again")
    return Order(SetDarkness(level), preview)


def _whose_luck(call: FourthCall) -> Character:
    """Returns who uses Luck. With no name, it is the only one who has it, since the turn has often passed on."""
    seat = call.sender.seat
    people = [person for person in call.world.cast() if seat.is_gm or person.id in seat.characters]
    lucky = [person for person in people if person.sheet.powers(call.world.house).lucky]
    if not call.named and len(lucky) == 1:
        return lucky[0]
    if not call.actors:
        raise Refusal(say("Say who is lucky: the name comes first"))
    return call.actor


def _lucky(call: FourthCall) -> Order:
    person = _whose_luck(call)
    effort.check_luck(call.world, person)
    return Order(Lucky(person.id), say("{who}: their last roll twice more, and the best counts", who=person.name))


COMMANDS = section(
    "Wounds and checks",
    Command(
        "blast DAMAGE on PLACE|WHO [also WHO]",
        "An explosion with no attack roll; [2d] after the damage adds fragments",
        "blast 3d cr on {foe}",
        own(_blast),
        when="fight",
        since=3,
    ),
    Command(
        "darkness N", "−N to all attacks, up to 10; 0 ends it", "darkness 3", own(_darkness), when="fight", since=3
    ),
    Command(
        "[WHO] lucky",
        "With Luck, once a fight: make their last roll twice more, and keep the best",
        "{hero} lucky",
        own(_lucky),
        since=3,
        players=True,
    ),
)
