"""Reading a line as things stand: as an answer to an open question, or as a command that may be sent now."""

from contextlib import suppress

from msgspec.structs import replace

from engine import limits
from engine.dice import DicePort, Unanswered
from engine.refusal import Refusal
from engine.scene import Scene
from engine.speech import say
from referee import requests
from referee.action import Action
from referee.commands.narrating import Write
from referee.history.timeline import Timeline
from referee.language.command import Parsed
from referee.parsing.answering import Answer, answer_in, refuse_another_spell
from referee.parsing.parser import Parser
from referee.questions.answers import looks_like_answer, means_all_the_rest, read_answer
from referee.questions.attempt import perform
from referee.seat import Sender, check_allowed


class Intake:
    """Reads one sender's lines, until the world changes."""

    def __init__(self, timeline: Timeline, parser: Parser, sender: Sender) -> None:
        self.timeline = timeline
        self.parser = parser
        self.sender = sender
        self.seat = sender.seat

    def leaves_the_rest_to_the_app(self, line: str) -> bool:
        return bool(self.timeline.waiting) and self.seat.is_gm and means_all_the_rest(line)

    def answer_in(self, line: str) -> Answer | None:
        waiting = self.timeline.waiting
        return answer_in(line, waiting.questions, self.parser, self.seat) if waiting else None

    def parse(self, line: str) -> Parsed:
        """Reads a command, and refuses it if that seat may not send it now."""
        sender = replace(
            self.sender, selected=self.sender.selected or self._usual_actor(), seated=tuple(self.timeline.seated)
        )
        try:
            parsed = self.parser.parse(line, sender)
        except Refusal:
            self._refuse_as_an_answer(line)
            raise
        check_allowed(self.seat, parsed.order.what)
        if self.timeline.waiting and self._must_wait(parsed.order.what):
            if self.seat.is_gm:
                raise Refusal(say("Dice first: answer, or r lets the app roll (r all: the rest), or undo"))
            raise Refusal(say("Rolls are open; that must wait until they are in"))
        return parsed

    def _usual_actor(self) -> str:
        """Returns the name of whoever acts when nobody is named or selected."""
        world = self.parser.world
        actor = self.parser.game.rules.turn(world)
        if not self.seat.is_gm and not (actor and actor.id in self.seat.characters):
            actor = next((world.people[who] for who in self.seat.characters if who in world.people), None)
        return actor.name if actor else ""

    def _refuse_as_an_answer(self, line: str) -> None:
        """Gives a better reason for a refused line that was meant as dice."""
        starts_with_a_figure = line[:1].isdigit()
        if waiting := self.timeline.waiting:
            refuse_another_spell(line, waiting.questions, self.seat)
            if self.seat.is_gm and starts_with_a_figure and len(line) <= limits.LINE:
                read_answer(waiting.questions[0], line)
        elif means_all_the_rest(line) or (starts_with_a_figure and looks_like_answer(line)):
            if self.seat.is_gm:
                raise Refusal(say("No dice are asked for now; back reopens the last answer")) from None
            raise Refusal(say("No dice are asked for now")) from None

    def _must_wait(self, what: Action | requests.Request) -> bool:
        """Whether it cannot be done while questions are open."""
        if isinstance(what, Action):
            return not (isinstance(what, Write) or what.for_later(self.timeline.world))
        if isinstance(what, requests.OpenPage):
            return what.name in ("roster", "encounters", "options")
        return isinstance(what, requests.Restore | requests.EditSheet)

    def try_out(self, action: Action) -> None:
        """Runs an action up to its first die on a copy of what the seat knows, to see whether it is refused."""
        with suppress(Unanswered):
            perform(action, Scene(self.parser.world, DicePort()), self.parser.game)
