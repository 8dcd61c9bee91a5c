"""Commands that change wounds: damage, healing and treatment."""

from engine.amounts import Amount
from engine.refusal import Refusal
from engine.speech import say, say_count, sayable
from engine.table.loose_dice import roll_points
from games.fusion.commands import pieces
from games.fusion.commands.declaring import DeclaredVerb, declaration
from games.fusion.commands.pieces import FusionAction, FusionCall
from games.fusion.commands.rolling import explained, outlook_of
from games.fusion.rules import treatment, wounds
from games.fusion.rules.body import Part, part_word
from games.fusion.rules.checks import Check
from games.fusion.rules.state import NO_OPTIONS, FusionScene, FusionWorld
from referee.action import Outlook
from referee.language.command import Command, Order, ids, own, section
from referee.wording.people import names_of


class Hurt(FusionAction, frozen=True):
    """Deals damage by the GM's hand, with no soak."""

    people: tuple[int, ...]
    amount: Amount
    part: Part

    def play(self, scene: FusionScene) -> None:
        wounds.suffer(scene, [wounds.Injury(who, self.part, roll_points(scene, self.amount)) for who in self.people])


def _points(amount: Amount) -> str:
    return say_count("{amount} point", "{amount} points", amount.count, amount=amount.written)


def _hurt(call: FusionCall) -> Order:
    amount, part = pieces.read_points_and_part(call.words)
    people = call.those(lambda person: not person.dead, sayable("{} is dead"))
    preview = say(
        "{who}: {points} to the {part}, with no soak",
        who=names_of(people),
        points=_points(amount),
        part=part_word(part),
    )
    return Order(Hurt(ids(people), amount, part), preview)


class Heal(Hurt, frozen=True):
    """Takes points off by the GM's hand."""

    def play(self, scene: FusionScene) -> None:
        for who in self.people:
            wounds.heal(scene, who, self.part, roll_points(scene, self.amount))


def _heal(call: FusionCall) -> Order:
    amount, part = pieces.read_points_and_part(call.words)
    call.those(lambda person: not person.dead, sayable("{} is dead; undo, or not dead, brings them back"))
    people = [person for person in call.actors if person.points(part)]
    if not people:
        raise Refusal(
            say("The {part} of {who} is not hurt; name the part: rl ll ra la hd to", part=part_word(part), who=call.who)
        )
    preview = say("{who}: {points} off the {part}", who=names_of(people), points=_points(amount), part=part_word(part))
    return Order(Heal(ids(people), amount, part), preview)


class Treat(FusionAction, frozen=True):
    """Rolls a treatment at once."""

    check: Check
    patient: int
    part: Part

    def play(self, scene: FusionScene) -> None:
        treatment.treat(scene, self.check, self.patient, self.part)

    def chances(self, world: FusionWorld, blind: bool) -> Outlook:
        return outlook_of(world, self.check)


def _treat(call: FusionCall) -> Order:
    world = call.world
    medic = call.actor
    if world.house.treatment == "action" and medic.id in world.combatants:
        return declaration(call, DeclaredVerb("treat"))
    if not call.sender.seat.is_gm:
        raise Refusal(say("Ask the GM to call for the treatment roll"))
    call.check_not_helpless()
    patient, part = pieces.read_patient(call)
    options, _ = pieces.read_options(call, NO_OPTIONS)
    check = treatment.treatment_check(world, medic.id, patient.id, part, options)
    deed = say("{who} treats {patient}'s {part}", who=medic.name, patient=patient.name, part=part_word(part))
    if patient.wounds[part].fatal_at:
        deed += ", " + say("failure kills")
    preview = f"{deed}: {explained(world, check)}"
    return Order(Treat(check, patient.id, part), preview)


COMMANDS = section(
    sayable("Wounds"),
    Command(
        "WHO hurt N [PART]",
        "Damage with no soak; N may be dice, and the parts are rl ll ra la hd to",
        "{foe} hurt 3 hd",
        own(_hurt),
    ),
    Command("WHO heal N [PART]", "Take points off a part; the torso unless named", "{foe} heal 1 hd", own(_heal)),
    Command(
        "WHO treat WHO [PART]",
        sayable("Treat a wound, with medicine or first aid; the only wound need not be named"),
        "{hero} treat {foe} hd",
        own(_treat),
        players=True,
    ),
)
