"""A seat without a screen: plain lines, or with the command `json` a line of JSON for each line."""

from contextlib import closing

from engine.text import clean_lines
from referee.conversation import Conversation, Exchange
from referee.reply import Reply
from referee.seat import Seat
from referee.session import Session
from tui.lines import LineReader, Received, printed
from tui.ssh import limits
from tui.ssh.wire import Wire


class LineSeat:
    def __init__(self, wire: Wire, session: Session, seat: Seat, as_json: bool, has_terminal: bool) -> None:
        self._wire, self._session, self._as_json, self._has_terminal = wire, session, as_json, has_terminal
        self._conversation = Conversation(session, seat)
        self._questions: list[str] = []
        self._turns: list[str] = []
        self._refused = False

    async def run(self) -> int:
        """Returns the exit status, as `holmgang run` does."""

        def wake(_: object) -> None:
            self._wire.wake()

        self._session.listeners.append(wake)
        try:
            with closing(self._conversation):
                await self._converse()
        finally:
            self._session.listeners.remove(wake)
        return int(self._refused)

    async def _converse(self) -> None:
        wire, conversation, reader = self._wire, self._conversation, LineReader()
        if not self._as_json:
            seat = conversation.seat
            role = "are the GM" if seat.is_gm else f"play {seat.name}" if seat.characters else "are watching"
            self._write(
                [f"{self._session.world.name}: you {role}. help lists the commands, and state tells how things stand."]
            )
        while not conversation.has_quit:
            await wire.caught_up()
            if not self._as_json:
                self._tell_news()
            data = await wire.read()
            is_last = wire.has_ended
            if self._has_terminal:  # No line discipline stands between its keys and us.
                is_last |= b"\x03" in data or b"\x04" in data
                data = data.replace(b"\r", b"\n")
            with wire.budget.working():
                lines = (reader.feed(data) if data else []) + (reader.feed(b"") if is_last else [])
            await self._answer(lines)
            if is_last:
                return
            await wire.take_turn()

    async def _answer(self, lines: list[Received]) -> None:
        wire, conversation = self._wire, self._conversation
        taken = lines if conversation.seat.is_gm else lines[: limits.LINES_AT_ONCE]
        for line, length in taken:
            await wire.caught_up()
            await wire.take_turn()
            with wire.budget.working(commands=1):
                self._print(conversation.say(line, length, self._as_json))
            if conversation.has_quit:
                return
        if dropped := len(lines) - len(taken):
            limit = f"{limits.COMMANDS_A_SECOND} commands a second, and {limits.LINES_AT_ONCE} at once"
            self._print(
                conversation.news(Reply(error=f"Too fast: a seat may send {limit}; {dropped:,} more were not run"))
            )

    def _print(self, exchange: Exchange) -> None:
        output, problems = printed(self._conversation, exchange, self._as_json)
        self._refused |= bool(exchange.reply.error)
        self._questions = [] if self._as_json else self._conversation.questions()
        self._write(problems, is_problem=True)
        self._write(output)

    def _tell_news(self) -> None:
        """What others have done, and a question or a turn that is new to this seat."""
        before, self._questions = self._questions, self._conversation.questions()
        self._write([*self._conversation.news().log, *(self._questions if self._questions != before else [])])
        seat = self._conversation.seat
        view, before = self._session.view(seat), self._turns
        self._turns = [
            f"? {view.name_of(who)}, your turn in round {view.round}"
            for who in seat.characters
            if view.must_decide(who)
        ]
        self._write([line for line in self._turns if line not in before])

    def _write(self, lines: list[str], is_problem: bool = False) -> None:
        ending = "\r\n" if self._has_terminal else "\n"
        self._wire.write("".join(f"{clean_lines(line)}\n" for line in lines).replace("\n", ending), is_problem)
