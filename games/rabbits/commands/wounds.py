"""The commands that take hit points and give them back."""

from msgspec import field
from msgspec.structs import replace

from engine.amounts import Amount
from engine.modifiers import Modifier
from engine.refusal import Refusal
from engine.speech import say, say_count, sayable, term
from engine.table.loose_dice import roll_points
from games.gurps_common.damage import TYPES
from games.gurps_common.first_aid import FirstAid, read_first_aid, treat_command
from games.rabbits.commands.pieces import RabbitAction, RabbitCall, offer_parts, read_part
from games.rabbits.rules import body, care, injury, modifiers
from games.rabbits.rules.sheet import House
from games.rabbits.rules.state import Creature, RabbitCombatant, RabbitFight, RabbitScene, RabbitWorld
from referee.language.amounts import read_amount
from referee.language.command import Command, Order, ids, own, section
from referee.wording.people import names_of


class ChangeHitPoints(RabbitAction, frozen=True):
    """The GM's `hurt` or `heal`."""

    people: tuple[int, ...]
    amount: Amount
    part: str = field(default="", name="place")
    healing: bool = False

    def play(self, scene: RabbitScene) -> None:
        change = care.heal if self.healing else injury.hurt_by_hand
        scene.together(self.people, lambda who: change(scene, who, roll_points(scene, self.amount), self.part))


def _warnings(call: RabbitCall, person: Creature, blow: int, part: str) -> list[str]:
    """Returns what the GM should know of a blow before Enter."""
    struck = body.one_of_the_pair(person, body.part_that_matters(call.world.house, part))
    points = body.most_of_a_blow(person.sheet, struck, blow)
    warnings = []
    if points < blow:
        warnings.append(say("only {points} there", points=points))
    if body.cripples(person, struck, points):
        warnings.append(say("cripples it"))
    if thresholds := injury.thresholds_crossed(person, points):
        warnings.append(say_count("{count} roll against death", "{count} rolls against death", len(thresholds)))
    return warnings


def _read_damage_type(call: RabbitCall) -> str:
    """Reads the type of damage that may follow the figure, as on a sheet, so that it is not taken for a part."""
    words = call.words
    if not words.quoted and words.word.lower() in TYPES:
        return words.advance().lower()
    return ""


def _preview(call: RabbitCall, people: list[Creature], action: ChangeHitPoints, damage_type: str) -> str:
    points = say_count("{amount} hit point", "{amount} hit points", action.amount.count, amount=action.amount.written)
    if action.healing:
        text = say("{who}: {points} back", who=names_of(people), points=points)
    else:
        text = say("{who}: {points} lost, with no DR", who=names_of(people), points=points)
    if action.part:
        text += f", {term(action.part)}"
    if TYPES.get(damage_type) == "fat":
        text += " " + say("(this game has no fatigue)")
    elif damage_type:
        text += " " + say("({type} changes nothing)", type=damage_type)
    if action.healing or action.amount.dice or len(people) > 1:
        return text
    return "; ".join([text, *_warnings(call, people[0], action.amount.adds, action.part)])


def _hurt_or_heal(call: RabbitCall) -> Order:
    words = call.words
    healing = call.verb == "heal"
    if healing and words.keyword("all"):
        amount = Amount(max(person.wounds for person in call.actors))
    else:
        amount = read_amount(words, sayable("the hit points"))
    damage_type = _read_damage_type(call)
    offer_parts(call)
    words.keyword("at")
    part = "" if words.done else read_part(call)
    people = call.those(lambda person: not person.dead, sayable("{} is dead; undo, or not dead, brings them back"))
    action = ChangeHitPoints(ids(people), amount, part, healing)
    return Order(action, _preview(call, people, action, damage_type))


class Treat(FirstAid[Creature, RabbitCombatant, RabbitFight, House], frozen=True):
    healer: int = field(name="medic")

    def terms(self, world: RabbitWorld) -> list[Modifier]:
        return modifiers.first_aid_terms(world.people[self.healer], self.modifier)

    def treat(self, scene: RabbitScene, patient: int) -> None:
        care.treat(scene, self.healer, patient, self.modifier)


def _treat(call: RabbitCall) -> Order:
    if call.actor.down:
        raise Refusal(say("{who} cannot act while dead or unconscious", who=call.actor.name))
    order = read_first_aid(call, Treat, care.why_not_treat)
    return replace(order, preview=say("{roll}; success heals 1d−4, at least 1", roll=order.preview))


COMMANDS = section(
    sayable("Wounds and checks"),
    Command(
        "WHO hurt N [PART]",
        "Damage with no DR, and all that follows from it; N may be dice",
        "{foe} hurt 3 ear",
        own(_hurt_or_heal),
    ),
    Command("WHO heal N [PART]", "Give hit points back: a number, dice or all", "{foe} heal 1d-3", own(_hurt_or_heal)),
    treat_command(_treat),
)
