"""The `treat` command. Each game says who can be treated, what is rolled against, and what it heals."""

from abc import abstractmethod
from collections.abc import Callable

from engine.modifiers import Modifier, total_of
from engine.refusal import Refusal
from engine.rules import C, F, P
from engine.scene import Scene
from engine.speech import say, sayable
from engine.world import PARTY, Person, World
from games.gurps_common.chances import roll_odds
from games.gurps_common.checks import read_modifiers
from games.gurps_common.success import Ruled
from referee.action import GameAction, Outlook
from referee.language.command import Call, Command, GameCall, Order, ids, own
from referee.seat import Seat
from referee.wording.people import names_of


class FirstAid(GameAction[P, C, F, Ruled], frozen=True):
    """One roll of first aid for each patient. Each game stores it under a class name of its own."""

    healer: int
    patients: tuple[int, ...]
    modifier: int = 0

    @abstractmethod
    def terms(self, world: World[P, C, F, Ruled]) -> list[Modifier]:
        """Returns what the healer rolls against."""

    @abstractmethod
    def treat(self, scene: Scene[P, C, F, Ruled], patient: int) -> None:
        """Rolls for one patient, and heals them."""

    def play(self, scene: Scene[P, C, F, Ruled]) -> None:
        scene.together(self.patients, lambda patient: self.treat(scene, patient))

    def chances(self, world: World[P, C, F, Ruled], blind: bool) -> Outlook:
        return Outlook(roll_odds(world.house, total_of(self.terms(world))))

    def owners(self) -> tuple[int, ...]:
        return () if self.modifier else (self.healer,)


def _may_treat(seat: Seat, patient: Person) -> bool:
    return seat.is_gm or patient.side == PARTY or patient.id in seat.characters


def _read_patients(call: Call[P, C, F, Ruled], why_not_treat: Callable[[P], str]) -> list[P]:
    """Reads who is treated. Of a kind or a side, those who cannot be are passed over."""
    call.names.look(call.words, [person.name for person in call.world.cast() if not why_not_treat(person)])
    patients, wholesale = call.names.people(call.words, say("someone to treat"))
    if not all(_may_treat(call.sender.seat, patient) for patient in patients):
        raise Refusal(say("Ask the GM for first aid to anyone outside the party"))
    treatable = [patient for patient in patients if not why_not_treat(patient)]
    if wholesale and treatable:
        return treatable
    for patient in patients:
        if reason := why_not_treat(patient):
            raise Refusal(reason)
    return patients


def read_first_aid(
    call: Call[P, C, F, Ruled], action_type: type[FirstAid[P, C, F, Ruled]], why_not_treat: Callable[[P], str]
) -> Order:
    """Reads `WHO [+N|-N]`."""
    healer = call.actor
    call.check_not_helpless()
    patients = _read_patients(call, why_not_treat)
    modifier, _ = read_modifiers(call)
    action = action_type(healer.id, ids(patients), modifier)
    terms = action.terms(call.world)
    preview = say(
        "{who}: first aid for {patients} at {target} ({sum})",
        who=healer.name,
        patients=names_of(patients),
        target=total_of(terms),
        sum=call.game.narrator.sum_of(terms),
    )
    return Order(action, preview)


def treat_command(parse: Callable[[GameCall], Order]) -> Command:
    return Command(
        "WHO treat WHO [+N|-N]",
        sayable("First aid, rolled now; once until they are hurt again"),
        "{hero} treat {foe}",
        own(parse),
        since=2,
        players=True,
    )
