"""Commands for gaining fate, and for luck."""

from engine import limits
from engine.refusal import Refusal
from engine.speech import say, say_count, sayable, term
from engine.world import PARTY
from games.fusion.commands.pieces import FusionAction, FusionCall
from games.fusion.rules import fate
from games.fusion.rules.sheet import FateKind
from games.fusion.rules.state import FusionScene
from referee.language.command import Command, Order, ids, own, section
from referee.language.vocabulary import Vocabulary
from referee.wording.people import names_of

_KINDS = Vocabulary[FateKind]([("good", "good"), ("bad", "bad")], [("god", "good"), ("dårlig", "bad")])
_GETS_TRAIT: dict[FateKind, str] = {
    "good": sayable("{who} gets the good trait {trait}"),
    "bad": sayable("{who} gets the bad trait {trait}"),
}


class Award(FusionAction, frozen=True):
    """Rolls fate dice for some people."""

    people: tuple[int, ...]
    kind: FateKind
    dice: int

    def play(self, scene: FusionScene) -> None:
        scene.together(self.people, lambda who: fate.award(scene, who, self.kind, self.dice))


def _award(call: FusionCall) -> Order:
    kind = call.words.need(_KINDS, sayable("which fate"))
    dice = call.words.number(sayable("how many dice"), 1, limits.DICE)
    preview = say_count(
        "{who}: {count} die of {kind} fate; each six is a point",
        "{who}: {count:,} dice of {kind} fate; each six is a point",
        dice,
        who=call.who,
        kind=term(kind),
    )
    return Order(Award(ids(call.actors), kind, dice), preview)


class SettleTrait(FusionAction, frozen=True):
    """Gives a new fate trait, or with no kind decides against one."""

    who: int
    kind: FateKind | None = None
    text: str = ""

    def play(self, scene: FusionScene) -> None:
        fate.settle_trait(scene, self.who, self.kind, self.text)

    def owners(self) -> tuple[int, ...]:
        """A player may name a trait. That there is to be none is for the GM to say."""
        return (self.who,) if self.kind else ()


def _trait(call: FusionCall) -> Order:
    if call.words.keyword("none"):
        return Order(SettleTrait(call.actor.id), say("{who} gets no new trait", who=call.actor.name))
    kind = call.words.need(_KINDS, say("which fate, or none"))
    if not call.sender.seat.is_gm and kind not in call.actor.fate.unsettled:
        raise Refusal(say("No such trait is due; one comes when the GM awards fate"))
    text = call.words.rest(say("the trait"))
    return Order(SettleTrait(call.actor.id, kind, text), say(_GETS_TRAIT[kind], who=call.actor.name, trait=text))


class TryLuck(FusionAction, frozen=True):
    people: tuple[int, ...]

    def play(self, scene: FusionScene) -> None:
        scene.together(self.people, lambda who: fate.try_luck(scene, who))

    def owners(self) -> tuple[int, ...]:
        return self.people


def _luck(call: FusionCall) -> Order:
    return Order(TryLuck(ids(call.actors)), say("{who}: good fate against bad", who=call.who))


class ChooseByFate(FusionAction, frozen=True):
    """Finds the luckiest or the unluckiest of some people."""

    people: tuple[int, ...]
    kind: FateKind

    def play(self, scene: FusionScene) -> None:
        fate.choose_by_fate(scene, self.people, self.kind)


def _luckiest(call: FusionCall) -> Order:
    people = call.actors or [person for person in call.world.cast() if person.side == PARTY and not person.dead]
    kind: FateKind = "good" if call.verb == "luckiest" else "bad"
    return Order(
        ChooseByFate(ids(people), kind), say("{who} roll their {kind} fate", who=names_of(people), kind=term(kind))
    )


COMMANDS = section(
    sayable("Rolls and fate"),
    Command("WHO award good|bad N", "Award fate dice", "{hero} award good 3", own(_award)),
    Command(
        "WHO trait good|bad|none [TEXT]",
        sayable("Name a new fate trait"),
        "{hero} trait good Loyal",
        own(_trait),
        players=True,
    ),
    Command("WHO luck", sayable("Lucky or not"), "{hero} luck", own(_luck), players=True),
    Command("[WHO] luckiest", "Who is luckiest, among the party unless named", "luckiest", own(_luckiest)),
    Command("[WHO] unluckiest", "Who is unluckiest", "unluckiest", own(_luckiest)),
)
