"""A seat with a terminal: the same shell as the GM's, drawn in the host's own loop."""

import asyncio
import time
from collections.abc import Callable
from contextlib import closing, nullcontext

import asyncssh

from engine import limits as general_limits
from engine.speech import say, speaking
from referee.host import Host
from referee.seat import Seat
from screens.shell import Shell
from tui.keys import Input, Key, KeyReader, Paste, UnknownKey, paste_refusal
from tui.locales import locale_name, names_utf8
from tui.ssh import limits
from tui.ssh.painter import ENTER_SCREEN, Painter
from tui.ssh.slow_work import SlowWork
from tui.ssh.wire import Wire
from tui.styling import look_of

_PATIENCE_WITH_THE_GM = 0.025
_KEYS_A_TURN = 50


class ScreenSeat:
    """One login's shell, with the keys that come to it and the rows that go back."""

    def __init__(self, wire: Wire, host: Host, seat: Seat, gm_is_painting: Callable[[], bool]) -> None:
        self._wire = wire
        self._seat = seat
        self._gm_is_painting = gm_is_painting
        self._shell = Shell(host, seat)
        self._shell.on_change = self._on_change
        self._painter = Painter()
        self._reader = KeyReader(general_limits.FILE_BYTES if seat.is_gm else limits.PASTE_CHARACTERS)
        self._slow = SlowWork(wire)
        self._size = (0, 0)
        self._last_input = 0.0
        self._work_due: float | None = None
        self._others_changed = False
        environment = _environment_of(wire)
        self._no_color = bool(environment.get("NO_COLOR"))
        if locale := locale_name(environment):
            self._ascii_only = not names_utf8(locale)
        else:  # Most clients send no locale, and most terminals take UTF-8.
            self._ascii_only = (wire.channel.get_terminal_type() or "").startswith("vt")

    def _on_change(self) -> None:
        self._others_changed = True
        self._wire.wake()

    async def run(self) -> int:
        """Returns the exit status."""
        wire = self._wire
        wire.write(ENTER_SCREEN)
        changed = True
        with closing(self._shell), speaking(self._shell.language):
            while not self._shell.done:
                if changed:
                    await wire.caught_up()
                    self._paint()
                if wire.has_ended:
                    break
                changed = await self._next_change()
        return 0

    async def _next_change(self) -> bool:
        """Waits for keys, for news from the table, or for the shell's own work. False if the page looks the same."""
        wire = self._wire
        self._schedule_work()
        data = await wire.read(self._seconds_to_wait())
        await wire.take_turn()
        with wire.budget.working():
            inputs = self._inputs_in(data)
        if inputs:
            self._work_due = None  # Background work waits for a pause in the typing.
            await self._take([each for each in inputs if not isinstance(each, UnknownKey)])
            return True
        worked = self._work_if_due()
        if self._others_changed:
            await self._let_the_gm_go_first()
            return True
        return worked or self._size != wire.channel.get_terminal_size()[:2]

    def _schedule_work(self) -> None:
        """Sets the time for the shell's own work. What other seats do never puts it off."""
        pause = self._shell.pause()
        if pause is None:
            self._work_due = None
        elif self._work_due is None or time.monotonic() + pause < self._work_due:
            self._work_due = time.monotonic() + pause

    def _seconds_to_wait(self) -> float | None:
        waits = []
        if self._work_due is not None:
            waits.append(self._work_due - time.monotonic())
        if self._reader.patience is not None:
            waits.append(self._reader.patience)
        return min(waits, default=None)

    def _inputs_in(self, data: bytes) -> list[Input]:
        if data:
            self._last_input = time.monotonic()
            return self._reader.feed(data)
        patience = self._reader.patience
        if patience is not None and time.monotonic() - self._last_input >= patience:
            return self._reader.give_up()
        return []

    def _work_if_due(self) -> bool:
        """Returns whether the page may look different for it."""
        if self._work_due is None or time.monotonic() < self._work_due:
            return False
        self._work_due = None
        with self._wire.budget.working():
            return self._shell.work()

    async def _let_the_gm_go_first(self) -> None:
        deadline = time.monotonic() + _PATIENCE_WITH_THE_GM
        while self._gm_is_painting() and time.monotonic() < deadline:
            await asyncio.sleep(0.001)
        if not self._seat.is_gm:
            await asyncio.sleep(0.001)  # The thread that writes to the GM's terminal gets its turn.

    async def _take(self, inputs: list[Key | Paste]) -> None:
        wire = self._wire
        taken = inputs if self._seat.is_gm else _within_limits(inputs)
        for count, each in enumerate(taken, 1):
            commands = _commands_in(each)
            if commands or count % _KEYS_A_TURN == 0:
                await wire.take_turn()
            watched = self._slow.watched() if self._seat.is_gm else nullcontext()
            with wire.budget.working(min(commands, limits.PASTE_LINES)), watched:
                if isinstance(each, Key):
                    self._shell.press(each.name)
                else:
                    self._paste(each)
            if self._slow.was_cancelled:
                return
        if dropped := len(inputs) - len(taken):
            refusal = say(
                "Too fast: a seat may send {rate} commands a second; {dropped:,} keys were dropped",
                rate=limits.COMMANDS_A_SECOND,
                dropped=dropped,
            )
            self._shell.notify(refusal, "bad")

    def _paste(self, paste: Paste) -> None:
        lines = _commands_in(paste)
        if refusal := paste_refusal(paste):
            self._shell.notify(refusal, "bad")
        elif lines > limits.PASTE_LINES and not self._seat.is_gm:
            refusal = say(
                "A paste is at most {most} lines, and that was {lines:,}", most=limits.PASTE_LINES, lines=lines
            )
            self._shell.notify(refusal, "bad")
        else:
            self._shell.paste(paste.text)

    def _paint(self) -> None:
        shell = self._shell
        size = self._usable_size()
        look = look_of(shell, no_color=self._no_color, ascii_only=self._ascii_only)
        if self._slow.notice_shown:
            self._slow.notice_shown = False
            self._painter = Painter()
        # What others have done costs this seat nothing of its share.
        with nullcontext() if self._others_changed else self._wire.budget.working():
            self._others_changed = False
            self._wire.write(self._painter.paint(shell.draw(*size), size, look))
            if shell.take_bell():
                self._wire.write("\a")

    def _usable_size(self) -> tuple[int, int]:
        """Returns as much of the window as is drawn on, and says so when it has become larger than that."""
        widest, highest = limits.WINDOW
        width, height = self._wire.channel.get_terminal_size()[:2]
        if (width, height) != self._size and (width > widest or height > highest):
            self._shell.notify(
                say("At most {width}×{height} of a window is used", width=widest, height=highest), "warn"
            )
        self._size = (width, height)
        return min(width or 80, widest), min(height or 24, highest)


def _environment_of(wire: Wire) -> dict[str, str]:
    try:
        return dict(wire.channel.get_environment())
    except (UnicodeError, asyncssh.Error):
        return {}


def _commands_in(typed: Key | Paste) -> int:
    if isinstance(typed, Paste):
        return len(typed.text.splitlines())
    return int(typed.name == "enter")


def _within_limits(inputs: list[Key | Paste]) -> list[Key | Paste]:
    """Returns as many of the inputs as a player may send at once. The first is always among them."""
    taken = inputs[: limits.KEYS_AT_ONCE]
    commands = 0
    for position, each in enumerate(taken):
        commands += _commands_in(each)
        if position and commands > limits.LINES_AT_ONCE:
            return taken[:position]
    return taken
