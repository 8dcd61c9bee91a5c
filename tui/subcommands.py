"""The subcommands that print and exit. Each imports what it needs itself, so that none waits for another's."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from campaigns.library import Library
from campaigns.opening import READ_ONLY, Access, create, open_campaign
from campaigns.saves.lock import Busy
from campaigns.sheets.games import GAMES
from engine import limits
from engine.refusal import Refusal
from engine.text import clean, counted, listed, quoted, suggestion
from referee.session import Session
from tui import line_mode
from tui.terminal.guard import Guard


@contextmanager
def _opened(library: Library, args: Namespace, write: bool, advice: str = "") -> Iterator[Session]:
    try:
        opened = open_campaign(library, args.campaign, Access(take_over=args.take_over) if write else READ_ONLY)
    except Busy as busy:
        raise Refusal(f"{busy}. {advice}") from None
    with closing(Session(opened, args.dice, args.seed)) as referee:
        yield referee
    if referee.store.loss:
        raise Refusal(referee.store.loss)


def _warn(lines: list[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def _run(library: Library, args: Namespace) -> int:
    with _opened(library, args, True, "Quit it there, or add --take-over to stop it from here") as referee:
        Guard(full_screen=False, store=lambda: referee.store)
        return line_mode.run(referee, args.json, args.seed)


def _new(library: Library, args: Namespace) -> int:
    from campaigns.files.campaign_file import new_world

    if not (game := args.game or args.rules):
        raise Refusal(f"Say which game after the name: {listed(GAMES, 'or')}")
    store, _ = create(library, new_world(library.check_new_name(args.name), game), Access())
    store.close()
    if store.trouble:
        raise Refusal(f"The campaign could not be saved in {library.root}: {store.trouble}")
    library.remember("last", store.folder.path.name)
    print(f"Made the {GAMES[game]} campaign {store.save.world.name}; holmgang opens it.")
    return 0


def _list(library: Library, args: Namespace) -> int:
    summaries = library.summaries()
    width = max((len(summary.name) for summary in summaries), default=0)
    for summary in summaries:
        print(f"{summary.name:{width}}  {summary.game:6}  {summary.status:18}  {listed(summary.party)}".rstrip())
    if not summaries:
        print(f"No campaigns in {library.root} yet; try holmgang demo or holmgang new.")
    return 0


def _check(library: Library, args: Namespace) -> int:
    from campaigns.files.campaign_file import read_file

    world, warnings = read_file(Path(args.file))
    _warn(warnings)
    contents = f"{counted(len(world.people), 'character')}, {counted(len(world.encounters), 'encounter')}"
    print(f"{clean(args.file)} is fine: {world.name}, {GAMES[world.rules]}, {contents}.")
    return 0


def _import(library: Library, args: Namespace) -> int:
    from campaigns.files.importing import Choices, Document
    from referee.preparing.imports import document_at, import_documents

    documents = [
        Document("standard input", sys.stdin.buffer.read(limits.FILE_BYTES + 1)) if name == "-" else document_at(name)
        for name in args.files
    ]
    advice = "Import from its roster screen instead, or quit it first"
    with _opened(library, args, not args.dry_run, advice) as referee:
        _warn(referee.notices)
        choices = Choices(args.replace, args.keep_dodge, args.side, args.template)
        report = import_documents(referee, documents, choices, args.dry_run)
    print(*report.lines, report.summary + (" (a dry run: nothing has changed)" if args.dry_run else ""), sep="\n")
    _warn(report.failures)
    return int(bool(report.failures))


def _export(library: Library, args: Namespace) -> int:
    from campaigns.files.exporting import export

    with _opened(library, args, False) as referee:
        _warn(referee.notices)
        sys.stdout.flush()
        sys.stdout.buffer.write(export(referee.store.save.world, referee.store, args.form).encode())
    return 0


def _forecast(library: Library, args: Namespace) -> int:
    from referee.commands.fight import encounters_of
    from referee.forecast.forecast import FIGHTS, MOST_FIGHTS, Forecast

    fights = FIGHTS if args.fights is None else args.fights
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal(f"--fights takes 1 to {MOST_FIGHTS:,}")
    with _opened(library, args, False) as referee:
        _warn(referee.notices)
        world = referee.store.save.world
    match = encounters_of(world).look_up((args.encounter or "").split(), whole=True)
    if (args.encounter or not world.fight) and (match is None or len(match.candidates) > 1):
        fault = f"There is no encounter {quoted(args.encounter)}" if args.encounter else "No fight is running"
        raise Refusal(fault + suggestion(args.encounter or "", [encounter.name for encounter in world.encounters]))
    forecast = Forecast(world, next(iter(match.candidates)) if match else None, args.targets, args.seed, fights)
    try:
        while forecast.running:
            time.sleep(0.1)
            forecast.poll()
            if sys.stderr.isatty():
                print(f"\r{forecast.progress()}  Ctrl+C cancels", end="", file=sys.stderr, flush=True)
    finally:
        forecast.cancel()
        if sys.stderr.isatty():
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
    print(json.dumps(forecast.record()) if args.json else "\n".join(line_mode.page_text(forecast.page())))
    return 0


SUBCOMMANDS: dict[str, Callable[[Library, Namespace], int]] = {
    "run": _run,
    "new": _new,
    "list": _list,
    "check": _check,
    "import": _import,
    "export": _export,
    "forecast": _forecast,
}
