"""The open questions, as one seat may see them."""

from collections.abc import Sequence

from msgspec import Struct

from engine.dice import Choice, Question
from engine.speech import say
from engine.world import BaseWorld
from referee.game import Game
from referee.questions.answers import how_in_brief, how_to_answer
from referee.seat import Seat
from referee.secrecy.known import known_question, viewpoint
from referee.wording.viewpoint import Viewpoint


class Ask(Struct, frozen=True):
    """An open question in words."""

    who: int
    name: str
    stored_name: str
    purpose: str
    dice: int
    target: int | None
    subject: str
    grades: int
    working: str
    """The traits that make the pool or the target, with their figures."""
    how: str
    """How to answer it."""
    how_in_brief: str
    fate: int
    adjustable: bool
    choices: tuple[Choice, ...]
    mine: bool
    """Whether this seat can answer it."""

    @property
    def text(self) -> str:
        slots = {"who": self.name, "dice": self.dice, "subject": self.subject}
        if self.target is None:
            return say("{who}, roll {dice}d: {subject}", **slots)
        return say("{who}, roll {dice}d against {target}: {subject}", target=self.target, **slots)

    def with_difficulty(self, text: str) -> str:
        """Returns words about the roll, followed by how hard it is if that is known."""
        if self.grades > 0:
            return f"{text}, {say('easier {grades}', grades=self.grades)}"
        if self.grades < 0:
            return f"{text}, {say('harder {grades}', grades=-self.grades)}"
        return text


def asks_of(questions: Sequence[Question], game: Game, world: BaseWorld, seat: Seat) -> list[Ask]:
    """Returns the questions that the seat may see. For players, those are the party's."""
    if not questions:
        return []
    view = viewpoint(world, seat)
    seen = [question for question in questions if view.sees(question.who) and view.shows(question.who)]
    return [_ask(known_question(question, view, game.rules), game, view, seat) for question in seen]


def _ask(question: Question, game: Game, view: Viewpoint, seat: Seat) -> Ask:
    return Ask(
        who=question.who,
        name=view(question.who),
        stored_name=view.stored_name(question.who),
        purpose=question.purpose,
        dice=question.count,
        target=question.target,
        subject=game.narrator.subject(question, view),
        grades=question.grades,
        working=game.narrator.sum_of(question.terms),
        how=how_to_answer(question),
        how_in_brief=how_in_brief(question),
        fate=question.fate or 0,
        adjustable=question.adjustable,
        choices=tuple(choice for choice in question.choices if choice.is_listed and not choice.refusal),
        mine=seat.is_gm or question.who in seat.characters,
    )
