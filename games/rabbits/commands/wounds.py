"""The commands that take hit points and give them back."""

from msgspec import field

from engine.events import Modifier
from engine.refusal import Refusal
from engine.text import counted
from games.gurps_common.damage import TYPES
from games.gurps_common.first_aid import FirstAid, read_first_aid, treat_command
from games.rabbits.commands.pieces import RabbitAction, RabbitCall, offer_places, read_body_place
from games.rabbits.rules import body, care, injury
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import Creature, RabbitCombatant, RabbitFight, RabbitScene, RabbitWorld
from referee.language.amounts import Amount, read_amount
from referee.language.command import Command, Order, ids, own, section
from referee.language.names import names_of

_NO_FATIGUE = " (this game has no fatigue)"


class ChangeHitPoints(RabbitAction, frozen=True):
    people: tuple[int, ...]
    amount: Amount
    place: str = ""
    healing: bool = False

    def play(self, scene: RabbitScene) -> None:
        change = care.heal if self.healing else injury.injure
        scene.together(self.people, lambda who: change(scene, who, self.amount.points(scene), self.place))


def _what_follows(call: RabbitCall, person: Creature, blow: int, place: str) -> str:
    """What the GM should know before Enter."""
    struck = body.one_of_the_pair(person, body.place_that_matters(call.world.house, place))
    points = body.most_of_a_blow(person.sheet, struck, blow)
    rolls = len(injury.thresholds_crossed(person, points))
    warnings = [f"only {points} there" * (points < blow), "cripples it" * body.cripples(person, struck, points)]
    warnings.append(f"{counted(rolls, 'roll')} against death" * bool(rolls))
    return "".join(f"; {warning}" for warning in warnings if warning)


def _hurt_or_heal(call: RabbitCall) -> Order:
    words, healing = call.words, call.verb == "heal"
    if healing and words.keyword("all"):
        amount = Amount(max(person.wounds for person in call.actors))
    else:
        amount = read_amount(words, "the hit points")
    # As on a sheet, a type of damage may follow the figure. It is no place.
    kind = words.advance().lower() if not words.quoted and words.word.lower() in TYPES else ""
    offer_places(call)
    words.keyword("at")
    place = "" if words.done else read_body_place(call)
    people = call.those(lambda person: not person.dead, "{} is dead; undo, or not dead, brings them back")
    text = f"{names_of(people)}: {amount.counting('hit point')} {'back' if healing else 'lost, with no DR'}"
    text += f", {place}" * bool(place) + (
        _NO_FATIGUE if kind.startswith("fat") else f" ({kind} changes nothing)" * bool(kind)
    )
    if not (healing or amount.dice) and len(people) == 1:
        text += _what_follows(call, people[0], amount.adds, place)
    return Order(ChangeHitPoints(ids(people), amount, place, healing), text)


class Treat(FirstAid[Creature, RabbitCombatant, RabbitFight, House], frozen=True):
    healer: int = field(name="medic")

    def terms(self, world: RabbitWorld) -> list[Modifier]:
        return care.first_aid_terms(world.people[self.healer], self.modifier)

    def treat(self, scene: RabbitScene, patient: int) -> None:
        care.treat(scene, self.healer, patient, self.modifier)


def _treat(call: RabbitCall) -> Order:
    if call.actor.down:
        raise Refusal(f"{call.actor.name} cannot act while dead or unconscious")
    order = read_first_aid(call, Treat, care.why_not_treat)
    return order._replace(preview=f"{order.preview}; success heals 1d−4, at least 1")


COMMANDS = section(
    "Wounds and checks",
    Command(
        "WHO hurt N [PLACE]",
        "Damage with no DR, and all that follows from it; N may be dice",
        "{foe} hurt 3 ear",
        own(_hurt_or_heal),
    ),
    Command("WHO heal N [PLACE]", "Give hit points back: a number, dice or all", "{foe} heal 1d-3", own(_hurt_or_heal)),
    treat_command(_treat),
)
