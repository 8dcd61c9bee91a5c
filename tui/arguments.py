"""The command line's subcommands and flags."""

import argparse
from collections.abc import Sequence
from functools import partial
from typing import Protocol

from msgspec import Struct

from games.registry import GAMES

_CAMPAIGN = "a saved campaign's name, or the path of a campaign file"
# A given width saves asking for the terminal's, which is slow to import.
_FORMATTER = partial(argparse.RawDescriptionHelpFormatter, width=79)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Slow to import.

        print(f"holmgang {version('holmgang')}")
        parser.exit()


def _shared_flags() -> argparse.ArgumentParser:
    # With no defaults here, a flag before the subcommand is not overwritten by its absence after it.
    flags = argparse.ArgumentParser(add_help=False, formatter_class=_FORMATTER, argument_default=argparse.SUPPRESS)
    flags.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    flags.add_argument("--data-dir", metavar="DIR", help="where campaigns are kept (or set HOLMGANG_DATA_DIR)")
    flags.add_argument("--seed", type=_seed, metavar="N", help="make the app's dice repeatable")
    flags.add_argument("--dice", choices=("app", "table"), help="who rolls everyone's dice, for this run")
    flags.add_argument("--ascii", action="store_true", help="draw with ASCII only (automatic without UTF-8)")
    flags.add_argument("--unicode", dest="ascii", action="store_false", help="draw with UTF-8 whatever the locale")
    flags.add_argument("--take-over", action="store_true", help="stop another holmgang that holds the campaign")
    moved = "if the file looks like the moved file of a saved campaign"
    for flag, choice, effect in (("--carry-on", "carry on", "go on with that"), ("--start-new", "new", "start anew")):
        flags.add_argument(flag, dest="moved_file", action="store_const", const=choice, help=f"{moved}, {effect}")
    return flags


def games_explained() -> str:
    return "\n".join(f"  {word:7} {title}: {about}" for word, (title, about) in GAMES.titles.items())


class Address(Struct, frozen=True):
    """Where the door listens."""

    host: str
    port: int


def address_of(text: str) -> Address:
    """Reads HOST:PORT. A port alone is for this machine only."""
    host, colon, port = text.rpartition(":")
    is_port = port.isascii() and port.isdigit() and len(port) <= 5 and int(port) < 65_536
    if not is_port or (colon and not host):
        raise argparse.ArgumentTypeError("needs HOST:PORT, like 127.0.0.1:2222 (this machine) or 0.0.0.0:2222 (all)")
    return Address(host.strip("[]") or "127.0.0.1", int(port))


def _seed(text: str) -> int:
    if not (text.isascii() and text.removeprefix("-").isdigit() and len(text) <= 18):
        raise argparse.ArgumentTypeError("needs a whole number of at most 18 digits")
    return int(text)


class _AddSubcommand(Protocol):
    def __call__(self, name: str, summary: str, *examples: str, campaign: bool = True) -> argparse.ArgumentParser: ...


def build_parser() -> argparse.ArgumentParser:
    shared = [_shared_flags()]
    games = list(GAMES.titles)
    parser = argparse.ArgumentParser(
        prog="holmgang",
        description="Run tabletop fights in Fusion and GURPS from a terminal.\nAlone, it resumes the last campaign.",
        epilog="examples:\n  holmgang demo fusion\n  holmgang play warren.toml\n  holmgang import --help",
        parents=shared,
        formatter_class=_FORMATTER,
    )
    subcommands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str, *examples: str, campaign: bool = True) -> argparse.ArgumentParser:
        epilog = "examples:\n" + "\n".join(f"  {example}" for example in examples)
        if name in ("demo", "new"):
            epilog = f"games:\n{games_explained()}\n\n{epilog}"
        sub = subcommands.add_parser(
            name, help=summary, description=summary, epilog=epilog, parents=shared, formatter_class=_FORMATTER
        )
        if campaign:
            sub.add_argument("campaign", metavar="CAMPAIGN", help=_CAMPAIGN)
        if name in ("demo", "play", "run", "serve"):
            sub.add_argument("--listen", type=address_of, metavar="HOST:PORT", help="where invited players connect")
        return sub

    _add_playing(add, games)
    _add_files(add)
    _add_forecasts(add)
    return parser


