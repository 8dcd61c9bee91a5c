"""One SSH session from its request to its farewell: the screen, line mode or JSON, and nothing else."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

import asyncssh

from engine.refusal import Refusal
from engine.speech import say
from engine.text import clean
from referee.host import Host
from tui import crash
from tui.ssh import limits
from tui.ssh.line_seat import LineSeat
from tui.ssh.link import Link
from tui.ssh.painter import LEAVE_SCREEN
from tui.ssh.visits import Visit, Visits
from tui.ssh.wire import Wire

_LINGER_SECONDS = 2
_TERMINALS_WITHOUT_A_CURSOR = ("dumb", "unknown")


class SeatChannel(asyncssh.SSHServerSession[bytes]):
    """The session of someone who has shown a code."""

    def __init__(self, link: Link, code: str, host: Host, visits: Visits) -> None:
        self._link = link
        self._code = code
        self._host = host
        self._visits = visits
        self._has_terminal = self._on_screen = False
        self._visit: Visit | None = None
        self._task: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()
        self.is_seated = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._wire = Wire(self._link, chan)
        chan.set_write_buffer_limits(limits.UNCONFIRMED_BYTES)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._has_terminal = True
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        # Any but `json` is then turned away in words, which ssh shows better than a refused request.
        return True

    def session_started(self) -> None:
        self._task = self._task or self._loop.create_task(self._attend())

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._wire.wake()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._wire.receive(data)

    def eof_received(self) -> bool:
        self._wire.receive(b"")
        return True

    def pause_writing(self) -> None:
        self._wire.can_write.clear()

    def resume_writing(self) -> None:
        self._wire.can_write.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop()
        self._loop.call_later(_LINGER_SECONDS, self._link.connection.close)

    async def _attend(self) -> None:
        try:
            self._leave(await self._play())
        except Refusal as refusal:
            self._leave(1, f"{refusal}.")
        except Exception as error:  # Whatever goes wrong for one seat ends that seat alone.
            crash.report(error, self._host.library.root)
            self._leave(
                crash.INTERNAL_ERROR,
                say("An internal error ended your login. Nothing is lost; use the same line again."),
            )
        finally:
            if self._visit:
                self._visits.forget(self._visit)

    async def _play(self) -> int:
        """Returns the exit status."""
        channel = self._wire.channel
        command = channel.get_command()
        as_json = command is not None
        if command is not None and command.strip() != "json":
            raise Refusal(say("This is a seat at a game, with no shell. Give no command, or the one command json"))
        seat = self._visits.seat_for(self._code)  # Again, since it may have been revoked after the login.
        if seat is None:
            raise Refusal(say("The GM has ended your seat"))
        has_cursor = self._has_terminal and channel.get_terminal_type() not in _TERMINALS_WITHOUT_A_CURSOR
        on_screen = has_cursor and not as_json
        self._visit = Visit(self._code, seat, self._send_away, outlasts_campaign=seat.is_gm and on_screen)
        self._visits.begin(self._visit)
        self.is_seated = True
        self._on_screen = on_screen
        self._link.is_limited = not seat.is_gm
        if on_screen:
            from tui.ssh.screen_seat import ScreenSeat  # A table that plays in lines does without the screens.

            return await ScreenSeat(self._wire, self._host, seat, self._visits.gm_is_painting).run()
        session = self._host.session
        if session is None:
            raise Refusal(say("No campaign is open just now"))
        return await LineSeat(self._wire, session, seat, as_json=as_json, has_terminal=self._has_terminal).run()

    def _send_away(self, last_words: str) -> None:
        self._leave(1, say(last_words))

    def _leave(self, status: int, last_words: str = "") -> None:
        """Ends the session. All of it is sent at once, even if the loop never runs again."""
        if self._on_screen:
            self._wire.write(LEAVE_SCREEN)
        if last_words:
            ending = "\r\n" if self._has_terminal else "\n"
            self._wire.write(f"holmgang: {clean(last_words)}{ending}", is_problem=not self._has_terminal)
        with suppress(OSError):
            self._wire.channel.exit(status)
        self._stop()
        self._loop.call_later(_LINGER_SECONDS, self._link.connection.close)

    def _stop(self) -> None:
        self.is_seated = self._on_screen = False
        if self._task:
            self._task.cancel()
