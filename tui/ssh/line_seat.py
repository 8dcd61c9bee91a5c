"""A seat without a screen: plain lines, or with the command `json` a line of JSON for each line."""

import asyncio
from contextlib import closing

import asyncssh

from engine.speech import say, speaking
from engine.text import clean_lines
from referee.conversation import POLL_SECONDS, Conversation, Exchange
from referee.reply import Reply
from referee.seat import Seat
from referee.session import Session
from tui.lines import LineReader, Received, printed
from tui.ssh import limits
from tui.ssh.typing_line import TypingLine
from tui.ssh.wire import Wire


class LineSeat:
    """One login's conversation with the session."""

    def __init__(self, wire: Wire, session: Session, seat: Seat, *, as_json: bool, has_terminal: bool) -> None:
        self._wire = wire
        self._session = session
        self._as_json = as_json
        self._has_terminal = has_terminal
        self._conversation = Conversation(session, seat)
        self._reader = LineReader()
        self._typing = TypingLine() if has_terminal else None
        self._questions: list[str] = []
        self._turns: list[str] = []
        self._refused = False

    async def run(self) -> int:
        """Returns the exit status, as `holmgang run` does."""

        def wake(_: object) -> None:
            self._wire.wake()

        self._session.listeners.append(wake)
        try:
            with closing(self._conversation), speaking(self._conversation.language):
                await self._converse()
        finally:
            self._session.listeners.remove(wake)
        return int(self._refused)

    async def _converse(self) -> None:
        wire = self._wire
        if not self._as_json:
            self._write([self._greeting()])
        while not self._conversation.has_quit:
            await wire.caught_up()
            if not self._as_json:
                self._tell_news()
            data = await wire.read()
            with wire.budget.working():
                lines = self._lines_in(data)
            is_last = self._input_has_ended
            await self._answer(lines)
            if is_last:
                return
            await wire.take_turn()

    def _greeting(self) -> str:
        seat = self._conversation.seat
        campaign = self._session.world.name
        if seat.is_gm:
            role = say("{campaign}: you are the GM.", campaign=campaign)
        elif seat.characters:
            role = say("{campaign}: you play {who}.", campaign=campaign, who=seat.name)
        else:
            role = say("{campaign}: you are watching.", campaign=campaign)
        return role + " " + say("help lists the commands, and state tells how things stand.")

    @property
    def _input_has_ended(self) -> bool:
        return self._wire.has_ended or (self._typing is not None and self._typing.has_ended)

    def _lines_in(self, data: bytes) -> list[Received]:
        if self._typing:
            echo = self._typing.feed(data)
            data = self._typing.take_finished()
            if not self._as_json and self._wire.channel.get_terminal_mode(asyncssh.PTY_ECHO) != 0:
                self._wire.write(echo)
        lines = self._reader.feed(data) if data else []
        if self._input_has_ended:
            lines += self._reader.feed(b"")
        return lines

    async def _answer(self, lines: list[Received]) -> None:
        wire = self._wire
        conversation = self._conversation
        taken = lines if conversation.seat.is_gm else lines[: limits.LINES_AT_ONCE]
        for line, length in taken:
            await wire.caught_up()
            await wire.take_turn()
            with wire.budget.working(commands=1):
                exchange = conversation.begin(line, length, self._as_json)
                if exchange:
                    self._print(exchange)
            if exchange is None:
                self._print(await self._forecast_result())
            if conversation.has_quit:
                return
        if dropped := len(lines) - len(taken):
            refusal = say(
                "Too fast: a seat may send {rate} commands a second, and {most} at once; {dropped:,} more were not run",
                rate=limits.COMMANDS_A_SECOND,
                most=limits.LINES_AT_ONCE,
                dropped=dropped,
            )
            self._print(conversation.news(Reply(error=refusal)))

    async def _forecast_result(self) -> Exchange:
        exchange = None
        while exchange is None:
            await asyncio.sleep(POLL_SECONDS)
            exchange = self._conversation.go_on()
        return exchange

    def _print(self, exchange: Exchange) -> None:
        output, problems = printed(self._conversation, exchange, self._as_json)
        self._refused |= bool(exchange.reply.error)
        self._questions = [] if self._as_json else self._conversation.questions()
        self._write(problems, is_problem=True)
        self._write(output)

    def _tell_news(self) -> None:
        """Tells what others have done, and any question or turn that is new to this seat."""
        self._write(self._conversation.news().log)
        questions = self._conversation.questions()
        if questions != self._questions:
            self._write(questions)
        self._questions = questions
        turns = self._turns_now()
        self._write([turn for turn in turns if turn not in self._turns])
        self._turns = turns

    def _turns_now(self) -> list[str]:
        seat = self._conversation.seat
        view = self._session.view(seat)
        deciding = [view.name_of(who) for who in seat.characters if view.must_decide(who)]
        return ["? " + say("{who}, your turn in round {round}", who=name, round=view.round) for name in deciding]

    def _write(self, lines: list[str], is_problem: bool = False) -> None:
        ending = "\r\n" if self._has_terminal else "\n"
        self._wire.write("".join(f"{clean_lines(line)}\n" for line in lines).replace("\n", ending), is_problem)
