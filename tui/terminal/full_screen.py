"""Opening the full-screen program: which page comes first, and on what kind of terminal."""

import gc
import io
import os
import sys
from argparse import Namespace

from campaigns.library import Library
from campaigns.opening import open_campaign, reopen
from campaigns.saves.folder import Folder
from engine.refusal import Refusal
from referee.demo import open_demo
from referee.session import Session
from screens.shell import Shell
from tui import crash
from tui.terminal.guard import Guard


def locale_is_utf8() -> bool:
    named = next((value for name in ("LC_ALL", "LC_CTYPE", "LANG") if (value := os.environ.get(name))), "")
    # Python turns a plain C locale into C.UTF-8 for itself, which says nothing about the terminal.
    coerced = named == os.environ.get("LC_CTYPE") == "C.UTF-8" and os.environ.get("LANG", "C") in ("", "C", "POSIX")
    return "utf8" in named.lower().replace("-", "") and not (coerced and sys.flags.utf8_mode)


def open_shell(library: Library, args: Namespace) -> Shell:
    shell, dice, seed = Shell(library, args.dice, args.seed), args.dice, args.seed
    if args.command == "watch":
        from screens.fight.watch import WatchPage

        if not (target := args.campaign or library.setting("last")):
            raise Refusal("No campaign has been played yet; name the one to watch")
        shell.push(WatchPage(shell, target))
    elif args.command == "demo":
        shell.open(lambda access: open_demo(library, args.game, access, args.fresh, dice, seed), args.take_over)
    elif args.command == "play":
        shell.open(lambda access: Session(open_campaign(library, args.campaign, access), dice, seed), args.take_over)
    else:
        _resume_last(shell, args.take_over)
    return shell


def _resume_last(shell: Shell, take_over: bool) -> None:
    last: Folder | None = next(
        (f for f in shell.library.folders() if f.path.name == shell.library.setting("last")), None
    )
    try:
        if last:
            shell.open(lambda access: Session(reopen(shell.library, last, access), shell.dice, shell.seed), take_over)
    except Refusal as refusal:
        shell.say(str(refusal), "bad")
    if not shell.views:
        shell.open_page("campaigns")


def open_screen(library: Library, args: Namespace) -> int:
    if not (os.isatty(0) and os.isatty(2) and os.isatty(1)) or os.environ.get("TERM") == "dumb":
        raise Refusal("The full screen needs a terminal (with ssh, add -t). holmgang run CAMPAIGN works without one")
    shell = open_shell(library, args)
    guard = Guard(full_screen=True, store=lambda: shell.store)
    # Textual reads these as it is imported.
    os.environ.update(TEXTUAL_DISABLE_KITTY_KEY="1", TEXTUAL_FPS="1000", TEXTUAL_THEME="ansi-dark")
    os.environ.update(TEXTUAL_COLOR_SYSTEM="standard", TEXTUAL_SMOOTH_SCROLL="0")
    from tui.terminal.app import Holmgang
    from tui.terminal.driver import LenientDriver

    ascii_only = not locale_is_utf8() if args.ascii is None else args.ascii
    if not ascii_only and isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    app = Holmgang(shell, ascii_only, LenientDriver)
    app.on_failure = lambda error: guard.stop(crash.INTERNAL_ERROR, crash.report(error, library.root) + "\n")
    gc.freeze()  # What start-up made stays for good, and need not be looked through again.
    gc.set_threshold(2_000)
    app.run(mouse=False)
    store = shell.store
    shell.close()
    if store and store.loss:
        raise Refusal(store.loss)
    return app.return_code or 0
