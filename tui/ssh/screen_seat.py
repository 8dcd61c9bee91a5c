"""A seat with a terminal: the same shell as the GM's, drawn in the host's own loop."""

import asyncio
import time
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress

import asyncssh

from engine import limits as general_limits
from referee.host import Host
from referee.seat import Seat
from screens.shell import Shell
from tui.keys import Input, Key, KeyReader, Paste, Unknown, paste_refusal
from tui.locales import locale_name, names_utf8
from tui.ssh import limits
from tui.ssh.painter import ENTER_SCREEN, Painter
from tui.ssh.slow_work import SlowWork
from tui.ssh.wire import Wire
from tui.styling import Look

_PATIENCE_WITH_THE_GM = 0.025


class ScreenSeat:
    def __init__(self, wire: Wire, host: Host, seat: Seat, gm_is_painting: Callable[[], bool]) -> None:
        self._gm_is_painting = gm_is_painting
        self._wire, self._seat, self._shell, self._painter = wire, seat, Shell(host, seat), Painter()
        self._reader = KeyReader(general_limits.FILE_BYTES if seat.is_gm else limits.PASTE_CHARACTERS)
        self._slow, self._size = SlowWork(wire), (0, 0)
        self._last_input = 0.0
        self._others_changed = False
        self._shell.on_change = self._on_change
        environment: dict[str, str] = {}
        with suppress(UnicodeError, asyncssh.Error):
            environment = dict(wire.channel.get_environment())
        # Most clients send no locale, and most terminals take UTF-8.
        name, terminal = locale_name(environment), wire.channel.get_terminal_type() or ""
        self._ascii_only = not names_utf8(name) if name else terminal.startswith("vt")
        self._no_color = bool(environment.get("NO_COLOR"))

    def _on_change(self) -> None:
        self._others_changed = True
        self._wire.wake()

    async def run(self) -> int:
        wire, shell, changed = self._wire, self._shell, True
        wire.write(ENTER_SCREEN)
        with closing(shell):
            while not shell.done:
                if changed:
                    await wire.caught_up()
                    self._paint()
                if wire.has_ended:
                    break
                changed = await self._next_change()
        return 0

    async def _next_change(self) -> bool:
        """Waits for keys, for news from the table, or for the shell's own work. False if the page looks the same."""
        wire, reader, pause = self._wire, self._reader, self._shell.pause()
        data = await wire.read(min((each for each in (pause, reader.patience) if each is not None), default=None))
        await wire.take_turn()
        inputs: list[Input] = []
        with wire.budget.working():
            if data:
                self._last_input, inputs = time.monotonic(), reader.feed(data)
            elif reader.patience is not None and time.monotonic() - self._last_input >= reader.patience:
                inputs = reader.give_up()
        if inputs:
            await self._take([each for each in inputs if not isinstance(each, Unknown)])
            return True
        if self._others_changed:
            await self._let_the_gm_go_first()
            return True
        with wire.budget.working():
            worked = pause is not None and self._shell.work()
        return worked or self._size != wire.channel.get_terminal_size()[:2]

    async def _let_the_gm_go_first(self) -> None:
        deadline = time.monotonic() + _PATIENCE_WITH_THE_GM
        while self._gm_is_painting() and time.monotonic() < deadline:
            await asyncio.sleep(0.001)
        if not self._seat.is_gm:
            await asyncio.sleep(0.001)  # The thread that writes to the GM's terminal gets its turn.

    async def _take(self, inputs: list[Key | Paste]) -> None:
        shell, wire = self._shell, self._wire
        taken = inputs if self._seat.is_gm else inputs[: limits.KEYS_AT_ONCE]
        commands = 0
        for count, each in enumerate(taken):
            cost = len(each.text.splitlines()) if isinstance(each, Paste) else int(each.name == "enter")
            if commands + cost > limits.LINES_AT_ONCE and not self._seat.is_gm and count:
                taken = taken[:count]
                break
            commands += cost
            if cost or count % 50 == 49:
                await wire.take_turn()
            watched = self._slow.watched() if self._seat.is_gm else nullcontext()
            with wire.budget.working(min(cost, limits.PASTE_LINES)), watched:
                shell.press(each.name) if isinstance(each, Key) else self._paste(each)
            if self._slow.was_cancelled:
                return
        if dropped := len(inputs) - len(taken):
            limit = f"{limits.COMMANDS_A_SECOND} commands a second"
            shell.say(f"Too fast: a seat may send {limit}; {dropped:,} keys were dropped", "bad")

    def _paste(self, paste: Paste) -> None:
        refusal, lines = paste_refusal(paste), len(paste.text.splitlines())
        if not (refusal or self._seat.is_gm) and lines > limits.PASTE_LINES:
            refusal = f"A paste is at most {limits.PASTE_LINES} lines, and that was {lines:,}"
        self._shell.say(refusal, "bad") if refusal else self._shell.paste(paste.text)

    def _paint(self) -> None:
        shell, wire, (widest, highest) = self._shell, self._wire, limits.WINDOW
        width, height = asked = wire.channel.get_terminal_size()[:2]
        if asked != self._size and (width > widest or height > highest):
            shell.say(f"At most {widest}×{highest} of a window is used", "warn")
        size = min(width or 80, widest), min(height or 24, highest)
        look = Look(
            "mono" if self._no_color else shell.theme,
            self._ascii_only if shell.ascii_only is None else shell.ascii_only,
        )
        if self._slow.notice_shown:
            self._slow.notice_shown, self._painter = False, Painter()
        # What others have done costs this seat nothing of its share.
        with nullcontext() if self._others_changed else wire.budget.working():
            self._size, self._others_changed = asked, False
            wire.write(self._painter.paint(shell.draw(*size), size, look) + "\a" * shell.take_bell())