def _add_playing(add: _AddSubcommand, games: list[str]) -> None:
    demo = add("demo", "play a bundled fight", "holmgang demo gurps4", "holmgang demo fusion --fresh", campaign=False)
    demo.add_argument("game", nargs="?", choices=games, default=games[0])
    demo.add_argument("--fresh", action="store_true", help="start again even if it is unfinished")
    add("play", "open a campaign on the fight screen", "holmgang play warren.toml", "holmgang play Warren --dice table")
    serve = add(
        "serve",
        "host a campaign for a GM and players who all come by ssh",
        "holmgang serve Warren --listen 0.0.0.0:2222",
    )
    serve.add_argument("--new-code", action="store_true", help="end the GM's earlier code, and make another")
    new = add(
        "new", "make an empty campaign", "holmgang new Warren gurps", "holmgang new Caravan gurps4", campaign=False
    )
    new.add_argument("name", metavar="NAME")
    new.add_argument("game", nargs="?", choices=games)
    new.add_argument("--rules", "--game", choices=games, help="the game, as a flag")
    add("list", "show the saved campaigns", "holmgang list", campaign=False)
    run = add(
        "run", "take the same commands line by line", "echo state | holmgang run Warren", "holmgang run Warren --json"
    )
    run.add_argument("--json", action="store_true", help="answer each line with one line of JSON")
    watch = add("watch", "show a live view that is safe for players", "holmgang watch Warren", campaign=False)
    watch.add_argument("campaign", metavar="CAMPAIGN", nargs="?", help=f"{_CAMPAIGN}; left out, the last one")


def _add_files(add: _AddSubcommand) -> None:
    check = add("check", "list all the problems of a campaign file", "holmgang check warren.toml", campaign=False)
    check.add_argument("file", metavar="FILE")
    importing = add(
        "import",
        "add characters from GCS or GCA5 sheets, stat blocks, spreadsheets or campaign files, and maps",
        "holmgang import Warren fox.gcs --side foes --template",
        "holmgang import Warren roster.csv --dry-run",
    )
    importing.add_argument("files", metavar="FILE", nargs="+", help="- reads standard input")
    importing.add_argument("--dry-run", action="store_true", help="only show what would be done")
    importing.add_argument("--replace", action="store_true", help="replace sheets of the same name, keeping wounds")
    importing.add_argument("--keep-dodge", action="store_true", help="do not take 3 off a fourth-edition Dodge")
    importing.add_argument("--side", default="", help="put them all on this side")
    importing.add_argument("--template", action="store_true", help="make them kinds, of which fights get copies")
    export = add(
        "export",
        "write a campaign file, the roster, a recap for the players, or the GM's own record",
        "holmgang export Warren --as recap",
        "holmgang export Warren --as csv --excel > roster.csv",
    )
    export.add_argument("--as", dest="form", choices=("toml", "csv", "recap", "markdown"), help="left out, toml")
    export.add_argument("--excel", action="store_true", help="mark the roster as UTF-8, which Excel needs")
    export.add_argument("--all", action="store_true", help="recap the whole campaign")


def _add_forecasts(add: _AddSubcommand) -> None:
    forecast = add("forecast", "tell how a fight is likely to go", "holmgang forecast Warren raid --targets weakest")
    forecast.add_argument("encounter", metavar="ENCOUNTER", nargs="?", help="left out, the running fight")
    forecast.add_argument("--fights", type=int, metavar="N", help="how many to play (else 400 to 2400, as needed)")
    balance = add("balance", "chart how many of a kind the party can take", "holmgang balance Warren raid rat")
    balance.add_argument("encounter", metavar="ENCOUNTER")
    balance.add_argument("kind", metavar="KIND", help="a template, or a stock kind")
    balance.add_argument("--fights", type=int, metavar="N", help="how many to play for each count (else 100 to 400)")
    for sub in (forecast, balance):
        targets = ("random", "weakest", "first")
        sub.add_argument("--targets", choices=targets, default="random", help="how targets are picked")
        sub.add_argument("--json", action="store_true", help="print one line of JSON")


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    unset = dict.fromkeys(("data_dir", "seed", "dice", "ascii", "listen"))
    return build_parser().parse_args(argv, argparse.Namespace(**unset, take_over=False, moved_file="ask"))
