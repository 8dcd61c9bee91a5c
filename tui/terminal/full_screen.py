"""Opening the full-screen program: which page comes first, and on what kind of terminal."""

import io
import os
import sys
from argparse import Namespace
from contextlib import closing

from engine.refusal import Refusal
from referee.host import Host
from screens.shell import Shell
from tui import crash
from tui.locales import locale_is_utf8
from tui.ssh.door import Door
from tui.terminal import lean_start
from tui.terminal.guard import ExitGuard

_START_SECONDS = 0.2
"""How long after the first paint the rest is loaded, if no key has called for it."""
_SECONDS_FOR_PLANS = 0.005


def open_shell(host: Host, args: Namespace) -> Shell:
    shell = Shell(host)
    if args.command == "watch":
        if not (target := args.campaign or host.library.setting("last")):
            raise Refusal("No campaign has been played yet; name the one to watch")
        shell.watch(target)
    elif args.command == "demo":
        shell.open(host.demo(args.game, args.fresh), args.take_over)
    elif args.command == "play":
        shell.open(host.named(args.campaign), args.take_over, args.moved_file)
    else:
        shell.resume_last(args.take_over)
    return shell


def open_screen(host: Host, args: Namespace) -> int:
    if not (os.isatty(0) and os.isatty(2) and os.isatty(1)) or os.environ.get("TERM") == "dumb":
        raise Refusal("The full screen needs a terminal (with ssh, add -t). holmgang run CAMPAIGN works without one")
    for name in ("COLUMNS", "LINES"):  # Exported by some shells, they would overrule the terminal's real size.
        os.environ.pop(name, None)
    lean_start.stop_collecting_garbage()
    lean_start.give_threads_small_stacks()
    lean_start.import_asyncio_without_tls()
    with closing(host), closing(Door(host, args.listen)) as door:
        shell = open_shell(host, args)
        if shell.fight:
            shell.fight.hurry(_SECONDS_FOR_PLANS)
        guard = ExitGuard(host, door, full_screen=True)
        # Textual reads these as it is imported.
        os.environ.update(TEXTUAL_DISABLE_KITTY_KEY="1", TEXTUAL_FPS="1000", TEXTUAL_THEME="ansi-dark")
        os.environ.update(TEXTUAL_COLOR_SYSTEM="standard", TEXTUAL_SMOOTH_SCROLL="0")
        lean_start.import_textual_without_its_palette()
        from tui.terminal.app import Holmgang
        from tui.terminal.driver import TerminalDriver
        from tui.terminal.sweeper import Sweeper

        if isinstance(sys.stderr, io.TextIOWrapper):  # The screen spells in ASCII itself, until it is told not to.
            sys.stderr.reconfigure(encoding="utf-8", errors="replace")
        app = Holmgang(shell, not locale_is_utf8() if args.ascii is None else args.ascii, TerminalDriver)
        door.paint_after(app.is_painting)
        app.typeahead.listen_for_cancels()
        app.on_failure = lambda error: guard.stop(crash.INTERNAL_ERROR, crash.report(error, host.library.root) + "\n")
        sweeper = Sweeper(door.loop)

        def end_the_start() -> None:
            if host.session:
                host.session.get_ready()
            sweeper.begin()

        def on_first_paint() -> None:
            app.on_paint = sweeper.wait_for_a_pause
            door.loop.call_later(_START_SECONDS, end_the_start)

        app.on_paint = on_first_paint
        app.run(mouse=False, loop=door.loop)
        shell.close()
        session = host.session
    if session and session.store.loss:
        raise Refusal(session.store.loss)
    return app.return_code or 0
