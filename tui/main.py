"""The `holmgang` command."""

import codecs
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence

from tui.locales import locale_of_messages, older_encoding

_ON_THE_SCREEN = (None, "demo", "play", "watch")


def main(argv: Sequence[str] | None = None) -> int:
    # Start-up makes many objects and no garbage; collecting at the usual pace costs a tenth of it.
    gc.set_threshold(50_000)
    from tui.arguments import parse_arguments

    args = parse_arguments(argv)
    from campaigns.library import data_directory
    from campaigns.saves import disk
    from engine.refusal import Refusal
    from engine.text import clean_lines
    from games.registry import GAMES
    from referee.host import Host
    from tui import crash

    _prepare_output(args.ascii)
    host = Host(data_directory(args.data_dir), GAMES, args.dice, args.seed, locale_of_messages(os.environ))
    try:
        if args.command in _ON_THE_SCREEN:
            from tui.terminal.full_screen import open_screen

            status = open_screen(host, args)
        else:
            from tui.subcommands import SUBCOMMANDS

            status = SUBCOMMANDS[args.command](host, args)
        sys.stdout.flush()
        return status
    except Refusal as refusal:
        print(clean_lines(f"holmgang: {refusal}"), file=sys.stderr)
        return 1
    except BrokenPipeError:
        _drop_output()
        return 128 + signal.SIGPIPE
    except OSError as error:
        _drop_output()
        print(f"holmgang: {error.filename or 'input or output'}: {disk.reason(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Exception as error:
        print(crash.report(error, host.library.root), file=sys.stderr)
        return crash.INTERNAL_ERROR


def _drop_output() -> None:
    """Throws away what is left to print, or Python would try to flush it again on its way out, and complain."""
    sys.stdout = io.StringIO()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _prepare_output(ascii_only: bool | None) -> None:
    """Sets the output's encoding, and has whatever that lacks spelled in ASCII."""
    from screens.toolkit.glyphs import in_ascii

    def spell(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return in_ascii(error.object[error.start : error.end]), error.end

    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed by whoever started us.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    codecs.register_error("spelled", spell)
    if ascii_only is None:
        encoding = older_encoding()
    else:
        encoding = "ascii" if ascii_only else "utf-8"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="spelled")
