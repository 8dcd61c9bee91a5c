"""The subcommands that need no screen. Each imports what it needs itself, so that none waits for another's."""

import json
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from engine import limits
from engine.refusal import Refusal
from engine.text import clean, counted, listed, quoted, suggestion
from referee.conversation import Conversation
from referee.host import Host, Opener
from referee.seat import GM
from referee.session import Session
from tui import line_mode
from tui.arguments import games_explained
from tui.line_mode import warn
from tui.ssh.door import Door
from tui.terminal.guard import Guard

_TAKE_OVER = "Quit it there, or add --take-over to stop it from here"
_MOVED = "Add --carry-on to go on with that campaign, or --start-new to start another from this file"


@contextmanager
def _held(host: Host, opener: Opener, args: Namespace, if_busy: str = _TAKE_OVER) -> Iterator[Session]:
    if obstacle := host.open(opener, args.take_over, args.moved_file):
        raise Refusal(f"{obstacle.reason}. {if_busy if obstacle.kind == 'busy' else _MOVED}")
    session = host.session
    assert session
    with closing(host):
        yield session
    if session.store.loss:
        raise Refusal(session.store.loss)


def _read(host: Host, args: Namespace) -> Session:
    session = host.read(host.named(args.campaign))
    warn(session.notices)
    return session


def _run(host: Host, args: Namespace) -> int:
    with _held(host, host.named(args.campaign), args) as session, closing(Door(host, args.listen)) as door:
        Guard(host, door, full_screen=False)
        return line_mode.run(Conversation(session, GM, args.seed), args.json, door)


def _serve(host: Host, args: Namespace) -> int:
    with _held(host, host.named(args.campaign), args) as session, closing(Door(host, args.listen)) as door:
        Guard(host, door, full_screen=False)
        warn(session.notices)
        line_mode.show([*door.open_for_the_gm(args.new_code).as_text(), "Ctrl+C stops; nothing is lost."])
        door.serve_until_stopped()
    return 0


def _new(host: Host, args: Namespace) -> int:
    if not (game := args.game or args.rules):
        raise Refusal(f"Say which game after the name:\n{games_explained()}")
    with _held(host, host.new(host.library.check_new_name(args.name), game), args) as session:
        if host.trouble:
            raise Refusal(f"The campaign could not be saved in {host.library.root}: {host.trouble}")
        host.remember_as_last()
    title, about = host.games.titles[game]
    print(f"Made the {title} campaign {session.world.name}; holmgang opens it.\nIts rules: {about}")
    return 0


def _list(host: Host, args: Namespace) -> int:
    campaigns = host.campaigns()
    name_width = max((len(each.name) for each in campaigns), default=0)
    game_width = max([6, *(len(each.game) for each in campaigns)])
    for each in campaigns:
        print(f"{each.name:{name_width}}  {each.game:{game_width}}  {each.status:18}  {listed(each.party)}".rstrip())
    if not campaigns:
        print(f"No campaigns in {host.library.root} yet; try holmgang demo or holmgang new.")
    return 0


def _check(host: Host, args: Namespace) -> int:
    from campaigns.files.campaign_file import read_file

    world, warnings, *_ = read_file(host.games, Path(args.file))
    warn(warnings)
    contents = f"{counted(len(world.people), 'character')}, {counted(len(world.encounters), 'encounter')}"
    print(f"{clean(args.file)} is fine: {world.name}, {host.games.titles[world.rules].title}, {contents}.")
    return 0


def _import(host: Host, args: Namespace) -> int:
    from referee.preparing.imports import Choices, Document, document_at, import_documents

    documents = [
        Document("standard input", sys.stdin.buffer.read(limits.FILE_BYTES + 1)) if name == "-" else document_at(name)
        for name in args.files
    ]
    choices = Choices(args.replace, args.keep_dodge, args.side, args.template)
    if args.dry_run:
        report = import_documents(_read(host, args), documents, choices, True)
    else:
        advice = "Import from its roster screen instead, or quit it first"
        with _held(host, host.named(args.campaign), args, advice) as session:
            warn(session.notices)
            report = import_documents(session, documents, choices, False)
    print(*report.lines, report.summary + (" (a dry run: nothing has changed)" if args.dry_run else ""), sep="\n")
    warn(report.failures)
    return int(bool(report.failures))


def _export(host: Host, args: Namespace) -> int:
    from referee.exporting import Form, export

    form: Form = args.form or ("csv" if args.excel else "recap" if args.all else "toml")
    if args.excel and form != "csv":
        raise Refusal("--excel is for the roster; use it with --as csv")
    if args.all and form != "recap":
        raise Refusal("--all is for the recap; use it with --as recap")
    text = export(_read(host, args), form, everything=args.all, excel=args.excel)
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    return 0


def _estimate(host: Host, args: Namespace) -> int:
    """A forecast, or a balance chart. Ctrl+C stops it, and what has been counted is printed."""
    from referee.commands.fight import encounters_of
    from referee.commands.looking import kinds_of
    from referee.forecast.starting import MOST_FIGHTS, start_forecast
    from referee.requests import StartForecast

    if args.fights is not None and not 1 <= args.fights <= MOST_FIGHTS:
        raise Refusal(f"--fights takes 1 to {MOST_FIGHTS:,}")
    session = _read(host, args)
    world, kind = session.store.save.world, ""
    match = encounters_of(world).look_up((args.encounter or "").split(), whole=True)
    if (args.encounter is not None or not world.fight) and (match is None or len(match.candidates) > 1):
        fault = f"There is no encounter {quoted(args.encounter)}" if args.encounter else "No fight is running"
        raise Refusal(fault + suggestion(args.encounter or "", [encounter.name for encounter in world.encounters]))
    if args.command == "balance":
        kinds = kinds_of(world, session.game.sheets.stock_names)
        found = kinds.look_up(args.kind.split(), whole=True)
        if found is None or len(found.candidates) > 1:
            known = suggestion(args.kind, [name for name, _ in kinds.names])
            raise Refusal(f"There is no template or stock kind {quoted(args.kind)}{known}")
        kind = next(iter(found.candidates))
    request = StartForecast(next(iter(match.candidates)) if match else None, args.targets, kind)
    interrupted: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: interrupted.append(number))
    try:
        with start_forecast(session.game, world, request, args.seed, args.fights) as estimate:
            while estimate.running and not interrupted:
                time.sleep(0.02)
                estimate.poll()
                _show_progress(f"{estimate.progress()}  Ctrl+C stops")
    finally:
        signal.signal(signal.SIGINT, before)
        _show_progress("")
    print(json.dumps(estimate.record()) if args.json else "\n".join(estimate.reading().as_text()))
    return 128 + signal.SIGINT if interrupted else 0


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)


SUBCOMMANDS: dict[str, Callable[[Host, Namespace], int]] = {
    "run": _run,
    "serve": _serve,
    "new": _new,
    "list": _list,
    "check": _check,
    "import": _import,
    "export": _export,
    "forecast": _estimate,
    "balance": _estimate,
}
